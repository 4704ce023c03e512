package board

import (
	"image"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"

	"espalier/draw/paint"
	"espalier/ui/kit"
)

// CreateRenderer implements [fyne.Widget].
func (b *Board) CreateRenderer() fyne.WidgetRenderer {
	paper := &canvas.Rectangle{}
	top := kit.NewSurface()
	gutter := kit.NewSurface()
	grid := kit.NewSurface()
	overlay := kit.NewSurface()
	marks := b.newMarks()
	parts := []fyne.CanvasObject{paper, marks, top.Object, grid.Object, gutter.Object, overlay.Object, b.naming.field}
	return &kit.Drawn{Parts: parts, Minimum: fyne.NewSize(280, 140), Draw: func() {
		b.divide()
		if b.wantsFit && b.areas.whole.H > 0 && b.Visible() {
			b.chooseFirstZoom()
		}
		paper.FillColor = kit.Palette().Paper
		kit.Place(paper, b.areas.whole)
		kit.Place(marks, b.areas.grid)
		kit.ShowIf(marks, !b.isPlain && len(b.editor.Tests()) > 0)
		marks.Refresh()
		top.Draw(b.areas.top, b.paintTop)
		grid.Draw(b.areas.grid, b.paintGrid)
		gutter.Draw(b.areas.gutter, b.paintGutter)
		overlay.Draw(b.areas.whole, b.paintOverlay)
		b.placeField()
	}}
}

// newMarks returns the grid of marks as one picture, since thousands of dots are slow as objects.
func (b *Board) newMarks() *canvas.Raster {
	picture := &image.RGBA{}
	marks := canvas.NewRaster(func(width, height int) image.Image {
		// The picture's bounds start where the grid does, so that the board's coordinates hold in it.
		scale := float32(width) / max(b.areas.grid.W, 1)
		bounds := image.Rect(0, 0, width, height)
		picture.Pix = slices.Grow(picture.Pix[:0], 4*width*height)[:4*width*height]
		picture.Stride = 4 * width
		picture.Rect = bounds.Add(image.Pt(int(b.areas.grid.X*scale), int(b.areas.grid.Y*scale)))
		raster := paint.Raster{Image: picture, Scale: scale}
		raster.Clear(kit.Palette().Paper)
		b.paintMarks(raster)
		picture.Rect = bounds
		return picture
	})
	marks.ScaleMode = canvas.ImageScalePixels
	return marks
}
