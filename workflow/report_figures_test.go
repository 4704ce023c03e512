package workflow_test

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"espalier/analysis"
	"espalier/draw/chart"
	"espalier/export"
	"espalier/testkit/treetest"
	"espalier/tree"
	"espalier/workflow"
)

// firstRanks returns the tuples in the valid tests of a suite that have one of the statuses,
// each with the rank of its first test.
func firstRanks(c treetest.Case, suite []ranTest, strength int, statuses ...tree.Status) map[string]int {
	ranks := map[string]int{}
	for i, test := range slices.Backward(suite) {
		if choices := c.Choices(test.Test); c.IsValid(choices) && slices.Contains(statuses, test.status) {
			for key := range c.Covered(choices, strength) {
				ranks[key] = i + 1
			}
		}
	}
	return ranks
}

func TestStrengthsAndPairsAgreeWithBruteForce(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		c := treetest.DrawCase(t)
		all := c.AllTests()
		var tests []tree.Test
		for _, i := range rapid.SliceOfN(rapid.IntRange(0, len(all)-1), 1, 8).Draw(t, "tests") {
			tests = append(tests, all[i].Test())
		}
		doc, suite := runAll(c.Doc.WithSuite(tree.Suite{Name: "S", Tests: tests}), anyStatus(t))
		subject := export.Subject{
			Document: doc,
			Suite:    firstSuite(doc),
			Terms:    analysis.Terms{Strength: c.Strength, Weights: c.Weights},
		}
		subject.Comparing = export.CompareNever
		report, err := workflow.Job{}.Report(t.Context(), subject, export.HTML)
		if err != nil || len(report.Strengths.Rows) < c.Strength {
			t.Fatalf("got %+v, %v", report, err)
		}
		c.Doc.Groups = nil // no strength counts them
		for _, row := range report.Strengths.Rows {
			checkStrength(t, c, suite, row)
		}
		checkPairMap(t, c, suite, report)
	})
}

func checkStrength(t *rapid.T, c treetest.Case, suite []ranTest, row analysis.StrengthRow) {
	c.Targets = c.Model.Targets(row.Strength)
	if c.TotalWeight() == 0 {
		c.Weights = tree.Unweighted
	}
	for i, statuses := range [][]tree.Status{tree.Statuses, {tree.Passed, tree.Failed}, {tree.Passed}} {
		var weight float64
		for key := range firstRanks(c, suite, row.Strength, statuses...) {
			if tuple := c.Targets[key]; tuple != nil {
				weight += c.Weight(tuple, c.Weights)
			}
		}
		if got, want := row.Shares(true)[i], weight/c.TotalWeight(); math.Abs(got.Value-want) > 1e-9 ||
			row.Combinations != len(c.Targets) {
			t.Fatalf("%s in %+v: want %g of %d", got.Name, row, want, len(c.Targets))
		}
	}
}

func checkPairMap(t *rapid.T, c treetest.Case, suite []ranTest, report *analysis.Report) {
	planned := firstRanks(c, suite, 2, tree.Statuses...)
	executed := firstRanks(c, suite, 2, tree.Passed, tree.Failed)
	passed := firstRanks(c, suite, 2, tree.Passed)
	m := report.Pairs
	want := map[[2]int]analysis.PairCell{}
	placeOf := func(leaf *tree.Node) int {
		if m.OfClasses {
			return slices.Index(m.Names, report.Index.Describe(leaf.ID))
		}
		return slices.Index(m.Names, report.Index.Path(report.Index.Parent(leaf.ID).ID))
	}
	for key, pair := range c.Model.Targets(2) {
		if len(pair) == 2 {
			a, b := placeOf(pair[0]), placeOf(pair[1])
			at := [2]int{max(a, b), min(a, b)}
			cell := want[at]
			want[at] = analysis.PairCell{
				Possible: cell.Possible + 1,
				Planned:  cell.Planned + min(planned[key], 1),
				Executed: cell.Executed + min(executed[key], 1),
				Passed:   cell.Passed + min(passed[key], 1),
				Tests:    max(cell.Tests, planned[key]),
			}
		}
	}
	got := map[[2]int]analysis.PairCell{}
	for _, spot := range m.Heat(report.Progress.Counts.HasResults()).Spots {
		got[[2]int{spot.Row, spot.Column}] = m.Cells[spot.Row][spot.Column]
	}
	if !maps.Equal(got, want) {
		t.Fatalf("the map of %q is\n%v, want\n%v", m.Names, got, want)
	}
}

// uniform returns a generated suite for so many classifications of three classes.
func uniform(t *testing.T, classifications int, more string) export.Subject {
	var model strings.Builder
	for i := range classifications {
		fmt.Fprintf(&model, "P%d: a, b, c\n", i)
	}
	request := workflow.Request{Settings: tree.Settings{Effort: tree.Quick}}
	result, err := workflow.Job{}.Generate(t.Context(), treetest.Parse(t, model.String()+more), request)
	if err != nil {
		t.Fatal(err)
	}
	return result.Subject()
}

func TestALargeTreeShowsItsLeastTestedClassificationsAndLeavesOutCostlyStrengths(t *testing.T) {
	subject := uniform(t, 100, "Wide: 1, 2, 3, 4, 5, 6, 7, 8, 9\n")
	tests := subject.Document.Suites[0].Tests
	for _, test := range tests[:9] {
		subject.Document = withRun(subject.Document, test, tree.Passed)
	}
	var notes []string
	report, err := workflow.Job{
		Note: func(p tree.Problem) { notes = append(notes, p.Message) },
	}.Report(t.Context(), subject, export.HTML)
	if err != nil {
		t.Fatal(err)
	}
	m := report.Pairs
	wide := report.Index.Classifications()[100]
	if last := len(m.Names) - 1; m.OfClasses || m.Names[last] != "Wide" || !strings.Contains(m.Note, "28 of 101") {
		t.Fatalf("got %q: %s", m.Names, m.Note)
	}
	all := report.Index.Classifications()
	first := all[slices.IndexFunc(all, func(n *tree.Node) bool { return n.Name == m.Names[0] })]
	want := analysis.PairCell{Possible: 27, Planned: 27}
	for _, a := range first.Children {
		for _, b := range wide.Children {
			at := slices.IndexFunc(tests, func(test tree.Test) bool { return test.Has(a.ID) && test.Has(b.ID) })
			want.Tests = max(want.Tests, at+1)
			if at < 9 {
				want.Executed, want.Passed = want.Executed+1, want.Passed+1
			}
		}
	}
	if got := m.Cells[len(m.Names)-1][0]; got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if s := report.Strengths; len(s.Rows) != 2 || !strings.Contains(s.Note, "from 3 up") {
		t.Errorf("got %+v", s)
	}
	if report.Comparison != nil || len(notes) != 1 || !strings.Contains(notes[0], "not compared") {
		t.Errorf("got %d curves, and the notes %q", len(report.Comparison), notes)
	}
}

func TestOnlyWhatAFileShowsIsWorkedOut(t *testing.T) {
	small := uniform(t, 3, "")
	middling := uniform(t, 12, "")
	known := []analysis.Series{{Name: "Known", Coverage: analysis.Coverage{Strength: 2, Weights: tree.Unweighted}}}
	stale := []analysis.Series{{Name: "Stale", Coverage: analysis.Coverage{Strength: 3, Weights: tree.Unweighted}}}
	for _, c := range []struct {
		subject          export.Subject
		format           export.Format
		options          export.Options
		given            []analysis.Series
		curves           int
		strengths, pairs bool
	}{
		{subject: small, format: export.HTML, curves: 5, strengths: true, pairs: true},
		{subject: small, format: export.Workbook, curves: 5},
		{subject: small, format: export.Workbook, given: stale, curves: 5},
		{
			subject: small,
			format:  export.Workbook,
			options: export.Options{Comparing: export.CompareNever},
			given:   known,
		},
		{subject: middling, format: export.Workbook},
		{subject: middling, format: export.Workbook, given: known, curves: 1},
		{
			subject: middling,
			format:  export.Workbook,
			options: export.Options{Comparing: export.CompareAlways},
			curves:  5,
		},
		{subject: small, format: export.PNG, options: export.Options{Chart: chart.Pairs}, pairs: true},
		{
			subject: small,
			format:  export.SVG,
			options: export.Options{Chart: chart.Comparison, Comparing: export.CompareNever},
			curves:  5,
		},
	} {
		c.subject.Options, c.subject.Comparison = c.options, c.given
		r, err := workflow.Job{}.Report(t.Context(), c.subject, c.format)
		if err != nil {
			t.Fatal(err)
		}
		if len(r.Comparison) != c.curves || (r.Strengths.Rows != nil) != c.strengths ||
			(r.Pairs.Names != nil) != c.pairs {
			t.Errorf("%s with %+v has %d curves, %d strengths and %d names", c.format, c.options, len(r.Comparison),
				len(r.Strengths.Rows), len(r.Pairs.Names))
		}
	}
}

func TestAFailedComparisonFailsOnlyItsOwnPicture(t *testing.T) {
	var notes []string
	subject := uniform(t, 3, "")
	job := workflow.Job{Memory: 1000, Note: func(p tree.Problem) { notes = append(notes, p.Message) }}
	report, err := job.Report(t.Context(), subject, export.HTML)
	if err != nil || report.Comparison != nil || len(notes) != 1 || !strings.Contains(notes[0], "memory") {
		t.Errorf("got %v, and the notes %q", err, notes)
	}
	subject.Chart = chart.Comparison
	if _, err := job.Report(t.Context(), subject, export.PNG); err == nil {
		t.Error("a picture of no comparison was made")
	}
}
