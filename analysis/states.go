package analysis

import (
	"sort"

	"espalier/internal/wording"
)

// HasSequences reports whether any of the measured tests has several states.
func (c Coverage) HasSequences() bool { return c.States() > c.testCount() }

// States counts the states of the measured tests. A test that is not a sequence has one.
func (c Coverage) States() int {
	if c.isByState || c.ends == nil {
		return c.Tests()
	}
	return c.ends[c.Tests()]
}

func (c Coverage) testCount() int { return c.TestsAt(c.Tests()) }

// ByState returns the curve to draw and to quote. One long sequence is a single test, so a suite that is mostly
// sequences gets a step for each state; what its methods call tests are then states. Any other curve stays as it is.
func (c Coverage) ByState() Coverage {
	if c.terms.Sequences != "" || c.States() >= 2*c.Tests() {
		return c.eachState()
	}
	return c
}

func (c Coverage) eachState() Coverage {
	if c.isByState || c.ends == nil || c.Tests() == 0 {
		return c
	}
	c.ends = c.ends[:c.Tests()+1]
	c.Steps = c.byState[:c.States()+1]
	c.isByState = true
	return c
}

// Unit is the word for a step of the curve: "test" or "state".
func (c Coverage) Unit() string {
	if c.isByState {
		return "state"
	}
	return "test"
}

// StepAfter returns where the curve is after so many tests.
func (c Coverage) StepAfter(tests int) int {
	if c.isByState {
		return c.ends[min(tests, len(c.ends)-1)]
	}
	return tests
}

// TestsAt returns how many tests it takes to get to a step of the curve.
func (c Coverage) TestsAt(step int) int {
	if c.isByState {
		return min(sort.SearchInts(c.ends, step), len(c.ends)-1)
	}
	return step
}

// Length says how long the suite is, as "12 tests" or "2 sequences with 41 states".
func (c Coverage) Length() string {
	switch {
	case c.terms.Sequences != "" && c.Tests() > 0:
		return wording.Count(c.testCount(), "sequence") + " with " + wording.Count(c.States(), "state")
	case c.HasSequences():
		return wording.Count(c.testCount(), "test") + " with " + wording.Count(c.States(), "state")
	default:
		return wording.Count(c.Tests(), "test")
	}
}

// ByState returns the progress with [Coverage.ByState] as its curve.
func (p Progress) ByState() Progress {
	p.Ahead = p.Ahead.ByState()
	return p
}

// Done is the step of Ahead at which the executed tests end.
func (p Progress) Done() int { return p.Ahead.StepAfter(p.Counts.Executed()) }
