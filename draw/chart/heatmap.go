package chart

import (
	"espalier/analysis"
	"espalier/draw/paint"
)

// ToneColors returns the colour of a cell of a heat map, and that of the text on it.
func ToneColors(tone analysis.Tone, palette *paint.Palette) (fill, text paint.Color) {
	switch tone {
	case analysis.Best:
		return palette.Accent, palette.OnAccent
	case analysis.Good:
		return paint.Mix(palette.Paper, palette.Accent, 0.5), palette.Ink
	case analysis.Fair:
		return paint.Mix(palette.Paper, palette.Accent, 0.18), palette.Ink
	case analysis.Poor:
		return paint.Mix(palette.Paper, palette.Heat, 0.75), palette.Ink
	case analysis.Bad:
		return palette.Danger, palette.OnAccent
	default:
		return palette.Faint, palette.OnAccent
	}
}

// HeatMapHeight is the height that suits a heat map of so many names.
func HeatMapHeight(names int) float32 {
	const preferredHeight = 340               // fits on a slide
	const minRowHeight, maxRowHeight = 19, 34 // a row must hold its name, and a few rows must not look huge
	return keysHeight + float32(names)*min(max(preferredHeight/float32(names), minRowHeight), maxRowHeight)
}

// HeatMap draws a triangle of cells, with the name of each row at its left, and of each column on top of it.
func (s Style) HeatMap(p paint.Painter, area paint.Rect, heat analysis.HeatMap) {
	const widestName, widestCell, gap = 190, 64, 8
	var keys []key
	for _, k := range heat.Keys {
		fill, _ := ToneColors(k.Tone, s.Palette)
		keys = append(keys, key{fill, k.Text})
	}
	s.paintKeys(p, area, keys...)

	var nameWidth float32
	for _, name := range heat.Labels[1:] {
		nameWidth = max(nameWidth, s.Measure(s.Measure.Shorten(name, s.Small, widestName), s.Small))
	}
	left := area.X + nameWidth + gap
	columns := len(heat.Labels) - 1
	width := min((area.Right()-left)/float32(columns), widestCell)
	height := (area.H - keysHeight) / float32(len(heat.Labels))
	for i := 1; i < columns; i++ { // each column's name needs room to its right
		room := min(s.Measure(heat.Labels[i], s.Small), widestName)
		width = min(width, (area.Right()-left-room-gap)/float32(i))
	}
	cell := func(row, column int) paint.Rect {
		x := left + width*float32(column)
		y := area.Y + keysHeight + height*float32(row)
		return paint.Rect{X: x, Y: y, W: width, H: height}.Grown(-1)
	}
	border := paint.Mix(s.Palette.Paper, s.Palette.Ruling, 0.6)
	for i, name := range heat.Labels {
		top := cell(i, i)
		if i > 0 {
			rowName := s.Measure.Shorten(name, s.Small, widestName)
			p.Text(rowName, paint.Point{X: left - gap, Y: top.Center().Y}, s.ink(s.Small, paint.Right))
		}
		if i < columns {
			columnName := s.Measure.Shorten(name, s.Small, area.Right()-top.X-3)
			p.Text(columnName, paint.Point{X: top.X + 3, Y: top.Center().Y}, s.ink(s.Small, paint.Left))
		}
		for column := range i {
			p.Box(cell(i, column), paint.Shape{Fill: s.Palette.Paper, Stroke: border, Width: 1, Radius: 2})
		}
	}
	for _, spot := range heat.Spots {
		fill, ink := ToneColors(spot.Tone, s.Palette)
		box := cell(spot.Row, spot.Column)
		label := paint.Label{Font: paint.Font{Size: 11}, Color: ink, Align: paint.Center}
		p.Box(box, paint.Shape{Fill: fill, Radius: 2})
		if spot.Label != "" && s.Measure(spot.Label, label.Font) <= box.W {
			p.Text(spot.Label, box.Center(), label)
		}
	}
}
