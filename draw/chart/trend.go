package chart

import (
	"slices"

	"espalier/analysis"
	"espalier/draw/paint"
	"espalier/internal/wording"
)

// trendPlot is the part of a trend that shows coverage. Each round has a column of it.
type trendPlot struct {
	paint.Rect
	rounds []analysis.RoundFigures
	// floor is the coverage at the lower edge.
	floor float64
}

func (p trendPlot) column() float32 { return p.W / float32(len(p.rounds)) }

func (p trendPlot) at(round int, share float64) paint.Point {
	height := float32((share - p.floor) / (1 - p.floor))
	return paint.Point{X: p.X + p.column()*(float32(round)+0.5), Y: p.Bottom() - p.H*height}
}

// inside moves the middle of a label until all of it is over the plot.
func (p trendPlot) inside(x, width float32) float32 {
	return min(max(x, p.X+width/2), p.Right()-width/2)
}

// labelled lists the rounds that get a label of some width, always the last among them.
func (p trendPlot) labelled(width float32) (rounds []int, room float32) {
	width += max(width-p.column(), 0) / 2 // a label at an edge is moved inside
	step := 1 + int(width/p.column())
	for round := len(p.rounds) - 1; round >= 0; round -= step {
		rounds = append(rounds, round)
	}
	return rounds, p.column() * float32(step)
}

// Trend draws the executed and the passed coverage of each round, above bars for its open failures.
func (s Style) Trend(p paint.Painter, area paint.Rect, trend analysis.Trend) {
	const (
		namesHeight   = 22
		tallestStrip  = 62
		stripShare    = 0.22 // of the height
		labelsOnTop   = 6
		right, margin = 8, 4
	)
	colors := ShareColors(s.Palette, true)
	keys := []key{{colors[2], "Passed"}, {colors[1], "Executed"}, {s.Palette.Danger, "Open failures"}}
	if trend.Level > 0 {
		keys = append(keys, key{s.Palette.Heat, "Criterion"})
	}
	top := s.paintKeys(p, paint.Rect{X: area.X + margin, Y: area.Y, W: area.W - margin}, keys...) + labelsOnTop
	strip := min(area.H*stripShare, tallestStrip)
	left := s.Measure("100%", s.Small) + 16
	plot := trendPlot{rounds: trend.Rounds, floor: trend.Floor(), Rect: paint.Rect{
		X: area.X + left, Y: area.Y + top, W: area.W - left - right, H: area.H - top - strip - namesHeight,
	}}
	s.paintPercentGrid(p, plot.Rect, plot.floor)
	if trend.Level > 0 {
		y := plot.at(0, trend.Level).Y
		p.Line(paint.Point{X: plot.X, Y: y}, paint.Point{X: plot.Right(), Y: y}, 1.5, s.Palette.Heat)
	}
	plot.paintLine(p, colors[1], func(f analysis.RoundFigures) float64 { return f.Executed })
	plot.paintLine(p, colors[2], func(f analysis.RoundFigures) float64 { return f.Passed })
	s.paintPassed(p, plot, colors[2])
	s.paintFailures(p, plot, strip)
	s.paintRoundNames(p, plot, area.Bottom()-namesHeight/2)
}

func (p trendPlot) paintLine(painter paint.Painter, color paint.Color, share func(analysis.RoundFigures) float64) {
	for i, round := range p.rounds {
		at := p.at(i, share(round))
		if i > 0 {
			painter.Line(p.at(i-1, share(p.rounds[i-1])), at, 2, color)
		}
		painter.Box(at.Around(symbolRadius), paint.Shape{Fill: color, Radius: symbolRadius})
	}
}

// paintPassed writes the passed coverage under its points, where the other line never is.
func (s Style) paintPassed(p paint.Painter, plot trendPlot, color paint.Color) {
	const distance = 15
	width := s.Measure("99.9%", s.Head)
	rounds, _ := plot.labelled(width + 4)
	for _, round := range rounds {
		at := plot.at(round, plot.rounds[round].Passed)
		at.X = plot.inside(at.X, width)
		if at.Y += distance; at.Y > plot.Bottom()-distance/2 {
			at.Y -= 2 * distance
		}
		behind := paint.Rect{X: at.X - width/2, Y: at.Y - s.Head.Size/2, W: width, H: s.Head.Size}
		p.Box(behind, paint.Shape{Fill: s.Palette.Paper}) // or the grid would cross it out
		label := paint.Label{Font: s.Head, Color: color, Align: paint.Center}
		p.Text(analysis.Percent(plot.rounds[round].Passed, 1), at, label)
	}
}

func (s Style) paintFailures(p paint.Painter, plot trendPlot, height float32) {
	const widestBar, countHeight = 28, 20
	most := 1
	for _, round := range plot.rounds {
		most = max(most, round.OpenFailures)
	}
	floor := plot.Bottom() + height
	p.Line(paint.Point{X: plot.X, Y: floor}, paint.Point{X: plot.Right(), Y: floor}, 1, s.Palette.Ruling)
	width := s.Measure(wording.Number(most), s.Head)
	counted, _ := plot.labelled(width + 2)
	for i, round := range plot.rounds {
		bar := paint.Rect{W: min(plot.column()*0.6, widestBar)}
		bar.H = max(height-countHeight, 0) * float32(round.OpenFailures) / float32(most)
		bar.X = plot.at(i, 0).X - bar.W/2
		bar.Y = floor - bar.H
		p.Box(bar, paint.Shape{Fill: s.Palette.Danger})
		if slices.Contains(counted, i) {
			label := paint.Label{Font: s.Head, Color: s.Palette.Danger, Align: paint.Center}
			at := paint.Point{X: plot.inside(bar.Center().X, width), Y: bar.Y - 9}
			p.Text(wording.Number(round.OpenFailures), at, label)
		}
	}
}

func (s Style) paintRoundNames(p paint.Painter, plot trendPlot, y float32) {
	const gap, enough = 8, 80 // a longer name is shortened before further names are left out
	var names []string
	var widest float32
	for _, round := range plot.rounds {
		names = append(names, round.Short)
		widest = max(widest, s.Measure(round.Short, s.Small))
	}
	rounds, room := plot.labelled(min(widest, enough) + gap)
	names = s.apart(names, room-gap)
	edge := plot.Right() + gap
	for _, round := range rounds {
		width := s.Measure(names[round], s.Small)
		end := min(plot.at(round, 0).X+width/2, edge) // the last name may be wider than its column
		if end-width < plot.X-4*gap {
			return
		}
		p.Text(names[round], paint.Point{X: end, Y: y}, s.ink(s.Small, paint.Right))
		edge = end - width - gap
	}
}
