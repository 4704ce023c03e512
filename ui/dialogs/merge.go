package dialogs

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"espalier/analysis"
	"espalier/internal/wording"
	"espalier/tree"
	"espalier/ui/editor"
	"espalier/ui/kit"
	"espalier/ui/parts"
)

const mergeWidth = 680

// mergeDialog says what a merge has done.
type mergeDialog struct {
	editor *editor.Editor
	merge  editor.Merge
}

// ShowMerge shows what a merge has added and left out, and offers to settle its conflicts and outdated runs.
func ShowMerge(s *Stack, e *editor.Editor, merge editor.Merge) {
	d := mergeDialog{e, merge}
	title := "Results merged"
	added := strings.Join(merge.Summary(), ".\n") + "."
	if len(merge.Rounds) == 0 {
		title = "Nothing was merged"
		added = "The files have no results for this document."
	}
	body := container.NewVBox(kit.Paragraph(added))
	if removed := merge.Unsettled.RemovedFailures; len(removed) > 0 {
		body.Add(kit.Paragraph(parts.DescribeRemovedFailures(removed)))
	}
	if len(merge.LeftOut)+len(merge.Notes) > 0 {
		body.Add(d.problems())
	}
	if len(merge.Unsettled.Conflicts) > 0 {
		body.Add(d.conflicts())
	}
	if len(merge.Unsettled.Outdated) > 0 {
		body.Add(d.outdated())
	}
	s.askWith(title, mergeWidth, body)
}

// problems lists what was left out, and then the notes.
func (d mergeDialog) problems() fyne.CanvasObject {
	const tallest = 170 // so that the dialog fits a small window
	list := closeTogether()
	if count := len(d.merge.LeftOut); count > 0 {
		heading := kit.Heading("Left out: " + wording.Count(count, "item"))
		heading.Importance = widget.DangerImportance
		list.Add(heading)
		list.Add(problemText(d.merge.LeftOut))
	}
	if len(d.merge.Notes) > 0 {
		list.Add(kit.Heading("Notes"))
		list.Add(problemText(d.merge.Notes))
	}
	list.Resize(fyne.NewSize(mergeWidth-40, 0)) // wrapped text needs its width to know its height
	height := min(list.MinSize().Height, tallest)
	return container.NewPadded(container.NewStack(kit.NewPaper(0, height), container.NewVScroll(list)))
}

// closeTogether stacks labels, so that their own padding does not part a heading from its text.
func closeTogether(labels ...fyne.CanvasObject) *fyne.Container {
	return container.New(layout.NewCustomPaddedVBoxLayout(-theme.InnerPadding()), labels...)
}

func problemText(problems []tree.Problem) fyne.CanvasObject {
	const listed = 100 // nobody reads more, and wrapping them takes time
	var lines []string
	for _, problem := range problems[:min(len(problems), listed)] {
		line := parts.Sentence(problem.Message)
		if problem.Position.File != "" {
			line = problem.Position.Brief() + " · " + line
		}
		lines = append(lines, line)
	}
	if more := len(problems) - listed; more > 0 {
		lines = append(lines, "And "+wording.Number(more)+" more")
	}
	text := kit.Paragraph(strings.Join(lines, "\n"))
	text.Selectable = true
	return text
}

func (d mergeDialog) conflicts() fyne.CanvasObject {
	tests := d.merge.Unsettled.Conflicts
	return d.offer(wording.Count(len(tests), "conflict")+": "+analysis.ListIDs(tests),
		"The runs disagree, and no date says which is later. Until you pick one, the worst status counts.",
		settleOption{"Take the last sheet", d.merge.TakeLast(), true},
		settleOption{"Take the worst", editor.TakeWorst(d.merge.Conflicts), true})
}

func (d mergeDialog) outdated() fyne.CanvasObject {
	unsettled := d.merge.Unsettled
	scope := d.merge.Outdated
	return d.offer(wording.Count(len(unsettled.Outdated), "outdated test")+": "+analysis.ListIDs(unsettled.Outdated),
		"A test that has changed since it was handed out counts as not run, unless you accept its run.",
		settleOption{"Restore the classes that were run", editor.RestoreClasses(scope), unsettled.CanRestore},
		settleOption{"Accept the runs", editor.AcceptRuns(scope), unsettled.CanAccept})
}

type settleOption struct {
	label string
	how   editor.Settlement
	helps bool
}

// offer explains something that is open, with a button for each way to settle it.
func (d mergeDialog) offer(title, explanation string, options ...settleOption) fyne.CanvasObject {
	heading := kit.Heading(title)
	heading.Truncation = fyne.TextTruncateEllipsis
	text := kit.Paragraph(explanation)
	row := container.NewHBox()
	var buttons []fyne.Disableable
	for _, option := range options {
		if !option.helps {
			continue
		}
		button := kit.NewButton(option.label, nil)
		button.OnTapped = func() {
			d.editor.SettleIn(d.merge.In, option.how, func(settled editor.Settled) {
				text.SetText(settled.Summary)
				kit.EnableAllIf(settled.Left > 0, buttons...)
				button.Disable()
			})
		}
		buttons = append(buttons, button)
		row.Add(button)
	}
	content := container.NewVBox(closeTogether(heading, text), container.NewPadded(row))
	return container.NewPadded(kit.Highlighted(content))
}
