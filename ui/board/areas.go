package board

import (
	"espalier/draw/diagram"
	"espalier/draw/paint"
	"espalier/ui/kit"
)

// areas is how the board is divided. The gutter has the tests' IDs, left of the grid of marks.
// The path lies above all else, and the minimap below.
type areas struct{ whole, path, corner, top, gutter, grid, minimap paint.Rect }

const (
	// largestRowZoom keeps enough tests in view when the tree is enlarged.
	largestRowZoom = 1.25
	// minRows is how many rows the table has room for, even if it is empty.
	minRows = 3
	// tableShare is how much of the board the tests may take from a tall tree.
	tableShare = 0.3
)

func (b *Board) hasTable() bool { return len(b.editor.State().Doc.Suites) > 0 || b.isPlain }

func (b *Board) rowHeight() float32 {
	if b.isPlain {
		return diagram.RowHeight(1)
	}
	return diagram.RowHeight(min(b.zoom, largestRowZoom))
}

func (b *Board) pathHeight() float32 {
	if b.branch == 0 {
		return 0
	}
	return pathHeight
}

// treeRoom returns the most room that the tree can have. It does not depend on the zoom, or on a filter.
func (b *Board) treeRoom() paint.Point {
	whole := b.areas.whole
	room := paint.Point{X: whole.W - b.gutterWidth(), Y: whole.H - b.pathHeight()}
	if b.hasTable() {
		height := diagram.RowHeight(comfortableZoom)
		rows := float32(max(b.linesOfSuite(int(room.Y/height)), minRows+1)) * height
		room.Y -= min(rows, tableShare*room.Y)
	}
	room.Y = max(room.Y, 1)
	return room
}

// divide computes the areas, and keeps the scroll positions within them.
func (b *Board) divide() {
	// In whole units, or the picture of the marks would be stretched by a pixel.
	whole := paint.Rect{W: float32(int(b.Size().Width)), H: float32(int(b.Size().Height))}
	b.areas.whole = whole
	gutter := b.gutterWidth()
	room := b.treeRoom()
	content := paint.Point{X: b.layout.Size.X * b.zoom, Y: b.layout.Size.Y*b.zoom + b.staggeredHeight()}
	if b.isPlain {
		content = paint.Point{X: b.plainWidth()}
	}
	var minimap, bar float32
	switch {
	case content.X <= room.X+1:
	case b.isPlain:
		bar = kit.ScrollerWidth
	default:
		minimap = minimapHeight
	}
	start := b.pathHeight()
	top := room.Y - minimap
	if b.hasTable() {
		if b.IsCompact() { // the minimap takes its room from the tests, since the tree was made for its height
			top = max(top, min(room.Y, whole.H-start-minimap-minRows*b.rowHeight()))
		}
		top = float32(int(max(min(content.Y, top), headingHeight)))
	}
	table := paint.Rect{Y: start + top, H: whole.H - start - top - minimap - bar}
	b.areas = areas{
		whole:   whole,
		path:    paint.Rect{W: whole.W, H: start},
		corner:  paint.Rect{Y: start, W: gutter, H: top},
		top:     paint.Rect{X: gutter, Y: start, W: room.X, H: top},
		gutter:  paint.Rect{Y: table.Y, W: gutter, H: table.H},
		grid:    paint.Rect{X: gutter, Y: table.Y, W: room.X, H: table.H},
		minimap: paint.Rect{Y: whole.H - minimap, W: whole.W, H: minimap},
	}
	b.scrollX.Fit(content.X, paint.Rect{X: gutter, W: room.X, H: whole.H})
	b.scrollTree.Fit(content.Y, b.areas.top)
	b.scrollTests.Fit(b.rowHeight()*float32(b.editor.Lines().Len()), b.areas.grid)
}

func (b *Board) view() diagram.View {
	area := b.areas.top
	centring := max(0, area.W-b.layout.Size.X*b.zoom) / 2
	if b.hasTable() {
		centring = 0 // the marks stay near their IDs
	}
	origin := paint.Point{
		X: float32(int(area.X + centring - b.scrollX.Offset)),
		Y: float32(int(area.Y - b.scrollTree.Offset)),
	}
	return diagram.View{Tree: b.layout, Origin: origin, Zoom: b.zoom, Visible: area}
}

func (b *Board) rows() diagram.Grid {
	return diagram.Grid{
		Count:  b.editor.Lines().Len(),
		Top:    b.areas.grid.Y - float32(int(b.scrollTests.Offset)),
		Height: b.rowHeight(),
		Area:   b.areas.grid,
	}
}
