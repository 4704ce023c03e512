package diagram

import (
	"espalier/draw/paint"
	"espalier/tree"
)

// Rows is the rows of a combination table as they appear on a surface.
type Rows struct {
	Rows []Row
	// Top is the y at which the first row starts; Area is the part of the surface for the marks.
	Top, Height float32
	Area        paint.Rect
}

// RowHeight is the height of a test's row at a zoom. It never gets too low for the test's ID.
func RowHeight(zoom float32) float32 {
	const normal, lowest = 21, 17
	return max(lowest, float32(int(normal*zoom)))
}

// Middle returns the y of a test's line.
func (r Rows) Middle(i int) float32 { return r.grid().Middle(i) }

func (r Rows) grid() Grid { return Grid{len(r.Rows), r.Top, r.Height, r.Area} }

// Grid is where some rows appear, like [Rows] but without their marks.
type Grid struct {
	Count       int
	Top, Height float32
	Area        paint.Rect
}

// Visible returns the places of the first row in view, and of the one after the last.
func (g Grid) Visible() (first, end int) {
	first = min(max(0, g.At(g.Area.Y)), g.Count)
	end = max(0, min(g.Count, g.At(g.Area.Bottom())+1))
	return first, end
}

// At returns the place of the row at a y, which may lie outside the rows.
func (g Grid) At(y float32) int { return int((y-g.Top)/g.Height+1) - 1 }

// Middle returns the y of a row's line.
func (g Grid) Middle(i int) float32 { return g.Top + (float32(i)+0.5)*g.Height }

// PaintTable draws a line for each test and each leaf, with a dot where the test has the leaf.
// A collapsed branch gets a square where the test has any class in it, and a class of an output gets a ring.
// In a sequence, a mark that stays is small and pale, so that the changes stand out.
func (v View) PaintTable(p paint.Painter, look Look, rows Rows) {
	first, end := rows.grid().Visible()
	if first >= end {
		return
	}
	const markRadius, minMarkRadius = 4.5, 2 // a smaller mark would be lost on its lines
	radius := min(max(markRadius*v.Zoom, minMarkRadius), rows.Height/3)
	firstColumn := v.ColumnsFrom(v.TreeX(rows.Area.X - radius))
	endColumn := v.ColumnsFrom(v.TreeX(rows.Area.Right() + radius))
	columns := v.Columns[firstColumn:endColumn]
	v.paintRuling(p, look, rows, columns)
	for i := first; i < end; i++ {
		if rows.Rows[i].Before != nil {
			v.paintCourse(p, look, rows, i)
		}
	}
	for i := first; i < end; i++ {
		row := &rows.Rows[i]
		for _, column := range columns {
			if hasAnyOf(&row.Marks, column.Node) {
				v.paintMark(p, look, row, column, paint.Point{X: v.X(column.X), Y: rows.Middle(i)}.Around(radius))
			}
		}
	}
}

func (v View) paintRuling(p paint.Painter, look Look, rows Rows, columns []Column) {
	first, end := rows.grid().Visible()
	bottom := rows.Middle(end-1) + rows.Height/2
	right := min(rows.Area.Right(), v.X(v.Size.X))
	for _, column := range columns {
		x := v.X(column.X)
		p.Line(paint.Point{X: x, Y: rows.Area.Y}, paint.Point{X: x, Y: bottom}, 1, look.Palette.Ruling)
	}
	for i := first; i < end; i++ {
		if y := rows.Middle(i); rows.Rows[i].Kind != HeadingRow {
			p.Line(paint.Point{X: rows.Area.X, Y: y}, paint.Point{X: right, Y: y}, 1, look.Palette.Ruling)
		}
	}
}

// HeadingColor lies behind the heading of a sequence.
func HeadingColor(palette *paint.Palette) paint.Color { return paint.Faded(palette.Ruling, 0.45) }

// paintCourse joins the mark of each classification in a state with its mark in the state before.
func (v View) paintCourse(p paint.Painter, look Look, rows Rows, i int) {
	row := &rows.Rows[i]
	v.eachVisible(0, func(box *Box) {
		if box.Node.Kind != tree.Classification {
			return
		}
		before, now := v.markedChild(box, row.Before), v.markedChild(box, &row.Marks)
		if before == nil || now == nil {
			return
		}
		from := paint.Point{X: v.X(before.X + before.port), Y: rows.Middle(i - 1)}
		to := paint.Point{X: v.X(now.X + now.port), Y: rows.Middle(i)}
		if from.Y < rows.Area.Y { // the state before is out of view, or on another page
			from.X += (to.X - from.X) * (rows.Area.Y - from.Y) / rows.Height
			from.Y = rows.Area.Y
		}
		if from.Y < to.Y {
			p.Line(from, to, 1, paint.Mix(look.Palette.Paper, look.inkOf(box), 0.45))
		}
	})
}

// markedChild returns the class of a classification that has a mark in a column of its own, or nil.
func (v View) markedChild(classification *Box, marks *tree.Test) *Box {
	for _, at := range classification.children {
		if child := &v.Boxes[at]; child.HasColumn() && marks.Has(child.Node.ID) {
			return child
		}
	}
	return nil
}

func (v View) paintMark(p paint.Painter, look Look, row *Row, column Column, r paint.Rect) {
	const minorSize, minorInk = 0.62, 0.55
	box := &v.Boxes[column.box]
	if row.Kind != FoldedRow && !row.Keeps(column.Node) {
		p.Box(r, markOf(box, look, r.W/2))
		return
	}
	radius := minorSize * r.W / 2
	shape := markOf(box, look, radius)
	shape.Fill = paint.Mix(look.Palette.Paper, shape.Fill, minorInk)
	if shape.Width > 0 {
		shape.Stroke = paint.Mix(look.Palette.Paper, shape.Stroke, minorInk)
	}
	p.Box(r.Center().Around(radius), shape)
}

func markOf(box *Box, look Look, radius float32) paint.Shape {
	switch {
	case box.Collapsed:
		return paint.Shape{Fill: look.Palette.Branch}
	case box.isOutput:
		return paint.Shape{Fill: look.Palette.Paper, Stroke: look.inkOf(box), Width: 0.45 * radius, Radius: radius}
	default:
		return paint.Shape{Fill: look.Palette.Ink, Radius: radius}
	}
}

func hasAnyOf(test *tree.Test, node *tree.Node) bool {
	if node.Kind == tree.Class {
		return test.Has(node.ID)
	}
	for _, child := range node.Children {
		if hasAnyOf(test, child) {
			return true
		}
	}
	return false
}
