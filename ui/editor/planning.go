package editor

import (
	"context"
	"errors"
	"time"

	"espalier/export"
	"espalier/internal/wording"
	"espalier/tree"
	"espalier/tree/edit"
	"espalier/workflow"
)

// Replan replaces the tests of the suite in view that nobody has begun.
func (e *Editor) Replan(rest workflow.Rest, done func(Outcome)) {
	terms := e.Terms()
	var replan workflow.Replan
	plan := func(ctx context.Context, job workflow.Job, s edit.State) (_ workflow.Result, err error) {
		replan, err = job.Replan(ctx, s.Doc, s.Suite, terms, rest)
		if problem, ok := errors.AsType[tree.Problem](err); ok && problem.Remedy == tree.GiveRest {
			err = errors.New(WithAdvice(problem))
		}
		return replan.Result, err
	}
	e.startReplacing("replan", plan, func(outcome Outcome) {
		outcome.Summary = replan.Tally()
		done(outcome)
	})
}

// Division is the tests of a round, shared out among testers.
type Division struct {
	Shares  []workflow.Share
	subject export.Subject
}

// Divide shares out the shown tests that have no status. each is the time that a tester has, or zero.
func (e *Editor) Divide(testers []string, each time.Duration, review func(Division)) {
	d := Division{subject: e.subject(export.Options{IsOnlyShown: true, Comparing: export.CompareIfQuick})}
	e.start("Starting", true, func(ctx context.Context, job workflow.Job) (_ func() string, err error) {
		d.Shares, err = job.Divide(ctx, d.subject, testers, each)
		return noSummary, err
	}, func(Outcome) { review(d) })
}

// ExportShares writes a file for each tester, whose name takes the place of [workflow.TesterMark] in the path.
func (e *Editor) ExportShares(d Division, path string, done func(Outcome)) {
	e.start("Exporting", false, func(ctx context.Context, job workflow.Job) (func() string, error) {
		err := job.ExportShares(ctx, d.subject, d.Shares, path)
		return func() string {
			e.noteExport(path, d.subject.Options)
			return "Exported " + wording.Count(len(d.Shares), "file") + ", one for each tester"
		}, err
	}, done)
}
