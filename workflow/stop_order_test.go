package workflow_test

import (
	"slices"
	"testing"
	"time"

	"espalier/testkit/treetest"
	"espalier/tree"
	"espalier/workflow"
)

func TestStopEndsASlowOrderingAndKeepsTheTests(t *testing.T) {
	stop, reports := make(chan struct{}), 0
	job := workflow.Job{Stop: stop, Progress: func(progress workflow.Progress) {
		if progress.Stage != "Ordering" {
			return
		}
		reports++
		if reports == 1 {
			close(stop)
		}
		time.Sleep(100 * time.Millisecond) // for each of 243 tests, were it not stopped
	}}
	doc := treetest.Parse(t, "A: 1, 2, 3\nB: <A>\nC: <A>\nD: <A>\nE: <A>")
	result, err := job.Generate(t.Context(), doc, workflow.Request{Settings: tree.Settings{Method: tree.Complete}})
	if err != nil {
		t.Fatal(err)
	}
	suite := result.Document.Suites[0]
	isAsMade := slices.IsSortedFunc(suite.Tests, func(a, b tree.Test) int {
		return slices.Compare(a.Classes, b.Classes)
	})
	if len(suite.Tests) != 243 || suite.Settings.Order != tree.OrderNone || !isAsMade {
		t.Errorf("got %d tests in the order %q", len(suite.Tests), suite.Settings.Order)
	}
}
