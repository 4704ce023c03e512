package analysis

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"espalier/engine/cover"
	"espalier/internal/wording"
	"espalier/tree"
)

// Action is a kind of work that brings a round forward.
type Action string

// The actions.
const (
	RunMore    Action = "run"
	Unblock    Action = "unblock"
	Retest     Action = "retest"
	RunSkipped Action = "run skipped"
	// AddTests is offered when no test of the suite would bring anything, or it is too small for the criteria.
	AddTests Action = "add tests"
)

// actions has the status of the tests that each action runs.
var actions = []struct {
	Action
	status tree.Status
}{{RunMore, tree.NotRun}, {Unblock, tree.Blocked}, {Retest, tree.Failed}, {RunSkipped, tree.Skipped}}

// NextStep is some work, with what it brings if all its tests pass.
type NextStep struct {
	Action Action
	// Tests has the IDs that testers know, in the order of the suite.
	Tests []string
	// From and To are the passed coverage before and after. For AddTests they are the planned coverage.
	From, To float64
	// Failures counts the open failures that it closes, and Requirements those that get their first pass.
	Failures, Requirements int
	// Time is how long its tests take to run, or zero if that is unknown. Fixing and unblocking come on top.
	Time time.Duration

	// isNeeded says that it helps to meet a criterion. worth is its gain for each hour, or else for each test.
	isNeeded bool
	worth    float64
}

// NextSteps lists what can be done in the round, the best first. A finished round has none.
//
// Steps that help to meet a criterion come first, and then those with the highest gain for their time. Unblocking and
// retesting wait for other people's work, so they rank only by what the tests that can be run now do not bring.
func (in *Inspection) NextSteps(ctx context.Context) ([]NextStep, error) {
	if in.Round.IsFinished() || len(in.Tests) == 0 {
		return nil, nil
	}
	needs := in.needs()
	var steps []NextStep
	for _, kind := range actions {
		if in.Progress.Counts[kind.status] == 0 {
			continue
		}
		step, err := in.stepFor(ctx, kind.Action, kind.status, needs)
		if err != nil {
			return nil, err
		}
		if len(step.Tests) > 0 {
			steps = append(steps, step)
		}
	}
	if planned := in.Progress.Planned; planned < 1 {
		isNeeded := needs.level > planned+cover.Tolerance || needs.provenRequirements && needs.lacksTests
		if isNeeded || len(steps) == 0 {
			steps = append(steps, NextStep{Action: AddTests, From: planned, To: 1, isNeeded: isNeeded})
		}
	}
	slices.SortStableFunc(steps, func(a, b NextStep) int {
		return cmp.Or(
			trueFirst(a.isNeeded, b.isNeeded),
			trueFirst(a.Action != RunSkipped, b.Action != RunSkipped), // someone has decided against those
			cmp.Compare(b.worth, a.worth))
	})
	return steps, nil
}

func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	default:
		return 1
	}
}

// needs is what a round still lacks.
type needs struct {
	// level is the passed coverage that the criteria ask for, or zero if that is reached.
	level float64
	// isOpen has the tests with an open failure. unproven has, for each test, its requirements without a pass.
	isOpen   map[tree.TestID]bool
	unproven map[tree.TestID][]string
	// These say that a criterion which is not met is about failures, or about requirements.
	closedFailures, provenRequirements bool
	// lacksTests says that a requirement has no test.
	lacksTests bool
}

func (in *Inspection) needs() needs {
	n := needs{isOpen: map[tree.TestID]bool{}, unproven: map[tree.TestID][]string{}}
	for _, id := range in.OpenFailures() {
		n.isOpen[id] = true
	}
	for _, requirement := range in.requirements() {
		n.lacksTests = n.lacksTests || len(requirement.Tests) == 0
		for _, id := range requirement.Tests {
			if requirement.Counts.Passed() == 0 {
				n.unproven[id] = append(n.unproven[id], requirement.Tag)
			}
			n.closedFailures = n.closedFailures || n.isOpen[id] && in.Document.Criteria.AllRequirements
		}
	}
	criteria := in.Document.Criteria
	if criteria.PassedCoverage > 0 && !coverageCriterion(criteria, in.Progress.Passed).IsMet {
		n.level = criteria.PassedCoverage / 100
	}
	n.closedFailures = n.closedFailures || criteria.LimitsFailed && len(n.isOpen) > criteria.MostFailed
	n.provenRequirements = criteria.AllRequirements
	return n
}

// stepFor picks those tests of a status that bring something.
func (in *Inspection) stepFor(ctx context.Context, action Action, status tree.Status, n needs) (NextStep, error) {
	passed := in.passedTraces()
	curve, err := in.Measure(ctx, slices.Concat(passed, in.tracesWith(status)))
	if err != nil {
		return NextStep{}, err
	}
	at := len(passed)
	end := curve.Tests()
	if action == RunMore {
		end = enoughTests(curve, at, n.level)
	}
	step := NextStep{Action: action, From: in.Progress.Passed}
	isProven := map[string]bool{}
	// Only the criteria make a requirement worth a test that lies beyond the next goal.
	provesBeyond := n.provenRequirements || action != RunMore
	var picked []tree.TestID
	for _, test := range in.Tests {
		if test.Result.Status != status {
			continue
		}
		at++
		adds := curve.Steps[at].Count > curve.Steps[at-1].Count
		proves := slices.ContainsFunc(n.unproven[test.ID], func(tag string) bool { return !isProven[tag] })
		isWanted := n.isOpen[test.ID] || at <= end && (adds || proves) || proves && provesBeyond
		if in.IsInvalid(test.ID) || !isWanted {
			continue
		}
		picked = append(picked, test.ID)
		for _, tag := range n.unproven[test.ID] {
			isProven[tag] = true
		}
		if n.isOpen[test.ID] {
			step.Failures++
		}
	}
	step.Tests = in.ids.OfAll(picked)
	step.Requirements = len(isProven)
	err = in.weigh(ctx, &step, picked)
	step.isNeeded = n.isHelpedBy(step)
	return step, err
}

func (n needs) isHelpedBy(step NextStep) bool {
	return n.level > 0 && step.To > step.From ||
		n.closedFailures && step.Failures > 0 || n.provenRequirements && step.Requirements > 0
}

// enoughTests returns where a curve reaches the level of the criteria, or else the next usual goal after some tests.
func enoughTests(curve Coverage, done int, level float64) int {
	for _, goal := range slices.Concat([]float64{level}, goalLevels) {
		if tests, ok := curve.TestsToReach(goal); ok && tests > done {
			return tests
		}
	}
	return curve.Tests()
}

// weigh works out the gain and the time of a step's tests.
func (in *Inspection) weigh(ctx context.Context, step *NextStep, picked []tree.TestID) error {
	isPicked := map[tree.TestID]bool{}
	var tests []tree.Test
	usual := UsualDuration(in.Document, in.Suite.Tests)
	for _, id := range picked {
		isPicked[id] = true
		test := in.Test(id).Test
		test.Duration = test.DurationOr(usual)
		tests = append(tests, test)
	}
	step.Time = TimeFor(in.Document, tests, len(tests))
	before, after, err := in.gainOf(ctx, isPicked)
	step.To = after
	if err == nil && step.Action != RunMore && in.Progress.Counts[tree.NotRun] > 0 {
		before, after, err = in.gainOf(ctx, isPicked, tree.NotRun)
	}
	step.worth = (after - before) / cmp.Or(step.Time.Hours(), float64(len(tests)), 1)
	return err
}

// gainOf returns the coverage of what has passed and of the tests with some statuses,
// without and with some further tests.
func (s CheckedSuite) gainOf(
	ctx context.Context, further map[tree.TestID]bool, statuses ...tree.Status,
) (before, after float64, err error) {
	traces := slices.Concat(s.passedTraces(), s.tracesWith(statuses...))
	base := len(traces)
	for place := range s.Tests {
		if further[s.Tests[place].ID] {
			traces = append(traces, s.Traces[place])
		}
	}
	curve, err := s.Measure(ctx, traces)
	if err != nil {
		return 0, 0, err
	}
	return curve.WeightCoverage(base), curve.WeightCoverage(len(traces)), nil
}

// What says what to do, as "Unblock and run T6, T9".
func (s NextStep) What() string {
	const named = 6
	tests := wording.List(s.Tests, named, wording.OneLine)
	switch s.Action {
	case RunMore:
		if len(s.Tests) == 1 {
			return "Run " + tests
		}
		return fmt.Sprintf("Run %s tests: %s", wording.Number(len(s.Tests)), tests)
	case Unblock:
		return "Unblock and run " + tests
	case Retest:
		return "Fix and retest " + tests
	case RunSkipped:
		return "Run the skipped " + tests
	default:
		return "Add tests for what the suite leaves out"
	}
}

// Gain says what the step brings, as "+7.2 points of passed coverage, to 92.8%; closes 1 failure".
func (s NextStep) Gain() string {
	var gains []string
	if s.To > s.From {
		kind := "passed"
		if s.Action == AddTests {
			kind = "planned"
		}
		points := signedPoints(s.From, s.To)
		gains = append(gains, fmt.Sprintf("%s of %s coverage, to %s", points, kind, Percent(s.To, 1)))
	}
	if s.Failures > 0 {
		gains = append(gains, "closes "+wording.Count(s.Failures, "failure"))
	}
	if s.Requirements > 0 {
		gains = append(gains, "a first pass for "+wording.Count(s.Requirements, "requirement"))
	}
	return strings.Join(gains, "; ")
}

// Cost is the time that the step's tests take, or is empty.
func (s NextStep) Cost() string {
	if s.Time == 0 {
		return ""
	}
	return Hours(s.Time) + " of testing"
}

// String is the step in one line.
func (s NextStep) String() string {
	if s.Time == 0 {
		return fmt.Sprintf("%s (%s)", s.What(), s.Gain())
	}
	return fmt.Sprintf("%s (%s; %s)", s.What(), s.Gain(), s.Cost())
}

// Points writes how far two shares are apart, as "7.2 points". It agrees with their percentages as they are shown.
func Points(from, to float64) string {
	shown := func(share float64) (percent float64) {
		_, _ = fmt.Sscanf(Percent(share, 1), "%g", &percent)
		return percent
	}
	points := math.Abs(shown(to) - shown(from))
	if points < cover.Tolerance {
		return "less than 0.1 points"
	}
	return fmt.Sprintf("%.1f points", points)
}

func signedPoints(from, to float64) string {
	points := Points(from, to)
	if strings.HasPrefix(points, "less") {
		return points
	}
	return "+" + points
}

// Hours writes a time for people, as "1 h 12 min".
func Hours(taken time.Duration) string {
	if taken < time.Minute {
		return fmt.Sprintf("%.0f s", math.Ceil(taken.Seconds()))
	}
	minutes := int(taken.Round(time.Minute).Minutes())
	switch {
	case minutes < 60:
		return fmt.Sprintf("%d min", minutes)
	case minutes%60 == 0:
		return wording.Number(minutes/60) + " h"
	default:
		return fmt.Sprintf("%s h %d min", wording.Number(minutes/60), minutes%60)
	}
}
