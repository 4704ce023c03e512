// Package anneal changes the cells of a suite by simulated annealing, so that it covers more weight
// sooner. [Head] and [Whole] care about the order of the rows, and [WithinBudget] does not.
package anneal

import (
	"espalier/engine/cover"
	"espalier/engine/space"
)

const (
	// rounds is how often a run renews its temperatures, its delays and its penalty.
	rounds = 200
	// While there are gaps to close, one move in so many goes to a gap.
	gapEvery = 2
	// longestDelay is that of an uncovered target. With the weights, it keeps costs within 64 bits.
	longestDelay = 1 << 20
)

// TopLevel is the highest of the levels of weight coverage by which suites are compared.
const TopLevel = 0.99

// Levels are the shares of the weight by which people plan.
var Levels = []float64{1.0 / 4, 1.0 / 2, 2.0 / 3, 3.0 / 4, 0.8, 0.9, 0.95, TopLevel}

// Suite is rows and their curve. Its zero value is no suite.
type Suite struct {
	Rows  []space.Row
	Curve cover.Curve
}

// IsComplete reports whether the suite covers every target.
func (s Suite) IsComplete() bool { return s.Rows != nil && s.Curve.IsComplete() }

// Weight is what the suite covers.
func (s Suite) Weight() int64 {
	if s.Rows == nil {
		return 0
	}
	return s.Curve.Steps[len(s.Rows)].Weight
}

// Lateness is the product of the tests that a complete suite needs for each level, and of the square
// of its size. Lower is better.
func Lateness(curve cover.Curve) float64 {
	// A test that is needed only in part counts slightly less, which settles ties.
	const maxDiscount = 1.0 / 16
	product := float64(curve.Tests()) * float64(curve.Tests())
	for _, level := range Levels {
		tests, part := needed(curve, level)
		product *= float64(tests) - float64((1-part)*maxDiscount)
	}
	return product
}

// needed returns how many tests of a complete suite reach a level, and how much of the last one it takes.
func needed(curve cover.Curve, level float64) (tests int, part float64) {
	tests, _ = curve.TestsToReach(level)
	before := curve.Steps[tests-1].Weight
	after := curve.Steps[tests].Weight
	return tests, float64(cover.WeightFor(level, curve.Total.Weight)-before) / float64(after-before)
}
