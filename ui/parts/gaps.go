package parts

import (
	"espalier/analysis"
	"espalier/draw/diagram"
	"espalier/draw/paint"
	"espalier/ui/kit"
)

// NewGapList returns a list of uncovered combinations, each with a bar for its weight.
// The most important one must come first.
func NewGapList(gaps func() []analysis.Combination) *kit.Rows {
	count := func() int { return len(gaps()) }
	return kit.NewRows(kit.LineHeight, count, func(p paint.Painter, row int, area paint.Rect) {
		paintGap(p, gaps()[row], gaps()[0].Share, area)
	})
}

func paintGap(p paint.Painter, gap analysis.Combination, largestShare float64, area paint.Rect) {
	const barLeft, barWidth, textLeft = 72, 70, 154
	y := area.Center().Y
	share := kit.Faint(kit.Body)
	share.Align = paint.Right
	p.Text(diagram.Percent(gap.Share), paint.Point{X: barLeft - 8, Y: y}, share)
	bar := paint.Rect{X: barLeft, Y: y - 5, W: max(1, barWidth*float32(gap.Share/largestShare)), H: 10}
	p.Box(bar, paint.Shape{Fill: kit.Palette().Heat})
	kit.FitText(p, gap.Text, paint.Point{X: textLeft, Y: y}, area.W-textLeft-14, kit.Ink(kit.Body))
}
