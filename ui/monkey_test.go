package ui

import (
	"flag"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"github.com/google/go-cmp/cmp"

	"espalier/assets"
	"espalier/testkit/treetest"
	"espalier/tree"
)

var monkeyRuns = flag.Int("monkey.runs", 4, "how many runs of random input to try on the window")

func TestRandomInputCanBeUndone(t *testing.T) {
	for run := range *monkeyRuns {
		u := newUser(t)
		random := rand.New(rand.NewPCG(uint64(run), 0))
		u.flows.effort = tree.Quick
		u.OpenExample(assets.Examples[run%len(assets.Examples)])
		u.settle()
		before := treetest.Describe(u.editor.State().Doc)
		for range 300 {
			// Often the next input comes before the background has caught up.
			u.randomInput(random)
			if random.IntN(3) == 0 {
				u.settle()
			}
		}
		u.settle()
		u.view.board.FinishNaming()
		for u.editor.UndoLabel() != "" {
			u.editor.Undo()
		}
		if diff := cmp.Diff(before, treetest.Describe(u.editor.State().Doc)); diff != "" {
			t.Fatalf("run %d: %s", run, diff)
		}
		u.settle()
	}
}

func pick[T any](random *rand.Rand, items ...T) T { return items[random.IntN(len(items))] }

// randomInput gives the window one input of any kind, except those that touch files.
func (u *user) randomInput(random *rand.Rand) {
	somewhere := func(in fyne.CanvasObject) fyne.PointEvent {
		size := in.Size()
		return fyne.PointEvent{Position: fyne.NewPos(random.Float32()*size.Width, random.Float32()*size.Height)}
	}
	click := func(on fyne.CanvasObject) *desktop.MouseEvent {
		return mouseAt(somewhere(on).Position, pick(random, 0, 0, 0, fyne.KeyModifierShift, fyne.KeyModifierControl))
	}
	focused := u.window.Canvas().Focused()
	kind := random.IntN(10)
	switch {
	case u.hasDialog():
		u.typedKey(&fyne.KeyEvent{Name: pick(random, fyne.KeyEscape, fyne.KeyReturn)})
	case u.window.Canvas().Overlays().Top() != nil:
		u.window.Canvas().Overlays().Top().Hide()
	case kind < 3:
		menu := pick(random, u.actions.menus[1:6]...)
		a := pick(random, menu.actions...)
		if a != nil && !strings.HasSuffix(a.label, "theme") && !strings.Contains(a.label, "picture") {
			a.trigger()
		}
	case kind < 6 && focused != nil:
		focused.TypedKey(&fyne.KeyEvent{Name: pick(random, slices.Concat(arrowKeys, editingKeys)...)})
	case kind < 7 && focused != nil:
		focused.TypedRune(pick(random, []rune("a1%= ")...))
	case kind < 8:
		list := pick(random, listIn(u.view.outline.Content), listIn(u.view.rules.Content),
			listIn(u.view.problems.Content), listIn(u.view.coverage.Content), &u.view.weights.Rows)
		list.MouseDown(click(list))
	case u.view.board.Visible():
		u.view.board.MouseDown(click(u.view.board))
		if random.IntN(3) == 0 {
			u.view.board.Dragged(&fyne.DragEvent{PointEvent: somewhere(u.view.board)})
		}
		u.view.board.MouseUp(&desktop.MouseEvent{})
		u.view.board.MouseMoved(click(u.view.board))
	}
	u.paintRasters()
}

var (
	arrowKeys   = []fyne.KeyName{fyne.KeyUp, fyne.KeyDown, fyne.KeyLeft, fyne.KeyRight, fyne.KeyHome, fyne.KeyPageDown}
	editingKeys = []fyne.KeyName{
		fyne.KeyTab, fyne.KeyReturn, fyne.KeyEscape, fyne.KeyDelete, fyne.KeyF2, fyne.KeySpace,
	}
)
