package kit

import (
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"

	"espalier/draw/paint"
)

// Surface is a [paint.Painter] that shows a clipped part of a widget, with canvas objects that it reuses.
type Surface struct {
	// Object is what to put among a renderer's objects.
	Object fyne.CanvasObject

	content *fyne.Container
	area    paint.Rect
	lines   pool[canvas.Line]
	boxes   pool[canvas.Rectangle]
	texts   pool[canvas.Text]
	tips    []tipArea
}

var _ paint.Painter = (*Surface)(nil)

type pool[T any] struct {
	items []*T
	used  int
}

func (p *pool[T]) next() *T {
	if p.used == len(p.items) {
		p.items = append(p.items, new(T))
	}
	p.used++
	return p.items[p.used-1]
}

// NewSurface returns an empty surface.
func NewSurface() *Surface {
	content := container.NewWithoutLayout()
	return &Surface{Object: container.NewClip(content), content: content}
}

// Draw moves the surface to an area of its widget, and replaces its content with what draw
// paints. That is in the widget's coordinates.
func (s *Surface) Draw(area paint.Rect, draw func(paint.Painter)) {
	s.area = area
	s.content.Objects = s.content.Objects[:0]
	s.lines.used = 0
	s.boxes.used = 0
	s.texts.used = 0
	s.tips = s.tips[:0]
	Place(s.Object, area)
	if area.W > 0 && area.H > 0 {
		draw(s)
	}
	canvas.Refresh(s.content)
}

// Place moves and resizes an object.
func Place(object fyne.CanvasObject, r paint.Rect) {
	object.Move(fyne.NewPos(r.X, r.Y))
	object.Resize(fyne.NewSize(max(r.W, 0), max(r.H, 0)))
}

// PointOf converts a position.
func PointOf(p fyne.Position) paint.Point { return paint.Point{X: p.X, Y: p.Y} }

func round(v float32) float32 { return float32(math.Round(float64(v))) }

// Line implements [paint.Painter]. Straight lines are thin boxes, which stay crisp.
func (s *Surface) Line(from, to paint.Point, width float32, color paint.Color) {
	switch {
	case from.Y == to.Y:
		length := max(to.X-from.X, from.X-to.X)
		box := paint.Rect{X: min(from.X, to.X), Y: round(from.Y - width/2), W: length, H: width}
		s.Box(box, paint.Shape{Fill: color})
	case from.X == to.X:
		length := max(to.Y-from.Y, from.Y-to.Y)
		box := paint.Rect{X: round(from.X - width/2), Y: min(from.Y, to.Y), W: width, H: length}
		s.Box(box, paint.Shape{Fill: color})
	default:
		line := s.lines.next()
		line.StrokeColor = color
		line.StrokeWidth = width
		line.Position1 = fyne.NewPos(from.X-s.area.X, from.Y-s.area.Y)
		line.Position2 = fyne.NewPos(to.X-s.area.X, to.Y-s.area.Y)
		s.content.Objects = append(s.content.Objects, line)
	}
}

// Box implements [paint.Painter].
func (s *Surface) Box(r paint.Rect, shape paint.Shape) {
	box := s.boxes.next()
	box.FillColor = shape.Fill
	box.StrokeColor = shape.Stroke
	box.StrokeWidth = shape.Width
	box.CornerRadius = min(shape.Radius, r.W/2, r.H/2)
	Place(box, paint.Rect{
		X: round(r.X - s.area.X),
		Y: round(r.Y - s.area.Y),
		W: round(r.Right()) - round(r.X),
		H: round(r.Bottom()) - round(r.Y),
	})
	s.content.Objects = append(s.content.Objects, box)
}

// Text implements [paint.Painter].
func (s *Surface) Text(text string, at paint.Point, label paint.Label) {
	if text == "" {
		return
	}
	object := s.texts.next()
	size := textSize(text, label.Font)
	object.Text = text
	object.TextSize = label.Size
	object.Color = label.Color
	object.TextStyle = fyne.TextStyle{Bold: label.Bold, Italic: label.Italic}
	Place(object, paint.Rect{
		X: round(label.Left(at.X, size.Width) - s.area.X),
		Y: round(at.Y - size.Height/2 - s.area.Y),
		W: size.Width,
		H: size.Height,
	})
	s.content.Objects = append(s.content.Objects, object)
}
