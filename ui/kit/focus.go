package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
)

// Control is a widget that takes keys.
type Control interface {
	fyne.CanvasObject
	fyne.Focusable
}

// Focus gives the focus to a control, in whichever window it is.
func Focus(control Control) {
	if c := fyne.CurrentApp().Driver().CanvasForObject(control); c != nil {
		c.Focus(control)
	}
}

// Controls lists what can take the focus in a part of the window, in the order of Tab.
func Controls(part fyne.CanvasObject) []fyne.Focusable {
	if disableable, ok := part.(fyne.Disableable); !part.Visible() || ok && disableable.Disabled() {
		return nil
	}
	var controls []fyne.Focusable
	switch part := part.(type) {
	case fyne.Focusable:
		controls = append(controls, part)
	case *container.Scroll:
		controls = Controls(part.Content)
	case *fyne.Container:
		for _, child := range part.Objects {
			controls = append(controls, Controls(child)...)
		}
	}
	return controls
}
