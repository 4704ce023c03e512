package ui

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
	window                  *Window
	content                 *fyne.Container
	id                      tree.TestID
	heading, verdict, steps *widget.Label
	added                   *kit.Painted
	fields                  map[sheet.Field]*kit.Field
	status                  *kit.Choice[tree.Status]
	pinned                  *kit.Check
	finish                  *widget.Button
}

func newTestInspector(w *Window) *testInspector {
	in := &testInspector{
		window: w, heading: kit.Heading(""), verdict: kit.Paragraph(""), steps: kit.Remark(""), finish: w.actions.finish.button("Complete open choices", nil),
		status: kit.NewChoice(tree.Statuses, tree.Status.Title, w.setStatus),
		fields: map[sheet.Field]*kit.Field{
			sheet.Name: kit.NewField("Optional"), sheet.Duration: kit.NewField("Such as 15m"),
			sheet.Description: kit.NewArea("Description", 2), sheet.Expected: kit.NewArea("Expected result of this test only", 2),
			sheet.Tester: kit.NewField(""), sheet.Date: kit.NewField(""), sheet.Defect: kit.NewField(""), sheet.Comment: kit.NewArea("Comment", 2),
		},
	}
	for field, entry := range in.fields {
		entry.OnCommit = func(text string) {
			ids := w.editor.State().Tests
			if field == sheet.Name {
				ids = []tree.TestID{in.id}
			}
			w.Do(edit.SetField(ids, field, text))
		}
	}
	in.pinned = kit.NewCheck("Pinned: keep in new suites", func(pinned bool) { w.Do(edit.Pin(w.editor.State().Tests, pinned)) })
	in.added = kit.NewPainted(fyne.NewSize(0, 300), in.paintAdded)
	in.finish.Importance = widget.MediumImportance
	rows := func(f form, fields ...sheet.Field) fyne.CanvasObject {
		for _, field := range fields {
			f.row(string(field), in.fields[field])
		}
		return f.Container
	}
	result := newForm()
	result.row(string(sheet.Status), in.status.Select)
	in.content = container.NewVBox(in.heading, rows(newForm(), sheet.Name, sheet.Duration), in.pinned, in.verdict, in.finish,
		widget.NewSeparator(), in.steps, in.fields[sheet.Expected],
		rows(result, sheet.Tester, sheet.Date, sheet.Defect), in.fields[sheet.Comment], widget.NewSeparator(), in.fields[sheet.Description], in.added)
	return in
}

func (in *testInspector) fill(at int) {
	state := in.window.editor.State()
	tests := state.CurrentSuite().Tests
	test := tests[at]
	heading := fmt.Sprintf("Test %s, number %d of %d", test.ID, at+1, len(tests))
	if more := len(state.Tests) - 1; more > 0 {
		heading = fmt.Sprintf("Test %s, and %d more selected", test.ID, more)
	}
	kit.Say(in.heading, heading, false)
	for field, entry := range in.fields {
		entry.Load(field.Text(test))
	}
	in.fields[sheet.Duration].Hint(cmp.Or(tree.FormatDuration(state.Doc.Duration), "Such as 15m"))
	in.status.Set(test.Result.Status)
	in.pinned.Set(test.Pinned)
	var steps, expected string
	if s, err := script.New(state.Doc, state.Index); err == nil { // Problems tells of a fault
		steps = s.Steps(test)
		expected = s.Derived(test)
	}
	if former := sheet.Former.Text(test); former != "" {
		steps += "\nIt ran with what is no longer in the tree: " + former + "."
	}
	const longest = 600 // characters; the workbook has them all
	if runes := []rune(steps); len(runes) > longest {
		steps = string(runes[:longest]) + "…"
	}
	kit.Say(in.steps, strings.TrimSpace(steps+"\nExpected: "+cmp.Or(test.Expected, expected)), false)
	kit.ShowIf(in.steps, steps+expected != "")
}

func (in *testInspector) update(at int, change editor.Change) {
	e := in.window.editor
	test := e.Tests()[at]
	inspection := e.Insights.Inspection
	in.id = test.ID
	if change.Has(editor.SelectionChanged) {
		in.fill(at)
	}
	if inspection == nil || at >= inspection.Coverage.Tests() {
		kit.Say(in.verdict, "", false)
		in.added.Refresh()
		return
	}
	c, fault := inspection.Coverage, inspection.Violations[test.ID]
	verdict := fmt.Sprintf("It adds %s and %s, which makes %s.", wording.Count(c.Steps[at+1].Count-c.Steps[at].Count, c.Noun()),
		analysis.Percent(c.WeightCoverage(at+1)-c.WeightCoverage(at), 1), analysis.Percent(c.WeightCoverage(at+1), 1))
	if fault != "" {
		verdict = "This test is invalid, and covers nothing: " + fault + "."
	} else if c.Steps[at+1] == c.Steps[at] {
		verdict = "It adds nothing to the tests before it."
	}
	kit.Say(in.verdict, verdict, fault != "")
	kit.ShowIf(in.finish, inspection.Unfinished[test.ID] && !test.Result.Status.IsExecuted())
	in.added.Refresh()
}

func (in *testInspector) paintAdded(p paint.Painter, area paint.Rect) {
	const left, shareWidth, lineHeight = 6, 48, 15
	palette, y := kit.Palette(), float32(8)
	for i, combination := range in.window.editor.Insights.Added {
		if i == 0 {
			p.Text("The heaviest that it adds", paint.Point{X: left, Y: y}, paint.Label{Font: kit.Head, Color: palette.Faint})
			y += lineHeight + 6
		}
		p.Text(diagram.Percent(combination.Share), paint.Point{X: left, Y: y}, paint.Label{Font: kit.Small, Color: palette.Faint})
		for _, line := range kit.Measure.Wrap(combination.Text, kit.Small, area.W-left-shareWidth, 2) {
			p.Text(line, paint.Point{X: left + shareWidth, Y: y}, paint.Label{Font: kit.Small, Color: palette.Ink})
			y += lineHeight
		}
		y += 4
	}
}
