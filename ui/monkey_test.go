package ui

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"
	"github.com/google/go-cmp/cmp"

	"espalier/assets"
	"espalier/testkit/treetest"
	"espalier/tree"
	"espalier/ui/charts"
	"espalier/ui/kit"
)

var (
	monkeyRuns = flag.Int("monkey.runs", 4, "how many runs of random input to try on the window")
	monkeySeed = flag.Uint64("monkey.seed", 0, "the seed of the first of those runs")
)

func TestRandomInputCanBeUndone(t *testing.T) {
	for run := range *monkeyRuns {
		u := newUser(t)
		random := rand.New(rand.NewPCG(*monkeySeed+uint64(run), 0))
		u.flows.effort = tree.Quick
		u.OpenExample(assets.Examples[run%len(assets.Examples)])
		u.settle()
		opened := u.editor.Document()
		if run%2 == 0 {
			u.choose("Add sequence")
			u.keys("<Return>", "<Return>")
		}
		if run%4 != 0 {
			u.addRandomRuns(random)
		}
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
		if diff := cmp.Diff(treetest.Describe(opened), treetest.Describe(u.editor.State().Doc)); diff != "" {
			t.Fatalf("run %d: %s", run, diff)
		}
		if rounds := u.editor.Document().Rounds; len(rounds) > 0 || u.editor.IsReadOnly() {
			t.Fatalf("run %d leaves %d rounds", run, len(rounds))
		}
		u.settle()
	}
}

// addRandomRuns plays two rounds, with sheets that disagree.
func (u *user) addRandomRuns(random *rand.Rand) {
	for round := range 2 {
		if round > 0 {
			u.choose("Start the next round…")
			u.press("Start")
		}
		for _, tester := range []string{"Ann", "Bob"} {
			sheet := "ID,Status,Tester\n"
			for _, test := range u.editor.Tests() {
				if random.IntN(2) == 0 {
					sheet += fmt.Sprintf("%s,%s,%s\n", test.ID, pick(random, tree.Statuses...), tester)
				}
			}
			u.merge(sheet)
			u.press("Close")
		}
	}
}

// randomRunInput uses a control of the inspector, or picks a round.
func (u *user) randomRunInput(random *rand.Rand, click func(fyne.CanvasObject) *desktop.MouseEvent) {
	inputs := []func(){func() {
		if item := pick(random, u.actions.RoundMenu().Items...); item.Action != nil {
			item.Action()
		}
	}}
	each(u.view.inspector.Content, fyne.Position{}, func(object fyne.CanvasObject, _ fyne.Position) {
		switch object := object.(type) {
		case *widget.Button:
			inputs = append(inputs, func() { test.Tap(object) })
		case *kit.Button:
			inputs = append(inputs, func() { test.Tap(object) })
		case *kit.Check:
			inputs = append(inputs, func() { test.Tap(object) })
		case *kit.Field:
			inputs = append(inputs, func() { u.window.Canvas().Focus(object) })
		case *kit.Rows:
			inputs = append(inputs, func() { object.MouseDown(click(object)) })
		}
	})
	pick(random, inputs...)()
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
	grid, isOnGrid := focused.(*charts.TransitionGrid)
	kind := random.IntN(12)
	switch {
	case isOnGrid && kind > 1:
		focused.TypedKey(&fyne.KeyEvent{Name: pick(random, append(arrowKeys, fyne.KeySpace, fyne.KeySpace)...)})
		grid.MouseMoved(click(grid))
	case u.hasDialog():
		u.typedKey(&fyne.KeyEvent{Name: pick(random, fyne.KeyEscape, fyne.KeyReturn)})
	case u.window.Canvas().Overlays().Top() != nil:
		u.window.Canvas().Overlays().Top().Hide()
	case kind >= 10:
		u.randomRunInput(random, click)
	case kind < 3:
		u.randomAction(random)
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

func (u *user) randomAction(random *rand.Rand) {
	menu := pick(random, u.actions.menus...)
	a := pick(random, menu.actions...)
	staysInWindow := menu.title != "File" && menu.title != "Help"
	if a != nil && staysInWindow && !strings.HasSuffix(a.label, "theme") && !strings.Contains(a.label, "picture") {
		a.trigger()
	}
}

var (
	arrowKeys   = []fyne.KeyName{fyne.KeyUp, fyne.KeyDown, fyne.KeyLeft, fyne.KeyRight, fyne.KeyHome, fyne.KeyPageDown}
	editingKeys = []fyne.KeyName{
		fyne.KeyTab, fyne.KeyReturn, fyne.KeyEscape, fyne.KeyDelete, fyne.KeyF2, fyne.KeySpace,
	}
)
