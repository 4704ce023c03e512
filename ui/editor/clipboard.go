package editor

import (
	"slices"
	"strings"

	"espalier/format/sheet"
	"espalier/internal/wording"
	"espalier/tree"
	"espalier/tree/edit"
	"espalier/tree/runs"
)

// clipboard is the source of the text that the editor last put on the system's clipboard.
type clipboard struct {
	text  string
	nodes []*tree.Node
	// cut nodes stay in the tree until they are pasted, and then move, so rules and tests keep them.
	cut []tree.NodeID
}

// Copy returns the selection as text: nodes as an outline, tests as a table.
func (e *Editor) Copy() string { return e.copySelection(false) }

// Cut is like Copy, but pasting then moves the nodes.
func (e *Editor) Cut() string { return e.copySelection(true) }

func (e *Editor) copySelection(cut bool) string {
	state := e.State()
	e.clipboard = clipboard{nodes: edit.Topmost(state.Index, state.Nodes)}
	if slices.Contains(state.Nodes, state.Doc.Root.ID) {
		e.clipboard.nodes = state.Doc.Root.Children
	}
	e.clipboard.text = edit.Outline(e.clipboard.nodes)
	if cut {
		for _, node := range e.clipboard.nodes {
			e.clipboard.cut = append(e.clipboard.cut, node.ID)
		}
	}
	e.changed(FoldingChanged)
	if len(state.Tests) == 0 {
		return e.clipboard.text
	}
	selected := state.CurrentSuite()
	selected.Tests = state.SelectedTests()
	record := runs.NewRecord(state.Doc, state.Index, selected)
	layout := sheet.OwnColumns(record, nil)
	lines := []string{forSpreadsheet("ID", layout.Headers())}
	for i := range record.Tests {
		test := &record.Tests[i]
		lines = append(lines, forSpreadsheet(test.ID.String(), layout.Cells(test)))
	}
	return strings.Join(lines, "\n") + "\n"
}

func forSpreadsheet(first string, cells []string) string {
	line := []string{first}
	for _, cell := range cells {
		line = append(line, sheet.Guard(wording.OneLine(cell)))
	}
	return strings.Join(line, "\t")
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

// Paste returns the edit that puts the text of the system's clipboard at the selected node.
// Cut nodes go on waiting until the caller has made the move, and calls CancelCut.
func (e *Editor) Paste(text string) (edit.Edit, error) {
	at := e.NodeOrRoot()
	if len(e.clipboard.nodes) == 0 || strings.ReplaceAll(text, "\r", "") != e.clipboard.text {
		if root := e.State().Doc.Root; root.Name == Untitled && len(root.Children) == 0 {
			return edit.PasteDocument(root.ID, text), nil
		}
		return edit.PasteText(at.ID, text), nil
	}
	place, err := edit.PlaceNear(e.State().Index, at.ID, e.clipboard.nodes[0].Kind)
	if cut := e.clipboard.cut; len(cut) > 0 {
		return edit.Move(slices.Clone(cut), place), err
	}
	return edit.Insert("paste", place, e.clipboard.nodes...), err
}
