package ui

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"espalier/ui/kit"
)

const oneClassification = "espalier: 1\ntree: [{classification: A, classes: [x, y]}]"

func TestTwoWindowsOnOneFileLoseNothing(t *testing.T) {
	first := newUser(t)
	first.drop("d.espalier", oneClassification)
	second := newUserIn(t, first.dir)
	second.Open(first.path("d.espalier"))
	second.settle()
	first.press("Generate")
	first.press("Save")
	saved := first.read("d.espalier")

	second.choose("Add test")
	second.press("Save")
	second.sees("Saving would overwrite those changes")
	second.press("Save as…")
	second.keys(second.path("mine"), "<Return>")
	if first.read("d.espalier") != saved || !strings.Contains(second.read("mine.espalier"), "T1") {
		t.Error("the work of one window is lost")
	}
}

func TestAFailedSaveKeepsTheWorkAndARescueKeepsItsLastEdit(t *testing.T) {
	u := newUser(t)
	u.drop("d.espalier", oneClassification)
	if err := os.Chmod(u.path("d.espalier"), 0o400); err != nil {
		t.Fatal(err)
	}
	u.press("Generate")
	u.press("Save")
	u.sees("it is read-only")
	if !u.editor.IsUnsaved() || u.read("d.espalier") != oneClassification {
		t.Fatal("the save did not fail cleanly")
	}
	u.editor.WriteDraftNow()
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(u.dir)); err != nil {
		t.Fatal(err)
	}
	next := newUserIn(t, dir)
	next.press("Recover")
	next.sees("2 tests")
}

func TestTheMemoryLimitIsOfferedWhereItStopsWork(t *testing.T) {
	var model strings.Builder
	for i := range 200 {
		fmt.Fprintf(&model, "P%d: a, b, c, d, e\n", i)
	}
	u := newUser(t)
	u.drop("m.pict", model.String())
	u.editor.SetStrength(6)
	u.press("Generate")
	u.sees("the limit is 2.0 GiB")
	u.press("Memory limit…")
	each(u.front(), fyne.Position{}, func(object fyne.CanvasObject, _ fyne.Position) {
		if choice, ok := object.(*kit.Select); ok {
			choice.SetSelected("8.0 GiB")
		}
	})
	u.press("OK")
	u.press("Generate")
	u.sees("the limit is 8.0 GiB")
	if u.prefs.memoryLimit() != 8<<30 {
		t.Error("the limit is not remembered")
	}
}

func TestAnEmptyClassificationIsListedOnce(t *testing.T) {
	u := newUser(t)
	u.drop("d.espalier", "espalier: 1\ntree: [{classification: A, classes: [x]}, {classification: Later}]")
	u.sees("Problems (1)")
}
