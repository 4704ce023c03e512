package board

import (
	"espalier/draw/diagram"
	"espalier/draw/paint"
	"espalier/tree"
	"espalier/ui/kit"
)

// Where classes are too small for their names, the names of the leaves alternate between a few lines under the tree.
const (
	staggeredLines, staggeredLineHeight = 3, 13
)

// staggeredHeight is the room that the names take under the tree.
func (b *Board) staggeredHeight() float32 {
	if b.zoom >= diagram.SmallestLabelledZoom {
		return 0
	}
	return staggeredLines*staggeredLineHeight + 2
}

func (b *Board) paintStaggeredNames(p paint.Painter, view diagram.View) {
	const widest = 90
	if b.staggeredHeight() == 0 {
		return
	}
	columns := b.layout.Columns
	palette := kit.Palette()
	first := b.layout.ColumnsFrom(view.TreeX(view.Visible.X - widest))
	for i := first; i < len(columns); i++ {
		x := view.X(columns[i].X)
		if x >= view.Visible.Right()+widest {
			return
		}
		room := float32(widest)
		for _, neighbour := range []int{i - staggeredLines, i + staggeredLines} {
			if neighbour >= 0 && neighbour < len(columns) {
				distance := max(columns[neighbour].X-columns[i].X, columns[i].X-columns[neighbour].X)
				room = min(room, distance*b.zoom-3)
			}
		}
		label := paint.Label{Font: paint.Font{Size: 10}, Color: palette.Ink, Align: paint.Center}
		if b.editor.Insights.Diagnosis.Impossible[columns[i].Node.ID] {
			label.Color = palette.Danger
		}
		name := kit.Measure.Shorten(columns[i].Node.Name, label.Font, room)
		width := kit.Measure(name, label.Font)
		area := paint.Rect{
			X: max(min(x-width/2, view.X(b.layout.Size.X)-width), view.X(0)),
			Y: view.Y(b.layout.Size.Y) + staggeredLineHeight*float32(i%staggeredLines),
			W: width,
			H: staggeredLineHeight,
		}
		p.Box(area, paint.Shape{Fill: palette.Paper})
		p.Text(name, area.Center(), label)
	}
}

// paintNameTag names the node or column under the mouse, or else the selected node,
// if the tree is too small to read.
func (b *Board) paintNameTag(p paint.Painter) {
	const readableZoom, widest = 0.6, 320
	if b.isPlain || b.zoom >= readableZoom || b.naming.field.Visible() {
		return
	}
	id := b.hoveredNode()
	if node := b.editor.Node(); id == 0 && node != nil {
		id = node.ID
	}
	box := b.layout.Box(id)
	if box == nil || box.Node == b.editor.State().Doc.Root || !b.view().Rect(box).Overlaps(b.areas.top) {
		return
	}
	under := b.view().Rect(box)
	name := box.Node.Name
	if box.Node.Kind == tree.Class {
		name = b.editor.State().Index.Describe(id)
	}
	name = kit.Measure.Shorten(name, kit.Body, widest)
	tag := paint.Rect{Y: under.Bottom() + 6, W: kit.Measure(name, kit.Body) + 14, H: 22}
	tag.X = max(min(under.Center().X-tag.W/2, b.areas.whole.W-tag.W-2), 2)
	p.Box(tag, paint.Shape{Fill: kit.Palette().Accent, Radius: 5})
	p.Text(name, tag.Center(), paint.Label{Font: kit.Body, Color: kit.Palette().OnAccent, Align: paint.Center})
}
