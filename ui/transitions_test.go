package ui

import (
	"fmt"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"

	"espalier/testkit/treetest"
	"espalier/tree"
	"espalier/ui/charts"
	"espalier/ui/kit"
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

func TestAProblemLeadsToItsTransition(t *testing.T) {
	u := newUser(t)
	u.drop("kettle.espalier", strings.Replace(kettleTree, "Heating: [Off, Warm]", "Heating: [Off]", 1))
	u.press("Problems (2)")
	u.sees("Not reached by any sequence", "no transitions lead from Off to Warm")
	u.follow("› Start and transitions")
	u.sees("No sequence can reach Warm.")
	u.keys("<Up>", "<Space>", "<Escape>")
	u.sees("No problems")
}

func (u *user) hasSequenceGoal(kind tree.SequenceTargets, maxStates int) {
	u.Helper()
	suite := u.editor.State().CurrentSuite()
	if s := suite.Settings; s.Sequences != kind || s.MaxStates != maxStates || u.hasDialog() {
		u.Fatalf("the settings are %+v, and the window shows: %s", s, textOf(u.front()))
	}
	treetest.CheckReopens(u.TB.(*testing.T), u.editor.Document())
}

func TestSequencesAreGeneratedFromTheOptions(t *testing.T) {
	u := newKettleUser(t)
	u.choose("Generate with options…")
	u.window.Canvas().Focus(find[*kit.Radio](u, u.front()))
	u.keys("<End>")
	u.sees("There are 4 transitions to cover")
	u.pickOption("Each class")
	u.fill("Any number", "few")
	u.press("Generate")
	u.sees("The number of states must be")
	u.fill("Any number", "4")
	u.pickOption("Each transition")
	u.press("Generate")
	u.hasSequenceGoal(tree.EachTransition, 4)
	u.sees("2 sequences with 7 states", "4 of 4 transitions")

	u.press("Generate") // which follows the suite in view
	u.hasSequenceGoal(tree.EachTransition, 4)
	u.choose("Generate with options…")
	u.window.Canvas().Focus(find[*kit.Radio](u, u.front()))
	u.keys("<Home>")
	u.press("Generate")
	u.hasSequenceGoal("", 0)
	u.sees("8 of 8 combinations")
}

func TestASuiteThatWasDrawnGetsAGoalOfTransitions(t *testing.T) {
	u := newKettleUser(t)
	u.choose("Goal of the suite…")
	u.pickOption("Each transition")
	u.doesNotSee("Or type what to cover")
	u.press("OK")
	u.hasSequenceGoal(tree.EachTransition, 0)
	u.sees("3 of 4 transitions")
	u.choose("Update suite…")
	u.keys("<Return>")
	u.sees("4 of 4 transitions")
	u.choose("Goal of the suite…")
	u.pickOption("Combinations of classes")
	u.press("OK")
	u.hasSequenceGoal("", 0)
	u.hasGoal(2, "", "")
}
