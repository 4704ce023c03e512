package ui

import (
	"fmt"
	"slices"
	"strings"

	"espalier/draw/chart"
	"espalier/export"
	"espalier/internal/wording"
	"espalier/tree"
	"espalier/ui/dialogs"
)

// exportFlow writes tests, reports and pictures.
type exportFlow struct {
	shared
	files  *fileFlow
	suites *suiteFlow
	// testers has those among whom a round was divided last.
	testers []string
}

// ExportFirst writes the first tests of the current suite; zero is all of them.
func (f *exportFlow) ExportFirst(tests int) {
	title := "Export the tree"
	all := len(f.editor.Tests())
	formats := slices.DeleteFunc(export.Formats(), func(format export.Format) bool {
		return format == export.Document || all == 0 && format.Has(export.NeedsTests)
	})
	if all > 0 {
		title = "Export " + wording.Count(all, "test")
	}
	options := export.Options{Chart: chart.Tree}
	if tests > 0 && tests < all {
		title = fmt.Sprintf("Export the first %d of %s", tests, wording.Count(all, "test"))
		options.First = tests
	} else if tests == 0 && f.editor.Shown().Len() < all {
		title = "Export tests"
		options.IsOnlyShown = true
	}
	f.pickExport(title, options, formats...)
}

func (f *exportFlow) exportTree() {
	f.pickExport("Export the tree", export.Options{Chart: chart.TreeAlone}, export.PDF, export.PNG, export.SVG)
}

func (f *exportFlow) exportReport() {
	f.pickExport("Export a report for managers", export.Options{Chart: chart.Tree}, export.HTML)
}

func (f *exportFlow) exportChart() {
	first := chart.Coverage
	if len(f.editor.Tests()) == 0 {
		first = chart.Comparison
	} else if record := f.editor.Insights.Record; record != nil && len(record.Executed()) > 0 {
		first = chart.Progress
	}
	f.pickExport("Export a chart for slides", export.Options{Chart: first}, export.Formats(export.Picture)...)
}

func (f *exportFlow) pickExport(title string, initial export.Options, formats ...export.Format) {
	initial.Comparing = export.CompareIfQuick
	initial.Branch = f.shownBranch()
	f.pickers.PickExportWith(title, initial, formats, func(path string, options export.Options) {
		format, _ := export.FormatOf(path) // the picker has checked the ending
		write := func() { f.editor.ExportTo(path, options, f.view.report) }
		f.checkTests(format, options, func() { f.offerSave(format, write) })
	})
}

// checkTests runs then, after a warning if testers would get tests that they cannot run.
func (f *exportFlow) checkTests(format export.Format, options export.Options, then func()) {
	unusable := f.describeUnusable(f.editor.DocumentFor(options).Suite(f.editor.State().Suite).Tests)
	if unusable == "" || f.editor.IsReadOnly() || !format.Has(export.Runnable) {
		then()
		return
	}
	text := "The export would contain " + unusable + ". Updating the suite completes or replaces such tests."
	f.dialogs.Ask("Export tests that cannot be run?", text,
		dialogs.Answer{Label: "Export anyway", Run: then},
		dialogs.Answer{Label: "Update suite…", Run: f.suites.UpdateSuite})
}

// offerSave runs write. Before a workbook, it offers to save the document that the results will be merged into.
func (f *exportFlow) offerSave(format export.Format, write func()) {
	isSaved := f.editor.Path() != "" && !f.editor.IsUnsaved()
	if format != export.Workbook || isSaved {
		write()
		return
	}
	const text = "It has changes that are not saved yet. The results in the workbook will be merged into it."
	f.dialogs.Ask("Save the document too?", text,
		dialogs.Answer{Label: "Export only", Run: write},
		dialogs.Answer{Label: "Save and export", Run: func() { f.files.save(write) }})
}

// describeUnusable counts the invalid and the unfinished among some tests, in words. It is empty if there are
// none. Executed tests do not count, because they need not be run again.
func (f *exportFlow) describeUnusable(tests []tree.Test) string {
	inspection := f.editor.Insights.Inspection
	if inspection == nil {
		return ""
	}
	var invalid, unfinished int
	for _, test := range tests {
		switch {
		case f.editor.Standing(test).Result.Status.IsExecuted():
		case inspection.Violations[test.ID] != "":
			invalid++
		case inspection.Unfinished[test.ID]:
			unfinished++
		}
	}
	var counts []string
	if invalid > 0 {
		counts = append(counts, wording.Count(invalid, "invalid test"))
	}
	if unfinished > 0 {
		counts = append(counts, wording.Count(unfinished, "unfinished test"))
	}
	return strings.Join(counts, " and ")
}

// shownBranch is the branch that the window shows alone, or zero.
func (f *exportFlow) shownBranch() tree.NodeID {
	if branch := f.view.board.Branch(); branch != nil {
		return branch.ID
	}
	return 0
}

func (f *exportFlow) copyPicture(as export.Format) {
	asShown := export.Options{Branch: f.shownBranch(), IsOnlyShown: true}
	f.editor.RenderAs(as, asShown, func(data []byte) error {
		if as == export.PNG {
			return f.platform.CopyImage(data)
		}
		f.app.Clipboard().SetContent(string(data))
		return nil
	}, f.view.report)
}
