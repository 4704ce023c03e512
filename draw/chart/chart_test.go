package chart_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"espalier/analysis"
	"espalier/draw/chart"
	"espalier/draw/paint"
	"espalier/engine/cover"
	"espalier/testkit/treetest"
	"espalier/tree"
	"espalier/tree/runs"
)

func measure(text string, font paint.Font) float32 {
	return 0.55 * font.Size * float32(len([]rune(text)))
}

// textRecorder is a painter that records where the texts go.
type textRecorder struct {
	texts  []string
	places []paint.Rect
}

func (*textRecorder) Line(_, _ paint.Point, _ float32, _ paint.Color) {}
func (*textRecorder) Box(paint.Rect, paint.Shape)                     {}

func (l *textRecorder) Text(text string, at paint.Point, label paint.Label) {
	width := measure(text, label.Font)
	l.texts = append(l.texts, text)
	place := paint.Rect{X: label.Left(at.X, width), Y: at.Y - label.Size/2, W: width, H: label.Size}
	l.places = append(l.places, place)
}

// curve covers one more pair with each test, until all pairs are covered.
func curve(tests, pairs int) analysis.Coverage {
	total := cover.Gain{Count: pairs, Weight: int64(pairs)}
	c := analysis.Coverage{Strength: 2, Weights: tree.Unweighted, Curve: cover.Curve{Total: total}}
	for n := range tests + 1 {
		c.Steps = append(c.Steps, cover.Gain{Count: min(n, pairs), Weight: int64(min(n, pairs))})
	}
	return c
}

func drawReport(t *rapid.T) *analysis.Report {
	sizes := rapid.SampledFrom([]int{1, 2, 7, 30, 100, 999, 10_000})
	tests := sizes.Draw(t, "tests")
	pairs := sizes.Draw(t, "pairs")
	r := &analysis.Report{Coverage: curve(tests, pairs)}
	taken := rapid.SampledFrom([]time.Duration{time.Second, 12 * time.Minute, 8 * time.Hour}).Draw(t, "duration")
	doc := &tree.Document{Root: &tree.Node{}, Duration: taken}
	r.Record = &runs.Record{Document: doc, Suite: tree.Suite{Tests: make([]tree.Test, tests)}}
	executed := rapid.IntRange(0, tests).Draw(t, "executed")
	counts := analysis.Counts{tree.Passed: executed, tree.NotRun: tests - executed}
	r.Progress = analysis.Progress{Counts: counts, Ahead: r.Coverage}
	for _, name := range []string{"Early", "PPC", "PPS", "IICBP", "Unsorted"} {
		series := analysis.Series{Name: name, Coverage: curve(pairs, pairs), EveryClass: pairs}
		r.Comparison = append(r.Comparison, series)
	}
	for round := range rapid.IntRange(1, analysis.MostTrendRounds).Draw(t, "rounds") {
		r.Trend.Level = 0.9
		r.Trend.Rounds = append(r.Trend.Rounds, analysis.RoundFigures{
			Short:        strings.Repeat("r", rapid.IntRange(0, 60).Draw(t, "round")) + strconv.Itoa(round),
			Passed:       rapid.Float64Range(0, 1).Draw(t, "passed"),
			Executed:     1,
			OpenFailures: rapid.IntRange(0, tests).Draw(t, "failures"),
		})
	}
	for strength := range rapid.IntRange(1, tree.MaxStrength).Draw(t, "strengths") {
		row := analysis.StrengthRow{Strength: strength + 1, Combinations: 300 * pairs, Planned: 1}
		r.Strengths.Rows = append(r.Strengths.Rows, row)
	}
	for row := range rapid.IntRange(2, 28).Draw(t, "names") {
		r.Pairs.Names = append(r.Pairs.Names, strings.Repeat("n", rapid.IntRange(1, 80).Draw(t, "name")))
		cell := analysis.PairCell{Possible: 9, Planned: 9, Executed: row % 10, Tests: tests}
		r.Pairs.Cells = append(r.Pairs.Cells, slices.Repeat([]analysis.PairCell{cell}, row))
	}
	return r
}

func TestNoTextOfAChartIsClippedOrTouchesAnother(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		report := drawReport(t)
		for _, name := range chart.Names {
			if !name.IsChart() {
				continue
			}
			figure, err := chart.NewFigure(name, report)
			if err != nil {
				t.Fatal(err)
			}
			texts := readable(t, chart.Slide{Figure: figure, Source: "Shop"}.LayOut(measure))
			if texts[0] != figure.Title {
				t.Fatalf("%s starts with %q", name, texts[0])
			}
			readable(t, chart.Narrow{Figure: figure}.LayOut(measure))
		}
	})
}

func readable(t *rapid.T, scene paint.Scene) []string {
	var l textRecorder
	scene.Paint(&l)
	for i, place := range l.places {
		if place.X < 0 || place.Y < 0 || place.Right() > scene.Size.X+0.01 || place.Bottom() > scene.Size.Y {
			t.Fatalf("in %q of size %v, %q is clipped", scene.Title, scene.Size, l.texts[i])
		}
		if other := slices.IndexFunc(l.places[:i], place.Overlaps); other >= 0 {
			t.Fatalf("in %q of size %v, %q touches %q", scene.Title, scene.Size, l.texts[i], l.texts[other])
		}
	}
	return l.texts
}

func TestLongNamesKeepTheWordsThatTellThemApart(t *testing.T) {
	const start = "Shipping option = Express delivery to a pick-up point "
	got := chart.Apart([]string{start + "in town", start + "abroad", "Pay = Card", "Payment of the whole order = Cash"},
		func(label string) bool { return len([]rune(label)) <= 24 })
	want := []string{"Shipping option …in town", "Shipping option =…abroad", "Pay = Card", "Payment of the whole or…"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestShortenedNamesFitAndDiffer(t *testing.T) {
	words := rapid.SampledFrom([]string{"front", "frontal", "left", "lift", "wheel-speed-sensor-signal", "=", "1", "2"})
	name := rapid.Map(rapid.SliceOfN(words, 1, 9), func(words []string) string { return strings.Join(words, " ") })
	treetest.Check(t, func(t *rapid.T) {
		names := rapid.SliceOfNDistinct(name, 1, 28, rapid.ID).Draw(t, "names")
		longest := rapid.IntRange(8, 40).Draw(t, "longest")
		fits := func(label string) bool { return len([]rune(label)) <= longest }
		labels := chart.Apart(names, fits)
		for i, label := range labels {
			if !fits(label) || slices.Contains(labels[:i], label) || fits(names[i]) && label != names[i] {
				t.Fatalf("%q has become %q, among %q", names[i], label, labels)
			}
		}
	})
}

func TestTheMarksSayWhatTheCurveReaches(t *testing.T) {
	marks := func(marked chart.MarkedCurve) (texts []string) {
		for _, mark := range marked.Marks {
			texts = append(texts, mark.Text)
		}
		return texts
	}
	run := analysis.Progress{
		Counts:   analysis.Counts{tree.Passed: 900, tree.NotRun: 46},
		Executed: 0.9,
		Ahead:    curve(946, 1000),
	}
	for _, c := range []struct{ got, want []string }{
		{
			marks(chart.PlannedCurve(curve(20, 20), &paint.Light)),
			[]string{"16 tests reach 80%", "18 tests reach 90%", "19 tests reach 95%"},
		},
		{marks(chart.PlannedCurve(curve(4, 4), &paint.Light)), []string{"4 tests reach 95%"}},
		{marks(chart.PlannedCurve(curve(3, 10), &paint.Light)), []string{"3 tests reach 30.0%"}},
		{
			marks(chart.ProgressCurve(run, &paint.Light)),
			[]string{"900 tests executed: 90.0%", "46 more tests reach 94.6%"},
		},
	} {
		if !slices.Equal(c.got, c.want) {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}
