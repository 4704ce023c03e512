package xlsx

import (
	"fmt"
	"math"
	"regexp"
	"strings"

	"github.com/xuri/excelize/v2"

	"espalier/export/chartdata"
)

var chartFont = excelize.Font{Family: fontFamily, Color: ink, Size: 9}

// addChart fills an area with a chart, and goes on below it.
func (p *page) addChart(cells area, description string, chart *excelize.Chart) {
	// excelize finds the last row of a chart by this measure, which is not that of the screen.
	rowPixels := int(math.Ceil(rowHeight * 4 / 3.4))
	chart.Dimension = excelize.ChartDimension{
		Width:  uint(sum(p.widths[cells.first.column-1:cells.last.column]) - 1),
		Height: uint((cells.last.row-cells.first.row+1)*rowPixels - 1),
	}
	chart.Format.AltText, chart.Fill, chart.Border = description, solid(white), excelize.LineOptions{Type: excelize.LineNone}
	p.check(p.file.AddChart(p.name, cells.first.String(), chart))
	p.charts++
	p.mendChart(chart.XAxis.MajorUnit)
	p.skipTo(cells.last.row + 1)
}

// curveChart plots coverage against the number of tests run.
func curveChart(tests int, series []excelize.ChartSeries) *excelize.Chart {
	step := float64(chartdata.TickStep(tests, 15))
	return &excelize.Chart{
		Type: excelize.Scatter, Series: series,
		Legend: excelize.ChartLegend{Position: "bottom", Font: &chartFont},
		XAxis: excelize.ChartAxis{
			Font: chartFont, Title: excelize.ChartTitle{Paragraph: []excelize.RichTextRun{{Text: "Tests run", Font: &chartFont}}},
			Minimum: new(0.0), Maximum: new(step * math.Ceil(float64(tests)/step)), MajorUnit: step,
			NumFmt: excelize.ChartNumFmt{CustomNumFmt: countFormat},
		},
		YAxis: excelize.ChartAxis{
			Font: chartFont, MajorGridLines: true, Minimum: new(0.0), Maximum: new(1.0), MajorUnit: 0.1,
			NumFmt: excelize.ChartNumFmt{CustomNumFmt: "0%"},
		},
	}
}

// stroke is how a line is drawn.
type stroke struct {
	color  string
	width  float64
	dash   excelize.LineDashType
	dotted bool
}

// line plots two areas of the page against each other, under the name in a cell.
func (p *page) line(name place, x, y area, s stroke) excelize.ChartSeries {
	series := excelize.ChartSeries{
		Name: name.on(p.name), Categories: x.on(p.name), Values: y.on(p.name),
		Line: excelize.LineOptions{Type: excelize.LineSolid, Width: s.width, Dash: s.dash}, Fill: solid(s.color),
		Marker: excelize.ChartMarker{Symbol: "none", Fill: solid(s.color), Border: excelize.LineOptions{Type: excelize.LineNone}},
	}
	if s.dotted {
		series.Marker.Symbol, series.Marker.Size = "circle", 6
	}
	return series
}

var (
	textualX      = regexp.MustCompile(`<xVal><strRef>(<f>[^<]*</f>)</strRef>`)
	categoryParts = regexp.MustCompile(`<auto .*?</noMultiLvlLbl>`)
)

// mendChart corrects the latest chart. excelize writes the x axis of a scatter chart as one of texts,
// which is against the standard and loses its step, and leaves Excel to make up a title.
func (b *workbook) mendChart(xStep float64) {
	path := fmt.Sprintf("xl/charts/chart%d.xml", b.charts)
	part, _ := b.file.Pkg.Load(path)
	markup, _ := part.([]byte) // which is missing only after an error
	markup = textualX.ReplaceAll(markup, []byte("<xVal><numRef>$1</numRef>"))
	markup = categoryParts.ReplaceAll(markup, fmt.Appendf(nil, `<crossBetween val="midCat"/><majorUnit val="%.0f"/>`, xStep))
	b.file.Pkg.Store(path, []byte(strings.NewReplacer(
		`"between"`, `"midCat"`, `"smoothMarker"`, `"lineMarker"`, "<chart>", `<chart><autoTitleDeleted val="1"/>`,
	).Replace(string(markup))))
}
