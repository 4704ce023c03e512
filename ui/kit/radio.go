package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"espalier/draw/paint"
)

// Radio is a list of options, of which one is chosen. Unlike Fyne's, it is one stop for Tab,
// follows the arrow keys, and lets Enter and Escape answer its dialog.
type Radio struct {
	Rows
	options []string
	at      int
	chosen  func(at int)
}

var _ fyne.Focusable = (*Radio)(nil)

// NewRadio returns a list with the option at a place chosen. chosen is told of what the user picks.
func NewRadio(options []string, at int, chosen func(at int)) *Radio {
	const rowHeight = 26
	r := &Radio{options: options, at: at, chosen: chosen}
	r.Init(r, rowHeight, func() int { return len(options) }, r.paintOption)
	r.Minimum.Height = rowHeight * float32(len(options))
	r.Keys = RowKeys{Selected: func() int { return r.at }, Select: r.choose}
	r.OnPress = func(row int, _ paint.Point, _ *desktop.MouseEvent) { r.choose(row) }
	return r
}

// Set shows another option as chosen, without calling the handler.
func (r *Radio) Set(at int) {
	if at != r.at {
		r.at = at
		r.Refresh()
	}
}

func (r *Radio) choose(at int) {
	if at != r.at {
		r.Set(at)
		r.chosen(at)
	}
}

func (r *Radio) paintOption(p paint.Painter, row int, area paint.Rect) {
	palette := Palette()
	dot := paint.Point{X: 14, Y: area.Center().Y}
	ring := paint.Shape{Stroke: palette.Branch, Width: 1.5, Radius: 7}
	if row == r.at {
		ring.Stroke = palette.Accent
		p.Box(dot.Around(4), paint.Shape{Fill: palette.Accent, Radius: 4})
	}
	p.Box(dot.Around(7), ring)
	const textLeft = 30
	FitText(p, r.options[row], paint.Point{X: textLeft, Y: dot.Y}, area.W-textLeft, Ink(Body))
}
