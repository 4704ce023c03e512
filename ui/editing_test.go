package ui

import (
	"slices"
	"strings"
	"testing"

	"espalier/assets"
	"espalier/tree/edit"
)

const browsers = "OS: win, mac\nBrowser: edge, safari, firefox\nScreen: small, large\n"

func TestATreeIsTypedWithEnterAndTab(t *testing.T) {
	u := newUser(t)
	u.press("New tree")
	u.keys("<Tab>", "Payment", "<Tab>", "Cash", "<Return>", "Card", "<Tab>")
	u.keys("Brand", "<Tab>", "Visa", "<Return>", "<Return>", "Amex", "<Return>")
	const typed = "[Payment: Cash (Card: [Brand: Visa Amex])]"
	u.hasTree(typed)
	u.keys("<Return>", "<Escape>", "<Return>", "<Return>") // a new node without a name is removed
	u.hasTree(typed)
	u.keys("<Return>")
	u.choose("Undo")
	u.hasTree(typed)
	u.keys("<Left>", "<F2>", "Amex", "<Return>")
	u.sees(`"Amex" occurs twice in "Brand"`)
	u.keys("2", "<Return>", "<Up>", "<Up>", "<Left>", "<Delete>")
	u.hasTree("[Payment: (Card: [Brand: Amex2 Amex])]")
	for range 8 {
		u.choose("Undo")
	}
	u.hasTree("")
	if u.editor.IsUnsaved() {
		t.Error("the document is as it began, but counts as unsaved")
	}
}

func TestNodesAreMovedCopiedAndPasted(t *testing.T) {
	u := newUser(t)
	u.drop("m.pict", browsers+`IF [OS] = "win" THEN [Browser] <> "safari";`)
	u.drag(u.spot("firefox"), u.spot("edge").SubtractXY(8, 0))
	u.drag(u.spot("Screen"), u.spot("mac"))
	u.hasTree("[OS: win (mac: [Screen: small large])] [Browser: firefox edge safari]")
	u.click("Browser")
	u.choose("Cut")
	u.click("m")
	u.choose("Add composition")
	u.keys("Web", "<Return>")
	u.choose("Paste")
	u.click("small", "large")
	u.choose("Copy")
	u.click("edge")
	u.choose("Paste")
	u.choose("Move left")
	u.hasTree("[OS: win (mac: [Screen: small large])] {Web: [Browser: firefox small large edge safari]}")
	if _, err := u.editor.State().Doc.EnabledRules(); err != nil {
		t.Error(err)
	}
	u.click("Web")
	u.keys("<Space>")
	if strings.Contains(textOf(u.view.board), "safari") {
		t.Error("a collapsed branch still shows")
	}
	u.choose("Find")
	u.keys("SAF", "<Return>")
	u.spot("safari")
	if u.editor.Node().Name != "safari" {
		t.Errorf("the search selected %s", u.editor.Node().Name)
	}
}

func TestADeleteSaysWhatItAffects(t *testing.T) {
	u := newUser(t)
	u.drop("m.pict", browsers+`IF [OS] = "win" THEN [Browser] <> "safari";`)
	u.press("Generate")
	u.click("safari")
	u.keys("<Delete>")
	u.sees("Delete “safari”?", "2 tests will lose a class", "1 rule will have an error")
	u.keys("<Escape>")
	u.spot("safari")
	u.choose("Cut")
	u.click("Screen")
	u.choose("Paste")
	u.sees("Move “safari”?")
	u.keys("<Escape>")
	u.click("safari")
	u.keys("<Delete>", "<Return>")
	u.press("Generate")
	u.sees("A rule has an error", `has no class "safari"`)
}

func TestRulesAreTypedWithCompletionAndExplained(t *testing.T) {
	u := newUser(t)
	u.drop("m.pict", browsers)
	u.click("win", "safari")
	u.press("Rules")
	u.press("Never together")
	u.sees("IF OS = win THEN Browser <> safari")
	u.choose("New rule")
	u.keys("IF o", "<Tab>", "<Tab>", "m", "<Tab>", "<Tab>", "Screen = lrge ")
	u.sees(`has no class "lrge"; did you mean "large"?`)
	u.keys("<BackSpace>", "<BackSpace>", "<BackSpace>", "<BackSpace>", "<Tab>", "<Return>")
	u.press("Problems")
	u.sees("Pairs excluded indirectly Browser = safari, Screen = small", "IF OS = mac THEN Screen = large")
	u.choose("New rule")
	u.keys("small", "<Return>")
	u.press("Problems (3)")
	u.sees("Impossible classes", "OS = mac › IF OS = mac THEN Screen = large › small")
	u.choose("New rule")
	u.keys("mac", "<Return>")
	u.press("Problems (1)")
	u.sees("Contradiction No test is valid, because of: › IF OS = mac THEN Screen = large › small › mac")
}

func TestTestsAreMarkedFlaggedCompletedAndPinned(t *testing.T) {
	u := newUser(t)
	u.drop("m.pict", browsers+`IF [OS] = "win" THEN [Browser] <> "safari";`)
	u.press("Test")
	u.mark("T1", "win")
	u.mark("T1", "safari")
	u.sees("invalid", `it breaks the rule IF [OS] = "win"`)
	u.mark("T1", "win")
	u.choose("Complete unfinished tests")
	u.sees("It adds 3 pairs and 20.0%", "OS = mac, Browser = safari")
	u.keys("<F2>", "Smoke", "<Return>")
	u.choose("Duplicate")
	u.drag(u.spot("T2"), u.spot("T1").SubtractXY(0, 8))
	u.click("T1")
	u.sees("Test T1, number 2 of 2", "It adds nothing")
	u.choose("Pin")
	u.press("Generate")
	u.press("Table")
	u.sees("15 of 15 pairs (100%)")
	if tests := u.editor.Tests(); tests[0].ID != 1 || tests[0].Name != "Smoke" || tests[1].ID != 3 {
		t.Errorf("the new suite starts with %+v", tests[:2])
	}
	u.choose("Undo generate")
	u.sees("My tests", "2 tests · 3 of 15 pairs")
}

func TestPastedWeightsChangeTheCoverage(t *testing.T) {
	u := newUser(t)
	u.drop("t.csv", "OS,Screen\nwin,small\nmac,large\n")
	u.sees("2 of 4 pairs (50.0%)")
	u.press("Weights")
	u.pasteText("90%\n0,1\n300\n100\n")
	u.sees("70.0% of the usage weight") // 0.9 × 0.75 + 0.1 × 0.25
	u.keys("<Right>", "2", "<Return>")
	u.sees("OS = win: error is a probability")
	u.keys("<Escape>", "<Left>", "10%", "<Return>")
	u.press("Tree")
	u.sees("win 50%", "50.0% of the usage weight")
}

func TestBoundaryValuesBecomeAClassification(t *testing.T) {
	u := newUser(t)
	u.press("New tree")
	u.choose("Add boundary values")
	u.keys("Age")
	u.fill("100", "65")
	u.window.Canvas().FocusPrevious()
	u.keys("18")
	u.sees("17 (bad input), 18, 19, 41, 64, 65, 66 (bad input)")
	u.keys("<Return>")
	u.hasTree("[Age: 17 18 19 41 64 65 66]")
}

func TestEveryExampleOpensWithAFullSuiteAndComparesMethods(t *testing.T) {
	u := newUser(t)
	for _, example := range assets.Examples {
		u.OpenExample(example)
		u.settle()
		u.press("Compare")
		if u.editor.State().CurrentSuite().Settings.Sequences != "" {
			u.sees("(100%)", "none to compare")
		} else {
			u.sees("(100%)", "Early", "PPC", "PPS", "IICBP", "Unsorted")
		}
		u.press("Gaps")
		gaps := listIn(u.view.coverage.Content).Count()
		impossible := u.editor.Insights.Diagnosis.Impossible
		if u.window.Title() != example.Title+" - Espalier" || len(impossible) > 0 || gaps == 0 {
			t.Errorf("%s: title %q, findings %+v", example.Name, u.window.Title(), u.editor.Insights.Diagnosis)
		}
		if needed := u.window.Canvas().Content().MinSize(); needed.Width > 1024 || needed.Height > 600 {
			t.Errorf("the window needs %v, which is too much for a small screen", needed)
		}
	}
}

func TestUnclearPastedWeightsAreAskedAbout(t *testing.T) {
	u := newUser(t)
	u.drop("m.pict", browsers)
	u.press("Weights")
	u.pasteText("edge\t3,000\nopera\t5\nsafari\t750\nfirefox\t1,250\n")
	u.sees("Nothing was pasted", `unknown class "opera"`)
	u.press("Skip all unknown names")
	u.press("Read as thousands")
	u.sees("edge 3000 – – 60%")
	u.pasteText("edge\t6.000\nsafari\t750\nfirefox\t1.250\n")
	u.sees("Nothing was pasted", "6.000 is ambiguous")
	u.press("Read as thousands")
	u.sees("edge 6000 – – 75%")
	u.pasteText("edge\t1,500\nsafari\t1\nfirefox\t2,500\n")
	u.press("Read as decimals")
	u.sees("edge 1.5 – – 30%")
	u.pasteText("edge\t1.250\nsafari\t0.750\nfirefox\t3\n")
	u.sees("edge 1.25 – – 25%")
	u.pasteText("edge\t12,500%\t1,000\nsafari\t37,500 %\t0,5\nfirefox\t50%\t0,5\n")
	u.press("Read as decimals")
	u.sees("edge 0.125 1 –")
}

func TestARuleBeingTypedFollowsRenamesAndCountsWhenGenerating(t *testing.T) {
	u := newUser(t)
	u.drop("m.pict", browsers)
	u.choose("New rule")
	u.keys("OS = win => Browser <> safari")
	u.click("safari")
	u.keys("Safari 17", "<Return>")
	u.press("Generate")
	u.sees("OS = win => Browser <> Safari 17", "15 of 15 pairs")
}

func TestRedundantAndInvalidTestsAreShownBeforeAnythingIsLost(t *testing.T) {
	u := newUser(t)
	u.drop("t.csv", "ID,OS,Screen\nT7,win,small\nT8,mac,large\nT9,win,small\n")
	u.choose("Find redundant")
	u.sees("Selected 1 redundant test")
	u.keys("<Delete>")
	u.press("Test")
	u.press("Export…")
	u.keys("out.csv", "<Return>")
	u.sees("would contain 1 unfinished test")
	u.press("Export anyway")
	got := u.read("out.csv")
	if strings.Count(got, "win,small") != 1 ||
		!strings.Contains(got, "T8,mac,large,,S") || !strings.Contains(got, "T10,,,,S") {
		t.Errorf("exported %q", got)
	}
}

func TestAnEditedRuleIsTheOneThatChangesAfterAnUndo(t *testing.T) {
	u := newUser(t)
	u.drop("d.espalier", withSuite+"rules: [NOT (small AND red), NOT (small AND blue), NOT (large AND round)]\n")
	rules := u.editor.Document().Rules
	u.view.ShowRule(rules[0].ID)
	u.view.Do(edit.DeleteRule(rules[0].ID))
	u.view.ShowRule(rules[2].ID)
	u.fill("Name (optional)", "Edited")
	u.view.FocusView()
	u.choose("Undo delete rule")
	u.press("Apply")
	var got []string
	for _, rule := range u.editor.Document().Rules {
		got = append(got, rule.Label())
	}
	want := []string{"NOT (small AND red)", "NOT (small AND blue)", "Edited: NOT (large AND round)"}
	if !slices.Equal(got, want) {
		t.Errorf("the rules are %q", got)
	}
}

func TestCutNodesWaitUntilAPasteWorks(t *testing.T) {
	u := newUser(t)
	u.drop("m.pict", browsers)
	u.click("Browser")
	u.choose("Cut")
	u.click("edge")
	u.choose("Paste") // into itself
	u.click("mac")
	u.choose("Paste")
	u.hasTree("[OS: win (mac: [Browser: edge safari firefox])] [Screen: small large]")
	if len(u.editor.CutNodes()) > 0 {
		t.Error("the nodes are still cut after the move")
	}
}
