package workflow_test

import (
	"maps"
	"math"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"espalier/analysis"
	"espalier/testkit/treetest"
	"espalier/tree"
	"espalier/tree/edit"
	"espalier/workflow"
)

// ranTest is a test with the status that it was given.
type ranTest struct {
	tree.Test
	status tree.Status
}

func firstSuite(doc *tree.Document) tree.Fingerprint { return doc.Suites[0].Fingerprint }

func withRun(doc *tree.Document, test tree.Test, status tree.Status) *tree.Document {
	if status == tree.NotRun {
		return doc
	}
	return must(edit.AddRuns([]tree.TestID{test.ID}, tree.Result{Status: status}).Apply(edit.NewState(doc))).Doc
}

// runAll gives each test of a document's only suite the status that judge gives.
func runAll(doc *tree.Document, judge func(tree.Test) tree.Status) (*tree.Document, []ranTest) {
	var tests []ranTest
	for _, test := range doc.Suites[0].Tests {
		status := judge(test)
		doc = withRun(doc, test, status)
		tests = append(tests, ranTest{test, status})
	}
	return doc, tests
}

// generated returns a case's document with a quickly made suite, whose tests have the statuses that judge gives.
func generated(t *rapid.T, c treetest.Case, judge func(tree.Test) tree.Status) (*tree.Document, []ranTest) {
	settings := tree.Settings{Method: tree.Smallest, Effort: tree.Quick, Strength: c.Strength, Weights: c.Weights}
	result, err := workflow.Job{}.Generate(t.Context(), c.Doc, workflow.Request{Settings: settings})
	if err != nil {
		t.Fatal(err)
	}
	return runAll(result.Document, judge)
}

func anyStatus(t *rapid.T) func(tree.Test) tree.Status {
	return func(tree.Test) tree.Status { return rapid.SampledFrom(tree.Statuses).Draw(t, "status") }
}

func coveredBy(c treetest.Case, tests []ranTest, size int, statuses ...tree.Status) treetest.Tuples {
	covered := treetest.Tuples{}
	for _, test := range tests {
		if slices.Contains(statuses, test.status) {
			maps.Copy(covered, c.Covered(c.Choices(test.Test), size))
		}
	}
	return covered
}

func inspect(t *rapid.T, doc *tree.Document) (*analysis.Inspection, analysis.SuspectList) {
	in, err := workflow.Job{}.Inspect(t.Context(), doc, doc.Suites[0], analysis.Terms{})
	if err != nil {
		t.Fatal(err)
	}
	found, err := in.Suspects(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return in, found
}

func TestExecutedAndPassedCoverageAgreeWithBruteForce(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		c := treetest.DrawCase(t)
		doc, tests := generated(t, c, anyStatus(t))
		if c.TotalWeight() == 0 {
			t.Skip("no weight")
		}
		in, _ := inspect(t, doc)
		counted := map[*float64][]tree.Status{
			&in.Progress.Executed: {tree.Passed, tree.Failed},
			&in.Progress.Passed:   {tree.Passed},
		}
		size := max(c.Strength, treetest.LargestTuple)
		for got, statuses := range counted {
			var want float64
			for key, tuple := range coveredBy(c, tests, size, statuses...) {
				if c.Targets[key] != nil {
					want += c.Weight(tuple, c.Weights) / c.TotalWeight()
				}
			}
			if math.Abs(*got-want) > 1e-6 {
				t.Fatalf("%v cover %v, not %v", statuses, want, *got)
			}
		}
	})
}

func TestSuspectsAreTheSmallestCombinationsSeenOnlyInFailedTests(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		c := treetest.DrawCase(t)
		doc, tests := generated(t, c, anyStatus(t))
		only := coveredBy(c, tests, tree.MaxStrength, tree.Failed)
		passed := coveredBy(c, tests, tree.MaxStrength, tree.Passed)
		maps.DeleteFunc(only, func(key string, _ []*tree.Node) bool { return passed[key] != nil })
		index := tree.NewIndex(doc.Root)
		want := map[string]int{} // to its size
		isInvalid := func(leaf *tree.Node) bool { return index.BadInputClass(leaf.ID) != nil }
		for key, tuple := range only {
			want[key] = len(tuple)
			for _, other := range only {
				isOutside := func(n *tree.Node) bool { return !slices.Contains(tuple, n) }
				isSameKind := slices.ContainsFunc(other, isInvalid) == slices.ContainsFunc(tuple, isInvalid)
				if len(other) < len(tuple) && isSameKind && !slices.ContainsFunc(other, isOutside) {
					delete(want, key)
				}
			}
		}
		_, found := inspect(t, doc)
		for i, suspect := range found.Suspects {
			key := treetest.Key(suspect.Classes)
			var failed []tree.TestID
			for _, test := range tests {
				if coveredBy(c, []ranTest{test}, len(suspect.Classes), tree.Failed)[key] != nil {
					failed = append(failed, test.ID)
				}
			}
			if want[key] == 0 || !slices.Equal(suspect.Failed, failed) ||
				i > 0 && len(failed) > len(found.Suspects[i-1].Failed) {
				t.Fatalf("suspect %d is wrong: %+v", i, suspect)
			}
			delete(want, key)
		}
		for key, size := range want {
			if size <= c.Strength && found.Count == len(found.Suspects) {
				t.Fatalf("%s is missing", key)
			}
		}
	})
}

func TestFollowUpsLeadToAPlantedFault(t *testing.T) {
	model := treetest.Parse(t,
		"A: 1,2,3\nB: 1,2,3\nC: 1,2,3\nD: 1,2,3\nE: 1,2\nF: 1,2,3,4\nG: 1,2\nH: 1,2,3\nIF [H] = 1 THEN [G] = 1;")
	treetest.Check(t, func(t *rapid.T) {
		var fault []tree.NodeID
		for _, classification := range rapid.Permutation(model.Root.Children[:6]).Draw(t, "classifications")[:2] {
			fault = append(fault, rapid.SampledFrom(classification.Children).Draw(t, "class").ID)
		}
		run := func(test tree.Test) tree.Status {
			if test.Has(fault[0]) && test.Has(fault[1]) {
				return tree.Failed
			}
			return tree.Passed
		}
		doc, _ := generated(t, treetest.Case{Model: &treetest.Model{Doc: model}, Strength: 2}, run)
		for round := 0; ; round++ {
			_, found := inspect(t, doc)
			top := found.Suspects
			if treetest.Key(top[0].Classes) == treetest.Key(fault) &&
				(len(top) == 1 || len(top[0].Failed) > len(top[1].Failed)) {
				return
			} else if round == 1 {
				t.Fatalf("after the follow-ups the suspects are %+v", found.Suspects)
			}
			result, added, err := workflow.Job{}.AddFollowUps(t.Context(), doc, firstSuite(doc), analysis.Terms{})
			if err != nil {
				t.Fatal(err)
			}
			doc = result.Document
			for _, test := range added {
				doc = withRun(doc, test, run(test))
			}
		}
	})
}

func drawChange(t *rapid.T, s edit.State) edit.Edit {
	nodes := slices.Collect(s.Doc.Root.All())
	node := rapid.SampledFrom(nodes).Draw(t, "node")
	other := rapid.SampledFrom(nodes).Draw(t, "other")
	added := &tree.Node{Kind: tree.Class, Name: "new"}
	if node.Kind != tree.Classification {
		added = &tree.Node{
			Kind:     tree.Classification,
			Name:     "New",
			Children: []*tree.Node{added, {Kind: tree.Class, Name: "newer"}},
		}
	}
	return rapid.SampledFrom([]edit.Edit{
		edit.Insert("", edit.Inside(node), added), edit.Delete([]tree.NodeID{node.ID}), edit.Rename(node.ID, "renamed"),
		edit.NeverTogether([]tree.NodeID{node.ID, other.ID}), edit.Move([]tree.NodeID{node.ID}, edit.Inside(other)),
	}).Draw(t, "change")
}

func expectSameRuns(t *rapid.T, before, after *tree.Document) {
	if diff := cmp.Diff(before.Rounds, after.Rounds); diff != "" {
		t.Fatalf("the runs have changed: %s", diff)
	}
}

func TestAnUpdateLosesNothingAndCoversEverything(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		c := treetest.DrawCase(t)
		c.Strength = min(c.Strength, 3)
		c.Weights = tree.Unweighted
		first, ran := generated(t, c, anyStatus(t))
		state := edit.NewState(first)
		for range 3 {
			if next, err := drawChange(t, state).Apply(state); err == nil {
				if _, err := (workflow.Job{}).Check(t.Context(), next.Doc, analysis.Terms{}); err == nil {
					state = next
				}
			}
		}
		update, err := workflow.Job{}.Update(t.Context(), state.Doc, firstSuite(first), analysis.Terms{}, false)
		if err != nil || !update.Coverage.IsComplete() {
			t.Fatalf("it is incomplete: %v", err)
		}
		now := update.Document.Suites[0].Tests
		before, after := state.Record(), edit.NewState(update.Document).Record()
		expectSameRuns(t, first, update.Document)
		for i, old := range state.Doc.Suites[0].Tests {
			at := slices.Index(tree.IDsOf(now), old.ID)
			switch isExecuted := before.Tests[i].Result.Status.IsExecuted(); {
			case at < 0:
				if ran[i].status != tree.NotRun || update.Changes[i].Kind != workflow.Invalidated {
					t.Fatalf("%s is lost", old.ID)
				}
			case isExecuted && after.Tests[at].Result != before.Tests[i].Result ||
				slices.ContainsFunc(old.Classes, func(class tree.NodeID) bool { return !now[at].Has(class) }):
				t.Fatalf("%+v became %+v", old, now[at])
			case isExecuted && (len(now[at].Classes) != len(old.Classes) ||
				len(after.Tests[at].Classes)+len(after.Tests[at].Former) < len(ran[i].Classes)):
				t.Fatalf("the executed %+v became %+v", ran[i], now[at])
			}
		}
		again, err := workflow.Job{}.Update(t.Context(), update.Document, update.Suite, analysis.Terms{}, false)
		if err != nil || again.Count(workflow.Added)+again.Count(workflow.Completed) > 0 {
			t.Fatalf("a second update gives %s, %v", again.Tally(), err)
		}
	})
}
