package panels

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"espalier/internal/wording"
	"espalier/ui/editor"
	"espalier/ui/kit"
	"espalier/ui/parts"
)

// unsettledBar counts the conflicts and the outdated tests of a round, and offers to settle them all at once.
// It also names the failures of removed tests. It is hidden if there is none of these.
type unsettledBar struct {
	editor                    *editor.Editor
	content                   *fyne.Container
	forConflicts, forOutdated *fyne.Container
	conflicts, outdated       *widget.Hyperlink
	removed                   *widget.Label
}

func newUnsettledBar(e *editor.Editor, buttons Buttons) *unsettledBar {
	unsettled := &e.Insights.Unsettled
	b := &unsettledBar{
		editor:    e,
		conflicts: &widget.Hyperlink{OnTapped: func() { e.ShowTests(unsettled.Conflicts) }},
		outdated:  &widget.Hyperlink{OnTapped: func() { e.ShowTests(unsettled.Outdated) }},
		removed:   &widget.Label{Truncation: fyne.TextTruncateEllipsis},
	}
	button := func(command Command, label string) *kit.Button {
		made := buttons.Button(command, label, nil)
		made.Importance = widget.MediumImportance
		return made
	}
	b.forConflicts = container.NewHBox(b.conflicts, button(TakeWorst, "Take the worst"), widget.NewLabel(" "))
	b.forOutdated = container.NewHBox(b.outdated,
		button(AcceptOutdated, "Accept all"), button(RestoreClasses, "Restore classes"))
	b.content = kit.Highlighted(container.NewVBox(container.NewHBox(b.forConflicts, b.forOutdated), b.removed))
	b.content.Hide()
	return b
}

func (b *unsettledBar) update() {
	u := b.editor.Insights.Unsettled
	kit.ShowIf(b.content, len(u.Conflicts)+len(u.Outdated)+len(u.RemovedFailures) > 0)
	if !b.content.Visible() {
		return
	}
	kit.ShowIf(b.forConflicts, len(u.Conflicts) > 0)
	kit.ShowIf(b.forOutdated, len(u.Outdated) > 0)
	kit.ShowIf(b.removed, len(u.RemovedFailures) > 0)
	b.conflicts.Text = wording.Count(len(u.Conflicts), "conflict")
	b.outdated.Text = wording.Count(len(u.Outdated), "outdated test")
	b.removed.Text = parts.DescribeRemovedFailures(u.RemovedFailures) // the page refreshes them all
}
