package editor

import (
	"context"

	"espalier/analysis"
	"espalier/tree"
	"espalier/tree/edit"
	"espalier/workflow"
)

// PreviewUpdate computes how to bring the suite in view up to date. review may then call accept to make the edit.
func (e *Editor) PreviewUpdate(
	whole bool, review func(update workflow.Update, notes []tree.Problem, accept func() error),
) {
	state := e.State()
	terms := e.Terms()
	var update workflow.Update
	e.start("Starting", true, func(ctx context.Context, job workflow.Job) (_ func() string, err error) {
		update, err = job.Update(ctx, state.Doc, state.Suite, terms, whole)
		return noSummary, err
	}, func(outcome Outcome) {
		review(update, outcome.Notes, func() error {
			return e.Do(basedOn(state.Doc, edit.Replace("update suite", update.Document, update.Suite)))
		})
	})
}

// AddFollowUps adds tests that check each suspect separately, and selects them.
func (e *Editor) AddFollowUps(done func(Outcome)) {
	terms := e.Terms()
	var added []tree.Test
	add := func(ctx context.Context, job workflow.Job, s edit.State) (result workflow.Result, err error) {
		result, added, err = job.AddFollowUps(ctx, s.Doc, s.Suite, terms)
		return result, err
	}
	e.startReplacing("add follow-up tests", add, func(outcome Outcome) {
		ids := tree.IDsOf(added)
		e.SelectTests(ids...)
		outcome.Summary = "Added " + analysis.ListIDs(ids) + ". Their results will reduce the number of suspects."
		done(outcome)
	})
}

// ReorderRemaining orders the tests that have not been run by what is still uncovered.
func (e *Editor) ReorderRemaining(done func(Outcome)) {
	terms := e.Terms()
	reorder := func(ctx context.Context, job workflow.Job, s edit.State) (workflow.Result, error) {
		return job.ReorderRemaining(ctx, s.Doc, s.Suite, terms)
	}
	e.startReplacing("reorder", reorder, func(outcome Outcome) {
		outcome.Summary = "Executed tests now come first, and the others in the order that covers the rest soonest."
		done(outcome)
	})
}

// Failures is what is known about the causes of the failed tests.
type Failures struct {
	analysis.SuspectList
	// FollowUps is how many more tests are needed to check each suspect separately.
	FollowUps int
}

func (e *Editor) findSuspects() {
	in := &e.Insights
	inspection := in.Inspection
	if inspection == nil || !inspection.HasFailures() {
		in.Failures = Failures{}
		return
	}
	runIn(e, &in.suspectsTask, func(ctx context.Context) (Failures, error) {
		found, err := inspection.Suspects(ctx)
		if err != nil {
			return Failures{}, err
		}
		tests, err := inspection.FollowUps(ctx, found)
		return Failures{found, len(tests)}, err
	}, func(failures Failures, _ error) { // without any, the list stays empty
		in.Failures = failures
		e.OnChange(CoverageChanged)
	})
}
