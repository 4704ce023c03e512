package chart

import (
	"strconv"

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

// narrowRow is the height of a row of cells under its name.
const narrowRow = narrowNameHeight + 17

// narrowHeatMapHeight has room for each key on a line of its own.
func narrowHeatMapHeight(heat analysis.HeatMap) float32 {
	return keysHeight + keyLine*float32(len(heat.Keys)-1) + narrowRow*float32(len(heat.Names))
}

// HeatMap draws a triangle of cells, with the name of each row at its left, and of each column on top of it.
func (s Style) HeatMap(p paint.Painter, area paint.Rect, heat analysis.HeatMap) {
	var keys []key
	for _, k := range heat.Keys {
		fill, _ := ToneColors(k.Tone, s.Palette)
		keys = append(keys, key{fill, k.Text})
	}
	taken := s.paintKeys(p, area, keys...)
	area.Y += taken
	area.H -= taken
	paintNames := s.paintNamesBeside
	if s.IsNarrow {
		paintNames = s.paintNamesAbove
	}
	cell := paintNames(p, area, heat.Names)
	border := paint.Mix(s.Palette.Paper, s.Palette.Ruling, 0.6)
	for row := range heat.Names {
		for column := range row {
			p.Box(cell(row, column), paint.Shape{Fill: s.Palette.Paper, Stroke: border, Width: 1, Radius: 2})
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

// cellPlaces gives the place of each cell of a heat map.
type cellPlaces func(row, column int) paint.Rect

func (s Style) paintNamesBeside(p paint.Painter, area paint.Rect, names []string) cellPlaces {
	const widestName, widestCell, gap = 190, 64, 8
	labels := s.apart(names, widestName)
	var nameWidth float32
	for _, label := range labels[1:] {
		nameWidth = max(nameWidth, s.Measure(label, s.Small))
	}
	left := area.X + nameWidth + gap
	columns := len(labels) - 1
	width := min((area.Right()-left)/float32(columns), widestCell)
	height := area.H / float32(len(labels))
	for i := 1; i < columns; i++ { // each column's name needs room to its right
		width = min(width, (area.Right()-left-s.Measure(labels[i], s.Small)-gap)/float32(i))
	}
	cell := func(row, column int) paint.Rect {
		x, y := left+width*float32(column), area.Y+height*float32(row)
		return paint.Rect{X: x, Y: y, W: width, H: height}.Grown(-1)
	}
	for i, label := range labels {
		top := cell(i, i)
		if i > 0 {
			p.Text(label, paint.Point{X: left - gap, Y: top.Center().Y}, s.ink(s.Small, paint.Right))
		}
		if i < columns {
			p.Text(label, paint.Point{X: top.X + 3, Y: top.Center().Y}, s.ink(s.Small, paint.Left))
		}
	}
	return cell
}

// paintNamesAbove numbers the rows. A column has the number of its row on top.
func (s Style) paintNamesAbove(p paint.Painter, area paint.Rect, names []string) cellPlaces {
	const numberWidth, widestCell = 24, 36
	width := min((area.W-numberWidth)/float32(len(names)), widestCell)
	cell := func(row, column int) paint.Rect {
		y := area.Y + narrowRow*float32(row) + narrowNameHeight
		x := area.X + width*float32(column)
		return paint.Rect{X: x, Y: y, W: width, H: narrowRow - narrowNameHeight}.Grown(-0.5)
	}
	for i, label := range s.apart(names, area.W-numberWidth) {
		own := cell(i, i)
		y := own.Y - narrowNameHeight/2 + 1
		number := strconv.Itoa(i + 1)
		p.Text(number, paint.Point{X: area.X, Y: y}, s.faint(s.Head, paint.Left))
		p.Text(label, paint.Point{X: area.X + numberWidth, Y: y}, s.ink(s.Small, paint.Left))
		if i < len(names)-1 {
			p.Text(number+"↓", paint.Point{X: own.X + 1, Y: own.Center().Y}, s.faint(paint.Font{Size: 11}, paint.Left))
		}
	}
	return cell
}
