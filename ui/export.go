package ui

import (
	"cmp"
	"fmt"
	"strings"

	"espalier/export/chartdata"
	"espalier/internal/usecase"
)

// export writes the first tests of the suite in view; zero is all of them.
func (w *Window) export(tests int) {
	title, formats := "Export the tree", []usecase.Format{usecase.PNG, usecase.SVG}
	if all := len(w.editor.Tests()); all > 0 {
		title, formats = "Export "+chartdata.Count(all, "test"), append([]usecase.Format{usecase.Workbook, usecase.CSV, usecase.TSV, usecase.JSON}, formats...)
		if tests > 0 && tests < all {
			title = fmt.Sprintf("Export the first %d of %s", tests, chartdata.Count(all, "test"))
		}
	}
	pick := func() {
		w.pickFile(title, "Export", func(path string) { w.editor.Export(path, tests, w.report) }, formats...)
	}
	if flaws := w.flawsOfFirst(cmp.Or(tests, len(w.editor.Tests()))); flaws != "" {
		w.ask("Export tests that cannot be run?", "The export would hold "+flaws+". To replace them, generate with the option that keeps the valid tests.", answer{"Export anyway", pick})
	} else {
		pick()
	}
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
		flaws = append(flaws, chartdata.Count(invalid, "invalid test"))
	}
	if unfinished > 0 {
		flaws = append(flaws, chartdata.Count(unfinished, "unfinished test"))
	}
	return strings.Join(flaws, " and ")
}
