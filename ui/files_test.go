package ui

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2/widget"

	"espalier/ui/editor"
	"espalier/ui/panels"
	"espalier/ui/parts"
)

func TestTheBestTestsAreGeneratedAndExported(t *testing.T) {
	u := newUser(t)
	u.drop("m.pict", "A: 1 (8), 2, 3\nB: 1 (8), 2, 3\nC: x, y\n")
	u.press("Options…")
	u.sees("21 pairs to cover, which takes at least 9 tests")
	u.fill("All", "many")
	u.press("Generate")
	u.sees("must be a whole number")
	u.fill("All", "5")
	u.press("Generate")
	u.sees("5 tests ·")
	find[*widget.Slider](u, u.front()).SetValue(2)
	u.settle()
	u.sees("2 tests reach")
	u.press("Export these…")
	u.keys("best.csv", "<Return>")
	if got := u.read("best.csv"); strings.Count(got, "\n") != 3 || !strings.Contains(got, "T1,1,1,") {
		t.Errorf("exported %q", got)
	}
	u.choose("Copy picture as PNG")
	u.choose("Copy picture as SVG")
	isPNG := bytes.HasPrefix(u.image, []byte("\x89PNG"))
	if !isPNG || !strings.Contains(u.app.Clipboard().Content(), ">T5</text>") {
		t.Error("the clipboard lacks a picture")
	}
}

func TestUnsavedWorkIsAskedAboutAndAnImportIsNeverOverwritten(t *testing.T) {
	u := newUser(t)
	u.drop("m.pict", browsers)
	u.press("Generate")
	u.choose("Close")
	u.keys("<Escape>")
	u.sees("6 tests")
	u.choose("Close")
	u.press("Save")
	u.keys("<Return>")
	u.hasTree("")
	if u.read("m.pict") != browsers || !strings.Contains(u.read("m.espalier"), "id: T6") {
		t.Errorf("saved %s", u.read("m.espalier"))
	}
	u.sees("Recent files m.espalier")
}

func TestAnImportIsAccountedForAndExportsToPICTUnderAnotherName(t *testing.T) {
	u := newUser(t)
	u.drop("m.pict", browsers)
	u.sees("Imported m.pict (PICT model): 3 classifications")
	u.press("Export…")
	u.keys("m.pict", "<Return>")
	u.sees("which is never overwritten")
	u.press("Cancel")
	u.press("Export…")
	u.keys("copy.pict", "<Return>")
	if u.read("m.pict") != browsers || !strings.Contains(u.read("copy.pict"), "\nOS: ") {
		t.Errorf("exported %s", u.read("copy.pict"))
	}
}

func TestAFailedOrCancelledExportLeavesTheFile(t *testing.T) {
	u := newUser(t)
	u.write("m.xlsx", "last week's")
	u.drop("m.pict", "A: fine, bell\a\n")
	u.press("Generate")
	u.press("Export…")
	u.keys("<Return>")
	u.sees("Replace m.xlsx?")
	u.press("Cancel")
	u.press("Export")
	u.press("Replace")
	u.press("Export only")
	u.sees("control character")
	if u.read("m.xlsx") != "last week's" {
		t.Error("the old file is gone")
	}
}

func TestAChangeOnDiskIsNoticedAndNotOverwrittenUnasked(t *testing.T) {
	u := newUser(t)
	u.drop("d.espalier", "espalier: 1\ntree: [{classification: A, classes: [x]}]")
	const theirs = "espalier: 1\ntree: [{classification: A, classes: [x, theirs]}]"
	u.write("d.espalier", theirs)
	u.editor.WatchFile(u.flows.offerReload)
	u.settle()
	u.keys("<Return>") // as if the user was typing
	u.press("Cancel")
	u.press("Save")
	u.sees("Saving would overwrite those changes")
	u.press("Cancel")
	u.write("d.espalier", theirs+"\n")
	u.editor.WatchFile(u.flows.offerReload)
	u.settle()
	u.press("Reload")
	u.hasTree("[A: x theirs]")
}

func TestAFileThatCannotBeOpenedChangesNothing(t *testing.T) {
	u := newUser(t)
	u.drop("m.pict", browsers)
	u.drop("broken.espalier", "espalier: 1\ntre: []")
	u.sees(`broken.espalier:2:1: unknown key "tre"`)
	u.keys("<Return>")
	u.spot("safari")
	u.drop("old.txt", "Gr\xf6\xdfe: S, L\n")
	u.press("Open")
	u.hasTree("[Größe: S L]")
}

func TestStopEndsAJobThatLocksTheDocument(t *testing.T) {
	u := newUser(t)
	u.drop("m.pict", browsers)
	u.actions.commands[panels.Generate].trigger()
	u.actions.commands[panels.AddTest].trigger()
	u.sees(parts.Sentence(editor.ErrBusy.Error()))
	u.press("Stop")
	isIncomplete := len(u.editor.Tests()) > 0 && !u.editor.Insights.Inspection.Coverage.IsComplete()
	if u.editor.Job() != nil || u.hasDialog() || isIncomplete {
		t.Errorf("after Stop, the window shows: %s", textOf(u.front()))
	}
}

func TestOnlyWorkOfAnEndedProcessIsOfferedForRecovery(t *testing.T) {
	first := newUser(t)
	first.drop("m.pict", browsers)
	first.press("Generate")
	first.editor.WriteDraft()
	first.settle()
	if drafts := newUserIn(t, first.dir).editor.Drafts(); len(drafts) > 0 {
		t.Fatalf("the work of an open window is offered: %v", drafts)
	}
	// A copy of the folder is what a crash leaves: the draft, with no lock held on it.
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(first.dir)); err != nil {
		t.Fatal(err)
	}
	second := newUserIn(t, dir)
	second.press("Recover")
	second.sees("6 tests")
	second.press("Save")
	second.keys(second.path("kept"), "<Return>")
	left, _ := filepath.Glob(second.path("recovery/*/*"))
	if len(left) > 0 || !strings.Contains(second.read("kept.espalier"), "safari") {
		t.Errorf("after saving, drafts are left: %v", left)
	}
}
