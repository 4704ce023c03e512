package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"espalier/draw/paint"
)

// Drawn is the renderer of a widget that draws itself again on every change.
type Drawn struct {
	Parts   []fyne.CanvasObject
	Minimum fyne.Size
	Draw    func()
}

var _ fyne.WidgetRenderer = (*Drawn)(nil)

// Destroy implements [fyne.WidgetRenderer].
func (*Drawn) Destroy() {}

// Layout implements [fyne.WidgetRenderer].
func (d *Drawn) Layout(fyne.Size) { d.Draw() }

// Refresh implements [fyne.WidgetRenderer].
func (d *Drawn) Refresh() { d.Draw() }

// MinSize implements [fyne.WidgetRenderer].
func (d *Drawn) MinSize() fyne.Size { return d.Minimum }

// Objects implements [fyne.WidgetRenderer].
func (d *Drawn) Objects() []fyne.CanvasObject { return d.Parts }

// Painted is a widget that a function paints. Embed it to add input.
type Painted struct {
	widget.BaseWidget
	Paint   func(p paint.Painter, area paint.Rect)
	Minimum fyne.Size
	// Above lists widgets that lie on top of the painting.
	Above []fyne.CanvasObject

	hasFocus bool
	surface  *Surface
	tooltip  Tooltip
}

var _ desktop.Hoverable = (*Painted)(nil)

// NewPainted returns a widget that only shows something.
func NewPainted(minimum fyne.Size, draw func(p paint.Painter, area paint.Rect)) *Painted {
	w := &Painted{Paint: draw, Minimum: minimum}
	w.ExtendBaseWidget(w)
	return w
}

// Area is all of the widget.
func (w *Painted) Area() paint.Rect { return paint.Rect{W: w.Size().Width, H: w.Size().Height} }

// HasFocus reports whether keys go to the widget. They can once it adds TypedKey and TypedRune.
func (w *Painted) HasFocus() bool { return w.hasFocus }

// FocusGained is part of [fyne.Focusable].
func (w *Painted) FocusGained() {
	w.hasFocus = true
	w.Refresh()
}

// FocusLost is part of [fyne.Focusable].
func (w *Painted) FocusLost() {
	w.hasFocus = false
	w.Refresh()
}

// MouseIn implements [desktop.Hoverable].
func (w *Painted) MouseIn(event *desktop.MouseEvent) { w.MouseMoved(event) }

// MouseMoved implements [desktop.Hoverable]. It shows the tooltips of [AddTip] and [FitText].
func (w *Painted) MouseMoved(event *desktop.MouseEvent) {
	if w.surface != nil {
		w.tooltip.Point(w.surface.Object, event, w.surface.TipAt(PointOf(event.Position)))
	}
}

// MouseOut implements [desktop.Hoverable].
func (w *Painted) MouseOut() { w.tooltip.Hide() }

// CreateRenderer implements [fyne.Widget].
func (w *Painted) CreateRenderer() fyne.WidgetRenderer {
	surface := NewSurface()
	w.surface = surface
	parts := append([]fyne.CanvasObject{surface.Object}, w.Above...)
	return &Drawn{Parts: parts, Minimum: w.Minimum, Draw: func() {
		surface.Draw(w.Area(), func(p paint.Painter) { w.Paint(p, w.Area()) })
	}}
}

// PaintNotice writes a few centred lines, for a panel that has nothing else to show.
func PaintNotice(p paint.Painter, area paint.Rect, text string) {
	const lineHeight, widest, maxLines = 18, 520, 5
	lines := Measure.Wrap(text, Body, min(area.W-24, widest), maxLines)
	at := area.Center()
	at.Y -= lineHeight * float32(len(lines)-1) / 2
	for _, line := range lines {
		p.Text(line, at, paint.Label{Font: Body, Color: Palette().Faint, Align: paint.Center})
		at.Y += lineHeight
	}
}

// NewPaper returns a plain background of a minimum size.
func NewPaper(width, height float32) *Painted {
	return NewPainted(fyne.NewSize(width, height), func(p paint.Painter, area paint.Rect) {
		p.Box(area, paint.Shape{Fill: Palette().Paper, Stroke: Palette().Ruling, Width: 1, Radius: 4})
	})
}
