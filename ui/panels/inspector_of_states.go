package panels

import (
	"fmt"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"espalier/tree"
	"espalier/tree/edit"
	"espalier/tree/script"
	"espalier/ui/editor"
	"espalier/ui/kit"
	"espalier/ui/parts"
)

// stateInspector shows a state of a sequence: whether it is allowed, what to do in it, and what to expect.
type stateInspector struct {
	editor                      *editor.Editor
	content                     fyne.CanvasObject
	fault, steps, outputs       *widget.Label
	derived                     *widget.Label
	complete                    *kit.Button
	time, description, expected *parts.Input
}

func newStateInspector(e *editor.Editor, host InspectorHost) *stateInspector {
	in := &stateInspector{
		editor:      e,
		fault:       kit.Paragraph(""),
		steps:       kit.Paragraph(""),
		outputs:     kit.Paragraph(""),
		derived:     kit.Paragraph(""),
		time:        parts.NewInput(e, host, kit.NewField("How long it lasts, such as 2s")),
		description: parts.NewInput(e, host, kit.NewArea("Further instructions", 2)),
		expected:    parts.NewInput(e, host, kit.NewArea("Expected result of this state only", 2)),
	}
	form := kit.NewForm()
	form.AddRow("Time", in.time.Field)
	add := host.Button(AddState, "Add state", theme.ContentAddIcon())
	in.complete = host.Button(CompleteTests, "Complete the sequence", nil)
	in.complete.Importance = widget.MediumImportance
	whole := kit.NewButton("Whole sequence", func() {
		e.SelectTests(e.State().Tests...)
		host.FocusView()
	})
	whole.Icon = theme.MoveUpIcon()
	whole.Importance = widget.LowImportance
	buttons := container.NewHBox(add, whole)
	in.content = scrolling(in.fault, form.Container, in.complete,
		kit.Heading("What to do"), in.steps, in.description.Field,
		kit.Heading("What to expect"), in.outputs, in.derived, in.expected.Field, buttons)
	return in
}

// title names the selected states.
func (in *stateInspector) title() string {
	sequence := in.editor.Sequence()
	number := in.editor.StatePlace() + 1
	if more := len(in.editor.SelectedStates().Places) - 1; more > 0 {
		return fmt.Sprintf("State %d of %s, and %d more", number, sequence.ID, more)
	}
	return fmt.Sprintf("State %d of %d in %s", number, len(sequence.States), sequence.ID)
}

func (in *stateInspector) fill() {
	e := in.editor
	sequence, at := e.Sequence(), e.StatePlace()
	state := sequence.States[at]
	in.time.Show(e.StatesTarget("time", edit.TimeStates), tree.FormatDuration(state.Time))
	in.description.Show(e.StatesTarget("instructions", edit.DescribeStates), state.Description)
	in.expected.Show(e.StatesTarget("expected result", edit.SetExpectedOfStates), state.Expected)
	validity := e.JudgeState(sequence, at)
	kit.SetMessage(in.fault, "This state is not allowed: "+validity.Violation+".", true)
	kit.ShowIf(in.fault, validity.Violation != "")
	kit.ShowIf(in.complete, validity.Unfinished && validity.Violation == "")
	showLines(in.outputs, describeOutputs(e.State().Index, sequence.Line(at)))
	in.fillTexts(*sequence, at)
}

// fillTexts shows what follows from the marks. The state's own texts are in the fields under that.
func (in *stateInspector) fillTexts(sequence tree.Test, at int) {
	state := in.editor.State()
	texts, _ := script.New(state.Doc, state.Index) // the Problems panel shows the error
	own := sequence.States[at]
	bare := tree.State{Classes: own.Classes}
	sequence.States = append([]tree.State{}, sequence.States[max(at-1, 0):at]...)
	sequence.States = append(sequence.States, bare)
	last := texts.States(sequence)[len(sequence.States)-1]
	showLines(in.steps, last.Steps)
	expected := withoutOutputs(last.Expected, state.Index)
	kit.SetMessage(in.derived, expected, false)
	kit.ShowIf(in.derived, expected != "" && own.Expected == "")
}

func showLines(label *widget.Label, lines []string) {
	const most = 30 // the workbook has them all
	if len(lines) > most {
		lines = append(lines[:most:most], "…")
	}
	kit.SetMessage(label, strings.Join(lines, "\n"), false)
	kit.ShowIf(label, len(lines) > 0)
}
