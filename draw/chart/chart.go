// Package chart draws the charts on any [paint.Painter]: the window's, a slide's and the report's.
package chart

import "espalier/draw/paint"

// Style is the colours and fonts of the surface that charts are drawn on.
type Style struct {
	Palette           *paint.Palette
	Measure           paint.Measure
	Body, Small, Head paint.Font
	// IsNarrow puts names and legends above or below a chart, and not beside it.
	IsNarrow bool
}

// OnPaper returns the style of charts in files.
func OnPaper(measure paint.Measure) Style {
	return Style{
		Palette: &paint.Light,
		Measure: measure,
		Body:    paint.Font{Size: 14},
		Small:   paint.Font{Size: 12.5},
		Head:    paint.Font{Size: 12.5, Bold: true},
	}
}

func (s Style) ink(font paint.Font, align paint.Align) paint.Label {
	return paint.Label{Font: font, Color: s.Palette.Ink, Align: align}
}

func (s Style) faint(font paint.Font, align paint.Align) paint.Label {
	return paint.Label{Font: font, Color: s.Palette.Faint, Align: align}
}

// key explains a colour.
type key struct {
	color paint.Color
	text  string
}

// keysHeight is one line of keys with a gap under it, and keyLine each further line.
const keysHeight, keyLine = 30, 18

// paintKeys draws keys along the top of an area, in as many lines as they need. It returns their height.
func (s Style) paintKeys(p paint.Painter, area paint.Rect, keys ...key) float32 {
	const swatch, gap = 18, 16
	at := paint.Point{X: area.X, Y: area.Y + 10}
	height := float32(keysHeight)
	for _, k := range keys {
		width := swatch + s.Measure(k.text, s.Small)
		if at.X > area.X && at.X+width > area.Right() {
			at = paint.Point{X: area.X, Y: at.Y + keyLine}
			height += keyLine
		}
		p.Box(paint.Rect{X: at.X, Y: at.Y - 6, W: 12, H: 12}, paint.Shape{Fill: k.color, Radius: 2})
		p.Text(k.text, paint.Point{X: at.X + swatch, Y: at.Y}, s.ink(s.Small, paint.Left))
		at.X += width + gap
	}
	return height
}

// ShareColors has the colours of planned coverage and, for a suite with results, of executed and passed coverage.
func ShareColors(palette *paint.Palette, hasResults bool) []paint.Color {
	if !hasResults {
		return []paint.Color{palette.Accent}
	}
	return []paint.Color{paint.Mix(palette.Paper, palette.Branch, 0.7), palette.Series[1], palette.Accent}
}
