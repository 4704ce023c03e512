package workflow

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"espalier/analysis"
	"espalier/engine/measure"
	"espalier/engine/verify"
	"espalier/internal/wording"
	"espalier/prioritizer"
	"espalier/tree"
)

// Request asks for a suite. Any part of it may be left empty.
type Request struct {
	Name     string
	Settings tree.Settings
	// Keep lists tests to start from. Valid ones stay as they are, in their order, even past
	// a budget; unfinished ones are completed; invalid ones are left out with a note.
	Keep []tree.Test
	// Columns is the layout of the suite that Keep is from, if its own IDs and other cells are to come along.
	Columns []tree.Column

	// executed has the tests of Keep that stay as they ran, even if they are unfinished.
	executed map[tree.TestID]bool
	// isSettled keeps the document's groups from adding to the goal.
	isSettled bool
}

// requestOn asks for a suite on some terms.
func requestOn(terms analysis.Terms, settings tree.Settings) Request {
	return Request{Settings: terms.Into(settings), isSettled: terms.IsSettled}
}

// Terms returns those on which the suite is asked for.
func (r Request) Terms() analysis.Terms {
	terms := analysis.TermsOf(r.Settings)
	terms.IsSettled = r.isSettled
	if r.Settings.Method == tree.BaseChoice && terms.Cover == "" && terms.Strength <= 1 {
		terms.Strength = 1
		terms.IsSettled = true // groups would vary several classes at a time
	}
	return terms
}

func (r Request) name(settings tree.Settings) string {
	if settings.HasOwnGoal() {
		return cmp.Or(r.Name, NameFor(settings))
	}
	return cmp.Or(r.Name, settings.Method.Title())
}

// Generate adds a verified suite to a document. It starts with the document's pinned tests,
// then has the request's other tests to keep, and then new tests for what those leave uncovered.
func (j Job) Generate(ctx context.Context, doc *tree.Document, request Request) (Result, error) {
	searching, stop := j.untilStopped(ctx)
	defer stop()
	began := time.Now()
	limit := request.Settings.TimeLimit
	if limit > 0 {
		defer time.AfterFunc(limit, stop).Stop()
	}
	search, conclude := j.search, j.orderCutAndVerify
	if request.Settings.Sequences != "" {
		search, conclude = j.searchSequences, j.concludeSequences
	}
	c, err := search(searching, doc, request)
	if err != nil && searching.Err() != nil && limit > 0 && time.Since(began) >= limit {
		return Result{}, TimeLimitError{limit}
	} else if err != nil {
		return Result{}, err
	}
	stopped := searching.Err() != nil
	result, err := conclude(ctx, doc, request, c)
	result.Stopped = stopped
	if stopped && err == nil {
		j.notef("the search was stopped; this is its best suite so far, and another run may give another")
	}
	return result, err
}

// TimeLimitError says that there was no suite yet at the time limit. It is a [context.Canceled].
type TimeLimitError struct{ Limit time.Duration }

func (e TimeLimitError) Error() string {
	return fmt.Sprintf("there was no suite yet at the time limit of %s; raise the limit, or lower the strength",
		tree.FormatDuration(e.Limit))
}

// Unwrap gives [context.Canceled].
func (TimeLimitError) Unwrap() error { return context.Canceled }

// orderUnlessStopped leaves the order as it is if Stop ends the ordering, and says so in the candidate's settings.
func (j Job) orderUnlessStopped(
	ctx context.Context, c *candidate, traces []measure.Trace, tests []tree.Test,
) (prioritizer.Order, error) {
	ordering, release := j.untilSoonAfterStop(ctx)
	defer release()
	options := prioritizer.Options{Seed: c.settings.Seed, Fixed: len(c.kept)}
	order, err := j.orderInTime(ordering, c.Goal, traces, tests, c.settings.Order, options)
	if err != nil && ordering.Err() != nil && ctx.Err() == nil {
		c.settings.Order = tree.OrderNone
		j.notef("the ordering was stopped, so the tests are in the order in which they were made")
		return prioritizer.AsGiven(len(traces)), nil
	}
	return order, err
}

func (j Job) orderCutAndVerify(ctx context.Context, doc *tree.Document, request Request, c candidate) (Result, error) {
	order, err := j.orderUnlessStopped(ctx, &c, c.traces, c.kept)
	if err != nil {
		return Result{}, err
	}
	traces := prioritizer.Apply(order, c.traces)
	coverage, err := j.coverage(ctx, c.Goal, traces)
	if err != nil {
		return Result{}, err
	}
	tests := append(make([]tree.Test, 0, len(traces)), c.kept...)
	for _, trace := range traces[len(c.kept):max(coverage.TestsWithin(c.most, 0), len(c.kept))] {
		tests = append(tests, c.Targets.Space.TestOf(trace.Rows[0]))
	}
	size := c.sizeWithinBudget(tests, coverage)
	if c.most > 0 && size > c.most {
		j.notef("the %s alone are more than the %d asked for", wording.Count(size, "kept test"), c.most)
	}
	coverage.Steps = coverage.Steps[:size+1]

	name := doc.FreeSuiteName(request.name(c.settings))
	suite := tree.Suite{Name: name, Settings: c.settings, Tests: slices.Clip(tests[:size])}
	if err := j.noteUntested(ctx, c, traces[:size]); err != nil {
		return Result{}, err
	}
	unconfirmed, err := j.verify(ctx, c, suite, coverage)
	if err != nil {
		return Result{}, err
	}
	request.carryColumns(c.Targets.Space.Index(), &suite)
	doc = doc.WithSuite(suite)
	return Result{
		Document:    doc,
		Suite:       doc.LastSuite().Fingerprint,
		Violations:  map[tree.TestID]string{},
		Coverage:    coverage,
		Minimal:     size == c.bound && coverage.IsComplete() && !coverage.HasSequences(),
		Kept:        len(c.kept),
		Unconfirmed: unconfirmed,
	}, nil
}

// verify has the suite checked by code that shares nothing with the generators, and its count
// of covered tuples too, since that is what states the shortfall under a budget.
func (j Job) verify(
	ctx context.Context, c candidate, suite tree.Suite, coverage analysis.Coverage,
) (unconfirmed int, err error) {
	j.stage("Verifying")
	targets := c.Targets
	goal := verify.Goal{
		Cover:    targets.Goal,
		Complete: coverage.IsComplete() || !suite.Settings.HasBudget(),
		Executed: map[tree.TestID]bool{},
	}
	lines := make([]tree.Test, 0, len(suite.Tests)) // each state covers what a test would
	for _, test := range suite.Tests {
		lines = append(lines, test.Lines()...)
		goal.Executed[test.ID] = c.executed[test.ID] || test.IsSequence()
	}
	report, err := verify.NewChecker(c.Restricted, targets.Space.Index()).Suite(ctx, lines, goal)
	counted := coverage.Steps[coverage.Tests()].Count
	if err == nil && !report.Confirms(counted, targets.HasSmaller) {
		err = fmt.Errorf("it covers %d combinations, not %d", report.Covered, counted)
	}
	if ctx.Err() != nil {
		return 0, ctx.Err()
	} else if err != nil {
		return 0, failedVerification(err)
	}
	if report.Undecided > 0 {
		j.notef("for %s that the rules exclude, the solver's proof could not be confirmed "+
			"a second way in reasonable time",
			wording.Count(report.Undecided, "combination"))
	}
	return report.Undecided, nil
}

func failedVerification(err error) error {
	return fmt.Errorf("the suite failed its verification and was discarded; "+
		"this is a bug in Espalier, please report it: %w", err)
}
