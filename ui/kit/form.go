package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"
)

// Form lays out labels beside their controls.
type Form struct{ *fyne.Container }

// NewForm returns a form without rows.
func NewForm() Form { return Form{container.New(layout.NewFormLayout())} }

// AddRow adds a control with its label.
func (f Form) AddRow(label string, control fyne.CanvasObject) {
	f.Objects = append(f.Objects, widget.NewLabel(label), control)
}

// NewQuietButton returns a button without a background. icon may be nil.
func NewQuietButton(label string, icon fyne.Resource, tapped func()) *widget.Button {
	return &widget.Button{Text: label, Icon: icon, Importance: widget.LowImportance, OnTapped: tapped}
}

// OnEnter returns a handler for [Field.OnKey] that calls run when Enter is pressed.
func OnEnter(run func()) func(fyne.KeyName) bool {
	return func(key fyne.KeyName) bool {
		if IsEnter(key) {
			run()
		}
		return IsEnter(key)
	}
}
