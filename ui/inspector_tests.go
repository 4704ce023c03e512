package ui

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"espalier/export/chartdata"
	"espalier/internal/paint"
	"espalier/tree"
	"espalier/tree/edit"
	"espalier/tree/layout"
	"espalier/tree/sheet"
	"espalier/ui/editor"
	"espalier/ui/kit"
)

// testInspector shows a test: whether it is valid, and what it adds to those before it.
type testInspector struct {
	window           *Window
	content          *fyne.Container
	id               tree.TestID
	heading, verdict *widget.Label
	added            *kit.Sketch
	name, duration   *kit.Field
	pinned           *widget.Check
	finish           *widget.Button
}

func newTestInspector(w *Window) *testInspector {
	in := &testInspector{
		window: w, heading: kit.Heading(""), verdict: kit.Paragraph(""),
		name: kit.NewField("Optional"), duration: kit.NewField("Such as 15m, for reordering"), finish: w.actions.finish.button("Complete open choices", nil),
	}
	in.name.OnCommit = func(text string) { w.Do(edit.SetField([]tree.TestID{in.id}, sheet.Name, text)) }
	in.duration.OnCommit = func(text string) { w.Do(edit.SetField(w.editor.State().Tests, sheet.Duration, text)) }
	in.pinned = widget.NewCheck("Pinned: keep in new suites", func(pinned bool) { w.Do(edit.Pin(w.editor.State().Tests, pinned)) })
	in.added = kit.NewSketch(fyne.NewSize(0, 300), in.paintAdded)
	in.finish.Importance = widget.MediumImportance
	fields := newForm()
	fields.row("Name", in.name)
	fields.row("Duration", in.duration)
	in.content = container.NewVBox(in.heading, fields.Container, in.pinned, in.verdict, in.finish, in.added)
	return in
}

func (in *testInspector) update(at int, change editor.Change) {
	e := in.window.editor
	test, inspection := e.Tests()[at], e.Insights.Inspection
	if in.id = test.ID; change.Has(editor.SelectionChanged) {
		kit.Say(in.heading, fmt.Sprintf("Test %s, number %d of %d", test.ID, at+1, len(e.Tests())), false)
		in.name.Load(test.Name)
		in.duration.Load(tree.FormatDuration(test.Duration))
		kit.Check(in.pinned, test.Pinned)
	}
	if inspection == nil || at >= inspection.Coverage.Tests() {
		kit.Say(in.verdict, "", false)
		in.added.Refresh()
		return
	}
	c, fault := inspection.Coverage, inspection.Faults[test.ID]
	verdict := fmt.Sprintf("It adds %s and %s, which makes %s.", chartdata.Count(c.Steps[at+1].Count-c.Steps[at].Count, c.Noun()),
		chartdata.Percent(c.WeightCoverage(at+1)-c.WeightCoverage(at), 1), chartdata.Percent(c.WeightCoverage(at+1), 1))
	if fault != "" {
		verdict = "This test is invalid, and covers nothing: " + fault + "."
	} else if c.Steps[at+1] == c.Steps[at] {
		verdict = "It adds nothing to the tests before it."
	}
	kit.Say(in.verdict, verdict, fault != "")
	kit.ShowIf(in.finish, inspection.Unfinished[test.ID])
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
		p.Text(layout.Percent(combination.Share), paint.Point{X: left, Y: y}, paint.Label{Font: kit.Small, Color: palette.Faint})
		for _, line := range kit.Measure.Wrap(combination.Text, kit.Small, area.W-left-shareWidth, 2) {
			p.Text(line, paint.Point{X: left + shareWidth, Y: y}, paint.Label{Font: kit.Small, Color: palette.Ink})
			y += lineHeight
		}
		y += 4
	}
}
