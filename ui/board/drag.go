package board

import (
	"slices"

	"fyne.io/fyne/v2"

	"espalier/draw/paint"
	"espalier/tree"
	"espalier/tree/edit"
	"espalier/ui/kit"
)

// dragThreshold is how far the mouse may move during a click.
const dragThreshold = 5

// dropBar is the thickness of the bar that shows where something would be dropped.
const dropBar = 3

type gestureKind uint8

const (
	idle gestureKind = iota
	pressed
	scrolling
	panning
	movingNodes
	movingTests
	resizing
	usingMinimap
)

// gesture is what the mouse is doing while a button is down.
type gesture struct {
	kind gestureKind
	// from is where the button went down, on spot; plain says that it was the main one, without modifiers.
	from     paint.Point
	spot     spot
	plain    bool
	scroller *kit.Scroller
	// test is that of the row on which the button went down, if any.
	test tree.TestID

	// drop is the edit that releasing the button would make, if any, and hint shows where.
	drop edit.Edit
	hint paint.Rect
}

// hasPressedRowMoved reports whether another test has come under the mouse since its button went down.
func (b *Board) hasPressedRowMoved() bool {
	g, lines := &b.gesture, b.editor.Lines()
	return g.test != 0 && (g.spot.row >= lines.Len() || lines.At(g.spot.row).Test.ID != g.test)
}

// Dragged implements [fyne.Draggable].
func (b *Board) Dragged(event *fyne.DragEvent) {
	g := &b.gesture
	p := kit.PointOf(event.Position)
	by := paint.Point{X: event.Dragged.DX, Y: event.Dragged.DY}
	if g.kind == pressed && !g.from.Around(dragThreshold).Contains(p) {
		g.kind = panning
		switch {
		case g.plain && g.spot.part == onNode && g.spot.node != b.top().ID:
			g.kind = movingNodes
		case g.plain && g.spot.part == onRow && b.areas.gutter.Contains(g.from):
			g.kind = movingTests
		}
	}
	switch g.kind {
	case scrolling:
		g.scroller.Drag(by)
	case resizing:
		b.resize(g.spot, p.X)
	case usingMinimap:
		b.centerOn(p)
	case panning:
		b.pan(g.from, paint.Point{X: -by.X, Y: -by.Y})
		return
	case movingNodes:
		b.scrollX.By(autoScroll(p.X, b.areas.top.X, b.areas.top.Right()))
		b.scrollTree.By(autoScroll(p.Y, b.areas.top.Y, b.areas.top.Bottom()))
		g.drop, g.hint = b.nodeDrop(p)
	case movingTests:
		b.scrollTests.By(autoScroll(p.Y, b.areas.grid.Y, b.areas.grid.Bottom()))
		g.drop, g.hint = b.testDrop(p)
	}
	b.Refresh()
}

// autoScroll returns how far to scroll when something is dragged near or past the ends of a range.
func autoScroll(at, start, end float32) float32 {
	const edge = 16    // scrolling starts inside the range, since the window may end there
	const fastest = 40 // for each mouse event, so that the user can still follow
	return min(max(at-end+edge, 0), fastest) + max(min(at-start-edge, 0), -fastest)
}

// DragEnd implements [fyne.Draggable].
func (b *Board) DragEnd() {
	g := b.gesture
	if g.kind == pressed {
		return // the mouse hardly moved, so MouseUp makes it a click
	}
	b.gesture = gesture{}
	switch {
	case g.drop.Apply == nil:
	case g.kind == movingNodes:
		b.host.Restructure(g.drop)
	default:
		b.host.Do(g.drop)
	}
	b.Refresh()
}

// nodeDrop moves the selected nodes into the node under the mouse if they fit there, and else beside it.
func (b *Board) nodeDrop(p paint.Point) (edit.Edit, paint.Rect) {
	const reach = 24 // so that a drop in the gap between two nodes counts
	state := b.editor.State()
	view := b.view()
	box := view.BoxAt(p, reach)
	moved := edit.Topmost(state.Index, state.Nodes)
	holdsTarget := func(node *tree.Node) bool { return state.Index.IsWithin(box.Node.ID, node.ID) }
	if box == nil || len(moved) == 0 || slices.ContainsFunc(moved, holdsTarget) {
		return edit.Edit{}, paint.Rect{}
	}
	r := view.Rect(box)
	parent := state.Index.Parent(box.Node.ID)
	fitsBeside := box.Depth > 0 && edit.CanHold(parent.Kind, moved[0].Kind)
	along := (p.X - r.X) / r.W // from the sibling before (0) to the one after (1)
	before := paint.Rect{X: r.X - 1 - dropBar, Y: r.Y - 4, W: dropBar, H: r.H + 8}
	after := paint.Rect{X: r.Right() + 1, Y: before.Y, W: dropBar, H: before.H}
	if box.IsStacked {
		along = (p.Y - r.Y) / r.H
		before = paint.Rect{X: r.X - 4, Y: r.Y - dropBar/2, W: r.W + 8, H: dropBar}
		after = paint.Rect{X: before.X, Y: r.Bottom() - dropBar/2, W: before.W, H: dropBar}
	}
	onEdge := along < 0.25 || along > 0.75
	switch {
	case edit.CanHold(box.Node.Kind, moved[0].Kind) && (!fitsBeside || !onEdge):
		return edit.Move(state.Nodes, edit.Inside(box.Node)), r.Grown(5)
	case !fitsBeside:
		return edit.Edit{}, paint.Rect{}
	case along < 0.5:
		return edit.Move(state.Nodes, edit.Before(state.Index, box.Node.ID)), before
	default:
		return edit.Move(state.Nodes, edit.After(state.Index, box.Node.ID)), after
	}
}

// testDrop moves the selected tests or states to the gap under the mouse. For sorted tests, it only says why not.
func (b *Board) testDrop(p paint.Point) (edit.Edit, paint.Rect) {
	rows := b.rows()
	lines := b.editor.Lines()
	y := min(max(p.Y, b.areas.grid.Y), b.areas.grid.Bottom())
	gap := min(max(rows.At(y+rows.Height/2), 0), rows.Count)
	if !b.editor.SelectedStates().IsEmpty() {
		return b.stateDrop(gap)
	}
	before := b.editor.Shown().Len()
	if gap < lines.Len() {
		before = lines.At(gap).Row
		if gap-lines.Start(before) > lines.Start(before+1)-gap { // nearer to the end of a sequence
			before++
		}
	}
	var hint paint.Rect
	if b.editor.View().Sort.IsZero() {
		hint = b.gapHint(lines.Start(before))
	}
	return b.editor.MoveBefore(before), hint
}

// gapHint returns the bar above a line.
func (b *Board) gapHint(line int) paint.Rect {
	rows := b.rows()
	return paint.Rect{Y: rows.Middle(line) - rows.Height/2 - 1, W: b.areas.whole.W, H: dropBar}
}

func (b *Board) paintDrop(p paint.Painter) {
	if b.gesture.hint.W > 0 {
		accent := kit.Palette().Accent
		p.Box(b.gesture.hint, paint.Shape{Fill: paint.Faded(accent, 0.2), Stroke: accent, Width: 2, Radius: 6})
	}
}
