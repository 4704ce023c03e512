package diagram

import (
	"espalier/draw/paint"
	"espalier/tree"
)

// View is a laid-out tree as it appears on some surface.
type View struct {
	*Tree
	// Origin is where the tree's top left corner lies on the surface.
	Origin paint.Point
	Zoom   float32
	// Visible is the part of the surface that shows the tree.
	Visible paint.Rect
}

// X maps from the tree to the surface.
func (v View) X(x float32) float32 { return v.Origin.X + x*v.Zoom }

// Y maps from the tree to the surface.
func (v View) Y(y float32) float32 { return v.Origin.Y + y*v.Zoom }

// TreeX maps from the surface to the tree.
func (v View) TreeX(x float32) float32 { return (x - v.Origin.X) / v.Zoom }

// fontSize scales the size of a font. A zoomed size is rounded down, as the window's text is as wide
// as that of the next whole size, and would not fit its box.
func (v View) fontSize(size float32) float32 {
	if v.Zoom == 1 {
		return size
	}
	return float32(int(size * v.Zoom))
}

// Rect returns where a box appears. A parent slides along its children to stay in view,
// so that the classes of a wide tree are never seen without what they belong to.
func (v View) Rect(box *Box) paint.Rect {
	inView := min(max(box.X, v.TreeX(v.Visible.X)+Margin), v.TreeX(v.Visible.Right())-Margin-box.W)
	x := min(max(inView, box.leftmost), box.rightmost)
	return paint.Rect{X: v.X(x), Y: v.Y(box.Y), W: box.W * v.Zoom, H: box.H * v.Zoom}
}

// Span returns where a box's branch starts and ends, from the tree's left edge.
func (v View) Span(box *Box) (start, end float32) {
	return box.left * v.Zoom, (box.left + box.width) * v.Zoom
}

// eachVisible visits the boxes of which some part of the branch is in view.
func (v View) eachVisible(at int, visit func(*Box)) {
	box := &v.Boxes[at]
	if v.X(box.left) > v.Visible.Right() || v.X(box.left+box.width) < v.Visible.X {
		return
	}
	visit(box)
	for _, child := range box.children {
		v.eachVisible(child, visit)
	}
}

// BoxAt returns the box at a point of the surface, or the nearest within a margin, or nil.
func (v View) BoxAt(p paint.Point, margin float32) *Box {
	var nearest *Box
	v.eachVisible(0, func(box *Box) {
		r := v.Rect(box)
		if distance := max(r.X-p.X, p.X-r.Right(), r.Y-p.Y, p.Y-r.Bottom()); distance <= margin {
			nearest = box
			margin = distance
		}
	})
	return nearest
}

const handleRadius = 6

// Handle returns where the button that expands or collapses a box appears.
func (v View) Handle(box *Box) paint.Rect {
	r := v.Rect(box)
	radius := handleRadius * v.Zoom
	if v.options.IsCompact() {
		return paint.Point{X: r.Right() + radius, Y: r.Center().Y}.Around(radius)
	}
	return paint.Point{X: r.Center().X, Y: r.Bottom() + radius}.Around(radius)
}

// Foot returns where the lines to a box's children start, or its column.
func (v View) Foot(box *Box) paint.Point {
	r := v.Rect(box)
	foot := paint.Point{X: r.X + box.port*v.Zoom, Y: r.Bottom()}
	if v.hasDot(box) {
		foot.Y = v.firstLine(box)
	}
	return foot
}

// hasDot reports whether the lines of a box meet in a dot before its name.
func (v View) hasDot(box *Box) bool {
	return v.options.IsCompact() && box.Node.Kind == tree.Class && box.port == inset
}

// firstLine returns the y of the middle of the first line of a box's name.
func (v View) firstLine(box *Box) float32 {
	text := box.name.height()
	if !v.options.IsCompact() && v.captionWidth(box) > 0 {
		text += captionHeight
	}
	return v.Y(box.Y + (box.H-text+lineHeight)/2)
}

// HandleAt returns the box whose handle lies at a point, or nil.
func (v View) HandleAt(p paint.Point) *Box {
	var found *Box
	v.eachVisible(0, func(box *Box) {
		if len(box.Node.Children) > 0 && v.Handle(box).Contains(p) {
			found = box
		}
	})
	return found
}
