package ui

import (
	"os"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"espalier/tree"
	"espalier/ui/kit"
)

func (u *user) hasRules(want ...string) {
	u.Helper()
	var got []string
	for _, r := range u.editor.State().Doc.Rules {
		got = append(got, strings.TrimSpace(r.Text))
	}
	if strings.Join(got, "; ") != strings.Join(want, "; ") {
		u.Fatalf("the rules are %q, want %q", got, want)
	}
}

func TestTheTitleOfAnOutlineNamesANewTree(t *testing.T) {
	u := newUser(t)
	u.choose("New")
	u.pasteText("Locker\n  Door\n    open\n    shut\n  Power\n    mains\n")
	u.hasTree("[Door: open shut] [Power: mains]")
	if name := u.editor.State().Doc.Name(); name != "Locker" {
		t.Errorf("the document is named %q", name)
	}
}

func TestEnterFinishesAHalfTypedNameBeforeItAddsTheRule(t *testing.T) {
	u := newUser(t)
	u.drop("doc.espalier", withSuite)
	u.choose("New rule")
	u.keys("IF Col", "<Return>", "= re", "<Return>", "THEN Size = small", "<Return>")
	u.hasRules("IF Colour = red THEN Size = small")
}

func TestWhatRulesImplyIsShownBesideThem(t *testing.T) {
	u := newUser(t)
	u.drop("doc.espalier", withSuite)
	u.choose("New rule")
	u.keys("IF red THEN small", "<Return>", "IF small THEN round", "<Return>")
	u.sees("1 pair excluded indirectly")
	u.keys("IF round THEN blue", "<Return>")
	u.sees("1 impossible class")
}

func TestARuleWithAnErrorIsFixedWithOneKey(t *testing.T) {
	u := newUser(t)
	u.drop("m.pict", "Size: small, large\nColour: red, blue\nIF [Size] = \"smal\" THEN [Colour] = \"bleu\";\n")
	u.press("Generate")
	u.press("Show the rule")
	u.sees(`Change to "small"`)
	u.keys("<Tab>", "<Tab>", "<Return>")
	u.hasRules(`IF [Size] = "small" THEN [Colour] = "blue"`)
}

func TestTheCursorGoesToTheErrorInALongRule(t *testing.T) {
	u := newUser(t)
	u.drop("doc.espalier", withSuite)
	start := strings.Repeat("Size = small OR ", 9)
	u.choose("New rule")
	u.keys(start+"= round OR Size = large", "<Return>")
	u.view.rules.ShowFirstError()
	u.keys("Shape ", "<Return>")
	u.hasRules(start + "Shape = round OR Size = large")
}

func TestAWorkbookLeadsToSavingItsTests(t *testing.T) {
	u := newUser(t)
	u.drop("m.pict", browsers)
	u.press("Generate")
	u.choose("Export…")
	u.keys("<Return>")
	u.press("Save and export")
	u.keys("<Return>")
	if _, err := os.Stat(u.path("m.xlsx")); err != nil || !strings.Contains(u.read("m.espalier"), "T6") {
		t.Fatalf("the workbook or its tests are missing: %v", err)
	}
	u.choose("Export…")
	u.keys("again", "<Return>")
	u.sees("Exported again.xlsx")
}

func TestASuiteThatIsBehindOffersItsUpdate(t *testing.T) {
	const offer = "incomplete or out of date"
	u := newUser(t)
	u.drop("m.pict", "Size: small, large\nColour: red, blue\n")
	u.press("Generate")
	u.doesNotSee(offer)
	u.click("red", "small")
	u.choose("Never together")
	u.click("blue")
	u.pasteText("green")
	u.sees(offer)

	u.choose("Export…")
	u.keys("all.svg")
	u.sees("Scalable picture")
	u.swap("The tree with its tests", "The tree alone")
	u.keys("<Return>")
	if picture := u.read("all.svg"); !strings.Contains(picture, ">green<") || strings.Contains(picture, "T2") {
		t.Errorf("the tree alone is %s", picture)
	}

	u.choose("Export…")
	u.keys("<Return>")
	u.sees("1 invalid test")
	u.press("Update suite…")
	u.press("Update and reorder")
	u.sees("3 kept, 0 completed, 1 now invalid, 2 new")
	if u.editor.NeedsUpdate() {
		t.Error("the suite is still behind")
	}
}

func TestEnterAndEscapeWorkWhereverADialogHasItsFocus(t *testing.T) {
	u := newUser(t)
	u.drop("m.pict", browsers)
	u.choose("Add boundary values…")
	for stops := 1; u.hasDialog() && stops <= 8; stops++ {
		for range stops {
			u.window.Canvas().FocusNext()
		}
		focused := u.window.Canvas().Focused()
		u.keys("<Escape>")
		if u.hasDialog() {
			t.Fatalf("a %T swallows Escape", focused)
		}
		u.choose("Add boundary values…")
	}
	u.window.Canvas().Focus(find[*kit.Button](u, u.front()))
	u.keys("<Return>")
	u.doesNotSee("Cancel")
}

func TestAFileOpensOnADoubleClick(t *testing.T) {
	u := newUser(t)
	u.write("m.pict", browsers)
	u.choose("Open…")
	u.keys(u.dir, "<Return>")
	files := find[*kit.Rows](u, u.front())
	last := mouseAt(fyne.NewPos(50, files.RowArea(files.Count()-1).Center().Y), 0)
	files.MouseDown(last)
	files.MouseDown(last)
	u.settle()
	u.sees("Imported m.pict")
}

func TestThePreviewIsUsedWithKeys(t *testing.T) {
	u := newUser(t)
	u.offer("t.csv", "Card,OS\nVisa,win\nAmex,mac\nDiners,mac\n")
	u.keys("<Right>", "<Space>")
	u.pick("Left out")
	u.keys("<Down>", "<Down>", "<Down>", "<Space>", "<Return>")
	u.hasTree("[Card: Visa Diners]")
}

func TestEnterReturnsToTheColumnWhereARowOfWeightsBegan(t *testing.T) {
	u := newUser(t)
	u.drop("m.pict", "Size: small, large\n")
	u.press("Weights")
	u.keys("<Right>", "0.1", "<Tab>", "5", "<Return>", "0.2", "<Tab>", "7", "<Return>")
	large := u.editor.State().Doc.Root.Children[0].Children[1]
	if large.Weight(tree.Error).Value != 0.2 || large.Weight(tree.Cost).Value != 7 {
		t.Errorf("the second class is %+v", large)
	}
}

func TestANarrowToolbarKeepsItsMainButtons(t *testing.T) {
	u := newUser(t)
	u.choose("New")
	u.window.Resize(fyne.NewSize(1024, 600))
	u.sees("Generate", "Export…")
	u.doesNotSee("Redo")
	u.window.Resize(fyne.NewSize(1280, 600))
	u.sees("Redo")
}

func TestLeavesKeepTheirNamesWhenZoomedFarOut(t *testing.T) {
	u := newUser(t)
	u.drop("doc.espalier", withSuite)
	for u.view.board.Zoom() > 0.3 {
		u.choose("Zoom out")
	}
	if red, blue := u.spot("red"), u.spot("blue"); red.X >= blue.X || red.Y == blue.Y {
		t.Errorf("the names stand at %v and %v", red, blue)
	}
}

func TestATypingErrorInATableIsFixedOnRequest(t *testing.T) {
	u := newUser(t)
	u.drop("doc.espalier", withSuite)
	u.offer("old.csv", "Size,Colour,Shape\nlrage,red,round\nsmall,blue,sqare\n")
	u.press("Import tests")
	u.sees(`did you mean "large"?`)
	each(u.front(), fyne.Position{}, func(object fyne.CanvasObject, _ fyne.Position) {
		if check, ok := object.(*kit.Check); ok && check.Text == "Fix typing errors" {
			check.SetChecked(true)
		}
	})
	u.settle()
	u.sees(`"sqare" is read as the class "square"`)
	u.press("Import")
	u.choose("Table")
	if got := textOf(u.view.board); !strings.Contains(got, "large red round small blue square") {
		t.Errorf("the table is %s", got)
	}
}

func TestArrowsPickAMethodAndEnterGeneratesWithIt(t *testing.T) {
	u := newUser(t)
	u.drop("doc.espalier", withSuite)
	u.choose("Generate with options")
	u.window.Canvas().Focus(find[*kit.Radio](u, u.front()))
	u.keys("<Home>", "<Up>", "<Down>", "<Down>", "<Return>") // against the start of the list and back
	if method := u.editor.State().CurrentSuite().Settings.Method; method != tree.PPS {
		t.Errorf("the suite in view was made by %q, want PPS", method)
	}
}
