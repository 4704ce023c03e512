package panels

import (
	"espalier/analysis"
	"espalier/draw/paint"
	"espalier/internal/wording"
	"espalier/ui/charts"
	"espalier/ui/kit"
)

// paintCaption describes the current page, in the free part of the bar.
func (c *Coverage) paintCaption(p paint.Painter, area paint.Rect) {
	const narrowest = 60 // a shorter caption could not be understood
	e := c.editor
	inspection := e.Insights.Inspection
	if inspection == nil {
		return
	}
	at := paint.Point{X: 12, Y: area.Center().Y}
	text := inspection.Coverage.Title()
	tests := wording.Count(e.Insights.Budget(), "test")
	switch c.tabs.Current() {
	case pairsPage:
		paintPairLegend(p, at, tests)
		return
	case resultsPage:
		return
	case trendPage:
		text = e.Insights.Review.Trend.Note()
	case curvePage:
		if curve, isKnown := inspection.OverTime(); isKnown && e.Insights.Budget() > 0 {
			budget := min(e.Insights.Budget(), curve.Tests())
			text = tests + " in " + curve.Times[budget].String()
			if kit.Measure(text, kit.Small) > area.W-at.X {
				text = tests + " in " + curve.After(budget)
			}
		}
	case gapsPage:
		text = "Most important gaps after " + tests
	}
	if room := area.W - at.X; room > narrowest {
		kit.FitText(p, text, at, room, kit.Faint(kit.Small))
	}
}

func paintPairLegend(p paint.Painter, at paint.Point, tests string) {
	label := kit.Faint(kit.Small)
	frame := paint.Shape{Fill: kit.Palette().Paper, Stroke: kit.Palette().Branch, Width: 1}
	for _, key := range []struct {
		state analysis.PairState
		title string
	}{{analysis.Covered, "in " + tests}, {analysis.Uncovered, "missing"}, {analysis.Excluded, "impossible"}} {
		center := paint.Point{X: at.X + 6, Y: at.Y}
		p.Box(center.Around(7), frame)
		charts.PaintPair(p, center.Around(6), key.state)
		p.Text(key.title, paint.Point{X: at.X + 17, Y: at.Y}, label)
		at.X += kit.Measure(key.title, label.Font) + 26
	}
}
