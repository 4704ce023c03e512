package xlsx

import (
	"fmt"
	"math"
	"strconv"

	"github.com/xuri/excelize/v2"

	"espalier/export/chartdata"
	"espalier/tree"
)

// The Coverage sheet has its figures in the first two columns, and the chart beside them.
const (
	firstTableRow = 5
	chartAnchor   = "D5"
)

func (b *workbook) writeCoverage(table testTable) {
	b.fitToPageWidth(coverageSheet, 1)
	b.check(b.file.SetSheetView(coverageSheet, 0, &excelize.ViewOptions{ShowGridLines: new(false)}))
	b.check(b.file.SetColWidth(coverageSheet, "A", "B", 20))
	b.check(b.file.SetColWidth(coverageSheet, "C", "C", 3))
	b.check(b.file.SetRowHeight(coverageSheet, 1, 28))
	b.putText(1, 1, b.index.Root().Name, b.styles.title)
	b.putText(1, 2, b.coverage.Summary(), b.styles.subtitle)

	row := b.writeMilestones(firstTableRow)
	b.writeSettings(row + 1)
	note := "Run the tests in the order of their rank: each figure counts a test together with all those before it."
	if !b.coverage.IsWeighted() {
		note += fmt.Sprintf(" No weights were used, so all %s weigh the same.", b.coverage.Nouns())
	}
	b.putText(1, 3, note, b.styles.note)
	if len(b.suite.Tests) > 0 {
		b.check(b.file.AddChart(coverageSheet, chartAnchor, b.chart(table)))
	}
}

func (b *workbook) putText(column, row int, text string, style styleID) {
	b.checkText(text)
	cell := b.cellName(column, row)
	b.check(b.file.SetCellStr(coverageSheet, cell, text))
	b.check(b.file.SetCellStyle(coverageSheet, cell, cell, style))
}

func (b *workbook) putNumber(column, row int, number float64, style styleID) {
	cell := b.cellName(column, row)
	b.check(b.file.SetCellFloat(coverageSheet, cell, number, -1, 64))
	b.check(b.file.SetCellStyle(coverageSheet, cell, cell, style))
}

// writeMilestones returns the row after the last that it fills.
func (b *workbook) writeMilestones(row int) int {
	b.putText(1, row, "To reach", b.styles.header)
	b.putText(2, row, "Tests to run", b.styles.rightHeader)
	for _, milestone := range b.coverage.Milestones() {
		row++
		b.putNumber(1, row, milestone.Level, b.styles.level)
		b.putNumber(2, row, float64(milestone.Tests), b.styles.count)
	}
	return row + 1
}

func (b *workbook) writeSettings(row int) {
	b.putText(1, row, "Suite", b.styles.header)
	b.putText(2, row, b.suite.Name, b.styles.rightHeader)
	add := func(applies bool, label, value string) {
		if applies {
			row++
			b.putText(1, row, label, b.styles.label)
			b.putText(2, row, value, b.styles.fact)
		}
	}
	settings := b.suite.Settings
	add(settings.Method != "", "Method", settings.Method.Title())
	add(settings.Order != "" && settings.Order != tree.OrderNone, "Order", settings.Order.Title())
	add(true, "Strength", strconv.Itoa(b.coverage.Strength)+"-wise")
	add(true, "Weights", string(b.coverage.Weights))
	add(settings.MaxTests > 0, "Cut at", chartdata.Count(settings.MaxTests, "test"))
	add(settings.Coverage > 0, "Cut at", fmt.Sprintf("%g%% coverage", settings.Coverage))
}

func (b *workbook) chart(table testTable) *excelize.Chart {
	tests := len(b.suite.Tests)
	font := excelize.Font{Color: ink, Size: 10}
	label := func(text string, size float64) excelize.ChartTitle {
		return excelize.ChartTitle{Paragraph: []excelize.RichTextRun{{Text: text, Font: &excelize.Font{Color: ink, Size: size}}}}
	}
	step := float64(chartdata.TickStep(tests, 12))
	chart := &excelize.Chart{
		Type: excelize.Scatter, Title: label(b.coverage.Title(), 14), VaryColors: new(false),
		Dimension: excelize.ChartDimension{Width: 640, Height: 380},
		Legend:    excelize.ChartLegend{Position: "none"},
		XAxis: excelize.ChartAxis{
			Font: font, Title: label("Tests run", 10), MajorUnit: step,
			Minimum: new(0.0), Maximum: new(step * math.Ceil(float64(tests)/step)), NumFmt: excelize.ChartNumFmt{CustomNumFmt: "#,##0"},
		},
		YAxis: excelize.ChartAxis{
			Font: font, MajorGridLines: true, MajorUnit: 0.1,
			Minimum: new(0.0), Maximum: new(1.0), NumFmt: excelize.ChartNumFmt{CustomNumFmt: "0%"},
		},
	}
	for i, share := range table.shares {
		if share.charted {
			chart.Series = append(chart.Series, b.series(table.firstShare()+i, len(chart.Series) == 0))
		}
	}
	if len(chart.Series) > 1 {
		chart.Legend = excelize.ChartLegend{Position: "bottom", Font: &font}
	}
	return chart
}

// series plots a column of the Tests sheet against the rank.
func (b *workbook) series(column int, main bool) excelize.ChartSeries {
	const mostMarkers = 40
	last := len(b.suite.Tests) + 1
	cells := func(column int) string {
		return fmt.Sprintf("%s!%s:%s", testsSheet, b.cellName(column, 2), b.cellName(column, last))
	}
	series := excelize.ChartSeries{
		Name: testsSheet + "!" + b.cellName(column, 1), Categories: cells(1), Values: cells(column),
		Line:   excelize.LineOptions{Type: excelize.LineSolid, Dash: excelize.LineDashDash, Width: 1.25},
		Fill:   solid(grey),
		Marker: excelize.ChartMarker{Symbol: "none"},
	}
	if main {
		series.Line, series.Fill = excelize.LineOptions{Type: excelize.LineSolid, Width: 2.25}, solid(green)
		if len(b.suite.Tests) <= mostMarkers {
			series.Marker = excelize.ChartMarker{Symbol: "circle", Size: 6, Fill: solid(green), Border: excelize.LineOptions{Type: excelize.LineNone}}
		}
	}
	return series
}
