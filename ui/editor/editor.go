// Package editor is the state of the window, without any widget: the document with its history,
// its file, the jobs that work on it, and what is known about it.
//
// An Editor belongs to one goroutine. Jobs get a snapshot, and hand back their results through
// the function that the editor was made with.
package editor

import (
	"context"
	"errors"
	"slices"

	"espalier/analysis"
	"espalier/tree"
	"espalier/tree/edit"
	"espalier/workflow"
)

// Change says which parts of the editor have changed.
type Change uint32

// The parts. TreeChanged, RulesChanged, TestsChanged and RunsChanged are parts of the document.
// The steps, expected results, default duration and criteria go with the rules.
const (
	TreeChanged Change = 1 << iota
	RulesChanged
	TestsChanged
	RunsChanged
	SelectionChanged
	// TermsChanged is the strength or the weight model.
	TermsChanged
	// FoldingChanged is which nodes are collapsed, or waiting to be pasted.
	FoldingChanged
	FileChanged
	JobChanged
	CoverageChanged
	ProblemsChanged
	// RecordChanged is [Insights.Record].
	RecordChanged
	// ViewChanged is [Editor.View], [Editor.Shown] or which sequences are folded.
	ViewChanged
	// Swapped comes with all of the above when a tree with other IDs is shown, such as that of a finished round.
	Swapped
	// Replaced comes with everything else when another document is opened.
	Replaced

	DocumentChanged = TreeChanged | RulesChanged | TestsChanged | RunsChanged
	everything      = Replaced<<1 - 1
)

// Has reports whether any of the parts has changed.
func (c Change) Has(parts Change) bool { return c&parts != 0 }

// Editor holds one document at a time.
type Editor struct {
	// OnChange is told of every change, and OnError of every job that fails.
	OnChange func(Change)
	OnError  func(error)
	// BeforeSelect is called before something else is selected, while an edit still goes to the old selection.
	BeforeSelect func()
	// OnPreview is handed each table that is opened or imported, for the user to confirm.
	OnPreview func(*Preview)
	// OnInterim is called when a search shows its first suite.
	OnInterim func()

	// Collapsed has the nodes whose children are hidden. Use Collapse to change it.
	Collapsed map[tree.NodeID]bool
	Insights  Insights

	post    func(func())
	pending int // background tasks
	history *edit.History
	past    *pastRound  // nil unless a finished round is in view
	interim *edit.State // nil unless a running search has shown a suite
	weights *tree.Weights
	terms   analysis.Terms
	memory  uint64

	view       suiteView
	folding    folding
	stateCheck stateCheck
	purposes   purposes

	file      file
	lastSaved tree.TestID // the highest ID that has been in a file
	job       *Job
	saves     []func() // the first is in progress, and the others wait for it
	clipboard clipboard
	recovery  *recovery
}

// New returns an editor with a blank document. post must run a function on the editor's
// goroutine. Unsaved work is kept in recoveryDir, to survive a crash.
func New(post func(func()), recoveryDir string) *Editor {
	e := &Editor{
		OnChange:     func(Change) {},
		OnError:      func(error) {},
		BeforeSelect: func() {},
		OnPreview:    (*Preview).Accept,
		OnInterim:    func() {},
		post:         post,
		recovery:     newRecovery(recoveryDir),
	}
	e.NewDocument()
	return e
}

// State returns what is in view, and the selection. While that is a finished round, or a suite of a
// running search, it is not the real document.
func (e *Editor) State() edit.State {
	if e.past != nil {
		return e.past.state
	}
	if e.interim != nil {
		return *e.interim
	}
	return e.history.State()
}

// Document returns the real document, which is the one that is saved.
func (e *Editor) Document() *tree.Document { return e.history.State().Doc }

// Weights returns the weights in force.
func (e *Editor) Weights() *tree.Weights { return e.weights }

// ErrBusy is why an edit is refused while a job works on the document.
var ErrBusy = errors.New("the document cannot be changed until the work in progress ends; wait, or press Stop")

func (e *Editor) isLocked() bool { return e.job != nil && e.job.locksDocument }

// CanEdit reports whether what is in view can be changed now.
func (e *Editor) CanEdit() bool { return !e.IsReadOnly() && !e.isLocked() }

// Later runs a function on the editor's goroutine, after the present event has been handled.
func (e *Editor) Later(run func()) { e.inBackground(func() func() { return run }) }

// try returns what an edit would lead to, and changes nothing.
func (e *Editor) try(change edit.Edit) (edit.State, error) {
	if e.IsReadOnly() {
		return edit.State{}, ErrFinished
	}
	if e.isLocked() {
		return edit.State{}, ErrBusy
	}
	return change.Apply(e.State())
}

// Do makes an edit, as one step of the history.
func (e *Editor) Do(change edit.Edit) error {
	if e.IsReadOnly() {
		return ErrFinished
	}
	return e.DoToDocument(change)
}

// DoToDocument is like Do, but edits the real document even while a finished round is in view.
func (e *Editor) DoToDocument(change edit.Edit) error {
	if e.isLocked() {
		return ErrBusy
	}
	next, err := change.Apply(e.history.State())
	if err == nil {
		e.step(func() { e.history.Push(change.Label, next) })
	}
	return err
}

// Proposal is an edit that has been computed, but not made.
type Proposal struct {
	edit.Effects
	// Accept makes the edit. It fails if the document has changed meanwhile.
	Accept func() error
}

// Propose computes a delete or a move, and hands it to decide. That may rewrite every test,
// so for a large document it is done in the background.
func (e *Editor) Propose(change edit.Edit, decide func(Proposal, error)) {
	before := e.State()
	propose := func(after edit.State, err error) (Proposal, error) {
		if err != nil {
			return Proposal{}, err
		}
		computed := edit.Edit{Label: change.Label, Apply: func(edit.State) (edit.State, error) { return after, nil }}
		return Proposal{
			Effects: edit.EffectsOf(before, after),
			Accept:  func() error { return e.Do(basedOn(before.Doc, computed)) },
		}, nil
	}
	if !e.isLarge() || e.job != nil || e.IsReadOnly() {
		decide(propose(e.try(change)))
		return
	}
	var proposal Proposal
	var refusal error
	e.start("Checking the tests", true, func(context.Context, workflow.Job) (func() string, error) {
		proposal, refusal = propose(change.Apply(before))
		return noSummary, nil
	}, func(Outcome) { decide(proposal, refusal) })
}

// basedOn guards an edit that was computed from base: it fails if the document has changed since.
func basedOn(base *tree.Document, change edit.Edit) edit.Edit {
	return edit.Edit{Label: change.Label, Apply: func(now edit.State) (edit.State, error) {
		if now.Doc != base {
			return edit.State{}, errors.New("the document has changed meanwhile; try again")
		}
		return change.Apply(now)
	}}
}

// isLarge reports whether visiting all marks, or all runs of the round in view, takes long enough to be noticed.
func (e *Editor) isLarge() bool {
	const manyMarks, manyRuns = 300_000, 2_000
	lines := 0
	for _, suite := range e.State().Doc.Suites {
		lines += len(suite.Tests)
		for i := range suite.Tests {
			lines += 2 * len(suite.Tests[i].States) // each is looked at with the one before it
		}
	}
	return lines*len(e.State().Index.Classifications()) > manyMarks || len(e.Round().Runs) > manyRuns
}

// Amend makes an edit as a part of the step before it.
func (e *Editor) Amend(change edit.Edit) error {
	next, err := e.try(change)
	if err == nil {
		e.step(func() { e.history.Amend(next) })
	}
	return err
}

// Discard undoes the last step, so that it cannot be redone.
func (e *Editor) Discard() { e.step(e.history.Discard) }

// Undo takes back the last step.
func (e *Editor) Undo() { e.step(e.history.Undo) }

// Redo repeats the step that was last taken back.
func (e *Editor) Redo() { e.step(e.history.Redo) }

// UndoLabel names the step that Undo would take back, or is empty.
func (e *Editor) UndoLabel() string { return e.history.UndoLabel() }

// RedoLabel names the step that Redo would repeat, or is empty.
func (e *Editor) RedoLabel() string { return e.history.RedoLabel() }

func (e *Editor) step(move func()) {
	if e.isLocked() {
		return
	}
	before, isSuccessor := e.history.State(), e.ShowsInterim()
	if e.interim != nil {
		before, e.interim = *e.interim, nil
	}
	move()
	e.keepForRecovery()
	e.announce(before, e.history.State(), isSuccessor)
}

// announce tells of what differs between two states. With isSuccessor, another suite is a
// better form of the one before, whose figures stay until its own are known.
func (e *Editor) announce(before, after edit.State, isSuccessor bool) {
	if e.past != nil {
		e.followInPast(before, after)
		return
	}
	change := SelectionChanged | FileChanged
	if after.Doc.Root != before.Doc.Root {
		change |= TreeChanged
		e.forgetDeleted()
	}
	if !sharesRules(before.Doc, after.Doc) {
		change |= RulesChanged
	}
	if !edit.IsShared(after.Doc.Suites, before.Doc.Suites) {
		change |= TestsChanged
	}
	if !edit.IsShared(after.Doc.Rounds, before.Doc.Rounds) {
		change |= RunsChanged
	}
	if after.Suite != before.Suite {
		if !isSuccessor {
			e.Insights.forgetSuite()
		}
		change |= e.followSuite(before.Doc)
	}
	change |= e.reveal()
	e.changed(change)
}

// sharesRules reports whether an edit has kept everything that RulesChanged stands for.
func sharesRules(before, after *tree.Document) bool {
	return edit.IsShared(after.Rules, before.Rules) &&
		edit.IsShared(after.Groups, before.Groups) &&
		edit.IsShared(after.Expectations, before.Expectations) &&
		after.Steps == before.Steps && after.Duration == before.Duration && after.Criteria == before.Criteria
}

// forgetDeleted drops deleted nodes from everything that is kept by id, because their ids may be used again.
func (e *Editor) forgetDeleted() {
	index := e.State().Index
	for id := range e.Collapsed {
		if index.Node(id) == nil {
			delete(e.Collapsed, id)
		}
	}
	isDeleted := func(id tree.NodeID) bool { return index.Node(id) == nil }
	e.clipboard.cut = slices.DeleteFunc(e.clipboard.cut, isDeleted)
}

func (e *Editor) changed(change Change) {
	if change.Has(TreeChanged) {
		e.weights = tree.NewWeights(e.State().Index)
	}
	if change.Has(Replaced) {
		e.lastSaved = 0
		if e.Origin() != "" {
			e.noteSaved(e.Document())
		}
	}
	e.followStates(change)
	change |= e.followInView(change)
	e.refreshInsights(change)
	e.findPurposes()
	e.OnChange(change)
}
