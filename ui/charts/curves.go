// Package charts holds the widgets that show coverage: curves, and the matrix of pairs.
package charts

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"espalier/analysis"
	"espalier/draw/chart"
	"espalier/draw/paint"
	"espalier/ui/kit"
)

// Curves charts weight coverage against the number of tests run.
type Curves struct {
	kit.Painted
	// Series has the curves. With several, a legend compares them.
	Series []analysis.Series
	// Notice is shown while there are none.
	Notice string
	// Budget is the number of tests at which the marker stands. OnBudget is told where the user drags it.
	Budget   int
	OnBudget func(tests int)
	// OverTime, if set, is drawn in place of the only series.
	OverTime *analysis.OverTime

	// testsAt finds the number of tests at an x of the last drawing.
	testsAt func(x float32) int
}

var _ interface {
	fyne.Draggable
	desktop.Mouseable
	desktop.Cursorable
} = (*Curves)(nil)

var smallestCurves = fyne.NewSize(260, 110)

// NewCurves returns an empty chart.
func NewCurves() *Curves {
	c := &Curves{}
	c.Paint = c.paint
	c.Minimum = smallestCurves
	c.ExtendBaseWidget(c)
	return c
}

func style() chart.Style {
	return chart.Style{Palette: kit.Palette(), Measure: kit.Measure, Body: kit.Body, Small: kit.Small, Head: kit.Head}
}

func (c *Curves) paint(p paint.Painter, area paint.Rect) {
	p.Box(area, paint.Shape{Fill: kit.Palette().Paper})
	switch {
	case len(c.Series) == 0:
		kit.PaintNotice(p, area, c.Notice)
	case c.OverTime != nil && c.Budget > 0:
		c.testsAt = style().OverTime(p, area, *c.OverTime, min(c.Budget, c.OverTime.Tests())).TestsAt
	case c.OverTime != nil:
		c.testsAt = style().OverTime(p, area, *c.OverTime).TestsAt
	case len(c.Series) == 1:
		curve := c.Series[0].ByState()
		plot := style().Budget(p, area, c.Series[0].Coverage, c.Budget)
		c.testsAt = func(x float32) int { return curve.TestsAt(plot.TestsAt(x)) }
	default:
		style().Comparison(p, area, c.Series, analysis.ComparedLevels)
	}
}

func (c *Curves) hasMarker() bool { return c.OnBudget != nil && len(c.Series) == 1 }

func (c *Curves) dragTo(x float32) {
	if c.hasMarker() && c.testsAt != nil {
		c.OnBudget(c.testsAt(x))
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
	if c.hasMarker() {
		return desktop.HResizeCursor
	}
	return desktop.DefaultCursor
}
