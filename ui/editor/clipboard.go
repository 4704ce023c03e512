package editor

import (
	"errors"
	"slices"
	"strings"

	"espalier/tree"
	"espalier/tree/edit"
)

// clipboard is the source of the text that the editor last put on the system's clipboard.
// The text alone is enough for another window.
type clipboard struct {
	text string
	// Branches has no nodes if tests were copied.
	edit.Branches
	// cut nodes stay in the tree until they are pasted, and then move, so rules and tests keep them.
	cut []tree.NodeID
	// history stands for the open document that the text came from. It is nil for a finished round.
	history *edit.History
}

// holds ignores carriage returns, which the clipboard of Windows adds.
func (c clipboard) holds(text string) bool {
	return c.text != "" && strings.ReplaceAll(text, "\r", "") == strings.ReplaceAll(c.text, "\r", "")
}

// Copy returns the selection as text: tests as a table, and nodes as an outline or a small document.
func (e *Editor) Copy() string { return e.copySelection(false) }

// Cut is like Copy, but pasting then moves the nodes. Tests are for the caller to delete.
func (e *Editor) Cut() string { return e.copySelection(true) }

func (e *Editor) copySelection(cut bool) string {
	state := e.State()
	copied := clipboard{Branches: edit.Branches{From: state, Nodes: edit.Topmost(state.Index, state.Nodes)}}
	if slices.Contains(state.Nodes, state.Doc.Root.ID) {
		copied.Nodes = state.Doc.Root.Children
	}
	if len(state.Tests) > 0 {
		copied.text = textOfTests(state, e.selectedAsShown())
		e.noteCopied()
	} else {
		copied.text = textOfBranches(copied.Branches)
	}
	if cut {
		for _, node := range copied.Nodes {
			copied.cut = append(copied.cut, node.ID)
		}
	}
	if e.past == nil {
		copied.history = e.history
	}
	e.clipboard = copied
	e.changed(FoldingChanged)
	return copied.text
}

func (e *Editor) selectedAsShown() []tree.Test {
	var tests []tree.Test
	for _, row := range e.SelectedRows() {
		tests = append(tests, *e.Shown().At(row))
	}
	return tests
}

// CutNodes returns the nodes that are waiting to be pasted.
func (e *Editor) CutNodes() []tree.NodeID { return e.clipboard.cut }

// CancelCut leaves cut nodes where they are. Pasting then copies them.
func (e *Editor) CancelCut() {
	if len(e.clipboard.cut) > 0 {
		e.clipboard.cut = nil
		e.changed(FoldingChanged)
	}
}

// Pasting is an edit that pastes, and has not been made yet.
type Pasting struct {
	edit.Edit
	// Moves is set for cut nodes. They go on waiting until the caller has made the move, and calls CancelCut.
	Moves bool
	// Tests or States counts what is pasted, and Unmatched lists what of theirs has no place in this document.
	Tests, States int
	Unmatched     []string
}

// Paste returns the edit for the text of the system's clipboard. Tests go into the suite in view,
// and anything else goes to the selected node.
func (e *Editor) Paste(text string) (Pasting, error) {
	state := e.State()
	isOwn := e.clipboard.holds(text)
	if isOwn && len(e.clipboard.Nodes) > 0 {
		return e.pasteBranches(e.clipboard.Branches, e.clipboard.cut)
	}
	if isDocument(text) {
		branches, err := branchesOf(text)
		if err != nil {
			return Pasting{}, err
		}
		return e.pasteBranches(branches, nil)
	}
	if table := tableOf(text); table.holdsTests(state) {
		var origin *edit.State
		if isOwn && e.clipboard.history == e.history {
			origin = &e.clipboard.From
		}
		return table.paste(e, origin)
	}
	if len(state.Tests) > 0 {
		return Pasting{}, errNoTests
	}
	if root := state.Doc.Root; root.Name == Untitled && len(root.Children) == 0 {
		return Pasting{Edit: edit.PasteDocument(root.ID, text)}, nil
	}
	return Pasting{Edit: edit.PasteText(e.NodeOrRoot().ID, text)}, nil
}

var errNoTests = errors.New("the clipboard has no tests; to paste into the tree, select a node first")

func (e *Editor) pasteBranches(branches edit.Branches, cut []tree.NodeID) (Pasting, error) {
	if len(e.State().Tests) > 0 {
		return Pasting{}, errNoTests
	}
	place, err := edit.PlaceNear(e.State().Index, e.NodeOrRoot().ID, branches.Nodes[0].Kind)
	if len(cut) > 0 {
		return Pasting{Edit: edit.Move(slices.Clone(cut), place), Moves: true}, err
	}
	return Pasting{Edit: edit.PasteBranches(place, branches)}, err
}
