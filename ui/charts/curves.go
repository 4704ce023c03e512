// Package charts holds the widgets that show coverage: curves, and the matrix of pairs.
package charts

import (
	"math"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"github.com/dustin/go-humanize"

	"espalier/export/chartdata"
	"espalier/internal/paint"
	"espalier/ui/kit"
)

// Curves charts weight coverage against the number of tests run.
type Curves struct {
	kit.Sketch
	// Series has the curves. With several, a legend compares them.
	Series []chartdata.Series
	// Notice is shown while there are none.
	Notice string
	// Budget is the number of tests at which the marker stands. OnBudget is told where the user drags it.
	Budget   int
	OnBudget func(tests int)

	plot  paint.Rect
	tests int // at the right end of the axis
}

var _ interface {
	fyne.Draggable
	desktop.Mouseable
	desktop.Cursorable
} = (*Curves)(nil)

// NewCurves returns an empty chart.
func NewCurves() *Curves {
	c := &Curves{}
	c.Paint, c.Minimum = c.paint, fyne.NewSize(260, 110)
	c.ExtendBaseWidget(c)
	return c
}

func (c *Curves) at(tests int, share float64) paint.Point {
	return paint.Point{X: c.plot.X + c.plot.W*float32(tests)/float32(c.tests), Y: c.plot.Bottom() - c.plot.H*float32(share)}
}

func (c *Curves) paint(p paint.Painter, area paint.Rect) {
	p.Box(area, paint.Shape{Fill: kit.Palette().Paper})
	if len(c.Series) == 0 {
		kit.PaintNotice(p, area, c.Notice)
		return
	}
	c.plot, c.tests = paint.Rect{X: 46, Y: 12, W: area.W - 46 - 52, H: area.H - 12 - 24}, 1
	if len(c.Series) > 1 {
		c.plot.W -= legendWidth + 16
		c.paintLegend(p, paint.Rect{X: area.W - legendWidth, Y: 4, W: legendWidth - 12, H: area.H - 8})
	}
	for _, series := range c.Series {
		c.tests = max(c.tests, series.Tests())
	}
	c.paintAxes(p)
	for i := range slices.Backward(c.Series) {
		c.paintCurve(p, i)
	}
	if c.OnBudget != nil && c.Budget > 0 {
		c.paintMarker(p)
	}
}

func (c *Curves) paintAxes(p paint.Painter) {
	palette := kit.Palette()
	label := paint.Label{Font: kit.Small, Color: palette.Faint, Align: paint.Right}
	parts := 4
	if c.plot.H < 90 {
		parts = 2
	}
	for part := range parts + 1 {
		share := float64(part) / float64(parts)
		left := c.at(0, share)
		p.Line(left, c.at(c.tests, share), 1, palette.Ruling)
		p.Text(chartdata.Percent(share, 0), paint.Point{X: left.X - 7, Y: left.Y}, label)
	}
	label.Align = paint.Center
	for tests, step := 0, chartdata.TickStep(c.tests, int(c.plot.W/55)); tests <= c.tests; tests += step {
		p.Text(humanize.Comma(int64(tests)), paint.Point{X: c.at(tests, 0).X, Y: c.plot.Bottom() + 12}, label)
	}
	label.Align = paint.Left
	p.Text("tests", paint.Point{X: c.plot.Right() + 18, Y: c.plot.Bottom() + 12}, label)
}

// paintCurve leaves out the points that are too close to tell apart.
func (c *Curves) paintCurve(p paint.Painter, index int) {
	const closest, closestMarkers = 4, 14
	series, color := c.Series[index], kit.Palette().Series[index]
	last, lastMarker := c.at(0, 0), c.at(0, 0)
	var markers []paint.Point
	for n := 1; n <= series.Tests(); n++ {
		next := c.at(n, series.WeightCoverage(n))
		if next.X-last.X+last.Y-next.Y < closest && n < series.Tests() {
			continue
		}
		p.Line(last, next, 2, color)
		if last = next; next.X-lastMarker.X >= closestMarkers*float32(min(len(c.Series), 3)) || n == series.Tests() {
			markers, lastMarker = append(markers, next), next
		}
	}
	if len(c.Series) > 1 || len(markers) == series.Tests() {
		for _, at := range markers {
			paintSymbol(p, at, index)
		}
	}
}

// paintSymbol draws the marker of a series. Each has its own shape, besides its colour.
func paintSymbol(p paint.Painter, at paint.Point, index int) {
	const radius = 3.5
	color := kit.Palette().Series[index]
	shape := paint.Shape{Fill: color}
	if index >= 2 {
		shape = paint.Shape{Fill: kit.Palette().Paper, Stroke: color, Width: 1.5}
	}
	if index%2 == 0 {
		shape.Radius = radius
	}
	if index < 4 {
		p.Box(at.Around(radius), shape)
		return
	}
	r := at.Around(radius)
	p.Line(paint.Point{X: r.X, Y: r.Y}, paint.Point{X: r.Right(), Y: r.Bottom()}, 1.5, color)
	p.Line(paint.Point{X: r.X, Y: r.Bottom()}, paint.Point{X: r.Right(), Y: r.Y}, 1.5, color)
}

const legendWidth = 280

// paintLegend is also a table of the tests that each series needs to reach some levels.
func (c *Curves) paintLegend(p paint.Painter, area paint.Rect) {
	const columnWidth = 44
	levels, palette := []float64{0.5, 0.8, 0.95, 1}, kit.Palette()
	height := min(22, area.H/float32(len(c.Series)+1))
	cell := func(row, column int) paint.Point {
		return paint.Point{X: area.Right() - columnWidth*float32(len(levels)-1-column), Y: area.Y + height*(float32(row)+0.5)}
	}
	p.Text("Tests to reach", paint.Point{X: area.X, Y: cell(0, 0).Y}, paint.Label{Font: kit.Head, Color: palette.Faint})
	for row, series := range c.Series {
		y := cell(row+1, 0).Y
		p.Line(paint.Point{X: area.X, Y: y}, paint.Point{X: area.X + 22, Y: y}, 2, palette.Series[row])
		paintSymbol(p, paint.Point{X: area.X + 11, Y: y}, row)
		p.Text(series.Name, paint.Point{X: area.X + 29, Y: y}, paint.Label{Font: kit.Body, Color: palette.Ink})
	}
	for column, level := range levels {
		p.Text(chartdata.Percent(level, 0), cell(0, column), paint.Label{Font: kit.Head, Color: palette.Faint, Align: paint.Right})
		needed := make([]int, len(c.Series))
		for row, series := range c.Series {
			needed[row], _ = series.TestsToReach(level) // generated suites reach every level
		}
		for row, tests := range needed {
			font := paint.Font{Size: kit.Body.Size, Bold: tests == slices.Min(needed)}
			p.Text(humanize.Comma(int64(tests)), cell(row+1, column), paint.Label{Font: font, Color: palette.Ink, Align: paint.Right})
		}
	}
}

func (c *Curves) paintMarker(p paint.Painter) {
	palette, series := kit.Palette(), c.Series[0]
	tests := min(c.Budget, series.Tests())
	at, text := c.at(tests, series.WeightCoverage(tests)), series.Reach(tests)
	p.Box(paint.Rect{X: c.plot.X, Y: c.plot.Y, W: at.X - c.plot.X, H: c.plot.H}, paint.Shape{Fill: paint.Faded(palette.Accent, 0.07)})
	p.Line(paint.Point{X: at.X, Y: c.plot.Y - 4}, paint.Point{X: at.X, Y: c.plot.Bottom()}, 2, palette.Accent)
	p.Box(at.Around(7), paint.Shape{Fill: palette.Paper, Stroke: palette.Accent, Width: 3, Radius: 7})
	font := paint.Font{Size: kit.Body.Size, Bold: true}
	flag := paint.Rect{X: at.X + 6, Y: c.plot.Bottom() - 30, W: kit.Measure(text, font) + 18, H: 24}
	if flag.Right() > c.plot.Right() {
		flag.X = max(at.X-6-flag.W, 0)
	}
	p.Box(flag, paint.Shape{Fill: palette.Accent, Radius: 5})
	p.Text(text, flag.Center(), paint.Label{Font: font, Color: palette.OnAccent, Align: paint.Center})
}

func (c *Curves) dragTo(x float32) {
	if c.OnBudget != nil && len(c.Series) > 0 {
		c.OnBudget(min(int(math.Round(float64((x-c.plot.X)/c.plot.W)*float64(c.tests))), c.tests))
	}
}

// MouseDown implements [desktop.Mouseable].
func (c *Curves) MouseDown(event *desktop.MouseEvent) { c.dragTo(event.Position.X) }

// MouseUp implements [desktop.Mouseable].
func (*Curves) MouseUp(*desktop.MouseEvent) {}

// Dragged implements [fyne.Draggable].
func (c *Curves) Dragged(event *fyne.DragEvent) { c.dragTo(event.Position.X) }

// DragEnd implements [fyne.Draggable].
func (*Curves) DragEnd() {}

// Cursor implements [desktop.Cursorable].
func (c *Curves) Cursor() desktop.Cursor {
	if c.OnBudget != nil && len(c.Series) > 0 {
		return desktop.HResizeCursor
	}
	return desktop.DefaultCursor
}
