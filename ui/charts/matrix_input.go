package charts

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"espalier/analysis"
	"espalier/tree"
	"espalier/ui/kit"
)

var _ interface {
	fyne.Tappable
	fyne.Focusable
	desktop.Hoverable
} = (*Matrix)(nil)

// cell is a pair of places among the leaves.
type cell struct{ row, column int }

func (m *Matrix) cellAt(position fyne.Position) (c cell, ok bool) {
	if m.leaves() == 0 || !m.grid.Contains(kit.PointOf(position)) {
		return cell{}, false
	}
	leaves := float32(m.leaves())
	c.row = int(min(leaves*(position.Y-m.grid.Y)/m.grid.H, leaves-1))
	c.column = int(min(leaves*(position.X-m.grid.X)/m.grid.W, leaves-1))
	return c, true
}

func (m *Matrix) leaves() int {
	if m.SoFar == nil {
		return 0
	}
	return len(m.SoFar.Leaves)
}

// within returns the nearest cell that the matrix has.
func (m *Matrix) within(c cell) cell {
	last := m.leaves() - 1
	return cell{max(min(c.row, last), 0), max(min(c.column, last), 0)}
}

var pairStateNames = [...]string{
	analysis.Excluded:  "impossible",
	analysis.Uncovered: "not yet covered",
	analysis.Covered:   "covered",
}

// describe tells of a cell, and of what picking it in some way does.
func (m *Matrix) describe(c cell, picking string) {
	index := m.SoFar.Index
	first, second := m.SoFar.Leaves[c.row].ID, m.SoFar.Leaves[c.column].ID
	state := m.SoFar.Pair(c.row, c.column)
	text := index.Describe(first) + " with " + index.Describe(second) + ": " + pairStateNames[state]
	if state != analysis.Excluded {
		text += " · " + picking + " forbids it"
	} else if index.Parent(first) != index.Parent(second) {
		text += " · " + picking + " allows it"
	}
	m.OnHover(text)
}

func (m *Matrix) pick(c cell) {
	if c.row != c.column {
		m.OnPick(m.SoFar.Leaves[c.row].ID, m.SoFar.Leaves[c.column].ID)
	}
}

// MouseMoved implements [desktop.Hoverable].
func (m *Matrix) MouseMoved(event *desktop.MouseEvent) {
	m.Painted.MouseMoved(event)
	c, ok := m.cellAt(event.Position)
	switch {
	case !ok:
		m.OnHover("")
	case m.hovered == nil || c != *m.hovered: // or the outcome of a click would be gone before it is read
		m.describe(c, "a click")
	}
	m.hovered = nil
	if ok {
		m.hovered = &c
	}
}

// MouseIn implements [desktop.Hoverable].
func (m *Matrix) MouseIn(event *desktop.MouseEvent) { m.MouseMoved(event) }

// MouseOut implements [desktop.Hoverable].
func (m *Matrix) MouseOut() {
	m.Painted.MouseOut()
	m.hovered = nil
	m.OnHover("")
}

// Tapped implements [fyne.Tappable].
func (m *Matrix) Tapped(event *fyne.PointEvent) {
	if c, ok := m.cellAt(event.Position); ok {
		m.cursor = c
		kit.Focus(m)
		m.Refresh()
		m.pick(c)
	}
}

// TypedRune implements [fyne.Focusable].
func (*Matrix) TypedRune(rune) {}

var cursorSteps = map[fyne.KeyName]cell{
	fyne.KeyUp: {row: -1}, fyne.KeyDown: {row: 1}, fyne.KeyLeft: {column: -1}, fyne.KeyRight: {column: 1},
	fyne.KeyPageUp: {row: -10}, fyne.KeyPageDown: {row: 10},
	fyne.KeyHome: {column: -tree.MaxNodes}, fyne.KeyEnd: {column: tree.MaxNodes},
}

// TypedKey implements [fyne.Focusable].
func (m *Matrix) TypedKey(event *fyne.KeyEvent) {
	step, moves := cursorSteps[event.Name]
	m.cursor = m.within(m.cursor)
	switch {
	case m.leaves() > 0 && moves:
		m.cursor = m.within(cell{m.cursor.row + step.row, m.cursor.column + step.column})
		m.describe(m.cursor, "Space")
		m.Refresh()
	case m.leaves() > 0 && (event.Name == fyne.KeySpace || kit.IsEnter(event.Name)):
		m.pick(m.cursor)
	default:
		kit.PassOn(m, event)
	}
}
