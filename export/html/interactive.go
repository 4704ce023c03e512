package html

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"
	"github.com/rivo/uniseg"

	"espalier/analysis"
	"espalier/draw/chart"
	"espalier/draw/paint"
	"espalier/internal/wording"
)

// options is a chart in the terms of ECharts, which the template writes as JSON. The renderer of
// go-echarts is not used, since it lets names through as markup and as code. Users' text goes
// only into categories and the names of data, and never into a formatter; report.js shows those
// names as tooltips.
type options map[string]any

var palette = &paint.Light

func optionsOf(name chart.Name, r *analysis.Report) options {
	hasResults := r.Progress.Counts.HasResults()
	switch name {
	case chart.Coverage:
		return courseOptions(chart.PlannedCurve(r.Coverage, palette))
	case chart.Progress:
		return courseOptions(chart.ProgressCurve(r.Progress, palette))
	case chart.Comparison:
		return comparisonOptions(r.ComparisonWithSuite())
	case chart.Strengths:
		return strengthOptions(r.Strengths.Rows, hasResults)
	case chart.Pairs:
		return heatOptions(r.Pairs.Heat(hasResults))
	default: // the picture has its figures as labels
		return nil
	}
}

func inPercent(share float64) float64 { return math.Round(10_000*analysis.Shown(share, 2)) / 100 }

func colored(color paint.Color) charts.SeriesOpts {
	return charts.WithItemStyleOpts(opts.ItemStyle{Color: paint.Hex(color)})
}

// frameOf returns what all charts have: a tooltip, perhaps a legend, and room for their labels.
func frameOf(trigger string, hasLegend bool, bottom string) []charts.GlobalOpts {
	top := "14"
	if hasLegend {
		top = "40"
	}
	return []charts.GlobalOpts{
		charts.WithAnimation(false),
		charts.WithTooltipOpts(opts.Tooltip{Show: opts.Bool(true), Trigger: trigger}),
		charts.WithLegendOpts(opts.Legend{Show: opts.Bool(hasLegend), Type: "scroll", Left: "0"}),
		charts.WithGridOpts(opts.Grid{Left: "4", Right: "52", Top: top, Bottom: bottom, ContainLabel: opts.Bool(true)}),
	}
}

// zoomFrom is the number of tests from which a curve gets a slider, and no dots.
const zoomFrom = 60

func newCurves(tests int, unit string, hasLegend bool) *charts.Line {
	line := charts.NewLine()
	bottom := "6"
	if tests > zoomFrom {
		bottom = "48"
		line.SetGlobalOptions(charts.WithDataZoomOpts(opts.DataZoom{Type: "slider", FilterMode: "none"}))
	}
	line.SetGlobalOptions(frameOf("axis", hasLegend, bottom)...)
	line.SetGlobalOptions(
		charts.WithXAxisOpts(opts.XAxis{
			Type:        "value",
			Name:        unit + "s",
			Max:         max(tests, 1),
			MinInterval: 1,
			SplitLine:   &opts.SplitLine{Show: opts.Bool(false)},
			AxisLabel:   &opts.AxisLabel{Show: opts.Bool(true), HideOverlap: opts.Bool(true)},
		}),
		charts.WithYAxisOpts(opts.YAxis{
			Type:      "value",
			Min:       0,
			Max:       100,
			AxisLabel: &opts.AxisLabel{Formatter: "{value}%"},
		}))
	return line
}

// points returns a part of a curve. It skips tests if there are more than a screen has pixels.
func points(curve analysis.Coverage, from, to int, describe func(tests int) string) []opts.LineData {
	const maxPoints = 1000 // about the width of the chart in pixels
	step := 1 + (to-from)/maxPoints
	var data []opts.LineData
	for n := from; n < to+step; n += step {
		tests := min(n, to)
		data = append(data, opts.LineData{
			Name:  describe(tests),
			Value: []float64{float64(tests), inPercent(curve.WeightCoverage(tests))},
		})
	}
	return data
}

func courseOptions(c chart.MarkedCurve) options {
	tests := c.Curve.Charted()
	line := newCurves(tests, c.Curve.Unit(), false)
	executed := min(c.Executed, tests)
	look := charts.WithLineChartOpts(opts.LineChart{
		Symbol:     "circle",
		SymbolSize: 7,
		ShowSymbol: opts.Bool(tests <= zoomFrom),
	})
	line.AddSeries("Ahead", points(c.Curve, executed, tests, c.Reach), look, colored(c.Ahead))
	if executed > 0 {
		shade := charts.WithAreaStyleOpts(opts.AreaStyle{Opacity: opts.Float(0.08)})
		line.AddSeries("Executed", points(c.Curve, 0, executed, c.Reach), look, colored(c.Done), shade)
	}
	for i := range c.Marks {
		addMark(line, c, i)
	}
	line.Validate()
	return line.JSON()
}

// addMark draws mark number i of a marked, as a labelled line from the x axis up to the curve.
func addMark(line *charts.Line, c chart.MarkedCurve, i int) {
	const firstLabel, labelStep = 7, 9 // heights in percent, so that labels do not overlap
	mark := c.Marks[i]
	color := paint.Hex(mark.Color)
	side := "right"
	if 3*mark.Tests > 2*c.Curve.Charted() { // in the last third, the label would leave the chart
		side = "left"
	}
	label := &opts.Label{
		Show:            opts.Bool(true),
		Position:        side,
		Formatter:       mark.Text,
		Color:           color,
		FontWeight:      "bold",
		FontSize:        14,
		BackgroundColor: paint.Hex(palette.Paper),
	}
	top := inPercent(c.Curve.WeightCoverage(mark.Tests))
	line.AddSeries(mark.Text, nil,
		charts.WithMarkLineNameCoordItemOpts(opts.MarkLineNameCoordItem{
			Coordinate0: []any{mark.Tests, 0},
			Coordinate1: []any{mark.Tests, top},
		}),
		charts.WithMarkLineStyleOpts(opts.MarkLineStyle{
			Symbol:     []string{"none", "circle"},
			SymbolSize: 13,
			LineStyle:  &opts.LineStyle{Color: color, Type: "solid"},
		}),
		charts.WithMarkPointNameCoordItemOpts(opts.MarkPointNameCoordItem{
			Coordinate: []any{mark.Tests, firstLabel + labelStep*i},
			Symbol:     "circle",
			SymbolSize: 4,
			Label:      label,
			ItemStyle:  &opts.ItemStyle{Color: color},
		}))
}

func comparisonOptions(all []analysis.Series) options {
	tests := analysis.ComparedTests(all)
	line := newCurves(tests, all[0].Unit(), true)
	symbols := []string{"circle", "rect", "emptyCircle", "emptyRect", "triangle", "diamond"}
	for i, series := range all {
		describe := func(tests int) string { return series.Name + ": " + series.Reach(tests) }
		data := points(series.Coverage, 0, min(series.Tests(), tests), describe)
		look := opts.LineChart{Symbol: symbols[i], SymbolSize: 6, ShowSymbol: opts.Bool(tests <= zoomFrom)}
		line.AddSeries(series.Name, data, colored(palette.Series[i]), charts.WithLineChartOpts(look))
	}
	line.Validate()
	return line.JSON()
}

func strengthOptions(rows []analysis.StrengthRow, hasResults bool) options {
	bars := charts.NewBar()
	colors := chart.ShareColors(palette, hasResults)
	var names []string
	for _, row := range rows {
		names = append(names, row.Name())
	}
	for i, kind := range rows[0].Shares(hasResults) {
		var data []opts.BarData
		for _, row := range rows {
			share := row.Shares(hasResults)[i].Value
			percent := analysis.Percent(share, 1)
			data = append(data, opts.BarData{
				Name:  fmt.Sprintf("%s: %s (%s)", kind.Name, percent, wording.Count(row.Combinations, "combination")),
				Value: inPercent(share),
				Label: &opts.Label{Show: opts.Bool(true), Position: "right", Formatter: percent},
			})
		}
		bars.AddSeries(kind.Name, data, colored(colors[i]), charts.WithBarChartOpts(opts.BarChart{BarGap: "15%"}))
	}
	bars.SetGlobalOptions(frameOf("item", hasResults, "6")...)
	bars.SetGlobalOptions(
		charts.WithXAxisOpts(opts.XAxis{
			Type:      "value",
			Max:       100,
			AxisLabel: &opts.AxisLabel{Show: opts.Bool(true), Formatter: "{value}%", HideOverlap: opts.Bool(true)},
		}),
		charts.WithYAxisOpts(opts.YAxis{
			Type:      "category",
			Inverse:   opts.Bool(true),
			AxisLabel: &opts.AxisLabel{Color: paint.Hex(palette.Ink), FontSize: 13},
		}))
	bars.SetXAxis(names).XYReversal().Validate()
	return bars.JSON()
}

// heatOptions makes a series of each tone, so that the legend can hide it.
func heatOptions(heat analysis.HeatMap) options {
	cells := charts.NewHeatMap()
	rows, rowNames := usedOf(heat, func(spot analysis.Spot) int { return spot.Row })
	columns, columnNames := usedOf(heat, func(spot analysis.Spot) int { return spot.Column })
	for _, key := range heat.Keys {
		var data []opts.HeatMapData
		for _, spot := range heat.Spots {
			if spot.Tone != key.Tone {
				continue
			}
			data = append(data, opts.HeatMapData{
				Name:  fmt.Sprintf("%s with %s: %s", heat.Names[spot.Row], heat.Names[spot.Column], spot.Detail),
				Value: []any{slices.Index(columns, spot.Column), slices.Index(rows, spot.Row), spot.Tone, spot.Label},
			})
		}
		fill, ink := chart.ToneColors(key.Tone, palette)
		style := opts.ItemStyle{Color: paint.Hex(fill), BorderColor: paint.Hex(palette.Paper), BorderWidth: 2}
		label := opts.Label{Show: opts.Bool(true), Formatter: "{@[3]}", Color: paint.Hex(ink), FontSize: 11}
		cells.AddSeries(key.Text, data, charts.WithItemStyleOpts(style), charts.WithLabelOpts(label))
	}
	names := func(rotate float64) *opts.AxisLabel {
		return &opts.AxisLabel{
			Show:     opts.Bool(true),
			Interval: "0",
			Rotate:   rotate,
			Color:    paint.Hex(palette.Ink),
		}
	}
	cells.SetGlobalOptions(frameOf("item", true, "6")...)
	cells.SetGlobalOptions(
		charts.WithXAxisOpts(opts.XAxis{Type: "category", Data: columnNames, AxisLabel: names(40)}),
		charts.WithYAxisOpts(opts.YAxis{
			Type:      "category",
			Data:      rowNames,
			Inverse:   opts.Bool(true),
			AxisLabel: names(0),
		}))
	cells.Validate()
	return cells.JSON()
}

// usedOf returns the rows or the columns that have a spot, with their names.
func usedOf(heat analysis.HeatMap, placeOf func(analysis.Spot) int) (places []int, names []string) {
	const longest = 32 // letters, which leaves the room to the cells
	fits := func(label string) bool { return uniseg.StringWidth(label) <= longest }
	for place, name := range chart.Apart(heat.Names, fits) {
		if slices.ContainsFunc(heat.Spots, func(spot analysis.Spot) bool { return placeOf(spot) == place }) {
			places = append(places, place)
			names = append(names, name)
		}
	}
	return places, names
}
