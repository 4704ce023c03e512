package ui

import (
	"cmp"
	"errors"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"espalier/analysis"
	"espalier/draw/diagram"
	"espalier/draw/paint"
	"espalier/engine/space"
	"espalier/internal/wording"
	"espalier/tree"
	"espalier/tree/edit"
	"espalier/ui/charts"
	"espalier/ui/editor"
	"espalier/ui/kit"
	"espalier/workflow"
)

// coveragePanel shows how much the first tests cover. One budget, a number of tests, serves all its pages.
type coveragePanel struct {
	window  *Window
	content fyne.CanvasObject
	tabs    *kit.Tabs
	// A page that needs height has moved the divider from lowered to raised, unless that is zero.
	lowered, raised float64

	curve, comparison *charts.Curves
	matrix            *charts.Matrix
	gaps              *kit.Rows
	results           *resultsView

	bar         *fyne.Container
	caption     *kit.Painted
	slider      *widget.Slider
	cut, export *widget.Button
	// forBudget and forResults are the controls at the right end of the bar.
	forBudget, forResults *fyne.Container
}

const (
	curvePage = iota
	comparisonPage
	pairsPage
	gapsPage
	resultsPage
)

func newCoveragePanel(w *Window) *coveragePanel {
	e := w.editor
	c := &coveragePanel{window: w, curve: charts.NewCurves(), comparison: charts.NewCurves(), matrix: charts.NewMatrix(), results: newResultsView(w)}
	c.curve.OnBudget = e.SetBudget
	c.matrix.OnHover = func(pair string) { w.status.say(pair, false) }
	c.matrix.OnPick = func(a, b tree.NodeID) { e.SelectNodes(a, b) }
	c.gaps = kit.NewRows(22, func() int { return len(c.listedGaps()) }, func(p paint.Painter, row int, area paint.Rect) { paintGap(p, c.listedGaps(), row, area) })
	c.gaps.OnPress = func(row int, _ paint.Point, _ *desktop.MouseEvent) { e.SelectNodes(c.listedGaps()[row].Classes...) }
	c.gaps.Empty = func() string { return c.notice("These tests cover everything.") }
	c.tabs = kit.NewTabs(kit.Page{Title: "Coverage", Content: c.curve}, kit.Page{Title: "Compare", Content: c.comparison},
		kit.Page{Title: "Pairs", Content: c.matrix}, kit.Page{Title: "Gaps", Content: c.gaps}, kit.Page{Title: "Results", Content: c.results.content})
	c.tabs.OnShow = func(page int) {
		e.SetComparing(page == comparisonPage)
		c.makeRoom(page)
		c.showControls(page)
		c.Update(editor.CoverageChanged)
	}
	c.caption = kit.NewPainted(fyne.Size{}, c.paintCaption)
	c.slider = widget.NewSlider(0, 1)
	c.slider.OnChanged = func(tests float64) { e.SetBudget(int(tests)) }
	c.cut = &widget.Button{Text: "Keep only these", Importance: widget.LowImportance, OnTapped: c.keepOnlyBudget}
	c.export = &widget.Button{Text: "Export these…", Importance: widget.LowImportance, OnTapped: func() { w.export(e.Insights.Budget()) }}
	c.forBudget = container.NewHBox(kit.AtLeast(90, 0, c.slider), c.cut, c.export)
	c.forResults = container.NewHBox(w.actions.merge.button("Merge…", nil), w.actions.reorderRemaining.button("Reorder the rest", nil), w.actions.followUp.button("Add follow-ups", nil))
	c.forResults.Hide()
	c.bar = container.NewBorder(nil, nil, c.tabs.Bar, container.NewStack(c.forBudget, c.forResults), c.caption)
	c.content = container.NewBorder(container.NewPadded(c.bar), nil, nil, nil, c.tabs.Pages)
	return c
}

func (c *coveragePanel) keepOnlyBudget() {
	w := c.window
	if kept, all := w.editor.Insights.Budget(), len(w.editor.Tests()); w.Do(edit.CutSuite(kept)) {
		w.Advise("Removed the last " + wording.Count(all-kept, "test") + ". Undo brings them back.")
	}
}

func (c *coveragePanel) showControls(page int) {
	kit.ShowIf(c.forBudget, page != resultsPage && page != comparisonPage)
	kit.ShowIf(c.forResults, page == resultsPage)
	kit.ShowIf(c.cut, page == curvePage) // the other pages need the room for their captions
	kit.ShowIf(c.export, page == curvePage)
	c.bar.Refresh()
}

// raisedFor is where the divider above the panel goes for the pages that need height.
var raisedFor = map[int]float64{comparisonPage: 0.52, resultsPage: 0.56, pairsPage: 0.01}

// makeRoom raises the divider for a page, and lowers it again afterwards unless the user has moved it.
func (c *coveragePanel) makeRoom(page int) {
	split := c.window.splits.coverage
	if c.raised == 0 || split.Offset != c.raised {
		c.lowered = split.Offset
	}
	c.raised = raisedFor[page]
	if c.raised >= c.lowered {
		c.raised = 0
	}
	split.SetOffset(cmp.Or(c.raised, c.lowered))
}

// notice says why there is nothing to show, or else gives otherwise.
func (c *coveragePanel) notice(otherwise string) string {
	insights := &c.window.editor.Insights
	switch _, faultyRule := c.window.editor.State().Doc.EnabledRules(); {
	case insights.Obstacle != nil && faultyRule != nil:
		return "Coverage cannot be measured while a rule is faulty. " + explain(faultyRule)
	case insights.Obstacle != nil:
		return "Coverage cannot be measured yet. " + explain(insights.Obstacle)
	case insights.Inspection == nil:
		return "Measuring…"
	}
	return otherwise
}

// explain words an error for a panel, where its place in some file is beside the point.
func explain(err error) string {
	if errors.As(err, new(*space.ContradictionError)) {
		return "No test can satisfy the rules. Problems names the ones at fault."
	}
	if problem, ok := errors.AsType[tree.Problem](err); ok {
		return sentence(problem.Message)
	}
	return sentence(err.Error())
}

// Update implements [panel].
func (c *coveragePanel) Update(change editor.Change) {
	if !change.Has(editor.CoverageChanged | editor.DocumentChanged | editor.TermsChanged) {
		return
	}
	insights := &c.window.editor.Insights
	tests, budget := 0, insights.Budget()
	c.curve.Series = nil
	if insights.Inspection != nil && insights.Inspection.Coverage.Tests() > 0 {
		c.curve.Series = []analysis.Series{{Coverage: insights.Inspection.Coverage}}
		tests = insights.Inspection.Coverage.Tests()
	}
	c.curve.Budget, c.curve.Notice = budget, c.notice("Generate a suite to see how quickly it covers the combinations.")
	c.comparison.Series, c.comparison.Notice = insights.Comparison, c.notice("Generating a suite with each method…")
	if insights.ComparisonObstacle != nil {
		c.comparison.Notice = explain(insights.ComparisonObstacle)
	}
	c.matrix.Standing, c.matrix.Notice = insights.Standing, c.notice("")
	if value, most := float64(budget), float64(max(tests, 1)); value != c.slider.Value || most != c.slider.Max {
		c.slider.Value, c.slider.Max = value, most
		c.slider.Refresh()
	}
	c.results.update(c.notice("No test has a result yet. Merge the workbooks that testers return, or set a test's status in the inspector."))
	applies := tests > 0
	kit.ShowIf(c.slider, applies)
	kit.EnableIf(c.cut, applies && budget < tests)
	kit.EnableIf(c.export, applies)
	c.caption.Refresh()
	c.tabs.Pages.Objects[c.tabs.Current()].Refresh()
}

func (c *coveragePanel) paintCaption(p paint.Painter, area paint.Rect) {
	inspection := c.window.editor.Insights.Inspection
	if inspection == nil {
		return
	}
	at := paint.Point{X: 12, Y: area.Center().Y}
	label := paint.Label{Font: kit.Small, Color: kit.Palette().Faint}
	text := inspection.Coverage.Title()
	tests := wording.Count(c.window.editor.Insights.Budget(), "test")
	switch c.tabs.Current() {
	case pairsPage:
		for _, key := range []struct {
			state workflow.PairState
			title string
		}{{workflow.Covered, "in " + tests}, {workflow.Uncovered, "missing"}, {workflow.Excluded, "impossible"}} {
			p.Box(paint.Point{X: at.X + 6, Y: at.Y}.Around(7), paint.Shape{Fill: kit.Palette().Paper, Stroke: kit.Palette().Branch, Width: 1})
			charts.PaintPair(p, paint.Point{X: at.X + 6, Y: at.Y}.Around(6), key.state)
			p.Text(key.title, paint.Point{X: at.X + 17, Y: at.Y}, label)
			at.X += kit.Measure(key.title, label.Font) + 26
		}
		return
	case resultsPage:
		return
	case curvePage:
		e := c.window.editor
		if taken := workflow.TimeFor(e.State().Doc, e.Tests(), e.Insights.Budget()); taken > 0 {
			text = tests + " in " + tree.FormatDuration(taken.Round(time.Second))
		}
	case gapsPage:
		text = "The heaviest uncovered after " + tests
	}
	if room := area.W - at.X; room > 60 {
		p.Text(kit.Measure.Shorten(text, label.Font, room), at, label)
	}
}

func (c *coveragePanel) listedGaps() []analysis.Combination {
	if standing := c.window.editor.Insights.Standing; standing != nil {
		return standing.Gaps
	}
	return nil
}

func paintGap(p paint.Painter, gaps []analysis.Combination, row int, area paint.Rect) {
	const barLeft, barWidth, textLeft = 72, 70, 154
	palette, y := kit.Palette(), area.Center().Y
	p.Text(diagram.Percent(gaps[row].Share), paint.Point{X: barLeft - 8, Y: y}, paint.Label{Font: kit.Body, Color: palette.Faint, Align: paint.Right})
	p.Box(paint.Rect{X: barLeft, Y: y - 5, W: max(1, barWidth*float32(gaps[row].Share/gaps[0].Share)), H: 10}, paint.Shape{Fill: palette.Heat})
	p.Text(kit.Measure.Shorten(gaps[row].Text, kit.Body, area.W-textLeft-14), paint.Point{X: textLeft, Y: y}, paint.Label{Font: kit.Body, Color: palette.Ink})
}
