package charts

import (
	"fyne.io/fyne/v2"

	"espalier/analysis"
	"espalier/draw/paint"
	"espalier/ui/kit"
)

// NewStrengths returns a bar for the planned coverage at each strength.
func NewStrengths(rows []analysis.StrengthRow) *kit.Painted {
	return kit.NewPainted(fyne.NewSize(280, smallestCurves.Height), func(p paint.Painter, area paint.Rect) {
		p.Box(area, paint.Shape{Fill: kit.Palette().Paper})
		style().Strengths(p, area.Grown(-10), rows, false)
	})
}

// NewComparison returns curves beside the tests that each needs to reach the levels.
func NewComparison(all []analysis.Series, levels []float64) *kit.Painted {
	return kit.NewPainted(smallestCurves, func(p paint.Painter, area paint.Rect) {
		p.Box(area, paint.Shape{Fill: kit.Palette().Paper})
		style().Comparison(p, area, all, levels)
	})
}
