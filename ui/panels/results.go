package panels

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/layout"

	"espalier/draw/paint"
	"espalier/ui/charts"
	"espalier/ui/editor"
	"espalier/ui/kit"
)

// resultsView shows how far the suite has been run, beside the suspects of its failures.
type resultsView struct {
	editor    *editor.Editor
	content   *fyne.Container
	curve     *charts.Progress
	heading   *kit.Painted
	suspects  *kit.Rows
	side      fyne.CanvasObject
	unsettled *unsettledBar
	verdict   *verdictView
	nextStep  *nextStepView
}

func newResultsView(e *editor.Editor, buttons Buttons) *resultsView {
	v := &resultsView{editor: e, curve: charts.NewProgress(), unsettled: newUnsettledBar(e, buttons)}
	v.heading = kit.NewPainted(fyne.NewSize(0, 24), v.paintHeading)
	v.suspects = kit.NewRows(36, func() int { return len(e.Insights.Failures.Suspects) }, v.paintSuspect)
	v.suspects.Empty = func() string { return e.Insights.Failures.Note() }
	v.suspects.OnPress = func(row int, _ paint.Point, _ *desktop.MouseEvent) {
		e.SelectNodes(e.Insights.Failures.Suspects[row].Classes...)
	}
	v.side = kit.AtLeast(290, 0, container.NewBorder(v.heading, nil, nil, nil, v.suspects))
	v.verdict = newVerdictView(e)
	v.nextStep = newNextStepView(e)
	top := container.New(layout.NewCustomPaddedVBoxLayout(0), v.unsettled.content, v.verdict, v.nextStep)
	v.content = container.NewBorder(top, nil, nil, v.side, v.curve)
	return v
}

func (v *resultsView) update(notice string) {
	inspection := v.editor.Insights.Inspection
	v.curve.Progress = nil
	v.curve.Notice = notice
	if inspection != nil && inspection.Progress.Counts.HasResults() {
		v.curve.Progress = &inspection.Progress
	}
	kit.ShowIf(v.side, inspection != nil && inspection.HasFailures())
	v.unsettled.update()
	v.verdict.update()
	v.nextStep.update()
}

func (v *resultsView) paintHeading(p paint.Painter, area paint.Rect) {
	p.Box(area, paint.Shape{Fill: kit.Palette().Paper})
	label := paint.Label{Font: kit.Head, Color: kit.Palette().Danger}
	kit.FitText(p, v.editor.Insights.Failures.Heading(), paint.Point{X: 8, Y: area.Center().Y}, area.W-8, label)
}

func (v *resultsView) paintSuspect(p paint.Painter, row int, area paint.Rect) {
	const left = 8
	failures := v.editor.Insights.Failures
	suspect := failures.Suspects[row]
	palette := kit.Palette()
	width := area.W - left - kit.ScrollerWidth
	p.Line(paint.Point{X: left, Y: area.Y}, paint.Point{X: area.W, Y: area.Y}, 1, palette.Ruling)
	kit.FitText(p, suspect.Text, paint.Point{X: left, Y: area.Y + 11}, width, kit.Ink(kit.Body))
	failedIn := "Failed in " + failures.FailedIn(suspect)
	kit.FitText(p, failedIn, paint.Point{X: left, Y: area.Y + 26}, width, kit.Faint(kit.Small))
}
