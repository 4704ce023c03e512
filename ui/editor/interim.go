package editor

import (
	"espalier/tree/edit"
	"espalier/workflow"
)

// ShowsInterim reports whether the suite in view is the best so far of a running search. It is
// not in the real document.
func (e *Editor) ShowsInterim() bool {
	return e.interim != nil && e.past == nil && !e.Document().HasSuite(e.interim.Suite)
}

// showInterim brings a suite of the running search into view, unless the user has turned to another.
func (e *Editor) showInterim(result workflow.Result) {
	isFirst := e.interim == nil
	if e.past != nil || !isFirst && !e.ShowsInterim() {
		return
	}
	before := e.State()
	after, _ := edit.Replace("", result.Document, result.Suite).Apply(before) // it cannot fail
	e.interim = &after
	e.announce(before, after, !isFirst)
	if isFirst {
		e.OnInterim()
	}
}

// dropInterim goes back to the real document.
func (e *Editor) dropInterim() {
	if e.interim != nil {
		before := *e.interim
		e.interim = nil
		e.announce(before, e.history.State(), false)
	}
}
