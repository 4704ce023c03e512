package workflow

import (
	"context"
	"slices"
	"time"

	"espalier/analysis"
	"espalier/engine/measure"
	"espalier/prioritizer"
	"espalier/tree"
)

// Reorder puts a suite of a document into another order. Its tests keep their IDs.
func (j Job) Reorder(
	ctx context.Context, doc *tree.Document, id tree.Fingerprint, how tree.Order, terms analysis.Terms, seed uint64,
) (Result, error) {
	ctx, release := j.untilStopped(ctx)
	defer release()
	checked, err := j.checkSuite(ctx, doc, doc.Suite(id), terms)
	if err != nil {
		return Result{}, err
	}
	return j.reorder(ctx, doc, id, checked, how, seed)
}

func (j Job) reorder(
	ctx context.Context, doc *tree.Document, id tree.Fingerprint, checked analysis.CheckedSuite,
	how tree.Order, seed uint64,
) (Result, error) {
	suite := doc.Suite(id)
	options := prioritizer.Options{Seed: seed}
	timed := slices.Clone(suite.Tests)
	for i, test := range timed {
		if checked.IsInvalid(test.ID) { // it goes last, so it needs no set-up
			timed[i] = test.WithMarks(func([]tree.NodeID) []tree.NodeID { return nil })
		}
	}
	order, err := j.orderInTime(ctx, checked.Goal, checked.Traces, timed, how, options)
	if err != nil {
		return Result{}, err
	}
	if how != tree.OrderRandom { // even a repeat is more use than a test that cannot be run
		isInvalid := func(place int) bool { return checked.IsInvalid(suite.Tests[place].ID) }
		valid := slices.DeleteFunc(slices.Clone(order), isInvalid)
		invalid := slices.DeleteFunc(order, func(place int) bool { return !isInvalid(place) })
		order = slices.Concat(valid, invalid)
	}
	suite.Tests = prioritizer.Apply(order, suite.Tests)
	suite.Settings.Order = how
	// Otherwise the settings go on saying how its tests were generated.
	if suite.Settings.Method == "" && suite.Settings.Sequences == "" {
		suite.Settings = checked.Terms.Into(suite.Settings)
		suite.Settings.Seed = seed
	}
	return j.resultOf(ctx, doc.WithSuite(suite), id, checked, prioritizer.Apply(order, checked.Traces))
}

// ReorderRemaining puts the executed tests first. Those that have not been run follow, in the order
// that soonest covers what the executed ones leave, and blocked, skipped and invalid ones come last.
func (j Job) ReorderRemaining(
	ctx context.Context, doc *tree.Document, id tree.Fingerprint, terms analysis.Terms,
) (Result, error) {
	ctx, release := j.untilStopped(ctx)
	defer release()
	suite := doc.Suite(id)
	checked, err := j.quiet().checkSuite(ctx, doc, suite, terms)
	if err != nil {
		return Result{}, err
	}
	work := remainingWork(checked)
	places, traces, options := work.toOrder(checked)
	tests := prioritizer.Apply(places, suite.Tests)
	order, err := j.orderInTime(ctx, checked.Goal, traces, tests, tree.OrderPPS, options)
	if err != nil {
		return Result{}, err
	}
	order = append(prioritizer.Apply(order, places), work.aside...)
	suite.Tests = prioritizer.Apply(order, suite.Tests)
	return j.resultOf(ctx, doc.WithSuite(suite), id, checked, prioritizer.Apply(order, checked.Traces))
}

// work sorts the places of a suite's tests by what is left to do with them.
type work struct{ executed, followUps, remaining, aside prioritizer.Order }

func remainingWork(suite analysis.CheckedSuite) work {
	var w work
	for i, test := range suite.Tests {
		switch status := test.Result.Status; {
		case status.IsExecuted():
			w.executed = append(w.executed, i)
		case status != tree.NotRun || suite.IsInvalid(test.ID):
			w.aside = append(w.aside, i)
		case test.IsFollowUp: // these are there for a failure, not for coverage
			w.followUps = append(w.followUps, i)
		default:
			w.remaining = append(w.remaining, i)
		}
	}
	return w
}

// toOrder returns the places and traces of all that is not set aside, and options with which only the remaining move.
func (w work) toOrder(suite analysis.CheckedSuite) (prioritizer.Order, []measure.Trace, prioritizer.Options) {
	places := slices.Concat(w.executed, w.followUps, w.remaining)
	var traces []measure.Trace
	for _, place := range places {
		traces = append(traces, suite.TraceAsRun(place))
	}
	return places, traces, prioritizer.Options{Fixed: len(w.executed) + len(w.followUps)}
}

// order orders traces, of which the first stand for the given tests.
func (j Job) order(
	ctx context.Context, targets measure.Targets, traces []measure.Trace, tests []tree.Test,
	how tree.Order, options prioritizer.Options,
) (order prioritizer.Order, err error) {
	options.Progress = j.stage("Ordering")
	heldAt := 0
	switch how {
	case tree.OrderPPS:
		order, err = prioritizer.PPS(ctx, targets, traces, options)
	case tree.OrderICBP:
		order, err = prioritizer.ByGain(ctx, targets, traces, options)
	case tree.OrderIICBP:
		order, heldAt, err = prioritizer.Incremental(ctx, targets, traces, options)
	case tree.OrderWeighted:
		durations := make([]time.Duration, len(traces))
		for i, test := range tests {
			durations[i] = test.DurationOr(analysis.MeanDuration(test))
		}
		order, heldAt, err = prioritizer.Weighted(ctx, targets, traces, durations, options)
	case tree.OrderRandom:
		order = prioritizer.Random(len(traces), options)
	default:
		order = prioritizer.AsGiven(len(traces))
	}
	if heldAt > 0 && err == nil {
		j.notef("strength %d would take too much memory or time, "+
			"so the last tests are ordered by strength %d at most", heldAt+1, heldAt)
	}
	return order, err
}
