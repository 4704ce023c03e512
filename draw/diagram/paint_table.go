package diagram

import (
	"espalier/draw/paint"
	"espalier/tree"
)

// Rows is the tests of a combination table as they appear on a surface.
type Rows struct {
	Tests []tree.Test
	// Top is the y at which the first test's row starts; Area is the part of the surface for the marks.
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

func (r Rows) grid() Grid { return Grid{len(r.Tests), r.Top, r.Height, r.Area} }

// Grid is where some rows appear, like [Rows] but without their tests.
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
// A collapsed branch gets a square where the test has any class in it. A class of an output gets a ring,
// if the tests come from [tree.Choices.WithOutputs].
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
	bottom := rows.Middle(end-1) + rows.Height/2
	right := min(rows.Area.Right(), v.X(v.Size.X))
	for _, column := range columns {
		x := v.X(column.X)
		p.Line(paint.Point{X: x, Y: rows.Area.Y}, paint.Point{X: x, Y: bottom}, 1, look.Palette.Ruling)
	}
	for i := first; i < end; i++ {
		y := rows.Middle(i)
		p.Line(paint.Point{X: rows.Area.X, Y: y}, paint.Point{X: right, Y: y}, 1, look.Palette.Ruling)
		for _, column := range columns {
			if hasAnyOf(&rows.Tests[i], column.Node) {
				p.Box(paint.Point{X: v.X(column.X), Y: y}.Around(radius), markOf(&v.Boxes[column.box], look, radius))
			}
		}
	}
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
