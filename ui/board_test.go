package ui

import (
	"fmt"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"espalier/analysis/listing"
	"espalier/tree"
	"espalier/ui/kit"
)

// wideDocument has groups of three classifications with three classes each, and two empty tests.
func wideDocument(groups int) string {
	var text strings.Builder
	text.WriteString("espalier: 1\nname: Wide\ntree:\n")
	for g := range groups {
		fmt.Fprintf(&text, "  - composition: Group %d\n    tree:\n", g)
		for c := 3 * g; c < 3*g+3; c++ {
			const line = "      - {classification: Aspect %d, classes: [lowest %[1]d, middle %[1]d, highest %[1]d]}\n"
			fmt.Fprintf(&text, line, c)
		}
	}
	text.WriteString("suites:\n  - {name: Few, columns: [Aspect 0], tests: [lowest 0, middle 0]}\n")
	return text.String()
}

func openOnLargeScreen(t *testing.T, document string) *user {
	u := newUser(t)
	u.window.Resize(fyne.NewSize(1920, 1000))
	u.drop("doc.espalier", document)
	return u
}

func (u *user) boardShows(want string) {
	u.Helper()
	if got := textOf(u.view.board); !strings.Contains(got, want) {
		u.Fatalf("%q is not on the board: %s", want, got)
	}
}

func (u *user) boardLacks(text string) {
	u.Helper()
	if got := textOf(u.view.board); strings.Contains(got, text) {
		u.Fatalf("%q is on the board: %s", text, got)
	}
}

func (u *user) hasNodeSelected(name string) {
	u.Helper()
	if node := u.editor.Node(); node == nil || node.Name != name {
		u.Fatalf("%v is selected, want %s", node, name)
	}
}

// hasRowsOnBoard checks the order in which tests are drawn.
func (u *user) hasRowsOnBoard(ids ...string) {
	u.Helper()
	for i := 1; i < len(ids); i++ {
		if u.spot(ids[i-1]).Y >= u.spot(ids[i]).Y {
			u.Fatalf("the rows are not %v: %s", ids, textOf(u.view.board))
		}
	}
}

func (u *user) tipOnBoard(at fyne.Position) string {
	u.view.board.MouseMoved(mouseAt(at, 0))
	return kit.ShownTip(u.window.Canvas())
}

// compactMark returns where the mark of a leaf is, whose line runs just before its name.
func (u *user) compactMark(test, leaf string) fyne.Position {
	font := kit.Body
	font.Size = float32(int(font.Size * u.view.board.Zoom()))
	return fyne.NewPos(u.spot(leaf).X-kit.Measure(leaf, font)/2-4*u.view.board.Zoom(), u.spot(test).Y)
}

func TestAWideTreeOpensWholeInTheCompactLayout(t *testing.T) {
	u := openOnLargeScreen(t, wideDocument(5))
	if !u.view.board.IsCompact() || u.view.board.Zoom() < 0.7 {
		t.Fatalf("compact is %v, at a zoom of %v", u.view.board.IsCompact(), u.view.board.Zoom())
	}
	for node := range u.editor.State().Doc.Root.All() {
		if at := u.spot(node.Name); at.X > u.view.board.Size().Width || at.Y > u.spot("T1").Y {
			t.Errorf("%s is at %v", node.Name, at)
		}
	}
	u.choose("Compact layout")
	if u.spot("lowest 0").Y != u.spot("middle 0").Y {
		t.Error("the classes are not on one level")
	}
	u.choose("Fit the tree")
	if u.view.board.IsCompact() {
		t.Error("the layout that the user chose was dropped")
	}
	u.drop("small.espalier", withSuite)
	if u.view.board.IsCompact() {
		t.Error("a small tree is compact")
	}
}

func TestTheCompactLayoutCanBeEdited(t *testing.T) {
	u := openOnLargeScreen(t, withSuite)
	u.choose("Compact layout")
	u.clickAt(u.compactMark("T1", "blue"), 0)
	u.choose("Table")
	u.boardShows("small blue round small blue square")
	u.choose("Tree")
	u.drag(u.spot("red"), u.spot("small").AddXY(0, 5))
	u.keys("<Return>") // which confirms what that does to the tests
	u.hasTree("[Size: small red large] [Colour: blue] [Shape: round square]")
	u.click("small")
	u.keys("<Down>")
	u.hasNodeSelected("red")
	u.keys("<Return>", "medium", "<Return>", "<Up>", "<Up>", "<Up>")
	u.hasNodeSelected("Size")
	u.hasTree("[Size: small red medium large] [Colour: blue] [Shape: round square]")
	u.click("square")
	u.keys("<Down>", "<Space>")
	u.choose("Table")
	u.boardShows("small blue square small blue square")
}

func TestFitKeepsAHugeTreeReadableAndTheMinimapLeadsThroughIt(t *testing.T) {
	u := openOnLargeScreen(t, wideDocument(60))
	u.choose("Fit the tree")
	u.sees("too large to fit")
	u.boardShows("lowest 0")
	u.boardLacks("highest 179")
	size := u.view.board.Size()
	u.clickAt(fyne.NewPos(size.Width-5, size.Height-10), 0)
	u.boardShows("highest 179")
	u.drag(fyne.NewPos(size.Width-5, size.Height-10), fyne.NewPos(size.Width/2, size.Height-10))
	u.boardShows("middle 90")
}

func TestABranchIsShownAloneUntilSomethingElseIsSelected(t *testing.T) {
	u := openOnLargeScreen(t, wideDocument(2))
	u.click("Aspect 4")
	u.choose("Show this branch alone")
	u.boardShows("Whole tree › Group 1 › Aspect 4")
	u.boardLacks("Aspect 3")
	u.keys("<Return>", "extra", "<Return>")
	u.boardShows("highest 4 extra")
	u.click("Group 1") // in the path
	u.choose("Table")
	u.boardShows("Aspect 3 Aspect 4 Aspect 5")
	u.boardLacks("Aspect 0")
	u.choose("Show the whole tree")
	u.boardShows("Aspect 0")

	u.choose("Tree")
	for name, leave := range map[string]func(){
		"selecting": func() { u.editor.SelectNodes(u.editor.State().Doc.Root.Children[0].ID) },
		"Escape":    func() { u.keys("<Escape>", "<Escape>") },
		"the path":  func() { u.click("Whole tree") },
		"deleting":  func() { u.keys("<Delete>") },
	} {
		u.editor.SelectNodes(u.editor.State().Doc.Root.Children[1].Children[0].ID)
		u.choose("Show this branch alone")
		u.boardLacks("Aspect 0")
		leave()
		if branch := u.view.board.Branch(); branch != nil {
			t.Errorf("%s stays in %s", name, branch.Name)
		}
	}
}

func TestHeadingsSortTheRowsButNotTheSuite(t *testing.T) {
	u := openOnLargeScreen(t, withSuite)
	u.choose("Table")
	u.click("Colour")
	u.hasRowsOnBoard("T1", "T3", "T2", "T4")
	u.click("Colour")
	u.hasRowsOnBoard("T2", "T4", "T1", "T3")
	u.drag(u.spot("T3"), u.spot("T2").SubtractXY(0, 5))
	u.sees("cannot be moved while they are sorted")
	u.click("Colour")
	u.hasRowsOnBoard("T1", "T2", "T3", "T4")

	u.choose("Tree")
	u.click("Shape")
	u.choose("Sort tests by this classification")
	u.hasRowsOnBoard("T1", "T4", "T2", "T3")
	u.mark("T4", "small")
	u.keys("<Down>", "<Delete>")
	u.click("Covered")
	u.choose("Table")
	u.boardShows("small red round large red square small blue round")
	u.click("Test")
	u.click("Test")
	u.hasRowsOnBoard("T4", "T3", "T1")
}

func TestTheBoardSaysWhenAFilterHidesAllTests(t *testing.T) {
	u := openOnLargeScreen(t, withSuite)
	if err := u.editor.SetFilter(listing.Filter{Statuses: []tree.Status{tree.Failed}}); err != nil {
		t.Fatal(err)
	}
	u.keys("<Down>", "<Down>", "<Down>", "<Down>", "<Space>")
	u.boardShows("No test passes the filter")
	u.boardLacks("T1")
}

const longName = "a name that goes on and on for much longer than any column or any box has room for"

func TestCutNamesShowInFullAndColumnsCanBeResized(t *testing.T) {
	u := openOnLargeScreen(t, strings.ReplaceAll(withSuite, "small", longName))
	if tip := u.tipOnBoard(u.spot("large").SubtractXY(60, 0)); tip != longName {
		t.Errorf("the tip of the node is %q", tip)
	}
	u.choose("Table")
	if tip := u.tipOnBoard(fyne.NewPos(u.spot("Size").X, u.spot("T1").Y)); tip != longName {
		t.Errorf("the tip of the cell is %q", tip)
	}
	edge := func() fyne.Position { return u.spot("Colour").SubtractXY(kit.Measure("Colour", kit.Head)/2+9, 0) }
	before := edge()
	u.drag(before, before.SubtractXY(100, 0))
	if moved := before.X - edge().X; moved < 98 || moved > 102 {
		t.Errorf("the edge has moved by %v", moved)
	}
	u.doubleClickBoard(edge())
	u.boardShows(longName)

	u.click("T1")
	u.keys("<F2>", longName, "<Return>")
	u.boardLacks("T1 " + longName)
	gutterEdge := func() fyne.Position { return u.spot("Covered").AddXY(kit.Measure("Covered", kit.Head)/2+7, 0) }
	u.doubleClickBoard(gutterEdge())
	u.boardShows("T1 " + longName)
	u.drag(gutterEdge(), fyne.NewPos(0, 10))
	if tip := u.tipOnBoard(u.spot("T1")); tip != longName {
		t.Errorf("the tip of the test is %q", tip)
	}
}

func (u *user) doubleClickBoard(at fyne.Position) {
	u.clickAt(at, 0)
	u.clickAt(at, 0)
	u.view.board.DoubleTapped(&fyne.PointEvent{Position: at})
}

func TestOutputsFollowTheMarksAndCannotBeSet(t *testing.T) {
	u := openOnLargeScreen(t, `espalier: 2
parts:
  - {part: Wheel, tree: [{classification: Sensor, classes: [valid, {class: broken, requirements: [R7]}]}]}
tree:
  - {composition: Front, use: Wheel}
  - {classification: Lamp, output: true, classes: [{class: lit, when: Sensor = broken}, dark]}
suites:
  - {name: One, tests: [valid]}
`)
	u.boardShows("Front part Wheel")
	u.boardShows("Lamp output")
	u.mark("T1", "lit")
	u.sees("An output follows from the inputs")
	u.choose("Table")
	u.boardShows("Sensor Lamp Requirements valid dark")
	u.choose("Tree")
	u.mark("T1", "broken")
	u.choose("Table")
	u.boardShows("broken lit R7")
	u.editor.SetShowsPurposes(true)
	u.settle()
	u.boardShows("R7 " + u.editor.PurposeOf(1).String())
}

func TestACompactTreeGrowsDownwardsBeforeItScrolls(t *testing.T) {
	u := openOnLargeScreen(t, wideDocument(5))
	u.click("lowest 0")
	for i := range 12 {
		u.keys("<Return>", fmt.Sprint("new ", i), "<Return>")
	}
	for _, name := range []string{"lowest 0", "new 11", "highest 14"} {
		if at := u.spot(name); at.X > u.view.board.Size().Width || at.Y > u.spot("T1").Y {
			t.Errorf("%s is at %v", name, at)
		}
	}
}

func TestATreeThatIsPastedIntoAnEmptyDocumentFits(t *testing.T) {
	u := newUser(t)
	u.window.Resize(fyne.NewSize(1366, 700))
	u.choose("New")
	var lines strings.Builder
	for i := range 7 {
		fmt.Fprintf(&lines, "Option %d: lowest %d, usual %d, highest %d\n", i, i, i, i)
	}
	u.app.Clipboard().SetContent(lines.String())
	u.choose("Paste")
	board := u.view.board
	left := u.app.Driver().AbsolutePositionForObject(board).X
	if first, last := u.spot("lowest 0").X, u.spot("highest 6").X; first < left || last > left+board.Size().Width {
		t.Errorf("the classes stand from %v to %v", first, last)
	}
}
