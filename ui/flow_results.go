package ui

import (
	"path/filepath"
	"slices"
	"strings"

	"espalier/format/sheet"
	"espalier/internal/wording"
	"espalier/tree"
	"espalier/tree/edit"
	"espalier/ui/dialogs"
	"espalier/ui/editor"
	"espalier/workflow"
	"espalier/workflow/results"
)

// resultFlow brings the results of tests into the document.
type resultFlow struct{ shared }

func (f *resultFlow) chooseResults() {
	f.pickers.PickSeveral("Merge results from workbooks or CSV files", "Merge", isSheet, f.mergeResults)
}

func (f *resultFlow) mergeResults(paths []string) { f.mergeResultsInto("", paths) }

// mergeResultsInto merges into a suite. Without a name, that is the suite that the sheets were exported from.
func (f *resultFlow) mergeResultsInto(suite string, paths []string) {
	f.editor.ReadResults(paths, "", suite, func(merge *results.Merge, accept func() (results.Outcome, error)) {
		finish := func() { f.finishMerge(paths, merge, accept) }
		if len(merge.Doubts) == 0 {
			finish()
		} else {
			dialogs.ReviewMerge(f.dialogs, merge, finish)
		}
	})
}

func (f *resultFlow) finishMerge(paths []string, merge *results.Merge, accept func() (results.Outcome, error)) {
	outcome, err := accept()
	if err != nil {
		f.view.ShowError(err)
		return
	}
	summary := workflow.DescribeMerge(outcome)
	if left := merge.Unsettled(); left > 0 {
		summary += " · " + wording.Count(left, "item") + " left out"
	}
	f.view.showResults()
	f.view.report(editor.Outcome{Summary: summary, Notes: merge.Notes})
	if others := outcome.Heirs(); len(others) > 0 {
		const text = "That suite has kept these tests, but does not have their results."
		mergeAgain := func() { f.mergeResultsInto(others[0], paths) }
		f.dialogs.Confirm("Merge into “"+others[0]+"” too?", text, "Merge", mergeAgain)
	}
}

func (f *resultFlow) addFollowUps() {
	failures := f.editor.Insights.Failures
	if failures.FollowUps > 0 {
		f.editor.AddFollowUps(f.view.report)
		return
	}
	f.dialogs.Ask("No follow-up test is needed", "The executed tests and the planned follow-up tests already "+
		"test each suspect separately, as far as the rules allow. The most likely is "+failures.Suspects[0].Text+".")
}

// SetStatus sets the status of the selected tests.
func (f *resultFlow) SetStatus(status tree.Status) {
	f.view.Do(edit.SetField(f.editor.State().Tests, sheet.Status, string(status)))
}

func (f *resultFlow) clearResults() {
	if f.view.Do(edit.ClearResults()) {
		f.view.ShowHint("Cleared the results of this suite. Undo brings them back.")
	}
}

// sheetEndings are those of the files in which results come back.
var sheetEndings = []string{".xlsx", ".xlsm", ".csv", ".tsv"}

func isSheet(path string) bool {
	return slices.Contains(sheetEndings, strings.ToLower(filepath.Ext(path)))
}
