package panels

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"espalier/tree/edit"
	"espalier/ui/editor"
	"espalier/ui/kit"
	"espalier/ui/parts"
)

// InspectorHost is what the inspector needs of its window.
type InspectorHost interface {
	Buttons
	Do(edit.Edit) bool
	// SetOutput turns the selected classification into an output, or back. It may ask first.
	SetOutput(isOutput bool)
	parts.InputHost
	RunsHost
}

// Inspector shows the selected node or test. With neither, it shows the document.
type Inspector struct {
	Content fyne.CanvasObject

	editor *editor.Editor
	node   *nodeInspector
	test   *testInspector
}

// NewInspector returns the inspector.
func NewInspector(e *editor.Editor, host InspectorHost) *Inspector {
	in := &Inspector{editor: e, node: newNodeInspector(e, host), test: newTestInspector(e, host)}
	in.Content = container.NewStack(in.node.content, in.test.content)
	return in
}

func scrolling(objects ...fyne.CanvasObject) fyne.CanvasObject {
	return container.NewVScroll(container.NewPadded(container.NewVBox(objects...)))
}

// StartRun opens the form for a new run of the selected tests.
func (in *Inspector) StartRun() {
	in.test.tabs.Show(runsTab)
	in.test.runs.openForm()
}

// Update implements [Panel].
func (in *Inspector) Update(change editor.Change) {
	e := in.editor
	at := e.TestPlace()
	kit.ShowIf(in.node.content, at < 0)
	in.test.follow(change)
	if at >= 0 {
		in.test.update(at, change)
	} else if change.Has(editor.SelectionChanged | editor.TreeChanged | editor.RulesChanged) {
		in.node.fill(e.NodeOrRoot())
	}
	kit.ShowIf(in.test.content, at >= 0)
	// The user can type only while the document can take the text.
	kit.EnableAllIf(e.CanEdit(), in.node.controls...)
	in.test.enable(e.CanEdit())
}
