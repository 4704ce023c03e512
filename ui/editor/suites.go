package editor

import (
	"context"
	"slices"

	"espalier/analysis/listing"
	"espalier/internal/wording"
	"espalier/tree"
	"espalier/tree/edit"
	"espalier/workflow"
)

// Generate adds a suite, at the strength and with the weights in force.
func (e *Editor) Generate(request workflow.Request, done func(Outcome)) {
	request = e.WithTerms(request)
	generate := func(ctx context.Context, job workflow.Job, s edit.State) (workflow.Result, error) {
		job.Interim = func(result workflow.Result) { e.post(func() { e.showInterim(result) }) }
		return job.Generate(ctx, s.Doc, request)
	}
	e.startReplacing("generate", generate, done)
}

// Reorder puts the suite in view into another order.
func (e *Editor) Reorder(order tree.Order, done func(Outcome)) {
	terms := e.Terms()
	seed := uint64(workflow.DefaultSeed)
	if order == tree.OrderRandom {
		seed += uint64(e.history.Revision()) // so that a second shuffle gives another order
	}
	reorder := func(ctx context.Context, job workflow.Job, s edit.State) (workflow.Result, error) {
		return job.Reorder(ctx, s.Doc, s.Suite, order, terms, seed)
	}
	e.startReplacing("reorder", reorder, func(outcome Outcome) {
		e.SetSort(listing.Sort{}) // or the new order could not be seen
		done(outcome)
	})
}

// SelectRedundant selects the tests that the suite in view does not need.
func (e *Editor) SelectRedundant(done func(Outcome)) {
	state := e.State()
	terms := e.Terms()
	e.start("Starting", true, func(ctx context.Context, job workflow.Job) (func() string, error) {
		job.Note = nil // nothing is dropped yet
		result, err := job.DropRedundant(ctx, state.Doc, state.Suite, terms)
		return func() string {
			var ids []tree.TestID
			for _, test := range slices.Backward(result.Dropped) {
				ids = append(ids, test.ID)
			}
			e.ShowSuite(state.Suite)
			e.SelectTests(ids...)
			if len(ids) == 0 {
				return "No test is redundant: each covers something that no other does."
			}
			return SelectedRedundant(len(ids))
		}, err
	}, done)
}

// SelectedRedundant tells the user what to do with the redundant tests.
func SelectedRedundant(tests int) string {
	return "Selected " + wording.Count(tests, "redundant test") +
		". The others cover the same; press Delete to remove these."
}

// CompleteTests completes the selected tests that are unfinished.
func (e *Editor) CompleteTests(aim workflow.Aim, done func(Outcome)) {
	terms := e.Terms()
	selected, states := e.State().Tests, e.SelectedStates()
	complete := func(ctx context.Context, job workflow.Job, s edit.State) (workflow.Result, error) {
		return job.Finish(ctx, s.Doc, s.Suite, selected, terms, aim)
	}
	e.startReplacing("complete tests", complete, func(outcome Outcome) {
		if states.IsEmpty() {
			e.SelectTests(selected...)
		} else {
			e.SelectStates(states)
		}
		done(outcome)
	})
}
