package ui

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"espalier/internal/usecase"
	"espalier/internal/wording"
	"espalier/tree/results"
	"espalier/ui/editor"
	"espalier/ui/kit"
)

// sheetEndings are those of the files in which results come back.
var sheetEndings = []string{".xlsx", ".xlsm", ".csv", ".tsv"}

func isSheet(path string) bool {
	return slices.Contains(sheetEndings, strings.ToLower(filepath.Ext(path)))
}

func (w *Window) chooseResults() {
	w.pickFiles("Merge results from workbooks or CSV files", "Merge", isSheet, w.mergeResults)
}

func (w *Window) mergeResults(paths []string) {
	w.editor.ReadResults(paths, "", func(merge *results.Merge, accept func() (string, error)) {
		finish := func() {
			summary, err := accept()
			if err != nil {
				w.Complain(err)
				return
			}
			if left := merge.Unsettled(); left > 0 {
				summary += " · " + wording.Count(left, "item") + " left out"
			}
			w.showResults()
			w.report(editor.Outcome{Summary: summary, Notes: merge.Notes})
		}
		if len(merge.Doubts) == 0 {
			finish()
		} else {
			w.reviewMerge(merge, finish)
		}
	})
}

// reviewMerge lists what is in doubt. Each item is left out unless the user picks another way.
func (w *Window) reviewMerge(merge *results.Merge, finish func()) {
	const listed = 100
	list := container.NewVBox()
	for i := range merge.Doubts[:min(len(merge.Doubts), listed)] {
		list.Objects = append(list.Objects, doubtRow(&merge.Doubts[i]), widget.NewSeparator())
	}
	if more := len(merge.Doubts) - listed; more > 0 {
		list.Add(kit.Paragraph(fmt.Sprintf("And %d more, which are left out. Merge the files again to see the next ones.", more)))
	}
	intro := kit.Paragraph(fmt.Sprintf("Ready to merge: %s. Please look at %s in doubt; nothing is guessed.",
		usecase.DescribeMerge(merge.Apply()), wording.Count(len(merge.Doubts), "item")))
	height := min(380, 20+96*float32(len(merge.Doubts)))
	var m *modal
	m = w.showModal("Merge results", 780, container.NewBorder(intro, nil, nil, nil, kit.AtLeast(0, height, container.NewVScroll(list))), answer{"Merge", func() {
		m.close()
		finish()
	}})
}

func doubtRow(doubt *results.Doubt) fyne.CanvasObject {
	const leaveOut = "Leave it out"
	text := container.NewVBox(kit.Heading(string(doubt.Kind)+" · "+doubt.Position.Brief()), kit.Paragraph(sentence(doubt.Message)+"."))
	if len(doubt.Options) == 0 {
		return text
	}
	options := []*results.Option{nil}
	for i := range doubt.Options {
		options = append(options, &doubt.Options[i])
	}
	choice := kit.NewChoice(options, func(option *results.Option) string {
		if option == nil {
			return leaveOut
		} else if doubt.Kind == results.Changed {
			return option.Label
		}
		return "Take " + option.Status.Title()
	}, func(option *results.Option) { doubt.Chosen = option })
	choice.Set(nil)
	return container.NewBorder(nil, nil, nil, container.NewCenter(container.NewPadded(kit.AtLeast(280, 0, choice.Select))), text)
}
