package chart

import (
	"slices"

	"espalier/analysis"
	"espalier/draw/paint"
)

// Budget draws a suite's curve, with a marker at a number of tests unless that is zero.
func (s Style) Budget(p paint.Painter, area paint.Rect, curve analysis.Coverage, tests int) Plot {
	curve = curve.ByState()
	plot := s.paintAxes(p, area, curve.Tests(), curve.Unit())
	accent := s.Palette.Accent
	plot.paintCurve(p, curve, 0, curve.Tests(), accent)
	tests = min(curve.StepAfter(tests), curve.Tests())
	if tests > 0 {
		at := plot.on(curve, tests)
		plot.shadeUpTo(p, tests, accent)
		p.Line(paint.Point{X: at.X, Y: plot.Y - 4}, paint.Point{X: at.X, Y: plot.Bottom()}, 2, accent)
		s.paintFlag(p, plot, at, curve.Reach(tests), accent, flagGap)
	}
	return plot
}

// Mark is a point of a curve that has a label.
type Mark struct {
	Tests int
	Text  string
	Color paint.Color
}

// MarkedCurve is one curve, of which the first tests may have been executed.
type MarkedCurve struct {
	Curve    analysis.Coverage
	Executed int
	// Done and Ahead colour the executed part and the rest.
	Done, Ahead paint.Color
	// Marks are in ascending order.
	Marks []Mark
	// Reach says in words what a point of the curve is.
	Reach func(tests int) string
}

// PlannedCurve is the curve of a whole suite. It ignores results, and has marks at 80, 90 and 95%.
func PlannedCurve(curve analysis.Coverage, palette *paint.Palette) MarkedCurve {
	curve = curve.ByState()
	c := MarkedCurve{Curve: curve, Ahead: palette.Accent, Reach: curve.Reach}
	for _, milestone := range slices.Backward(curve.Milestones()) {
		isRepeat := len(c.Marks) > 0 && c.Marks[0].Tests == milestone.Tests
		if slices.Contains(analysis.MarkedLevels, milestone.Level) && !isRepeat {
			c.Marks = slices.Insert(c.Marks, 0, Mark{milestone.Tests, milestone.String(), palette.Accent})
		}
	}
	if tests := curve.Useful(); len(c.Marks) == 0 && tests > 0 {
		c.Marks = []Mark{{tests, curve.Reach(tests), palette.Accent}}
	}
	return c
}

// ProgressCurve is the curve of the executed tests and then of those not run,
// with marks at the present and the next goal.
func ProgressCurve(progress analysis.Progress, palette *paint.Palette) MarkedCurve {
	colors := ShareColors(palette, true)
	progress = progress.ByState()
	c := MarkedCurve{Curve: progress.Ahead, Executed: progress.Done(), Done: colors[1], Ahead: colors[0]}
	c.Reach = progress.Reach
	if c.Executed > 0 {
		c.Marks = append(c.Marks, Mark{min(c.Executed, c.Curve.Charted()), c.Reach(c.Executed), c.Done})
	}
	if goal, ok := progress.Goal(); ok {
		c.Marks = append(c.Marks, Mark{c.Executed + goal.Tests, progress.GoalText(), palette.Accent})
	}
	return c
}

// MarkedCurve draws a curve with its marks.
func (s Style) MarkedCurve(p paint.Painter, area paint.Rect, c MarkedCurve) {
	plot := s.paintAxes(p, area, c.Curve.Charted(), c.Curve.Unit())
	executed := min(c.Executed, plot.Tests)
	plot.shadeUpTo(p, executed, c.Done)
	plot.paintCurve(p, c.Curve, executed, plot.Tests, c.Ahead)
	plot.paintCurve(p, c.Curve, 0, executed, c.Done)
	for _, mark := range c.Marks {
		at := plot.on(c.Curve, mark.Tests)
		p.Line(at, paint.Point{X: at.X, Y: plot.Bottom()}, 1, mark.Color)
	}
	for i, mark := range c.Marks {
		above := flagGap + float32(i)*(flagHeight+flagGap)
		s.paintFlag(p, plot, plot.on(c.Curve, mark.Tests), mark.Text, mark.Color, above)
	}
}
