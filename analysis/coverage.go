// Package analysis works out the figures and findings about a model or a suite: curves, progress, judgement,
// diagnosis and suspects. The window, the command line and the exports all show these, so they agree.
package analysis

import (
	"cmp"
	"context"
	"fmt"
	"sort"

	"github.com/dustin/go-humanize/english"

	"espalier/engine/cover"
	"espalier/engine/measure"
	"espalier/internal/wording"
	"espalier/tree"
)

// Coverage is the curve of a suite, with the terms in which it was measured.
type Coverage struct {
	cover.Curve
	// Strength is what the goal asks of the whole tree. It is zero if the goal is only about parts of it.
	Strength int
	Weights  tree.WeightModel
	// Mixed says that the targets are not just the combinations of the strength.
	Mixed bool

	terms Terms
	// size is how many classes each target has, or zero if they differ.
	size int
	// byState has a step for each state, and ends the states in the first tests. isByState says that Curve is that one.
	byState   []cover.Gain
	ends      []int
	isByState bool
}

// Measure measures tests in their order.
func (g Goal) Measure(ctx context.Context, traces []measure.Trace) (Coverage, error) {
	targets := g.Targets
	curve, err := measure.NewCurve(ctx, g.Counted(), traces)
	return Coverage{
		Curve: curve.Curve, Strength: g.strength(), Weights: targets.Model, Mixed: !g.isPlain(targets.Strength),
		terms: g.Terms, size: targets.CommonSize(), byState: curve.ByState.Steps, ends: curve.Ends,
	}, err
}

// Terms returns those in which the curve was measured.
func (c Coverage) Terms() Terms {
	return cmp.Or(c.terms, Terms{Strength: c.Strength, Weights: c.Weights, IsSettled: true})
}

// headlineLevel is the level of coverage that a summary names.
const headlineLevel = 0.9

// Milestone is how many tests, or states, reach a level of coverage.
type Milestone struct {
	Level float64
	Tests int
	unit  string
}

// UsualLevels are the levels of coverage that tables list, and MarkedLevels those that a curve points out.
var (
	UsualLevels  = []float64{0.5, 0.8, 0.9, 0.95, 0.99, 1}
	MarkedLevels = []float64{0.8, 0.9, 0.95}
)

// Milestones returns those of the usual levels that the suite reaches.
func (c Coverage) Milestones() []Milestone {
	var reached []Milestone
	for _, level := range UsualLevels {
		if tests, ok := c.TestsToReach(level); ok {
			reached = append(reached, c.milestone(level, tests))
		}
	}
	return reached
}

func (c Coverage) milestone(level float64, tests int) Milestone {
	return Milestone{level, tests, c.Unit()}
}

func (m Milestone) String() string {
	return reach(m.Tests, cmp.Or(m.unit, "test"), Percent(m.Level, 0))
}

// Reach says in words what the first tests cover.
func (c Coverage) Reach(tests int) string {
	return reach(tests, c.Unit(), Percent(c.WeightCoverage(tests), 1))
}

func reach(tests int, noun, percent string) string {
	return fmt.Sprintf("%s %s %s", wording.Count(tests, noun), english.PluralWord(tests, "reaches", "reach"), percent)
}

// Useful is how many of the first tests cover all that the suite does.
func (c Coverage) Useful() int {
	return sort.Search(c.Tests(), func(n int) bool { return c.Steps[n].Count == c.Steps[c.Tests()].Count })
}

// Charted is how many tests a chart shows: all, unless a long level end would squeeze the rise into a corner.
func (c Coverage) Charted() int {
	const (
		shortAxis   = 20 // so few tests always fit
		longestAxis = 3  // times the rise
		levelEnd    = 4  // a quarter more shows that the curve has become level
	)
	if rise := max(c.Useful(), shortAxis); c.Tests() > longestAxis*rise {
		return rise + rise/levelEnd
	}
	return c.Tests()
}

// Noun is the word for one target.
func (c Coverage) Noun() string {
	switch c.terms.Sequences {
	case tree.EachTransition:
		return "transition"
	case tree.EachTransitionPair:
		return "transition pair"
	}
	size := c.Strength
	if c.Mixed {
		size = c.size
	}
	if nouns := []string{"class", "pair", "triple"}; size > 0 && size <= len(nouns) {
		return nouns[size-1]
	}
	return "combination"
}

// Nouns is the word for several targets.
func (c Coverage) Nouns() string { return english.PluralWord(2, c.Noun(), "") }

// IsWeighted reports whether weight coverage is more than the share of the targets.
func (c Coverage) IsWeighted() bool { return c.Weights != tree.Unweighted }

// Title says what the curve measures.
func (c Coverage) Title() string {
	if c.IsWeighted() {
		return fmt.Sprintf("Weight coverage of %s, by %s", c.Nouns(), c.Weights)
	}
	return "Coverage of " + c.Nouns()
}

// Covered says how many targets the whole suite covers, as "26 of 26 pairs".
func (c Coverage) Covered() string {
	return wording.Number(c.Steps[c.Tests()].Count) + " of " + wording.Count(c.Total.Count, c.Noun())
}

// Summary is one line such as "12 tests · 26 of 26 pairs (100%) · 6 tests reach 90% of the usage weight".
func (c Coverage) Summary() string {
	covered := Percent(c.Coverage(c.Tests()), 1)
	summary := fmt.Sprintf("%s · %s (%s)", c.Length(), c.Covered(), covered)
	c = c.ByState()
	ofWeight := ""
	if c.IsWeighted() {
		ofWeight = fmt.Sprintf(" of the %s weight", c.Weights)
	}
	if share := c.WeightCoverage(c.Tests()); share < 1 && c.IsWeighted() {
		return summary + " · " + Percent(share, 1) + ofWeight
	}
	if tests, ok := c.TestsToReach(headlineLevel); ok {
		return summary + " · " + c.milestone(headlineLevel, tests).String() + ofWeight
	}
	return summary
}
