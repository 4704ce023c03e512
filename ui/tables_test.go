package ui

import (
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/test"
)

// sheetView matches the sheet of a preview, and no other widget in that dialog.
type sheetView interface {
	fyne.Widget
	fyne.Tappable
	fyne.Focusable
	fyne.Scrollable
}

// tapSheet taps the preview's sheet at the first place where it shows a text.
func (u *user) tapSheet(text string) {
	u.Helper()
	each(u.front(), fyne.Position{}, func(object fyne.CanvasObject, _ fyne.Position) {
		view, isSheet := object.(sheetView)
		if !isSheet {
			return
		}
		var spots []fyne.Position
		each(view, fyne.Position{}, func(object fyne.CanvasObject, at fyne.Position) {
			if drawn, ok := object.(*canvas.Text); ok && drawn.Text == text {
				spots = append(spots, at.AddXY(2, 6))
			}
		})
		test.TapAt(view, spots[0])
	})
	u.settle()
}

// pick chooses from the menu that has popped up.
func (u *user) pick(text string) {
	u.Helper()
	var spot fyne.Position
	each(u.window.Canvas().Overlays().Top(), fyne.Position{}, func(object fyne.CanvasObject, at fyne.Position) {
		if drawn, ok := object.(*canvas.Text); ok && drawn.Text == text {
			spot = at.AddXY(4, 6)
		}
	})
	test.TapCanvas(u.window.Canvas(), spot)
	u.settle()
}

func TestThePreviewDecidesHowATableIsRead(t *testing.T) {
	u := newUser(t)
	u.offer("t.csv", "Plan\nBuild,Card,OS\nb1,Visa,win\nb2,VISA ,mac\nb1,Visa,mac\nb1,Amex,linux\n")
	u.sees("Row 2: Build, Card, OS", "4 tests, in 3 classifications with 8 classes", "Card: VISA → Visa")
	u.press("Merge all")
	u.tapSheet("6")
	u.tapSheet("Classification")
	u.pick("Extra column")
	u.sees("3 tests, in 2 classifications with 3 classes")
	u.press("Import")
	u.hasTree("[Card: Visa] [OS: win mac]")
	if u.editor.Tests()[1].Extra[0] != "b2" {
		t.Errorf("got %+v", u.editor.Tests())
	}
}

func TestImportedTestsAreJudgedAndImproved(t *testing.T) {
	u := newUser(t)
	u.drop("m.pict", "OS: win, mac\nBrowser: edge, safari\nIF [OS] = \"win\" THEN [Browser] <> \"safari\";")
	u.offer("old.csv", "ID,System,Browser\nA,win,edge\nB,win,edge\nC,win,safari\nD,mac,edge\nE,mac,lynx\n")
	u.press("Import tests")
	u.sees(`Row 6: "Browser" has no class "lynx"`)
	u.keys("<Return>")
	if len(u.editor.Tests()) > 0 {
		t.Fatal("a table with an error was imported")
	}
	u.tapSheet("6")
	u.tapSheet("ID") // no role, so nothing happens
	u.sees("no column for \"OS\"")
	u.tapSheet("Extra column")
	u.pick("Left out")
	u.tapSheet("Extra column")
	u.pick("OS")
	u.press("Import and judge")
	u.sees("4 tests cover 2 of 3 pairs", "T3 It breaks the rule", "it takes 2 when reordered")
	u.press("Redundant (1)")
	u.sees("T2 It is the same as T1")
	u.press("Missing pairs (1)")
	u.sees("OS = mac, Browser = safari")
	u.press("Reorder")
	if id := u.editor.Tests()[1].ID; id != 4 {
		t.Errorf("the second test is %s", id)
	}
	u.choose("Judge the suite")
	u.press("Select redundant tests")
	u.keys("<Delete>")
	u.choose("Judge the suite")
	u.sees("Redundant (0)")
	u.press("Add the regenerated suite")
	u.sees("3 of 3 pairs")
}

func TestThePreviewShowsEachReadingOfAnAmbiguousTable(t *testing.T) {
	u := newUser(t)
	u.offer("t.csv", "Side,one,both\nInk,black,colour\nFold,half,third\n")
	u.sees("may have a classification in each row, or a test in each row", "3 classifications, 2 tests")
	u.keys("<Return>")
	u.keys("<Right>")
	u.sees("2 tests, in 3 classifications")
	u.keys("<Left>")
	u.sees("3 classifications with 6 classes", "None")
	u.press("Import")
	u.hasTree("[Side: one both] [Ink: black colour] [Fold: half third]")
}

func TestARowOfADecisionTableCanBeLeftOut(t *testing.T) {
	u := newUser(t)
	u.offer("t.csv", ",R1,R2,R3\nOld,Y,Y,N\nRich,Y,N,N\nNew,N,Y,N\nServe,X,,\n")
	u.sees("A test in each column", "3 tests, in 3 classifications")
	u.tapSheet("Classification")
	u.pick("Left out")
	u.press("Import")
	u.hasTree("[Rich: Y N] [New: N Y]")
	if expected := u.editor.Tests()[0].Expected; expected != "Serve" {
		t.Errorf("the first test expects %q", expected)
	}
}
