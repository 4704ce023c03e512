package generator

import (
	"espalier/engine/cover"
)

// levels are the shares of the weight by which people plan, and whole suites are compared.
var levels = []float64{1.0 / 4, 1.0 / 2, 2.0 / 3, 3.0 / 4, 0.8, 0.9, 0.95, 0.99}

// needed returns how many tests of a complete suite reach a level, and how much of the last one it takes.
func needed(curve cover.Curve, level float64) (tests int, part float64) {
	tests, _ = curve.TestsToReach(level)
	before := curve.Steps[tests-1].Weight
	after := curve.Steps[tests].Weight
	return tests, float64(cover.WeightFor(level, curve.Total.Weight)-before) / float64(after-before)
}

// lateness is the product of the tests that a complete suite needs for each level, and of the square
// of its size. A test that is needed only in part counts slightly less, which settles ties.
func lateness(curve cover.Curve) float64 {
	product := float64(curve.Tests()) * float64(curve.Tests())
	for _, level := range levels {
		tests, part := needed(curve, level)
		product *= float64(tests) - (1-part)/16
	}
	return product
}

// aim is to reach a level with so many tests. A test is whole, so a little more weight
// may save one; pull is the extra cost of what is still open then.
type aim struct {
	level float64
	tests int
	pull  float64
	// daring says that no suite has met the aim yet.
	daring bool
}

const (
	weakestPull, strongestPull = 0.05, 30
	pullGrowth                 = 1.15
	// withinReach is the most of a test that the others may be asked to make up for.
	withinReach = 0.7
	// manyTests is how many can make up for one whole test more than that.
	manyTests = 60
)

// newAims returns an aim for each level below top, which best reaches.
func newAims(best cover.Curve, top float64) []aim {
	var aims []aim
	for _, level := range levels {
		if level >= top {
			break
		}
		a := aim{level: level, pull: weakestPull}
		a.raise(best)
		aims = append(aims, a)
	}
	return aims
}

// raise aims at what the best suite does, or at one test less if that is within reach.
func (a *aim) raise(best cover.Curve) {
	tests, part := needed(best, a.level)
	a.tests = tests
	a.daring = tests > 1 && part < withinReach+float64(tests)/manyTests
	if a.daring {
		a.tests--
	}
}

// adjust pulls harder while the present suite misses the aim, and gives up one that asks too much.
func (a *aim) adjust(present, best cover.Curve) {
	achieved, _ := needed(best, a.level)
	if achieved < a.tests || a.daring && achieved == a.tests {
		a.raise(best)
	}
	if tests, ok := present.TestsToReach(a.level); ok && tests <= a.tests {
		a.pull = max(a.pull/pullGrowth, weakestPull)
	} else if a.pull = min(a.pull*pullGrowth, strongestPull); a.pull == strongestPull && a.daring {
		a.tests, a.pull, a.daring = achieved, weakestPull, false
	}
}
