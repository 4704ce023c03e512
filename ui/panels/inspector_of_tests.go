package panels

import (
	"cmp"
	"fmt"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"espalier/analysis"
	"espalier/draw/diagram"
	"espalier/draw/paint"
	"espalier/format/sheet"
	"espalier/internal/wording"
	"espalier/tree"
	"espalier/tree/edit"
	"espalier/tree/script"
	"espalier/ui/editor"
	"espalier/ui/kit"
)

// testInspector shows a test: its steps and result, whether it is valid, and what it adds to those before it.
type testInspector struct {
	editor                  *editor.Editor
	content                 *fyne.Container
	id                      tree.TestID
	heading, summary, steps *widget.Label
	added                   *kit.Painted
	fields                  map[sheet.Field]*kit.Field
	status                  *kit.Choice[tree.Status]
	pinned                  *kit.Check
	complete                *widget.Button
}

func newTestInspector(e *editor.Editor, host InspectorHost) *testInspector {
	in := &testInspector{
		editor:   e,
		heading:  kit.Heading(""),
		summary:  kit.Paragraph(""),
		steps:    kit.Note(""),
		complete: host.Button(CompleteTests, "Complete unfinished tests", nil),
		status:   kit.NewChoice(tree.Statuses, tree.Status.Title, host.SetStatus),
		fields: map[sheet.Field]*kit.Field{
			sheet.Name:        kit.NewField("Optional"),
			sheet.Duration:    kit.NewField("Such as 15m"),
			sheet.Description: kit.NewArea("Description", 2),
			sheet.Expected:    kit.NewArea("Expected result of this test only", 2),
			sheet.Tester:      kit.NewField(""),
			sheet.Date:        kit.NewField(""),
			sheet.Defect:      kit.NewField(""),
			sheet.Comment:     kit.NewArea("Comment", 2),
		},
	}
	for field, entry := range in.fields {
		entry.OnCommit = func(text string) {
			ids := e.State().Tests
			if field == sheet.Name {
				ids = []tree.TestID{in.id}
			}
			host.Do(edit.SetField(ids, field, text))
		}
	}
	in.pinned = kit.NewCheck("Pinned: keep in new suites", func(pinned bool) {
		host.Do(edit.Pin(e.State().Tests, pinned))
	})
	in.added = kit.NewPainted(fyne.NewSize(0, 300), in.paintAdded)
	in.complete.Importance = widget.MediumImportance
	result := kit.NewForm()
	result.AddRow(string(sheet.Status), in.status.Select)
	in.content = container.NewVBox(
		in.heading, in.withRows(kit.NewForm(), sheet.Name, sheet.Duration), in.pinned, in.summary, in.complete,
		widget.NewSeparator(), in.steps, in.fields[sheet.Expected],
		in.withRows(result, sheet.Tester, sheet.Date, sheet.Defect), in.fields[sheet.Comment],
		widget.NewSeparator(), in.fields[sheet.Description], in.added)
	return in
}

// withRows adds fields to a form, and returns the form.
func (in *testInspector) withRows(form kit.Form, fields ...sheet.Field) fyne.CanvasObject {
	for _, field := range fields {
		form.AddRow(string(field), in.fields[field])
	}
	return form.Container
}

func (in *testInspector) fill(at int) {
	state := in.editor.State()
	tests := state.CurrentSuite().Tests
	test := tests[at]
	heading := fmt.Sprintf("Test %s, number %d of %d", test.ID, at+1, len(tests))
	if more := len(state.Tests) - 1; more > 0 {
		heading = fmt.Sprintf("Test %s, and %d more selected", test.ID, more)
	}
	kit.SetMessage(in.heading, heading, false)
	for field, entry := range in.fields {
		entry.Load(field.Text(test))
	}
	in.fields[sheet.Duration].Hint(cmp.Or(tree.FormatDuration(state.Doc.Duration), "Such as 15m"))
	in.status.Set(test.Result.Status)
	in.pinned.Set(test.Pinned)
	var steps, expected string
	if s, err := script.New(state.Doc, state.Index); err == nil { // the Problems panel shows the error
		steps = s.Steps(test)
		expected = s.Derived(test)
	}
	if former := sheet.Former.Text(test); former != "" {
		steps += "\nIt ran with classes that are no longer in the tree: " + former + "."
	}
	const longest = 600 // characters; the workbook has them all
	if runes := []rune(steps); len(runes) > longest {
		steps = string(runes[:longest]) + "…"
	}
	kit.SetMessage(in.steps, strings.TrimSpace(steps+"\nExpected: "+cmp.Or(test.Expected, expected)), false)
	kit.ShowIf(in.steps, steps+expected != "")
}

func (in *testInspector) update(at int, change editor.Change) {
	e := in.editor
	test := e.Tests()[at]
	inspection := e.Insights.Inspection
	in.id = test.ID
	if change.Has(editor.SelectionChanged) {
		in.fill(at)
	}
	if inspection == nil || at >= inspection.Coverage.Tests() {
		kit.SetMessage(in.summary, "", false)
		in.added.Refresh()
		return
	}
	c := inspection.Coverage
	violation := inspection.Violations[test.ID]
	added := wording.Count(c.Steps[at+1].Count-c.Steps[at].Count, c.Noun())
	summary := fmt.Sprintf("It adds %s and %s, for a total of %s.", added,
		analysis.Percent(c.WeightCoverage(at+1)-c.WeightCoverage(at), 1), analysis.Percent(c.WeightCoverage(at+1), 1))
	if violation != "" {
		summary = "This test is invalid and covers nothing: " + violation + "."
	} else if c.Steps[at+1] == c.Steps[at] {
		summary = "It adds nothing to the tests before it."
	}
	kit.SetMessage(in.summary, summary, violation != "")
	kit.ShowIf(in.complete, inspection.Unfinished[test.ID] && !test.Result.Status.IsExecuted())
	in.added.Refresh()
}

func (in *testInspector) paintAdded(p paint.Painter, area paint.Rect) {
	const left, shareWidth, lineHeight = 6, 48, 15
	y := float32(8)
	for i, combination := range in.editor.Insights.Added {
		if i == 0 {
			p.Text("The most important that it adds", paint.Point{X: left, Y: y}, kit.Faint(kit.Head))
			y += lineHeight + 6
		}
		p.Text(diagram.Percent(combination.Share), paint.Point{X: left, Y: y}, kit.Faint(kit.Small))
		for _, line := range kit.Measure.Wrap(combination.Text, kit.Small, area.W-left-shareWidth, 2) {
			p.Text(line, paint.Point{X: left + shareWidth, Y: y}, kit.Ink(kit.Small))
			y += lineHeight
		}
		y += 4
	}
}
