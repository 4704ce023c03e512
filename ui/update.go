package ui

import (
	"cmp"
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"espalier/draw/paint"
	"espalier/tree"
	"espalier/ui/editor"
	"espalier/ui/kit"
	"espalier/workflow"
)

// updateSuite previews what a change of the tree or rules means for the suite in view.
func (w *Window) updateSuite(whole bool) {
	if !w.hasSoundRules() {
		return
	}
	w.editor.PreviewUpdate(whole, func(update workflow.Update, notes []tree.Problem, accept func() error) {
		if update.Document.LastTest == w.editor.State().Doc.LastTest && update.Count(workflow.Kept) == len(update.Changes) && !update.HeldBack {
			w.Advise("The suite is up to date: every test is valid, and together they cover everything.")
			return
		}
		var m *modal
		apply := func(then func(editor.Outcome)) func() {
			return func() {
				m.close()
				if err := accept(); err != nil {
					w.Complain(err)
				} else {
					then(editor.Outcome{Summary: "Updated the suite: " + update.Tally(), Notes: notes})
				}
			}
		}
		answers := []answer{{"Update", apply(w.report)}}
		outlook := "Afterwards: " + update.Summary() + ". Executed tests keep their ID, classes and result."
		if update.Count(workflow.Added) > 0 {
			outlook += " New tests come last, unless you reorder those that have not been run."
			answers = slices.Insert(answers, 0, answer{"Update and reorder", apply(func(updated editor.Outcome) {
				w.editor.ReorderRemaining(func(editor.Outcome) { w.showNewSuite(updated) })
			})})
		}
		if update.HeldBack {
			outlook += " The suite's budget leaves the rest uncovered."
			answers = slices.Insert(answers, 0, answer{"Lift the budget", func() {
				m.close()
				w.updateSuite(true)
			}})
		}
		body := container.NewBorder(fateCounts(update), kit.Paragraph(outlook), nil, nil, changeList(update.Changes))
		m = w.showModal(fmt.Sprintf("Update “%s”", w.editor.State().CurrentSuite().Name), 820, body, answers...)
	})
}

func fateColor(fate workflow.Fate) paint.Color {
	palette := kit.Palette()
	return map[workflow.Fate]paint.Color{
		workflow.Kept: palette.Faint, workflow.Completed: palette.Series[1], workflow.Invalidated: palette.Danger, workflow.Added: palette.Accent,
	}[fate]
}

func fateCounts(update workflow.Update) fyne.CanvasObject {
	return kit.NewPainted(fyne.NewSize(0, 62), func(p paint.Painter, area paint.Rect) {
		for i, fate := range workflow.Fates {
			x := area.W * (float32(i) + 0.5) / float32(len(workflow.Fates))
			p.Text(fmt.Sprint(update.Count(fate)), paint.Point{X: x, Y: 18}, paint.Label{Font: paint.Font{Size: 24, Bold: true}, Color: fateColor(fate), Align: paint.Center})
			p.Text(string(fate), paint.Point{X: x, Y: 44}, paint.Label{Font: kit.Body, Color: kit.Palette().Ink, Align: paint.Center})
		}
	})
}

// changeList shows the tests that change first.
func changeList(changes []workflow.TestChange) fyne.CanvasObject {
	const fateLeft, detailLeft = 66, 156
	order := []workflow.Fate{workflow.Invalidated, workflow.Completed, workflow.Added, workflow.Kept}
	changes = slices.SortedStableFunc(slices.Values(changes), func(a, b workflow.TestChange) int {
		return cmp.Or(slices.Index(order, a.Fate)-slices.Index(order, b.Fate), min(len(b.Detail), 1)-min(len(a.Detail), 1))
	})
	list := kit.NewRows(34, func() int { return len(changes) }, func(p paint.Painter, row int, area paint.Rect) {
		change := changes[row]
		palette := kit.Palette()
		y := area.Center().Y
		p.Line(paint.Point{Y: area.Bottom()}, paint.Point{X: area.W, Y: area.Bottom()}, 1, palette.Ruling)
		p.Text(change.Test.String(), paint.Point{X: 10, Y: y}, paint.Label{Font: kit.Body, Color: palette.Ink})
		p.Text(string(change.Fate), paint.Point{X: fateLeft, Y: y}, paint.Label{Font: kit.Head, Color: fateColor(change.Fate)})
		lines := kit.Measure.Wrap(sentence(change.Detail), kit.Small, area.W-detailLeft-kit.ScrollerWidth, 2)
		for i, line := range lines {
			p.Text(line, paint.Point{X: detailLeft, Y: y + 14*float32(i) - 7*float32(len(lines)-1)}, paint.Label{Font: kit.Small, Color: palette.Ink})
		}
	})
	list.Minimum.Height = 34 * float32(min(len(changes), 9))
	return list
}
