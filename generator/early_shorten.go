package generator

import (
	"slices"

	"espalier/engine/cover"
	"espalier/engine/space"
	"espalier/generator/anneal"
	"espalier/generator/search"
	"espalier/generator/shrink"
)

const (
	// excessDivisor gives the part by which a suite may be longer than the shortest that is known.
	excessDivisor = 10
	// keptLevel is the highest level that a shortened suite reaches as soon as before.
	keptLevel = 0.9
	// shorteningTenths is the part of the steps for that.
	shorteningTenths = 4
)

// finish returns the best of some suites, after a last phase. One that is too long is shortened.
// Otherwise those of the workers, which come first, are polished.
func (e *early) finish(suites []anneal.Suite, workers []search.Worker, options Options) anneal.Suite {
	best := e.best(suites...)
	shortest := best
	for _, suite := range suites {
		if suite.IsComplete() && len(suite.Rows) < len(shortest.Rows) {
			shortest = suite
		}
	}
	most := len(shortest.Rows) + len(shortest.Rows)/excessDivisor
	if len(best.Rows) <= most || e.isQuickTree() {
		best = e.best(best, e.polished(suites, workers, options))
		options = options.Part(1, 1)
	}
	if len(best.Rows) <= most {
		return best
	}
	short := e.shortened(best, shortest, most, options)
	if len(short.Rows) <= most { // with steps to spare
		polished := e.polished(slices.Repeat([]anneal.Suite{short}, len(workers)), workers, options.Part(1, 1))
		if testsToKeptLevel(polished) <= testsToKeptLevel(short) {
			short = polished
		}
	}
	if isWorthShortening(best, short) {
		return short
	}
	return best
}

func testsToKeptLevel(suite anneal.Suite) int {
	tests, _ := suite.Curve.TestsToReach(keptLevel)
	return tests
}

// polished lets each worker anneal one of the suites for its levels, and returns the best.
func (e *early) polished(suites []anneal.Suite, workers []search.Worker, options Options) anneal.Suite {
	found := make([]anneal.Suite, len(workers))
	search.InParallel(len(workers), options, func(i int, options Options) {
		phase := anneal.Phase{Steps: e.steps * shortPhaseTenths / 10, From: cool}
		found[i] = e.annealed(suites[i], phase, workers[i], options)
	})
	return e.best(found...)
}

// shortened has at most so many tests, if the search gets there, and reaches each level up to the kept one as soon
// as a long suite. The search starts from that, and from its head followed by a short suite if that has fewer rows.
func (e *early) shortened(long, short anneal.Suite, most int, options Options) anneal.Suite {
	var marks []shrink.Mark
	for _, level := range anneal.Levels {
		if tests, _ := long.Curve.TestsToReach(level); level <= keptLevel {
			marks = append(marks, shrink.Mark{Rows: tests, Weight: cover.WeightFor(level, e.targets.Total)})
		}
	}
	head := testsToKeptLevel(long)
	starts := [][]space.Row{long.Rows}
	if head+len(short.Rows) < len(long.Rows) {
		starts = slices.Insert(starts, 0, slices.Concat(long.Rows[:head], short.Rows))
	}
	rows := starts[0]
	if len(rows) <= most { // the head has made many of the other rows needless, so a lower aim is in reach
		most = (most + len(short.Rows)) / 2
	}
	steps := e.steps * shorteningTenths / 10
	if e.canAnneal(long) && canShrink(e.targets, len(long.Rows), steps, options) {
		rows = shrink.Run(e.ctx, e.targets, starts, shrink.Goal{Enough: most, Marks: marks}, steps, options.Aside())
	}
	return e.sorted(rows, head)
}

// isWorthShortening weighs the later levels against the size. Unless only one test is saved, the size counts
// four times as much as in the lateness.
func isWorthShortening(long, short anneal.Suite) bool {
	lateness := anneal.Lateness(short.Curve)
	if len(short.Rows) < len(long.Rows)-1 {
		ratio := float64(len(short.Rows)) / float64(len(long.Rows))
		cube := ratio * ratio * ratio
		lateness *= cube * cube
	}
	return lateness < anneal.Lateness(long.Curve)
}
