package xlsx

import (
	"fmt"
	"slices"

	"github.com/xuri/excelize/v2"

	"espalier/analysis"
	"espalier/draw/paint"
	"espalier/internal/wording"
)

// chartRows is the height of a chart of curves.
const chartRows = 16

// markColors has one for each of the marked levels.
var markColors = []string{"D9A441", "C96A2B", "9C2F4F"}

// writeCoverage plots points that are on the sheet itself, since testers reorder the Tests sheet.
func (b *workbook) writeCoverage() {
	p := b.newPortrait(coverageSheet)
	c := b.Coverage.ByState()
	p.write(titleLook, c.Title())
	p.write(paragraphLook.bolder(), b.Coverage.Summary())
	p.write(noteLook, p.curveNote())
	if c.Tests() == 0 {
		p.finish()
		return
	}
	curveArea := p.reserveChart()
	p.writeMilestones(analysis.UsualLevels, analysis.Series{Name: "This suite", Coverage: c})
	compared := b.ComparisonWithSuite()
	var comparisonArea area
	if len(compared) > 0 {
		p.heading("The methods compared")
		p.write(noteLook, "Suites for the same tree and weights. "+
			"The sooner a curve rises, the less is lost if testing stops early. "+analysis.ComparisonNote(c))
		comparisonArea = p.reserveChart()
		p.writeMilestones(analysis.ComparedLevels, compared...)
	}
	p.writeUntested()
	b.limitPrinting(p.name, place{len(p.widths), p.next() - 1})

	p.heading("The points of the charts")
	lines := p.writeCurves(ownCurves(c))
	lines = append(lines, p.writeMarks()...)
	p.addChart(curveArea, c.Title(), curveChart(p.runHeader(), c.Charted(), lines))
	if len(compared) > 0 {
		lines = p.writeCurves(methodCurves(compared))
		tests := max(analysis.ComparedTests(compared), 1)
		p.addChart(comparisonArea, "The methods compared", curveChart(p.runHeader(), tests, lines))
	}
	p.finish()
}

// runHeader says what the x axis of the curves counts.
func (p *page) runHeader() string {
	if p.Coverage.ByState().Unit() == "state" {
		return "States run"
	}
	return "Tests run"
}

func (p *page) curveNote() string {
	c := p.Coverage.ByState()
	note := fmt.Sprintf("Each point counts a %s together with all those before it, whatever their results.", c.Unit())
	if !c.IsWeighted() {
		note += fmt.Sprintf(" No weights were used, so all %s are equally important.", c.Nouns())
	}
	if c.Charted() < c.Tests() {
		note += fmt.Sprintf(" The chart ends early, because no %s after the first %s adds a %s.",
			c.Unit(), wording.Number(c.Useful()), c.Noun())
	}
	return note
}

func (p *page) reserveChart() area {
	cells := area{place{1, p.next()}, place{len(p.widths), p.next() + chartRows - 1}}
	p.skipTo(cells.last.row + 2)
	return cells
}

func (p *page) writeMilestones(levels []float64, suites ...analysis.Series) {
	const span = 2
	header := []cell{headerLook.text(analysis.NeedsHeading(suites)).across(span)}
	for _, title := range analysis.NeedHeaders(suites, levels) {
		header = append(header, headerLook.atRight().text(title))
	}
	p.add(header...)
	for i, needs := range analysis.TestsNeeded(suites, levels) {
		row := []cell{textLook.text(suites[i].Name).across(span)}
		for _, need := range needs {
			reach := numberLook.in(grey).text("not reached")
			if need.Tests > 0 {
				reach = countLook.count(need.Tests)
			}
			row = append(row, reach)
		}
		p.add(row...)
	}
}

func (p *page) writeUntested() {
	if len(p.Untested) == 0 {
		return
	}
	if len(p.Comparison) > 0 {
		p.breakPage() // two charts have filled the page
	}
	if p.Progress.Counts.HasResults() {
		p.heading(fmt.Sprintf("The most important %s in no executed test, at the export", p.Coverage.Nouns()))
	} else {
		p.heading(fmt.Sprintf("The most important %s in no test", p.Coverage.Nouns()))
	}
	const smallestShown = 0.0001 // the least that the format 0.00% can show
	span := len(p.widths) - 1
	p.add(headerLook.text("Classes").across(span), headerLook.atRight().text("Weight"))
	for _, gap := range p.Untested {
		weight := numberLook.as("0.00%").number(gap.Share)
		if gap.Share < smallestShown {
			weight = numberLook.text("< 0.01%")
		}
		p.add(textLook.text(gap.Text).across(span), weight)
	}
}

// curve is a line of a chart, from no test to so many.
type curve struct {
	name  string
	tests int
	share func(tests int) float64
	stroke
}

func ownCurves(c analysis.Coverage) []curve {
	const maxDots = 40 // more would hide the line
	thick := stroke{color: green, width: 2.25, dotted: c.Charted() <= maxDots}
	curves := []curve{{"Weight covered", c.Charted(), c.WeightCoverage, thick}}
	if c.IsWeighted() {
		thin := stroke{color: "9AA39E", width: 1.5}
		curves = append(curves, curve{"Share of " + c.Nouns(), c.Charted(), c.Coverage, thin})
	}
	return curves
}

func methodCurves(methods []analysis.Series) []curve {
	var curves []curve
	for i, method := range methods {
		line := stroke{color: hex(paint.Light.Series[i]), width: 1.75}
		curves = append(curves, curve{method.Name, method.Useful(), method.WeightCoverage, line})
	}
	return curves
}

func longest(curves []curve) int {
	return slices.MaxFunc(curves, func(a, b curve) int { return a.tests - b.tests }).tests
}

// plotted chooses the numbers of tests at which curves have a point. Curves bend most at the start.
func (p *page) plotted(curves []curve) []int {
	const growth = 40 // each point is 1/40 further than the last, which still looks smooth
	var counts []int
	for n := 0; n < longest(curves); n += max(1, n/growth) {
		counts = append(counts, n)
	}
	for _, c := range curves {
		counts = append(counts, c.tests)
	}
	for _, milestone := range p.Coverage.ByState().Milestones() {
		counts = append(counts, milestone.Tests)
	}
	slices.Sort(counts)
	return slices.Compact(counts)
}

// writeCurves adds a table of points, and returns its lines.
func (p *page) writeCurves(curves []curve) []excelize.ChartSeries {
	top := p.next()
	counts := p.plotted(curves)
	header := []cell{headerLook.atRight().text(p.runHeader())}
	var lines []excelize.ChartSeries
	for i, c := range curves {
		header = append(header, headerLook.atRight().text(c.name))
		last := top + 1 + slices.Index(counts, c.tests)
		x := columnArea(1, top+1, last)
		y := columnArea(i+2, top+1, last)
		lines = append(lines, p.line(place{i + 2, top}, x, y, c.stroke))
	}
	p.add(header...)
	for _, tests := range counts {
		row := []cell{countLook.count(tests)}
		for _, c := range curves {
			if tests <= c.tests {
				row = append(row, shareLook.number(shown(c.share(tests))))
			} else {
				row = append(row, shareLook.text(""))
			}
		}
		p.add(row...)
	}
	p.add()
	return lines
}

// writeMarks adds the corners of the lines that lead from a level to the curve, and down to its number of tests.
func (p *page) writeMarks() []excelize.ChartSeries {
	const x, y, name = 1, 2, 3
	var lines []excelize.ChartSeries
	c := p.Coverage.ByState()
	p.add(headerLook.atRight().text(p.runHeader()), headerLook.atRight().text("Level"),
		headerLook.text("Mark").across(2))
	for i, level := range analysis.MarkedLevels {
		first := p.next()
		corner := func(tests int, share float64, label string) {
			p.add(countLook.count(tests), shareLook.number(share), textLook.text(label).across(2))
		}
		reached := c.Milestones()
		if at := slices.IndexFunc(reached, func(m analysis.Milestone) bool { return m.Level == level }); at >= 0 {
			corner(0, level, reached[at].String())
			corner(reached[at].Tests, level, "")
			corner(reached[at].Tests, 0, "")
		} else {
			corner(0, level, analysis.Percent(level, 0)+" is not reached")
			corner(c.Charted(), level, "")
		}
		dashed := stroke{color: markColors[i], width: 1.25, dash: excelize.LineDashDash}
		xs := columnArea(x, first, p.next()-1)
		ys := columnArea(y, first, p.next()-1)
		lines = append(lines, p.line(place{name, first}, xs, ys, dashed))
	}
	p.add()
	return lines
}
