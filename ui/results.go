package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"

	"espalier/draw/paint"
	"espalier/format/sheet"
	"espalier/tree"
	"espalier/tree/edit"
	"espalier/ui/charts"
	"espalier/ui/kit"
)

func (w *Window) hasResults() bool {
	inspection := w.editor.Insights.Inspection
	return w.canWorkOnSuite() && inspection != nil && inspection.Progress.Counts.HasResults()
}

func (w *Window) resultActions(a *actions) []*action {
	a.merge = w.act("Merge results from workbooks…", w.chooseResults).key(ctrl(fyne.KeyM)).when(w.canWorkOnSuite)
	for i, status := range tree.Statuses {
		a.statuses = append(a.statuses, w.act("Mark as "+status.Title(), func() { w.setStatus(status) }).
			boardKey(ctrlShift(fyne.KeyName(rune('0'+i)))).when(w.hasTests))
	}
	a.followUp = w.act("Add follow-up tests", w.addFollowUps).
		when(func() bool { return w.isFree() && len(w.editor.Insights.Failures.Suspects) > 0 })
	a.reorderRemaining = w.act("Reorder the remaining tests", func() { w.editor.ReorderRemaining(w.showNewSuite) }).when(w.hasResults)
	clearAll := w.act("Clear all results", func() {
		if w.Do(edit.ClearResults()) {
			w.Advise("Cleared the results of this suite. Undo brings them back.")
		}
	}).when(w.hasResults)
	list := append([]*action{a.merge, w.act("Show progress and suspects", w.showResults), nil}, a.statuses...)
	return append(list, nil, a.followUp, a.reorderRemaining, clearAll)
}

func (w *Window) addFollowUps() {
	if failures := w.editor.Insights.Failures; failures.FollowUps > 0 {
		w.editor.AddFollowUps(w.report)
	} else {
		w.ask("No follow-up test is needed", "The results, or the follow-ups that are still to be run, tell the suspects apart as far as the rules allow. The likeliest is "+failures.Suspects[0].Text+".")
	}
}

func (w *Window) setStatus(status tree.Status) {
	w.Do(edit.SetField(w.editor.State().Tests, sheet.Status, string(status)))
}

func (w *Window) showResults() {
	w.showPanel(w.splits.coverage, w.coverage.content, true)
	w.coverage.tabs.Show(resultsPage)
}

// resultsView shows how far the suite has been run, beside the suspects of its failures.
type resultsView struct {
	window   *Window
	content  *fyne.Container
	curve    *charts.Progress
	heading  *kit.Painted
	suspects *kit.Rows
	side     fyne.CanvasObject
}

func newResultsView(w *Window) *resultsView {
	v := &resultsView{window: w, curve: charts.NewProgress()}
	v.heading = kit.NewPainted(fyne.NewSize(0, 24), v.paintHeading)
	v.suspects = kit.NewRows(36, func() int { return len(w.editor.Insights.Failures.Suspects) }, v.paintSuspect)
	v.suspects.Empty = func() string { return w.editor.Insights.Failures.Remark() }
	v.suspects.OnPress = func(row int, _ paint.Point, _ *desktop.MouseEvent) {
		w.editor.SelectNodes(w.editor.Insights.Failures.Suspects[row].Classes...)
	}
	v.side = kit.AtLeast(290, 0, container.NewBorder(v.heading, nil, nil, nil, v.suspects))
	v.content = container.NewBorder(nil, nil, nil, v.side, v.curve)
	return v
}

func (v *resultsView) update(notice string) {
	inspection := v.window.editor.Insights.Inspection
	v.curve.Progress, v.curve.Notice = nil, notice
	if inspection != nil && inspection.Progress.Counts.HasResults() {
		v.curve.Progress = &inspection.Progress
	}
	kit.ShowIf(v.side, v.curve.Progress != nil && v.curve.Progress.Counts[tree.Failed] > 0)
}

func (v *resultsView) paintHeading(p paint.Painter, area paint.Rect) {
	p.Box(area, paint.Shape{Fill: kit.Palette().Paper})
	p.Text(v.window.editor.Insights.Failures.Heading(), paint.Point{X: 8, Y: area.Center().Y}, paint.Label{Font: kit.Head, Color: kit.Palette().Danger})
}

func (v *resultsView) paintSuspect(p paint.Painter, row int, area paint.Rect) {
	const left = 8
	failures := v.window.editor.Insights.Failures
	suspect := failures.Suspects[row]
	palette := kit.Palette()
	width := area.W - left - kit.ScrollerWidth
	p.Line(paint.Point{X: left, Y: area.Y}, paint.Point{X: area.W, Y: area.Y}, 1, palette.Ruling)
	p.Text(kit.Measure.Shorten(suspect.Text, kit.Body, width), paint.Point{X: left, Y: area.Y + 11}, paint.Label{Font: kit.Body, Color: palette.Ink})
	p.Text(kit.Measure.Shorten("Failed in "+failures.FailedIn(suspect), kit.Small, width), paint.Point{X: left, Y: area.Y + 26}, paint.Label{Font: kit.Small, Color: palette.Faint})
}
