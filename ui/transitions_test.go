package ui

import (
	"fmt"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"

	"espalier/ui/charts"
)

func (u *user) hasChanges(classification int, want string) {
	u.Helper()
	changes := u.editor.State().Index.Classifications()[classification].Changes
	if got := fmt.Sprint(changes); got != want {
		u.Fatalf("the start and the transitions are %s, want %s", got, want)
	}
}

// clickTransition clicks a cell of the grid, by the names of its row and its column.
func (u *user) clickTransition(from, to string) {
	grid := find[*charts.TransitionGrid](u, u.front())
	var cell fyne.Position
	each(grid, fyne.Position{}, func(object fyne.CanvasObject, at fyne.Position) {
		const lowestHeading = 40
		if text, isText := object.(*canvas.Text); isText && text.Text == from && at.Y > lowestHeading {
			cell.Y = at.Y + text.Size().Height/2
		} else if isText && text.Text == to && at.Y < lowestHeading {
			cell.X = at.X + text.Size().Width/2
		}
	})
	grid.MouseDown(mouseAt(cell, 0))
	u.settle()
}

func TestTransitionsAreSetWithTheKeys(t *testing.T) {
	u := newKettleUser(t)
	u.click("Lid")
	u.press("Start and transitions…")
	u.sees("Lid changes freely")
	u.keys("<Space>", "<Up>", "<Left>", "<Space>")
	u.hasChanges(1, "{Shut true [{Shut Open}]}")
	u.sees("Every sequence starts with Shut.", "1 covered")
	u.keys("<Space>")
	u.press("Allow all")
	u.hasChanges(1, "{ true [{Shut Open} {Open Shut}]}")
	u.sees("1 covered", "1 not covered")
	u.press("Change freely")
	u.hasChanges(1, "{ false []}")
	u.press("Undo")
	u.choose("Undo")
	u.press("Close")
	u.hasChanges(1, "{ true [{Shut Open}]}")
	u.boardShows("1 transition")
}

func TestTheGridSaysWhatIsCoveredAndWhatCannotBeReached(t *testing.T) {
	u := newKettleUser(t)
	u.choose("Start and transitions…")
	u.sees("3 covered", "1 not covered", "0 cannot be reached", "from Off to Heating is covered by T1")
	u.clickTransition("Heating", "Warm")
	u.hasChanges(0, "{Off true [{Off Heating} {Heating Off} {Warm Off}]}")
	u.sees("0 covered", "2 not covered", "1 cannot be reached", "from Heating to Warm is not allowed")
	u.clickTransition("Warm", "Heating")
	u.sees("from Warm to Heating cannot be reached, as no sequence gets to Warm")
	u.clickTransition("Start", "Warm")
	u.sees("0 cannot be reached")
}

func TestTheDialogUndoesOnlyItsOwnChanges(t *testing.T) {
	u := newKettleUser(t)
	u.choose("Add sequence")
	u.choose("Start and transitions…")
	u.choose("Undo")
	u.suiteIs("T1 T2 T3")
}
