package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
)

// WheelSpeed makes one step of the mouse wheel scroll about three rows.
const WheelSpeed = 2.5

// Held reports whether one of the modifier keys is down.
func Held(modifiers fyne.KeyModifier) bool {
	driver, ok := fyne.CurrentApp().Driver().(desktop.Driver)
	return ok && driver.CurrentKeyModifiers()&modifiers != 0
}

// IsEnter reports whether a key is one of the two that confirm.
func IsEnter(key fyne.KeyName) bool { return key == fyne.KeyReturn || key == fyne.KeyEnter }
