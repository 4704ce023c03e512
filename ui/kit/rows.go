package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"espalier/draw/paint"
)

// Rows is a scrolling list that paints only the rows in view. It works from the keyboard too.
type Rows struct {
	Painted
	RowHeight float32
	Count     func() int
	PaintRow  func(p paint.Painter, row int, area paint.Rect)
	// OnPress, if set, is told of a mouse button going down on a row, at a point of the list.
	OnPress func(row int, at paint.Point, event *desktop.MouseEvent)
	// Empty, if set, says why there are no rows.
	Empty func() string
	Keys  RowKeys

	self               Control
	scroller           Scroller
	cursor             int
	grabbed, mouseOnly bool
	// wasClicked hides the cursor until a key is pressed.
	wasClicked bool
}

var _ interface {
	fyne.Scrollable
	fyne.Draggable
	desktop.Mouseable
} = (*Rows)(nil)

// NewRows returns a list.
func NewRows(rowHeight float32, count func() int, paintRow func(paint.Painter, int, paint.Rect)) *Rows {
	r := &Rows{}
	r.Init(r, rowHeight, count, paintRow)
	return r
}

// List is a widget that embeds [Rows].
type List interface {
	fyne.Widget
	fyne.Focusable
}

// Init sets up a list that is embedded in self.
func (r *Rows) Init(self List, rowHeight float32, count func() int, paintRow func(paint.Painter, int, paint.Rect)) {
	r.self = self
	r.RowHeight = rowHeight
	r.Count = count
	r.PaintRow = paintRow
	r.Paint = r.paint
	r.Minimum = fyne.NewSize(100, 2*rowHeight)
	r.ExtendBaseWidget(self)
}

func (r *Rows) fit() { r.scroller.Fit(r.RowHeight*float32(r.Count()), r.Area()) }

// RowArea returns where a row is now.
func (r *Rows) RowArea(row int) paint.Rect {
	return paint.Rect{Y: float32(row)*r.RowHeight - r.scroller.Offset, W: r.Size().Width, H: r.RowHeight}
}

func (r *Rows) rowAt(y float32) int { return int((y + r.scroller.Offset) / r.RowHeight) }

func (r *Rows) paint(p paint.Painter, area paint.Rect) {
	r.fit()
	p.Box(area, paint.Shape{Fill: Palette().Paper})
	for row := r.rowAt(0); row < r.Count() && row <= r.rowAt(area.H); row++ {
		r.PaintRow(p, row, r.RowArea(row))
	}
	if r.Count() == 0 && r.Empty != nil {
		PaintNotice(p, area, r.Empty())
	}
	if r.HasFocus() && !r.wasClicked {
		r.paintCursor(p, area)
	}
	r.scroller.Paint(p)
}

// Reveal scrolls to a row, unless that is negative, and repaints.
func (r *Rows) Reveal(row int) {
	r.fit()
	if row >= 0 && r.Size().Height > 0 {
		r.scroller.Reveal(float32(row)*r.RowHeight, float32(row+1)*r.RowHeight)
	}
	r.Refresh()
}

// Scrolled implements [fyne.Scrollable].
func (r *Rows) Scrolled(event *fyne.ScrollEvent) {
	r.tooltip.Hide()
	r.scroller.By(-event.Scrolled.DY * WheelSpeed)
	r.Refresh()
}

// MouseDown implements [desktop.Mouseable].
func (r *Rows) MouseDown(event *desktop.MouseEvent) {
	r.tooltip.Hide()
	at := PointOf(event.Position)
	r.grabbed = r.scroller.Grab(at)
	if r.grabbed {
		r.Refresh()
		return
	}
	r.wasClicked = true
	Focus(r.self)
	if row := r.rowAt(at.Y); row >= 0 && row < r.Count() && r.OnPress != nil {
		r.cursor = row
		r.OnPress(row, at, event)
	}
}

// MouseUp implements [desktop.Mouseable].
func (*Rows) MouseUp(*desktop.MouseEvent) {}

// Dragged implements [fyne.Draggable].
func (r *Rows) Dragged(event *fyne.DragEvent) {
	if r.grabbed {
		r.scroller.Drag(paint.Point{Y: event.Dragged.DY})
		r.Refresh()
	}
}

// DragEnd implements [fyne.Draggable].
func (r *Rows) DragEnd() { r.grabbed = false }

// PaintSelected marks an area as selected: by a tint, and by a bar for those who cannot see that.
func PaintSelected(p paint.Painter, area paint.Rect) {
	p.Box(area, paint.Shape{Fill: Tint()})
	p.Box(paint.Rect{X: area.X, Y: area.Y, W: 3, H: area.H}, paint.Shape{Fill: Palette().Accent})
}

// Tint is the colour behind what is selected.
func Tint() paint.Color { return paint.Faded(Palette().Accent, 0.14) }

// PaintCheck draws a check box.
func PaintCheck(p paint.Painter, at paint.Point, checked bool) {
	palette := Palette()
	if !checked {
		p.Box(at.Around(7), paint.Shape{Stroke: palette.Branch, Width: 1.5, Radius: 3})
		return
	}
	p.Box(at.Around(7), paint.Shape{Fill: palette.Accent, Radius: 3})
	corner := paint.Point{X: at.X - 1, Y: at.Y + 3}
	p.Line(paint.Point{X: at.X - 4, Y: at.Y}, corner, 2, palette.OnAccent)
	p.Line(corner, paint.Point{X: at.X + 4, Y: at.Y - 3}, 2, palette.OnAccent)
}
