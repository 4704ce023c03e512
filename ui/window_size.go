package ui

import "fyne.io/fyne/v2"

// show opens the window at a size that suits the screen. others is the number of windows that are open already.
func (w *Window) show(others int) {
	w.fitScreen(others)
	w.window.Show()
	w.fitScreen(others) // only now is the scale of the screen known
	w.view.splits.setDefaults(w.givenSize)
	w.prefs.restorePanels(&w.view.splits)
	w.view.arrange()
	w.view.splits.outline.divider.Refresh()
}

func (w *Window) fitScreen(others int) {
	var screen fyne.Size
	if w.platform.ScreenSize != nil {
		pixels, scale := w.platform.ScreenSize(), w.window.Canvas().Scale()
		screen = fyne.NewSize(pixels.Width/scale, pixels.Height/scale)
	}
	if size := windowSize(screen, w.prefs.windowSize(), others); size != w.givenSize {
		w.givenSize = size
		w.window.Resize(size)
		w.window.CenterOnScreen()
	}
}

// windowSize returns the size of a new window. screen and remembered are zero if they are not known.
func windowSize(screen, remembered fyne.Size, others int) fyne.Size {
	const (
		frameWidth, frameHeight = 20, 56 // for the borders and the title bar
		step, steps             = 36, 4  // each further window is smaller, so that it does not hide the one behind it
	)
	smallScreen, largestDefault := fyne.NewSize(1280, 700), fyne.NewSize(2200, 1300)
	if screen.IsZero() {
		screen = smallScreen
	}
	wanted := remembered
	if wanted.Width <= 0 || wanted.Height <= 0 {
		wanted = largestDefault
	}
	less := float32(step * (others % steps))
	return wanted.Min(screen.SubtractWidthHeight(frameWidth, frameHeight)).SubtractWidthHeight(less, less)
}

// rememberLayout keeps the panels for the next window, and the size if the user has chosen it.
func (w *Window) rememberLayout() {
	const rounding = 2 // between pixels and Fyne's units
	w.view.coverage.RestoreDivider()
	w.prefs.rememberPanels(&w.view.splits)
	size := w.window.Canvas().Size()
	change := size.Subtract(w.givenSize)
	if max(change.Width, -change.Width, change.Height, -change.Height) > rounding {
		w.prefs.setWindowSize(size)
	}
}
