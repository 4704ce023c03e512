package workflow

import (
	"cmp"
	"context"

	"espalier/analysis"
	"espalier/tree"
)

// Cut returns the document with only those first tests of a suite that fit the budgets:
// MaxTests, MaxDuration and Coverage.
func (j Job) Cut(
	ctx context.Context, doc *tree.Document, at int, terms analysis.Terms, budget tree.Settings,
) (*tree.Document, error) {
	suite := doc.Suites[at]
	most, err := analysis.MostTests(doc, suite.Tests, budget)
	if err != nil {
		return nil, err
	}
	size := min(len(suite.Tests), cmp.Or(most, tree.MaxTests))
	if budget.Coverage > 0 {
		in, err := j.quiet().Inspect(ctx, doc, suite, terms)
		if err != nil {
			return nil, err
		}
		size = in.Coverage.TestsWithin(most, budget.Coverage)
	}
	if size == len(suite.Tests) {
		return doc, nil
	}
	suite.Tests = suite.Tests[:size]
	suite.Settings.MaxTests = budget.MaxTests
	suite.Settings.MaxDuration = budget.MaxDuration
	suite.Settings.Coverage = budget.Coverage
	return doc.WithSuite(at, suite), nil
}
