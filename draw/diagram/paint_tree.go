package diagram

import (
	"strings"

	"espalier/draw/paint"
	"espalier/tree"
)

// SmallestLabelledZoom is the zoom below which names would be unreadable, and are left out.
const SmallestLabelledZoom = 0.45

// From this zoom on, there is room for the names of classifications, but not inside their boxes.
const smallestNamedZoom = 0.2

// Look is what a drawing shows besides the tree. Only the palette is required.
type Look struct {
	Palette *paint.Palette
	Figures *Figures
	// Impossible classes are struck through, and Dimmed nodes are pale.
	Impossible, Dimmed map[tree.NodeID]bool
}

// PaintBranches draws the lines between the nodes, and from the leaves down to a y of the surface.
func (v View) PaintBranches(p paint.Painter, look Look, downTo float32) {
	line := func(x0, y0, x1, y1 float32, color paint.Color) {
		if (paint.Rect{X: x0, Y: y0, W: x1 - x0, H: y1 - y0}).Overlaps(v.Visible) && (x1 > x0 || y1 > y0) {
			x0 = max(x0, v.Visible.X-1)
			x1 = min(x1, v.Visible.Right()+1)
			p.Line(paint.Point{X: x0, Y: y0}, paint.Point{X: x1, Y: y1}, 1, color)
		}
	}
	v.eachVisible(0, func(box *Box) {
		r := v.Rect(box)
		if len(box.children) == 0 {
			if box.Collapsed || box.Node.Kind == tree.Class {
				line(r.Center().X, r.Bottom(), r.Center().X, downTo, look.Palette.Ruling)
			}
			return
		}
		const barHeight = 0.4 * levelGap // above the children, which leaves room for the parent's handle
		bar := v.Y(v.levels[box.Depth+1].top - barHeight)
		left, right := r.Center().X, r.Center().X
		line(left, r.Bottom(), left, bar, look.Palette.Branch)
		for _, at := range box.children {
			child := v.Rect(&v.Boxes[at])
			x := child.Center().X
			line(x, bar, x, child.Y, look.Palette.Branch)
			left = min(left, x)
			right = max(right, x)
		}
		line(left, bar, right, bar, look.Palette.Branch)
	})
}

// PaintNodes draws the root in a thick rounded box, compositions in thick boxes,
// classifications in thin ones and classes as bare text.
func (v View) PaintNodes(p paint.Painter, look Look) {
	v.eachVisible(0, func(box *Box) {
		r := v.Rect(box)
		if !r.Overlaps(v.Visible) {
			return
		}
		ink := look.Palette.Ink
		if look.Dimmed[box.Node.ID] || look.Impossible[box.Node.ID] {
			ink = paint.Faded(ink, 0.5)
		}
		thin := paint.Shape{Fill: look.Palette.Paper, Stroke: ink, Width: 1}
		thick := thin
		thick.Width = max(1, 2.5*v.Zoom)
		textTop := r.Y + 5*v.Zoom
		switch {
		case v.Zoom < SmallestLabelledZoom && v.Zoom >= smallestNamedZoom && box.Node.Kind != tree.Class:
			v.paintNameOnly(p, look, box, r)
		case box.Depth == 0:
			thick.Radius = 12 * v.Zoom
			p.Box(r, thick)
		case box.Node.Kind == tree.Composition:
			p.Box(r, thick)
		case box.Node.Kind == tree.Classification:
			p.Box(r, thin)
		default:
			textTop = r.Y + 2*v.Zoom
			v.paintClass(p, look, box, r)
		}
		if v.Zoom >= SmallestLabelledZoom {
			v.paintName(p, look, box, r, textTop, ink)
		}
		if box.Collapsed {
			v.PaintHandle(p, look, box)
		}
	})
}

// paintName writes the lines of a name from top downwards, and strikes them through if the class is impossible.
func (v View) paintName(p paint.Painter, look Look, box *Box, r paint.Rect, top float32, ink paint.Color) {
	label := paint.Label{Font: fontOf(box.Node), Color: ink, Align: paint.Center}
	label.Size *= v.Zoom
	for i, line := range box.Lines {
		y := top + (float32(i)+0.5)*lineHeight*v.Zoom
		p.Text(line, paint.Point{X: r.Center().X, Y: y}, label)
		if look.Impossible[box.Node.ID] {
			p.Line(paint.Point{X: r.X + 2, Y: y}, paint.Point{X: r.Right() - 2, Y: y}, 1.5, look.Palette.Danger)
		}
	}
}

// paintNameOnly writes a name at the smallest readable size, over the width of its branch.
func (v View) paintNameOnly(p paint.Painter, look Look, box *Box, r paint.Rect) {
	label := paint.Label{Font: fontOf(box.Node), Color: look.Palette.Ink, Align: paint.Center}
	label.Size = 9.5
	name := v.measure.Shorten(box.Node.Name, label.Font, (box.width+branchGap)*v.Zoom)
	width := v.measure(name, label.Font)
	p.Box(paint.Rect{X: r.Center().X - width/2, Y: r.Y, W: width, H: r.H}, paint.Shape{Fill: look.Palette.Paper})
	p.Text(name, r.Center(), label)
}

// paintClass draws what lies behind and under the name of a class.
func (v View) paintClass(p paint.Painter, look Look, box *Box, r paint.Rect) {
	const hottest = 0.75 // the opacity for the highest weight, on which the name is still readable
	caption := ""
	label := paint.Label{
		Font:  paint.Font{Size: captionSize * v.Zoom},
		Color: paint.Faded(look.Palette.Ink, 0.8),
		Align: paint.Center,
	}
	if look.Figures != nil {
		var heat float32
		caption, heat = look.Figures.Of(box.Node)
		p.Box(r, paint.Shape{Fill: paint.Faded(look.Palette.Heat, hottest*heat), Radius: 4 * v.Zoom})
	} else if v.Zoom < SmallestLabelledZoom {
		p.Box(r, paint.Shape{Fill: look.Palette.Ruling})
	}
	if box.Node.Invalid {
		label.Italic = true
		caption = strings.TrimSpace("bad input " + caption)
	}
	if caption != "" && v.Zoom >= SmallestLabelledZoom {
		p.Text(caption, paint.Point{X: r.Center().X, Y: r.Bottom() - (captionHeight/2+2)*v.Zoom}, label)
	}
}

// PaintHandle draws the button of a box: a plus if it is collapsed, else a minus.
func (v View) PaintHandle(p paint.Painter, look Look, box *Box) {
	r := v.Handle(box)
	center := r.Center()
	arm := r.W / 4
	ink := look.Palette.Ink
	p.Box(r, paint.Shape{Fill: look.Palette.Paper, Stroke: look.Palette.Branch, Width: 1, Radius: r.W / 2})
	p.Line(paint.Point{X: center.X - arm, Y: center.Y}, paint.Point{X: center.X + arm, Y: center.Y}, 1, ink)
	if box.Collapsed {
		p.Line(paint.Point{X: center.X, Y: center.Y - arm}, paint.Point{X: center.X, Y: center.Y + arm}, 1, ink)
	}
}
