package analysis

import (
	"cmp"
	"errors"
	"fmt"
	"sort"
	"time"

	"espalier/tree"
)

// MostTests returns how many tests the budgets of count and time allow, in a suite that starts with the given ones.
// Zero is any number. Changes of set-up before further tests are not known yet, so fewer may fit.
func MostTests(doc *tree.Document, first []tree.Test, budget tree.Settings) (int, error) {
	if budget.MaxDuration == 0 {
		return budget.MaxTests, nil
	}
	usual := UsualDuration(doc, first)
	if usual == 0 {
		return 0, errors.New("a time budget needs to know how long a test takes; " +
			`give the document that figure ("duration: 10m" in its file)`)
	}
	times := Times(doc, first)
	fitting := sort.Search(len(first), func(i int) bool { return times[i+1].Total() > budget.MaxDuration })
	if fitting == len(first) {
		fitting += int(min((budget.MaxDuration-times[fitting].Total())/usual, tree.MaxTests))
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

// StatesWithin ends some sequences before the first state that does not fit a time. So many stay in any case.
// Zero is any time.
func StatesWithin(doc *tree.Document, tests []tree.Test, kept int, limit time.Duration) []tree.Test {
	if limit == 0 {
		return tests
	}
	clock := NewClock(doc, tests)
	for _, test := range tests[:kept] {
		clock.Run(test)
	}
	for i := kept; i < len(tests); i++ {
		for at, line := range tests[i].Lines() {
			clock.Run(line)
			if clock.Total() <= limit {
				continue
			}
			if at == 0 {
				return tests[:i]
			}
			return append(tests[:i:i], tree.Test{States: tests[i].States[:at]})
		}
	}
	return tests
}
