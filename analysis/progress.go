package analysis

import (
	"context"
	"fmt"
	"strings"

	"espalier/internal/wording"
	"espalier/tree"
)

// Counts is how many tests have each status.
type Counts map[tree.Status]int

// ResultsFirst is the order in which counts are shown. The tests that were not run are the remainder.
var ResultsFirst = []tree.Status{tree.Passed, tree.Failed, tree.Blocked, tree.Skipped, tree.NotRun}

// Passed is how many tests passed.
func (c Counts) Passed() int { return c[tree.Passed] }

// Failed is how many tests failed.
func (c Counts) Failed() int { return c[tree.Failed] }

// Executed is how many tests passed or failed.
func (c Counts) Executed() int { return c[tree.Passed] + c[tree.Failed] }

// Total is how many tests there are.
func (c Counts) Total() int { return c.Executed() + c[tree.NotRun] + c[tree.Blocked] + c[tree.Skipped] }

// HasResults reports whether any test has a status.
func (c Counts) HasResults() bool { return c[tree.NotRun] < c.Total() }

// Progress is how far a suite has been run. Its shares are exact: each counts the combinations
// in a set of tests once.
type Progress struct {
	Counts Counts
	// Outdated counts the tests that have changed since they were run, and so count as not run.
	// Conflicts counts those whose latest runs disagree, and which count as the worst of them.
	Outdated, Conflicts int
	// Planned, Executed and Passed are the weight coverage of all tests, of those that passed or
	// failed, and of those that passed.
	Planned, Executed, Passed float64
	// Ahead is the curve of the executed tests, followed by those that have not been run.
	// Blocked and skipped tests are not in it.
	Ahead Coverage
}

func progressOf(ctx context.Context, suite CheckedSuite, planned Coverage) (Progress, error) {
	p := Progress{Counts: Counts{}, Planned: planned.WeightCoverage(planned.Tests()), Ahead: planned}
	p.Outdated = len(suite.Outdated())
	p.Conflicts = len(suite.Conflicts())
	for _, test := range suite.Tests {
		p.Counts[test.Result.Status]++
	}
	if !p.Counts.HasResults() {
		return p, nil
	}
	passed, err := suite.Measure(ctx, suite.rowsWith(tree.Passed))
	if err != nil {
		return p, err
	}
	ahead := append(suite.rowsWith(tree.Passed, tree.Failed), suite.rowsWith(tree.NotRun)...)
	p.Ahead, err = suite.Measure(ctx, ahead)
	if err != nil {
		return p, err
	}
	p.Passed = passed.WeightCoverage(passed.Tests())
	p.Executed = p.Ahead.WeightCoverage(p.Counts.Executed())
	return p, nil
}

// Goal returns the next level to aim for, with how many more tests reach it.
// It is false if the tests that have not been run add nothing.
func (p Progress) Goal() (Milestone, bool) {
	done := p.Counts.Executed()
	most := p.Ahead.WeightCoverage(p.Ahead.Tests())
	for _, level := range []float64{0.95, 0.99, most} {
		if tests, ok := p.Ahead.TestsToReach(level); ok && tests > done {
			return Milestone{level, tests - done}, true
		}
	}
	return Milestone{}, false
}

// Outlook says what running more tests brings, as "8 more tests reach 95%", or is empty.
func (p Progress) Outlook() string {
	goal, ok := p.Goal()
	if !ok {
		return ""
	}
	noun := "more test"
	if p.Counts.Executed() == 0 {
		noun = "test"
	}
	level := strings.Replace(Percent(goal.Level, 1), ".0%", "%", 1) // a last goal of 94.6% is not 95%
	return reach(goal.Tests, noun, level)
}

// Summary is one line such as "9 of 12 tests executed, 2 failed · 91.0% executed, 74.2% passed".
func (p Progress) Summary() string {
	all := wording.Count(p.Counts.Total(), "test")
	counts := []string{fmt.Sprintf("%s of %s executed", wording.Number(p.Counts.Executed()), all)}
	for _, status := range []tree.Status{tree.Failed, tree.Blocked, tree.Skipped} {
		if p.Counts[status] > 0 {
			counts = append(counts, fmt.Sprintf("%s %s", wording.Number(p.Counts[status]), status))
		}
	}
	if p.Outdated > 0 {
		counts = append(counts, wording.Number(p.Outdated)+" outdated")
	}
	if p.Conflicts > 0 {
		counts = append(counts, wording.Number(p.Conflicts)+" in conflict")
	}
	return fmt.Sprintf("%s · coverage %s planned, %s executed, %s passed", strings.Join(counts, ", "),
		Percent(p.Planned, 1), Percent(p.Executed, 1), Percent(p.Passed, 1))
}

// ListIDs names the first few of some tests, as "T1, T4 and 12 more".
func ListIDs[ID tree.TestID | string](ids []ID) string {
	const named = 8
	return wording.List(ids, named, func(id ID) string { return fmt.Sprint(id) })
}
