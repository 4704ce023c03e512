//go:build smoke

// Package smoke drives the real window with xdotool. "make smoke" builds it, and provides a display.
package smoke

import (
	"bytes"
	"context"
	"image/png"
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

// start starts the window without a session bus, so that it uses its own file dialog.
func (d desktop) start(title string, args ...string) *exec.Cmd {
	program, err := filepath.Abs("../../bin/espalier")
	if err != nil {
		d.Fatal(err)
	}
	command := exec.CommandContext(d.Context(), program, args...)
	command.Env = append(os.Environ(), "XDG_CONFIG_HOME="+d.dir, "DBUS_SESSION_BUS_ADDRESS=unix:path="+d.dir+"/no-bus")
	d.launch(command, title)
	return command
}

func (d desktop) launch(command *exec.Cmd, title string) {
	command.Dir = d.dir
	command.Stderr = os.Stderr
	command.Env = append(command.Env, "LANG=en_US.UTF-8")
	if err := command.Start(); err != nil {
		d.Fatal(err)
	}
	d.focus(title)
}

// focus does what a window manager would.
func (d desktop) focus(title string) {
	d.Helper()
	d.xdotool("windowfocus", "--sync", d.waitForTitle(title))
}

func (d desktop) hasTitle(pattern string) bool {
	return d.xdotool("search", "--onlyvisible", "--name", pattern) != ""
}

// repeat plays steps until a window has a title. It is for steps that do nothing until the program is ready for
// them, and nothing more afterwards.
func (d desktop) repeat(title string, steps ...string) {
	d.Helper()
	var last time.Time
	d.waitFor("the title "+title, func() bool {
		if d.hasTitle(title) {
			return true
		}
		if time.Since(last) > 2*time.Second {
			d.play(steps...)
			last = time.Now()
		}
		return false
	})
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
	d.repeat("^Untitled - Espalier$", "<ctrl+n>")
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
	d.repeat(`^\*Shop - Espalier$`, "<Return>")
	d.play("<ctrl+s>")
	d.waitForTitle("^Shop - Espalier$")
	d.play("<ctrl+q>")
	if err := window.Wait(); err != nil {
		t.Error(err)
	}
	d.holds("Shop.espalier", "Cash | Counter") // the suite has survived the crash
}

func TestASecondDocumentGetsItsOwnWindow(t *testing.T) {
	d := desktop{t, t.TempDir()}
	d.write("Shop.espalier", shop)
	program := d.start("^Shop - Espalier$", "Shop.espalier")
	d.play("<ctrl+n>")
	d.focus("^Untitled - Espalier$")
	d.play("<ctrl+w>")
	d.waitFor("the second window to close", func() bool { return !d.hasTitle("^Untitled") })
	d.focus("^Shop - Espalier$")
	d.play("<ctrl+q>")
	if err := program.Wait(); err != nil {
		t.Error(err)
	}
}

func TestAPictureIsCopiedWithoutThePackageForDevelopers(t *testing.T) {
	d := desktop{t, t.TempDir()}
	d.write("Shop.espalier", shop)
	d.write("libX11.so", "") // is found before the developers' file of that name, and cannot be loaded
	t.Setenv("LD_LIBRARY_PATH", d.dir)
	program := d.start("^Shop - Espalier$", "Shop.espalier")
	d.waitFor("a picture on the clipboard", func() bool {
		d.play("<ctrl+shift+c>")
		time.Sleep(time.Second)
		ctx, cancel := context.WithTimeout(t.Context(), 10*time.Second) // an owner that is replaced never answers
		defer cancel()
		data, _ := exec.CommandContext(ctx, "xclip", "-out", "-selection", "clipboard", "-target", "image/png").Output()
		_, err := png.Decode(bytes.NewReader(data))
		return err == nil
	})
	d.play("<ctrl+q>")
	if err := program.Wait(); err != nil {
		t.Error(err)
	}
}

const shop = `espalier: 1
name: Shop
tree:
  - {classification: Payment, classes: [Cash, Card]}
  - {classification: Channel, classes: [Web, Counter]}
rules: [IF Cash THEN Counter]
`

func (d desktop) write(name, text string) {
	if err := os.WriteFile(filepath.Join(d.dir, name), []byte(text), 0o600); err != nil {
		d.Fatal(err)
	}
}

func (d desktop) holds(name string, texts ...string) {
	d.Helper()
	data, err := os.ReadFile(filepath.Join(d.dir, name))
	for _, text := range texts {
		if err != nil || !strings.Contains(string(data), text) {
			d.Errorf("%s lacks %q: %v\n%s", name, text, err, data)
		}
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
