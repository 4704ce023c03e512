package native_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"espalier/format/native"
	"espalier/testkit/treetest"
	"espalier/tree"
	"espalier/tree/runs"
)

// difference compares all that a file holds, but for comments.
func difference(want, got *tree.Document) string {
	return cmp.Diff(treetest.Describe(want), treetest.Describe(got)) +
		cmp.Diff(want.Rounds, got.Rounds, cmpopts.EquateEmpty(), cmpopts.IgnoreTypes(tree.Comments{}))
}

func freeze(t treetest.Fataler, doc *tree.Document, suite tree.Fingerprint) tree.Frozen {
	frozen, err := native.Freeze(doc, suite)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return frozen
}

// withRandomRounds adds rounds to a document's only suite, and a suite that shares tests with it.
func withRandomRounds(t *rapid.T, doc *tree.Document, text *rapid.Generator[string]) *tree.Document {
	suite := doc.LastSuite()
	if len(suite.Tests) == 0 {
		return doc
	}
	comparer := runs.NewComparer(doc, tree.NewIndex(doc.Root))
	version := rapid.Custom(func(t *rapid.T) *tree.Version {
		version := comparer.Version(rapid.SampledFrom(suite.Tests).Draw(t, "test"), nil)
		version.Steps = text.Draw(t, "steps")
		switch count := len(version.Classes); rapid.IntRange(0, 2).Draw(t, "kind") {
		case 0:
			version.Values = rapid.SliceOfN(text, count, count).Draw(t, "values")
		case 1:
			return &tree.Version{Digest: version.Digest}
		}
		return version
	})
	ids := rapid.Custom(func(t *rapid.T) []tree.RunID {
		return []tree.RunID{"", "failed", "r1", "r2"}[rapid.IntRange(0, 4).Draw(t, "first"):]
	})
	for number := range rapid.IntRange(0, 3).Draw(t, "rounds") {
		round := doc.Round(tree.RoundID{Suite: suite.Fingerprint, Number: tree.RoundNumber(number + 1)})
		round.Name = text.Draw(t, "name")
		round.Build = text.Draw(t, "build")
		round.Deleted = ids.Draw(t, "deleted")
		lines := strings.Join(rapid.SliceOfN(text, 0, 3).Draw(t, "lines"), "\n")
		texts := []tree.Frozen{"", freeze(t, doc, suite.Fingerprint), tree.Frozen(lines + "\n"), tree.Frozen(lines)}
		round.Frozen = rapid.SampledFrom(texts).Draw(t, "frozen")
		for i := range rapid.IntRange(0, 5).Draw(t, "runs") {
			typed := rapid.SliceOfN(text, 6, 6).Draw(t, "typed")
			status := rapid.SampledFrom(tree.Statuses).Draw(t, "status")
			result := tree.Result{Status: status, Tester: typed[0], Date: typed[1], Defect: typed[2], Comment: typed[3]}
			run := &tree.Run{
				ID:      tree.RunID(fmt.Sprintf("r%dx%d", number, i)),
				Test:    rapid.SampledFrom(suite.Tests).Draw(t, "test").ID,
				Result:  result,
				Version: version.Draw(t, "version"),
				Unseen:  rapid.SliceOfN(text, 0, 2).Draw(t, "unseen"),
				After:   ids.Draw(t, "after"),
			}
			if rapid.Bool().Draw(t, "from a sheet") {
				run.Extra = []tree.Cell{{Header: typed[4], Text: typed[5]}, {Header: typed[4] + "2", Text: typed[0]}}
				run.Accepted = version.Draw(t, "accepted")
				run.Origin = rapid.SampledFrom(tree.Origins).Draw(t, "origin")
			}
			round.Runs = append(round.Runs, run)
		}
		slices.SortFunc(round.Runs, tree.CompareRuns)
		doc = doc.WithRound(round)
	}
	doc.FormerColumns = doc.WithFormerColumns(rapid.SliceOfN(text, 0, 2).Draw(t, "former columns")...)
	doc = doc.WithSuite(tree.Suite{Name: doc.FreeSuiteName("Next"), Columns: suite.Columns, Tests: suite.Tests})
	if rapid.Bool().Draw(t, "the suite is gone") {
		return doc.WithoutSuite(suite.Fingerprint)
	}
	return doc
}

const small = `espalier: 2
tree:
  - {classification: A, classes: [a1, a2]}
  - {classification: B, classes: [b1, b2]}
steps: Use {A} with {B}.
suites:
  - name: First
    fingerprint: S0123456789ab
    columns: [A, B]
    tests:
      - {id: T1, choices: a1 | b1}
      - {id: T2, choices: a2 | b2}
      - {id: T3, choices: a1 | b2}
      - {id: T4, choices: a2 | b1}
`

// withResult enters a result for the tests at some places of the first suite.
func withResult(doc *tree.Document, result tree.Result, places ...int) *tree.Document {
	suite := doc.Suites[0]
	var entries []runs.Entry
	for _, at := range places {
		entries = append(entries, runs.Entry{Test: suite.Tests[at], Result: result})
	}
	return doc.WithRound(runs.Enter(doc, tree.NewIndex(doc.Root), doc.CurrentRound(suite.Fingerprint), entries))
}

func recordOf(doc *tree.Document, suite int) *runs.Record {
	return runs.NewRecord(doc, tree.NewIndex(doc.Root), doc.Suites[suite])
}

// statuses describes the tests of a suite, as "T1:passed T2:outdated T3:".
func statuses(doc *tree.Document, suite int) string {
	var all []string
	for _, test := range recordOf(doc, suite).Tests {
		status := string(test.Result.Status)
		if len(test.Outdated) > 0 {
			status = "outdated"
		}
		all = append(all, test.ID.String()+":"+status)
	}
	return strings.Join(all, " ")
}

func checkStatuses(t *testing.T, doc *tree.Document, suite int, want string) {
	t.Helper()
	for _, doc := range []*tree.Document{doc, treetest.Parse(t, encodeAfresh(t, doc))} {
		if got := statuses(doc, suite); got != want {
			t.Errorf("got %q, want %q in:\n%s", got, want, encodeAfresh(t, doc))
		}
	}
}

func encodeAfresh(t *testing.T, doc *tree.Document) string {
	t.Helper()
	changed := *doc
	changed.Source = nil
	return encode(t, &changed)
}

func TestSavingNewRunsOnlyAddsTheirLines(t *testing.T) {
	const headers = 7 // rounds, suite, id, runs; versions, classifications, items
	before := encodeAfresh(t, treetest.Parse(t, small))
	for _, step := range []struct {
		places []int
		added  int
	}{{[]int{2}, headers + 2}, {[]int{0, 3}, 4}, {[]int{0, 1, 2, 3}, 5}} {
		result := tree.Result{Status: tree.Failed, Date: "2027-01-05", Comment: "two\nlines"}
		after := encode(t, withResult(treetest.Parse(t, before), result, step.places...))
		rest := slices.Collect(strings.Lines(before))
		added := 0
		for line := range strings.Lines(after) {
			if len(rest) > 0 && rest[0] == line {
				rest = rest[1:]
			} else {
				added++
			}
		}
		if len(rest) > 0 || added != step.added {
			t.Fatalf("%d lines are new, want %d:\n%s", added, step.added, cmp.Diff(before, after))
		}
		before = after
	}
}

func TestTheOrderOfAddingRunsDoesNotShowInTheFile(t *testing.T) {
	saved := func(places ...int) string {
		doc := treetest.Parse(t, small)
		for _, at := range places {
			doc = treetest.Parse(t, encode(t, withResult(doc, tree.Result{Status: tree.Passed}, at)))
		}
		return encode(t, doc)
	}
	if diff := cmp.Diff(saved(0, 1, 2, 3), saved(3, 1, 0, 2)); diff != "" {
		t.Error(diff)
	}
}

func TestRunsAndRoundsShareWhatIsEqual(t *testing.T) {
	doc := treetest.Parse(t, small)
	suite := doc.Suites[0].Fingerprint
	for range 3 {
		doc = withResult(doc, tree.Result{Status: tree.Passed}, 0)
		round := doc.CurrentRound(suite)
		round.Frozen = freeze(t, doc, suite)
		doc = doc.WithRound(round).WithRound(tree.Round{RoundID: tree.RoundID{Suite: suite, Number: round.Number + 1}})
	}
	saved := encode(t, doc)
	rounds := treetest.Parse(t, saved).Rounds
	isShared := rounds[0].Runs[0].Version == rounds[2].Runs[0].Version
	if !isShared || strings.Count(saved, "digest:") != 1 || strings.Count(saved, "text: |\n") != 1 {
		t.Errorf("something is there twice:\n%s", saved)
	}
	thawed, err := native.Thaw(rounds[1])
	if err != nil || treetest.Describe(thawed) != treetest.Describe(treetest.Parse(t, small)) {
		t.Errorf("got %v from:\n%s", err, rounds[1].Frozen)
	}
}

func TestResultsWrittenByHandBecomeRuns(t *testing.T) {
	text := strings.Replace(small, "a2 | b2}", "a2 | b2, status: OK}", 1) + `rounds:
  - suite: S0123456789ab
    id: R2
    runs:
      - {test: T3, status: failed}
      - {test: T3, status: passed}
      - {id: mine, test: T1, status: blocked}
      - {id: r1, test: T9, status: failed, as: v1}
  - {suite: S0123456789ab, id: R1}
versions:
  - items: [{id: v1, digest: aaaaaa.bbbbbb.cccccc}]
`
	doc := treetest.Parse(t, text)
	checkStatuses(t, doc, 0, "T1:blocked T2:passed T3:passed T4:")
	if len(doc.Rounds[0].Runs) != 0 || len(doc.Rounds[1].Runs) != 5 || doc.LastTest != 9 {
		t.Errorf("got:\n%s", encodeAfresh(t, doc))
	}
	if diff := difference(doc, treetest.Parse(t, text)); diff != "" {
		t.Errorf("opening it again gives other runs: %s", diff)
	}
}

func TestOneIDIsOneTest(t *testing.T) {
	const start = "tree: [{classification: A, classes: [x, y]}]\nsuites:\n"
	for _, c := range []struct {
		format int
		tests  []string
		want   string
	}{
		{2, []string{"name: N, choices: x", "choices: x"}, "T1 N, T1 N"},
		{2, []string{"choices: x", "name: N"}, "T1 N, T1 N"},
		{2, []string{"name: N, choices: x", "choices: y", "choices: y"}, "T1 N, T2 was T1 N, T2 was T1 N"},
		{2, []string{"name: N, choices: x", "name: '', choices: x"}, "T1 N, T2 was T1"},
		{2, []string{"name: Follow-up", "pinned: true"}, "T1 Follow-up pinned, T1 Follow-up pinned"},
		{1, []string{"name: N, choices: x", "choices: x"}, "T1 N, T2 was T1"},
		{2, []string{"pinned: true, choices: x", "choices: y", "choices: x"}, "T1 pinned, T2 was T1, T1 pinned"},
		{1, []string{"pinned: true, choices: x", "choices: x"}, "T1, T1"},
		{1, []string{"choices: x", "pinned: true, choices: x"}, "T1 pinned, T1 pinned"},
		{1, []string{"name: Follow-up"}, "T1 Follow-up (follow-up)"},
	} {
		text := fmt.Sprintf("espalier: %d\n%s", c.format, start)
		for i, test := range c.tests {
			text += fmt.Sprintf("  - {name: S%d, tests: [{id: T1, %s}]}\n", i, test)
		}
		doc := treetest.Parse(t, text)
		var got []string
		for _, suite := range doc.Suites {
			test := suite.Tests[0]
			words := []string{
				test.ID.String(),
				map[bool]string{true: "was " + test.Was.String()}[test.Was != 0],
				test.Name,
				map[bool]string{true: "pinned"}[test.Pinned],
				map[bool]string{true: "(follow-up)"}[test.IsFollowUp],
			}
			got = append(got, strings.Join(strings.Fields(strings.Join(words, " ")), " "))
		}
		saved := encodeAfresh(t, doc)
		if strings.Join(got, ", ") != c.want || difference(doc, treetest.Parse(t, saved)) != "" {
			t.Errorf("got %q, want %q from:\n%s\nsaved as:\n%s", got, c.want, text, saved)
		}
	}
}

func TestALaterSuiteHasOnlyTheIDAndTheChoices(t *testing.T) {
	text := strings.Replace(small, "T1,", "T1, name: Usual, pinned: true, duration: 5m,", 1)
	doc := treetest.Parse(t, text)
	saved := encode(t, doc.WithSuite(tree.Suite{Name: "Second", Tests: doc.Suites[0].Tests[:1]}))
	if !strings.HasSuffix(saved, "- {id: T1, choices: a1 | b1}\n") || strings.Count(saved, "Usual") != 1 {
		t.Errorf("got:\n%s", saved)
	}
}

func TestASuiteCopiedByHandStartsWithoutResults(t *testing.T) {
	_, suite, _ := strings.Cut(strings.Replace(small, "First", "Copy", 1), "suites:\n")
	saved := encode(t, withResult(treetest.Parse(t, small), tree.Result{Status: tree.Passed}, 0))
	doc := treetest.Parse(t, strings.Replace(saved, "rounds:\n", suite+"rounds:\n", 1))
	checkStatuses(t, doc, 0, "T1:passed T2: T3: T4:")
	checkStatuses(t, doc, 1, "T1: T2: T3: T4:")
}

func TestRunsFollowATestThatGetsANewID(t *testing.T) {
	saved := encode(t, withResult(treetest.Parse(t, small), tree.Result{Status: tree.Passed}, 0))
	const earlier = "suites:\n  - {name: Earlier, tests: [{id: T1, choices: a2 | b2}]}\n"
	doc := treetest.Parse(t, strings.Replace(saved, "suites:\n", earlier, 1))
	checkStatuses(t, doc, 0, "T1:")
	checkStatuses(t, doc, 1, "T5:passed T2: T3: T4:")
}
