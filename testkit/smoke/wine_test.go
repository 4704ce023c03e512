//go:build smoke

package smoke

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"espalier"
)

// wine is an installation of Wine of the test's own, with the archive for Windows unpacked in it.
type wine struct {
	programs string
	// drafts is a pattern for all recovery drafts.
	drafts string
	env    []string
}

func newWine(t *testing.T) wine {
	name := "espalier-" + espalier.Version + "-windows-amd64"
	prefix := t.TempDir()
	w := wine{
		programs: filepath.Join(prefix, "drive_c", "Program Files", name),
		drafts:   filepath.Join(prefix, "drive_c/users/*/AppData/Roaming/fyne/*/recovery/*/label.json"),
		// Without .NET and the browser, which Wine would offer to download, and without entries in the user's menus.
		env: append(os.Environ(), "WINEPREFIX="+prefix, "WINEDEBUG=-all", "LANG=C.UTF-8",
			"WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe="),
	}
	t.Cleanup(func() { // ends the processes of this prefix, and of no other
		_ = w.command(context.Background(), "wineserver", "--kill").Run() // which fails if there are none
		_ = w.command(context.Background(), "wineserver", "--wait").Run()
	})
	library := filepath.Join(prefix, "drive_c", "windows", "system32", "bcryptprimitives.dll")
	w.run(t, ".", "wine", "wineboot", "--init")
	if _, err := os.Stat(library); err != nil {
		w.run(t, ".", "x86_64-w64-mingw32-gcc", "-shared", "-o", library, "testdata/bcryptprimitives.c", "-ladvapi32")
	}
	w.run(t, ".", "unzip", "-q", "../../dist/"+name+".zip", "-d", filepath.Dir(w.programs))
	return w
}

func (w wine) command(ctx context.Context, program string, args ...string) *exec.Cmd {
	command := exec.CommandContext(ctx, program, args...)
	command.Env = w.env
	return command
}

// run collects the output in a file. Wine's services would keep a pipe open.
func (w wine) run(t *testing.T, dir, program string, args ...string) {
	t.Helper()
	output, err := os.Create(filepath.Join(t.TempDir(), "output"))
	if err != nil {
		t.Fatal(err)
	}
	defer output.Close()
	ctx, cancel := context.WithTimeout(t.Context(), 3*patience)
	defer cancel()
	command := w.command(ctx, program, args...)
	command.Dir, command.Stdout, command.Stderr = dir, output, output
	if err := command.Run(); err != nil {
		text, _ := os.ReadFile(output.Name())
		t.Fatalf("%s %q: %v\n%s", program, args, err, text)
	}
}

func TestTheWindowsArchiveUnderWine(t *testing.T) {
	w := newWine(t)
	t.Run("command line", w.useCommandLine)
	t.Run("window", w.useWindow)
}

func (w wine) useCommandLine(t *testing.T) {
	d := desktop{t, t.TempDir()}
	cli := func(args ...string) {
		w.run(t, d.dir, "wine", slices.Insert(args, 0, filepath.Join(w.programs, "espalier-cli.exe"))...)
	}
	d.write("Größe 1.espalier", shop)
	cli("generate", `.\Größe 1.espalier`, "-o", "Größe 1.espalier", "-o", "Shop.xlsx")
	d.checkWorkbook()
	d.fillIn("Shop.xlsx", "Shop.xlsx", 1, "Ann")
	cli("results", "Größe 1.espalier", "Shop.xlsx")
	d.holds("Größe 1.espalier", "Cash | Counter", "Ann")
	cli("convert", "Größe 1.espalier", "-o", "report.html")
	d.holds("report.html", "echarts", "Counter")
}

func (w wine) useWindow(t *testing.T) {
	const saved, unsaved = "^Shop - Espalier$", `^\*Shop - Espalier$`
	d := desktop{t, t.TempDir()}
	program := w.command(t.Context(), "wine", filepath.Join(w.programs, "espalier.exe"))
	d.launch(program, "^Espalier$")
	d.write("model.espalier", shop)
	d.choose("^Open a document", "model.espalier", "<ctrl+o>")
	d.focus(saved)
	d.repeat(unsaved, "<ctrl+g>")
	hasDraft := func() bool {
		found, _ := filepath.Glob(w.drafts)
		return len(found) > 0
	}
	d.waitFor("a recovery draft", hasDraft)

	d.choose("^Save the document$", "Shop", "<ctrl+shift+s>") // the dialog adds the ending
	d.waitForFile("Shop.espalier")
	d.waitFor("the draft to go", func() bool { return !hasDraft() })
	d.focus(saved)
	d.play("<ctrl+e>", "<Return>") // only once, as a second Enter could reach the dialog
	d.choose("^Export 3 tests$", "Shop.xlsx")
	d.waitForFile("Shop.xlsx")
	d.checkWorkbook()

	d.fillIn("Shop.xlsx", "ann.xlsx", 1, "Ann")
	d.fillIn("Shop.xlsx", "bob.xlsx", 2, "Bob")
	d.focus(saved)
	d.choose("^Merge results", `"ann.xlsx" "bob.xlsx"`, "<ctrl+m>")
	d.focus(unsaved)
	d.repeat(saved, "<Escape>", "<ctrl+s>")
	d.holds("Shop.espalier", "Cash | Counter", "Ann", "Bob")
	d.play("<ctrl+q>")
	d.waitFor("the window to close", func() bool { return !d.hasTitle("Espalier$") })
	if err := program.Wait(); err != nil {
		t.Error(err)
	}
}

// choose opens Wine's file dialog with the keys, if any, and types into it.
func (d desktop) choose(title, names string, keys ...string) {
	d.Helper()
	d.repeat(title, keys...)
	d.focus(title)
	time.Sleep(500 * time.Millisecond)
	d.play(names, "<Return>")
	d.waitFor("the dialog to close", func() bool { return !d.hasTitle(title) })
}

// fillIn lets a tester pass one test of a workbook.
func (d desktop) fillIn(from, to string, test int, tester string) {
	workbook, err := excelize.OpenFile(filepath.Join(d.dir, from))
	if err != nil {
		d.Fatal(err)
	}
	rows, _ := workbook.GetRows("Tests") // without them, no column is found
	for header, text := range map[string]string{"Status": "Passed", "Tester": tester} {
		cell, _ := excelize.CoordinatesToCellName(slices.Index(rows[0], header)+1, test+1)
		if err := workbook.SetCellStr("Tests", cell, text); err != nil {
			d.Fatal(header, err)
		}
	}
	if err := workbook.SaveAs(filepath.Join(d.dir, to)); err != nil {
		d.Fatal(err)
	}
}
