package ui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"espalier/draw/chart"
	"espalier/internal/wording"
	"espalier/tree"
	"espalier/workflow"
)

var (
	pictureFormats = []workflow.Format{workflow.PNG, workflow.SVG}
	// testFormats are those from which tests are run.
	testFormats = []workflow.Format{workflow.Workbook, workflow.CSV, workflow.TSV, workflow.JSON}
)

// export writes the first tests of the suite in view; zero is all of them.
func (w *Window) export(tests int) {
	title := "Export the tree"
	formats := append(slices.Clip(pictureFormats), workflow.PICT)
	if all := len(w.editor.Tests()); all > 0 {
		title = "Export " + wording.Count(all, "test")
		formats = append([]workflow.Format{workflow.Workbook, workflow.HTML, workflow.CSV, workflow.TSV, workflow.JSON}, formats...)
		if tests > 0 && tests < all {
			title = fmt.Sprintf("Export the first %d of %s", tests, wording.Count(all, "test"))
		}
	}
	w.pickExport(title, tests, chart.Tree, formats...)
}

func (w *Window) exportTree() {
	w.pickExport("Export a picture of the tree", 0, chart.TreeAlone, pictureFormats...)
}

func (w *Window) exportReport() {
	w.pickExport("Export a report for managers", 0, chart.Tree, workflow.HTML)
}

func (w *Window) exportChart() {
	first := chart.Coverage
	if tests := w.editor.Tests(); len(tests) == 0 {
		first = chart.Comparison
	} else if slices.ContainsFunc(tests, func(test tree.Test) bool { return test.Result.Status.IsExecuted() }) {
		first = chart.Progress
	}
	w.pickExport("Export a chart for slides", 0, first, pictureFormats...)
}

func (w *Window) pickExport(title string, tests int, shown chart.Name, formats ...workflow.Format) {
	options := &exportOptions{Options: workflow.Options{Chart: shown, Comparing: workflow.CompareIfQuick}}
	chosen := func(path string) {
		format, _ := workflow.FormatOf(path) // the picker has seen to the ending
		w.checkHandOut(format, tests, func() { w.editor.Export(path, tests, options.Options, w.report) })
	}
	(&picker{window: w, formats: formats, chosen: chosen, options: options}).show(title, "Export")
}

// checkHandOut runs write, once the user knows of anything that would waste the testers' work.
func (w *Window) checkHandOut(format workflow.Format, tests int, write func()) {
	writeSaved := func() {
		if format != workflow.Workbook || w.editor.Path() != "" && !w.editor.IsUnsaved() {
			write()
			return
		}
		w.ask("Save the document too?", "The results that come back in this workbook can only be merged into a document that has its tests, and this one is not saved as it stands.",
			answer{"Export only", write}, answer{"Save and export", func() { w.save(write) }})
	}
	if flaws := w.flawsOfFirst(cmp.Or(tests, len(w.editor.Tests()))); flaws != "" && slices.Contains(testFormats, format) {
		w.ask("Export tests that cannot be run?", "The export would hold "+flaws+". Updating the suite completes or replaces such tests.",
			answer{"Export anyway", writeSaved}, answer{"Update suite…", func() { w.updateSuite(false) }})
	} else {
		writeSaved()
	}
}

// flawsOfFirst counts the invalid and the unfinished among the first tests, in words; or is empty.
// Those that have been executed are a record, and need not be run.
func (w *Window) flawsOfFirst(tests int) string {
	inspection := w.editor.Insights.Inspection
	var invalid, unfinished int
	for i, all := 0, w.editor.Tests(); inspection != nil && i < min(tests, len(all)); i++ {
		switch {
		case all[i].Result.Status.IsExecuted():
		case inspection.Violations[all[i].ID] != "":
			invalid++
		case inspection.Unfinished[all[i].ID]:
			unfinished++
		}
	}
	var flaws []string
	if invalid > 0 {
		flaws = append(flaws, wording.Count(invalid, "invalid test"))
	}
	if unfinished > 0 {
		flaws = append(flaws, wording.Count(unfinished, "unfinished test"))
	}
	return strings.Join(flaws, " and ")
}
