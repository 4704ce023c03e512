package verify_test

import (
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"espalier/engine/verify"
	"espalier/testkit/treetest"
	"espalier/tree"
	"espalier/tree/goal"
)

func TestJudgeAgreesWithBruteForce(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		m := treetest.Draw(t)
		checker := verify.NewChecker(m.Doc, tree.NewIndex(m.Doc.Root))
		for _, test := range m.AllTests() {
			if got := checker.Judge(test.Test()); (got.Violation == "") != m.IsValid(test) || got.Unfinished {
				t.Fatalf("%v: got %+v", test.Test().Classes, got)
			}
		}
	})
}

func TestASuitePassesExactlyWhenItCoversEveryTarget(t *testing.T) {
	outcomes := map[bool]int{}
	treetest.Check(t, func(t *rapid.T) {
		c := treetest.DrawAnyCase(t)
		open := maps.Clone(c.Targets)
		// A complete suite, of which perhaps one test is left out.
		var tests []tree.Test
		left := rapid.IntRange(-3, 3).Draw(t, "left out")
		missing := maps.Clone(c.Targets)
		for _, test := range rapid.Permutation(c.Valid).Draw(t, "order") {
			if fresh, _ := c.Fresh(test, open); len(fresh) > 0 {
				maps.DeleteFunc(open, func(key string, _ []*tree.Node) bool { return fresh[key] != nil })
				left--
				if left != -1 {
					covered, _ := c.Fresh(test, missing)
					maps.DeleteFunc(missing, func(key string, _ []*tree.Node) bool { return covered[key] != nil })
					tests = append(tests, test.Test())
				}
			}
		}
		index := tree.NewIndex(c.Doc.Root)
		claim := verify.Goal{Cover: goal.OfStrength(index, c.Strength, c.Doc.Groups), Complete: true}
		report, err := verify.NewChecker(c.Doc, index).Suite(t.Context(), tests, claim)
		outcomes[err == nil]++
		if (err == nil) != (len(missing) == 0) || report.Undecided > 0 {
			t.Fatalf("got %+v, %v, with %d targets missing", report, err, len(missing))
		}
	})
	if outcomes[true] == 0 || outcomes[false] == 0 {
		t.Errorf("only one outcome was tried: %v", outcomes)
	}
}

func TestASuitePassesExactlyWhenItMeetsItsGoal(t *testing.T) {
	outcomes := map[bool]int{}
	treetest.Check(t, func(t *rapid.T) {
		c := treetest.DrawGoalCase(t)
		index := tree.NewIndex(c.Doc.Root)
		cover, err := goal.Parse(c.Cover, index)
		if err != nil {
			t.Fatal(err)
		}
		// The valid tests, perhaps without all those that cover one target.
		keys := append(slices.Sorted(maps.Keys(c.Targets)), "", "")
		spared := keys[len(keys)-1-rapid.IntRange(0, len(keys)-1).Draw(t, "spared")]
		var tests []tree.Test
		for _, test := range c.Valid {
			if c.CoveredBy(test)[spared] == nil {
				tests = append(tests, test.Test())
			}
		}
		claim := verify.Goal{Cover: cover, Complete: true}
		report, err := verify.NewChecker(c.Doc, index).Suite(t.Context(), tests, claim)
		outcomes[err == nil]++
		if (err == nil) != (spared == "") || report.Undecided > 0 || report.Covered > len(c.Targets) {
			t.Fatalf("%s without %q: got %+v, %v", c.Cover, spared, report, err)
		}
	})
	if outcomes[true] == 0 || outcomes[false] == 0 {
		t.Errorf("only one outcome was tried: %v", outcomes)
	}
}

func TestAClassificationWithoutClassesDoesNotApply(t *testing.T) {
	doc := treetest.Parse(t, `espalier: 1
tree: [{classification: A, classes: [1, 2]}, {classification: Empty}]
rules: [A = Empty OR A = 1]
suites: [{name: S, tests: ["2"]}]`)
	checker := verify.NewChecker(doc, tree.NewIndex(doc.Root))
	if validity := checker.Judge(doc.Suites[0].Tests[0]); validity.Violation == "" {
		t.Error("the test breaks the rule, but counts as valid")
	}
}
