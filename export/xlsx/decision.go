package xlsx

import (
	"github.com/xuri/excelize/v2"

	"espalier/analysis"
	"espalier/internal/wording"
)

// writeDecision has what the report opens with. A workbook that is only handed out has none of it.
func (p *page) writeDecision() {
	if !p.Progress.Counts.HasResults() {
		return
	}
	const span, mostDefects = 2, 10
	fact := func(label cell, text string) { p.add(label.across(span), textLook.text(text).across(rest)) }
	p.add()
	if len(p.Verdict) == 0 {
		p.write(headingLook, "At the export")
	} else {
		p.write(headingLook.in(verdictColor(p.Verdict.IsMet())), p.Verdict.Headline()+", at the export")
	}
	for _, criterion := range p.Verdict {
		state := "Not met"
		if criterion.IsMet {
			state = "Met"
		}
		fact(textLook.bolder().in(verdictColor(criterion.IsMet)).text(state), criterion.String())
	}
	list := p.TestLister()
	for _, defect := range p.Open[:min(len(p.Open), mostDefects)] {
		fact(labelLook.text("Open failure"), describeDefect(defect, list(defect.Tests)))
	}
	if more := len(p.Open) - mostDefects; more > 0 {
		fact(labelLook.text("Open failure"), "and "+wording.Number(more)+" more")
	}
	if len(p.NextSteps) > 0 {
		fact(labelLook.text("Best next step"), p.NextSteps[0].String())
	}
}

func verdictColor(isMet bool) string {
	if isMet {
		return green
	}
	return red
}

func describeDefect(defect analysis.OpenDefect, tests string) string {
	const longestComment, namedTags = 200, 12
	if reason := wording.OneLine(defect.Defect + " " + defect.Comment); reason != "" {
		tests += ": " + wording.Clip(reason, longestComment)
	}
	if len(defect.Requirements) > 0 {
		tests += " (touches " + wording.List(defect.Requirements, namedTags, wording.OneLine) + ")"
	}
	return tests
}

// writeTrend has a row for each round, and charts of their coverage and their open failures side by side.
func (p *page) writeTrend() {
	if !p.Trend.HasChange() {
		return
	}
	const span, passed, executed, failures, criterion = 2, 3, 4, 5, 6
	p.breakPage()
	p.heading("Coverage and failures, round by round")
	p.write(paragraphLook, p.Trend.Summary())
	p.write(noteLook, p.Trend.Note())
	charts := p.reserveChart()
	top := p.next()
	header := []cell{headerLook.text("Round").across(span)}
	for _, title := range []string{"Passed", "Executed", "Open failures", "Criterion"} {
		header = append(header, headerLook.atRight().text(title))
	}
	if p.Trend.Level == 0 {
		header = header[:len(header)-1]
	}
	p.add(header...)
	for _, round := range p.Trend.Rounds {
		const longestName = 30 // on an axis
		p.add([]cell{
			textLook.text(wording.Clip(round.Short, longestName)).across(span),
			shareLook.number(shown(round.Passed)), shareLook.number(shown(round.Executed)),
			countLook.count(round.OpenFailures), shareLook.number(p.Trend.Level),
		}[:len(header)]...)
	}
	series := func(column int, s stroke) excelize.ChartSeries {
		return p.line(place{column, top}, columnArea(1, top+1, p.next()-1), columnArea(column, top+1, p.next()-1), s)
	}
	lines := []excelize.ChartSeries{
		series(executed, stroke{color: blue, width: 1.75, dotted: true}),
		series(passed, stroke{color: green, width: 2.25, dotted: true}),
	}
	if p.Trend.Level > 0 {
		lines = append(lines, series(criterion, stroke{color: markColors[0], width: 1.25, dash: excelize.LineDashDash}))
	}
	const lastOfCoverage = 5 // the column at which the first chart ends
	coverage := roundsChart(excelize.Line, lines...)
	coverage.YAxis = percentAxis(p.Trend.Floor())
	p.addChart(area{charts.first, place{lastOfCoverage, charts.last.row}}, "Coverage of each round", coverage)
	bars := roundsChart(excelize.Col, series(failures, stroke{color: red}))
	bars.Series[0].Line = excelize.LineOptions{}
	bars.PlotArea.ShowVal = true
	bars.YAxis = excelize.ChartAxis{None: true, Minimum: new(0.0)}
	p.addChart(area{place{lastOfCoverage + 1, charts.first.row}, charts.last}, "Open failures of each round", bars)
}

func roundsChart(kind excelize.ChartType, series ...excelize.ChartSeries) *excelize.Chart {
	return &excelize.Chart{
		Type:       kind,
		Series:     series,
		VaryColors: new(false),
		Legend:     excelize.ChartLegend{Position: "bottom", Font: &chartFont},
		XAxis:      excelize.ChartAxis{Font: chartFont},
	}
}
