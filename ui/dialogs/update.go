package dialogs

import (
	"cmp"
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"espalier/draw/paint"
	"espalier/ui/kit"
	"espalier/ui/parts"
	"espalier/workflow"
)

// UpdateChoice is what the user wants after seeing an update.
type UpdateChoice int

// The choices.
const (
	ApplyUpdate UpdateChoice = iota
	ApplyAndReorder
	ApplyAndReplan
	IgnoreBudget
)

// ReviewUpdate shows what an update would change in a suite. It calls chosen, unless the user cancels.
func ReviewUpdate(s *Stack, suite string, update workflow.Update, chosen func(UpdateChoice)) {
	var answers []Answer
	offer := func(label string, choice UpdateChoice) {
		answers = slices.Insert(answers, 0, Answer{label, func() { chosen(choice) }})
	}
	offer("Update", ApplyUpdate)
	outlook := "After the update: " + update.Summary() + ". Executed tests keep their ID, classes and runs."
	if update.Count(workflow.Added) > 0 {
		outlook += " New tests come last, unless you reorder the tests that have not been run."
		offer("Update and reorder", ApplyAndReorder)
	}
	if update.HeldBack {
		outlook += " The rest stays uncovered because of the suite's budget."
		if shortfall, has := update.Shortfall(); has {
			outlook += "\n\n" + parts.Sentence(shortfall.Message) +
				". A replan makes room among the tests that are not run."
			offer("Update and replan…", ApplyAndReplan)
		}
		offer("Ignore the budget", IgnoreBudget)
	}
	body := container.NewBorder(changeCounts(update), kit.Paragraph(outlook), nil, nil, changeList(update.Changes))
	s.askWith("Update “"+suite+"”", 820, body, answers...)
}

func changeColor(kind workflow.ChangeKind) paint.Color {
	palette := kit.Palette()
	return map[workflow.ChangeKind]paint.Color{
		workflow.Kept:        palette.Faint,
		workflow.Completed:   palette.Series[1],
		workflow.Invalidated: palette.Danger,
		workflow.Added:       palette.Accent,
	}[kind]
}

func changeCounts(update workflow.Update) fyne.CanvasObject {
	return kit.NewPainted(fyne.NewSize(0, 62), func(p paint.Painter, area paint.Rect) {
		for i, kind := range workflow.ChangeKinds {
			x := area.W * (float32(i) + 0.5) / float32(len(workflow.ChangeKinds))
			number := paint.Label{Font: paint.Font{Size: 24, Bold: true}, Color: changeColor(kind), Align: paint.Center}
			p.Text(fmt.Sprint(update.Count(kind)), paint.Point{X: x, Y: 18}, number)
			title := kit.Ink(kit.Body)
			title.Align = paint.Center
			p.Text(string(kind), paint.Point{X: x, Y: 44}, title)
		}
	})
}

// changeList shows the tests that change first.
func changeList(changes []workflow.TestChange) fyne.CanvasObject {
	const kindLeft, detailLeft = 66, 156

	const rowHeight, visibleRows = 34, 9
	order := []workflow.ChangeKind{workflow.Invalidated, workflow.Completed, workflow.Added, workflow.Kept}
	changes = slices.SortedStableFunc(slices.Values(changes), func(a, b workflow.TestChange) int {
		withDetailFirst := min(len(b.Detail), 1) - min(len(a.Detail), 1)
		return cmp.Or(slices.Index(order, a.Kind)-slices.Index(order, b.Kind), withDetailFirst)
	})
	list := kit.NewRows(rowHeight, func() int { return len(changes) }, func(p paint.Painter, row int, area paint.Rect) {
		change := changes[row]
		y := area.Center().Y
		kit.PaintDivider(p, area)
		p.Text(change.Test.String(), paint.Point{X: 10, Y: y}, kit.Ink(kit.Body))
		kind := paint.Label{Font: kit.Head, Color: changeColor(change.Kind)}
		p.Text(string(change.Kind), paint.Point{X: kindLeft, Y: y}, kind)
		lines := kit.Measure.Wrap(parts.Sentence(change.Detail), kit.Small, area.W-detailLeft-kit.ScrollerWidth, 2)
		for i, line := range lines {
			at := paint.Point{X: detailLeft, Y: y + 14*float32(i) - 7*float32(len(lines)-1)}
			p.Text(line, at, kit.Ink(kit.Small))
		}
	})
	list.Minimum.Height = rowHeight * float32(min(len(changes), visibleRows))
	return list
}
