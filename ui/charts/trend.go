package charts

import (
	"fyne.io/fyne/v2"

	"espalier/analysis"
	"espalier/draw/paint"
	"espalier/ui/kit"
)

// Trend charts the coverage and the open failures of each round, under a line on the latest change.
type Trend struct {
	kit.Painted
	Trend analysis.Trend
	// Notice is shown while no round has results.
	Notice string
}

// NewTrend returns an empty chart.
func NewTrend() *Trend {
	c := &Trend{}
	c.Paint = c.paint
	c.Minimum = fyne.NewSize(smallestCurves.Width, 190) // it has keys, bars and names besides its lines
	c.ExtendBaseWidget(c)
	return c
}

func (c *Trend) paint(p paint.Painter, area paint.Rect) {
	const margin, lineHeight, maxLines = 8, 17, 2
	p.Box(area, paint.Shape{Fill: kit.Palette().Paper})
	if len(c.Trend.Rounds) == 0 {
		kit.PaintNotice(p, area, c.Notice)
		return
	}
	top := area.Y + margin/2
	if c.Trend.HasChange() {
		for _, line := range kit.Measure.Wrap(c.Trend.Summary(), kit.Small, area.W-2*margin, maxLines) {
			p.Text(line, paint.Point{X: area.X + margin, Y: top + lineHeight/2}, kit.Ink(kit.Small))
			top += lineHeight
		}
	}
	style().Trend(p, paint.Rect{X: area.X + margin/2, Y: top, W: area.W - margin, H: area.Bottom() - top}, c.Trend)
}
