package panels

import (
	"cmp"
	"errors"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"espalier/analysis"
	"espalier/draw/paint"
	"espalier/internal/wording"
	"espalier/tree"
	"espalier/tree/edit"
	"espalier/ui/charts"
	"espalier/ui/editor"
	"espalier/ui/kit"
	"espalier/ui/parts"
)

// CoverageHost is what the coverage panel needs of its window.
type CoverageHost interface {
	Buttons
	Do(edit.Edit) bool
	ShowHint(hint string)
	// TogglePair forbids two classes together, or allows them again.
	TogglePair(a, b tree.NodeID)
	// ExportFirst exports the first tests of the current suite.
	ExportFirst(tests int)
	// CoverageDivider returns the divider above the panel.
	CoverageDivider() *container.Split
}

// Coverage shows how much the first tests cover. One budget, a number of tests, serves all its pages.
type Coverage struct {
	Content fyne.CanvasObject

	editor *editor.Editor
	host   CoverageHost
	tabs   *kit.Tabs
	// A page that needs height has moved the divider from lowered to raised, unless that is zero.
	lowered, raised float64

	curve, comparison *charts.Curves
	matrix            *charts.Matrix
	gaps              *kit.Rows
	results           *resultsView
	trend             *charts.Trend

	bar         *fyne.Container
	caption     *kit.Painted
	slider      *widget.Slider
	cut, export *widget.Button
	// overTime is offered once it is known how long tests take.
	overTime *kit.Check
	// forBudget and forResults are the controls at the right end of the bar.
	forBudget, forResults *fyne.Container
}

const (
	curvePage = iota
	comparisonPage
	pairsPage
	gapsPage
	resultsPage
	trendPage
)

// NewCoverage returns the coverage panel.
func NewCoverage(e *editor.Editor, host CoverageHost) *Coverage {
	c := &Coverage{
		editor:     e,
		host:       host,
		curve:      charts.NewCurves(),
		comparison: charts.NewCurves(),
		matrix:     charts.NewMatrix(),
		results:    newResultsView(e, host),
		trend:      charts.NewTrend(),
	}
	c.curve.OnBudget = e.SetBudget
	c.matrix.OnHover = host.ShowHint
	c.matrix.OnPick = host.TogglePair
	c.gaps = parts.NewGapList(c.listedGaps)
	c.gaps.OnPress = func(row int, _ paint.Point, _ *desktop.MouseEvent) {
		e.SelectNodes(c.listedGaps()[row].Classes...)
	}
	c.gaps.Empty = func() string { return c.notice("These tests cover everything.") }
	c.tabs = kit.NewTabs(
		kit.Page{Title: "Coverage", Content: c.curve},
		kit.Page{Title: "Compare", Content: c.comparison},
		kit.Page{Title: "Pairs", Content: c.matrix},
		kit.Page{Title: "Gaps", Content: c.gaps},
		kit.Page{Title: "Results", Content: c.results.content},
		kit.Page{Title: "Trend", Content: c.trend})
	c.tabs.Bar.Objects[trendPage].Hide()
	c.tabs.OnShow = func(page int) {
		e.SetComparing(page == comparisonPage)
		e.SetReviewing(page == resultsPage || page == trendPage)
		c.makeRoom(page)
		c.showControls(page)
		c.Update(editor.CoverageChanged)
	}
	c.buildBar()
	c.Content = container.NewBorder(container.NewPadded(c.bar), nil, nil, nil, c.tabs.Pages)
	return c
}

func (c *Coverage) buildBar() {
	c.caption = kit.NewPainted(fyne.Size{}, c.paintCaption)
	c.slider = widget.NewSlider(0, 1)
	c.slider.OnChanged = func(tests float64) { c.editor.SetBudget(int(tests)) }
	c.cut = kit.NewQuietButton("Keep only these", nil, c.keepOnlyBudget)
	c.export = kit.NewQuietButton("Export these…", nil, func() { c.host.ExportFirst(c.editor.Insights.Budget()) })
	c.overTime = kit.NewCheck("Over time", func(bool) { c.Update(editor.CoverageChanged) })
	c.overTime.Hide()
	c.forBudget = container.NewHBox(c.overTime, kit.AtLeast(90, 0, c.slider), c.cut, c.export)
	c.forResults = container.NewHBox(
		c.host.Button(MergeResults, "Merge…", nil),
		c.host.Button(ReorderRemaining, "Reorder the rest", nil),
		c.host.Button(AddFollowUps, "Add follow-ups", nil))
	c.forResults.Hide()
	c.bar = container.NewBorder(nil, nil, c.tabs.Bar, container.NewStack(c.forBudget, c.forResults), c.caption)
}

// ShowResults selects the page with the progress and the suspects.
func (c *Coverage) ShowResults() { c.tabs.Show(resultsPage) }

// RestoreDivider moves the divider back to where the user left it, if a page has raised it.
func (c *Coverage) RestoreDivider() { c.makeRoom(curvePage) }

func (c *Coverage) keepOnlyBudget() {
	if !c.editor.View().IsZero() {
		c.host.ShowHint("This keeps the first tests of the whole suite. " +
			"Close the filter and go back to the order of the suite first.")
		return
	}
	kept := c.editor.Insights.Budget()
	removed := len(c.editor.Tests()) - kept
	if c.host.Do(edit.CutSuite(kept)) {
		c.host.ShowHint("Removed the last " + wording.Count(removed, "test") + ". Undo brings them back.")
	}
}

func (c *Coverage) showControls(page int) {
	kit.ShowIf(c.forBudget, page == curvePage || page == pairsPage || page == gapsPage)
	kit.ShowIf(c.forResults, page == resultsPage)
	kit.ShowIf(c.cut, page == curvePage) // the other pages need the room for their captions
	kit.ShowIf(c.export, page == curvePage)
	c.bar.Refresh()
}

// dividerOffsets is where the divider above the panel goes for the pages that need height.
var dividerOffsets = map[int]float64{comparisonPage: 0.52, resultsPage: 0.52, trendPage: 0.52, pairsPage: 0.01}

// makeRoom raises the divider for a page, and lowers it again afterwards unless the user has moved it.
func (c *Coverage) makeRoom(page int) {
	split := c.host.CoverageDivider()
	if c.raised == 0 || split.Offset != c.raised {
		c.lowered = split.Offset
	}
	c.raised = dividerOffsets[page]
	if c.raised >= c.lowered {
		c.raised = 0
	}
	split.SetOffset(cmp.Or(c.raised, c.lowered))
}

// notice says why there is nothing to show, or returns otherwise.
func (c *Coverage) notice(otherwise string) string {
	insights := &c.editor.Insights
	problem, _ := errors.AsType[tree.Problem](insights.InspectionErr)
	switch _, ruleErr := c.editor.State().Doc.EnabledRules(); {
	case insights.InspectionErr != nil && ruleErr != nil:
		return "Coverage cannot be measured while a rule has an error. " + parts.Explain(ruleErr)
	case problem.Remedy == tree.ChangeGoal:
		return parts.Explain(problem) + ". Fix it with Suite › Goal of the suite."
	case insights.InspectionErr != nil:
		return "Coverage cannot be measured yet. " + parts.Explain(insights.InspectionErr)
	case insights.Inspection == nil:
		return "Measuring…"
	}
	return otherwise
}

// Update implements [Panel].
func (c *Coverage) Update(change editor.Change) {
	if !change.Has(editor.CoverageChanged | editor.RecordChanged | editor.DocumentChanged | editor.TermsChanged) {
		return
	}
	insights := &c.editor.Insights
	tests := 0
	budget := insights.Budget()
	c.curve.Series = nil
	if insights.Inspection != nil && insights.Inspection.Coverage.Tests() > 0 {
		c.curve.Series = []analysis.Series{{Coverage: insights.Inspection.Coverage}}
		tests = insights.Inspection.Coverage.Tests()
	}
	c.showTime()
	c.curve.Budget = budget
	c.curve.Notice = c.notice("Generate a suite to see how quickly it covers the combinations.")
	c.comparison.Series = insights.Comparison
	c.comparison.Notice = c.notice("Generating a suite with each method…")
	if insights.ComparisonErr != nil {
		c.comparison.Notice = parts.Explain(insights.ComparisonErr)
	}
	c.matrix.SoFar = insights.SoFar
	c.matrix.Notice = c.notice("")
	if value, most := float64(budget), float64(max(tests, 1)); value != c.slider.Value || most != c.slider.Max {
		c.slider.Value = value
		c.slider.Max = most
		c.slider.Refresh()
	}
	c.results.update(c.notice("No test counts as run yet. " +
		"Merge the workbooks that testers return, or add a run in the inspector."))
	c.updateTrend()
	hasTests := tests > 0
	kit.ShowIf(c.slider, hasTests)
	kit.EnableIf(c.cut, hasTests && budget < tests && !c.editor.IsReadOnly())
	kit.EnableIf(c.export, hasTests)
	c.caption.Refresh()
	c.tabs.Pages.Objects[c.tabs.Current()].Refresh()
}

// updateTrend offers the page only from the second round on.
func (c *Coverage) updateTrend() {
	c.trend.Trend = c.editor.Insights.Review.Trend
	c.trend.Notice = c.notice("The rounds that have results appear here.")
	hasRounds := len(c.editor.Rounds()) > 1
	if tab := c.tabs.Bar.Objects[trendPage]; tab.Visible() != hasRounds {
		kit.ShowIf(tab, hasRounds)
		c.bar.Refresh()
	}
	if !hasRounds && c.tabs.Current() == trendPage {
		c.ShowResults()
	}
}

func (c *Coverage) showTime() {
	var curve analysis.OverTime
	isKnown := false
	if in := c.editor.Insights.Inspection; in != nil && c.tabs.Current() == curvePage {
		curve, isKnown = in.OverTime()
	}
	c.curve.OverTime = nil
	if isKnown && c.overTime.Checked {
		c.curve.OverTime = &curve
	}
	if isKnown != c.overTime.Visible() {
		kit.ShowIf(c.overTime, isKnown)
		c.bar.Refresh()
	}
}

func (c *Coverage) listedGaps() []analysis.Combination {
	if standing := c.editor.Insights.SoFar; standing != nil {
		return standing.Gaps
	}
	return nil
}
