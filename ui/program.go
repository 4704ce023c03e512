package ui

import (
	"slices"

	"fyne.io/fyne/v2"

	"espalier/assets"
	"espalier/ui/kit"
)

// Program is the open windows. Each has one document, or shows the start screen.
type Program struct {
	app      fyne.App
	platform Platform
	prefs    preferences
	// windows ends with the one that was last opened or brought forward.
	windows []*Window
}

// New returns a program with one window, which shows the start screen.
func New(app fyne.App, platform Platform) *Program {
	p := &Program{app: app, platform: platform, prefs: preferences{app.Preferences()}}
	app.Settings().SetTheme(kit.Theme{Appearance: p.prefs.appearance()})
	p.addWindow()
	return p
}

// Open opens or imports a file.
func (p *Program) Open(path string) { p.front().flows.Open(path) }

// OpenExample opens a built-in document, with a suite for it.
func (p *Program) OpenExample(example assets.Example) { p.front().flows.OpenExample(example) }

// OfferRecovery asks whether to recover unsaved work after a crash. Call it if the start screen is not shown.
func (p *Program) OfferRecovery() { p.front().flows.offerRecovery() }

// Run returns when the last window has been closed, or the system ends the program.
func (p *Program) Run() {
	p.app.Run()
	for _, w := range p.windows {
		w.editor.WriteDraftNow()
	}
}

func (p *Program) front() *Window { return p.windows[len(p.windows)-1] }

func (p *Program) addWindow() *Window {
	w := newWindow(p)
	w.show(len(p.windows))
	p.windows = append(p.windows, w)
	return w
}

func (p *Program) remove(w *Window) {
	p.windows = slices.DeleteFunc(p.windows, func(other *Window) bool { return other == w })
}

func (p *Program) bringForward(w *Window) {
	p.remove(w)
	p.windows = append(p.windows, w)
	w.window.RequestFocus()
}

// find returns a window that matches, or nil.
func (p *Program) find(matches func(*Window) bool) *Window {
	if at := slices.IndexFunc(p.windows, matches); at >= 0 {
		return p.windows[at]
	}
	return nil
}

// windowWith returns the window that shows a file or is opening it, or nil.
func (p *Program) windowWith(path string) *Window {
	return p.find(func(w *Window) bool { return w.editor.Shows(path) || path != "" && w.opening == path })
}

// quit closes one window after the other. It ends at the first that the user keeps open.
func (p *Program) quit() {
	if len(p.windows) > 0 {
		w := p.front()
		p.bringForward(w)
		w.close(p.quit)
	}
}

// updateWindows brings all windows up to date with what they share: the preferences and the drafts.
func (p *Program) updateWindows() {
	for _, w := range p.windows {
		w.editor.SetMemoryLimit(p.prefs.memoryLimit())
		w.actions.update()
		if !w.view.HasDocument() {
			w.view.start.Fill()
		}
	}
}
