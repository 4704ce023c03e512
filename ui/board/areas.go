package board

import (
	"espalier/draw/diagram"
	"espalier/draw/paint"
	"espalier/tree"
	"espalier/ui/kit"
)

// areas is how the board is divided. The gutter has the tests' IDs, left of the grid of marks.
type areas struct{ whole, corner, top, gutter, grid paint.Rect }

const (
	narrowGutter, wideGutter = 128, 250 // without names of tests, and with the longest that are shown
	plainHeader              = 28       // the height of one line of headings
	// largestRowZoom keeps enough tests in view when the tree is enlarged.
	largestRowZoom = 1.25
	// minRows is how many rows the table has room for, even if it is empty.
	minRows = 3
	// tableShare is how much of the board the tests may take from a tall tree.
	tableShare = 0.36
)

// measureGutter makes room for the names of the first tests that have one, and for statuses.
func measureGutter(tests []tree.Test, hasRuns bool) float32 {
	const sampled = 50 // measuring every name would slow down each edit of a large suite
	const gap = 10
	width := float32(narrowGutter)
	named := 0
	for i := range tests {
		if tests[i].Name == "" {
			continue
		}
		name := kit.Measure.Shorten(tests[i].Name, kit.Small, wideGutter-narrowGutter)
		width = max(width, narrowGutter+gap+kit.Measure(name, kit.Small))
		named++
		if named == sampled {
			break
		}
	}
	if hasRuns {
		width += statusWidth
	}
	return float32(int(width))
}

func (b *Board) hasTable() bool { return len(b.editor.State().Doc.Suites) > 0 || b.isPlain }

func (b *Board) rowHeight() float32 {
	if b.isPlain {
		return diagram.RowHeight(1)
	}
	return diagram.RowHeight(min(b.zoom, largestRowZoom))
}

// divide computes the areas, and keeps the scroll positions within them.
func (b *Board) divide() {
	// In whole units, or the picture of the marks would be stretched by a pixel.
	whole := paint.Rect{W: float32(int(b.Size().Width)), H: float32(int(b.Size().Height))}
	var gutter float32
	content := paint.Point{X: b.layout.Size.X * b.zoom, Y: b.layout.Size.Y*b.zoom + b.staggeredHeight()}
	top := whole.H
	rows := b.rowHeight() * float32(len(b.editor.Tests()))
	if b.hasTable() {
		gutter = b.gutterWidth
		tableHeight := min(max(rows+kit.ScrollerWidth, minRows*b.rowHeight()), tableShare*whole.H)
		top = float32(int(min(max(content.Y, plainHeader), whole.H-tableHeight)))
	}
	if b.isPlain {
		content = paint.Point{X: b.plainWidth()}
		top = plainHeader
	}
	bottom := whole.H
	if b.hasTable() && content.X > whole.W-gutter {
		bottom -= kit.ScrollerWidth // or the scroll bar would lie over a row of marks
	}
	b.areas = areas{
		whole:  whole,
		corner: paint.Rect{W: gutter, H: top},
		top:    paint.Rect{X: gutter, W: whole.W - gutter, H: top},
		gutter: paint.Rect{Y: top, W: gutter, H: bottom - top},
		grid:   paint.Rect{X: gutter, Y: top, W: whole.W - gutter, H: bottom - top},
	}
	b.scrollX.Fit(content.X, paint.Rect{X: gutter, W: whole.W - gutter, H: whole.H})
	b.scrollTree.Fit(content.Y, b.areas.top)
	b.scrollTests.Fit(rows, b.areas.grid)
}

func (b *Board) view() diagram.View {
	area := b.areas.top
	centring := max(0, area.W-b.layout.Size.X*b.zoom) / 2
	if b.hasTable() {
		centring = 0 // the marks stay near their IDs
	}
	origin := paint.Point{
		X: float32(int(area.X + centring - b.scrollX.Offset)),
		Y: float32(int(-b.scrollTree.Offset)),
	}
	return diagram.View{Tree: b.layout, Origin: origin, Zoom: b.zoom, Visible: area}
}

func (b *Board) rows() diagram.Rows {
	return diagram.Rows{
		Tests:  b.editor.Tests(),
		Top:    b.areas.grid.Y - float32(int(b.scrollTests.Offset)),
		Height: b.rowHeight(),
		Area:   b.areas.grid,
	}
}
