package chart

import (
	"errors"
	"math"
	"time"

	"espalier/analysis"
	"espalier/draw/paint"
	"espalier/internal/wording"
)

// TimePlot is the part of a chart in which coverage rises with time.
type TimePlot struct {
	plot  Plot
	curve analysis.OverTime
	// unit is what the axis counts.
	unit time.Duration
}

func (t TimePlot) at(when time.Duration, tests int) paint.Point {
	point := t.plot.at(0, t.curve.WeightCoverage(tests))
	point.X += t.plot.W * float32(float64(when)/float64(t.unit)/float64(t.plot.Tests))
	return point
}

func (t TimePlot) after(tests int) paint.Point { return t.at(t.curve.Times[tests].Total(), tests) }

// TestsAt returns the number of tests that end nearest to an x.
func (t TimePlot) TestsAt(x float32) int {
	share := min(max(float64((x-t.plot.X)/t.plot.W), 0), 1)
	return t.curve.Nearest(time.Duration(share * float64(t.plot.Tests) * float64(t.unit)))
}

// axisOf returns the largest unit of which a time has several.
func axisOf(whole time.Duration) (unit time.Duration, noun string) {
	const several = 3
	switch {
	case whole >= several*time.Hour:
		return time.Hour, "hour"
	case whole >= several*time.Minute:
		return time.Minute, "minute"
	default:
		return time.Second, "second"
	}
}

// OverTime draws a suite's curve over time, with a mark after each of some ascending numbers of tests.
// The curve is level, and the background tinted, while the set-up is changed.
func (s Style) OverTime(p paint.Painter, area paint.Rect, curve analysis.OverTime, marks ...int) TimePlot {
	const (
		closest = 2 // shorter pieces cannot be seen, and thousands of them are slow
		tint    = 0.16
	)
	whole := curve.Whole().Total()
	unit, noun := axisOf(whole)
	t := TimePlot{s.paintAxes(p, area, int(math.Ceil(float64(whole)/float64(unit))), noun), curve, unit}
	accent := s.Palette.Accent
	last := t.after(0)
	for n := 1; n <= curve.Tests(); n++ {
		start, end := t.at(curve.Start(n), n-1), t.after(n)
		if ready := t.after(n - 1); start.X-ready.X >= closest {
			change := paint.Rect{X: ready.X, Y: t.plot.Y, W: start.X - ready.X, H: t.plot.H}
			p.Box(change, paint.Shape{Fill: paint.Faded(s.Palette.Branch, tint)})
			p.Line(last, start, 2, accent)
			last = start
		}
		if end.X-last.X+last.Y-end.Y >= closest || n == curve.Tests() {
			p.Line(last, end, 2, accent)
			last = end
		}
	}
	for _, tests := range marks {
		at := t.after(tests)
		p.Line(at, paint.Point{X: at.X, Y: t.plot.Bottom()}, 1, accent)
	}
	for i, tests := range marks {
		s.paintFlag(p, t.plot, t.after(tests), curve.Reach(tests), accent, flagGap+float32(i)*(flagHeight+flagGap))
	}
	return t
}

func hoursFigure(r *analysis.Report) (Figure, error) {
	curve, isKnown := analysis.CoverageOverTime(r.Document, r.Suite.Tests, r.Coverage)
	if !isKnown {
		return Figure{}, errors.New("a curve over time needs to know how long a test takes; " +
			`give the document that figure ("duration: 10m" in its file)`)
	}
	var marks []int
	for _, level := range analysis.MarkedLevels {
		if tests, ok := curve.TestsToReach(level); ok && (len(marks) == 0 || marks[len(marks)-1] < tests) {
			marks = append(marks, tests)
		}
	}
	caption := curve.Title() + ", over time. The " + wording.Count(curve.Tests(), "test") + " need " +
		curve.Whole().String() + "."
	if curve.Tests() == 1 {
		caption = curve.Title() + ", over time."
	}
	if curve.Whole().Changes > 0 {
		caption += " The changes are shaded."
	}
	return Figure{
		Title:        "How long the tests take to cover what matters",
		Caption:      caption,
		Height:       curveHeight,
		narrowHeight: narrowCurveHeight,
		paint:        func(s Style, p paint.Painter, area paint.Rect) { s.OverTime(p, area, curve, marks...) },
	}, nil
}
