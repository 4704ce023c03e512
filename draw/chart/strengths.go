package chart

import (
	"espalier/analysis"
	"espalier/draw/paint"
	"espalier/internal/wording"
)

// narrowNameHeight is the line for a name above its bars or cells.
const narrowNameHeight = 18

// Strengths draws a group of bars for each strength.
func (s Style) Strengths(p paint.Painter, area paint.Rect, rows []analysis.StrengthRow, hasResults bool) {
	const valueWidth, thickest = 56, 34
	var nameWidth, nameHeight float32 = 170, 0
	if s.IsNarrow {
		nameWidth, nameHeight = 0, narrowNameHeight
	}
	colors := ShareColors(s.Palette, hasResults)
	if hasResults {
		var keys []key
		for i, share := range rows[0].Shares(true) {
			keys = append(keys, key{colors[i], share.Name})
		}
		taken := s.paintKeys(p, paint.Rect{X: area.X + nameWidth, Y: area.Y, W: area.W - nameWidth}, keys...)
		area.Y += taken
		area.H -= taken
	}
	height := area.H/float32(len(rows)) - nameHeight
	left := area.X + nameWidth
	full := area.W - nameWidth - valueWidth
	for i, row := range rows {
		start := area.Y + (height+nameHeight)*float32(i)
		middle := start + nameHeight + height/2
		shares := row.Shares(hasResults)
		name := paint.Point{X: area.X, Y: middle - 9}
		count := paint.Point{X: area.X, Y: middle + 9}
		countAlign := paint.Left
		if s.IsNarrow {
			name.Y = start + nameHeight - 4
			count, countAlign = paint.Point{X: area.Right(), Y: name.Y}, paint.Right
		}
		p.Text(row.Name(), name, s.ink(s.Body, paint.Left))
		p.Text(wording.Count(row.Combinations, "combination"), count, s.faint(s.Small, countAlign))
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
