package ui

import (
	"slices"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"

	"espalier/tree"
	"espalier/tree/edit"
	"espalier/ui/kit"
)

const withScript = withSuite + "steps: Cut a {Size} piece\nexpected: [{when: Shape = round, result: It rolls}]\n"

// merge merges a table, and leaves the dialog open.
func (u *user) merge(table string) {
	u.write("results.csv", table)
	u.flows.mergeResults([]string{u.path("results.csv")})
	u.settle()
}

// pickOption picks an option of whichever visible list has it.
func (u *user) pickOption(option string) {
	u.Helper()
	var found *kit.Select
	each(u.front(), fyne.Position{}, func(object fyne.CanvasObject, _ fyne.Position) {
		if list, ok := object.(*kit.Select); ok && slices.Contains(list.Options, option) {
			found = list
		}
	})
	if found == nil {
		u.Fatalf("no list offers %q", option)
	}
	found.SetSelected(option)
	u.settle()
}

func (u *user) showSuite(name string) { u.pickFrom(u.editor.State().CurrentSuite().Name, name) }

// follow clicks the first link with a text in the history of the selected test.
func (u *user) follow(link string) {
	u.Helper()
	list := find[*kit.Rows](u, u.view.side.Pages)
	var spots []fyne.Position
	each(list, fyne.Position{}, func(object fyne.CanvasObject, at fyne.Position) {
		if drawn, ok := object.(*canvas.Text); ok && drawn.Text == link {
			spots = append(spots, at.AddXY(drawn.Size().Width/2, drawn.Size().Height/2))
		}
	})
	if len(spots) == 0 {
		u.Fatalf("there is no link %q in: %s", link, textOf(list))
	}
	list.MouseDown(mouseAt(spots[0], 0))
	u.settle()
}

func (u *user) doesNotSee(texts ...string) {
	u.Helper()
	shown := textOf(u.front())
	if at := slices.IndexFunc(texts, func(text string) bool { return strings.Contains(shown, text) }); at >= 0 {
		u.Fatalf("%q is among: %s", texts[at], shown)
	}
}

// hasFlags checks the words in the table's gutter, in both views.
func (u *user) hasFlags(conflicts, outdated int) {
	u.Helper()
	for _, view := range []string{"Table", "Tree"} {
		u.press(view)
		shown := textOf(u.view.board)
		if strings.Count(shown, "conflict") != conflicts || strings.Count(shown, "outdated") != outdated {
			u.Fatalf("%s should flag %d conflicts and %d outdated tests: %s", view, conflicts, outdated, shown)
		}
	}
}

func TestSomeoneWhoOnlyGeneratesSeesNoRounds(t *testing.T) {
	u := newUser(t)
	u.drop("m.pict", browsers)
	u.press("Generate")
	u.click("T1")
	u.sees("It adds 3 pairs")
	u.doesNotSee("Round", "round", "conflict", "outdated", "Tester")
	u.click("win")
	u.keys("<F2>", "linux", "<Return>")
	u.hasTree("[OS: linux mac] [Browser: edge safari firefox] [Screen: small large]")
}

func TestRunsAreAddedListedAndDeletedInTheInspector(t *testing.T) {
	u := newUser(t)
	u.drop("doc.espalier", withScript)
	u.merge("ID,Status,Tester,Date,Defect,Comment,Actual\nT1,Failed,Ann,2020-01-05,BUG-7,It sticks,No motion\n")
	u.press("Close")
	u.click("T1")
	u.sees("Round 1 Failed", "Ann · 2020-01-05", "Defect: BUG-7", "It sticks", "Actual: No motion")
	u.sees("Expected: It rolls")
	u.follow("› Classes and steps")
	u.sees("Size = small Colour = red Shape = round Cut a small piece")

	began := time.Now().Format(time.DateOnly)
	u.press("Add run")
	u.fill("Who ran it", "Bob")
	u.fill("Comment", "Fixed")
	u.press("Add")
	u.hasStatuses("T1:passed T2: T3: T4:")
	u.sees("Runs (2)", "Bob · ", "Fixed", "BUG-7")

	u.click("T2", "T3")
	u.choose("Mark as Blocked")
	u.hasStatuses("T1:passed T2:blocked T3:blocked T4:")
	for _, test := range u.editor.Insights.Record.Tests[:3] {
		isToday := test.Result.Date == began || test.Result.Date == time.Now().Format(time.DateOnly)
		if test.Result.Tester != "Bob" || !isToday {
			t.Errorf("%s has the result %+v", test.ID, test.Result)
		}
	}
	u.choose("Add a run…")
	u.keys("<Escape>")
	u.doesNotSee("Add to 2 tests")
	u.press("Add run")
	u.pickOption("Skipped")
	u.press("Add to 2 tests")
	u.hasStatuses("T1:passed T2:skipped T3:skipped T4:")

	u.click("T1")
	u.follow("Delete")
	u.hasStatuses("T1:failed T2:skipped T3:skipped T4:")
	u.doesNotSee("Fixed")
	u.choose("Undo delete run")
	u.hasStatuses("T1:passed T2:skipped T3:skipped T4:")
}

// mergeDisagreeing gives T1 and T2 a conflict each. Bob's sheet comes last.
func (u *user) mergeDisagreeing() {
	u.write("ann.csv", "ID,Status,Tester\nT1,Failed,Ann\nT2,Passed,Ann\n")
	u.write("bob.csv", "ID,Status,Tester\nT1,Passed,Bob\nT2,Blocked,Bob\n")
	u.flows.mergeResults([]string{u.path("ann.csv"), u.path("bob.csv")})
	u.settle()
}

func TestConflictsAreSettledSinglyOrAllAtOnce(t *testing.T) {
	u := newUser(t)
	u.drop("doc.espalier", withSuite)
	u.mergeDisagreeing()
	u.sees("2 conflicts: T1, T2")
	u.press("Take the last sheet")
	u.press("Close")
	u.hasStatuses("T1:passed T2:blocked T3: T4:")
	u.hasFlags(0, 0)

	u.choose("Undo settle conflicts")
	u.hasStatuses("T1:failed T2:blocked T3: T4:")
	u.hasFlags(2, 0)
	u.click("T2")
	u.sees("Conflict: these runs disagree", "counts as blocked")
	u.press("Take Passed (Ann)")
	u.hasStatuses("T1:failed T2:passed T3: T4:")
	u.hasFlags(1, 0)
	u.sees("1 conflict", "Runs (2)")
	u.press("Take the worst")
	u.hasStatuses("T1:failed T2:passed T3: T4:")
	u.hasFlags(0, 0)

	for _, step := range []string{"settle conflicts", "settle conflicts", "merge results"} {
		u.choose("Undo " + step)
	}
	if u.editor.IsUnsaved() {
		t.Error("the merge was more than one step")
	}
}

func TestOutdatedRunsAreAcceptedOrTheirClassesRestored(t *testing.T) {
	u := newUser(t)
	u.drop("doc.espalier", withScript)
	u.mark("T2", "large")
	u.merge("ID,Size,Colour,Shape,Status\nT1,small,red,round,Passed\nT2,small,blue,square,Failed\n" +
		"T4,large,blue,round,Passed\n")
	u.sees("1 outdated test: T2")
	u.press("Close")
	u.hasFlags(0, 1)
	u.click("T2")
	u.sees("Outdated: its classes have changed", "It ran with Size = small.")
	u.press("Restore the classes that were run")
	u.hasStatuses("T1:passed T2:failed T3: T4:passed")
	u.choose("Copy")
	if got := u.app.Clipboard().Content(); !strings.Contains(got, "T2\tsmall\tblue\tsquare") {
		t.Errorf("T2 is now %q", got)
	}

	u.view.Do(edit.PutExpectation(u.editor.Document().Expectations[0].When.ID, "Shape = round", "It spins"))
	u.settle()
	u.hasStatuses("T1: T2:failed T3: T4:")
	u.hasFlags(0, 2)
	u.click("T1")
	u.sees("its expected result has changed", "Passed, outdated", "Expected: It rolls", "Expected now: It spins")
	u.sees("2 outdated tests")
	u.press("Accept the run")
	u.hasStatuses("T1:passed T2:failed T3: T4:")
	u.choose("Accept all outdated runs")
	u.hasStatuses("T1:passed T2:failed T3: T4:passed")
	u.hasFlags(0, 0)
}

func TestRenamingAClassWithRunsAsksWhetherItIsTheSame(t *testing.T) {
	u := newUser(t)
	u.drop("doc.espalier", withScript)
	u.merge("ID,Status\nT1,Passed\n")
	u.press("Close")
	u.click("small")
	u.keys("<F2>", "tiny", "<Return>")
	u.sees("Is “tiny” still the same class?")
	u.keys("<Return>", "<Escape>")
	u.spot("small")
	u.keys("<F2>", "tiny", "<Tab>")
	u.press("Same class")
	u.hasTree("[Size: tiny large] [Colour: red blue] [Shape: round square]")
	u.hasStatuses("T1:passed T2: T3: T4:")

	u.click("red")
	u.fill("Name", "green")
	u.choose("Save") // which has to wait for the answer
	u.press("Another class")
	u.hasStatuses("T1: T2: T3: T4:")
	u.hasFlags(0, 1)
	u.choose("Undo rename")
	u.hasTree("[Size: tiny large] [Colour: red blue] [Shape: round square]")
	u.hasStatuses("T1:passed T2: T3: T4:")

	u.click("blue") // which no test with a run has
	u.keys("<F2>", "navy", "<Return>")
	u.hasTree("[Size: tiny large] [Colour: red navy] [Shape: round square]")
}

func TestAnExecutedTestShowsTheClassesThatItRanWith(t *testing.T) {
	u := newUser(t)
	u.drop("doc.espalier", withSuite+"rules: [Size = huge]\n") // an error, so nothing can be measured
	u.merge("ID,Size,Colour,Status\nT1,small,red,Passed\n")
	u.press("Close")
	u.hasStatuses("T1:passed T2: T3: T4:")
	u.press("Table")
	if shown := textOf(u.view.board); !strings.Contains(shown, "small red small blue square") {
		t.Errorf("T1 shows a class that its tester never saw: %s", shown)
	}
}

func TestASheetBringsItsSuiteAlongAndRemovedFailuresAreNamed(t *testing.T) {
	u := newUser(t)
	u.drop("m.pict", browsers)
	u.press("Generate")
	u.choose("Export…")
	u.fill("File name", u.path("out.csv"))
	u.press("Export")
	sheet := failingFirst(u.read("out.csv"))
	u = newUser(t) // who has only the model
	u.drop("m.pict", browsers)
	u.drop("back.csv", sheet)
	u.press("Merge results")
	u.sees("1 new result")
	u.press("Close")
	u.hasStatuses("T1:failed T2: T3: T4: T5: T6:")
	u.click("T1")
	u.keys("<Delete>")
	u.sees("no longer in the suite: T1")
}

// failingFirst fills in the status of the first test of an exported table whose cells have no commas.
func failingFirst(table string) string {
	lines := strings.Split(table, "\n")
	cells := strings.Split(lines[1], ",")
	cells[slices.Index(strings.Split(lines[0], ","), "Status")] = tree.Failed.Title()
	lines[1] = strings.Join(cells, ",")
	return strings.Join(lines, "\n")
}
