package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"espalier/draw/paint"
)

// Paragraph returns a label that wraps.
func Paragraph(text string) *widget.Label {
	return &widget.Label{Text: text, Wrapping: fyne.TextWrapWord}
}

// Note returns a small label that wraps.
func Note(text string) *widget.Label {
	return &widget.Label{Text: text, Wrapping: fyne.TextWrapWord, SizeName: theme.SizeNameCaptionText}
}

// Heading returns a bold label.
func Heading(text string) *widget.Label {
	return &widget.Label{Text: text, TextStyle: fyne.TextStyle{Bold: true}}
}

// SetMessage sets a label's text, and whether it reports an error. It is cheap if neither changes.
func SetMessage(label *widget.Label, text string, isError bool) {
	importance := widget.MediumImportance
	if isError {
		importance = widget.DangerImportance
	}
	if label.Text != text || label.Importance != importance {
		label.Importance = importance
		label.SetText(text)
	}
}

// ShowIf shows or hides an object. It is cheap if nothing changes.
func ShowIf(object fyne.CanvasObject, visible bool) {
	if visible && !object.Visible() {
		object.Show()
		object.Refresh()
	} else if !visible && object.Visible() {
		object.Hide()
	}
}

// EnableIf enables or disables a widget. It is cheap if nothing changes.
func EnableIf(object fyne.Disableable, enabled bool) {
	if enabled && object.Disabled() {
		object.Enable()
	} else if !enabled && !object.Disabled() {
		object.Disable()
	}
}

// AtLeast gives an object a minimum size.
func AtLeast(width, height float32, object fyne.CanvasObject) *fyne.Container {
	spacer := &canvas.Rectangle{}
	spacer.SetMinSize(fyne.NewSize(width, height))
	return container.NewStack(spacer, object)
}

// EnableAllIf is [EnableIf] for several widgets.
func EnableAllIf(enabled bool, objects ...fyne.Disableable) {
	for _, object := range objects {
		EnableIf(object, enabled)
	}
}

// SetTitle sets a button's text. It is cheap if nothing changes.
func SetTitle(button *widget.Button, text string) {
	if button.Text != text {
		button.SetText(text)
	}
}

// Highlighted puts an object on a tinted ground, for something that the user must not overlook.
func Highlighted(object fyne.CanvasObject) *fyne.Container {
	ground := NewPainted(fyne.Size{}, func(p paint.Painter, area paint.Rect) {
		p.Box(area, paint.Shape{Fill: paint.Mix(Palette().Paper, Palette().Heat, 0.22)})
	})
	return container.NewStack(ground, container.NewPadded(object))
}
