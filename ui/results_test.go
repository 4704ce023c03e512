package ui

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"espalier/tree"
	"espalier/ui/dialogs"
	"espalier/ui/kit"
	"espalier/workflow"
)

const withSuite = `espalier: 1
name: Doc
tree:
  - {classification: Size, classes: [small, large]}
  - {classification: Colour, classes: [red, blue]}
  - {classification: Shape, classes: [round, square]}
suites:
  - name: Array
    tests: [small | red | round, small | blue | square, large | red | square, large | blue | round]
`

func (u *user) hasStatuses(want string) {
	u.Helper()
	var got []string
	for _, test := range u.editor.Insights.Record.Tests {
		got = append(got, test.ID.String()+":"+string(test.Result.Status))
	}
	if strings.Join(got, " ") != want {
		u.Fatalf("the tests are %q, want %q", got, want)
	}
}

func TestResultsComeBackAndSurviveAChange(t *testing.T) {
	u := newUser(t)
	u.drop("doc.espalier", withSuite)
	u.write("ann.csv", "ID,Status\nT1,Passed\nT2,Passed\nT3,Failed\n")
	u.write("bob.csv", "ID,Status\nT2,Blocked\nT9,Passed\n")
	u.choose("Merge results…")
	u.fill("Click each file", u.path("ann.csv")+dialogs.NameSeparator+u.path("bob.csv"))
	u.press("Merge")
	u.sees("4 new results", "1 conflict: T2", "Left out: 1 item", "bob.csv:3:1")
	u.press("Close")
	u.hasStatuses("T1:passed T2:blocked T3:failed T4:")

	u.drop("late.csv", "ID;Status;Tester\nT2;ok;Cem\n")
	u.press("Merge results")
	u.press("Take the last sheet")
	u.press("Close")
	u.sees("75.0% executed, 50.0% passed", "2 combinations seen only in failed tests", "Size = large")
	u.choose("Add follow-up tests")
	u.hasStatuses("T1:passed T2:passed T3:failed T5: T6: T4:")
	u.choose("Add follow-up tests")
	u.sees("No follow-up test is needed")
	u.press("Close")
	u.choose("Undo add follow-up tests")

	u.mark("T1", "blue")
	u.sees("T1 has been run")
	u.mark("T3", "blue")
	u.sees("T3 has been run")
	u.click("square")
	u.keys("<Delete>")
	u.press("Delete")
	u.choose("Update suite…")
	u.sees("The suite is up to date")
	u.click("round")
	u.pasteText("oval")
	u.choose("Update suite…")
	u.sees("kept", "Stays as it ran")
	u.press("Update")
	u.hasStatuses("T1:passed T2:passed T3:failed T4: T7: T8:")
	want := tree.FormerClass{Classification: "Shape", Class: "square"}
	if former := u.editor.Insights.Record.Tests[2].Former; len(former) != 1 || former[0] != want {
		t.Errorf("T3 remembers %v", former)
	}
}

func TestStepsAndExpectedResultsAreTypedIn(t *testing.T) {
	u := newUser(t)
	u.drop("doc.espalier", withSuite)
	u.click("small")
	u.fill("Examples for testers", "5 cm")
	u.fill("Tags", "R2, R1")
	u.choose("Steps and expected results…")
	u.fill("One step on each line", "Cut {Size} of {Color}")
	u.sees(`did you mean "Colour"?`)
	u.fill("One step on each line", "Cut {Size} of {Colour}")
	u.fill("When:", "Shape = round")
	u.fill("Then expect", "It rolls")
	u.press("Close")
	u.choose("Export…")
	u.fill("File name", u.path("out.csv"))
	u.press("Export")
	if got := u.read("out.csv"); !strings.Contains(got, `T1,small,red,round,Cut 5 cm of red,It rolls,"R1, R2"`) {
		t.Errorf("the export is\n%s", got)
	}
}

func TestANameChangedByHandIsAskedAbout(t *testing.T) {
	u := newUser(t)
	u.drop("doc.espalier", strings.Replace(withSuite, "[red, blue]", "[red, navy]", 1))
	u.sees("Colour = blue", "was removed")
	each(u.front(), fyne.Position{}, func(object fyne.CanvasObject, _ fyne.Position) {
		if list, ok := object.(*kit.Select); ok {
			list.SetSelected("is now “navy”")
		}
	})
	u.press("Open")
	u.choose("Save")
	if got := u.read("doc.espalier"); !strings.Contains(got, "{id: T2, choices: small | navy | square}") {
		t.Errorf("the document is\n%s", got)
	}
}

func TestResultsFromBeforeARenameAreTakenAtOnceAndAreTheHistoryOfKeptTests(t *testing.T) {
	u := newUser(t)
	u.drop("doc.espalier", withSuite)
	u.flows.Generate(workflow.Request{Name: "Kept", Keep: u.editor.Tests()})
	u.settle()
	u.showSuite("Array")
	u.merge("ID,Size,Status\nT1,tiny,Passed\nT2,tiny,Failed\n")
	u.sees("2 outdated tests: T1, T2")
	u.press("Accept the runs")
	u.sees("Settled 2 outdated tests")
	u.press("Close")
	u.hasStatuses("T1:passed T2:failed T3: T4:")
	u.showSuite("Kept")
	u.hasStatuses("T1: T2: T3: T4:")
	u.click("T2")
	u.press("Runs (1)")
	u.sees("Array, Round 1 Failed")
}
