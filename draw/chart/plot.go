package chart

import (
	"math"

	"espalier/analysis"
	"espalier/draw/paint"
	"espalier/internal/wording"
)

// Plot is the part of a chart in which coverage rises with the number of tests.
type Plot struct {
	paint.Rect
	// Tests is at the right end of the axis.
	Tests int
}

func (p Plot) at(tests int, share float64) paint.Point {
	return paint.Point{X: p.X + p.W*float32(tests)/float32(p.Tests), Y: p.Bottom() - p.H*float32(share)}
}

func (p Plot) on(curve analysis.Coverage, tests int) paint.Point {
	return p.at(tests, curve.WeightCoverage(tests))
}

// TestsAt returns the number of tests that is nearest to an x.
func (p Plot) TestsAt(x float32) int {
	return min(int(math.Round(float64((x-p.X)/p.W)*float64(p.Tests))), p.Tests)
}

// paintAxes fits a plot into an area, with room for the labels. noun is the word for a step of its curves.
func (s Style) paintAxes(p paint.Painter, area paint.Rect, tests int, noun string) Plot {
	const (
		topMargin, bottomMargin = 12, 24 // for the label "100%", and for the numbers of tests
		minTickSpacing, tickGap = 55, 20 // keep the numbers of tests apart
	)
	unit := noun + "s"
	widestTick := s.Measure(wording.Number(tests), s.Small)
	left := s.Measure("100%", s.Small) + 16
	gap := widestTick/2 + 10
	plot := Plot{Tests: max(tests, 1), Rect: paint.Rect{
		X: area.X + left,
		Y: area.Y + topMargin,
		W: area.W - left - gap - s.Measure(unit, s.Small) - 8,
		H: area.H - topMargin - bottomMargin,
	}}
	s.paintPercentGrid(p, plot.Rect, 0)
	y := plot.Bottom() + 13
	maxTicks := int(plot.W / max(minTickSpacing, widestTick+tickGap))
	step := analysis.TickStep(plot.Tests, maxTicks)
	for n := 0; n <= plot.Tests; n += step {
		p.Text(wording.Number(n), paint.Point{X: plot.at(n, 0).X, Y: y}, s.faint(s.Small, paint.Center))
	}
	p.Text(unit, paint.Point{X: plot.Right() + gap, Y: y}, s.faint(s.Small, paint.Left))
	return plot
}

// paintPercentGrid draws lines from a floor to 100% across a plot, with their labels to its left.
func (s Style) paintPercentGrid(p paint.Painter, plot paint.Rect, floor float64) {
	const minHeightForQuarters = 90 // in a lower plot, five labels would touch
	parts := 4
	if plot.H < minHeightForQuarters {
		parts = 2
	}
	for part := range parts + 1 {
		share := float64(part) / float64(parts)
		y := plot.Bottom() - plot.H*float32(share)
		p.Line(paint.Point{X: plot.X, Y: y}, paint.Point{X: plot.Right(), Y: y}, 1, s.Palette.Ruling)
		label := wording.Percent(floor+(1-floor)*share, 0)
		p.Text(label, paint.Point{X: plot.X - 7, Y: y}, s.faint(s.Small, paint.Right))
	}
}

// paintLine draws a curve from one number of tests to another, without the points that are too
// close to tell apart. It returns places for symbols, at least spacing apart.
func (p Plot) paintLine(
	painter paint.Painter, curve analysis.Coverage, from, to int, color paint.Color, spacing float32,
) (symbols []paint.Point) {
	const closest = 4 // shorter pieces of line cannot be seen, and thousands of them are slow
	last := p.on(curve, from)
	to = min(to, curve.Tests(), p.Tests)
	lastSymbol := last
	for n := from + 1; n <= to; n++ {
		next := p.on(curve, n)
		if next.X-last.X+last.Y-next.Y < closest && n < to {
			continue
		}
		painter.Line(last, next, 2, color)
		last = next
		if next.X-lastSymbol.X >= spacing || n == to {
			symbols = append(symbols, next)
			lastSymbol = next
		}
	}
	return symbols
}

const (
	symbolRadius  = 3.5
	symbolSpacing = 4 * symbolRadius // leaves a gap as wide as a symbol
)

// paintCurve draws a part of a curve, with a dot for each test if there is room for that.
func (p Plot) paintCurve(painter paint.Painter, curve analysis.Coverage, from, to int, color paint.Color) {
	symbols := p.paintLine(painter, curve, from, to, color, symbolSpacing)
	if p.W/float32(p.Tests) < symbolSpacing {
		return
	}
	for _, at := range symbols {
		painter.Box(at.Around(symbolRadius), paint.Shape{Fill: color, Radius: symbolRadius})
	}
}

// shadeUpTo tints the part of the plot that belongs to the first tests.
func (p Plot) shadeUpTo(painter paint.Painter, tests int, color paint.Color) {
	const opacity = 0.07 // the grid stays visible
	area := paint.Rect{X: p.X, Y: p.Y, W: p.at(tests, 0).X - p.X, H: p.H}
	painter.Box(area, paint.Shape{Fill: paint.Faded(color, opacity)})
}

// A flag is the label of a point. Flags are stacked above the axis, with a gap under each.
const flagHeight, flagGap = 24, 6

// paintFlag draws a ring around a point, and its label at a height above the axis.
func (s Style) paintFlag(p paint.Painter, plot Plot, at paint.Point, text string, color paint.Color, above float32) {
	p.Box(at.Around(7), paint.Shape{Fill: s.Palette.Paper, Stroke: color, Width: 3, Radius: 7})
	font := paint.Font{Size: s.Body.Size, Bold: true}
	label := paint.Label{Font: font, Color: s.Palette.OnAccent, Align: paint.Center}
	width := s.Measure(text, font) + 18
	flag := paint.Rect{X: at.X + 10, Y: plot.Bottom() - above - flagHeight, W: width, H: flagHeight}
	if flag.Right() > plot.Right() {
		flag.X = max(at.X-10-flag.W, plot.X)
	}
	p.Box(flag, paint.Shape{Fill: color, Radius: 5})
	p.Text(text, flag.Center(), label)
}
