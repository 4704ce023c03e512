package ui

import (
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"

	"espalier/assets"
	"espalier/ui/kit"
)

func (u *user) hasPanels(want ...string) {
	u.Helper()
	var got []string
	for _, panel := range u.view.splits.panels() {
		if panel.content.Visible() {
			got = append(got, panel.key)
		}
	}
	if !slices.Equal(got, want) {
		u.Fatalf("the panels in view are %q, want %q", got, want)
	}
}

func TestAWindowSuitsItsScreen(t *testing.T) {
	laptop, desk, wall := fyne.NewSize(1366, 728), fyne.NewSize(1920, 1040), fyne.NewSize(3840, 2120)
	for _, c := range []struct{ screen, remembered, want fyne.Size }{
		{laptop, fyne.Size{}, fyne.NewSize(1346, 672)},
		{desk, fyne.Size{}, fyne.NewSize(1900, 984)},
		{wall, fyne.Size{}, fyne.NewSize(2200, 1300)},
		{desk, fyne.NewSize(1100, 700), fyne.NewSize(1100, 700)},
		{laptop, fyne.NewSize(1900, 600), fyne.NewSize(1346, 600)},
	} {
		if got := windowSize(c.screen, c.remembered, 0); got != c.want {
			t.Errorf("on %v, %v became %v, want %v", c.screen, c.remembered, got, c.want)
		}
	}
}

func TestOnlyASizeThatTheUserChoseIsRemembered(t *testing.T) {
	u := newUserIn(t, t.TempDir(), func(p *Platform) {
		p.ScreenSize = func() fyne.Size { return fyne.NewSize(1920, 1040) }
	})
	u.drop("fruit.espalier", fruit)
	u.choose("New")
	u.choose("Close")
	if size := u.window.Canvas().Size(); size != fyne.NewSize(1900, 984) || !u.prefs.windowSize().IsZero() {
		t.Errorf("the window is %v, and %v is remembered", size, u.prefs.windowSize())
	}
	u.window.Resize(fyne.NewSize(1200, 800))
	u.choose("Quit")
	if size := u.prefs.windowSize(); size != fyne.NewSize(1200, 800) {
		t.Errorf("%v is remembered", size)
	}
}

func TestEmptyPanelsTakeNoRoomUnlessTheyAreWanted(t *testing.T) {
	u := newUser(t)
	u.choose("New")
	u.hasPanels("side")
	u.keys("Shop", "<Tab>", "Payment", "<Tab>", "Cash", "<Return>")
	u.hasTree("[Payment: Cash]")
	u.keys("<Escape>")
	u.hasPanels("outline", "side")
	u.press("Generate")
	u.hasPanels("outline", "side", "coverage")
	u.choose("Undo")
	u.hasPanels("outline", "side")
	u.press("Coverage")
	u.hasPanels("outline", "side", "coverage")
}

func TestPanelsFoldAndComeBack(t *testing.T) {
	u := newUser(t)
	u.drop("doc.espalier", withSuite)
	u.choose("Coverage")
	u.hasPanels("outline", "side")
	u.choose("All panels")
	u.hasPanels()
	if board, window := u.view.board.Size().Width, u.window.Canvas().Size().Width; board != window {
		t.Errorf("the board has %v of %v", board, window)
	}
	u.choose("All panels")
	u.hasPanels("outline", "side")
	u.choose("Go to the rules")
	u.choose("Inspector, rules and problems")
	u.choose("Outline")
	if u.window.Canvas().Focused() != u.view.board {
		t.Error("a folded panel has kept the focus")
	}
	u.press("Inspector")
	u.press("Outline")
	u.hasPanels("outline", "side")
}

func TestOnlyProblemsThatNeedActionAreCounted(t *testing.T) {
	u := newUser(t)
	u.drop("m.pict", "Size: small, large\nColour: red, blue\nShape: round, square\n")
	u.choose("New rule")
	u.keys("IF red THEN small", "<Return>", "IF small THEN round", "<Return>")
	u.choose("Go to the problems")
	u.sees("Nothing needs action. For your information Pairs excluded indirectly")
	u.doesNotSee("Problems (")
	u.choose("New rule")
	u.keys("IF round THEN blue", "<Return>")
	u.choose("Go to the problems")
	u.sees("Problems (1)", "Needs action (1) Impossible classes")
	u.keys("<Down>", "<Down>", "<Return>")
	if node := u.editor.Node(); node.Name != "red" {
		t.Errorf("the problem leads to %q", node.Name)
	}
	u.choose("All panels")
	u.sees("Problems (1)")
}

func TestALowerStrengthIsOnlyInformation(t *testing.T) {
	u := newUser(t)
	u.drop("fruit.espalier", fruit)
	u.choose("Go to the problems")
	u.sees("Nothing needs action.", "Strength 1 was used")
	u.doesNotSee("Problems (")
}

func TestAGoalWithAnErrorLeadsToItsDialog(t *testing.T) {
	u := newUser(t)
	u.drop("fruit.espalier", fruit)
	u.press("Generate")
	u.choose("Save")
	u.drop("edited.espalier", strings.Replace(u.read("fruit.espalier"), "method:", "cover: Colour, method:", 1))
	u.choose("Go to the problems")
	u.sees("Needs action (1) Goals with errors")
	u.keys("<Down>", "<Down>", "<Down>", "<Return>")
	u.sees("Goal of “")
}

func TestProblemsOfOutputsNeedActionAndLeadToThem(t *testing.T) {
	u := newUser(t)
	u.drop("lamp.espalier", `espalier: 2
tree:
  - {classification: Gap, classes: [near, far]}
  - classification: Lamp
    output: true
    classes: [{class: red, when: Gap = near}, {class: amber, when: Gap = near}]
`)
	u.choose("Go to the problems")
	u.sees("Needs action (2)", "Lamp = amber", "No class of Lamp holds for Gap = far")
	u.keys("<Down>", "<Down>", "<Return>")
	u.hasNodeSelected("amber")
	u.drop("typo.espalier", strings.Replace(u.read("lamp.espalier"), "Gap = near", "Gap = naer", 1))
	u.choose("Go to the problems")
	u.sees("Needs action (1)", "naer")
	u.keys("<Down>", "<Down>", "<Return>")
	u.hasNodeSelected("red")
}

func TestKeysLeadThroughThePanels(t *testing.T) {
	u := newUser(t)
	u.drop("doc.espalier", withSuite)
	for _, panel := range u.view.splits.panels() {
		u.choose("Go to the next panel")
		if !u.view.hasFocusIn(panel.content) {
			t.Fatalf("the focus is on a %T, not in the panel %s", u.window.Canvas().Focused(), panel.key)
		}
	}
	u.choose("Go to the previous panel")
	if !u.view.hasFocusIn(u.view.splits.side.content) {
		t.Error("the focus has not gone back")
	}
	u.keys("<Escape>")
	if u.window.Canvas().Focused() != u.view.board {
		t.Error("Escape has not led to the tree")
	}
}

func TestTheStartScreenIsUsedWithKeys(t *testing.T) {
	u := newUser(t)
	u.drop("fruit.espalier", fruit)
	u.choose("Close")
	u.keys("<Down>", "<Return>")
	u.hasWindows("Fruit")
	u.choose("Close")
	u.keys("<Down>", "<Left>", "<Down>", "<Space>")
	if name := u.editor.Document().Name(); !strings.EqualFold(name, assets.Examples[1].Title) {
		t.Errorf("%q is open", name)
	}
}

func TestARunIsDeletedWithKeys(t *testing.T) {
	u := newUser(t)
	u.drop("doc.espalier", withSuite)
	u.merge("ID,Status\nT1,Failed\n")
	u.press("Close")
	u.click("T1")
	u.choose("Add a run")
	u.keys("<Escape>")
	u.window.Canvas().Focus(find[*kit.Rows](u, u.view.inspector.Content))
	u.keys("<Down>", "<Delete>")
	if runs := u.editor.Round().Runs; len(runs) > 0 {
		t.Errorf("%d runs are left in: %s", len(runs), textOf(u.view.inspector.Content))
	}
}

func TestEveryButtonWithoutALabelHasATooltip(t *testing.T) {
	u := newUser(t)
	u.drop("doc.espalier", withSuite)
	u.choose("Go to the rules")
	var tips []string
	each(u.front(), fyne.Position{}, func(object fyne.CanvasObject, at fyne.Position) {
		if button, ok := object.(*kit.Button); ok && button.Icon != nil {
			test.MoveMouse(u.window.Canvas(), at.AddXY(4, 4))
			tips = append(tips, kit.ShownTip(u.window.Canvas()))
		} else if button, ok := object.(*widget.Button); ok && button.Text == "" {
			t.Errorf("the button with %s has no tooltip", button.Icon.Name())
		}
	})
	if slices.Contains(tips, "") || !slices.Contains(tips, "Save (Ctrl+S)") {
		t.Errorf("the tooltips are %q", tips)
	}
}

func TestHelpListsTheShortcutsAndTheVersion(t *testing.T) {
	u := newUser(t)
	u.choose("Keyboard shortcuts")
	u.sees("In the tree")
	u.window.Canvas().Focus(find[*kit.Rows](u, u.front()))
	u.keys("<End>")
	u.sees("Ctrl+K")
	u.keys("<Escape>")
	u.choose("About Espalier")
	u.sees("classification tree")
}

func TestNoTwoActionsShareAShortcut(t *testing.T) {
	u := newUser(t)
	owners := map[string]string{}
	for _, m := range u.actions.menus {
		for _, a := range m.actions {
			if a == nil || a.shortcut == nil || a.shortcut.Mod() == 0 {
				continue
			}
			keys := describeShortcut(a.shortcut)
			if other, isTaken := owners[keys]; isTaken {
				t.Errorf("%s is for both %q and %q", keys, other, a.label)
			}
			owners[keys] = a.label
		}
	}
}
