package diagram

import (
	"espalier/draw/paint"
	"espalier/tree"
)

// SmallestLabelledZoom is the zoom below which names would be unreadable, and are left out.
const SmallestLabelledZoom = 0.45

// Look is what a drawing shows besides the tree. Only the palette is required.
type Look struct {
	Palette *paint.Palette
	Figures *Figures
	// Impossible classes are struck through, and Dimmed nodes are pale.
	Impossible, Dimmed map[tree.NodeID]bool
}

// OutputColor tells outputs from inputs. Their shapes differ too, for print without colours.
func OutputColor(palette *paint.Palette) paint.Color { return palette.Series[1] }

func (l Look) inkOf(box *Box) paint.Color {
	if box.isOutput {
		return OutputColor(l.Palette)
	}
	return l.Palette.Ink
}

// PaintBranches draws the lines between the nodes, and from the leaves down to a y of the surface.
func (v View) PaintBranches(p paint.Painter, look Look, downTo float32) {
	v.eachVisible(0, func(box *Box) {
		if box.HasColumn() && len(box.children) == 0 {
			foot := v.Foot(box)
			v.line(p, foot, paint.Point{X: foot.X, Y: downTo}, look.Palette.Ruling)
		}
	})
	v.eachVisible(0, func(box *Box) {
		if len(box.children) > 0 {
			v.paintFork(p, box, look.Palette.Branch)
		}
	})
}

// line draws the visible part of a line that runs down or to the right.
func (v View) line(p paint.Painter, from, to paint.Point, color paint.Color) {
	bounds := paint.Rect{X: from.X, Y: from.Y, W: to.X - from.X, H: to.Y - from.Y}
	if bounds.Overlaps(v.Visible) && (bounds.W > 0 || bounds.H > 0) {
		from.X = max(from.X, v.Visible.X-1)
		to.X = min(to.X, v.Visible.Right()+1)
		p.Line(from, to, 1, color)
	}
}

// paintFork draws the lines from a box to its children.
func (v View) paintFork(p paint.Painter, box *Box, color paint.Color) {
	foot := v.Foot(box)
	bar := v.Y(box.bar)
	left, right := foot.X, foot.X
	v.line(p, foot, paint.Point{X: foot.X, Y: bar}, color)
	for i, at := range box.children {
		child := &v.Boxes[at]
		r := v.Rect(child)
		end := paint.Point{X: v.Foot(child).X, Y: r.Y} // of the line down from the bar
		if child.IsStacked {
			end = paint.Point{X: v.X(child.trunk), Y: v.firstLine(child)}
			v.line(p, end, paint.Point{X: r.X, Y: end.Y}, color)
		}
		trunkGoesOn := child.IsStacked && i+1 < len(box.children) && v.Boxes[box.children[i+1]].trunk == child.trunk
		if !trunkGoesOn {
			v.line(p, paint.Point{X: end.X, Y: bar}, end, color)
		}
		left = min(left, end.X)
		right = max(right, end.X)
	}
	v.line(p, paint.Point{X: left, Y: bar}, paint.Point{X: right, Y: bar}, color)
}

// PaintNodes draws the root in a thick rounded box, compositions in thick boxes,
// classifications in thin ones and classes as bare text. An output is tinted and rounded, and
// a use of a part looks like the top of a pile.
func (v View) PaintNodes(p paint.Painter, look Look) {
	v.eachVisible(0, func(box *Box) {
		r := v.Rect(box)
		if !r.Overlaps(v.Visible) {
			return
		}
		ink := look.inkOf(box)
		if look.Dimmed[box.Node.ID] || look.Impossible[box.Node.ID] {
			ink = paint.Faded(ink, 0.6)
		}
		figure := ""
		switch {
		case box.Node.Kind == tree.Class:
			figure = v.paintClass(p, look, box, r)
		case v.Zoom < SmallestLabelledZoom:
			v.paintNameOnly(p, look, box, r)
		default:
			v.paintBorder(p, look, box, r, ink)
		}
		if v.Zoom >= SmallestLabelledZoom {
			v.paintName(p, look, box, r, ink)
			v.paintCaption(p, box, r, figure, paint.Faded(ink, 0.8))
		}
		if box.Collapsed {
			v.PaintHandle(p, look, box)
		}
	})
}

func (v View) paintBorder(p paint.Painter, look Look, box *Box, r paint.Rect, ink paint.Color) {
	shape := paint.Shape{Fill: look.Palette.Paper, Stroke: ink, Width: 1}
	if box.Node.Kind == tree.Composition {
		shape.Width = max(1, 2.5*v.Zoom)
	}
	if box.Depth == 0 && !v.options.IsBranch {
		shape.Radius = 12 * v.Zoom
	}
	if box.isOutput {
		shape.Fill = paint.Mix(look.Palette.Paper, ink, 0.12)
		shape.Radius = 7 * v.Zoom
	}
	if box.Node.IsUse() {
		offset := max(2, 3*v.Zoom)
		under := paint.Rect{X: r.X + offset, Y: r.Y - offset, W: r.W, H: r.H}
		p.Box(under, paint.Shape{Fill: look.Palette.Paper, Stroke: ink, Width: 1})
	}
	p.Box(r, shape)
}

// paintName writes the lines of a name, and strikes them through if the class is impossible.
func (v View) paintName(p paint.Painter, look Look, box *Box, r paint.Rect, ink paint.Color) {
	label := paint.Label{Font: fontOf(box.Node.Kind), Color: ink, Align: paint.Center}
	label.Size = v.fontSize(fontSize)
	at := paint.Point{X: r.Center().X, Y: v.firstLine(box)}
	if v.options.IsCompact() {
		label.Align = paint.Left
		at.X = r.X + textInset*v.Zoom
	}
	for _, line := range box.name.lines {
		p.Text(line, at, label)
		if look.Impossible[box.Node.ID] {
			width := v.measure(line, label.Font)
			left := label.Left(at.X, width)
			from := paint.Point{X: left - 2, Y: at.Y}
			p.Line(from, paint.Point{X: left + width + 2, Y: at.Y}, 1, look.Palette.Danger)
		}
		at.Y += lineHeight * v.Zoom
	}
}

// paintCaption writes the note and the figure of a box, under its name or beside it.
func (v View) paintCaption(p paint.Painter, box *Box, r paint.Rect, figure string, ink paint.Color) {
	caption := box.name.note + figure
	if box.name.note != "" && figure != "" {
		caption = box.name.note + ", " + figure
	}
	if caption == "" {
		return
	}
	font := paint.Font{Size: v.fontSize(captionSize), Italic: box.name.note != ""}
	label := paint.Label{Font: font, Color: ink}
	at := paint.Point{X: r.X + (textInset+box.name.width+captionGap)*v.Zoom, Y: v.firstLine(box)}
	if !v.options.IsCompact() {
		label.Align = paint.Center
		at.X = r.Center().X
		at.Y += (box.name.height() + (captionHeight-lineHeight)/2.0) * v.Zoom
	}
	p.Text(caption, at, label)
}

// paintNameOnly writes a name at the smallest readable size, over the width of its branch.
func (v View) paintNameOnly(p paint.Painter, look Look, box *Box, r paint.Rect) {
	label := paint.Label{Font: fontOf(box.Node.Kind), Color: look.inkOf(box), Align: paint.Center}
	label.Size = 9.5
	name := v.measure.Shorten(box.Node.Name, label.Font, (box.width+branchGap)*v.Zoom)
	width := v.measure(name, label.Font)
	p.Box(paint.Rect{X: r.Center().X - width/2, Y: r.Y, W: width, H: r.H}, paint.Shape{Fill: look.Palette.Paper})
	p.Text(name, r.Center(), label)
}

// paintClass draws what lies behind and before the name of a class, and returns its figure.
func (v View) paintClass(p paint.Painter, look Look, box *Box, r paint.Rect) (figure string) {
	const hottest = 0.75 // the opacity for the highest weight, on which the name is still readable
	const dotRadius = 2.5
	if look.Figures != nil && !box.isOutput {
		text, heat := look.Figures.Of(box.Node)
		if v.options.Captions {
			figure = text
		}
		p.Box(r, paint.Shape{Fill: paint.Faded(look.Palette.Heat, hottest*heat), Radius: 4 * v.Zoom})
	} else if v.Zoom < SmallestLabelledZoom {
		p.Box(r, paint.Shape{Fill: look.Palette.Ruling})
	}
	if v.hasDot(box) {
		dot := v.Foot(box)
		from := paint.Point{X: dot.X, Y: r.Y}
		if box.IsStacked {
			from = paint.Point{X: r.X, Y: dot.Y}
		}
		p.Line(from, dot, 1, look.Palette.Branch)
		p.Box(dot.Around(dotRadius*v.Zoom), paint.Shape{Fill: look.Palette.Branch, Radius: dotRadius * v.Zoom})
	}
	return figure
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
