package workflow_test

import (
	"maps"
	"testing"

	"pgregory.net/rapid"

	"espalier/analysis"
	"espalier/testkit/treetest"
	"espalier/tree"
	"espalier/workflow"
)

func TestPurposesAgreeWithBruteForce(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		const listed = 3
		c := treetest.DrawCase(t)
		suite := tree.Suite{Name: "S"}
		var covered []treetest.Tuples
		for _, test := range rapid.SliceOfN(rapid.SampledFrom(c.AllTests()), 1, 6).Draw(t, "tests") {
			suite.Tests = append(suite.Tests, test.Test())
			var own treetest.Tuples
			if c.IsValid(test) {
				own, _ = c.Fresh(test, c.Targets)
			}
			covered = append(covered, own)
		}
		doc := c.Doc.WithSuite(suite)
		terms := analysis.Terms{Strength: c.Strength, Weights: c.Weights}
		inspection, err := workflow.Job{}.Inspect(t.Context(), doc, doc.Suites[0], terms)
		if err != nil {
			t.Fatal(err)
		}
		purposes, err := inspection.Purposes(t.Context(), listed)
		if err != nil || len(purposes) != len(covered) {
			t.Fatal(purposes, err)
		}
		for at, purpose := range purposes {
			first := without(covered[at], covered[:at])
			only := without(first, covered[at+1:])
			if purpose.FirstCount != len(first) || purpose.OnlyCount != len(only) {
				t.Fatalf("test %d has %+v; want %d first and %d only", at+1, purpose, len(first), len(only))
			}
			checkMostImportant(t, c, purpose.First, first, listed)
			checkMostImportant(t, c, purpose.Only, only, listed)
		}
	})
}

func without(tuples treetest.Tuples, others []treetest.Tuples) treetest.Tuples {
	rest := maps.Clone(tuples)
	for _, other := range others {
		maps.DeleteFunc(rest, func(key string, _ []*tree.Node) bool { return other[key] != nil })
	}
	return rest
}
