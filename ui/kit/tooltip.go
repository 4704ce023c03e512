package kit

import (
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"espalier/draw/paint"
)

// A tooltip appears after the pointer has rested. It goes by itself, as Fyne does not tell when the pointer
// leaves the window.
const tipAppears, tipGoes = 450 * time.Millisecond, 12 * time.Second

// Tooltip shows a text near the pointer for the widget that holds it. Its zero value is ready to use.
// It is drawn in a [TipLayer] and is no overlay, so it takes neither the focus nor any click.
type Tooltip struct {
	text    string
	pointer fyne.Position
	wait    *fyne.Animation
	layer   *tipLayer
}

// Point says what is under the pointer, or that nothing is if text is empty. Call it whenever the pointer moves.
// The text may have several lines.
func (t *Tooltip) Point(owner fyne.CanvasObject, event *desktop.MouseEvent, text string) {
	t.pointer = event.AbsolutePosition
	if text == t.text {
		return
	}
	t.Hide()
	t.text = text
	if text == "" {
		return
	}
	// Unlike a timer, an animation runs on the window's goroutine.
	t.wait = fyne.NewAnimation(tipGoes, func(progress float32) {
		switch {
		case t.text != text || float64(progress) < tipAppears.Seconds()/tipGoes.Seconds():
		case t.layer == nil:
			t.show(owner)
		case progress == 1:
			t.layer.hide(t)
		}
	})
	t.wait.Curve = fyne.AnimationLinear
	t.wait.Start()
}

// Hide removes the tooltip. Call it when the pointer leaves, and when what is under it moves.
func (t *Tooltip) Hide() {
	if t.wait != nil {
		t.wait.Stop()
	}
	if t.layer != nil {
		t.layer.hide(t)
	}
	*t = Tooltip{pointer: t.pointer}
}

func (t *Tooltip) show(owner fyne.CanvasObject) {
	if c := fyne.CurrentApp().Driver().CanvasForObject(owner); c != nil {
		t.layer = frontLayer(c)
		if t.layer != nil {
			t.layer.show(t, c.Size())
		}
	}
}

// TipLayer makes room for tooltips above the content of a window or of a dialog.
func TipLayer(content fyne.CanvasObject) *fyne.Container {
	layer := &tipLayer{content: content, bubble: NewSurface()}
	return container.New(layer, content, layer.bubble.Object)
}

// ShownTip returns the text of the tooltip that a canvas shows, if any.
func ShownTip(c fyne.Canvas) string {
	if layer := frontLayer(c); layer != nil && layer.shown != nil {
		return layer.shown.text
	}
	return ""
}

// frontLayer returns the layer of the dialog in front, or of the window. It returns nil while a menu is open.
func frontLayer(c fyne.Canvas) *tipLayer {
	front := c.Content()
	if overlay := c.Overlays().Top(); overlay != nil {
		dialog, isDialog := overlay.(*widget.PopUp)
		if !isDialog {
			return nil
		}
		front = dialog.Content
	}
	if holder, ok := front.(*fyne.Container); ok {
		layer, _ := holder.Layout.(*tipLayer)
		return layer
	}
	return nil
}

// tipLayer is the layout of a [TipLayer]. The bubble may reach past the content.
type tipLayer struct {
	content fyne.CanvasObject
	bubble  *Surface
	shown   *Tooltip
}

// MinSize implements [fyne.Layout].
func (l *tipLayer) MinSize([]fyne.CanvasObject) fyne.Size { return l.content.MinSize() }

// Layout implements [fyne.Layout].
func (l *tipLayer) Layout(_ []fyne.CanvasObject, size fyne.Size) { l.content.Resize(size) }

// hide empties the bubble. If that were hidden, Fyne would forget its window, and not repaint when it is shown.
func (l *tipLayer) hide(t *Tooltip) {
	if l.shown == t {
		l.shown = nil
		l.bubble.Draw(paint.Rect{}, nil)
	}
}

func (l *tipLayer) show(t *Tooltip, window fyne.Size) {
	const lineHeight, padX, padY, widest, mostLines = 17, 8, 5, 460, 14
	var lines []string
	for line := range strings.Lines(t.text) {
		lines = append(lines, Measure.Wrap(line, Body, min(widest, window.Width-4*padX), mostLines)...)
	}
	if len(lines) > mostLines {
		lines = append(lines[:mostLines-1], "…")
	}
	area := paint.Rect{H: lineHeight*float32(len(lines)) + 2*padY}
	for _, line := range lines {
		area.W = max(area.W, Measure(line, Body)+2*padX)
	}
	corner := tipCorner(t.pointer, fyne.NewSize(area.W, area.H), window)
	corner = corner.Subtract(fyne.CurrentApp().Driver().AbsolutePositionForObject(l.content))
	area.X, area.Y = round(corner.X), round(corner.Y)
	l.shown = t
	l.bubble.Draw(area, func(p paint.Painter) {
		p.Box(area, paint.Shape{Fill: Palette().Ink, Radius: 4})
		for i, line := range lines {
			at := paint.Point{X: area.X + padX, Y: area.Y + padY + lineHeight*(float32(i)+0.5)}
			p.Text(line, at, paint.Label{Font: Body, Color: Palette().Paper})
		}
	})
}

// tipCorner places a bubble below the pointer, or above it where the window ends.
func tipCorner(pointer fyne.Position, bubble, window fyne.Size) fyne.Position {
	const pointerHeight, margin = 20, 4
	x := min(pointer.X, window.Width-bubble.Width-margin)
	y := pointer.Y + pointerHeight
	if y+bubble.Height > window.Height-margin {
		y = pointer.Y - bubble.Height - 2*margin
	}
	return fyne.NewPos(max(x, 0), max(y, 0))
}

// tipArea is a part of a surface that has a tooltip.
type tipArea struct {
	area paint.Rect
	text string
}

// AddTip gives a tooltip to a part of what is being painted. It does nothing outside the window.
func AddTip(p paint.Painter, area paint.Rect, text string) {
	if s, inWindow := p.(*Surface); inWindow {
		s.tips = append(s.tips, tipArea{area, text})
	}
}

// TipAt returns the tooltip that [AddTip] or [FitText] has last given to a point of the widget, if any.
func (s *Surface) TipAt(at paint.Point) string {
	for _, tip := range slices.Backward(s.tips) {
		if tip.area.Contains(at) && s.area.Contains(at) {
			return tip.text
		}
	}
	return ""
}
