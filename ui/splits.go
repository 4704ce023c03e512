package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
)

// splits is the dividers between the panels.
type splits struct{ outline, side, coverage *container.Split }

// optionalPanel is a panel that the user can resize and hide.
type optionalPanel struct {
	key           string // in the preferences
	divider       *container.Split
	content       fyne.CanvasObject
	defaultOffset float64
}

// The default offsets of the dividers leave most of the window to the board.
const outlineOffset, sideOffset, coverageOffset = 0.125, 0.76, 0.74

func (s *splits) outlinePanel() optionalPanel {
	return optionalPanel{"outline", s.outline, s.outline.Leading, outlineOffset}
}

func (s *splits) sidePanel() optionalPanel {
	return optionalPanel{"side", s.side, s.side.Trailing, sideOffset}
}

func (s *splits) coveragePanel() optionalPanel {
	return optionalPanel{"coverage", s.coverage, s.coverage.Trailing, coverageOffset}
}

func (s *splits) panels() []optionalPanel {
	return []optionalPanel{s.outlinePanel(), s.sidePanel(), s.coveragePanel()}
}
