package board

import (
	"slices"
	"unicode"

	"fyne.io/fyne/v2"

	"espalier/draw/diagram"
	"espalier/tree"
	"espalier/tree/edit"
	"espalier/ui/kit"
)

// FocusGained implements [fyne.Focusable].
func (b *Board) FocusGained() {
	b.focused = true
	b.Refresh()
}

// FocusLost implements [fyne.Focusable].
func (b *Board) FocusLost() {
	b.focused = false
	b.Refresh()
}

// AcceptsTab implements [fyne.Tabbable]. With no node selected, Tab leaves the board.
func (b *Board) AcceptsTab() bool {
	return !b.isPlain && (b.editor.Node() != nil || len(b.editor.State().Doc.Root.Children) == 0)
}

// TypedRune implements [fyne.Focusable]. Typing renames the selected node, but directly after
// naming a new one it starts the next, so that a list can be typed with one Enter for each name.
func (b *Board) TypedRune(r rune) {
	if b.editor.Node() == nil || b.isPlain || unicode.IsSpace(r) {
		return
	}
	if b.naming.chained {
		b.AddSibling()
	} else {
		b.Rename()
	}
	if b.naming.isActive() {
		b.naming.field.TypedRune(r)
	}
}

// TypedKey implements [fyne.Focusable].
func (b *Board) TypedKey(event *fyne.KeyEvent) {
	switch key := event.Name; {
	case key == fyne.KeyF2:
		b.Rename()
	case key == fyne.KeyDelete || key == fyne.KeyBackspace:
		b.Delete()
	case key == fyne.KeyEscape:
		b.escape()
	case b.editor.TestRow() >= 0 || b.isPlain:
		b.tableKey(key)
	default:
		b.treeKey(key)
	}
}

// escape drops the selection, or without one leaves a branch for the whole tree.
func (b *Board) escape() {
	state := b.editor.State()
	b.naming.chained = false
	b.editor.CancelCut()
	b.editor.SelectNodes()
	if len(state.Nodes)+len(state.Tests) == 0 && b.branch != 0 {
		b.ShowBranch(state.Doc.Root)
	}
}

// Delete removes the selected nodes, tests or states.
func (b *Board) Delete() {
	if state := b.editor.State(); len(state.Tests) > 0 {
		b.host.Do(b.editor.Deletion())
	} else if len(state.Nodes) > 0 {
		b.host.Restructure(edit.Delete(state.Nodes))
	}
}

func (b *Board) treeKey(key fyne.KeyName) {
	node := b.nodeOrTop()
	switch {
	case kit.IsEnter(key):
		b.AddSibling()
	case key == fyne.KeyTab && kit.Held(fyne.KeyModifierShift):
		b.AddAbove()
	case key == fyne.KeyTab:
		b.AddChild(edit.ChildKind(node.Kind))
	case key == fyne.KeySpace:
		b.ToggleCollapsed()
	case b.editor.Node() == nil && slices.Contains(arrows, key) || key == fyne.KeyHome:
		b.stepTo(b.top().ID)
	case slices.Contains(arrows, key):
		b.arrowKey(b.layout.Box(node.ID), key)
	}
}

func (b *Board) arrowKey(box *diagram.Box, key fyne.KeyName) {
	var next *diagram.Box
	switch key {
	case fyne.KeyUp:
		next = b.layout.Above(box)
	case fyne.KeyDown:
		next = b.layout.Below(box)
	case fyne.KeyLeft:
		next = b.layout.Beside(box, -1)
	default:
		next = b.layout.Beside(box, +1)
	}
	lines := b.editor.Lines().Len()
	switch {
	case key == fyne.KeyDown && box.Collapsed && !box.IsStacked:
		b.stepTo(box.Node.Children[0].ID)
	case next != nil:
		b.stepTo(next.Node.ID)
	case key == fyne.KeyDown && lines > 0 && (box.Collapsed || box.Node.IsLeaf()):
		b.cursor = b.layout.NearestColumn(b.view().TreeX(b.view().Foot(box).X))
		first, _ := b.rows().Visible()
		b.selectLine(min(first, lines-1))
	}
}

var arrows = []fyne.KeyName{fyne.KeyUp, fyne.KeyDown, fyne.KeyLeft, fyne.KeyRight}

func (b *Board) stepTo(id tree.NodeID) {
	b.naming.chained = false
	selection := b.editor.State().Nodes
	switch at := slices.Index(selection, id); {
	case !kit.Held(fyne.KeyModifierShift):
		b.editor.SelectNodes(id)
	case at >= 0:
		b.editor.SelectNodes(selection[:at+1]...) // going back shrinks the selection
	default:
		b.editor.SelectNodes(append(slices.Clip(selection), id)...)
	}
}

// ToggleCollapsed collapses the selected nodes, or expands them.
func (b *Board) ToggleCollapsed() {
	if node := b.editor.Node(); node != nil {
		b.editor.Collapse(!b.editor.Collapsed[node.ID], b.editor.State().Nodes...)
	}
}

func (b *Board) tableKey(key fyne.KeyName) {
	row := b.editor.CursorLine()
	lines := b.editor.Lines().Len()
	page := max(1, int(b.areas.grid.H/b.rowHeight())-1)
	b.cursor = max(min(b.cursor, b.columns()-1), 0)
	rowSteps := map[fyne.KeyName]int{
		fyne.KeyUp:       -1,
		fyne.KeyDown:     1,
		fyne.KeyPageUp:   -page,
		fyne.KeyPageDown: page,
		fyne.KeyHome:     -lines,
		fyne.KeyEnd:      lines,
	}
	switch {
	case kit.IsEnter(key) && b.editor.Sequence() != nil:
		b.host.Do(b.editor.NewState())
	case kit.IsEnter(key):
		b.host.Do(edit.AddTest())
	case lines == 0 || b.columns() == 0:
	case key == fyne.KeyUp && row == 0 && !b.isPlain:
		b.editor.SelectNodes(b.layout.Columns[b.cursor].Node.ID)
	case rowSteps[key] != 0:
		b.stepToRow(min(max(row+rowSteps[key], 0), lines-1))
	case row < 0:
	case key == fyne.KeySpace:
		b.actOnCell(row, b.cursor)
	case key == fyne.KeyLeft:
		b.moveCursor(row, -1)
	case key == fyne.KeyRight:
		b.moveCursor(row, +1)
	}
}

func (b *Board) stepToRow(row int) {
	if !kit.Held(fyne.KeyModifierShift) {
		b.selectLine(row)
		return
	}
	lines := b.editor.Lines()
	line := lines.At(row)
	if line.IsState() && line.Row == b.editor.TestRow() && b.editor.StatePlace() < 0 { // from its heading
		row = min(lines.Start(line.Row+1), lines.Len()-1)
	}
	b.pressRow(row, fyne.KeyModifierShift)
}

func (b *Board) moveCursor(row, by int) {
	const margin = 30 // keeps the next column in view
	b.cursor = min(max(b.cursor+by, 0), b.columns()-1)
	cell := b.cell(row, b.cursor).Grown(margin)
	origin := b.areas.grid.X - b.scrollX.Offset
	b.scrollX.Reveal(cell.X-origin, cell.Right()-origin)
	b.Refresh()
}

// Shift moves the selected nodes, tests or states past the next of their kind: back (-1) or forward (+1).
func (b *Board) Shift(direction int) {
	if places := b.editor.SelectedStates().Places; len(places) > 0 {
		b.shiftStates(places, direction)
		return
	}
	if rows := b.editor.SelectedRows(); len(rows) > 0 {
		b.shiftTests(rows, direction)
		return
	}
	b.shiftNodes(direction)
}

func (b *Board) shiftTests(rows []int, direction int) {
	first, last := rows[0], rows[len(rows)-1]
	switch {
	case direction < 0 && first > 0:
		b.host.Do(b.editor.MoveBefore(first - 1))
	case direction > 0 && last < b.editor.Shown().Len()-1:
		b.host.Do(b.editor.MoveBefore(last + 2))
	}
}

func (b *Board) shiftNodes(direction int) {
	state := b.editor.State()
	nodes := edit.Topmost(state.Index, state.Nodes)
	if len(nodes) == 0 {
		return
	}
	place := edit.Before(state.Index, nodes[0].ID)
	if direction > 0 {
		place = edit.After(state.Index, nodes[len(nodes)-1].ID)
	}
	place.At += direction
	if place.At >= 0 && place.At <= len(state.Index.Node(place.Parent).Children) {
		b.host.Restructure(edit.Move(state.Nodes, place))
	}
}
