package board

import (
	"espalier/draw/diagram"
	"espalier/draw/paint"
	"espalier/ui/kit"
)

// The minimap is a strip under the board. It takes the place of the scroll bar while the tree is too wide.
const minimapHeight, minimapNamesHeight = 46, 14

func (b *Board) hasMinimap() bool { return b.areas.minimap.H > 0 }

func (b *Board) overview() diagram.Overview {
	area := b.areas.minimap.Grown(-3)
	area.Y += minimapNamesHeight - 3
	area.H -= minimapNamesHeight - 3
	return diagram.Overview{Tree: b.layout, Area: area}
}

// minimapPicture is all that the picture of the minimap depends on.
type minimapPicture struct {
	overview diagram.Overview
	palette  *paint.Palette
}

// paintMinimapPicture draws the part that stays as it is while the user scrolls.
func (b *Board) paintMinimapPicture(p paint.Painter) {
	p.Box(b.areas.minimap, paint.Shape{Fill: kit.Palette().Panel})
	b.overview().Paint(p, kit.Palette())
}

// paintMinimap names the top branches, and shows the selection and what is in view.
func (b *Board) paintMinimap(p paint.Painter) {
	if !b.hasMinimap() {
		return
	}
	palette := kit.Palette()
	strip := b.areas.minimap
	overview := b.overview()
	p.Line(paint.Point{X: strip.X, Y: strip.Y}, paint.Point{X: strip.Right(), Y: strip.Y}, 1, palette.Ruling)
	b.paintMinimapNames(p, overview)
	if node := b.editor.Node(); node != nil && b.layout.Box(node.ID) != nil {
		dot := overview.Map(b.layout.Box(node.ID).Rect).Center().Around(3)
		p.Box(dot, paint.Shape{Fill: palette.Accent, Radius: 3})
	}
	inView := overview.Map(paint.Rect{
		X: b.scrollX.Offset / b.zoom,
		Y: b.scrollTree.Offset / b.zoom,
		W: b.areas.top.W / b.zoom,
		H: min(b.areas.top.H/b.zoom, b.layout.Size.Y),
	})
	frame := paint.Shape{Fill: paint.Faded(palette.Accent, 0.12), Stroke: palette.Accent, Width: 1.5, Radius: 3}
	p.Box(inView.Grown(2), frame)
}

// paintMinimapNames writes as many names of the top branches as there is room for.
func (b *Board) paintMinimapNames(p paint.Painter, overview diagram.Overview) {
	const widest, gap = 110, 10
	label := kit.Faint(paint.Font{Size: 10})
	var free float32 // where the last name ends
	for _, child := range b.top().Children {
		box := b.layout.Box(child.ID)
		if box == nil || overview.BranchRect(box).X < free {
			continue
		}
		branch := overview.BranchRect(box)
		name := kit.Measure.Shorten(child.Name, label.Font, max(widest, branch.W-gap))
		free = branch.X + kit.Measure(name, label.Font) + gap
		if free-gap <= b.areas.minimap.Right() {
			p.Text(name, paint.Point{X: branch.X, Y: b.areas.minimap.Y + minimapNamesHeight/2}, label)
		}
	}
}

// centerOn scrolls to what a point of the minimap shows.
func (b *Board) centerOn(p paint.Point) {
	target := b.overview().TreePoint(p)
	view := b.view()
	b.scrollX.By(view.X(target.X) - view.Visible.Center().X)
	b.scrollTree.By(view.Y(target.Y) - view.Visible.Center().Y)
}

// minimapTip names the classification that is nearest to a point of the minimap.
func (b *Board) minimapTip(p paint.Point) string {
	if len(b.layout.Columns) == 0 {
		return ""
	}
	index := b.editor.State().Index
	node := b.layout.Columns[b.layout.NearestColumn(b.overview().TreePoint(p).X)].Node
	if node.IsLeaf() {
		node = index.Parent(node.ID)
	}
	return node.Name
}
