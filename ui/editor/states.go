package editor

import (
	"cmp"
	"fmt"
	"slices"

	"espalier/tree"
	"espalier/tree/edit"
)

// Sequence returns the only selected test if that is a sequence, or nil. It must not be changed.
func (e *Editor) Sequence() *tree.Test {
	if len(e.State().Tests) != 1 {
		return nil
	}
	if at := e.TestPlace(); at >= 0 && e.Tests()[at].IsSequence() {
		return &e.Tests()[at]
	}
	return nil
}

// SelectedStates returns the selected states, which may be none.
func (e *Editor) SelectedStates() edit.States { return e.State().SelectedStates() }

// StatePlace returns the place of the state that keys act on, or -1.
func (e *Editor) StatePlace() int {
	if places := e.SelectedStates().Places; len(places) > 0 {
		return places[len(places)-1]
	}
	return -1
}

// SelectStates selects some states, and with them their sequence.
func (e *Editor) SelectStates(states edit.States) {
	e.BeforeSelect()
	e.setSelection(edit.Selection{Suite: e.State().Suite, Tests: []tree.TestID{states.Sequence}, States: states})
	e.changed(SelectionChanged)
}

// ShowInvalid is [Editor.ShowTests] for invalid tests. In a single sequence, it selects the first state at fault.
func (e *Editor) ShowInvalid(ids []tree.TestID) {
	e.ShowTests(ids)
	sequence := e.Sequence()
	for at := 0; sequence != nil && at < len(sequence.States); at++ {
		if e.JudgeState(sequence, at).Violation != "" {
			e.SelectStates(edit.StateOf(sequence.ID, at))
			return
		}
	}
}

// followStates drops selected states that are gone, and unfolds what hides the others.
func (e *Editor) followStates(change Change) {
	if change.Has(Replaced) {
		e.folding = folding{}
	}
	selection := e.State().Selection
	if selection.States.IsEmpty() {
		return
	}
	sequence := e.Sequence()
	if sequence == nil || e.SelectedStates().IsEmpty() || slices.Max(selection.States.Places) >= len(sequence.States) {
		selection.States = edit.States{}
		e.setSelection(selection)
	} else if e.IsFolded(sequence.ID) {
		e.folding.set(false, sequence.ID)
	}
}

// NewState is the edit that adds a state after the selected ones, or at the end of the selected sequence.
func (e *Editor) NewState() edit.Edit {
	return edit.InsertState(e.Sequence().ID, e.lastSelectedState())
}

// lastSelectedState takes all states of the selected sequence for selected, if none is.
func (e *Editor) lastSelectedState() int {
	if places := e.SelectedStates().Places; len(places) > 0 {
		return slices.Max(places)
	}
	return len(e.Sequence().States) - 1
}

// SelectStatesFrom selects the states of the selected sequence from one to another, which keys then act on.
func (e *Editor) SelectStatesFrom(first, last int) {
	states := edit.StateOf(e.Sequence().ID, first)
	for at, step := first, cmp.Compare(last, first); at != last; at += step {
		states.Places = append(states.Places, at+step)
	}
	e.SelectStates(states)
}

// StatesTarget returns the target for a text of the selected states.
func (e *Editor) StatesTarget(what string, change func(edit.States, string) edit.Edit) Target {
	states := e.SelectedStates()
	title := fmt.Sprintf("the %s of state %d of %s", what, e.StatePlace()+1, states.Sequence)
	return e.Target(title, func(text string) edit.Edit { return change(states, text) })
}

// IsAmongSelectedStates reports whether a line is a selected state.
func (e *Editor) IsAmongSelectedStates(l Line) bool {
	states := e.SelectedStates()
	return states.Sequence == l.Test.ID && slices.Contains(states.Places, l.State-1)
}

// markedWith returns the states that get a mark together with a line: all selected ones, if it is one of them.
func (e *Editor) markedWith(l Line) edit.States {
	if e.IsAmongSelectedStates(l) {
		return e.SelectedStates()
	}
	return edit.StateOf(l.Test.ID, l.State-1)
}

// Choose is the edit that gives a line a class.
func (e *Editor) Choose(l Line, class tree.NodeID) edit.Edit {
	if l.IsState() {
		return edit.ChooseInStates(e.markedWith(l), class)
	}
	return edit.Choose(l.Test.ID, class)
}

// Clear is the edit that takes a class, or whatever is chosen in a classification, out of a line.
func (e *Editor) Clear(l Line, node tree.NodeID) edit.Edit {
	if l.IsState() {
		return edit.ClearInStates(e.markedWith(l), node)
	}
	return edit.Clear(l.Test.ID, node)
}

// Toggle is the edit that clears a class that a line has, and chooses one that it lacks.
func (e *Editor) Toggle(l Line, class tree.NodeID) edit.Edit {
	if l.IsState() {
		return edit.ToggleInStates(*l.Test, e.markedWith(l).Places, class)
	}
	return edit.Toggle(*l.Test, class)
}

// MayChangeTo reports whether the start and the transitions of a classification let a line have a class.
func (l Line) MayChangeTo(classification, class *tree.Node) bool {
	if l.State <= 1 {
		return l.State == 0 || classification.Allows(nil, class)
	}
	before := l.Test.Line(l.State - 2)
	at := slices.IndexFunc(classification.Children, func(other *tree.Node) bool { return before.Has(other.ID) })
	return at < 0 || classification.Allows(classification.Children[at], class)
}
