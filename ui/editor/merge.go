package editor

import (
	"context"
	"errors"
	"slices"

	"espalier/format"
	"espalier/tree"
	"espalier/tree/edit"
	"espalier/tree/runs"
	"espalier/workflow"
	"espalier/workflow/results"
)

// Merge is a merge that has been made.
type Merge struct {
	*results.Merged
	// Unsettled has the conflicts and outdated runs that the sheets have a part in, in these rounds.
	Unsettled Unsettled
	In        []tree.RoundID
}

// Conflicts is the scope of the conflicts that the sheets have a part in.
func (m Merge) Conflicts(record *runs.Record) []tree.TestID {
	var ids []tree.TestID
	for _, run := range m.LastRead(record) {
		ids = append(ids, run.Test)
	}
	return ids
}

// TakeLast settles those conflicts for the run that came last in the sheets.
func (m Merge) TakeLast() Settlement {
	return picking(m.Conflicts, func(record *runs.Record, _ []tree.TestID) []*tree.Run { return m.LastRead(record) })
}

// MergeResults adds the results in returned sheets to the document, as one step, and then calls show.
// Rows without a fingerprint go to a current round, even if a finished one was in view.
func (e *Editor) MergeResults(paths []string, encoding string, show func(Merge)) {
	e.ShowCurrentRound()
	state := e.State()
	target := results.Target{Round: tree.RoundID{Suite: state.Suite}}
	var merge Merge
	e.start("Reading the results", true, func(ctx context.Context, job workflow.Job) (_ func() string, err error) {
		merge.Merged, err = job.Merge(ctx, state.Doc, target, encoding, paths...)
		if problem, ok := errors.AsType[tree.Problem](err); ok && slices.Contains(paths, problem.Position.File) {
			retry := func(options format.Options) { e.MergeResults(paths, options.Encoding, show) }
			return nil, &OpenError{Path: problem.Position.File, Err: err, Retry: retry}
		} else if err != nil {
			return nil, err
		}
		return noSummary, merge.findUnsettled()
	}, func(Outcome) {
		suite := merge.firstSuite(e.State().Suite)
		e.ShowSuite(suite)
		if merge.Document != state.Doc {
			if err := e.Do(basedOn(state.Doc, edit.Replace("merge results", merge.Document, suite))); err != nil {
				e.OnError(err)
				return
			}
		}
		if !state.Doc.HasSuite(suite) {
			e.adoptTerms()
			e.changed(TermsChanged)
		}
		show(merge)
	})
}

func (m *Merge) findUnsettled() error {
	for _, round := range m.Rounds {
		view, err := results.AsOf(m.Document, round.RoundID)
		if err != nil {
			return err
		}
		if view.HasSuite(round.Suite) {
			record := recordOf(view, round.Suite)
			m.Unsettled.add(record, m.Conflicts(record), m.Outdated(record))
			m.In = append(m.In, round.RoundID)
		}
	}
	return nil
}

// firstSuite returns the first suite that the sheets had rows for, or else otherwise.
func (m Merge) firstSuite(otherwise tree.Fingerprint) tree.Fingerprint {
	for _, round := range m.Rounds {
		if m.Document.HasSuite(round.Suite) {
			return round.Suite
		}
	}
	if otherwise == "" {
		return m.Document.LastSuite().Fingerprint
	}
	return otherwise
}
