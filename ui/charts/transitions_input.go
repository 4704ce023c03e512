package charts

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"espalier/draw/paint"
	"espalier/tree"
	"espalier/ui/kit"
)

var _ interface {
	fyne.Focusable
	fyne.Draggable
	fyne.Scrollable
	desktop.Mouseable
	desktop.Hoverable
} = (*TransitionGrid)(nil)

func (g *TransitionGrid) cellAt(position fyne.Position) (c cell, ok bool) {
	p := kit.PointOf(position)
	if !g.body.Contains(p) {
		return cell{}, false
	}
	c = g.nearest(p)
	return c, g.rectOf(c).Contains(p)
}

func (g *TransitionGrid) point(c cell) {
	if c != g.pointed {
		g.pointed = c
		g.Refresh()
		g.OnPoint(g.Pointed())
	}
}

// MouseIn implements [desktop.Hoverable].
func (g *TransitionGrid) MouseIn(event *desktop.MouseEvent) { g.MouseMoved(event) }

// MouseMoved implements [desktop.Hoverable].
func (g *TransitionGrid) MouseMoved(event *desktop.MouseEvent) {
	g.Painted.MouseMoved(event)
	if c, ok := g.cellAt(event.Position); ok {
		g.point(c)
	}
}

// MouseOut implements [desktop.Hoverable].
func (g *TransitionGrid) MouseOut() {
	g.Painted.MouseOut()
	g.point(g.cursor)
}

// MouseDown implements [desktop.Mouseable].
func (g *TransitionGrid) MouseDown(event *desktop.MouseEvent) {
	kit.Focus(g)
	g.grabbed = nil
	for _, scroller := range []*kit.Scroller{&g.scrollX, &g.scrollY} {
		if grabbed := scroller.Grab(kit.PointOf(event.Position)); grabbed {
			g.grabbed = scroller
			g.Refresh()
			return
		}
	}
	if c, ok := g.cellAt(event.Position); ok && event.Button == desktop.MouseButtonPrimary {
		g.cursor = c
		g.pick()
	}
}

// MouseUp implements [desktop.Mouseable].
func (*TransitionGrid) MouseUp(*desktop.MouseEvent) {}

// Dragged implements [fyne.Draggable].
func (g *TransitionGrid) Dragged(event *fyne.DragEvent) {
	if g.grabbed != nil {
		g.grabbed.Drag(paint.Point{X: event.Dragged.DX, Y: event.Dragged.DY})
		g.Refresh()
	}
}

// DragEnd implements [fyne.Draggable].
func (g *TransitionGrid) DragEnd() { g.grabbed = nil }

// Scrolled implements [fyne.Scrollable].
func (g *TransitionGrid) Scrolled(event *fyne.ScrollEvent) {
	by := paint.Point{X: -event.Scrolled.DX * kit.WheelSpeed, Y: -event.Scrolled.DY * kit.WheelSpeed}
	if kit.Held(fyne.KeyModifierShift) || !g.scrollY.CanScroll() {
		by = paint.Point{X: by.X + by.Y}
	}
	g.scrollX.By(by.X)
	g.scrollY.By(by.Y)
	g.Refresh()
}

// TypedRune implements [fyne.Focusable].
func (*TransitionGrid) TypedRune(rune) {}

// TypedKey implements [fyne.Focusable].
func (g *TransitionGrid) TypedKey(event *fyne.KeyEvent) {
	switch step, moves := cursorSteps[event.Name]; {
	case moves:
		g.moveCursor(cell{g.cursor.row + step.row, g.cursor.column + step.column})
	case event.Name == fyne.KeySpace:
		g.pick()
	default:
		kit.PassOn(g, event)
	}
}

// MoveTo puts the cursor on a change between two classes, if the grid has both.
func (g *TransitionGrid) MoveTo(t tree.Transition) {
	placeOf := func(id tree.NodeID) int {
		return slices.IndexFunc(g.classes(), func(class *tree.Node) bool { return class.ID == id })
	}
	if from, to := placeOf(t.From), placeOf(t.To); from >= 0 && to >= 0 {
		g.moveCursor(cell{row: from + 1, column: to})
	}
}

func (g *TransitionGrid) moveCursor(to cell) {
	g.cursor = g.within(to)
	x, y := g.size.X*float32(g.cursor.column), g.size.Y*float32(g.cursor.row)
	g.scrollX.Reveal(x, x+g.size.X+kit.ScrollerWidth)
	g.scrollY.Reveal(y, y+g.size.Y+kit.ScrollerWidth)
	g.point(g.cursor)
	g.Refresh()
}

func (g *TransitionGrid) pick() {
	g.point(g.cursor)
	g.OnPick(g.Pointed())
}
