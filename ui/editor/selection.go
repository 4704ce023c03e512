package editor

import (
	"slices"

	"espalier/tree"
	"espalier/tree/edit"
)

func (e *Editor) setSelection(selection edit.Selection) {
	switch {
	case e.past != nil:
		e.past.state.Selection = selection
	case e.interim != nil:
		e.interim.Selection = selection
		e.history.Select(edit.Selection{Nodes: selection.Nodes, Suite: e.history.State().Suite})
	default:
		e.history.Select(selection)
	}
}

// SelectNodes selects nodes, and no test. It expands what hides them.
func (e *Editor) SelectNodes(ids ...tree.NodeID) {
	e.BeforeSelect()
	state := e.State()
	ids = slices.DeleteFunc(slices.Clone(ids), func(id tree.NodeID) bool { return state.Index.Node(id) == nil })
	e.setSelection(edit.Selection{Nodes: ids, Suite: state.Suite})
	expanded := e.reveal()
	e.changed(SelectionChanged | expanded)
}

// SelectTests selects tests, and no node.
func (e *Editor) SelectTests(ids ...tree.TestID) {
	e.BeforeSelect()
	e.setSelection(edit.Selection{Tests: ids, Suite: e.State().Suite})
	e.changed(SelectionChanged)
}

// ShowTests selects those of some tests that are in the suite in view, so that the first is scrolled to.
func (e *Editor) ShowTests(ids []tree.TestID) {
	ids = e.inSuite(ids)
	slices.Reverse(ids)
	e.SelectTests(ids...)
}

// inSuite returns those of some tests that are in the suite in view.
func (e *Editor) inSuite(ids []tree.TestID) []tree.TestID { return among(tree.IDsOf(e.Tests()), ids) }

// Toggled returns a selection with an item added, or taken out if it was in.
func Toggled[T comparable](selection []T, item T) []T {
	if at := slices.Index(selection, item); at >= 0 {
		return slices.Delete(slices.Clone(selection), at, at+1)
	}
	return append(slices.Clip(selection), item)
}

// ShowSuite brings another suite into view, in its current round.
func (e *Editor) ShowSuite(id tree.Fingerprint) {
	if id == e.State().Suite || !e.Document().HasSuite(id) && (e.interim == nil || !e.interim.Doc.HasSuite(id)) {
		return
	}
	e.BeforeSelect()
	e.ShowCurrentRound()
	e.setSelection(edit.Selection{Nodes: e.State().Nodes, Suite: id})
	e.adoptTerms()
	e.Insights.forgetSuite()
	e.changed(SelectionChanged | TestsChanged | TermsChanged)
}

// Node returns the node that keys act on, or nil.
func (e *Editor) Node() *tree.Node {
	if state := e.State(); len(state.Nodes) > 0 {
		return state.Index.Node(state.Nodes[len(state.Nodes)-1])
	}
	return nil
}

// NodeOrRoot returns the node that keys act on, or else the root.
func (e *Editor) NodeOrRoot() *tree.Node {
	if node := e.Node(); node != nil {
		return node
	}
	return e.State().Doc.Root
}

// Tests returns the tests of the suite in view.
func (e *Editor) Tests() []tree.Test { return e.State().CurrentSuite().Tests }

// TestPlace returns the place of the test that keys act on, or -1.
func (e *Editor) TestPlace() int {
	selected := e.State().Tests
	if len(selected) == 0 {
		return -1
	}
	return e.PlaceOf(selected[len(selected)-1])
}

// PlaceOf returns the place of a test in the suite in view, or -1.
func (e *Editor) PlaceOf(id tree.TestID) int {
	tests := e.Tests()
	for i := range tests {
		if tests[i].ID == id {
			return i
		}
	}
	return -1
}

// Collapse hides or shows the children of nodes. A selection that gets hidden moves up to them.
func (e *Editor) Collapse(collapsed bool, ids ...tree.NodeID) {
	e.BeforeSelect()
	state := e.State()
	for _, id := range ids {
		delete(e.Collapsed, id)
		if collapsed && len(state.Index.Node(id).Children) > 0 {
			e.Collapsed[id] = true
		}
	}
	var visible []tree.NodeID
	for _, id := range state.Nodes {
		for above := state.Index.Parent(id); above != nil; above = state.Index.Parent(above.ID) {
			if e.Collapsed[above.ID] {
				id = above.ID
			}
		}
		visible = append(visible, id)
	}
	state.Nodes = slices.Compact(visible)
	e.setSelection(state.Selection)
	e.changed(FoldingChanged | SelectionChanged)
}

// reveal expands whatever hides a selected node.
func (e *Editor) reveal() (change Change) {
	state := e.State()
	for _, id := range state.Nodes {
		if len(e.Collapsed) == 0 {
			break
		}
		for above := state.Index.Parent(id); above != nil; above = state.Index.Parent(above.ID) {
			if e.Collapsed[above.ID] {
				delete(e.Collapsed, above.ID)
				change = FoldingChanged
			}
		}
	}
	return change
}
