package ui

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"

	"espalier/tree"
	"espalier/ui/kit"
)

const carModel = `espalier: 2
tree:
  - composition: Driver
    tree:
      - {classification: Switch, classes: [Off, On]}
      - {classification: Pedal, classes: [None, Brake]}
      - {classification: Signal, classes: [Left, Right]}
  - {classification: Weather, classes: [Dry, Rain, Snow]}
  - {classification: Radar, classes: [With, Without]}
`

// branchList returns the list of branches in the dialog of a goal, which is the tallest there, and its place.
func (u *user) branchList() (list *kit.Rows, corner fyne.Position) {
	each(u.front(), fyne.Position{}, func(object fyne.CanvasObject, at fyne.Position) {
		if rows, ok := object.(*kit.Rows); ok && (list == nil || rows.Size().Height > list.Size().Height) {
			list, corner = rows, at
		}
	})
	return list, corner
}

// tickBranch clicks the box of a branch that stands under a title.
func (u *user) tickBranch(branch, title string) {
	list, corner := u.branchList()
	var box fyne.Position
	each(u.front(), fyne.Position{}, func(object fyne.CanvasObject, at fyne.Position) {
		text, ok := object.(*canvas.Text)
		if !ok || at.X > corner.X+list.Size().Width || at.Y > corner.Y+list.Size().Height {
			return
		}
		switch text.Text {
		case branch:
			box.Y = at.Y + text.Size().Height/2
		case title:
			box.X = at.X + text.Size().Width/2
		}
	})
	list.MouseDown(mouseAt(box.Subtract(corner), 0))
	u.settle()
}

func (u *user) hasGoal(strength int, cover, where string) {
	u.Helper()
	s := u.editor.State().CurrentSuite().Settings
	if s.Strength != strength || s.Cover != cover || s.Where != where {
		u.Fatalf("the suite has the settings %+v", s)
	}
}

func TestAGoalIsPutTogetherFromBranches(t *testing.T) {
	u := newUser(t)
	u.drop("car.espalier", carModel)
	u.click("Driver")
	u.press("Options…")
	u.press("Choose…")
	u.sees("pairwise(Driver)", "12 pairs to cover")
	u.tickBranch("Weather", "For each")
	u.sees("pairwise(Driver) * Weather", "36 triples to cover", "at least 12 tests")
	u.press("Add more")
	list, _ := u.branchList()
	u.window.Canvas().Focus(list)
	u.keys("<Home>", "<Right>")
	u.sees("+ pairwise(*) * Driver")
	u.keys("<Right>")
	u.tickBranch("Radar", "Combine")
	u.press("OK")
	u.sees("38 combinations to cover")
	u.press("Generate")
	u.hasGoal(0, "pairwise(Driver) * Weather + pairwise(Radar)", "")
	u.sees("Own goal", "38 of 38 combinations")

	u.press("Generate")
	u.hasGoal(0, "pairwise(Driver) * Weather + pairwise(Radar)", "")
	u.editor.SetStrength(2)
	u.press("Generate")
	u.hasGoal(2, "", "")
	if name := u.editor.State().CurrentSuite().Name; name != "Pairwise, Smallest" {
		t.Errorf("the plain suite is called %q", name)
	}
}

func TestASuiteForOneVariant(t *testing.T) {
	u := newUser(t)
	u.drop("car.espalier", carModel)
	u.click("Without")
	u.press("Options…")
	u.press("Choose…")
	u.press("Use the selected classes")
	u.press("OK")
	u.press("Generate")
	u.hasGoal(2, "", "Radar = Without")
	u.sees("Pairwise where Radar", "39 of 39 pairs")
	first := u.editor.Tests()[0].ID
	u.mark(first.String(), "With")
	if violation := u.editor.Insights.Inspection.Violations[first]; !strings.Contains(violation, "Radar = Without") {
		t.Errorf("a test of the other variant is flagged with %q", violation)
	}
}

func TestAGoalIsTypedFollowsTheTreeAndIsFixed(t *testing.T) {
	u := newUser(t)
	u.drop("car.espalier", carModel)
	u.press("Generate")
	u.choose("Goal of the suite")
	u.fill("pairwise(A", "Ped")
	u.keys("<Tab>", "* Wether", "<Return>")
	u.sees(`did you mean "Weather"?`)
	u.keys("<Tab>", "<Return>")
	u.hasGoal(0, "Pedal * Weather", "")
	u.sees("6 of 6 pairs")

	u.click("Weather")
	u.keys("<F2>", "Sky", "<Return>")
	u.hasGoal(0, "Pedal * Sky", "")
	tests := len(u.editor.Tests())
	u.click("Sky")
	u.keys("<Delete>", "<Return>")
	u.hasGoal(0, "Pedal * Sky", "")
	u.sees("Fix it with Suite")
	if len(u.editor.BrokenGoals()) != 1 || len(u.editor.Tests()) != tests {
		t.Fatalf("%d tests are left, and the broken goals are %v", len(u.editor.Tests()), u.editor.BrokenGoals())
	}
	u.choose("Goal of the suite")
	u.fill("pairwise(A", "threewise(*)")
	u.press("OK")
	u.hasGoal(3, "", "")
	if u.editor.Strength() != 3 || u.editor.Insights.Inspection == nil {
		t.Errorf("the suite is measured at strength %d: %v", u.editor.Strength(), u.editor.Insights.InspectionErr)
	}
}

func TestANewSuiteTakesTheGroupsIntoItsGoal(t *testing.T) {
	u := newUser(t)
	u.drop("car.espalier", carModel+"groups: [{strength: 3, classifications: [Switch, Pedal, Weather]}]\n")
	u.press("Generate")
	u.hasGoal(2, "pairwise(*) + threewise(Switch, Pedal, Weather)", "")
	covered := u.editor.Insights.Inspection.Coverage.Covered()

	deleteGroups := func() {
		u.press("Options…")
		u.sees("with 1 strength group")
		each(u.front(), fyne.Position{}, func(object fyne.CanvasObject, _ fyne.Position) {
			if button, ok := object.(*kit.Button); ok && strings.Contains(button.Tip, "strength groups") {
				button.OnTapped()
			}
		})
		u.settle()
	}
	deleteGroups()
	if now := u.editor.Insights.Inspection.Coverage.Covered(); now != covered {
		t.Errorf("without the groups, the suite covers %s and not %s", now, covered)
	}
	u.press("Cancel")
	deleteGroups()
	u.press("Generate")
	u.hasGoal(2, "", "")
}

func TestBaseChoiceCoversEachClass(t *testing.T) {
	u := newUser(t)
	u.drop("car.espalier", carModel)
	u.flows.SetMethod(tree.BaseChoice)
	u.press("Generate")
	u.sees("Base choice", "7 tests", "11 of 11 classes")
}

func TestAnUpdateFillsASuiteThatHasOnlyAGoal(t *testing.T) {
	u := newUser(t)
	u.drop("car.espalier", carModel+"suites: [{name: Rule, settings: {cover: Pedal * Weather}}]\n")
	if !u.editor.NeedsUpdate() {
		t.Error("the empty suite is taken to be up to date")
	}
	u.choose("Update suite")
	u.keys("<Return>")
	u.sees("6 tests", "6 of 6 pairs")
	u.hasGoal(0, "Pedal * Weather", "")
}
