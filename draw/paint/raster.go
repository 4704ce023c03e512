package paint

import (
	"image"
	"math"
)

// Raster paints shapes into an image. It draws no text.
type Raster struct {
	Image *image.RGBA
	// Scale is the number of pixels in one unit.
	Scale float32
}

// Text implements [Painter], and does nothing.
func (Raster) Text(string, Point, Label) {}

// Clear fills the image with an opaque colour.
func (r Raster) Clear(c Color) {
	pixels := r.Image.Pix
	filled := copy(pixels, []byte{c.R, c.G, c.B, 0xff})
	for filled < len(pixels) {
		filled += copy(pixels[filled:], pixels[:filled])
	}
}

func round(v float32) int { return int(math.Floor(float64(v) + 0.5)) }

// Line implements [Painter]. Horizontal and vertical lines lie on whole pixels, to be crisp.
func (r Raster) Line(from, to Point, width float32, c Color) {
	x0 := from.X * r.Scale
	y0 := from.Y * r.Scale
	x1 := to.X * r.Scale
	y1 := to.Y * r.Scale
	half := width * r.Scale / 2
	thickness := max(1, round(2*half))
	switch {
	case y0 == y1:
		r.fill(image.Rect(round(x0), round(y0-half), round(x1), round(y0-half)+thickness), c)
	case x0 == x1:
		r.fill(image.Rect(round(x0-half), round(y0), round(x0-half)+thickness, round(y1)), c)
	default:
		dx, dy := x1-x0, y1-y0
		bounds := Rect{min(x0, x1), min(y0, y1), max(dx, -dx), max(dy, -dy)}.Grown(half)
		outside := func(x, y float32) float32 {
			along := min(max(((x-x0)*dx+(y-y0)*dy)/(dx*dx+dy*dy), 0), 1)
			return length(x-x0-along*dx, y-y0-along*dy) - half
		}
		// Most of the bounds are far from the line, so each row of pixels is shaded only near it.
		reach := (half + 1) * length(dx, dy) / max(dy, -dy)
		for y := max(int(bounds.Y), 0); y <= min(int(bounds.Bottom()), r.Image.Rect.Max.Y); y++ {
			middle := x0 + (float32(y)+0.5-y0)*dx/dy
			left, right := max(middle-reach, bounds.X), min(middle+reach, bounds.Right())
			if left <= right {
				r.shade(Rect{X: left, Y: float32(y), W: right - left}, c, outside)
			}
		}
	}
}

// Box implements [Painter].
func (r Raster) Box(box Rect, shape Shape) {
	box = Rect{box.X * r.Scale, box.Y * r.Scale, box.W * r.Scale, box.H * r.Scale}
	if shape.Radius == 0 && shape.Width == 0 {
		r.fill(image.Rect(round(box.X), round(box.Y), round(box.Right()), round(box.Bottom())), shape.Fill)
		return
	}
	center := box.Center()
	radius := min(shape.Radius*r.Scale, box.W/2, box.H/2)
	half := shape.Width * r.Scale / 2
	outside := func(x, y float32) float32 {
		x = max(x-center.X, center.X-x) - box.W/2 + radius
		y = max(y-center.Y, center.Y-y) - box.H/2 + radius
		return length(max(x, 0), max(y, 0)) + min(max(x, y), 0) - radius
	}
	r.shade(box, shape.Fill, outside)
	if half > 0 {
		r.shade(box, shape.Stroke, func(x, y float32) float32 {
			fromMiddle := outside(x, y) + half
			return max(fromMiddle, -fromMiddle) - half
		})
	}
}

func length(x, y float32) float32 { return float32(math.Sqrt(float64(x*x + y*y))) }

func (r Raster) fill(area image.Rectangle, c Color) {
	if c.A == 0 {
		return
	}
	area = area.Intersect(r.Image.Rect)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		end := r.Image.PixOffset(area.Max.X, y)
		for at := r.Image.PixOffset(area.Min.X, y); at < end; at += 4 {
			blend(r.Image.Pix[at:at+3], c, uint32(c.A))
		}
	}
}

// shade paints the pixels of an area as far as they lie in a shape, given the distance to its edge.
func (r Raster) shade(area Rect, c Color, outside func(x, y float32) float32) {
	if c.A == 0 {
		return
	}
	pixels := image.Rect(int(area.X), int(area.Y), int(area.Right())+1, int(area.Bottom())+1)
	pixels = pixels.Intersect(r.Image.Rect)
	for y := pixels.Min.Y; y < pixels.Max.Y; y++ {
		for x := pixels.Min.X; x < pixels.Max.X; x++ {
			if cover := 0.5 - outside(float32(x)+0.5, float32(y)+0.5); cover > 0 {
				at := r.Image.PixOffset(x, y)
				blend(r.Image.Pix[at:at+3], c, uint32(min(cover, 1)*float32(c.A)))
			}
		}
	}
}

// blend puts a colour over an opaque pixel.
func blend(pixel []byte, c Color, alpha uint32) {
	rest := 0xff - alpha
	pixel[2] = byte((uint32(c.B)*alpha + uint32(pixel[2])*rest) / 0xff)
	pixel[1] = byte((uint32(c.G)*alpha + uint32(pixel[1])*rest) / 0xff)
	pixel[0] = byte((uint32(c.R)*alpha + uint32(pixel[0])*rest) / 0xff)
}
