package ui

import (
	"path/filepath"
	"slices"
	"strings"
	"time"

	"espalier/format"
	"espalier/internal/wording"
	"espalier/tree"
	"espalier/tree/edit"
	"espalier/tree/runs"
	"espalier/ui/dialogs"
	"espalier/ui/editor"
)

// resultFlow brings the results of tests into the document.
type resultFlow struct{ shared }

func (f *resultFlow) chooseResults() {
	endings := append(slices.Clone(sheetEndings), ".xml")
	f.pickers.PickMany("Merge results from workbooks, CSV files or JUnit XML", "Merge", endings, f.mergeResults)
}

func (f *resultFlow) mergeResults(paths []string) {
	f.view.rules.Flush()
	f.editor.MergeResults(paths, "", func(merge editor.Merge) {
		summary := merge.Summary()
		if len(merge.LeftOut) > 0 {
			summary = append(summary, wording.Count(len(merge.LeftOut), "item")+" left out")
		}
		f.view.showResults()
		f.view.ShowHint(strings.Join(summary, " · "))
		dialogs.ShowMerge(f.dialogs, f.editor, merge)
	})
}

// mergeIfReports merges dropped files if the first is a JUnit report, as nothing else can be done with one.
func (f *resultFlow) mergeIfReports(paths []string) bool {
	isReport := f.view.isFree() && len(f.editor.Tests()) > 0 && format.IsJUnitReport(paths[0])
	if isReport {
		f.mergeResults(paths)
	}
	return isReport
}

func (f *resultFlow) editCriteria() {
	f.view.rules.Flush()
	dialogs.AskCriteria(f.dialogs, f.editor.State().Doc.Criteria, func(criteria tree.Criteria) error {
		err := f.editor.Do(edit.SetCriteria(criteria))
		if err == nil && len(f.editor.Tests()) > 0 {
			f.view.showResults()
		}
		return err
	})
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

// NewResult implements [panels.RunsHost].
func (f *resultFlow) NewResult() tree.Result {
	return tree.Result{Tester: f.prefs.tester(), Date: time.Now().Format(time.DateOnly)}
}

// AddRuns implements [panels.RunsHost].
func (f *resultFlow) AddRuns(result tree.Result) bool {
	f.view.FinishNaming()
	if err := f.editor.AddRuns(result, f.view.report); err != nil {
		f.view.ShowError(err)
		return false
	}
	f.prefs.setTester(strings.TrimSpace(result.Tester))
	return true
}

// mark adds a run of today to the selected tests. A failure is in the selected state, if there is one.
func (f *resultFlow) mark(status tree.Status) {
	result := f.NewResult()
	result.Status = status
	if status == tree.Failed {
		result.FailedState = f.editor.StatePlace() + 1
	}
	f.AddRuns(result)
}

// DeleteRun implements [panels.RunsHost].
func (f *resultFlow) DeleteRun(run *tree.Run) {
	if f.view.DoToDocument(edit.DeleteRun(run.ID)) {
		f.view.ShowHint("Deleted the run " + runs.Describe(run) + ". Undo brings it back.")
	}
}

// Settle implements [panels.RunsHost].
func (f *resultFlow) Settle(how editor.Settlement) {
	f.editor.Settle(how, func(settled editor.Settled) { f.view.ShowHint(settled.Summary) })
}

// sheetEndings are those of the files in which results come back.
var sheetEndings = []string{".xlsx", ".xlsm", ".csv", ".tsv"}

func isSheet(path string) bool {
	return slices.Contains(sheetEndings, strings.ToLower(filepath.Ext(path)))
}
