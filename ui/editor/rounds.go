package editor

import (
	"context"
	"errors"
	"slices"

	"espalier/analysis"
	"espalier/tree"
	"espalier/tree/edit"
	"espalier/workflow"
	"espalier/workflow/results"
)

// ErrFinished is why an edit is refused while a finished round is in view.
var ErrFinished = errors.New("this round is finished, so it cannot be changed; go back to the current round first")

// pastRound is a finished round that is shown in place of the real document.
type pastRound struct {
	id    tree.RoundID
	state edit.State
	// collapsed and terms are those of the real document, for when it comes back into view.
	collapsed map[tree.NodeID]bool
	terms     analysis.Terms
}

// IsReadOnly reports whether a finished round is in view.
func (e *Editor) IsReadOnly() bool { return e.past != nil }

// Round returns the round in view.
func (e *Editor) Round() tree.Round { return e.State().Doc.CurrentRound(e.State().Suite) }

// Rounds lists all rounds of the suite in view, oldest first.
func (e *Editor) Rounds() []tree.Round { return e.Document().RoundsOf(e.State().Suite) }

// UsesRounds reports whether the suite in view has runs, several rounds, or a round that the user has named.
func (e *Editor) UsesRounds() bool {
	rounds := e.Rounds()
	first := rounds[0]
	return len(rounds) > 1 || len(first.Runs) > 0 || first.Name != "" || first.Build != ""
}

// ShowRound brings a round into view. A finished one is read in the background.
func (e *Editor) ShowRound(id tree.RoundID) {
	doc := e.Document()
	if id == doc.CurrentRound(id.Suite).RoundID {
		e.ShowSuite(id.Suite)
		e.ShowCurrentRound()
		return
	}
	e.start("Opening the round", true, func(context.Context, workflow.Job) (func() string, error) {
		view, err := results.AsOf(doc, id)
		if err != nil {
			return nil, err
		}
		state := edit.NewState(view)
		state.Suite = id.Suite
		return func() string {
			e.ShowSuite(id.Suite)
			e.showPast(&pastRound{id: id, state: state, collapsed: e.Collapsed, terms: e.terms})
			return ""
		}, nil
	}, nil)
}

func (e *Editor) showPast(past *pastRound) {
	selected := e.State().Tests
	if e.past != nil {
		past.collapsed = e.past.collapsed
		past.terms = e.past.terms
	}
	e.past = past
	e.past.state.Tests = e.inSuite(selected)
	e.Collapsed = map[tree.NodeID]bool{}
	e.clipboard.cut = nil
	e.weights = tree.NewWeights(past.state.Index)
	e.adoptTerms()
	e.swapped()
}

// ShowCurrentRound leaves a finished round, if one is in view. The selected tests stay selected.
func (e *Editor) ShowCurrentRound() {
	if e.past == nil {
		return
	}
	viewed := e.past.state
	e.dropPast()
	if selected := e.inSuite(viewed.Tests); len(selected) > 0 {
		e.setSelection(edit.Selection{Suite: viewed.Suite, Tests: selected})
	}
	e.swapped()
}

func (e *Editor) dropPast() {
	e.Collapsed = e.past.collapsed
	e.terms = e.past.terms
	e.past = nil
	e.forgetDeleted()
}

func (e *Editor) swapped() {
	e.Insights.forgetTree()
	e.reveal()
	e.changed(everything &^ Replaced)
}

// followInPast shows a step of the real document. The finished round stays in view if only runs have changed,
// or names of rounds. Any other change could not be seen there.
func (e *Editor) followInPast(before, after edit.State) {
	id := e.past.id
	isStillFinished := after.Doc.CurrentRound(id.Suite).Number > id.Number &&
		after.Doc.Round(id).Frozen == before.Doc.Round(id).Frozen
	if !isStillFinished || after.Suite != before.Suite || !sharesAllButRounds(before.Doc, after.Doc) {
		e.dropPast()
		if after.Suite != before.Suite {
			e.followSuite(before.Doc)
		}
		e.swapped()
		return
	}
	view := *e.past.state.Doc
	view.Rounds = after.Doc.RoundsUpTo(id)
	e.past.state.Doc = &view
	e.changed(RunsChanged | FileChanged)
}

func sharesAllButRounds(before, after *tree.Document) bool {
	isSame := func(a, b tree.Suite) bool {
		return a.Fingerprint == b.Fingerprint && a.Name == b.Name && edit.IsShared(a.Tests, b.Tests)
	}
	return before.Root == after.Root && before.Duration == after.Duration && sharesRules(before, after) &&
		slices.EqualFunc(before.Suites, after.Suites, isSame)
}

// NextRound returns the round that [Editor.StartRound] would start.
func (e *Editor) NextRound() tree.Round {
	next := e.Document().CurrentRound(e.State().Suite).RoundID
	next.Number++
	return tree.Round{RoundID: next}
}

// StartRound finishes the current round of the suite in view, and starts the next.
// It fails at once if the name is taken.
func (e *Editor) StartRound(name, build string, done func(Outcome)) error {
	state := e.history.State()
	finished := state.Doc.CurrentRound(state.Suite)
	if _, err := edit.NameRound(e.NextRound().RoundID, name, build).Apply(state); err != nil {
		return err
	}
	e.ShowCurrentRound()
	e.start("Starting", true, func(ctx context.Context, job workflow.Job) (func() string, error) {
		doc, err := job.StartRound(ctx, state.Doc, state.Suite, name, build)
		return func() string {
			e.ShowSuite(state.Suite)
			e.adopt("start round", doc)
			return "Started “" + e.Round().Label() + "”. “" + finished.Title() + "” keeps its results."
		}, err
	}, done)
	return nil
}

// adopt makes the document that a job has returned the real one. It must have the same tree. The selection stays.
func (e *Editor) adopt(label string, doc *tree.Document) {
	err := e.DoToDocument(edit.Edit{Label: label, Apply: func(s edit.State) (edit.State, error) {
		s.Doc = doc
		return s, nil
	}})
	if err != nil {
		e.OnError(err)
	}
}
