package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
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
