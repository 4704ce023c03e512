package editor

import (
	"context"
	"errors"
	"slices"

	"espalier/analysis"
	"espalier/format"
	"espalier/tree"
	"espalier/tree/edit"
	"espalier/workflow"
	"espalier/workflow/results"
)

// ReadResults compares returned sheets with a suite, or without its name with the one that they belong to.
// review may settle the merge's doubts, and then call accept, which makes the edit.
func (e *Editor) ReadResults(paths []string, encoding, suite string, review func(merge *results.Merge, accept func() (results.Outcome, error))) {
	state := e.State()
	if suite != "" {
		state.Suite = slices.Index(state.Doc.SuiteNames(), suite)
	}
	var merge *results.Merge
	e.start("Reading the results", true, func(ctx context.Context, job workflow.Job) (_ func() string, err error) {
		merge, err = job.ReadResults(ctx, state.Doc, state.Suite, suite != "", encoding, paths...)
		if problem, ok := errors.AsType[tree.Problem](err); ok {
			err = &OpenError{Path: problem.Position.File, Err: err, Retry: func(options format.Options) { e.ReadResults(paths, options.Encoding, suite, review) }}
		}
		return func() string { return "" }, err
	}, func(Outcome) {
		review(merge, func() (outcome results.Outcome, err error) {
			outcome = merge.Apply()
			e.ShowSuite(merge.Suite)
			if outcome.Document != state.Doc {
				err = e.Do(basedOn(state.Doc, edit.Replace("merge results", outcome.Document, merge.Suite)))
			}
			return outcome, err
		})
	})
}

// PreviewUpdate works out how to bring the suite in view up to date. review may then call accept to make the edit.
func (e *Editor) PreviewUpdate(whole bool, review func(update workflow.Update, notes []tree.Problem, accept func() error)) {
	state, terms := e.State(), e.Terms()
	var update workflow.Update
	e.start("Starting", true, func(ctx context.Context, job workflow.Job) (_ func() string, err error) {
		update, err = job.Update(ctx, state.Doc, state.Suite, terms, whole)
		return func() string { return "" }, err
	}, func(outcome Outcome) {
		review(update, outcome.Notes, func() error {
			return e.Do(basedOn(state.Doc, edit.Replace("update suite", update.Document, update.Suite)))
		})
	})
}

// AddFollowUps adds the tests that tell the suspects apart, and selects them.
func (e *Editor) AddFollowUps(done func(Outcome)) {
	terms := e.Terms()
	var added []tree.Test
	e.replacing("add follow-up tests", func(ctx context.Context, job workflow.Job, s edit.State) (result workflow.Result, err error) {
		result, added, err = job.AddFollowUps(ctx, s.Doc, s.Suite, terms)
		return result, err
	}, func(outcome Outcome) {
		e.SelectTests(tree.IDsOf(added)...)
		outcome.Summary = "Added " + analysis.ListIDs(tree.IDsOf(added)) + ". Their results will narrow the suspects down."
		done(outcome)
	})
}

// ReorderRemaining orders the tests that have not been run by what is still uncovered.
func (e *Editor) ReorderRemaining(done func(Outcome)) {
	terms := e.Terms()
	e.replacing("reorder", func(ctx context.Context, job workflow.Job, s edit.State) (workflow.Result, error) {
		return job.ReorderRemaining(ctx, s.Doc, s.Suite, terms)
	}, func(outcome Outcome) {
		outcome.Summary = "Executed tests now come first, and the others in the order that covers the rest soonest."
		done(outcome)
	})
}

// Failures is what is known about the causes of the failed tests.
type Failures struct {
	workflow.Suspicion
	// FollowUps is how many more tests would tell the suspects apart.
	FollowUps int
}

func (e *Editor) findSuspects() {
	in, doc := &e.Insights, e.State().Doc
	inspection := in.Inspection
	if inspection == nil || inspection.Progress.Counts[tree.Failed] == 0 {
		in.Failures = Failures{}
		return
	}
	runIn(e, &in.suspecting, func(ctx context.Context) (Failures, error) {
		found, err := inspection.Suspects(ctx)
		if err != nil {
			return Failures{}, err
		}
		tests, err := inspection.FollowUps(ctx, doc, found)
		return Failures{found, len(tests)}, err
	}, func(failures Failures, _ error) { // without any, the list stays empty
		in.Failures = failures
		e.OnChange(CoverageChanged)
	})
}
