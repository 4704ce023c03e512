package editor

import (
	"context"

	"espalier/internal/wording"
	"espalier/tree"
	"espalier/tree/edit"
	"espalier/tree/runs"
	"espalier/workflow"
	"espalier/workflow/results"
)

// Scope picks tests of a record.
type Scope func(*runs.Record) []tree.TestID

// Only is the scope of one test.
func Only(id tree.TestID) Scope { return func(*runs.Record) []tree.TestID { return []tree.TestID{id} } }

// Settlement is a decision about conflicts or outdated runs.
type Settlement struct {
	// label names the step of the history, and noun what is settled.
	label, noun string
	scope       Scope
	edit        func(record *runs.Record, tests []tree.TestID) edit.Edit
}

func picking(scope Scope, pick func(*runs.Record, []tree.TestID) []*tree.Run) Settlement {
	const label = "settle conflicts"
	return Settlement{label, "conflict", scope, func(record *runs.Record, tests []tree.TestID) edit.Edit {
		return edit.PutRound(label, record.Pick(pick(record, tests)...))
	}}
}

// TakeRun settles a conflict for one of its runs.
func TakeRun(run *tree.Run) Settlement {
	return picking(Only(run.Test), func(*runs.Record, []tree.TestID) []*tree.Run { return []*tree.Run{run} })
}

// TakeWorst settles conflicts for the run with the worst status.
func TakeWorst(scope Scope) Settlement {
	return picking(scope, func(record *runs.Record, tests []tree.TestID) []*tree.Run {
		var worst []*tree.Run
		for _, id := range tests {
			worst = append(worst, record.Test(id).Shown)
		}
		return worst
	})
}

// AcceptRuns lets outdated runs count for their tests as they are now.
func AcceptRuns(scope Scope) Settlement {
	const label = "accept runs"
	return Settlement{label, "outdated test", scope, func(record *runs.Record, tests []tree.TestID) edit.Edit {
		return edit.PutRound(label, record.Accept(tests...))
	}}
}

// RestoreClasses gives outdated tests the classes that they ran with. It leaves a finished round as it is.
func RestoreClasses(scope Scope) Settlement {
	const label = "restore classes"
	return Settlement{label, "outdated test", scope, func(record *runs.Record, tests []tree.TestID) edit.Edit {
		if record.Round.IsFinished() {
			tests = nil
		}
		return edit.RestoreClasses(tests)
	}}
}

// Settled is what a settlement has done.
type Settled struct {
	Summary string
	// Left counts the tests of its scope that it could not settle.
	Left int
}

// Settle settles tests of the round in view, which may be finished.
func (e *Editor) Settle(how Settlement, done func(Settled)) {
	e.SettleIn([]tree.RoundID{e.Round().RoundID}, how, done)
}

// SettleIn settles tests of some rounds, as one step. It works out their records afresh, in the background.
func (e *Editor) SettleIn(rounds []tree.RoundID, how Settlement, done func(Settled)) {
	doc := e.Document()
	past := e.past
	viewed := e.State().Doc
	var settled, left int
	e.start("Settling", true, func(context.Context, workflow.Job) (_ func() string, err error) {
		for _, id := range rounds {
			view := viewed // which saves reading a finished round again
			if past == nil || past.id != id {
				view, err = results.AsOf(doc, id)
				if err != nil {
					return nil, err
				}
			}
			record := recordOf(view, id.Suite)
			tests := openAmong(record, how.scope(record))
			state := edit.NewState(doc)
			state.Suite = id.Suite
			state, err = how.edit(record, tests).Apply(state)
			if err != nil {
				return nil, err
			}
			doc = state.Doc
			view = view.WithRound(doc.Round(id))
			if doc.CurrentRound(id.Suite).RoundID == id {
				view = doc
			}
			open := len(openAmong(recordOf(view, id.Suite), tests))
			settled += len(tests) - open
			left += open
		}
		return noSummary, nil
	}, func(Outcome) {
		if settled > 0 {
			e.adopt(how.label, doc)
		}
		done(Settled{how.describe(settled, left), left})
	})
}

func (s Settlement) describe(settled, left int) string {
	text := "Settled " + wording.Count(settled, s.noun) + "."
	if left > 0 {
		text += " " + wording.Number(left) + " cannot be settled in this way."
	}
	return text
}

func recordOf(doc *tree.Document, suite tree.Fingerprint) *runs.Record {
	return runs.NewRecord(doc, tree.NewIndex(doc.Root), doc.Suite(suite))
}

// openAmong returns those of some tests that are in conflict or outdated.
func openAmong(record *runs.Record, tests []tree.TestID) []tree.TestID {
	var open []tree.TestID
	for _, id := range tests {
		if test := record.Test(id); test != nil && len(test.Conflict)+len(test.Outdated) > 0 {
			open = append(open, id)
		}
	}
	return open
}
