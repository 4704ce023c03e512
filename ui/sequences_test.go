package ui

import (
	"fmt"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"espalier/analysis/listing"
	"espalier/tree"
)

const kettleTree = `espalier: 2
name: Kettle
tree:
  - classification: Power
    start: Off
    transitions: {Off: [Heating], Heating: [Off, Warm], Warm: [Off]}
    classes: [Off, Heating, Warm]
  - {classification: Lid, classes: [Shut, Open]}
  - {classification: Lamp, output: true, classes: [{class: Red, when: Power = Heating}, Dark]}
rules:
  - PREVIOUS(Lid = Open) => Power <> Heating
`

const kettle = kettleTree + `suites:
  - name: Tea
    tests:
      - {id: T1, states: [Off | Shut, {choices: Heating | Shut, time: 90s}, Warm | Shut, Off | Open]}
      - {id: T2, choices: Warm | Open}
`

func newKettleUser(t *testing.T) *user {
	u := newUser(t)
	u.window.Resize(fyne.NewSize(1400, 1000))
	u.drop("kettle.espalier", kettle)
	return u
}

// hasLines compares the suite in view with a text such as "T1: Off Shut, Warm Shut 2s; T2: Off Open".
func (u *user) hasLines(want string) {
	u.Helper()
	index := u.editor.State().Index
	var tests []string
	for _, test := range u.editor.Tests() {
		var lines []string
		for _, line := range test.Lines() {
			var words []string
			for _, class := range index.InTreeOrder(line.Classes) {
				words = append(words, index.Node(class).Name)
			}
			lines = append(lines, strings.TrimSpace(strings.Join(words, " ")+" "+tree.FormatDuration(line.Duration)))
		}
		tests = append(tests, fmt.Sprintf("%s: %s", test.ID, strings.Join(lines, ", ")))
	}
	if got := strings.Join(tests, "; "); got != want {
		u.Fatalf("the suite is\n%s, want\n%s", got, want)
	}
}

const kettleLines = "T1: Off Shut, Heating Shut 1m30s, Warm Shut, Off Open; T2: Warm Open"

func TestASequenceIsDrawnWithTheMouseAndTheKeys(t *testing.T) {
	u := newUser(t)
	u.drop("kettle.espalier", kettleTree)
	u.choose("Add sequence")
	u.hasLines("T1: Off")
	u.mark("1", "Shut")
	u.keys("<Return>")
	u.mark("2", "Heating")
	u.sees("State 2 of 2 in T1", "Power: Heating", "Lamp = Red")
	u.keys("<F2>", "90s", "<Return>")
	u.press("Add state")
	u.keys("<Right>", "<Space>")
	u.hasLines("T1: Off Shut, Heating Shut 1m30s, Warm Shut")
	u.sees("3 states in 1m30s", "Lamp = Dark")
	u.keys("<Up>", "<Delete>")
	u.hasLines("T1: Off Shut, Warm Shut")
	for range 8 {
		u.choose("Undo")
	}
	u.hasLines("")
}

func TestStatesAreMoved(t *testing.T) {
	u := newKettleUser(t)
	u.click("3")
	u.choose("Move left or up")
	u.hasLines("T1: Off Shut, Warm Shut, Heating Shut 1m30s, Off Open; T2: Warm Open")
	u.click("1", "2")
	u.drag(u.spot("2"), u.spot("T2").AddXY(0, 30)) // they stay in their sequence
	u.hasLines("T1: Heating Shut 1m30s, Off Open, Off Shut, Warm Shut; T2: Warm Open")
	u.choose("Move right or down")
	u.choose("Undo")
	u.choose("Undo")
	u.hasLines(kettleLines)
	u.drag(u.spot("T2"), u.spot("1"))
	u.suiteIs("T2 T1")
}

func TestAChangeThatIsNotAllowedIsFlaggedWithItsCause(t *testing.T) {
	for _, c := range []struct{ state, class, cause string }{
		{"1", "Warm", "Power starts with Off, not Warm"},
		{"2", "Warm", "Power has no transition from Off to Warm"},
		{"1", "Open", "it breaks the rule PREVIOUS(Lid = Open) => Power <> Heating"},
	} {
		u := newKettleUser(t)
		u.mark(c.state, c.class)
		u.boardShows("invalid")
		u.boardShows(c.cause)
		u.click("T2")
		u.press("Problems (1)")
		u.follow("› T1")
		u.press("Inspector")
		u.sees("This state is not allowed: " + c.cause)
	}
}

func TestSequencesFoldAndUnfold(t *testing.T) {
	u := newKettleUser(t)
	u.click("2")
	u.choose("Fold or unfold the sequence")
	u.boardLacks("1m30s")
	u.sees("Sequence T1, number 1 of 2")
	u.keys("<Down>")
	u.sees("Test T2")
	u.keys("<Up>", "<Space>")
	u.spot("1m30s")
	u.clickAt(fyne.NewPos(6, u.spot("T1").Y), 0)
	u.boardLacks("1m30s")
	u.choose("Unfold all sequences")
	u.spot("1m30s")
	u.choose("Fold all sequences")
	u.choose("Table")
	if tip := u.tipOnBoard(u.spot("3 changes")); tip != "Off › Heating › Warm › Off" {
		t.Errorf("the tooltip is %q", tip)
	}
	u.choose("Add state") // which must be seen
	u.spot("5")
}

func TestTheTableViewEditsStates(t *testing.T) {
	u := newKettleUser(t)
	u.choose("Table")
	u.clickAt(fyne.NewPos(u.spot("Lid").X, u.spot("3").Y), 0)
	u.pickItems("Open")
	u.hasLines("T1: Off Shut, Heating Shut 1m30s, Warm Open, Off Open; T2: Warm Open")
	u.boardShows("Heating Shut Red")
	u.clickAt(fyne.NewPos(u.spot("Power").X, u.spot("4").Y), 0)
	if menu := textOf(u.window.Canvas().Overlays().Top()); menu != "(none) Off Heating (not allowed here) Warm" {
		t.Errorf("the menu has %s", menu)
	}
}

func TestTestsAreJoinedAndSplit(t *testing.T) {
	u := newKettleUser(t)
	u.click("T1", "T2")
	u.choose("Join tests into a sequence")
	u.hasLines("T3: Off Shut, Heating Shut 1m30s, Warm Shut, Off Open, Warm Open")
	u.choose("Split into single tests")
	u.hasLines("T4: Off Shut; T5: Heating Shut 1m30s; T6: Warm Shut; T7: Off Open; T8: Warm Open")
}

func TestAFilterShowsASequenceIfOneOfItsStatesMeetsIt(t *testing.T) {
	u := newKettleUser(t)
	for _, c := range []struct{ condition, want string }{
		{"Power = Heating", "T1"}, {"Power = Warm AND Lid = Open", "T2"}, {"Lamp = Dark", "T1 T2"},
	} {
		if err := u.editor.SetFilter(listing.Filter{Condition: c.condition}); err != nil {
			t.Fatal(err)
		}
		u.showsTests(c.want)
	}
	u.click("Power")
	u.choose("Sort tests by this classification")
	u.choose("Sort tests by this classification")
	u.showsTests("T2 T1")
	u.mark("4", "Shut")
	u.hasLines("T1: Off Shut, Heating Shut 1m30s, Warm Shut, Off Shut; T2: Warm Open")
}

func TestATreeWithoutTransitionsDoesNotSpeakOfThem(t *testing.T) {
	u := newUser(t)
	u.drop("doc.espalier", withSuite)
	for _, selected := range [][]string{{"Size"}, {"T1", "T2"}} {
		u.click(selected...)
		shown := textOf(u.front())
		for _, item := range itemsOf(u.actions.ContextMenu()) {
			shown += item.Label
		}
		u.choose("Generate with options…")
		shown = strings.ToLower(shown + textOf(u.front()))
		u.press("Cancel")
		if strings.Contains(shown, "transition") || strings.Contains(shown, "sequence") {
			t.Errorf("with %v selected, it shows: %s", selected, shown)
		}
	}
}

func TestStatesAreCopiedCutAndDuplicated(t *testing.T) {
	u := newKettleUser(t)
	u.click("2", "1")
	u.choose("Copy")
	const copied = "ID\tPower\tLid\tDuration\nT1.1\tOff\tShut\t\nT1.2\tHeating\tShut\t1m30s\n"
	if text := u.app.Clipboard().Content(); text != copied {
		t.Errorf("the clipboard has %q", text)
	}
	u.click("T2")
	u.choose("Paste")
	u.hasLines(kettleLines + "; T3: Off Shut, Heating Shut 1m30s")
	u.choose("Paste")
	u.sees("Pasted 2 states.")
	u.choose("Cut")
	u.choose("Duplicate")
	u.hasLines(kettleLines + "; T3: Off Shut, Heating Shut 1m30s, Heating Shut 1m30s")
	u.pasteText("Lid\tPower\nOpen\tOff\n")
	u.hasLines(kettleLines + "; T3: Off Shut, Heating Shut 1m30s, Heating Shut 1m30s, Off Open")
	u.choose("Select all")
	u.sees("State 1 of T3, and 3 more")
	u.choose("Delete")
	u.hasLines(kettleLines)
}

func TestASequenceIsPastedIntoAnotherDocument(t *testing.T) {
	u := newKettleUser(t)
	u.click("3")
	u.fill("Further instructions", "Wait")
	u.click("T1", "T2")
	u.choose("Copy")
	text := u.app.Clipboard().Content()
	u.click("2")
	u.choose("Paste")
	u.suiteIs("T1 T3 T4 T2")
	other := newUser(t)
	other.drop("kettle.espalier", kettleTree)
	other.pasteText(text)
	other.hasLines(kettleLines)
	other.hasInDocument("description: Wait")
}

func TestTheRowsOfAnExportArePastedAsSequences(t *testing.T) {
	u := newUser(t)
	u.drop("kettle.espalier", kettleTree)
	u.pasteText("Sequence\tState\tPower\tLid\n1\t1\tOff\tShut\n1\t2\tHeating\tShut\n\t\tWarm\tOpen\n")
	tests := u.editor.Tests()
	if len(tests) != 2 || len(tests[0].States) != 2 || len(tests[1].Classes) != 2 {
		t.Errorf("pasted %+v", tests)
	}
}

func TestFindLeadsToAState(t *testing.T) {
	u := newKettleUser(t)
	u.click("3")
	u.fill("of this state only", "It clicks")
	u.choose("Fold all sequences")
	u.choose("Find")
	u.keys("clicks", "<Return>")
	u.sees("T1.3: It clicks", "State 3 of 4 in T1")
	u.spot("3")
}

func TestAFailedRunNamesItsState(t *testing.T) {
	u := newKettleUser(t)
	u.click("3")
	u.choose("Add a run")
	u.doesNotSee("At state")
	u.pickOption("Failed")
	u.fill("Its number", "5")
	u.keys("<Return>")
	u.sees("T1 has no state 5")
	u.fill("Its number", "4")
	u.keys("<Return>")
	u.sees("Failed at state 4")
	u.click("2")
	u.choose("Mark as Failed")
	u.sees("Failed at state 2")
	u.choose("Mark as Passed")
	u.hasStatuses("T1:passed T2:")
	u.mark("2", "Open")
	u.hasLines(kettleLines)
}

func TestOnlyAWholeRuleIsOfferedPrevious(t *testing.T) {
	u := newKettleUser(t)
	u.choose("New rule")
	u.keys("prev", "<Tab>", "Li", "<Tab>", "= Shut) => Lid = Open", "<Return>")
	u.hasRules("PREVIOUS(Lid = Open) => Power <> Heating", "PREVIOUS(Lid = Shut) => Lid = Open")
	u.press("Inspector")
	u.click("Dark")
	u.fill("Otherwise", "PRE")
	if shown := textOf(u.view.inspector.Content); strings.Contains(shown, "PREVIOUS") {
		t.Errorf("the inspector shows: %s", shown)
	}
}

func TestAnUnfinishedSequenceIsCompleted(t *testing.T) {
	u := newUser(t)
	u.drop("kettle.espalier", kettleTree)
	u.choose("Add sequence")
	u.keys("<Return>")
	u.mark("2", "Heating")
	u.press("Complete the sequence")
	u.hasLines("T1: Off Shut, Heating Shut")
	u.sees("State 2 of 2 in T1")
}

func TestARuleWithPreviousCanBeTyped(t *testing.T) {
	u := newUser(t)
	u.drop("m.pict", browsers)
	u.choose("New rule")
	u.keys("PREVIOUS(OS = win) => Browser <> safari")
	u.sees("The rule is valid.")
	u.keys("<Return>")
	if rules := u.editor.Document().Rules; len(rules) == 0 || !rules[len(rules)-1].LooksBack {
		t.Errorf("the rules are %v", rules)
	}
}
