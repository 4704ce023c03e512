package analysis

import (
	"sort"
	"time"

	"espalier/tree"
)

// OverTime is the curve of a suite with the time at which each test ends.
type OverTime struct {
	Coverage
	// Times has one for no test, and one after each test.
	Times []Time
}

// CoverageOverTime returns the curve of some tests with their times. It is false if these are unknown.
func CoverageOverTime(doc *tree.Document, tests []tree.Test, coverage Coverage) (OverTime, bool) {
	if len(tests) == 0 || coverage.Tests() != len(tests) {
		return OverTime{}, false
	}
	o := OverTime{coverage, Times(doc, tests)}
	return o, o.Times[1].Total() > 0
}

// OverTime returns the curve of the suite with its times. It is false if these are unknown.
func (in *Inspection) OverTime() (OverTime, bool) { return in.overTime() }

// Whole is the time of all tests.
func (o OverTime) Whole() Time { return o.Times[o.Tests()] }

// Start returns when a test, counted from 1, begins: after the changes of set-up that it needs.
func (o OverTime) Start(test int) time.Duration { return o.Times[test-1].Tests + o.Times[test].Setups }

// Nearest returns the number of tests that end nearest to a time.
func (o OverTime) Nearest(at time.Duration) int {
	return sort.Search(o.Tests(), func(n int) bool { return o.Times[n].Total()/2+o.Times[n+1].Total()/2 > at })
}

// Reach says in words what the first tests cover, and when.
func (o OverTime) Reach(tests int) string {
	return Percent(o.WeightCoverage(tests), 1) + " after " + o.After(tests)
}

// After writes the time of the first tests.
func (o OverTime) After(tests int) string {
	return tree.FormatDuration(max(o.Times[tests].Total().Round(time.Second), time.Second))
}
