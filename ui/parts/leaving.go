package parts

import (
	"fyne.io/fyne/v2"

	"espalier/ui/editor"
	"espalier/ui/kit"
)

// WhenLeft calls left after the focus has moved from a field to another place in its window.
// Fyne reports a switch to another program in the same way, and only afterwards can the two be told apart.
func WhenLeft(e *editor.Editor, canvas fyne.Canvas, field *kit.Field, left func()) {
	field.OnLeave = func() {
		e.Later(func() {
			if canvas.Focused() != fyne.Focusable(field) {
				left()
			}
		})
	}
}
