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
	b.surfaces = []*kit.Surface{overlay, gutter, grid, top}
	marks := newPicture(&b.areas.grid, b.paintMarks)
	minimap := newPicture(&b.areas.minimap, b.paintMinimapPicture)
	var drawn minimapPicture
	parts := []fyne.CanvasObject{
		paper, marks, minimap, top.Object, grid.Object, gutter.Object, overlay.Object, b.naming.field,
	}
	return &kit.Drawn{Parts: parts, Minimum: fyne.NewSize(280, 140), Draw: func() {
		b.divide()
		b.fitIfDue()
		paper.FillColor = kit.Palette().Paper
		kit.Place(paper, b.areas.whole)
		kit.Place(marks, b.areas.grid)
		kit.ShowIf(marks, !b.isPlain && b.editor.Shown().Len() > 0)
		marks.Refresh()
		kit.ShowIf(minimap, b.hasMinimap())
		if picture := (minimapPicture{b.overview(), kit.Palette()}); picture != drawn && b.hasMinimap() {
			drawn = picture
			kit.Place(minimap, b.areas.minimap)
			minimap.Refresh()
		}
		top.Draw(b.areas.top, b.paintTop)
		grid.Draw(b.areas.grid, b.paintGrid)
		gutter.Draw(b.areas.gutter, b.paintGutter)
		overlay.Draw(b.areas.whole, b.paintOverlay)
		b.placeField()
	}}
}

// newPicture returns an area of the board as one picture, since thousands of shapes are slow as objects.
func newPicture(area *paint.Rect, draw func(paint.Painter)) *canvas.Raster {
	picture := &image.RGBA{}
	object := canvas.NewRaster(func(width, height int) image.Image {
		// The picture's bounds start where the area does, so that the board's coordinates hold in it.
		scale := float32(width) / max(area.W, 1)
		bounds := image.Rect(0, 0, width, height)
		picture.Pix = slices.Grow(picture.Pix[:0], 4*width*height)[:4*width*height]
		picture.Stride = 4 * width
		picture.Rect = bounds.Add(image.Pt(int(area.X*scale), int(area.Y*scale)))
		raster := paint.Raster{Image: picture, Scale: scale}
		raster.Clear(kit.Palette().Paper)
		draw(raster)
		picture.Rect = bounds
		return picture
	})
	object.ScaleMode = canvas.ImageScalePixels
	return object
}
