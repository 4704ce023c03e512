package ui

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/storage"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"

	"espalier/assets"
	"espalier/testkit/treetest"
	"espalier/ui/kit"
)

// user operates a window through Fyne's test driver. The results of background work wait in a
// queue, as they would for the real driver's goroutine. The user follows the window that comes to the front.
type user struct {
	testing.TB
	*Window
	dir    string
	posted chan func()
	image  []byte // on the clipboard
	// watched has the windows whose actions are noted.
	watched []*Window
}

func newUser(t testing.TB) *user { return newUserIn(t, t.TempDir()) }

// newUserIn lets the changes adapt the platform.
func newUserIn(t testing.TB, dir string, changes ...func(*Platform)) *user {
	u := &user{TB: t, dir: dir, posted: make(chan func(), 10_000)}
	platform := Platform{
		Post:        func(run func()) { u.posted <- run },
		RecoveryDir: filepath.Join(dir, "recovery"),
		CopyImage: func(png []byte) error {
			u.image = png
			return nil
		},
	}
	for _, change := range changes {
		change(&platform)
	}
	u.Window = New(test.NewTempApp(t), platform).front()
	t.Cleanup(func() {
		for len(u.program.windows) > 0 {
			u.program.front().closeNow()
		}
	})
	u.settle()
	return u
}

// settle waits for all background work.
func (u *user) settle() {
	for u.program.find(func(w *Window) bool { return !w.editor.IsIdle() }) != nil {
		(<-u.posted)()
	}
	if len(u.program.windows) > 0 {
		u.Window = u.program.front()
		u.watchActions(u.Window)
	}
}

// switchTo goes to another window.
func (u *user) switchTo(w *Window) {
	u.program.bringForward(w)
	u.settle()
}

func (u *user) Open(path string) { u.program.Open(path) }

func (u *user) OpenExample(example assets.Example) { u.program.OpenExample(example) }

func (u *user) quit() { u.program.quit() }

func (u *user) path(name string) string { return filepath.Join(u.dir, name) }

func (u *user) write(name, text string) {
	if err := os.WriteFile(u.path(name), []byte(text), 0o600); err != nil {
		u.Fatal(err)
	}
}

func (u *user) read(name string) string {
	data, err := os.ReadFile(u.path(name))
	if err != nil {
		u.Fatal(err)
	}
	return string(data)
}

// drop opens a file, and confirms the preview of a table.
func (u *user) drop(name, text string) {
	u.offer(name, text)
	if u.hasDialog() && strings.Contains(textOf(u.front()), "Import "+name) {
		u.press("Import")
	}
}

func (u *user) offer(name, text string) {
	u.write(name, text)
	u.dropped(fyne.Position{}, []fyne.URI{storage.NewFileURI(u.path(name))})
	u.settle()
}

// keys types its steps. One in angle brackets is a key.
func (u *user) keys(steps ...string) {
	for _, step := range steps {
		name, isKey := strings.CutPrefix(step, "<")
		event := &fyne.KeyEvent{Name: fyne.KeyName(strings.TrimSuffix(name, ">"))}
		switch {
		case !isKey:
			for _, r := range step {
				u.window.Canvas().Focused().TypedRune(r)
			}
		case u.window.Canvas().Focused() != nil:
			u.window.Canvas().Focused().TypedKey(event)
		default:
			u.typedKey(event)
		}
		u.settle()
	}
}

// choose picks an item of the main menu by the start of its label.
func (u *user) choose(label string) {
	u.Helper()
	for _, item := range itemsOf(u.window.MainMenu().Items...) {
		if strings.HasPrefix(item.Label, label) && !item.Disabled {
			item.Action()
			u.settle()
			return
		}
	}
	u.Fatalf("no menu offers %q", label)
}

// itemsOf lists the items of menus, with those of each submenu in its place.
func itemsOf(menus ...*fyne.Menu) []*fyne.MenuItem {
	var items []*fyne.MenuItem
	for _, menu := range menus {
		for _, item := range menu.Items {
			if item.ChildMenu != nil {
				items = append(items, itemsOf(item.ChildMenu)...)
			} else {
				items = append(items, item)
			}
		}
	}
	return items
}

func (u *user) pasteText(text string) {
	u.app.Clipboard().SetContent(text)
	u.choose("Paste")
}

// each visits what is visible in an object, with its position in that.
func each(object fyne.CanvasObject, at fyne.Position, visit func(fyne.CanvasObject, fyne.Position)) {
	visit(object, at)
	var children []fyne.CanvasObject
	switch object := object.(type) {
	case *fyne.Container:
		children = object.Objects
	case fyne.Widget:
		children = test.WidgetRenderer(object).Objects()
	}
	for _, child := range children {
		if child.Visible() {
			each(child, at.Add(child.Position()), visit)
		}
	}
}

// find returns the first visible object of a type.
func find[T any](u *user, in fyne.CanvasObject) T {
	u.Helper()
	var found []T
	each(in, fyne.Position{}, func(object fyne.CanvasObject, _ fyne.Position) {
		if match, ok := object.(T); ok {
			found = append(found, match)
		}
	})
	if len(found) == 0 {
		u.Fatalf("there is no %v in: %s", reflect.TypeFor[T](), textOf(in))
	}
	return found[0]
}

// listIn returns the first list of a panel, even if it is hidden.
func listIn(panel fyne.CanvasObject) *kit.Rows {
	switch panel := panel.(type) {
	case *kit.Rows:
		return panel
	case *fyne.Container:
		for _, child := range panel.Objects {
			if list := listIn(child); list != nil {
				return list
			}
		}
	}
	return nil
}

func (u *user) hasDialog() bool { return u.dialogs.Top() != nil }

// front is the topmost dialog, or else the window's content.
func (u *user) front() fyne.CanvasObject {
	if u.hasDialog() {
		return u.dialogs.Top().Content()
	}
	return u.window.Content()
}

func (u *user) press(label string) {
	u.Helper()
	var found *widget.Button
	each(u.front(), fyne.Position{}, func(object fyne.CanvasObject, _ fyne.Position) {
		if answer, ok := object.(*kit.Button); ok {
			object = &answer.Button
		}
		if button, ok := object.(*widget.Button); ok && button.Text == label {
			found = button
		}
	})
	if found == nil || found.Disabled() {
		u.Fatalf("no button %q can be pressed in: %s", label, textOf(u.front()))
	}
	test.Tap(found)
	u.settle()
}

func (u *user) fill(placeholder, text string) {
	each(u.front(), fyne.Position{}, func(object fyne.CanvasObject, _ fyne.Position) {
		if field, ok := object.(*kit.Field); ok && strings.Contains(field.PlaceHolder, placeholder) {
			u.window.Canvas().Focus(field)
			field.SelectAll()
		}
	})
	u.keys(text)
}

func textOf(object fyne.CanvasObject) string {
	var texts []string
	each(object, fyne.Position{}, func(object fyne.CanvasObject, _ fyne.Position) {
		if text, ok := object.(*canvas.Text); ok {
			texts = append(texts, strings.Fields(text.Text)...)
		}
	})
	return strings.Join(texts, " ")
}

func (u *user) sees(texts ...string) {
	u.Helper()
	shown := textOf(u.front())
	if at := slices.IndexFunc(texts, func(text string) bool { return !strings.Contains(shown, text) }); at >= 0 {
		u.Fatalf("%q is not among: %s", texts[at], shown)
	}
}

// spot returns the middle of a text on the board.
func (u *user) spot(text string) (spot fyne.Position) {
	u.Helper()
	each(u.view.board, fyne.Position{}, func(object fyne.CanvasObject, at fyne.Position) {
		if drawn, ok := object.(*canvas.Text); ok && drawn.Text == text {
			spot = at.AddXY(drawn.Size().Width/2, drawn.Size().Height/2)
		}
	})
	if spot.IsZero() {
		u.Fatalf("%q is not on the board: %s", text, textOf(u.view.board))
	}
	return spot
}

func mouseAt(at fyne.Position, modifier fyne.KeyModifier) *desktop.MouseEvent {
	point := fyne.PointEvent{Position: at}
	return &desktop.MouseEvent{PointEvent: point, Button: desktop.MouseButtonPrimary, Modifier: modifier}
}

func (u *user) clickAt(at fyne.Position, modifier fyne.KeyModifier) {
	event := mouseAt(at, modifier)
	u.view.board.MouseDown(event)
	u.view.board.MouseUp(event)
	u.settle()
}

// click selects what has these texts on the board.
func (u *user) click(texts ...string) {
	u.Helper()
	u.clickAt(u.spot(texts[0]), 0)
	for _, text := range texts[1:] {
		u.clickAt(u.spot(text), fyne.KeyModifierShortcutDefault)
	}
}

func (u *user) mark(test, leaf string) {
	u.Helper()
	u.clickAt(fyne.NewPos(u.spot(leaf).X, u.spot(test).Y), 0)
}

func (u *user) drag(from, to fyne.Position) {
	u.view.board.MouseDown(mouseAt(from, 0))
	moved := fyne.NewDelta(to.X-from.X, to.Y-from.Y)
	u.view.board.Dragged(&fyne.DragEvent{PointEvent: fyne.PointEvent{Position: to}, Dragged: moved})
	u.view.board.MouseUp(&desktop.MouseEvent{})
	u.view.board.DragEnd()
	u.settle()
}

func (u *user) hasTree(want string) {
	u.Helper()
	if got := treetest.Shape(u.editor.State().Doc.Root.Children); got != want {
		u.Fatalf("the tree is %s, want %s", got, want)
	}
}
