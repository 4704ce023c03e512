package board

import (
	"slices"

	"espalier/draw/diagram"
	"espalier/draw/paint"
)

// Zoom goes in fixed steps, since each new text size is rendered again.
var zooms = []float32{0.2, 0.3, 0.37, 0.45, 0.52, 0.6, 0.7, 0.8, 0.85, 0.9, 1, 1.25, 1.5, 2}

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
	if b.isPlain {
		return
	}
	view := b.view()
	x := view.TreeX(p.X)
	y := (p.Y - view.Origin.Y) / b.zoom
	zoom := zooms[min(max(slices.Index(zooms, b.zoom)+steps, 0), len(zooms)-1)]
	if b.IsCompact() {
		zoom = max(zoom, diagram.SmallestLabelledZoom) // it has no room for names that are larger than their nodes
	}
	b.fitting.isDue = false
	b.fitting.followsSize = false
	b.setZoom(zoom)
	b.scrollX.By(b.view().X(x) - p.X)
	b.scrollTree.By(b.view().Y(y) - p.Y)
	b.Refresh()
}

func (b *Board) setZoom(zoom float32) {
	firstRow := b.scrollTests.Offset / b.rowHeight()
	b.zoom = zoom
	b.forgetHover()
	b.scrollTests.Offset = firstRow * b.rowHeight()
	b.divide()
	b.OnZoom()
}

// ResetZoom shows the tree at its natural size.
func (b *Board) ResetZoom() { b.ZoomBy(slices.Index(zooms, 1) - slices.Index(zooms, b.zoom)) }
