package picture

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"image/draw"
	"image/png"
	"io"
	"math"
	"slices"

	"github.com/go-text/render"

	"espalier/draw/paint"
)

const (
	// sharpScale suits slides and dense screens. A picture too large for it is drawn at 1.
	sharpScale = 2
	// printDensity is the pixels in an inch of a page.
	printDensity = 300
	// maxPixels keeps the image within 400 MB of memory.
	maxPixels = 100_000_000
)

// WritePNG writes the picture as PNG. It returns the letters that no font here has, which are drawn as boxes.
func WritePNG(w io.Writer, drawing Drawing) (missing []rune, err error) {
	fonts := newFonts()
	s := drawing.LayOut(fonts.measure)
	scale := float32(sharpScale)
	pixels := s.Size.X * s.Size.Y
	if pixels > maxPixels {
		return nil, fmt.Errorf("the picture would have %.0f × %.0f pixels, and the limit is %d million; "+
			"export SVG or PDF, or fewer tests", s.Size.X, s.Size.Y, maxPixels/1_000_000)
	}
	if pixels*scale*scale > maxPixels/sharpScale {
		scale = 1
	}
	if s.IsPage {
		scale = float32(printDensity) / pointsPerInch
	}
	bounds := image.Rect(0, 0, int(s.Size.X*scale), int(s.Size.Y*scale))
	raster := paint.Raster{Image: image.NewRGBA(bounds), Scale: scale}
	raster.Clear(paint.Light.Paper)
	s.Paint(bitmap{raster, fonts})
	var file bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, raster.Image); err != nil {
		return nil, err
	}
	data := file.Bytes()
	if s.IsPage {
		data = withPrintDensity(data)
	}
	_, err = w.Write(data)
	return fonts.missing, err
}

// withPrintDensity adds the chunk by which word processors and printers know how large a PNG is.
func withPrintDensity(file []byte) []byte {
	const (
		afterHeader    = 33
		metresPerInch  = 0.0254
		unitIsMetre    = 1
		contentsLength = 9
	)
	perMetre := uint32(math.Round(printDensity / metresPerInch))
	chunk := binary.BigEndian.AppendUint32([]byte("pHYs"), perMetre)
	chunk = append(binary.BigEndian.AppendUint32(chunk, perMetre), unitIsMetre)
	chunk = binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk))
	length := binary.BigEndian.AppendUint32(nil, contentsLength)
	return slices.Concat(file[:afterHeader], length, chunk, file[afterHeader:])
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
