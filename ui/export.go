package ui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"espalier/export/chart"
	"espalier/internal/usecase"
	"espalier/internal/wording"
	"espalier/tree"
)

var pictureFormats = []usecase.Format{usecase.PNG, usecase.SVG}

// export writes the first tests of the suite in view; zero is all of them.
func (w *Window) export(tests int) {
	title, formats := "Export the tree", append(slices.Clip(pictureFormats), usecase.PICT)
	if all := len(w.editor.Tests()); all > 0 {
		title, formats = "Export "+wording.Count(all, "test"), append([]usecase.Format{usecase.Workbook, usecase.HTML, usecase.CSV, usecase.TSV, usecase.JSON}, formats...)
		if tests > 0 && tests < all {
			title = fmt.Sprintf("Export the first %d of %s", tests, wording.Count(all, "test"))
		}
	}
	pick := func() { w.pickExport(title, tests, chart.Tree, formats...) }
	if flaws := w.flawsOfFirst(cmp.Or(tests, len(w.editor.Tests()))); flaws != "" {
		w.ask("Export tests that cannot be run?", "The export would hold "+flaws+". To replace them, generate with the option that keeps the valid tests.", answer{"Export anyway", pick})
	} else {
		pick()
	}
}

func (w *Window) exportReport() {
	w.pickExport("Export a report for managers", 0, chart.Tree, usecase.HTML)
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

func (w *Window) pickExport(title string, tests int, shown chart.Name, formats ...usecase.Format) {
	options := &exportOptions{Options: usecase.Options{Chart: shown, Comparing: usecase.CompareIfQuick}}
	chosen := func(path string) { w.editor.Export(path, tests, options.Options, w.report) }
	(&picker{window: w, formats: formats, chosen: chosen, options: options}).show(title, "Export")
}

// flawsOfFirst counts the invalid and the unfinished among the first tests, in words; or is empty.
func (w *Window) flawsOfFirst(tests int) string {
	inspection := w.editor.Insights.Inspection
	var invalid, unfinished int
	for i, all := 0, w.editor.Tests(); inspection != nil && i < min(tests, len(all)); i++ {
		if inspection.Faults[all[i].ID] != "" {
			invalid++
		} else if inspection.Unfinished[all[i].ID] {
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
