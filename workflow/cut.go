package workflow

import (
	"cmp"
	"context"
	"errors"

	"espalier/analysis"
	"espalier/tree"
	"espalier/tree/runs"
)

// Cut returns the document with only those next tests of a suite that fit the budgets: MaxTests, MaxDuration and
// Coverage. Tests that have a status in the current round are left out; what they cover counts for Coverage.
func (j Job) Cut(
	ctx context.Context, doc *tree.Document, id tree.Fingerprint, terms analysis.Terms, budget tree.Settings,
) (*tree.Document, error) {
	suite := doc.Suite(id)
	var next []tree.Test
	for _, test := range runs.NewRecord(doc, tree.NewIndex(doc.Root), suite).Tests {
		if test.Result.Status == tree.NotRun {
			next = append(next, test.Test)
		}
	}
	if len(next) == 0 && len(suite.Tests) > 0 {
		return nil, errors.New("every test has a status in this round; start the next round, or give no budget")
	}
	usual := *doc
	usual.Duration = analysis.UsualDuration(doc, suite.Tests)
	most, err := analysis.MostTests(&usual, next, budget)
	if err != nil {
		return nil, err
	}
	size := min(len(next), cmp.Or(most, tree.MaxTests))
	if budget.Coverage > 0 {
		in, err := j.quiet().Inspect(ctx, doc, suite, terms)
		if err != nil {
			return nil, err
		}
		executed := in.Progress.Counts.Executed()
		size = min(size, max(in.Progress.Ahead.TestsWithin(0, budget.Coverage)-executed, 1))
	}
	if size == len(suite.Tests) {
		return doc, nil
	}
	suite.Tests = next[:size]
	suite.Settings.MaxTests = budget.MaxTests
	suite.Settings.MaxDuration = budget.MaxDuration
	suite.Settings.Coverage = budget.Coverage
	return doc.WithSuite(suite), nil
}
