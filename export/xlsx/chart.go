package xlsx

import (
	"math"

	"github.com/xuri/excelize/v2"

	"espalier/analysis"
)

var chartFont = excelize.Font{Family: fontFamily, Color: ink, Size: 9}

const (
	// maxTicks is how many labels fit along the x axis.
	maxTicks = 15
	// dotSize makes a dot stand out from the thickest line.
	dotSize = 6
)

// addChart fills an area with a chart, and continues below it.
func (p *page) addChart(cells area, description string, chart *excelize.Chart) {
	// excelize finds the last row of a chart by this measure, which is not that of the screen.
	rowPixels := int(math.Ceil(rowHeight * 4 / 3.4))
	chart.Dimension = excelize.ChartDimension{
		Width:  uint(sum(p.widths[cells.first.column-1:cells.last.column]) - 1),
		Height: uint((cells.last.row-cells.first.row+1)*rowPixels - 1),
	}
	chart.Format.AltText = description
	chart.Fill = solid(white)
	chart.Border = excelize.LineOptions{Type: excelize.LineNone}
	p.check(p.file.AddChart(p.name, cells.first.String(), chart))
	p.charts++
	p.fixChart(chart)
	p.skipTo(cells.last.row + 1)
}

// curveChart plots coverage against the number of tests, or states, that have been run.
func curveChart(title string, tests int, series []excelize.ChartSeries) *excelize.Chart {
	step := float64(analysis.TickStep(tests, maxTicks))
	return &excelize.Chart{
		Type:   excelize.Scatter,
		Series: series,
		Legend: excelize.ChartLegend{Position: "bottom", Font: &chartFont},
		XAxis: excelize.ChartAxis{
			Font:      chartFont,
			Title:     excelize.ChartTitle{Paragraph: []excelize.RichTextRun{{Text: title, Font: &chartFont}}},
			Minimum:   new(0.0),
			Maximum:   new(step * math.Ceil(float64(tests)/step)),
			MajorUnit: step,
			NumFmt:    excelize.ChartNumFmt{CustomNumFmt: countFormat},
		},
		YAxis: percentAxis(0),
	}
}

func percentAxis(floor float64) excelize.ChartAxis {
	return excelize.ChartAxis{
		Font:           chartFont,
		MajorGridLines: true,
		Minimum:        &floor,
		Maximum:        new(1.0),
		MajorUnit:      0.1,
		NumFmt:         excelize.ChartNumFmt{CustomNumFmt: "0%"},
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
		Name:       name.on(p.name),
		Categories: x.on(p.name),
		Values:     y.on(p.name),
		Line:       excelize.LineOptions{Type: excelize.LineSolid, Width: s.width, Dash: s.dash},
		Fill:       solid(s.color),
		Marker: excelize.ChartMarker{
			Symbol: "none",
			Fill:   solid(s.color),
			Border: excelize.LineOptions{Type: excelize.LineNone},
		},
	}
	if s.dotted {
		series.Marker.Symbol = "circle"
		series.Marker.Size = dotSize
	}
	return series
}
