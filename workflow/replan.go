package workflow

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"espalier/analysis"
	"espalier/engine/cover"
	"espalier/engine/measure"
	"espalier/engine/space"
	"espalier/internal/wording"
	"espalier/prioritizer"
	"espalier/tree"
	"espalier/tree/goal"
)

// Rest says how to plan the rest of a round. Any part of it may be left empty.
type Rest struct {
	// Avoid is a condition that no new test meets.
	Avoid string
	// EachClass puts the classes without a test first, even if the suite did not ask for that.
	EachClass bool
	// MaxTests and MaxDuration are what is left for the round, in place of what its budget leaves.
	MaxTests    int
	MaxDuration time.Duration
}

// Replan is a suite with new tests for the rest of its round.
type Replan struct {
	Result
	Removed, Added []tree.TestID
	// Before and After are the weight coverage once all open tests have run. Avoided tests do not count.
	Before, After float64
	// Open is how many tests are still to be run, and Time what they take.
	Open int
	Time analysis.Time
}

// Tally says what has changed, and what the round can reach.
func (r Replan) Tally() string {
	changes := fmt.Sprintf("%s removed, %d new", wording.Count(len(r.Removed), "test"), len(r.Added))
	if len(r.Removed)+len(r.Added) == 0 {
		changes = "No better tests were found"
	}
	rest := wording.Count(r.Open, "test") + " to run"
	if taken := r.Time.String(); taken != "" {
		rest += " in " + taken
	}
	reach := "the round can reach " + analysis.Percent(r.After, 1)
	if before := analysis.Percent(r.Before, 1); before != analysis.Percent(r.After, 1) {
		reach += " (before: " + before + ")"
	}
	return changes + " · " + rest + " · " + reach
}

// roles sorts the places of a suite's tests by what a replan does with them.
type roles struct {
	// executed and staying tests count for coverage and use the budget. Those set aside do neither.
	executed, staying, aside prioritizer.Order
	// usable tests could be run, but may be replaced. Those without a role are invalid or avoided, and are removed.
	usable prioritizer.Order
}

func rolesOf(suite analysis.CheckedSuite, canRun func(tree.Test) bool) roles {
	var r roles
	for i, test := range suite.Tests {
		stays := test.Pinned || test.IsFollowUp || test.IsSequence() || len(test.Runs) > 0
		switch status := test.Result.Status; {
		case status.IsExecuted():
			r.executed = append(r.executed, i)
		case status != tree.NotRun || stays && !canRun(test.Test):
			r.aside = append(r.aside, i)
		case stays:
			r.staying = append(r.staying, i)
		case canRun(test.Test):
			r.usable = append(r.usable, i)
		}
	}
	return r
}

// Replan replaces the tests that nobody has begun with those that cover most of what the executed ones leave,
// within the rest of the budget. Tests with runs, pinned tests, follow-up tests and sequences stay.
// If it finds nothing better, the old tests stay too.
func (j Job) Replan(
	ctx context.Context, doc *tree.Document, id tree.Fingerprint, terms analysis.Terms, rest Rest,
) (Replan, error) {
	searching, release := j.untilStopped(ctx)
	defer release()
	suite := doc.Suite(id)
	before, err := j.quiet().checkSuite(searching, doc, suite, terms)
	if err != nil {
		return Replan{}, err
	} else if before.Sequences != nil {
		return Replan{}, errors.New("a suite that covers transitions cannot be replanned, since its sequences " +
			"are generated as a whole; reorder its remaining tests, or generate a suite with a condition")
	}
	narrow, err := j.goalAround(searching, before, rest.Avoid)
	if err != nil {
		return Replan{}, err
	}
	checker := narrow.NewChecker(ctx)
	canRun := func(test tree.Test) bool { return checker.Check(test).Violation == "" }
	r := rolesOf(before, canRun)
	suite.Settings = rest.into(suite.Settings, narrow.Restricted, prioritizer.Apply(r.executed, suite.Tests))
	c, err := restOfRound(searching, before, narrow, r, suite.Settings, rest)
	if err != nil {
		return Replan{}, err
	}
	tests, err := j.bestTests(ctx, searching, c, prioritizer.Apply(r.usable, suite.Tests))
	if err != nil {
		return Replan{}, err
	}
	if slices.ContainsFunc(tests, func(test tree.Test) bool { return !canRun(test) }) {
		return Replan{}, cmp.Or(ctx.Err(), failedVerification(errors.New("a new test cannot be run")))
	}
	for i := range tests {
		if tests[i].ID == 0 {
			tests[i].Extra = suite.BlankExtras()
		}
	}
	kept := prioritizer.Apply(slices.Concat(r.executed, r.staying), suite.Tests)
	suite.Tests = slices.Concat(kept, tests, prioritizer.Apply(r.aside, suite.Tests))
	return j.replanOf(ctx, doc.WithSuite(suite), before, c, r, len(tests))
}

// ErrNothingLeft says that a replan has no test to choose from.
var ErrNothingLeft = errors.New("every test that would cover something is avoided, blocked or skipped")

// goalAround returns the goal of a suite for tests that avoid a condition, and differ from its blocked
// and skipped ones.
func (j Job) goalAround(ctx context.Context, suite analysis.CheckedSuite, avoid string) (analysis.Goal, error) {
	doc, err := goal.Avoid(suite.Document, avoid)
	if err != nil {
		return analysis.Goal{}, err
	}
	for _, test := range suite.Tests {
		isAside := test.Result.Status == tree.Blocked || test.Result.Status == tree.Skipped
		if isAside && !test.IsSequence() && !suite.IsInvalid(test.ID) && !suite.Unfinished[test.ID] {
			doc = goal.WithoutTest(doc, suite.Index, test.Test)
		}
	}
	timed := *doc
	timed.Duration = analysis.UsualDuration(doc, suite.Suite.Tests)
	g, err := j.quiet().goal(ctx, &timed, suite.Terms)
	// The suite has been measured on these terms, so only the exclusions can be the cause.
	if err != nil && ctx.Err() == nil && !errors.As(err, new(*space.MemoryError)) {
		return g, ErrNothingLeft
	}
	return g, err
}

// into returns the settings of a suite after a replan. What is left for the round gives it a new budget.
func (r Rest) into(settings tree.Settings, doc *tree.Document, executed []tree.Test) tree.Settings {
	settings.EachClass = settings.EachClass || r.EachClass && CanSchedule(withDefaults(settings).Method)
	if r.MaxTests > 0 || r.MaxDuration > 0 {
		settings.MaxTests, settings.MaxDuration, settings.Coverage = 0, 0, 0
	}
	if r.MaxTests > 0 {
		settings.MaxTests = min(len(executed)+r.MaxTests, tree.MaxTests)
	}
	if r.MaxDuration > 0 {
		settings.MaxDuration = min(analysis.TimeOf(doc, executed).Total()+r.MaxDuration, tree.MaxDuration)
	}
	return settings
}

// restOfRound returns a candidate for the narrow goal that has the tests which stay.
func restOfRound(
	ctx context.Context, suite analysis.CheckedSuite, narrow analysis.Goal, r roles, settings tree.Settings, rest Rest,
) (c candidate, err error) {
	c = candidate{Goal: narrow, settings: withDefaults(narrow.Terms.Into(settings))}
	if settings.HasBudget() || !CanSchedule(c.settings.Method) {
		c.settings.Method = tree.Early
	}
	c.settings.Order = tree.OrderPPS
	c.settings.Seed = cmp.Or(settings.Seed, DefaultSeed)
	c.settings.EachClass = settings.EachClass || rest.EachClass
	for _, place := range slices.Concat(r.executed, r.staying) {
		c.kept = append(c.kept, suite.Tests[place].Test)
		c.traces = append(c.traces, suite.TraceAsRun(place))
	}
	if settings.Coverage > 0 { // of all targets, and not only of those that can still be reached
		whole := candidate{Goal: suite.Goal, settings: settings, traces: c.traces}
		lacking := float64(whole.lacking(whole.remaining())) * suite.Targets.Unit / narrow.Targets.Unit
		covered := float64(narrow.Targets.Total - c.remaining().Total)
		c.settings.Coverage = min(100*max((covered+lacking)/float64(narrow.Targets.Total), cover.Tolerance), 100)
	}
	if c.bound, err = analysis.LowerBound(ctx, narrow); err != nil {
		return c, err
	}
	c.most, err = analysis.MostTests(narrow.Restricted, c.kept, c.settings)
	if _, hasRoom := c.budget(); err == nil && !hasRoom {
		const text = "the budget is used up by the %s that the suite has to keep"
		err = tree.Position{}.Problemf(text, wording.Count(len(c.kept), "test")).WithRemedy(tree.GiveRest)
	}
	return c, err
}

// bestTests returns new tests for a candidate, or those of the old ones that fit if they are as good.
// A new test that equals an old one is that test.
func (j Job) bestTests(ctx, searching context.Context, c candidate, old []tree.Test) ([]tree.Test, error) {
	rows, err := j.newRows(searching, c)
	if err != nil {
		return nil, err
	}
	tests := make([]tree.Test, len(rows))
	known := map[string]tree.Test{}
	for _, test := range slices.Backward(old) {
		known[fmt.Sprint(test.Classes)] = test
	}
	for i, row := range rows {
		tests[i] = c.Targets.Space.TestOf(row)
		if same, isKnown := known[fmt.Sprint(tests[i].Classes)]; isKnown {
			tests[i] = same
			delete(known, fmt.Sprint(same.Classes))
		}
	}
	var options []option
	for _, tests := range [][]tree.Test{old, tests} {
		o, err := j.optionOf(ctx, c, tests)
		if err != nil {
			return nil, err
		}
		options = append(options, o)
	}
	return slices.MinFunc(options, option.compare).tests, nil
}

// option is tests for the rest of a round, with what counts about them.
type option struct {
	tests    []tree.Test
	untested int
	// weight is what the round reaches, up to the coverage that was asked for.
	weight int64
	time   analysis.Time
}

func (a option) compare(b option) int {
	return cmp.Or(a.untested-b.untested, cmp.Compare(b.weight, a.weight),
		cmp.Compare(a.time.Tests+a.time.Setups, b.time.Tests+b.time.Setups), len(a.tests)-len(b.tests))
}

// optionOf orders some tests, and cuts them at the budget.
func (j Job) optionOf(ctx context.Context, c candidate, tests []tree.Test) (option, error) {
	fixed := len(c.kept)
	tests = slices.Concat(c.kept, tests)
	traces := slices.Concat(c.traces, c.TracesOf(tests[fixed:]))
	order, err := j.orderInTime(ctx, c.Goal, traces, tests, c.settings.Order, prioritizer.Options{Fixed: fixed})
	if err != nil {
		return option{}, err
	}
	tests, traces = prioritizer.Apply(order, tests), prioritizer.Apply(order, traces)
	coverage, err := c.Measure(ctx, traces)
	if err != nil {
		return option{}, err
	}
	size := c.sizeWithinBudget(tests, coverage)
	o := option{tests: tests[fixed:size], weight: coverage.Steps[size].Weight}
	o.time = analysis.TimeOf(c.Restricted, tests[:size])
	if c.settings.Coverage > 0 {
		o.weight = min(o.weight, cover.WeightFor(c.settings.Coverage/100, c.Targets.Total))
	}
	if c.settings.EachClass {
		omissions, err := untested(ctx, c.Goal, traces[:size])
		o.untested = len(omissions.Classes)
		return o, err
	}
	return o, nil
}

// replanOf compares the suite in a document with what it was before. So many tests follow the kept ones.
func (j Job) replanOf(
	ctx context.Context, doc *tree.Document, before analysis.CheckedSuite, c candidate, r roles, planned int,
) (replan Replan, err error) {
	id := before.Suite.Fingerprint
	if replan.Result, err = j.measureAgain(ctx, doc, id, before.Terms); err != nil {
		return Replan{}, err
	}
	suite := doc.Suite(id)
	tests := suite.Tests[:len(c.kept)+planned]
	traces := slices.Concat(c.traces, before.TracesOf(tests[len(c.kept):]))
	for share, traces := range map[*float64][]measure.Trace{
		&replan.Before: slices.Concat(c.traces, prioritizer.Apply(r.usable, before.Traces)),
		&replan.After:  traces,
	} {
		coverage, err := before.Measure(ctx, traces)
		if err != nil {
			return Replan{}, err
		}
		*share = coverage.WeightCoverage(len(traces))
	}
	replan.Removed = notIn(suite, tree.IDsOf(before.Suite.Tests))
	replan.Added = notIn(before.Suite, tree.IDsOf(tests))
	replan.Open = len(tests) - len(r.executed)
	times := analysis.Times(c.Restricted, tests)
	replan.Time = times[len(tests)].Since(times[len(r.executed)])
	return replan, j.noteUntested(ctx, c, traces)
}
