package charts

import (
	"espalier/analysis"
	"espalier/draw/chart"
	"espalier/draw/paint"
	"espalier/ui/kit"
)

// Progress charts the coverage of the executed tests, and what running more of them would bring.
type Progress struct {
	kit.Painted
	// Progress is nil while there is nothing to show but the notice.
	Progress *analysis.Progress
	Notice   string
}

// NewProgress returns an empty chart.
func NewProgress() *Progress {
	c := &Progress{}
	c.Paint = c.paint
	c.Minimum = smallestCurves
	c.ExtendBaseWidget(c)
	return c
}

func (c *Progress) paint(p paint.Painter, area paint.Rect) {
	p.Box(area, paint.Shape{Fill: kit.Palette().Paper})
	if c.Progress == nil {
		kit.PaintNotice(p, area, c.Notice)
		return
	}
	style().MarkedCurve(p, area, chart.ProgressCurve(*c.Progress, kit.Palette()))
}
