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
func (f Form) AddRow(label string, control fyne.CanvasObject) FormRow {
	row := FormRow{widget.NewLabel(label), control}
	f.Objects = append(f.Objects, row.Label, control)
	return row
}

// FormRow is a label and its control.
type FormRow struct {
	Label   *widget.Label
	control fyne.CanvasObject
}

// ShowIf shows or hides a row. It reports whether that has changed anything.
func (r FormRow) ShowIf(visible bool) (changed bool) {
	changed = r.Label.Visible() != visible
	ShowIf(r.Label, visible)
	ShowIf(r.control, visible)
	return changed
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
