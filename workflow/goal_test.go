package workflow_test

import (
	"errors"
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"espalier/analysis"
	"espalier/testkit/roundtest"
	"espalier/testkit/treetest"
	"espalier/tree"
	"espalier/workflow"
)

// withRuleAsCondition takes a rule out of a document, to be the condition of a suite. The same tests stay valid.
func withRuleAsCondition(doc tree.Document) (_ *tree.Document, where string) {
	if at := slices.IndexFunc(doc.Rules, func(r tree.Rule) bool { return r.Enabled && r.Part == "" }); at >= 0 {
		where = doc.Rules[at].Text
		doc.Rules = slices.Delete(slices.Clone(doc.Rules), at, at+1)
	}
	return &doc, where
}

func checkCoversGoal(t *rapid.T, c treetest.GoalCase, step string, result workflow.Result) {
	valid := map[string]bool{}
	for _, test := range c.Valid {
		valid[treetest.Key(test.Test().Classes)] = true
	}
	open := maps.Clone(c.Targets)
	for i, test := range result.Document.Suite(result.Suite).Tests {
		cover(open, c.CoveredBy(c.Choices(test)))
		counted := result.Coverage.Steps[i+1].Count
		if !valid[treetest.Key(test.Classes)] || counted != len(c.Targets)-len(open) {
			t.Fatalf("after %s, test %d of %s is invalid, or does not reach %d", step, i+1, c.Cover, counted)
		}
	}
	if len(open) > 0 || !result.Coverage.IsComplete() {
		t.Fatalf("after %s, %d targets of %s are open", step, len(open), c.Cover)
	}
}

func TestASuiteKeepsItsGoalThroughEveryStep(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		c := treetest.DrawGoalCase(t)
		doc, where := withRuleAsCondition(*c.Doc)
		method := rapid.SampledFrom(tree.Methods).Draw(t, "method")
		settings := tree.Settings{Method: method, Cover: c.Cover, Where: where, Weights: c.Weights, Effort: tree.Quick}
		result, _ := generate(t, doc, settings)
		checkCoversGoal(t, c, "generating", result)

		job, id, own := workflow.Job{}, result.Suite, analysis.Terms{}
		order := rapid.SampledFrom(tree.Orders).Draw(t, "order")
		result, err := job.Reorder(t.Context(), result.Document, id, order, own, 1)
		if err != nil {
			t.Fatal(err)
		}
		checkCoversGoal(t, c, "reordering", result)

		half := result.Document.Suite(id)
		half.Tests = half.Tests[:len(half.Tests)/2]
		update, err := job.Update(t.Context(), result.Document.WithSuite(half), id, own, false)
		if err != nil {
			t.Fatal(err)
		}
		checkCoversGoal(t, c, "updating", update.Result)

		result, err = job.DropRedundant(t.Context(), update.Document, id, own)
		if err != nil {
			t.Fatal(err)
		}
		checkCoversGoal(t, c, "dropping tests", result)
		checkReportsOnFailure(t, result.Document, id)
	})
}

// checkReportsOnFailure asks for every finding, as those look at the whole tree and not at the goal.
func checkReportsOnFailure(t *rapid.T, doc *tree.Document, id tree.Fingerprint) {
	doc = roundtest.WithStatuses(doc, tree.Failed)
	judgement, err := workflow.Job{}.Judge(t.Context(), doc, id, analysis.Terms{})
	if err != nil {
		t.Fatal(err)
	}
	_, errMap := judgement.PairMap(t.Context())
	_, errGaps := judgement.After(t.Context(), 1, 1)
	found, errSuspects := judgement.Suspects(t.Context())
	followUps, errFollowUps := judgement.FollowUps(t.Context(), found)
	if err := errors.Join(errMap, errGaps, errSuspects, errFollowUps); err != nil || found.Count == 0 {
		t.Fatalf("there are %d suspects and %d follow-ups: %v", found.Count, len(followUps), err)
	}
}
