package workflow

import (
	"context"

	"espalier/analysis"
	"espalier/engine/space"
	"espalier/tree"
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

func (j Job) checkSuite(
	ctx context.Context, doc *tree.Document, suite tree.Suite, terms analysis.Terms,
) (analysis.CheckedSuite, error) {
	s, err := j.compile(ctx, doc)
	if err != nil {
		return analysis.CheckedSuite{}, err
	}
	targets, err := j.targets(ctx, s, terms.Or(suite.Settings))
	if err != nil {
		return analysis.CheckedSuite{}, err
	}
	checked, err := analysis.CheckSuite(ctx, runs.NewRecord(doc, s.Index(), suite), targets)
	if err == nil && !j.listsInvalidTests {
		j.note(checked.Notes()...)
	}
	return checked, err
}

func (j Job) coverage(ctx context.Context, targets *space.Targets, rows []space.Row) (analysis.Coverage, error) {
	j.stage("Measuring")
	return analysis.CoverageOf(ctx, targets, rows)
}
