package board

import (
	"slices"

	"espalier/draw/paint"
)

// Zoom goes in fixed steps, since each new text size is rendered again.
var zooms = []float32{0.02, 0.05, 0.1, 0.2, 0.3, 0.37, 0.45, 0.52, 0.6, 0.7, 0.8, 0.9, 1, 1.25, 1.5, 2}

// smallestFirstZoom is how far the board zooms out by itself; names are still easy to read.
const smallestFirstZoom = 0.8

// Zoom returns the scale at which the tree is shown.
func (b *Board) Zoom() float32 { return b.zoom }

// ZoomBy zooms a number of steps in or out, around the selected node or the middle.
func (b *Board) ZoomBy(steps int) {
	around := b.areas.top.Center()
	if node := b.editor.Node(); node != nil && b.layout.Box(node.ID) != nil {
		if center := b.view().Rect(b.layout.Box(node.ID)).Center(); b.areas.top.Contains(center) {
			around = center
		}
	}
	b.zoomAround(steps, around)
}

func (b *Board) zoomAround(steps int, p paint.Point) {
	view := b.view()
	x := view.TreeX(p.X)
	y := (p.Y - view.Origin.Y) / b.zoom
	b.setZoom(zooms[min(max(slices.Index(zooms, b.zoom)+steps, 0), len(zooms)-1)])
	b.scrollX.By(b.view().X(x) - p.X)
	b.scrollTree.By(b.view().Y(y) - p.Y)
	b.Refresh()
}

func (b *Board) setZoom(zoom float32) {
	if b.isPlain {
		return
	}
	firstRow := b.scrollTests.Offset / b.rowHeight()
	b.zoom = zoom
	b.wantsFit = false
	b.scrollTests.Offset = firstRow * b.rowHeight()
	b.divide()
	b.OnZoom()
}

// ResetZoom shows the tree at its natural size.
func (b *Board) ResetZoom() { b.ZoomBy(slices.Index(zooms, 1) - slices.Index(zooms, b.zoom)) }

// Fit zooms so that the whole tree is in view.
func (b *Board) Fit() {
	b.fit(zooms[0])
	b.Refresh()
}

func (b *Board) fit(smallest float32) {
	for at := slices.Index(zooms, 1); at >= 0 && zooms[at] >= smallest; at-- {
		b.setZoom(zooms[at])
		if !b.scrollX.CanScroll() && !b.scrollTree.CanScroll() {
			return
		}
	}
}

// chooseFirstZoom fits a tree if it stays readable, and else shows its leaves.
func (b *Board) chooseFirstZoom() {
	b.fit(smallestFirstZoom)
	if b.hasTable() {
		b.scrollTree.By(b.layout.Size.Y)
	}
}
