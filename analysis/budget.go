package analysis

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"espalier/tree"
)

// UsualDuration is how long a test without a duration takes:
// the document's figure, or else the mean of the tests that have one.
func UsualDuration(doc *tree.Document, tests []tree.Test) time.Duration {
	var sum, known float64
	for _, test := range tests {
		if test.Duration > 0 {
			sum += float64(test.Duration)
			known++
		}
	}
	return cmp.Or(doc.Duration, time.Duration(sum/max(known, 1)))
}

// TimeFor returns how long the first tests of a list take to run, or zero if that is unknown.
func TimeFor(doc *tree.Document, tests []tree.Test, first int) time.Duration {
	const longest = 1 << 62 // so that the sum cannot overflow
	usual := UsualDuration(doc, tests)
	var sum time.Duration
	for _, test := range tests[:min(first, len(tests))] {
		sum = min(sum+cmp.Or(test.Duration, usual), longest)
	}
	return sum
}

// MostTests returns how many tests the budgets of count and time allow, in a suite that starts with the given ones.
// Zero is any number.
func MostTests(doc *tree.Document, first []tree.Test, budget tree.Settings) (int, error) {
	if budget.MaxDuration == 0 {
		return budget.MaxTests, nil
	}
	usual := UsualDuration(doc, first)
	if usual == 0 {
		return 0, errors.New("a time budget needs to know how long a test takes; " +
			`give the document that figure ("duration: 10m" in its file)`)
	}
	left, fitting := budget.MaxDuration, 0
	for fitting < len(first) && cmp.Or(first[fitting].Duration, usual) <= left {
		left -= cmp.Or(first[fitting].Duration, usual)
		fitting++
	}
	if fitting == len(first) {
		fitting += int(min(left/usual, tree.MaxTests))
	}
	if fitting == 0 {
		allowed := tree.FormatDuration(budget.MaxDuration)
		return 0, fmt.Errorf("not even the first test fits into %s; allow more time", allowed)
	}
	return min(fitting, cmp.Or(budget.MaxTests, tree.MaxTests)), nil
}

// TestsWithin returns how many tests of the curve to keep, for at most so many tests and a percentage to reach.
// Zero is no budget.
func (c Coverage) TestsWithin(most int, percent float64) int {
	kept := min(c.Tests(), cmp.Or(most, tree.MaxTests))
	if enough, ok := c.TestsToReach(percent / 100); ok && percent > 0 {
		kept = min(kept, max(enough, 1))
	}
	return kept
}
