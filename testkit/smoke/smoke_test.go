//go:build smoke

// Package smoke drives the real window with xdotool. "make smoke" builds it, and provides a display.
package smoke

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"
)

// patience is long enough for a slow machine. It only ends a wait that would never succeed.
const patience = 2 * time.Minute

type desktop struct {
	*testing.T
	dir string
}

func (d desktop) xdotool(args ...string) string {
	out, _ := exec.CommandContext(d.Context(), "xdotool", args...).Output() // a search fails until it finds something
	return strings.TrimSpace(string(out))
}

func (d desktop) waitFor(what string, happened func() bool) {
	d.Helper()
	for end := time.Now().Add(patience); !happened(); time.Sleep(100 * time.Millisecond) {
		if time.Now().After(end) {
			d.Fatalf("gave up waiting for %s", what)
		}
	}
}

func (d desktop) waitForTitle(pattern string) (window string) {
	d.Helper()
	d.waitFor("the title "+pattern, func() bool {
		window, _, _ = strings.Cut(d.xdotool("search", "--onlyvisible", "--name", pattern), "\n")
		return window != ""
	})
	return window
}

func (d desktop) waitForFile(pattern string) {
	d.Helper()
	d.waitFor(pattern, func() bool {
		found, _ := filepath.Glob(filepath.Join(d.dir, pattern))
		return len(found) > 0
	})
}

func (d desktop) start(title string, args ...string) *exec.Cmd {
	program, err := filepath.Abs("../../bin/espalier")
	if err != nil {
		d.Fatal(err)
	}
	command := exec.CommandContext(d.Context(), program, args...)
	command.Dir = d.dir
	command.Stderr = os.Stderr
	command.Env = append(os.Environ(), "XDG_CONFIG_HOME="+d.dir, "LANG=en_US.UTF-8")
	if err := command.Start(); err != nil {
		d.Fatal(err)
	}
	d.xdotool("windowfocus", "--sync", d.waitForTitle(title))
	return command
}

// play types its steps. One in angle brackets is a key.
func (d desktop) play(steps ...string) {
	for _, step := range steps {
		if key, isKey := strings.CutPrefix(step, "<"); isKey {
			d.xdotool("key", strings.TrimSuffix(key, ">"))
		} else {
			d.xdotool("type", step)
		}
		time.Sleep(100 * time.Millisecond)
	}
}

func TestBuildGenerateExportAndRecover(t *testing.T) {
	d := desktop{t, t.TempDir()}
	window := d.start("^Espalier$")
	d.waitFor("a new tree", func() bool {
		d.play("<ctrl+n>")
		return d.xdotool("search", "--name", "^Untitled - Espalier$") != ""
	})
	d.play("Shop", "<Tab>", "Payment", "<Tab>", "Cash", "<Return>", "Card", "<shift+Tab>",
		"Channel", "<Tab>", "Web", "<Return>", "Counter", "<Return>")
	d.play("<ctrl+r>", "IF Cash THEN Counter", "<Return>", "<ctrl+s>", "<Return>")
	d.waitForFile("Shop.espalier")
	d.waitForTitle("^Shop - Espalier$")
	d.play("<ctrl+g>")
	d.waitForTitle(`^\*Shop - Espalier$`)
	d.play("<ctrl+e>", "<Return>", "<Tab>", "<Tab>", "<Return>") // "Export only" leaves work to recover
	d.waitForFile("Shop.xlsx")
	d.checkWorkbook()

	d.waitForFile("fyne/*/recovery/*/label.json")
	if err := window.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	_ = window.Wait() // it was killed
	window = d.start("^Shop - Espalier$", "Shop.espalier")
	d.waitFor("the recovered work", func() bool {
		d.play("<Return>")
		time.Sleep(time.Second)
		return d.xdotool("search", "--name", `^\*Shop - Espalier$`) != ""
	})
	d.play("<ctrl+s>")
	d.waitForTitle("^Shop - Espalier$")
	d.play("<ctrl+q>")
	if err := window.Wait(); err != nil {
		t.Error(err)
	}
	saved, err := os.ReadFile(filepath.Join(d.dir, "Shop.espalier"))
	if err != nil || !strings.Contains(string(saved), "Cash | Counter") {
		t.Errorf("the suite did not survive the crash: %v\n%s", err, saved)
	}
}

func (d desktop) checkWorkbook() {
	workbook, err := excelize.OpenFile(filepath.Join(d.dir, "Shop.xlsx"))
	if err != nil {
		d.Fatal(err)
	}
	rows, err := workbook.GetRows("Tests")
	if err != nil {
		d.Fatal(err)
	}
	var tests []string
	for _, row := range rows[1:] {
		tests = append(tests, row[3]+" "+row[4])
	}
	reached := rows[len(rows)-1][slices.Index(rows[0], "Cumulative weight coverage")]
	slices.Sort(tests)
	if !slices.Equal(tests, []string{"Card Counter", "Card Web", "Cash Counter"}) || reached != "100.0%" {
		d.Errorf("the workbook holds %q", rows)
	}
}
