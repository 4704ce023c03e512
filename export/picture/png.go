package picture

import (
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"io"

	"github.com/go-text/render"

	"espalier/draw/paint"
)

const (
	// sharpScale suits slides and dense screens. A picture too large for it is drawn at 1.
	sharpScale = 2
	// maxPixels keeps the image within 400 MB of memory.
	maxPixels = 100_000_000
)

// WritePNG writes the picture as PNG.
func WritePNG(w io.Writer, drawing Drawing) error {
	fonts := newFonts()
	s := drawing.LayOut(fonts.measure)
	scale := float32(sharpScale)
	pixels := s.Size.X * s.Size.Y
	if pixels > maxPixels {
		return fmt.Errorf("the picture would have %.0f × %.0f pixels, and the limit is %d million; "+
			"export SVG, or fewer tests", s.Size.X, s.Size.Y, maxPixels/1_000_000)
	}
	if pixels*scale*scale > maxPixels/sharpScale {
		scale = 1
	}
	bounds := image.Rect(0, 0, int(s.Size.X*scale), int(s.Size.Y*scale))
	raster := paint.Raster{Image: image.NewRGBA(bounds), Scale: scale}
	raster.Clear(paint.Light.Paper)
	s.Paint(bitmap{raster, fonts})
	return (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(w, raster.Image)
}

// bitmap adds text to a raster.
type bitmap struct {
	paint.Raster
	fonts *fonts
}

func (b bitmap) Text(text string, at paint.Point, label paint.Label) {
	width := b.fonts.measure(text, label.Font)
	left := label.Left(at.X, width)
	// The renderer's work grows with the image that it is given, so it gets only this line's.
	line := image.NewRGBA(image.Rect(0, 0, int((width+label.Size)*b.Scale), int(2*label.Size*b.Scale)))
	label.Size *= b.Scale
	renderer := render.Renderer{FontSize: label.Size, PixScale: 1, Color: label.Color}
	x := 0
	for _, run := range b.fonts.shape(text, label.Font) {
		x = renderer.DrawShapedRunAt(run, line, x, int(baseline(label.Size, label.Font)))
	}
	corner := image.Pt(int(left*b.Scale), int(at.Y*b.Scale-label.Size))
	draw.Draw(b.Image, line.Rect.Add(corner), line, image.Point{}, draw.Over)
}
