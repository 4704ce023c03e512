package workflow_test

import (
	"fmt"
	"strings"
	"sync"
	"testing"

	"espalier/format"
	"espalier/tree"
	"espalier/workflow"
)

// slowModel takes far longer at thorough effort than a test waits for its suites.
func slowModel(t *testing.T) *tree.Document {
	var lines []string
	for i := range 25 {
		lines = append(lines, fmt.Sprintf("P%d: a (9), b (3), c, d, e, f", i))
	}
	file, err := format.Read("slow.pict", []byte(strings.Join(lines, "\n")), format.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return file.Document
}

func TestASearchShowsCompleteSuitesOnItsWayAndStopKeepsOne(t *testing.T) {
	doc := slowModel(t)
	for _, method := range []tree.Method{tree.Smallest, tree.Early} {
		stop := make(chan struct{})
		stopOnce := sync.OnceFunc(func() { close(stop) })
		var shown []workflow.Result
		job := workflow.Job{Stop: stop, Interim: func(result workflow.Result) {
			shown = append(shown, result)
			stopOnce()
		}}
		settings := tree.Settings{Method: method, Strength: 3, Effort: tree.Thorough}
		result, err := job.Generate(t.Context(), doc, workflow.Request{Settings: settings})
		if err != nil || !result.Stopped || !result.Coverage.IsComplete() {
			t.Fatalf("%s ends with %v; stopped: %v", method, err, result.Stopped)
		}
		if first := shown[0]; !first.Coverage.IsComplete() || len(first.Document.Suites) != 1 {
			t.Errorf("%s first shows %s", method, first.Summary())
		}
	}
}

func TestShowingSuitesOnTheWayDoesNotChangeTheResult(t *testing.T) {
	doc := slowModel(t)
	for _, method := range []tree.Method{tree.Smallest, tree.Early} {
		request := workflow.Request{Settings: tree.Settings{Method: method, Effort: tree.Quick}}
		alone, _ := generate(t, doc, request.Settings)
		watched, err := workflow.Job{Interim: func(workflow.Result) {}}.Generate(t.Context(), doc, request)
		if err != nil || watched.Summary() != alone.Summary() {
			t.Errorf("%s gives %s and %v, and alone %s", method, watched.Summary(), err, alone.Summary())
		}
	}
}
