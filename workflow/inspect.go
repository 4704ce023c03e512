package workflow

import (
	"context"
	"errors"

	"espalier/analysis"
	"espalier/engine/measure"
	"espalier/tree"
	"espalier/tree/goal"
	"espalier/tree/runs"
)

// Inspect checks and measures a suite, which may be empty. What terms leaves open comes from the suite's settings.
func (j Job) Inspect(
	ctx context.Context, doc *tree.Document, suite tree.Suite, terms analysis.Terms,
) (*analysis.Inspection, error) {
	checked, err := j.checkSuite(ctx, doc, suite, terms)
	if err != nil {
		return nil, err
	}
	j.stage("Measuring")
	return analysis.Inspect(ctx, checked)
}

// WithoutNotesOnTests returns the job for a caller that lists invalid tests itself.
func (j Job) WithoutNotesOnTests() Job {
	j.listsInvalidTests = true
	return j
}

func (j Job) checkSuite(
	ctx context.Context, doc *tree.Document, suite tree.Suite, terms analysis.Terms,
) (analysis.CheckedSuite, error) {
	g, err := j.goal(ctx, doc, terms.Or(suite.Settings))
	if faulty, ok := errors.AsType[*goal.Error](err); ok && faulty.IsIn(suite.Settings) {
		return analysis.CheckedSuite{}, goal.ProblemIn(suite, err)
	} else if err != nil {
		return analysis.CheckedSuite{}, err
	}
	checked, err := analysis.CheckSuite(ctx, runs.NewRecord(doc, g.Targets.Space.Index(), suite), g)
	if err == nil && !j.listsInvalidTests {
		j.note(checked.Notes()...)
	}
	return checked, err
}

func (j Job) coverage(ctx context.Context, g analysis.Goal, traces []measure.Trace) (analysis.Coverage, error) {
	j.stage("Measuring")
	return g.Measure(ctx, traces)
}
