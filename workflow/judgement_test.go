package workflow_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"espalier/analysis"
	"espalier/testkit/treetest"
	"espalier/tree"
	"espalier/workflow"
)

func TestJudgementAgreesWithBruteForce(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		c := treetest.DrawCase(t)
		suite := tree.Suite{Name: "S"}
		for _, choices := range rapid.SliceOfN(rapid.SampledFrom(c.AllTests()), 1, 8).Draw(t, "tests") {
			suite.Tests = append(suite.Tests, choices.Test())
		}
		doc := c.Doc.WithSuite(suite)
		terms := analysis.Terms{Strength: c.Strength, Weights: c.Weights}
		j, err := workflow.Job{}.Judge(t.Context(), doc, firstSuite(doc), terms)
		if err != nil || j.Reordered == nil || j.Regenerated == nil {
			t.Fatalf("got %+v, %v", j, err)
		}
		leftBy := func(tests []tree.Test, targets treetest.Tuples) treetest.Tuples {
			open := maps.Clone(targets)
			for _, test := range tests {
				for key := range c.Covered(c.Choices(test), tree.MaxStrength) {
					delete(open, key)
				}
			}
			return open
		}
		without := func(tests []tree.Test, flagged []analysis.FlaggedTest) []tree.Test {
			return slices.DeleteFunc(slices.Clone(tests), func(test tree.Test) bool {
				return slices.ContainsFunc(flagged, func(o analysis.FlaggedTest) bool { return o.Test.ID == test.ID })
			})
		}
		tests := doc.Suites[0].Tests
		valid := slices.DeleteFunc(slices.Clone(tests), func(test tree.Test) bool {
			return !c.IsValid(c.Choices(test))
		})
		if got := without(tests, j.Invalid); !slices.Equal(tree.IDsOf(got), tree.IDsOf(valid)) {
			t.Fatalf("the invalid tests are %v", j.Invalid)
		}
		open := leftBy(valid, c.Targets)
		needed := without(valid, j.Redundant)
		checkMostImportant(t, c, j.Missing, open, 100)
		if len(leftBy(needed, c.Targets)) != len(open) {
			t.Fatal("the redundant tests cover something of their own")
		}
		for i, test := range needed {
			if len(leftBy(slices.Delete(slices.Clone(needed), i, i+1), c.Targets)) == len(open) {
				t.Fatalf("%s is redundant too", test.ID)
			}
		}
		if j.Reordered.Coverage.Missing() != len(open) || !j.Regenerated.Coverage.IsComplete() {
			t.Fatal("the better suites do not cover what they should")
		}
		c.Doc.Groups = nil
		for _, row := range j.Strengths.Rows {
			targets := c.Model.Targets(row.Strength)
			if row.Combinations != len(targets) ||
				row.Covered != len(targets)-len(leftBy(valid, targets)) {
				t.Fatalf("got %+v, want %d targets", row, len(targets))
			}
		}
	})
}

func TestAJudgementSaysWhatItLeavesOut(t *testing.T) {
	var model strings.Builder
	for i := range 3 {
		fmt.Fprintf(&model, "P%d: 0", i)
		for class := range 200 {
			fmt.Fprint(&model, ", c", class)
		}
		model.WriteString("\n")
	}
	doc := treetest.Parse(t, model.String()).WithSuite(tree.Suite{Name: "S", Tests: make([]tree.Test, 1)})
	j, err := workflow.Job{}.Judge(t.Context(), doc, firstSuite(doc), analysis.Terms{})
	if err != nil || j.Regenerated != nil || len(j.Strengths.Rows) != 2 || len(j.Notes) != 2 {
		t.Errorf("got %+v, %v", j, err)
	}
}
