package kit

import (
	"strings"

	"espalier/draw/paint"
)

// LineHeight is the height of a row that holds one line of text.
const LineHeight = 22

// Ink returns the style of ordinary text.
func Ink(font paint.Font) paint.Label { return paint.Label{Font: font, Color: Palette().Ink} }

// Faint returns the style of less important text.
func Faint(font paint.Font) paint.Label { return paint.Label{Font: font, Color: Palette().Faint} }

// Accent returns the style of text that can be clicked.
func Accent(font paint.Font) paint.Label { return paint.Label{Font: font, Color: Palette().Accent} }

// FitText paints a text, shortened to a width. If that cuts it, a tooltip shows it in full.
func FitText(p paint.Painter, text string, at paint.Point, width float32, label paint.Label) {
	shown := Measure.Shorten(text, label.Font, width)
	p.Text(shown, at, label)
	if shown != text && strings.HasSuffix(shown, "…") {
		height := 1.5 * label.Size
		AddTip(p, paint.Rect{X: label.Left(at.X, width), Y: at.Y - height/2, W: width, H: height}, text)
	}
}

// PaintDivider draws the line below a row.
func PaintDivider(p paint.Painter, row paint.Rect) {
	p.Line(paint.Point{Y: row.Bottom()}, paint.Point{X: row.W, Y: row.Bottom()}, 1, Palette().Ruling)
}
