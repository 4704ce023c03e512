package chart

import (
	"errors"
	"fmt"
	"strings"

	"espalier/analysis"
	"espalier/draw/paint"
	"espalier/internal/wording"
)

// Name says what a picture shows.
type Name string

// The names. The trees are not charts: package picture draws them.
const (
	Tree       Name = "tree"
	TreeAlone  Name = "tree-alone"
	Coverage   Name = "coverage"
	Hours      Name = "hours"
	Progress   Name = "progress"
	Comparison Name = "comparison"
	Strengths  Name = "strengths"
	Pairs      Name = "pairs"
	Trend      Name = "trend"
)

// Names lists every name.
var Names = []Name{Tree, TreeAlone, Coverage, Hours, Progress, Trend, Comparison, Strengths, Pairs}

// IsChart reports whether the picture shows coverage, and not the tree.
func (n Name) IsChart() bool { return n != "" && n != Tree && n != TreeAlone }

// NeedsSuite reports whether the picture can only be drawn for a suite.
func (n Name) NeedsSuite() bool { return n.IsChart() && n != Comparison }

// Figure is one chart of a report, with its title and caption.
type Figure struct {
	Title, Caption string
	// Height suits a width of [FigureWidth], and narrowHeight one of [NarrowWidth].
	Height, narrowHeight float32

	paint func(Style, paint.Painter, paint.Rect)
}

// The widths of a figure on a page, and on a phone.
const (
	FigureWidth = 896
	NarrowWidth = 328
)

// The heights of a figure with curves.
const curveHeight, narrowCurveHeight = 320, 260

// NewFigure fails if the report lacks what the chart shows.
func NewFigure(name Name, r *analysis.Report) (Figure, error) {
	switch {
	case name == Coverage:
		return curveFigure("How soon the tests cover what matters", "", PlannedCurve(r.Coverage, &paint.Light)), nil
	case name == Hours:
		return hoursFigure(r)
	case name == Progress:
		const note = " The executed tests come first, then those that have not been run."
		return curveFigure("How far testing has come", note, ProgressCurve(r.Progress, &paint.Light)), nil
	case name == Trend && len(r.Trend.Rounds) > 0:
		return trendFigure(r.Trend), nil
	case name == Trend:
		return Figure{}, errors.New("a trend needs a whole suite, and a round with results")
	case name == Comparison && len(r.Comparison) > 0:
		return comparisonFigure(r), nil
	case name == Strengths && len(r.Strengths.Rows) > 0:
		return strengthsFigure(r), nil
	case name == Pairs && len(r.Pairs.Names) > 0:
		return pairsFigure(r), nil
	case name == Pairs && r.Coverage.Terms().Sequences != "":
		return Figure{}, errors.New("a suite of sequences has no map of pairs, as it is not made to cover pairs")
	case name == Pairs && r.Pairs.Note != "":
		return Figure{}, errors.New(r.Pairs.Note)
	default:
		return Figure{}, fmt.Errorf("there is nothing to show in the chart %q", name)
	}
}

func curveFigure(title, note string, marked MarkedCurve) Figure {
	caption := marked.Curve.Title() + ", after each " + marked.Curve.Unit() + "." + note
	if rest := marked.Curve.Tests() - marked.Curve.Charted(); rest > 0 {
		caption += " The curve stays level for the last " + wording.Count(rest, marked.Curve.Unit()) +
			", which are not shown."
	}
	return Figure{
		Title:        title,
		Caption:      caption,
		Height:       curveHeight,
		narrowHeight: narrowCurveHeight,
		paint:        func(s Style, p paint.Painter, area paint.Rect) { s.MarkedCurve(p, area, marked) },
	}
}

func trendFigure(trend analysis.Trend) Figure {
	return Figure{
		Title:        "Coverage and failures, round by round",
		Caption:      strings.TrimSpace(trend.Summary() + " " + trend.Note()),
		Height:       curveHeight,
		narrowHeight: curveHeight,
		paint:        func(s Style, p paint.Painter, area paint.Rect) { s.Trend(p, area, trend) },
	}
}

func comparisonFigure(r *analysis.Report) Figure {
	return Figure{
		Title: "How the methods compare",
		Caption: r.Coverage.Title() + ", for a suite that each method makes from this tree. " +
			"The sooner a curve rises, the better. " + analysis.ComparisonNote(r.Coverage),
		Height:       curveHeight,
		narrowHeight: narrowCurveHeight + legendHeight(len(r.ComparisonWithSuite())),
		paint: func(s Style, p paint.Painter, area paint.Rect) {
			s.Comparison(p, area, r.ComparisonWithSuite(), analysis.ComparedLevels)
		},
	}
}

func pairsFigure(r *analysis.Report) Figure {
	heat := r.Pairs.Heat(r.Progress.Counts.HasResults())
	return Figure{
		Title:        heat.Title,
		Caption:      heat.Caption,
		Height:       HeatMapHeight(len(heat.Names)),
		narrowHeight: narrowHeatMapHeight(heat),
		paint:        func(s Style, p paint.Painter, area paint.Rect) { s.HeatMap(p, area, heat) },
	}
}

func strengthsFigure(r *analysis.Report) Figure {
	hasResults := r.Progress.Counts.HasResults()
	rows := r.Strengths.Rows
	return Figure{
		Title:        "Coverage by strength",
		Caption:      strengthsCaption(r),
		Height:       StrengthsHeight(len(rows), hasResults),
		narrowHeight: StrengthsHeight(len(rows), hasResults) + narrowNameHeight*float32(len(rows)),
		paint:        func(s Style, p paint.Painter, area paint.Rect) { s.Strengths(p, area, rows, hasResults) },
	}
}

func strengthsCaption(r *analysis.Report) string {
	caption := "Coverage of ever larger combinations of classes"
	if r.Coverage.IsWeighted() {
		caption = fmt.Sprintf("Weight coverage of ever larger combinations of classes, by %s", r.Coverage.Weights)
	}
	caption += "."
	if r.Strengths.Note != "" {
		caption += " " + r.Strengths.Note
	}
	return caption
}

// LayOut gives the chart alone, for a page that writes the title and caption itself.
func (f Figure) LayOut(measure paint.Measure) paint.Scene {
	return paint.Scene{Title: f.Title, Size: paint.Point{X: FigureWidth, Y: f.Height}, Paint: func(p paint.Painter) {
		f.paint(OnPaper(measure), p, paint.Rect{W: FigureWidth, H: f.Height})
	}}
}

// Narrow is a figure for a phone.
type Narrow struct{ Figure }

// LayOut gives the chart alone.
func (n Narrow) LayOut(measure paint.Measure) paint.Scene {
	style := OnPaper(measure)
	style.IsNarrow = true
	area := paint.Rect{W: NarrowWidth, H: n.narrowHeight}
	return paint.Scene{Title: n.Title, Size: paint.Point{X: area.W, Y: area.H}, Paint: func(p paint.Painter) {
		n.paint(style, p, area)
	}}
}

// Slide is a figure with its title and caption, in the shape of a wide slide unless it needs more height.
type Slide struct {
	Figure
	// Source names the document and the suite.
	Source string
}

// LayOut sets the title and the caption above the chart, and the source below it.
func (s Slide) LayOut(measure paint.Measure) paint.Scene {
	const (
		margin          = 32
		height          = 540 // 16:9, with the margins beside the figure
		titleY          = 42
		captionY        = 74
		chartY          = 84 // without a caption
		lineHeight      = 19
		maxCaptionLines = 3
		footer          = 46
	)
	style := OnPaper(measure)
	titleFont := paint.Font{Size: 24, Bold: true}
	caption := measure.Wrap(s.Caption, style.Body, FigureWidth, maxCaptionLines)
	area := paint.Rect{X: margin, Y: chartY + lineHeight*float32(len(caption)), W: FigureWidth}
	area.H = max(s.Height, height-footer-area.Y)
	size := paint.Point{X: FigureWidth + 2*margin, Y: area.Bottom() + footer}
	return paint.Scene{Title: s.Title, Size: size, Paint: func(p paint.Painter) {
		p.Text(s.Title, paint.Point{X: margin, Y: titleY}, style.ink(titleFont, paint.Left))
		for i, line := range caption {
			at := paint.Point{X: margin, Y: captionY + lineHeight*float32(i)}
			p.Text(line, at, style.faint(style.Body, paint.Left))
		}
		s.paint(style, p, area)
		source := measure.Shorten(s.Source, style.Small, FigureWidth)
		p.Text(source, paint.Point{X: margin, Y: area.Bottom() + footer/2}, style.faint(style.Small, paint.Left))
	}}
}
