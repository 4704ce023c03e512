package editor

import (
	"errors"
	"slices"
	"strings"

	"espalier/tree"
	"espalier/tree/edit"
)

// Target is what a field is for. It stays the same when the selection moves on.
type Target struct {
	// Title names it in a sentence, as in "the name of “Seat”".
	Title string

	edit      func(text string) edit.Edit
	history   *edit.History // stands for the open document
	selection edit.Selection
}

// Target returns a target in the present selection. change makes the edit that takes a text.
// It is nil for text that only the user can submit.
func (e *Editor) Target(title string, change func(text string) edit.Edit) Target {
	return Target{Title: title, edit: change, history: e.history, selection: e.State().Selection}
}

// NameTarget returns the target for the name of a node. Its edit may fail with an [*AmbiguousRenameError].
func (e *Editor) NameTarget(id tree.NodeID) Target {
	return e.Target("the name of "+e.Quoted(id), func(name string) edit.Edit {
		rename := edit.Rename(id, name)
		return edit.Edit{Label: rename.Label, Apply: func(s edit.State) (edit.State, error) {
			next, err := rename.Apply(s)
			if err == nil && strings.TrimSpace(name) != s.Index.Node(id).Name && s.HasRuns(id) {
				return edit.State{}, &AmbiguousRenameError{Class: id, Name: name}
			}
			return next, err
		}}
	})
}

// Quoted names a node in the title of a target.
func (e *Editor) Quoted(id tree.NodeID) string {
	state := e.State()
	if id == state.Doc.Root.ID {
		return "the document"
	}
	return "“" + state.Index.Path(id) + "”"
}

// AmbiguousRenameError means that the user must say whether a class with a new name is still the same.
type AmbiguousRenameError struct {
	Class tree.NodeID
	Name  string
}

func (*AmbiguousRenameError) Error() string { return "tests were run with this class" }

// Is reports whether two targets are the same.
func (t Target) Is(other Target) bool {
	a, b := t.selection, other.selection
	return t.Title == other.Title && t.history == other.history &&
		slices.Equal(a.Nodes, b.Nodes) && slices.Equal(a.Tests, b.Tests) &&
		slices.Equal(a.SelectedStates().Places, b.SelectedStates().Places)
}

// Typed is text that the user has typed, and that is not in the document yet.
type Typed struct {
	Target
	Text string
}

// Describe says what was typed, and for what.
func (t Typed) Describe() string { return "For " + t.Title + ": " + t.Text }

// ErrTargetGone is why a text is refused after its node, its suite or its whole document has gone.
var ErrTargetGone = errors.New("what this was typed for is no longer in the document")

// editOf returns the edit that takes a text to its target, and leaves the selection alone.
func (e *Editor) editOf(typed Typed) edit.Edit {
	change := typed.edit(typed.Text)
	isSameDocument := typed.history == e.history
	return edit.Edit{Label: change.Label, Apply: func(s edit.State) (edit.State, error) {
		then := typed.selection
		isGone := func(id tree.NodeID) bool { return s.Index.Node(id) == nil }
		lacksSuite := len(then.Tests) > 0 && !s.Doc.HasSuite(then.Suite)
		if !isSameDocument || lacksSuite || slices.ContainsFunc(then.Nodes, isGone) {
			return edit.State{}, ErrTargetGone
		}
		now := s.Selection
		s.Selection = then
		s, err := change.Apply(s)
		s.Selection = now
		return s, err
	}}
}

// Put takes a text to its target, as one step of the history.
func (e *Editor) Put(typed Typed) error { return e.Do(e.editOf(typed)) }

// Form is a field or a group of fields that may hold typed text.
type Form interface {
	// Typed returns what is in the fields and not in the document.
	Typed() []Typed
	// DiscardTyped takes that out of the fields.
	DiscardTyped()
}

// AddForm makes a form known, so that its text survives a crash, and is not dropped with the document unasked.
func (e *Editor) AddForm(form Form) {
	e.recovery.forms = append(e.recovery.forms, form)
	e.watchTyping()
}

// RemoveForm is for a form that is closed for good.
func (e *Editor) RemoveForm(form Form) {
	e.recovery.forms = slices.DeleteFunc(e.recovery.forms, func(other Form) bool { return other == form })
}

// Typed returns all the text that is in a form and not in the document.
func (e *Editor) Typed() []Typed {
	var all []Typed
	for _, form := range e.recovery.forms {
		all = append(all, form.Typed()...)
	}
	return slices.DeleteFunc(all, func(typed Typed) bool { return strings.TrimSpace(typed.Text) == "" })
}

// DiscardTyped takes the typed text out of every form.
func (e *Editor) DiscardTyped() {
	for _, form := range e.recovery.forms {
		form.DiscardTyped()
	}
}

// withTyped returns work for any goroutine: the document as if all typed text had been entered,
// and a description of each text that the document cannot take.
func (e *Editor) withTyped(all []Typed) func() (doc *tree.Document, leftOut []string) {
	state := e.history.State()
	edits := make([]*edit.Edit, len(all))
	for i, typed := range all {
		if typed.edit != nil && !e.IsReadOnly() {
			edits[i] = new(e.editOf(typed))
		}
	}
	return func() (*tree.Document, []string) {
		var leftOut []string
		for i, change := range edits {
			if change != nil {
				if next, err := change.Apply(state); err == nil {
					state = next
					continue
				}
			}
			leftOut = append(leftOut, all[i].Describe())
		}
		return state.Doc, leftOut
	}
}
