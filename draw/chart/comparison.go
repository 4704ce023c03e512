package chart

import (
	"slices"
	"strings"

	"espalier/analysis"
	"espalier/draw/paint"
)

// Comparison draws several curves, beside a table of the tests that each needs to reach some levels.
func (s Style) Comparison(p paint.Painter, area paint.Rect, all []analysis.Series, levels []float64) {
	const legendGap = 16
	const spacing = 3 * symbolSpacing // wider than on one curve, so that the symbols hide no other curve
	legend := s.newLegend(all, levels)
	if s.IsNarrow {
		area.H -= legendHeight(len(all))
		legend.paint(p, paint.Rect{X: area.X, Y: area.Bottom(), W: area.W, H: legendHeight(len(all))})
	} else {
		area.W -= legend.width()
		legend.paint(p, paint.Rect{X: area.Right(), Y: area.Y, W: legend.width(), H: area.H})
		area.W -= legendGap
	}
	plot := s.paintAxes(p, area, analysis.ComparedTests(all), analysis.ComparedUnit(all))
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

// legend is the table of the tests that each curve needs.
type legend struct {
	Style
	all     []analysis.Series
	headers []string
	table   [][]analysis.Need
	// widths has that of the names, and then of each column.
	widths []float32
}

const (
	legendSample = 29 // the width of the piece of line before a name, with its gap
	legendRow    = 24
)

// legendHeight has room for headers of two lines.
func legendHeight(series int) float32 { return legendRow * float32(series+2) }

func (s Style) newLegend(all []analysis.Series, levels []float64) legend {
	l := legend{Style: s, all: all, headers: analysis.NeedHeaders(all, levels)}
	l.table = analysis.TestsNeeded(all, levels)
	gap := float32(12)
	if s.IsNarrow {
		l.Body, l.Head, gap = s.Small, s.Small, 6
	}
	names := l.Measure(analysis.NeedsHeading(l.all), l.Head)
	for _, series := range all {
		names = max(names, legendSample+l.Measure(series.Name, l.Body))
	}
	l.widths = []float32{names}
	for column, header := range l.headers {
		var width float32
		for word := range strings.FieldsSeq(header) {
			width = max(width, l.Measure(word, l.Head))
		}
		for _, needs := range l.table {
			width = max(width, l.Measure(needs[column].String(), paint.Font{Size: l.Body.Size, Bold: true}))
		}
		l.widths = append(l.widths, width+gap)
	}
	return l
}

func (l legend) width() float32 {
	width := float32(legendMargin)
	for _, column := range l.widths {
		width += column
	}
	return width
}

const legendMargin = 8

func (l legend) paint(p paint.Painter, area paint.Rect) {
	names := l.widths[0] + area.W - l.width()
	height := min(legendRow, area.H/float32(len(l.all)+2))
	top := area.Y + 1.4*height
	y := func(row int) float32 { return top + height*float32(row+1) }
	heading := l.Measure.Shorten(analysis.NeedsHeading(l.all), l.Head, names)
	p.Text(heading, paint.Point{X: area.X, Y: top}, l.faint(l.Head, paint.Left))
	for row, series := range l.all {
		p.Line(paint.Point{X: area.X, Y: y(row)}, paint.Point{X: area.X + 22, Y: y(row)}, 2, l.Palette.Series[row])
		l.paintSymbol(p, paint.Point{X: area.X + 11, Y: y(row)}, row)
		name := l.Measure.Shorten(series.Name, l.Body, names-legendSample+1)
		p.Text(name, paint.Point{X: area.X + legendSample, Y: y(row)}, l.ink(l.Body, paint.Left))
	}
	x := area.X + names
	for column, header := range l.headers {
		x += l.widths[column+1]
		words := strings.Fields(header)
		for i, word := range words {
			above := (l.Head.Size + 2) * float32(len(words)-1-i)
			p.Text(word, paint.Point{X: x, Y: top - above}, l.faint(l.Head, paint.Right))
		}
		for row, needs := range l.table {
			font := paint.Font{Size: l.Body.Size, Bold: needs[column].IsFewest}
			p.Text(needs[column].String(), paint.Point{X: x, Y: y(row)}, l.ink(font, paint.Right))
		}
	}
}
