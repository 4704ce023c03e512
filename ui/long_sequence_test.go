package ui

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"

	"espalier/tree/edit"
)

// longSequence has 20 classifications of 10 classes with 30 transitions each, an output, and 10,000 valid states.
func longSequence() string {
	const classifications, classes, states = 20, 10, 10_000
	steps := []int{1, 3, 7}
	var text strings.Builder
	text.WriteString("espalier: 2\ntree:\n")
	for i := range classifications {
		var names, transitions []string
		for from := range classes {
			names = append(names, fmt.Sprint("m", from))
			transitions = append(transitions, fmt.Sprintf("m%d: [m%d, m%d, m%d]",
				from, (from+steps[0])%classes, (from+steps[1])%classes, (from+steps[2])%classes))
		}
		fmt.Fprintf(&text, "  - {classification: Mode %d, start: m0, classes: [%s], transitions: {%s}}\n",
			i, strings.Join(names, ", "), strings.Join(transitions, ", "))
	}
	text.WriteString("  - {classification: Lamp, output: true, classes: [{class: lit, when: Mode 0 = m1}, dark]}\n")
	text.WriteString("rules:\n  - {rule: PREVIOUS(Mode 0 = m0) => Mode 0 <> m5, requirements: [R1]}\n")
	text.WriteString("suites:\n  - name: Long\n    tests:\n      - states:\n")
	random := rand.New(rand.NewPCG(1, 2))
	at := make([]int, classifications)
	for range states {
		var cells []string
		for i := range at {
			cells = append(cells, fmt.Sprint("m", at[i]))
			at[i] = (at[i] + pick(random, steps...)) % classes
		}
		fmt.Fprintf(&text, "          - %s\n", strings.Join(cells, "|"))
	}
	return text.String()
}

// BenchmarkLongSequence times the work on the window's goroutine for a sequence of 10,000 states.
func BenchmarkLongSequence(b *testing.B) {
	u := newUser(b)
	u.window.Resize(fyne.NewSize(1920, 1000))
	CollectGarbageSooner()
	u.drop("long.espalier", longSequence())
	e := u.editor
	e.SelectTests(1)
	state := func(i int) edit.States { return edit.StateOf(1, 5000+i%1000) }
	undoing := func(change func(i int) edit.Edit) func(int) {
		return func(i int) {
			if i%2 == 0 {
				u.view.Do(change(i))
			} else {
				e.Undo()
			}
		}
	}
	steps := []timedStep{
		{"scroll down", func(int) {
			point := fyne.PointEvent{Position: u.spot("Covered").AddXY(200, 60)}
			u.view.board.Scrolled(&fyne.ScrollEvent{PointEvent: point, Scrolled: fyne.Delta{DY: -25}})
		}},
		{"select", func(i int) { e.SelectStates(state(i)) }},
		{"select sequence", func(int) { e.SelectTests(1) }},
		{"select all states", func(int) { e.SelectStatesFrom(len(e.Sequence().States)-1, 0) }},
		{"mark, undo", undoing(func(i int) edit.Edit {
			return edit.ChooseInStates(state(i), e.State().Doc.Root.Children[1].Children[i%10].ID)
		})},
		{"time", func(i int) { u.view.Do(edit.TimeStates(state(i), fmt.Sprint(i+1, "s"))) }},
		{"insert, undo", undoing(func(i int) edit.Edit { return edit.InsertState(1, state(i).Places[0]) })},
		{"delete, undo", undoing(func(i int) edit.Edit { return edit.DeleteStates(state(i)) })},
		{"move, undo", undoing(func(i int) edit.Edit { return edit.MoveStates(state(i), 10) })},
		{"fold", func(i int) { e.Fold(i%2 == 0, 1) }},
		{"rename class", func(i int) {
			u.view.Do(edit.Rename(e.State().Doc.Root.Children[1].Children[1].ID, fmt.Sprint("Name ", i)))
		}},
	}
	for _, view := range []struct {
		name string
		show func()
	}{
		{"compact", func() { u.view.board.SetCompact(true) }},
		{"wide", func() { u.view.board.SetCompact(false) }},
		{"table", func() { u.choose("Table") }},
	} {
		b.Run(view.name, func(b *testing.B) {
			e.Fold(false, 1)
			view.show()
			u.view.board.Scrolled(&fyne.ScrollEvent{Scrolled: fyne.Delta{DX: -1e4}}) // to the requirements
			u.timeSteps(b, new(time.Duration), steps)
		})
	}
}
