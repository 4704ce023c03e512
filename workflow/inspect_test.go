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
	"espalier/workflow"
)

func TestInspectionAgreesWithBruteForce(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		c := treetest.DrawCase(t)
		all := c.AllTests()
		suite := tree.Suite{Name: "S"}
		open := maps.Clone(c.Targets)
		violations := 0
		var lastAdded treetest.Tuples
		for _, i := range rapid.SliceOfN(rapid.IntRange(0, len(all)-1), 1, 6).Draw(t, "tests") {
			suite.Tests = append(suite.Tests, all[i].Test())
			lastAdded = nil
			if c.IsValid(all[i]) {
				lastAdded, _ = c.Fresh(all[i], open)
				maps.DeleteFunc(open, func(key string, _ []*tree.Node) bool { return lastAdded[key] != nil })
			} else {
				violations++
			}
		}
		doc := c.Doc.WithSuite(suite)
		terms := analysis.Terms{Strength: c.Strength, Weights: c.Weights}
		inspection, err := workflow.Job{}.Inspect(t.Context(), doc, doc.Suites[0], terms)
		if err != nil || len(inspection.Violations) != violations {
			t.Fatalf("got %+v, %v; want %d violations", inspection, err, violations)
		}
		const listed = 3
		purposes, errAdded := inspection.Purposes(t.Context(), listed)
		soFar, errStanding := inspection.After(t.Context(), len(suite.Tests), listed)
		if errAdded != nil || errStanding != nil {
			t.Fatal(errAdded, errStanding)
		}
		checkMostImportant(t, c, purposes[len(purposes)-1].First, lastAdded, listed)
		checkMostImportant(t, c, soFar.Gaps, open, listed)
		checkPairs(t, c, soFar, suite)
	})
}

func checkMostImportant(t *rapid.T, c treetest.Case, got []analysis.Combination, among treetest.Tuples, listed int) {
	var weights []float64
	for _, tuple := range among {
		weights = append(weights, -c.Weight(tuple, c.Weights))
	}
	slices.Sort(weights)
	if len(got) != min(listed, len(among)) {
		t.Fatalf("got %v of %d", got, len(among))
	}
	for i, combination := range got {
		tuple := among[treetest.Key(combination.Classes)]
		if tuple == nil || math.Abs(c.Weight(tuple, c.Weights)+weights[i]) > 1e-12*c.TotalWeight() {
			t.Fatalf("number %d is %+v, but the weights are %v", i+1, combination, weights)
		}
	}
}

func checkPairs(t *rapid.T, c treetest.Case, soFar *analysis.CoverageSoFar, suite tree.Suite) {
	want := map[string]analysis.PairState{}
	for _, test := range c.Valid {
		isRun := slices.ContainsFunc(suite.Tests, func(run tree.Test) bool {
			return slices.Equal(run.Classes, test.Test().Classes)
		})
		for key := range c.Covered(test, 2) {
			want[key] = max(want[key], analysis.Uncovered)
			if isRun {
				want[key] = analysis.Covered
			}
		}
	}
	for a := range soFar.Leaves {
		for b := range a {
			key := treetest.Key([]tree.NodeID{soFar.Leaves[a].ID, soFar.Leaves[b].ID})
			if soFar.Pair(
				a,
				b,
			) != want[key] {
				t.Fatalf("%s is in state %d, want %d", key, soFar.Pair(a, b), want[key])
			}
		}
	}
}

func TestImpossibleClassesAreThoseOfBruteForce(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		c := treetest.DrawCase(t)
		diagnosis, err := workflow.Job{}.Diagnose(t.Context(), c.Doc)
		if err != nil {
			t.Fatal(err)
		}
		possible := c.Model.Targets(1)
		want := map[tree.NodeID]bool{}
		for node := range c.Doc.Root.All() {
			if node.IsLeaf() && possible[treetest.Key([]tree.NodeID{node.ID})] == nil {
				want[node.ID] = true
			}
		}
		if diff := cmp.Diff(want, diagnosis.Impossible); diff != "" {
			t.Fatal(diff)
		}
	})
}
