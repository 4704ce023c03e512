package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
)

// splits is the panels around the board, with their dividers.
type splits struct{ outline, side, coverage optionalPanel }

// optionalPanel is a panel that the user can resize and fold away.
type optionalPanel struct {
	key     string // in the preferences
	divider *container.Split
	content fyne.CanvasObject
	// isEmpty, if set, reports whether the panel has nothing to show. Then it takes no room, unless it is wanted.
	isEmpty          func() bool
	isFolded, wanted bool
}

func (s *splits) panels() []*optionalPanel { return []*optionalPanel{&s.outline, &s.side, &s.coverage} }

// setDefaults gives the panels the room that they need in a window, and the board all the rest.
func (s *splits) setDefaults(window fyne.Size) {
	const bars = 110 // the menus, the toolbar and the status bar
	outline := max(window.Width*0.083, 150)
	side := max(window.Width*0.146, 275)
	height := window.Height - bars
	s.outline.divider.Offset = float64(outline / window.Width)
	s.side.divider.Offset = float64(1 - side/(window.Width-outline))
	s.coverage.divider.Offset = float64(1 - min(height*0.26, 190)/height)
}

func (p *optionalPanel) isShown() bool {
	return !p.isFolded && (p.wanted || p.isEmpty == nil || !p.isEmpty())
}
