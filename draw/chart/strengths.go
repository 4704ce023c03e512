package chart

import (
	"espalier/analysis"
	"espalier/draw/paint"
	"espalier/internal/wording"
)

// Strengths draws a group of bars for each strength.
func (s Style) Strengths(p paint.Painter, area paint.Rect, rows []analysis.StrengthRow, hasResults bool) {
	const nameWidth, valueWidth, thickest = 170, 56, 34
	colors := ShareColors(s.Palette, hasResults)
	if hasResults {
		var keys []key
		for i, share := range rows[0].Shares(true) {
			keys = append(keys, key{colors[i], share.Name})
		}
		s.paintKeys(p, paint.Rect{X: area.X + nameWidth, Y: area.Y}, keys...)
		area.Y += keysHeight
		area.H -= keysHeight
	}
	height := area.H / float32(len(rows))
	left := area.X + nameWidth
	full := area.W - nameWidth - valueWidth
	for i, row := range rows {
		middle := area.Y + height*(float32(i)+0.5)
		shares := row.Shares(hasResults)
		p.Text(row.Name(), paint.Point{X: area.X, Y: middle - 9}, s.ink(s.Body, paint.Left))
		count := wording.Count(row.Combinations, "combination")
		p.Text(count, paint.Point{X: area.X, Y: middle + 9}, s.faint(s.Small, paint.Left))
		pitch := min((height-16)/float32(len(shares)), thickest)
		for j, share := range shares {
			top := middle + pitch*(float32(j)-float32(len(shares))/2)
			bar := paint.Rect{X: left, Y: top + 1.5, W: full, H: pitch - 3}
			p.Box(bar, paint.Shape{Fill: s.Palette.Panel})
			value := analysis.Percent(share.Value, 1)
			p.Text(value, paint.Point{X: area.Right(), Y: bar.Center().Y}, s.ink(s.Small, paint.Right))
			bar.W *= float32(share.Value)
			p.Box(bar, paint.Shape{Fill: colors[j]})
		}
	}
}

// StrengthsHeight is the height that suits so many strengths.
func StrengthsHeight(rows int, hasResults bool) float32 {
	const oneBar, threeBars = 46, 70 // the height of a row
	if hasResults {
		return keysHeight + threeBars*float32(rows)
	}
	return oneBar * float32(rows)
}
