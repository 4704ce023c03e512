package ui

import (
	"fmt"
	"strings"
	"testing"

	"espalier/tree"
	"espalier/workflow"
)

// waitForInterim starts a long search, and returns once the window shows a suite and its curve.
func (u *user) waitForInterim() {
	var lines []string
	for i := range 25 {
		lines = append(lines, fmt.Sprintf("P%d: a, b, c, d, e, f", i))
	}
	u.drop("slow.pict", strings.Join(lines, "\n"))
	u.editor.SetStrength(3)
	u.settle()
	u.editor.Generate(workflow.Request{Settings: tree.Settings{Effort: tree.Thorough}}, u.view.ShowNewSuite)
	for !u.editor.ShowsInterim() || !u.editor.Insights.IsCurrent() {
		(<-u.posted)()
	}
	if !u.editor.Insights.Inspection.Coverage.IsComplete() || len(u.editor.Document().Suites) > 0 {
		u.Fatal("the suite in view must be complete, and not yet in the document")
	}
}

func TestASearchShowsASuiteAndStopKeepsItAsOneStep(t *testing.T) {
	u := newUser(t)
	u.waitForInterim()
	u.doesNotSee("No suite yet")
	shown := len(u.editor.Tests())
	u.press("Stop")
	if kept := len(u.editor.Document().LastSuite().Tests); kept == 0 || kept > shown || u.editor.ShowsInterim() {
		t.Errorf("%d tests were shown, and %d are kept", shown, kept)
	}
	u.editor.Undo()
	if len(u.editor.State().Doc.Suites) > 0 {
		t.Error("Undo has left a suite")
	}
}

func TestADiscardedSearchTakesItsSuiteOutOfView(t *testing.T) {
	u := newUser(t)
	u.waitForInterim()
	u.editor.Stop()
	u.editor.Stop()
	u.settle()
	if u.editor.State().Doc != u.editor.Document() {
		t.Error("the window does not show the real document")
	}
}
