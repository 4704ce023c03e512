package ui

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"

	"espalier/format"
	"espalier/format/native"
	"espalier/tree"
	"espalier/tree/edit"
	"espalier/ui/editor"
	"espalier/ui/kit"
	"espalier/ui/panels"
)

const kiosk = `espalier: 2
name: Kiosk
tree:
  - {classification: Size, classes: [small, large]}
  - {classification: Coins, classes: ["10", "20"]}
  - {classification: Lamp, output: true, classes: [{class: lit, when: Size = small}, dark]}
suites:
  - {name: First, tests: [small | 10]}
  - {name: Second, tests: [small | 20, large | 10, {states: [small | 10, small | 20, large | 20]}]}
`

// typedField is a place to type, with a text that the document takes, and perhaps one that it refuses.
type typedField struct {
	name string
	// open gives the field the focus, with its text selected.
	open      func(*user)
	good, bad string
	// hasLines is for a field in which Enter starts a line. isForm is for one that waits for a button.
	hasLines, isForm bool
}

func inInspector(selected, placeholder string) func(*user) {
	return func(u *user) {
		u.click(selected)
		u.fill(placeholder, "")
	}
}

func inRuleForm(placeholder string) func(*user) {
	return func(u *user) {
		u.choose("New rule")
		u.fill(placeholder, "")
	}
}

func onBoard(selected string, key string) func(*user) {
	return func(u *user) {
		u.click(selected)
		u.keys(key)
	}
}

var typedFields = []typedField{
	{name: "a name on the board", open: onBoard("small", "<F2>"), good: "tiny", bad: "large"},
	{name: "a new node", open: onBoard("small", "<Return>"), good: "medium", bad: "large"},
	{name: "a test on the board", open: onBoard("T2", "<F2>"), good: "Smoke"},
	{name: "name", open: inInspector("small", "Name"), good: "tiny", bad: "large"},
	{name: "description", open: inInspector("small", "Description"), good: "Fits a pocket", hasLines: true},
	{name: "usage", open: inInspector("small", "A share or a count"), good: "0.77", bad: "often"},
	{name: "number", open: inInspector("20", "(20)"), good: "2.25", bad: "two"},
	{name: "set-up time", open: inInspector("Size", "To change its class"), good: "47m", bad: "soonish"},
	{name: "values", open: inInspector("small", "Examples for"), good: "A7 paper", hasLines: true},
	{name: "tags", open: inInspector("small", "Tags, such as"), good: "R-77"},
	{name: "other names", open: inInspector("small", "For tables"), good: "wee", bad: "large", hasLines: true},
	{name: "condition", open: inInspector("dark", "Otherwise"), good: "Size <> small"},
	{name: "name of a test", open: inInspector("T2", "Optional"), good: "Smoke"},
	{name: "duration", open: inInspector("T2", "Such as 15m"), good: "47m", bad: "soonish"},
	{name: "tags of a test", open: inInspector("T2", "Such as R1"), good: "R-77"},
	{name: "expected", open: inInspector("T2", "Expected result of"), good: "It beeps", hasLines: true},
	{name: "a time on the board", open: onBoard("3", "<F2>"), good: "47m", bad: "soonish"},
	{name: "time of a state", open: inInspector("3", "How long"), good: "47m", bad: "soonish"},
	{name: "instructions of a state", open: inInspector("3", "Further"), good: "Knock", hasLines: true},
	{name: "expected in a state", open: inInspector("3", "of this state"), good: "It beeps", hasLines: true},
	{name: "weights", good: "0.77", bad: "often", open: func(u *user) {
		u.press("Weights")
		u.keys("<F2>")
	}},
	{name: "rule", open: inRuleForm("IF Payment"), good: "NOT (large AND Coins = 20)", isForm: true},
	{name: "name of a rule", open: inRuleForm("Name (optional)"), good: "Too dear", isForm: true},
	{name: "run", good: "It hangs", hasLines: true, isForm: true, open: func(u *user) {
		u.click("T2")
		u.choose("Add a run")
		u.fill("Comment", "")
	}},
}

var waysOut = []struct {
	name  string
	leave func(*user)
	// mayStay is for a way after which the user is still in the field, so that the text may be too.
	mayStay bool
}{
	{"Enter", func(u *user) { u.keys("<Return>") }, true},
	{"another program", (*user).switchAwayAndBack, true},
	{"Tab", func(u *user) { u.pressTab() }, true},
	{"a click on nothing", func(u *user) { u.window.Canvas().Unfocus() }, false},
	{"a click on the board", func(u *user) { u.clickAt(fyne.NewPos(2, 2), 0) }, false},
	{"another selection", func(u *user) {
		u.view.FocusView()
		u.editor.SelectTests(3)
	}, false},
	{"another state", func(u *user) {
		u.view.FocusView()
		u.editor.SelectStates(edit.StateOf(4, 0))
	}, false},
	{"a menu item", func(u *user) { u.choose("Add test") }, false},
	{"another page", func(u *user) { u.view.ShowSidePage(panels.ProblemsPage) }, false},
	{"another suite", func(u *user) {
		u.view.FocusView()
		u.editor.ShowSuite(u.editor.Document().Suites[0].Fingerprint)
	}, false},
	{"a job", func(u *user) { u.choose("Generate") }, false},
	{"a job that starts by itself", func(u *user) { u.editor.Reorder(tree.OrderRandom, u.view.ShowNewSuite) }, false},
	{"closing", func(u *user) { u.choose("Close") }, false},
	{"quitting", func(u *user) { u.quit() }, false},
}

// pressTab does what Fyne does with that key.
func (u *user) pressTab() {
	if field, ok := u.window.Canvas().Focused().(fyne.Tabbable); ok && field.AcceptsTab() {
		u.keys("<Tab>")
	} else {
		u.window.Canvas().FocusNext()
	}
}

func (u *user) documentText() string { return u.textOf(u.editor.Document()) }

func (u *user) textOf(doc *tree.Document) string {
	var text strings.Builder
	if err := native.WriteUnchecked(&text, doc); err != nil {
		u.Fatal(err)
	}
	return text.String()
}

func (u *user) isStillTyped(text string) bool {
	for _, typed := range u.editor.Typed() {
		if strings.Contains(typed.Text, text) {
			return true
		}
	}
	return false
}

// startOver opens the kiosk in the same window, which is quicker than making one.
func (u *user) startOver() {
	for u.hasDialog() {
		u.keys("<Escape>")
	}
	u.editor.DiscardTyped()
	u.write("kiosk.espalier", kiosk)
	u.editor.Open(u.path("kiosk.espalier"), format.Options{}, nil)
	u.settle()
	u.view.ShowSidePage(panels.InspectorPage)
}

func eachTypedText(t *testing.T, check func(u *user, field typedField, text string)) {
	for _, field := range typedFields {
		t.Run(field.name, func(t *testing.T) {
			u := newUser(t)
			u.flows.effort = tree.Quick
			check(u, field, field.good)
			if field.bad != "" {
				check(u, field, field.bad)
			}
		})
	}
}

func TestNoWayOutOfAFieldLosesItsText(t *testing.T) {
	eachTypedText(t, func(u *user, field typedField, text string) {
		for _, way := range waysOut {
			u.startOver()
			field.open(u)
			u.keys(text)
			way.leave(u)
			u.settle()
			isTaken := text == field.good && strings.Contains(u.documentText(), text)
			isAskedAbout := u.hasDialog() && u.isStillTyped(text) && strings.Contains(textOf(u.front()), text)
			mayStay := way.mayStay || field.isForm && way.name != "closing" && way.name != "quitting"
			switch {
			case way.name == "another program" && u.hasDialog():
				u.Errorf("a switch to another program asks: %s", textOf(u.front()))
			case isTaken, mayStay && u.isStillTyped(text):
			case isAskedAbout && (text == field.bad || field.isForm || strings.Contains(way.name, "by itself")):
			default:
				u.Errorf("after %s, %q is lost or not taken", way.name, text)
			}
		}
	})
}

func TestEscapeTakesBackOneLineButKeepsALongerText(t *testing.T) {
	eachTypedText(t, func(u *user, field typedField, text string) {
		if field.isForm {
			return
		}
		u.startOver()
		before := u.documentText()
		field.open(u)
		u.keys(text, "<Escape>")
		isLong := field.hasLines || field.name == "condition"
		isKept := u.documentText() != before || u.isStillTyped(text)
		if isKept != isLong || u.hasDialog() {
			u.Errorf("%q is kept: %v; the window shows: %s", text, isKept, textOf(u.front()))
		}
	})
}

func TestACrashLosesNoTypedText(t *testing.T) {
	eachTypedText(t, func(u *user, field typedField, text string) {
		u.startOver()
		field.open(u)
		u.keys(text)
		u.editor.WriteDraftNow()
		next := u.afterCrash()
		isInDocument := text == field.good && strings.Contains(u.textOf(next.Document()), text)
		notes := next.Insights.Notes
		isInNote := len(notes) == 1 && strings.Contains(notes[0].Message, text)
		if !isInDocument && !isInNote || isInNote && text == field.good && !field.isForm {
			u.Errorf("%q is not recovered as it should be, with the notes %v", text, notes)
		}
	})
}

// afterCrash returns a new editor that has recovered the draft as it is on the disk now.
func (u *user) afterCrash() *editor.Editor {
	dir := u.TempDir()
	if err := os.CopyFS(filepath.Join(dir, "recovery"), os.DirFS(u.path("recovery"))); err != nil {
		u.Fatal(err)
	}
	posted := make(chan func(), 100)
	next := editor.New(func(run func()) { posted <- run }, filepath.Join(dir, "recovery"))
	defer next.Close()
	drafts := next.Drafts()
	if len(drafts) != 1 {
		u.Fatalf("there are %d drafts", len(drafts))
	}
	next.Recover(drafts[0], nil)
	for !next.IsIdle() {
		(<-posted)()
	}
	return next
}

func TestTypingAloneWritesADraft(t *testing.T) {
	u := newUser(t)
	u.drop("kiosk.espalier", kiosk)
	u.click("small")
	u.fill("Description", "Fits a pocket")
	for {
		(<-u.posted)() // until the editor has looked at the fields
		u.settle()
		if labels, _ := filepath.Glob(u.path("recovery/*/label.json")); len(labels) > 0 {
			break
		}
	}
	if text := u.textOf(u.afterCrash().Document()); !strings.Contains(text, "Fits a pocket") {
		t.Errorf("recovered %s", text)
	}
}

func TestARefusedTextIsCorrectedForWhatItWasTypedFor(t *testing.T) {
	u := newUser(t)
	u.drop("kiosk.espalier", kiosk)
	u.click("T2", "T3")
	u.fill("Such as 15m", "15 mi nutes")
	u.view.FocusView()
	u.editor.ShowSuite(u.editor.Document().Suites[0].Fingerprint)
	u.settle()
	u.sees("You typed it for the duration of T3.", "15 mi nutes")
	u.keys("<Return>")
	u.quit()
	u.sees("Discard what you typed?", "15 mi nutes")
	u.press("Cancel")
	find[*kit.Field](u, u.front()).SelectAll()
	u.keys("15m", "<Return>")
	suites := u.editor.Document().Suites
	got := []time.Duration{suites[0].Tests[0].Duration, suites[1].Tests[0].Duration, suites[1].Tests[1].Duration}
	if !slices.Equal(got, []time.Duration{0, 15 * time.Minute, 15 * time.Minute}) || u.hasDialog() {
		t.Errorf("the durations are %v", got)
	}
	if u.editor.State().Suite != suites[0].Fingerprint || len(u.editor.Typed()) > 0 {
		t.Errorf("another suite is in view, or %v is still typed", u.editor.Typed())
	}
}

func TestReloadingTheFileLosesNoTypedText(t *testing.T) {
	eachTypedText(t, func(u *user, field typedField, text string) {
		u.startOver()
		field.open(u)
		u.keys(text)
		u.editor.Open(u.path("kiosk.espalier"), format.Options{}, nil)
		u.settle()
		if !u.isStillTyped(text) {
			u.Errorf("%q is lost", text)
		}
	})
}

func TestARenameOfAClassWithRunsAsksOnlyWhenTheUserHasFinished(t *testing.T) {
	u := newUser(t)
	u.drop("kiosk.espalier", kiosk)
	u.merge("ID,Status\nT2,Passed\n")
	u.press("Close")
	u.view.ShowSidePage(panels.InspectorPage)
	u.click("small")
	u.fill("Name", "very ")
	u.switchAwayAndBack()
	if u.hasDialog() {
		t.Fatalf("it asks: %s", textOf(u.front()))
	}
	u.keys("small")
	u.click("large")
	u.sees("Is “very small” still the same class?")
	u.press("Same class")
	u.hasStatuses("T2:passed T3: T4:")
}

func TestTheStepsDialogKeepsWhatIsTyped(t *testing.T) {
	u := newUser(t)
	u.drop("kiosk.espalier", kiosk)
	u.choose("Steps")
	u.fill("When:", "Size = large ")
	u.fill("Then expect", "It creaks")
	u.fill("Such as 10m", "a while")
	u.editor.WriteDraftNow()
	next := u.afterCrash()
	if notes := next.Insights.Notes; len(notes) != 1 || !strings.Contains(u.textOf(next.Document()), "It creaks") {
		t.Errorf("recovered %s with the notes %v", u.textOf(next.Document()), notes)
	}
	u.press("Close")
	u.sees("You typed it for the usual duration.", "a while")
	u.press("Discard")
	u.press("Close")
	u.hasInDocument("It creaks")
	if u.hasDialog() || len(u.editor.Typed()) > 0 {
		t.Errorf("%v is still typed", u.editor.Typed())
	}
}
