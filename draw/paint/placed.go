package paint

// Placed is a [Painter] that draws on another one, moved and scaled.
type Placed struct {
	On     Painter
	Origin Point
	Scale  float32
}

func (p Placed) point(at Point) Point {
	return Point{X: p.Origin.X + at.X*p.Scale, Y: p.Origin.Y + at.Y*p.Scale}
}

// Line implements [Painter].
func (p Placed) Line(from, to Point, width float32, color Color) {
	p.On.Line(p.point(from), p.point(to), width*p.Scale, color)
}

// Box implements [Painter].
func (p Placed) Box(r Rect, shape Shape) {
	corner := p.point(Point{X: r.X, Y: r.Y})
	shape.Width *= p.Scale
	shape.Radius *= p.Scale
	p.On.Box(Rect{X: corner.X, Y: corner.Y, W: r.W * p.Scale, H: r.H * p.Scale}, shape)
}

// Text implements [Painter].
func (p Placed) Text(text string, at Point, label Label) {
	label.Size *= p.Scale
	p.On.Text(text, p.point(at), label)
}
