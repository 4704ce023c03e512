package ui

import (
	"os"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"espalier/ui/kit"
)

// pickRound picks an item of the menu of rounds by the start of its label.
func (u *user) pickRound(label string) {
	u.Helper()
	for _, item := range u.actions.RoundMenu().Items {
		if strings.HasPrefix(item.Label, label) && !item.Disabled {
			item.Action()
			u.settle()
			return
		}
	}
	u.Fatalf("there is no round %q", label)
}

// playTwoRounds leaves two conflicts in the first round, and changes the tree in the second.
func (u *user) playTwoRounds() {
	u.drop("doc.espalier", withScript)
	u.mergeDisagreeing()
	u.press("Close")
	u.choose("Rename round…")
	u.keys("Alpha")
	u.fill("the version that is tested", "40")
	u.press("OK")
	u.sees("Alpha, build 40")
	u.choose("Start the next round…")
	u.keys("Alpha", "<Return>")
	u.sees(`is named "Alpha"`)
	u.fill("Round 2", "Beta")
	u.fill("the version that is tested", "41")
	u.press("Start")
	u.hasStatuses("T1: T2: T3: T4:")
	u.click("round")
	u.pasteText("oval")
	u.click("T1")
	u.choose("Mark as Passed")
}

const (
	firstTree  = "[Size: small large] [Colour: red blue] [Shape: round square]"
	secondTree = "[Size: small large] [Colour: red blue] [Shape: round oval square]"
)

func TestAFinishedRoundIsShownAsItWasAndCannotBeEdited(t *testing.T) {
	u := newUser(t)
	u.playTwoRounds()
	u.sees("Beta, build 41 Passed", "Alpha, build 40", "Runs (3)", "75.0% planned")
	u.pickRound("Alpha, build 40")
	u.sees("“Alpha, build 40” is finished", "100% planned", "Test T1", "Runs (2)")
	u.hasTree(firstTree)
	u.hasStatuses("T1:failed T2:blocked T3: T4:")

	before := u.editor.Document()
	u.mark("T3", "blue")
	u.sees("This round is finished")
	u.keys("<Return>", "<Delete>", "<F2>")
	u.click("small")
	u.keys("x", "<Tab>", "<Delete>")
	if u.editor.Document() != before || !find[*kit.Field](u, u.view.side.Pages).Disabled() {
		t.Error("a finished round can be edited")
	}
	each(u.view.toolbar.Content, fyne.Position{}, func(object fyne.CanvasObject, _ fyne.Position) {
		if button, ok := object.(*widget.Button); ok && button.Text == "Generate" && !button.Disabled() {
			t.Error("a suite can be generated in a finished round")
		}
	})
	u.hasTree(firstTree)

	u.choose("Export…")
	u.fill("File name", u.path("alpha.csv"))
	u.press("Export")
	if got := u.read("alpha.csv"); !strings.Contains(got, "Failed") || !strings.Contains(got, "Blocked") {
		t.Errorf("the export of the finished round is\n%s", got)
	}
	u.press("Back to the current round")
	u.doesNotSee("is finished")
	u.hasTree(secondTree)
	u.hasStatuses("T1:passed T2: T3: T4:")
}

func TestSavingDraftsAndUndoConcernTheRealDocumentInAFinishedRound(t *testing.T) {
	u := newUser(t)
	u.playTwoRounds()
	u.pickRound("Alpha")
	u.press("Take Passed (Bob)")
	u.click("T2")
	u.follow("Delete")
	u.hasFlags(0, 0)
	u.choose("Undo delete run")
	u.sees("is finished")
	u.choose("Take the worst status")
	u.hasStatuses("T1:passed T2:blocked T3: T4:")

	u.editor.WriteDraftNow()
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(u.dir)); err != nil {
		t.Fatal(err)
	}
	recovered := newUserIn(t, dir)
	recovered.press("Recover")
	u.press("Save")
	reopened := newUser(t)
	reopened.drop("doc.espalier", u.read("doc.espalier"))
	for _, next := range []*user{recovered, reopened} {
		next.hasTree(secondTree)
		next.hasStatuses("T1:passed T2: T3: T4:")
		next.pickRound("Alpha")
		next.hasTree(firstTree)
		next.hasStatuses("T1:passed T2:blocked T3: T4:")
	}

	for _, step := range []string{"settle conflicts", "settle conflicts", "add run", "paste"} {
		u.choose("Undo " + step)
	}
	u.doesNotSee("is finished") // or the last step could not be seen
	u.choose("Undo start round")
	u.hasStatuses("T1:failed T2:blocked T3: T4:")
}

func TestALateSheetGoesToItsOwnRound(t *testing.T) {
	u := newUser(t)
	u.drop("doc.espalier", withSuite)
	u.choose("Export…")
	u.fill("File name", u.path("out.csv"))
	u.press("Export")
	u.choose("Start the next round…")
	u.press("Start")
	u.merge(failingFirst(u.read("out.csv")))
	u.sees("1 new result", "Round 1")
	u.press("Close")
	u.hasStatuses("T1: T2: T3: T4:")
	u.pickRound("Round 1")
	u.hasStatuses("T1:failed T2: T3: T4:")
}
