package analysis_test

import (
	"math"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"espalier/analysis"
	"espalier/testkit/roundtest"
	"espalier/testkit/treetest"
	"espalier/tree"
	"espalier/workflow"
)

func drawSuite(t *rapid.T, model *tree.Document, tests int) tree.Suite {
	suite := tree.Suite{Name: "S", Tests: make([]tree.Test, tests)}
	for i := range suite.Tests {
		for _, classification := range model.Root.Children {
			at := rapid.IntRange(0, len(classification.Children)-1).Draw(t, "class")
			suite.Tests[i].Classes = append(suite.Tests[i].Classes, classification.Children[at].ID)
		}
	}
	return suite
}

func TestEachNextStepBringsWhatItSays(t *testing.T) {
	const allPairs = 3*3 + 3*2 + 3*2
	model := treetest.Parse(t, "A: a1, a2, a3\nB: b1, b2, b3\nC: c1, c2")
	model.Duration = time.Minute
	statusOf := map[analysis.Action]tree.Status{
		analysis.RunMore: tree.NotRun, analysis.Unblock: tree.Blocked,
		analysis.Retest: tree.Failed, analysis.RunSkipped: tree.Skipped,
	}
	treetest.Check(t, func(t *rapid.T) {
		statuses := rapid.SliceOfN(rapid.SampledFrom(tree.Statuses), 1, 12).Draw(t, "statuses")
		doc := roundtest.WithStatuses(model.WithSuite(drawSuite(t, model, len(statuses))), statuses...)
		in, err := workflow.Job{}.Inspect(t.Context(), doc, doc.LastSuite(), analysis.Terms{})
		if err != nil {
			t.Fatal(err)
		}
		steps, err := in.NextSteps(t.Context())
		if err != nil || len(steps) == 0 && in.Progress.Passed < 1 {
			t.Fatalf("no step is offered: %v", err)
		}
		for _, step := range steps {
			if step.Action == analysis.AddTests {
				continue
			}
			pairs := map[[2]tree.NodeID]bool{}
			failures := 0
			for i, test := range doc.LastSuite().Tests {
				isInStep := slices.Contains(step.Tests, test.ID.String())
				if isInStep && statuses[i] != statusOf[step.Action] {
					t.Fatalf("%s has a test that is %s", step, statuses[i])
				}
				if c := test.Classes; isInStep || statuses[i] == tree.Passed {
					for _, pair := range [][2]tree.NodeID{{c[0], c[1]}, {c[0], c[2]}, {c[1], c[2]}} {
						pairs[pair] = true
					}
				}
				if statuses[i] == tree.Failed && step.Action == analysis.Retest {
					failures++
				}
			}
			isRight := math.Abs(step.To-float64(len(pairs))/allPairs) < 1e-9 && step.Failures == failures &&
				step.Time == time.Duration(len(step.Tests))*time.Minute
			if !isRight {
				t.Fatalf("%s reaches %d pairs, and closes %d failures", step, len(pairs), failures)
			}
		}
	})
}
