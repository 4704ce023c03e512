package ui

import (
	"os"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/storage"

	"espalier/ui/kit"
)

const (
	fruit = "espalier: 1\nname: Fruit\ntree: [{classification: Kind, classes: [apple, pear]}]"
	tools = "espalier: 1\nname: Tools\ntree: [{classification: Tool, classes: [saw, file]}]"
)

// hasWindows checks the titles of the windows, from the back to the front.
func (u *user) hasWindows(want ...string) {
	u.Helper()
	var got []string
	for _, w := range u.program.windows {
		got = append(got, strings.TrimSuffix(w.window.Title(), " - Espalier"))
	}
	if strings.Join(got, ", ") != strings.Join(want, ", ") {
		u.Fatalf("the windows are %q, want %q", got, want)
	}
}

func TestNewAndOpenLeaveWorkInProgressAlone(t *testing.T) {
	u := newUser(t)
	u.choose("New")
	u.choose("New")
	u.drop("fruit.espalier", fruit)
	u.hasWindows("Fruit") // the start screen and an untouched tree make way
	u.press("Generate")
	u.choose("New")
	u.keys("Shop", "<Return>")
	u.drop("tools.espalier", tools)
	u.hasWindows("*Fruit", "*Shop", "Tools")
	u.choose("Examples and recent files")
	u.sees("Recent files tools.espalier")
	u.choose("Close")
	u.choose("Close")
	u.hasWindows("*Fruit", "*Shop")
}

func TestOpeningAnOpenFileBringsItForward(t *testing.T) {
	u := newUser(t)
	u.drop("fruit.espalier", fruit)
	u.drop("m.pict", browsers)
	if err := os.Link(u.path("fruit.espalier"), u.path("alias.espalier")); err != nil {
		t.Fatal(err)
	}
	u.Open(u.path("alias.espalier"))
	u.settle()
	u.hasWindows("m", "Fruit")
	u.sees("already open")
	u.Open(u.path("m.pict"))
	u.settle()
	u.hasWindows("Fruit", "m")
	u.drop("m.pict", "Size: small, large\n") // an import that has changed is imported again
	u.hasWindows("Fruit", "m", "m")
}

func TestEachDroppedFileOpensOnce(t *testing.T) {
	u := newUser(t)
	u.write("fruit.espalier", fruit)
	u.write("tools.espalier", tools)
	first, second := storage.NewFileURI(u.path("fruit.espalier")), storage.NewFileURI(u.path("tools.espalier"))
	u.dropped(fyne.Position{}, []fyne.URI{first, first, second})
	u.settle()
	u.hasWindows("Fruit", "Tools")
}

func TestAWindowClosesIfItsFileDoesNotOpen(t *testing.T) {
	u := newUser(t)
	u.drop("fruit.espalier", fruit)
	u.drop("broken.espalier", "espalier: 1\ntre: []")
	u.keys("<Return>")
	u.hasWindows("Fruit")
	u.drop("broken.espalier", tools)
	u.hasWindows("Fruit", "Tools")
}

func TestQuitAsksAboutEachDocument(t *testing.T) {
	u := newUser(t)
	u.drop("fruit.espalier", fruit)
	u.press("Generate")
	u.drop("m.pict", browsers)
	u.drop("tools.espalier", tools)
	u.press("Generate")
	u.choose("Quit")
	u.sees("“Tools” has changes")
	u.press("Save")
	u.sees("“Fruit” has changes")
	u.press("Cancel")
	u.hasWindows("*Fruit")
	u.choose("Quit")
	u.press("Don't save")
	u.hasWindows()
	if u.read("fruit.espalier") != fruit || !strings.Contains(u.read("tools.espalier"), "T2") {
		t.Error("the files do not hold what the answers said")
	}
}

func TestADocumentIsNotSavedOverAnotherThatIsOpen(t *testing.T) {
	u := newUser(t)
	u.drop("fruit.espalier", fruit)
	u.drop("tools.espalier", tools)
	u.choose("Save as…")
	u.keys("fruit", "<Return>")
	u.sees("fruit.espalier is open in another window")
}

func TestEachDocumentIsRecoveredInItsOwnWindow(t *testing.T) {
	first := newUser(t)
	for name, text := range map[string]string{"fruit.espalier": fruit, "tools.espalier": tools} {
		first.drop(name, text)
		first.press("Generate")
		first.editor.WriteDraft()
		first.settle()
	}
	dir := t.TempDir() // a copy is what a crash leaves
	if err := os.CopyFS(dir, os.DirFS(first.dir)); err != nil {
		t.Fatal(err)
	}
	u := newUserIn(t, dir)
	u.Open(first.path("fruit.espalier"))
	u.program.OfferRecovery()
	u.settle()
	u.sees("2 documents had changes")
	u.press("Recover")
	for _, w := range u.program.windows {
		if len(u.program.windows) != 2 || len(w.editor.Tests()) != 2 || !w.editor.IsUnsaved() {
			t.Errorf("of %d windows, %q has %d tests", len(u.program.windows), w.window.Title(), len(w.editor.Tests()))
		}
	}
}

func TestWindowsSharePreferences(t *testing.T) {
	u := newUser(t)
	u.drop("fruit.espalier", fruit)
	first := u.Window
	u.choose("Outline")
	u.drop("tools.espalier", tools)
	if u.view.outline.Content.Visible() {
		t.Error("the new window is not arranged like the one that opened it")
	}
	for _, appearance := range []kit.Appearance{kit.Dark, kit.System, kit.Light} {
		label := string(appearance) + " theme"
		u.choose(label)
		for _, item := range itemsOf(first.window.MainMenu().Items...) {
			if strings.HasSuffix(item.Label, " theme") && item.Checked != (item.Label == label) {
				t.Errorf("after %s, the other window has the wrong mark on %s", label, item.Label)
			}
		}
	}
}

func TestTheClipboardCarriesASubtreeToAnotherWindow(t *testing.T) {
	u := newUser(t)
	u.drop("fruit.espalier", fruit)
	first := u.Window
	u.drop("tools.espalier", tools)
	u.click("Tool")
	u.choose("Copy")
	u.switchTo(first)
	u.choose("Paste")
	u.hasTree("[Kind: apple pear] [Tool: saw file]")
}

func TestTheClipboardCarriesTestsToAnotherWindow(t *testing.T) {
	u := newUser(t)
	u.drop("copy.espalier", fruit)
	first := u.Window
	u.drop("fruit.espalier", fruit)
	u.press("Generate")
	u.click("T1", "T2")
	u.choose("Copy")
	u.switchTo(first)
	u.choose("Paste")
	u.hasTree("[Kind: apple pear]")
	if tests := u.editor.Tests(); len(tests) != 2 {
		t.Errorf("%d tests were pasted", len(tests))
	}
}
