package ui

import (
	"context"
	"strings"
	"testing"

	"espalier/internal/filedialog"
)

// systemUser has a system whose file dialog waits for the test's answer.
type systemUser struct {
	*user
	asked   chan filedialog.Request
	answers chan systemAnswer
}

type systemAnswer struct {
	paths []string
	err   error
}

func newSystemUser(t *testing.T) systemUser {
	u := systemUser{asked: make(chan filedialog.Request), answers: make(chan systemAnswer)}
	u.user = newUserIn(t, t.TempDir(), func(p *Platform) {
		p.FileDialog = func(_ context.Context, request filedialog.Request) ([]string, error) {
			u.asked <- request
			answer := <-u.answers
			return answer.paths, answer.err
		}
	})
	return u
}

// chooseFiles answers the system's dialog, and returns what it was asked.
func (u systemUser) chooseFiles(names ...string) filedialog.Request {
	var paths []string
	for _, name := range names {
		paths = append(paths, u.path(name))
	}
	return u.answer(systemAnswer{paths: paths})
}

func (u systemUser) answer(answer systemAnswer) filedialog.Request {
	waiting := u.dialogs.Top()
	request := <-u.asked
	u.answers <- answer
	for u.dialogs.Top() == waiting {
		(<-u.posted)()
	}
	u.settle()
	return request
}

func TestTheSystemsDialogOpensSavesAndExports(t *testing.T) {
	u := newSystemUser(t)
	u.write("m.pict", browsers)
	u.choose("Open…")
	u.chooseFiles("m.pict")
	u.press("Generate")
	u.choose("Save")
	if request := u.chooseFiles(); request.SaveAs != "m.espalier" || request.Folder != u.dir || u.hasDialog() {
		t.Errorf("the dialog was asked %+v", request)
	}
	u.choose("Save")
	u.chooseFiles("release 1.2")
	u.choose("Export…")
	u.swap("Excel workbook (.xlsx)", "Comma-separated table (.csv)")
	u.keys("<Return>")
	if request := u.chooseFiles("tests"); request.SaveAs != "release 1.2.csv" {
		t.Errorf("the suggested name is %q", request.SaveAs)
	}
	u.choose("Export…")
	u.keys("<Return>")
	u.chooseFiles("typed.json") // the ending that is typed wins
	if !strings.Contains(u.read("release 1.2.espalier"), "T6") || !strings.Contains(u.read("tests.csv"), "T6,") ||
		!strings.HasPrefix(u.read("typed.json"), "{") {
		t.Error("a file is not in its format")
	}
}

func TestAFileThatTheSystemDidNotAskAboutIsNotReplacedUnasked(t *testing.T) {
	u := newSystemUser(t)
	u.write("old.espalier", fruit)
	u.drop("m.pict", browsers)
	u.choose("Save as…")
	u.chooseFiles("old")
	u.sees("Replace old.espalier?")
	u.press("Cancel")
	u.choose("Export…")
	u.keys("<Return>")
	u.chooseFiles("m.pict")
	u.sees("never overwritten")
	u.press("Choose again…")
	u.chooseFiles()
	if u.read("old.espalier") != fruit || u.read("m.pict") != browsers {
		t.Error("a file was replaced")
	}
	u.choose("Save as…")
	u.chooseFiles("old.espalier")
	if u.hasDialog() || !strings.Contains(u.read("old.espalier"), "safari") {
		t.Error("the user was asked a second time")
	}
}

func TestTheSystemsDialogChoosesSeveralSheets(t *testing.T) {
	u := newSystemUser(t)
	u.drop("m.pict", browsers)
	u.press("Generate")
	u.write("ann.csv", "ID,Status\nT1,Passed\n")
	u.write("bob.csv", "ID,Status\nT2,Failed\n")
	u.choose("Merge results")
	if request := u.chooseFiles("ann.csv", "bob.csv"); !request.Several || len(u.editor.Round().Runs) != 2 {
		t.Errorf("%+v led to %d runs", request, len(u.editor.Round().Runs))
	}
}

func TestOurDialogStandsInAndIsUsedWithKeys(t *testing.T) {
	u := newSystemUser(t)
	u.write("fruit.espalier", fruit)
	u.write("tools.espalier", tools)
	u.prefs.addRecentFile(u.path("fruit.espalier"))
	u.choose("Open…")
	u.answer(systemAnswer{err: filedialog.ErrUnsupported})
	u.keys("<Down>", "<End>", "<Return>")
	u.hasWindows("Tools")
}
