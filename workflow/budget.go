package workflow

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"espalier/analysis"
	"espalier/tree"
)

// usualDuration is how long a test without a duration takes: the document's figure, or else the mean of the tests that have one.
func usualDuration(doc *tree.Document, tests []tree.Test) time.Duration {
	var sum, known float64
	for _, test := range tests {
		if test.Duration > 0 {
			sum += float64(test.Duration)
			known++
		}
	}
	return cmp.Or(doc.Duration, time.Duration(sum/max(known, 1)))
}

// TimeFor returns how long the first tests of a list take to run, or zero if nothing says so.
func TimeFor(doc *tree.Document, tests []tree.Test, first int) time.Duration {
	const longest = 1 << 62
	usual := usualDuration(doc, tests)
	sum := time.Duration(0)
	for _, test := range tests[:min(first, len(tests))] {
		sum = min(sum+cmp.Or(test.Duration, usual), longest)
	}
	return sum
}

// mostTests returns how many tests the budgets of count and time allow, in a suite that starts with the given ones. Zero is any number.
func mostTests(doc *tree.Document, first []tree.Test, budget tree.Settings) (int, error) {
	if budget.MaxDuration == 0 {
		return budget.MaxTests, nil
	}
	usual := usualDuration(doc, first)
	left := budget.MaxDuration
	fitting := 0
	if usual == 0 {
		return 0, errors.New(`a time budget needs to know how long a test takes; give the document that figure ("duration: 10m" in its file)`)
	}
	for ; fitting < len(first) && cmp.Or(first[fitting].Duration, usual) <= left; fitting++ {
		left -= cmp.Or(first[fitting].Duration, usual)
	}
	if fitting == len(first) {
		fitting += int(min(left/usual, tree.MaxTests))
	}
	if fitting == 0 {
		return 0, fmt.Errorf("not even the first test fits into %s; allow more time", tree.FormatDuration(budget.MaxDuration))
	}
	return min(fitting, cmp.Or(budget.MaxTests, tree.MaxTests)), nil
}

// Cut returns the document with only those first tests of a suite that fit the budgets: MaxTests, MaxDuration and Coverage.
func (j Job) Cut(ctx context.Context, doc *tree.Document, at int, terms Terms, budget tree.Settings) (*tree.Document, error) {
	suite := doc.Suites[at]
	most, err := mostTests(doc, suite.Tests, budget)
	if err != nil {
		return nil, err
	}
	size := min(len(suite.Tests), cmp.Or(most, tree.MaxTests))
	if budget.Coverage > 0 {
		in, err := j.quiet().Inspect(ctx, doc, suite, terms)
		if err != nil {
			return nil, err
		}
		size = testsWithinBudget(in.Coverage, most, budget.Coverage)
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

// testsWithinBudget returns how many tests of a curve to keep, for at most so many tests and a percentage to reach. Zero is no budget.
func testsWithinBudget(coverage analysis.Coverage, most int, percent float64) int {
	kept := min(coverage.Tests(), cmp.Or(most, tree.MaxTests))
	if enough, ok := coverage.TestsToReach(percent / 100); ok && percent > 0 {
		kept = min(kept, max(enough, 1))
	}
	return kept
}
