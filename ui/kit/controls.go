package kit

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"
)

// PassOn hands Enter and Escape to the window, which lets them answer a dialog, and reports whether
// the key was one of them. Fyne's own controls keep both to themselves while they have the focus.
func PassOn(from fyne.CanvasObject, event *fyne.KeyEvent) bool {
	if !IsEnter(event.Name) && event.Name != fyne.KeyEscape {
		return false
	}
	if c := fyne.CurrentApp().Driver().CanvasForObject(from); c != nil && c.OnTypedKey() != nil {
		c.OnTypedKey()(event)
	}
	return true
}

// Button is a button that may have a tooltip, and that Enter presses while it has the focus.
type Button struct {
	widget.Button
	Tip string
	// OnKey, if set, sees each key first, and reports whether it has dealt with it.
	OnKey func(key fyne.KeyName) bool

	tooltip Tooltip
}

// NewButton returns a button.
func NewButton(label string, tapped func()) *Button {
	b := &Button{Button: widget.Button{Text: label, OnTapped: tapped}}
	b.ExtendBaseWidget(b)
	return b
}

// NewIconButton returns a button without a background or a label. Its tooltip says what it does.
func NewIconButton(icon fyne.Resource, tip string, tapped func()) *Button {
	b := NewButton("", tapped)
	b.Icon = icon
	b.Tip = tip
	b.Importance = widget.LowImportance
	return b
}

// MouseIn implements [desktop.Hoverable].
func (b *Button) MouseIn(event *desktop.MouseEvent) {
	b.Button.MouseIn(event)
	b.MouseMoved(event)
}

// MouseMoved implements [desktop.Hoverable].
func (b *Button) MouseMoved(event *desktop.MouseEvent) { b.tooltip.Point(b, event, b.Tip) }

// MouseOut implements [desktop.Hoverable].
func (b *Button) MouseOut() {
	b.Button.MouseOut()
	b.tooltip.Hide()
}

// Tapped implements [fyne.Tappable].
func (b *Button) Tapped(event *fyne.PointEvent) {
	b.tooltip.Hide()
	b.Button.Tapped(event)
}

// TypedKey implements [fyne.Focusable].
func (b *Button) TypedKey(event *fyne.KeyEvent) {
	if b.OnKey != nil && b.OnKey(event.Name) {
		return
	}
	if IsEnter(event.Name) {
		b.Tapped(nil)
		return
	}
	if handled := PassOn(b, event); !handled {
		b.Button.TypedKey(event)
	}
}

// Check is a check box.
type Check struct{ widget.Check }

// NewCheck returns a check box. changed, which may be nil, is told of what the user does.
func NewCheck(label string, changed func(bool)) *Check {
	c := &Check{widget.Check{Text: label, OnChanged: changed}}
	c.ExtendBaseWidget(c)
	return c
}

// Set shows a state without calling the handler.
func (c *Check) Set(checked bool) {
	if c.Checked != checked {
		c.Checked = checked
		c.Refresh()
	}
}

// TypedKey implements [fyne.Focusable].
func (c *Check) TypedKey(event *fyne.KeyEvent) { PassOn(c, event) }

// Select is a drop-down list of texts.
type Select struct {
	widget.Select
	// OnKey, if set, sees each key first, and reports whether it has dealt with it.
	OnKey func(key fyne.KeyName) bool
}

// NewSelect returns an empty drop-down list.
func NewSelect() *Select {
	s := &Select{}
	s.ExtendBaseWidget(s)
	return s
}

// TypedKey implements [fyne.Focusable].
func (s *Select) TypedKey(event *fyne.KeyEvent) {
	if s.OnKey != nil && s.OnKey(event.Name) {
		return
	}
	if handled := PassOn(s, event); !handled {
		s.Select.TypedKey(event)
	}
}

// Choice is a drop-down list of values.
type Choice[T comparable] struct {
	*Select
	values []T
}

// NewChoice returns a drop-down list. chosen is told of what the user picks.
func NewChoice[T comparable](values []T, title func(T) string, chosen func(T)) *Choice[T] {
	c := &Choice[T]{Select: NewSelect(), values: values}
	for _, value := range values {
		text := title(value)
		c.Options = append(c.Options, text)
		if Measure(text, Body) > Measure(c.PlaceHolder, Body) || len(c.Options) == 1 {
			c.PlaceHolder = text // which is what gives the list its width
		}
	}
	c.OnChanged = func(string) { chosen(values[c.SelectedIndex()]) }
	return c
}

// Set shows a value without calling the handler.
func (c *Choice[T]) Set(value T) {
	if at := slices.Index(c.values, value); at >= 0 && c.Selected != c.Options[at] {
		c.Selected = c.Options[at]
		c.Refresh()
	}
}
