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
		b.naming.chained = false
		b.editor.CancelCut()
		b.editor.SelectNodes()
	case b.editor.TestPlace() >= 0 || b.isPlain:
		b.tableKey(key)
	default:
		b.treeKey(key)
	}
}

// Delete removes the selected nodes or tests.
func (b *Board) Delete() {
	if state := b.editor.State(); len(state.Tests) > 0 {
		b.host.Do(edit.DeleteTests())
	} else if len(state.Nodes) > 0 {
		b.host.Restructure(edit.Delete(state.Nodes))
	}
}

func (b *Board) treeKey(key fyne.KeyName) {
	node := b.editor.NodeOrRoot()
	switch {
	case kit.IsEnter(key):
		b.AddSibling()
	case key == fyne.KeyTab && kit.Held(fyne.KeyModifierShift):
		b.AddAbove()
	case key == fyne.KeyTab:
		b.AddChild(edit.ChildKind(node.Kind))
	case key == fyne.KeySpace:
		b.ToggleCollapsed()
	case key == fyne.KeyDown && node.IsLeaf() && len(b.editor.Tests()) > 0:
		b.cursor = b.layout.NearestColumn(b.layout.Box(node.ID).Center().X)
		first, _ := b.rows().Visible()
		b.editor.SelectTests(b.editor.Tests()[min(first, len(b.editor.Tests())-1)].ID)
	default:
		if next := b.neighbour(node, key); next != nil {
			b.stepTo(next.ID)
		}
	}
}

func (b *Board) neighbour(node *tree.Node, key fyne.KeyName) *tree.Node {
	nodeOf := func(box *diagram.Box) *tree.Node {
		if box == nil {
			return nil
		}
		return box.Node
	}
	switch {
	case key == fyne.KeyHome || b.editor.Node() == nil && slices.Contains(arrows, key):
		return b.editor.State().Doc.Root
	case key == fyne.KeyUp:
		return b.editor.State().Index.Parent(node.ID)
	case key == fyne.KeyDown && len(node.Children) > 0:
		return node.Children[0]
	case key == fyne.KeyLeft:
		return nodeOf(b.layout.Beside(b.layout.Box(node.ID), -1))
	case key == fyne.KeyRight:
		return nodeOf(b.layout.Beside(b.layout.Box(node.ID), +1))
	default:
		return nil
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
	row := b.editor.TestPlace()
	page := max(1, int(b.areas.grid.H/b.rowHeight())-1)
	b.cursor = max(min(b.cursor, b.columns()-1), 0)
	rowSteps := map[fyne.KeyName]int{
		fyne.KeyUp:       -1,
		fyne.KeyDown:     1,
		fyne.KeyPageUp:   -page,
		fyne.KeyPageDown: page,
		fyne.KeyHome:     -tree.MaxTests,
		fyne.KeyEnd:      tree.MaxTests,
	}
	switch {
	case kit.IsEnter(key):
		b.host.Do(edit.AddTest())
	case len(b.editor.Tests()) == 0 || b.columns() == 0:
	case key == fyne.KeyUp && row == 0 && !b.isPlain:
		b.editor.SelectNodes(b.layout.Columns[b.cursor].Node.ID)
	case rowSteps[key] != 0:
		b.stepToRow(min(max(row+rowSteps[key], 0), len(b.editor.Tests())-1))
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
	if kit.Held(fyne.KeyModifierShift) {
		b.pressRow(row, fyne.KeyModifierShift)
	} else {
		b.editor.SelectTests(b.editor.Tests()[row].ID)
	}
}

func (b *Board) moveCursor(row, by int) {
	const margin = 30 // keeps the next column in view
	b.cursor = min(max(b.cursor+by, 0), b.columns()-1)
	cell := b.cell(row, b.cursor).Grown(margin)
	origin := b.areas.grid.X - b.scrollX.Offset
	b.scrollX.Reveal(cell.X-origin, cell.Right()-origin)
	b.Refresh()
}

// Shift moves the selected nodes past a sibling, or the selected tests past a test: back (-1) or forward (+1).
func (b *Board) Shift(direction int) {
	if tests := b.editor.State().SelectedTests(); len(tests) > 0 {
		b.shiftTests(tests, direction)
		return
	}
	b.shiftNodes(direction)
}

func (b *Board) shiftTests(tests []tree.Test, direction int) {
	first := b.editor.PlaceOf(tests[0].ID)
	last := b.editor.PlaceOf(tests[len(tests)-1].ID)
	switch {
	case direction < 0 && first > 0:
		b.host.Do(edit.MoveTests(first - 1))
	case direction > 0 && last < len(b.editor.Tests())-1:
		b.host.Do(edit.MoveTests(last + 2))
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
