package ui

import (
	"slices"
	"testing"

	"espalier/tree"
	"espalier/tree/edit"
	"espalier/ui/panels"
	"espalier/ui/parts"
)

func TestATreeIsBuiltFromTheMenus(t *testing.T) {
	u := newUser(t)
	u.drop("fruit.espalier", fruit)
	u.click("Kind")
	u.choose("Add class below")
	u.keys("plum", "<Return>", "<Escape>")
	u.click("apple")
	u.choose("Add sibling")
	u.keys("fig", "<Return>", "<Escape>")
	u.hasTree("[Kind: apple fig pear plum]")
	u.click("pear")
	u.choose("Move right or down")
	u.chooseExactly("Rename")
	u.keys("quince", "<Return>")
	u.hasTree("[Kind: apple fig plum quince]")
}

func TestBranchesCollapseAndExpandFromTheMenus(t *testing.T) {
	u := newUser(t)
	u.drop("doc.espalier", withSuite)
	u.click("Size")
	u.choose("Collapse or expand")
	u.boardLacks("small")
	u.spot("red")
	u.choose("Collapse all classifications")
	u.boardLacks("blue")
	u.choose("Expand all")
	u.spot("small")
	u.spot("red")
}

func TestTheFirstClassRequiresTheOthers(t *testing.T) {
	u := newUser(t)
	u.drop("doc.espalier", withSuite)
	u.click("red", "small")
	u.choose("First requires the others")
	u.hasRules("IF Colour = red THEN Size = small")
}

func TestAllTestsAreSelectedAndSkipped(t *testing.T) {
	u := newUser(t)
	u.drop("doc.espalier", withSuite)
	u.click("T2")
	u.choose("Select all")
	u.choose("Mark as Skipped")
	u.hasStatuses("T1:skipped T2:skipped T3:skipped T4:skipped")
}

func TestEveryOrderKeepsTheTests(t *testing.T) {
	u := newUser(t)
	u.drop("m.pict", "A: 1 (8), 2, 3\nB: 1 (8), 2, 3\nC: x, y\n")
	u.press("Generate")
	all := slices.Sorted(slices.Values(tree.IDsOf(u.editor.Tests())))
	for _, order := range tree.Orders {
		u.choose("Reorder: " + parts.OrderTitles[order])
		got := slices.Sorted(slices.Values(tree.IDsOf(u.editor.Tests())))
		if used := u.editor.State().CurrentSuite().Settings.Order; used != order || !slices.Equal(got, all) {
			t.Errorf("%s leads to the order %q, with %v", order, used, got)
		}
	}
}

func TestTheRemainingTestsGoAfterTheExecutedOnes(t *testing.T) {
	u := newUser(t)
	u.drop("doc.espalier", withSuite)
	u.click("T3")
	u.choose("Mark as Failed")
	u.choose("Show progress and suspects")
	u.sees("Failed in T3")
	u.choose("Reorder the remaining tests")
	if ids := tree.IDsOf(u.editor.Tests()); len(ids) != 4 || ids[0] != 3 {
		t.Errorf("the order is %v", ids)
	}
}

func TestTheClassesThatWereRunAreRestoredFromTheMenu(t *testing.T) {
	u := newUser(t)
	u.drop("doc.espalier", withSuite)
	u.mark("T2", "large")
	u.merge("ID,Size,Colour,Shape,Status\nT2,small,blue,square,Failed\n")
	u.press("Close")
	u.hasStatuses("T1: T2: T3: T4:")
	u.choose("Restore the classes that were run")
	u.hasStatuses("T1: T2:failed T3: T4:")
}

func TestASuiteIsImportedRenamedAndDeleted(t *testing.T) {
	u := newUser(t)
	u.drop("doc.espalier", withSuite)
	u.write("old.csv", "Size,Colour,Shape\nlarge,red,round\nlarge,red,round\nsmall,blue,square\n")
	u.choose("Import tests from a table…")
	u.keys("old.csv", "<Return>")
	u.press("Import")
	u.choose("Rename suite…")
	u.keys("Old tests", "<Return>")
	if suite := u.editor.State().CurrentSuite(); suite.Name != "Old tests" || len(suite.Tests) < 2 {
		t.Fatalf("the suite %q has %d tests", suite.Name, len(suite.Tests))
	}
	u.choose("Delete suite")
	u.choose("New empty suite…")
	u.keys("Mine", "<Return>")
	if suites := u.editor.Document().Suites; len(suites) != 2 || suites[0].Name != "Array" || suites[1].Name != "Mine" {
		t.Errorf("the suites are %v", suites)
	}
}

func TestStopInTheMenuEndsAJob(t *testing.T) {
	u := newUser(t)
	u.drop("m.pict", browsers)
	u.actions.commands[panels.Generate].trigger()
	job := u.editor.Job()
	u.choose("Stop")
	if !job.Stopping || u.editor.Job() != nil {
		t.Errorf("the job is %+v", job)
	}
}

func TestTheWeightsViewIsChosenFromTheMenu(t *testing.T) {
	u := newUser(t)
	u.drop("fruit.espalier", fruit)
	u.chooseExactly("Weights")
	u.sees("Type 70%, 0.7 or a count")
}

func TestTheMemoryLimitIsRemembered(t *testing.T) {
	u := newUser(t)
	u.choose("Memory limit…")
	u.pickOption("8.0 GiB")
	u.press("OK")
	if limit := u.prefs.memoryLimit(); limit != 8<<30 {
		t.Errorf("the limit is %d", limit)
	}
}

func TestATestThatWasRunCanBeSelectedRightAfterItsClassIsDeleted(t *testing.T) {
	u := newUser(t)
	u.drop("doc.espalier", withSuite)
	u.click("T2")
	u.choose("Mark as Passed")
	u.view.Do(edit.Delete(u.editor.Tests()[1].Classes[:1]))
	u.editor.SelectTests(2) // before the background has caught up
	if classes := u.editor.Standing(u.editor.Tests()[1]).Classes; len(classes) != 2 {
		t.Errorf("it has the classes %v", classes)
	}
}
