package diagram

import (
	"espalier/draw/paint"
	"espalier/tree"
)

// Overview is a tree squeezed into an area, too small for names.
type Overview struct {
	*Tree
	Area paint.Rect
}

// Map returns where a part of the tree appears. That is never too small to be seen.
func (o Overview) Map(r paint.Rect) paint.Rect {
	x, y := o.Area.W/o.Size.X, o.Area.H/o.Size.Y
	return paint.Rect{X: o.Area.X + r.X*x, Y: o.Area.Y + r.Y*y, W: max(r.W*x, 1), H: max(r.H*y, 1)}
}

// TreePoint maps from the overview to the tree.
func (o Overview) TreePoint(p paint.Point) paint.Point {
	return paint.Point{X: (p.X - o.Area.X) / o.Area.W * o.Size.X, Y: (p.Y - o.Area.Y) / o.Area.H * o.Size.Y}
}

// BranchRect returns where a box with all that is under it appears, at the full height of the overview.
func (o Overview) BranchRect(box *Box) paint.Rect {
	return o.Map(paint.Rect{X: box.left, W: box.width, H: o.Size.Y})
}

// Paint draws each node as a patch.
func (o Overview) Paint(p paint.Painter, palette *paint.Palette) {
	for at := range o.Boxes {
		box := &o.Boxes[at]
		color := palette.Branch
		if box.isOutput {
			color = OutputColor(palette)
		}
		if box.Node.Kind == tree.Class {
			color = paint.Faded(color, 0.45)
		}
		p.Box(o.Map(box.Rect), paint.Shape{Fill: color})
	}
}
