package analysis

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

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
	// failed, and of those that passed. A sequence that failed at a state was executed up to that state, and passed
	// before it.
	Planned, Executed, Passed float64
	// Ahead is the curve of the executed tests, followed by those that have not been run.
	// Blocked and skipped tests are not in it.
	Ahead Coverage
	// Unblocked is what the tests of Ahead cover together with the blocked ones.
	Unblocked float64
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
	passed, err := suite.Measure(ctx, suite.passedTraces())
	if err != nil {
		return p, err
	}
	executed := suite.executedTraces()
	ahead := slices.Concat(executed, suite.tracesWith(tree.NotRun))
	p.Ahead, err = suite.Measure(ctx, slices.Concat(ahead, suite.tracesWith(tree.Blocked)))
	if err != nil {
		return p, err
	}
	p.Unblocked = p.Ahead.WeightCoverage(p.Ahead.Tests())
	p.Ahead.Steps = p.Ahead.Steps[:len(ahead)+1]
	p.Passed = passed.WeightCoverage(passed.Tests())
	p.Executed = p.Ahead.WeightCoverage(len(executed))
	return p, nil
}

// goalLevels are the levels of coverage that a round aims for, one after the other.
var goalLevels = []float64{0.95, 0.99}

// Goal returns the next level to aim for, with how many more tests reach it.
// It is false if the tests that have not been run add nothing.
func (p Progress) Goal() (Milestone, bool) {
	done := p.Done()
	most := p.Ahead.WeightCoverage(p.Ahead.Tests())
	for _, level := range slices.Concat(goalLevels, []float64{most}) {
		if tests, ok := p.Ahead.TestsToReach(level); ok && tests > done {
			return p.Ahead.milestone(level, tests-done), true
		}
	}
	return Milestone{}, false
}

// Reach says in words what a point of Ahead is. Unlike [Coverage.Reach], it is not about the first tests of the suite,
// so it never says just "10 tests reach".
func (p Progress) Reach(tests int) string {
	covered := Percent(p.Ahead.WeightCoverage(tests), 1)
	if done := p.Done(); tests > done {
		return reach(tests-done, p.nounAhead(), covered)
	}
	return wording.Count(tests, p.Ahead.Unit()) + " executed: " + covered
}

func (p Progress) nounAhead() string {
	if p.Counts.HasResults() {
		return "more " + p.Ahead.Unit()
	}
	return p.Ahead.Unit()
}

// GoalText says what running more tests brings, as "8 more tests reach 95%", or is empty.
func (p Progress) GoalText() string {
	goal, ok := p.Goal()
	if !ok {
		return ""
	}
	level := strings.Replace(Percent(goal.Level, 1), ".0%", "%", 1) // a last goal of 94.6% is not 95%
	return reach(goal.Tests, p.nounAhead(), level)
}

// Outlook is [Progress.GoalText] with what only blocked tests can bring, or is empty.
func (p Progress) Outlook() string {
	most := p.Ahead.WeightCoverage(p.Ahead.Tests())
	if p.Unblocked <= most {
		return p.GoalText()
	}
	blocked := p.Counts[tree.Blocked]
	held := fmt.Sprintf("%s %s %s that no other test brings",
		wording.Count(blocked, "blocked test"), english.PluralWord(blocked, "holds", "hold"), Points(most, p.Unblocked))
	return strings.TrimPrefix(p.GoalText()+"; "+held, "; ")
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
