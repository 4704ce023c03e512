// Package paint is what drawing code needs of a surface, so that one scene serves the
// window, SVG, PNG and PDF.
package paint

import (
	"fmt"
	"image/color"
)

// Point is a position or a size, with y pointing down.
type Point struct{ X, Y float32 }

// Rect is a rectangle from its top left corner.
type Rect struct{ X, Y, W, H float32 }

// Right is the x of the right edge.
func (r Rect) Right() float32 { return r.X + r.W }

// Bottom is the y of the lower edge.
func (r Rect) Bottom() float32 { return r.Y + r.H }

// Center is the middle of r.
func (r Rect) Center() Point { return Point{r.X + r.W/2, r.Y + r.H/2} }

// Contains reports whether p lies in r.
func (r Rect) Contains(p Point) bool {
	return p.X >= r.X && p.X < r.Right() && p.Y >= r.Y && p.Y < r.Bottom()
}

// Overlaps reports whether two rectangles touch.
func (r Rect) Overlaps(o Rect) bool {
	return r.X <= o.Right() && o.X <= r.Right() && r.Y <= o.Bottom() && o.Y <= r.Bottom()
}

// Grown returns r with a margin on all sides.
func (r Rect) Grown(margin float32) Rect {
	return Rect{r.X - margin, r.Y - margin, r.W + 2*margin, r.H + 2*margin}
}

// Around returns the square with a radius around p.
func (p Point) Around(radius float32) Rect { return Rect{X: p.X, Y: p.Y}.Grown(radius) }

// Color is not premultiplied. Its zero value is invisible.
type Color = color.NRGBA

// Faded returns c with a share of its opacity.
func Faded(c Color, share float32) Color {
	c.A = uint8(float32(c.A) * min(max(share, 0), 1))
	return c
}

// Mix returns the opaque colour that lies a share of the way from one colour to another.
func Mix(from, to Color, share float32) Color {
	pixel := []byte{from.R, from.G, from.B}
	blend(pixel, to, uint32(Faded(to, share).A))
	return Color{R: pixel[0], G: pixel[1], B: pixel[2], A: 0xff}
}

// Hex writes a colour as SVG and CSS do, without its opacity.
func Hex(c Color) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }

// Shape is how a box is drawn. Its border lies inside it.
type Shape struct {
	Fill, Stroke  Color
	Width, Radius float32
}

// Align says which part of a text lies at its position.
type Align uint8

// The alignments.
const (
	Left Align = iota
	Center
	Right
)

// Font is the size and style of a text.
type Font struct {
	Size         float32
	Bold, Italic bool
}

// Label is how a text is drawn.
type Label struct {
	Font
	Color Color
	Align Align
}

// Painter draws shapes, each on top of those before.
type Painter interface {
	Line(from, to Point, width float32, color Color)
	Box(r Rect, shape Shape)
	// Text draws one line, centred vertically on at.
	Text(text string, at Point, label Label)
}

// Measure returns the width of one line of text.
type Measure func(text string, font Font) float32

// Left returns where a text of some width starts when it is drawn at x.
func (l Label) Left(x, width float32) float32 { return x - width*float32(l.Align)/2 }

// Scene is a picture that is ready to be painted.
type Scene struct {
	Title string
	Size  Point
	// IsPage says that the unit is the printer's point, and not a pixel of a screen.
	IsPage bool
	Paint  func(Painter)
}
