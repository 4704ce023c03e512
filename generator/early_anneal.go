package generator

import (
	"slices"

	"espalier/engine/cover"
	"espalier/generator/anneal"
	"espalier/generator/greedy"
	"espalier/generator/search"
)

// The temperatures of annealing. A hot phase can change the structure of a suite; a cool one keeps it.
const (
	hot  = 1.0
	cool = 0.2
)

// The tenths of the steps that a phase of annealing a whole suite gets.
const (
	shortPhaseTenths = 3
	longPhaseTenths  = 7
)

// headLevels are where the head of a suite ends in each stage: a little above 75, 90 and 99%,
// which are levels by which suites are compared.
var headLevels = []float64{0.77, 0.92, 0.992}

func (e *early) canAnneal(start anneal.Suite) bool {
	return canSearch(e.targets, len(start.Rows), cover.TimelineCost, e.budget.Workers(), e.steps/setupDivisor)
}

// annealHeads anneals the first rows of a suite by themselves, so that no later row restricts them,
// and then builds the rest again. Each stage takes a longer head, at a lower temperature.
func (e *early) annealHeads(start anneal.Suite, w search.Worker, options Options) anneal.Suite {
	share := 1 / float64(len(headLevels))
	for stage, level := range headLevels {
		if _, reached := start.Curve.TestsToReach(level); !reached || !e.canAnneal(start) {
			break
		}
		part := options.Part(float64(stage)*share, float64(stage+1)*share)
		phase := anneal.Phase{Steps: e.steps / headDivisor, From: hot / float64(1+2*stage)}
		head := anneal.Head(e.ctx, e.targets, w, start, level, phase, part)
		part.Progress = nil
		if stage+1 < len(headLevels) {
			part.Enough = cover.WeightFor(headLevels[stage+1], e.targets.Total)
		}
		rows, _ := greedy.Rows(e.ctx, e.targets, head, w.Random, part) // none if stopped
		start = e.measure(rows)
	}
	return start
}

// shrinkTail replaces the rows after the highest level, where only their number matters.
func (e *early) shrinkTail(start anneal.Suite, options Options) anneal.Suite {
	size, _ := start.Curve.TestsToReach(anneal.TopLevel)
	head := start.Rows[:size]
	counter := cover.NewCounter(e.targets)
	counter.AddAll(head)
	if counter.Done() {
		return start
	}
	tail, _ := smallest(e.ctx, counter.Remaining(), nil, options.Aside(), e.steps/tailDivisor) // none if stopped
	return e.sorted(slices.Concat(head, tail), size)
}

// annealed improves a complete suite as a whole.
func (e *early) annealed(start anneal.Suite, phase anneal.Phase, w search.Worker, options Options) anneal.Suite {
	if !start.IsComplete() || !e.canAnneal(start) {
		return start
	}
	best := anneal.Whole(e.ctx, e.targets, w, start, phase, options)
	return e.best(best, e.sorted(best.Rows, 0))
}
