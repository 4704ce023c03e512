package ui

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"espalier/tree"
	"espalier/ui/kit"
	"espalier/ui/panels"
)

const trips = "Seat: aisle, window\nMeal: fish, rice\nBag: none, small\n"

func newTraveller(t *testing.T) *user {
	u := newUser(t)
	u.drop("trips.pict", trips)
	return u
}

// switchAwayAndBack does what Fyne does when another program has the focus for a while.
func (u *user) switchAwayAndBack() {
	focused := u.window.Canvas().Focused()
	focused.FocusLost()
	u.settle()
	focused.FocusGained()
}

func (u *user) hasDescribed(want string) {
	u.Helper()
	if got := u.editor.Document().Root.Children[0].Description; got != want {
		u.Errorf("the description is %q, want %q", got, want)
	}
}

func TestEveryWayOutOfTheInspectorKeepsTheText(t *testing.T) {
	for name, leave := range map[string]func(*user){
		"a row of Gaps": func(u *user) {
			listIn(u.view.coverage.Content).MouseDown(mouseAt(fyne.NewPos(40, 30), 0))
		},
		"a test is selected": func(u *user) { u.editor.SelectTests(1) },
		"a branch collapses": func(u *user) { u.editor.Collapse(true, u.editor.Node().ID) },
		"Escape":             func(u *user) { u.keys("<Escape>") },
		"a dropped file": func(u *user) {
			w := u.Window
			u.offer("other.pict", trips)
			u.switchTo(w)
		},
		"quitting": func(u *user) { u.quit() },
	} {
		t.Run(name, func(t *testing.T) {
			u := newTraveller(t)
			u.press("Test")
			u.press("Gaps")
			u.click("Seat")
			u.fill("Description", "Where to sit")
			leave(u)
			u.hasDescribed("Where to sit")
		})
	}
}

func TestQuittingKeepsWhatWasTypedInSteps(t *testing.T) {
	u := newTraveller(t)
	u.choose("Steps")
	u.keys("Sit at the {Seat}")
	u.fill("When:", "Meal = fish")
	u.quit()
	u.sees("Discard the condition?")
	u.press("Cancel")
	u.fill("Then expect", "A fork")
	u.quit()
	u.sees("Save your changes?")
	if doc := u.editor.Document(); doc.Steps.Text != "Sit at the {Seat}" || len(doc.Expectations) != 1 {
		t.Errorf("the steps are %q, with %v", doc.Steps.Text, doc.Expectations)
	}
}

func TestQuittingAsksAboutATypedRun(t *testing.T) {
	u := newTraveller(t)
	u.press("Generate")
	u.click("T1")
	u.choose("Add a run")
	u.fill("Comment", "It hangs")
	u.quit()
	u.sees("Discard what you typed?", "For a new run: It hangs")
	u.press("Discard")
	u.sees("Save your changes?")
}

func TestTypingGoesOnAfterASwitchToAnotherProgram(t *testing.T) {
	u := newTraveller(t)
	u.click("Seat")
	u.keys("<F2>", "Place ")
	u.switchAwayAndBack()
	u.keys("on board", "<Return>")
	u.click("fish")
	u.fill("Name", "fried ")
	u.switchAwayAndBack()
	u.keys("fish", "<Return>")
	u.press("Weights")
	u.keys("1")
	u.switchAwayAndBack()
	u.keys("2", "<Return>")
	nodes := u.editor.Document().Root.Children
	fish := nodes[1].Children[0]
	if nodes[0].Name != "Place on board" || fish.Name != "fried fish" || fish.Weight(tree.Usage).String() != "12" {
		t.Errorf("got %q and %q with the usage %v", nodes[0].Name, fish.Name, fish.Weight(tree.Usage))
	}
}

func TestANameIsKeptWhenTheFocusMovesOn(t *testing.T) {
	u := newTraveller(t)
	u.click("Seat")
	u.keys("<F2>", "Place")
	u.window.Canvas().Unfocus()
	u.settle()
	if name := u.editor.Document().Root.Children[0].Name; name != "Place" {
		t.Errorf("the name is %q", name)
	}
}

func TestCancellingTheOptionsChangesNothing(t *testing.T) {
	u := newTraveller(t)
	doc := u.editor.Document()
	method := u.flows.Method()
	u.choose("Generate with options")
	u.flows.SetMethod(tree.Complete)
	u.fill("Such as 10m", "7m")
	u.fill("All", "many")
	u.press("Generate")
	u.sees("must be a whole number")
	u.press("Cancel")
	if u.editor.Document() != doc || u.flows.Method() != method {
		t.Errorf("now %v and %v", u.editor.Document().Duration, u.flows.Method())
	}
}

func TestTheSuiteThatComesIntoViewIsJudgedByItsOwnSettings(t *testing.T) {
	u := newTraveller(t)
	u.press("Generate")
	u.editor.SetStrength(3)
	u.press("Generate")
	u.choose("Delete suite")
	u.sees("12 of 12 pairs")
	u.choose("Undo")
	u.sees("8 of 8 triples")
}

func TestUndoAndRedoWorkWhileFindHasTheFocus(t *testing.T) {
	u := newTraveller(t)
	u.click("Seat")
	u.fill("Description", "Where to sit")
	u.choose("Find")
	u.keys("ri")
	u.choose("Undo")
	u.hasDescribed("")
	u.choose("Redo")
	u.hasDescribed("Where to sit")
}

func TestSavingWorksDuringAGeneration(t *testing.T) {
	u := newTraveller(t)
	u.choose("Save")
	u.keys("trips.espalier", "<Return>")
	u.click("Seat")
	u.fill("Description", "Where to sit")
	u.view.finishTyping()
	u.flows.generateWithDefaults() // which cannot end before the window settles
	if !find[*kit.Field](u, u.view.inspector.Content).Disabled() {
		t.Error("the inspector takes text that the document cannot take")
	}
	u.flows.save(nil)
	u.flows.save(nil)
	u.settle()
	saved := u.read("trips.espalier")
	if u.hasDialog() || !strings.Contains(saved, "Where to sit") || len(u.editor.Tests()) == 0 {
		t.Errorf("saved %s, and shows %s", saved, textOf(u.front()))
	}
}

func TestPairsTellsClassificationsOfOneNameApart(t *testing.T) {
	u := newUser(t)
	u.drop("car.yaml", "Left:\n  Lamp: [lit, dark]\nRight:\n  Lamp: [lit, dark]\n")
	u.press("Generate")
	u.press("Pairs")
	shown := textOf(u.view.coverage.Content)
	if !strings.Contains(shown, "Left/Lamp") || !strings.Contains(shown, "Right/Lamp") {
		t.Errorf("the matrix shows %s", shown)
	}
}

func TestTestsAreCompletedWithUsualClassesOrForCoverage(t *testing.T) {
	u := newUser(t)
	u.drop("m.pict", "Seat: aisle, window\nMeal: fish (2), rice (9), soup (5), ~stone (50)\n"+
		`IF [Seat] = "window" THEN [Meal] <> "rice";`)
	for _, step := range []struct{ test, seat, command, want string }{
		{"T1", "aisle", "Complete unfinished tests", "rice"},
		{"T2", "aisle", "Complete unfinished tests", "rice"},
		{"T3", "window", "Complete unfinished tests", "soup"},
		{"T4", "window", "Complete for the most coverage", "fish"},
	} {
		u.press("Test")
		u.mark(step.test, step.seat)
		u.choose(step.command)
		classes := u.editor.Tests()[u.editor.TestPlace()].Classes
		if got := u.editor.State().Index.Node(classes[len(classes)-1]).Name; got != step.want {
			t.Errorf("%s got %s, want %s", step.test, got, step.want)
		}
	}
}

func TestEveryPlusKeyZoomsIn(t *testing.T) {
	u := newTraveller(t)
	u.choose("Actual size")
	u.choose("Find")
	if key := u.actions.commands[panels.ZoomIn].item.Shortcut; key.ShortcutName() != ctrl(fyne.KeyPlus).ShortcutName() {
		t.Errorf("the menu zooms in on %s", key.ShortcutName())
	}
	for _, key := range []fyne.Shortcut{ctrl(fyne.KeyEqual), ctrlShift(fyne.KeyEqual)} {
		before := u.view.board.Zoom()
		u.window.Canvas().Focused().(*kit.Field).TypedShortcut(key)
		if u.view.board.Zoom() <= before {
			t.Errorf("%s does not zoom in", key.ShortcutName())
		}
	}
}
