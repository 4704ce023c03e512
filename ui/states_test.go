package ui

import (
	"math"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
)

func TestAMarkGoesToAllSelectedStates(t *testing.T) {
	u := newKettleUser(t)
	u.click("2")
	u.clickAt(u.spot("4"), fyne.KeyModifierShift)
	u.mark("4", "Open")
	u.hasLines("T1: Off Shut, Heating Open 1m30s, Warm Open, Off Open; T2: Warm Open")
	u.keys("<Space>")
	u.mark("1", "Open")
	u.hasLines("T1: Off Open, Heating 1m30s, Warm, Off; T2: Warm Open")
}

func TestTheTableShowsTheTextsOfStates(t *testing.T) {
	u := newKettleUser(t)
	u.choose("Table")
	u.boardLacks("Expected result")
	u.click("3")
	u.fill("Further instructions", "Wait")
	u.fill("of this state only", "It clicks")
	u.click("T2")
	if y := u.spot("3").Y; math.Abs(float64(u.spot("Wait").Y-y))+math.Abs(float64(u.spot("It clicks").Y-y)) > 4 {
		t.Errorf("the texts are not in the line of their state: %s", textOf(u.view.board))
	}
}

func TestTheTopLineNamesASequenceWhoseHeadingIsOutOfView(t *testing.T) {
	u := newUser(t)
	u.drop("kettle.espalier", kettleTree+"suites: [{name: Idle, tests: [{states: ["+
		strings.Repeat("Off | Shut, ", 99)+"Off | Shut]}]}]\n")
	u.click("1")
	if shown := textOf(u.view.board); strings.Contains(shown, "T1.") {
		t.Errorf("the board shows: %s", shown)
	}
	u.keys("<End>")
	u.spot("100")
	u.boardShows("T1.")
}

func TestTheContextMenuOfAStateAddsOne(t *testing.T) {
	u := newKettleUser(t)
	u.click("4")
	u.view.board.TappedSecondary(&fyne.PointEvent{})
	u.pickItems("Add state")
	u.hasLines(strings.Replace(kettleLines, "Off Open", "Off Open, Off Open", 1))
}

func TestAFailedRunShowsWhatItsStateExpected(t *testing.T) {
	u := newKettleUser(t)
	u.click("2")
	u.choose("Mark as Failed")
	u.sees("Expected: Lamp: Red")
	u.doesNotSee("Lamp: Dark")
	u.follow("› Classes and steps")
	u.sees("Expected: 1. Lamp: Dark 2. Lamp: Red")
}
