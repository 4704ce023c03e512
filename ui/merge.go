package ui

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"espalier/internal/wording"
	"espalier/ui/editor"
	"espalier/ui/kit"
	"espalier/workflow"
	"espalier/workflow/results"
)

// sheetEndings are those of the files in which results come back.
var sheetEndings = []string{".xlsx", ".xlsm", ".csv", ".tsv"}

func isSheet(path string) bool {
	return slices.Contains(sheetEndings, strings.ToLower(filepath.Ext(path)))
}

func (w *Window) chooseResults() {
	w.pickFiles("Merge results from workbooks or CSV files", "Merge", isSheet, w.mergeResults)
}

func (w *Window) mergeResults(paths []string) { w.mergeResultsInto("", paths) }

// mergeResultsInto merges into a suite, or without its name into the one that the sheets were exported from.
func (w *Window) mergeResultsInto(suite string, paths []string) {
	w.editor.ReadResults(paths, "", suite, func(merge *results.Merge, accept func() (results.Outcome, error)) {
		finish := func() {
			outcome, err := accept()
			if err != nil {
				w.Complain(err)
				return
			}
			summary := workflow.DescribeMerge(outcome)
			if left := merge.Unsettled(); left > 0 {
				summary += " · " + wording.Count(left, "item") + " left out"
			}
			w.showResults()
			w.report(editor.Outcome{Summary: summary, Notes: merge.Notes})
			if heirs := outcome.Heirs(); len(heirs) > 0 {
				w.ask("Merge into “"+heirs[0]+"” too?", "That suite has kept these tests, and lacks their results.",
					answer{"Merge", func() { w.mergeResultsInto(heirs[0], paths) }})
			}
		}
		if len(merge.Doubts) == 0 {
			finish()
		} else {
			w.reviewMerge(merge, finish)
		}
	})
}

// mergeReview lists what is in doubt in a merge.
type mergeReview struct {
	merge   *results.Merge
	choices map[*results.Doubt]*kit.Choice[*results.Option]
}

func (w *Window) reviewMerge(merge *results.Merge, finish func()) {
	const listed = 100
	r := mergeReview{merge, map[*results.Doubt]*kit.Choice[*results.Option]{}}
	list := container.NewVBox()
	for i := range merge.Doubts[:min(len(merge.Doubts), listed)] {
		list.Objects = append(list.Objects, r.doubtRow(&merge.Doubts[i]), widget.NewSeparator())
	}
	if more := len(merge.Doubts) - listed; more > 0 {
		list.Add(kit.Paragraph(fmt.Sprintf("And %d more. Settle all of a kind below, or merge the files again to see the next ones.", more)))
	}
	intro := kit.Paragraph(fmt.Sprintf("Ready to merge: %s. Please look at %s in doubt; nothing is guessed.",
		workflow.DescribeMerge(merge.Apply()), wording.Count(len(merge.Doubts), "item")))
	forAll := newForm()
	r.addPolicy(forAll, results.Conflict, "conflict")
	r.addPolicy(forAll, results.Changed, "changed test")
	height := min(330, 20+96*float32(len(merge.Doubts)))
	var m *modal
	m = w.showModal("Merge results", 780, container.NewBorder(intro, forAll.Container, nil, nil, kit.AtLeast(0, height, container.NewVScroll(list))), answer{"Merge", func() {
		m.close()
		finish()
	}})
}

var policyTitles = map[results.Policy]string{
	"": "Leave them out", results.LastWins: "Take the status in the last file", results.WorstWins: "Take the worst status",
	results.AsItIs: "Take the results for the tests as they are, as after a rename", results.AsRun: "Take the results with the sheets' classes",
}

// addPolicy offers one answer for all doubts of a kind, if there are several.
func (r mergeReview) addPolicy(fields form, kind results.Kind, noun string) {
	var doubts []*results.Doubt
	for i := range r.merge.Doubts {
		if r.merge.Doubts[i].Kind == kind {
			doubts = append(doubts, &r.merge.Doubts[i])
		}
	}
	if len(doubts) < 2 {
		return
	}
	choice := kit.NewChoice(append([]results.Policy{""}, results.Policies[kind]...), func(p results.Policy) string { return policyTitles[p] }, func(p results.Policy) {
		for _, doubt := range doubts {
			doubt.Chosen = doubt.Pick(p)
			if r.choices[doubt] != nil {
				r.choices[doubt].Set(doubt.Chosen)
			}
		}
	})
	choice.PlaceHolder = "As chosen above"
	fields.row("All "+wording.Count(len(doubts), noun), choice.Select)
}

func (r mergeReview) doubtRow(doubt *results.Doubt) fyne.CanvasObject {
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
			return "Leave it out"
		} else if doubt.Kind == results.Changed {
			return option.Label
		}
		return "Take " + option.Status.Title()
	}, func(option *results.Option) { doubt.Chosen = option })
	choice.Set(nil)
	r.choices[doubt] = choice
	return container.NewBorder(nil, nil, nil, container.NewCenter(container.NewPadded(kit.AtLeast(280, 0, choice.Select))), text)
}
