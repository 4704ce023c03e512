// Package panels holds the parts of the window around the board. A panel shows the state of an
// [editor.Editor]. What else it needs from the window is listed in its own host interface.
package panels

import (
	"fmt"

	"fyne.io/fyne/v2"

	"espalier/draw/paint"
	"espalier/ui/editor"
	"espalier/ui/kit"
)

// Panel is a part of the window that follows the editor.
type Panel interface {
	Update(editor.Change)
}

// Command identifies an action of the window that a panel has a button for.
type Command int

// The commands.
const (
	NewDocument Command = iota + 1
	Open
	Save
	Export
	Undo
	Redo
	NeverTogether
	Requires
	NewRule
	Generate
	GenerateWithOptions
	UpdateSuite
	EditSteps
	AddTest
	AddState
	EditTransitions
	CompleteTests
	MergeResults
	AddRun
	AddFollowUps
	ReorderRemaining
	TakeWorst
	AcceptOutdated
	RestoreClasses
	ShowCurrentRound
	ZoomIn
	ZoomOut
	ZoomToFit
	FoldOutline
	FoldCoverage
	FoldSide
)

// Buttons makes buttons for commands.
type Buttons interface {
	// Button returns a button that runs a command, and is enabled when the command is. icon may be nil.
	Button(command Command, label string, icon fyne.Resource) *kit.Button
}

// The pages of the side panel.
const (
	InspectorPage = iota
	RulesPage
	ProblemsPage
)

// SidePanel is the tabs that hold the inspector, the rules and the problems.
type SidePanel interface {
	ShowSidePage(page int)
	SetSideTitle(page int, title string)
}

// titleWithCount adds a count to the title of a page, unless it is zero.
func titleWithCount(title string, count int) string {
	if count == 0 {
		return title
	}
	return fmt.Sprintf("%s (%d)", title, count)
}

// compactFont is between the small and the ordinary font, so that narrow panels hold more.
var compactFont = paint.Font{Size: 12.5}
