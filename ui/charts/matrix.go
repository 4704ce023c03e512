package charts

import (
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"

	"espalier/analysis"
	"espalier/draw/paint"
	"espalier/tree"
	"espalier/ui/kit"
)

// Matrix has a row and a column for each leaf, and shows which pairs the first tests cover.
type Matrix struct {
	kit.Painted
	// SoFar is nil while there is nothing to show but the notice.
	SoFar  *analysis.CoverageSoFar
	Notice string
	// OnHover is told which pair the mouse or the cursor is on, in words. OnPick is told of a click or a key on one.
	OnHover func(string)
	OnPick  func(a, b tree.NodeID)

	cells *canvas.Raster
	grid  paint.Rect
	// frame is around the cursor, while the matrix has the focus.
	frame   *canvas.Rectangle
	cursor  cell
	hovered *cell
}

// NewMatrix returns an empty matrix.
func NewMatrix() *Matrix {
	m := &Matrix{frame: &canvas.Rectangle{StrokeWidth: 2}}
	m.cells = canvas.NewRaster(m.drawCells)
	m.cells.ScaleMode = canvas.ImageScalePixels
	m.Paint = m.paint
	m.Minimum = fyne.NewSize(260, 90)
	m.Above = []fyne.CanvasObject{m.cells, m.frame}
	m.ExtendBaseWidget(m)
	return m
}

const (
	labelWidth, headerHeight = 220, 34
	smallestNamedRow         = 11 // a lower row cannot hold readable text
	largestCell              = 44 // the width; it keeps the matrix of a small tree compact
)

func (m *Matrix) paint(p paint.Painter, area paint.Rect) {
	palette := kit.Palette()
	p.Box(area, paint.Shape{Fill: palette.Paper})
	kit.ShowIf(m.cells, m.SoFar != nil)
	kit.ShowIf(m.frame, m.leaves() > 0 && m.HasFocus())
	if m.SoFar == nil {
		kit.PaintNotice(p, area, m.Notice)
		return
	}
	leaves := float32(len(m.SoFar.Leaves))
	m.grid = paint.Rect{
		X: labelWidth,
		Y: headerHeight,
		W: min(area.W-labelWidth-8, leaves*largestCell),
		H: min(area.H-headerHeight-4, leaves*largestCell/2),
	}
	kit.Place(m.cells, m.grid)
	m.cells.Refresh()
	m.placeFrame()
	m.paintRowNames(p)
	m.paintColumnNames(p)
}

func (m *Matrix) placeFrame() {
	leaves := float32(max(m.leaves(), 1))
	at := m.within(m.cursor)
	w, h := m.grid.W/leaves, m.grid.H/leaves
	area := paint.Rect{X: m.grid.X + w*float32(at.column), Y: m.grid.Y + h*float32(at.row), W: w, H: h}
	kit.Place(m.frame, area.Grown(2))
	m.frame.StrokeColor = kit.Palette().Ink
	m.frame.Refresh()
}

// paintRowNames names each classification, and each class if the rows are tall enough.
func (m *Matrix) paintRowNames(p paint.Painter) {
	const gap = 7
	palette := kit.Palette()
	rowHeight := m.grid.H / float32(len(m.SoFar.Leaves))
	label := paint.Label{Font: kit.Small, Color: palette.Ink, Align: paint.Right}
	room := float32(labelWidth - 2*gap)
	if rowHeight >= smallestNamedRow {
		label.Size = min(label.Size, float32(int(rowHeight))-0.5)
		room /= 2
		for i, leaf := range m.SoFar.Leaves {
			at := paint.Point{X: labelWidth - gap, Y: m.grid.Y + rowHeight*(float32(i)+0.5)}
			kit.FitText(p, leaf.Name, at, room, label)
		}
	}
	lastY := float32(0)
	m.eachClassification(func(node *tree.Node, start, end float32) {
		if y := m.grid.Y + m.grid.H*(start+end)/2; y-lastY >= smallestNamedRow {
			lastY = y
			kit.FitText(p, m.SoFar.Index.Path(node.ID), paint.Point{X: gap, Y: y}, room-gap, kit.Ink(kit.Head))
		}
		if top := m.grid.Y + m.grid.H*start; m.grid.H*(end-start) >= smallestNamedRow {
			p.Line(paint.Point{X: gap, Y: top}, paint.Point{X: labelWidth, Y: top}, 1, palette.Ruling)
		}
	})
}

// paintColumnNames names each classification, and under it as much of each class as there is room for.
func (m *Matrix) paintColumnNames(p paint.Painter) {
	const narrowestNamed = 20 // about three letters
	label := paint.Label{Font: kit.Small, Color: kit.Palette().Ink, Align: paint.Center}
	m.eachClassification(func(node *tree.Node, start, end float32) {
		if width := m.grid.W * (end - start); width > narrowestNamed {
			at := paint.Point{X: m.grid.X + m.grid.W*(start+end)/2, Y: 10}
			kit.FitText(p, m.SoFar.Index.Path(node.ID), at, width-2, label)
		}
	})
	label.Size = 9.5
	label.Color = kit.Palette().Faint
	width := m.grid.W / float32(len(m.SoFar.Leaves))
	if width < narrowestNamed {
		return
	}
	for i, leaf := range m.SoFar.Leaves {
		at := paint.Point{X: m.grid.X + width*(float32(i)+0.5), Y: headerHeight - 8}
		kit.FitText(p, leaf.Name, at, width-3, label)
	}
}

// eachClassification visits the runs of leaves that have one parent, with their shares of an axis.
func (m *Matrix) eachClassification(visit func(node *tree.Node, start, end float32)) {
	leaves := m.SoFar.Leaves
	index := m.SoFar.Index
	for start := 0; start < len(leaves); {
		parent := index.Parent(leaves[start].ID)
		end := start + 1
		for end < len(leaves) && index.Parent(leaves[end].ID) == parent {
			end++
		}
		visit(parent, float32(start)/float32(len(leaves)), float32(end)/float32(len(leaves)))
		start = end
	}
}

// PaintPair draws a pair as the matrix does: covered is pale, uncovered is strong, and excluded is blank.
func PaintPair(p paint.Painter, r paint.Rect, state analysis.PairState) {
	switch state {
	case analysis.Covered:
		p.Box(r, paint.Shape{Fill: paint.Faded(kit.Palette().Accent, 0.28)})
	case analysis.Uncovered:
		p.Box(r, paint.Shape{Fill: kit.Palette().Danger})
	}
}

// drawCells takes an even sample of the pairs where there are more of them than the pixels can show.
func (m *Matrix) drawCells(width, height int) image.Image {
	const smallestCell = 2   // pixels; a smaller cell cannot be seen
	const smallestSpaced = 6 // in a smaller cell, gaps and lines would hide the colour
	raster := paint.Raster{Image: image.NewRGBA(image.Rect(0, 0, width, height)), Scale: 1}
	palette := kit.Palette()
	raster.Clear(palette.Paper)
	if m.SoFar == nil {
		return raster.Image
	}
	leaves := len(m.SoFar.Leaves)
	w := float32(width)
	h := float32(height)
	rows := min(leaves, height/smallestCell)
	columns := min(leaves, width/smallestCell)
	for row := range rows {
		for column := range columns {
			cell := paint.Rect{
				X: w * float32(column) / float32(columns),
				Y: h * float32(row) / float32(rows),
				W: w / float32(columns),
				H: h / float32(rows),
			}
			if min(cell.W, cell.H) >= smallestSpaced {
				cell = paint.Rect{X: cell.X + 1, Y: cell.Y + 1, W: cell.W - 1, H: cell.H - 1}
			}
			PaintPair(raster, cell, m.SoFar.Pair(row*leaves/rows, column*leaves/columns))
		}
	}
	m.eachClassification(func(_ *tree.Node, start, end float32) {
		if (end-start)*min(w, h) >= smallestSpaced {
			raster.Line(paint.Point{X: start*w + 0.5}, paint.Point{X: start*w + 0.5, Y: h}, 1, palette.Branch)
			raster.Line(paint.Point{Y: start*h + 0.5}, paint.Point{X: w, Y: start*h + 0.5}, 1, palette.Branch)
		}
	})
	raster.Line(paint.Point{X: w - 0.5}, paint.Point{X: w - 0.5, Y: h}, 1, palette.Branch)
	raster.Line(paint.Point{Y: h - 0.5}, paint.Point{X: w, Y: h - 0.5}, 1, palette.Branch)
	return raster.Image
}
