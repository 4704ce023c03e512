package chart

import (
	"slices"

	"espalier/analysis"
	"espalier/draw/paint"
)

// Comparison draws several curves, beside a table of the tests that each needs to reach some levels.
func (s Style) Comparison(p paint.Painter, area paint.Rect, all []analysis.Series, levels []float64) {
	const legendGap = 16
	const spacing = 3 * symbolSpacing // wider than on one curve, so that the symbols hide no other curve
	legendWidth := s.paintLegend(p, area, all, levels)
	area.W -= legendWidth + legendGap
	plot := s.paintAxes(p, area, analysis.ComparedTests(all))
	for i, series := range slices.Backward(all) {
		symbols := plot.paintLine(p, series.Coverage, 0, series.Tests(), s.Palette.Series[i], spacing)
		for _, at := range symbols {
			s.paintSymbol(p, at, i)
		}
	}
}

// paintSymbol draws the symbol of a series. Each has its own shape, besides its colour.
func (s Style) paintSymbol(p paint.Painter, at paint.Point, series int) {
	color := s.Palette.Series[series]
	r := at.Around(symbolRadius)
	switch series {
	case 0:
		p.Box(r, paint.Shape{Fill: color, Radius: symbolRadius})
	case 1:
		p.Box(r, paint.Shape{Fill: color})
	case 2:
		p.Box(r, paint.Shape{Fill: s.Palette.Paper, Stroke: color, Width: 1.5, Radius: symbolRadius})
	case 3:
		p.Box(r, paint.Shape{Fill: s.Palette.Paper, Stroke: color, Width: 1.5})
	case 4:
		p.Line(paint.Point{X: r.X, Y: r.Y}, paint.Point{X: r.Right(), Y: r.Bottom()}, 1.5, color)
		p.Line(paint.Point{X: r.X, Y: r.Bottom()}, paint.Point{X: r.Right(), Y: r.Y}, 1.5, color)
	default:
		p.Line(paint.Point{X: at.X, Y: r.Y - 1}, paint.Point{X: at.X, Y: r.Bottom() + 1}, 2, color)
	}
}

// paintLegend draws the table at the right of an area, and returns the width that it takes.
func (s Style) paintLegend(p paint.Painter, area paint.Rect, all []analysis.Series, levels []float64) float32 {
	const (
		heading = "Tests to reach"
		sample  = 29 // the width of the piece of line before a name, with its gap
		margin  = 12
	)
	table := analysis.TestsNeeded(all, levels)
	nameWidth := s.Measure(heading, s.Head)
	columnWidth := s.Measure("100%", s.Head)
	for row, series := range all {
		nameWidth = max(nameWidth, sample+s.Measure(series.Name, s.Body))
		for _, need := range table[row] {
			columnWidth = max(columnWidth, s.Measure(need.String(), s.Body))
		}
	}
	columnWidth += 12
	width := nameWidth + columnWidth*float32(len(levels)) + margin
	left := area.Right() - width
	height := min(s.Body.Size+10, (area.H-8)/float32(len(all)+1))
	cell := func(row, column int) paint.Point {
		return paint.Point{
			X: left + nameWidth + columnWidth*float32(column+1),
			Y: area.Y + 4 + height*(float32(row)+0.5),
		}
	}
	p.Text(heading, paint.Point{X: left, Y: cell(0, 0).Y}, s.faint(s.Head, paint.Left))
	for column, level := range levels {
		p.Text(analysis.Percent(level, 0), cell(0, column), s.faint(s.Head, paint.Right))
	}
	for row, series := range all {
		y := cell(row+1, 0).Y
		p.Line(paint.Point{X: left, Y: y}, paint.Point{X: left + 22, Y: y}, 2, s.Palette.Series[row])
		s.paintSymbol(p, paint.Point{X: left + 11, Y: y}, row)
		p.Text(series.Name, paint.Point{X: left + sample, Y: y}, s.ink(s.Body, paint.Left))
		for column, need := range table[row] {
			font := paint.Font{Size: s.Body.Size, Bold: need.IsFewest}
			p.Text(need.String(), cell(row+1, column), s.ink(font, paint.Right))
		}
	}
	return width
}
