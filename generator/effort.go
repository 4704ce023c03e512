package generator

import (
	"espalier/engine/cover"
	"espalier/engine/space"
)

// A search gets steps in proportion to the cube of the targets, so that a small tree is done at
// once. From a number of targets that counts as large, the steps grow only with the square.
const (
	minStepsPerTarget     = 10_000
	stepsPerTargetSquared = 125 // in a large tree
	largePairwise         = 1000.0
	largeHigher           = 4000.0 // a tree of a few classifications should be done at once at strength 3 too
)

// searchSteps is what a search may spend at normal effort, given its limits for pairs and for higher strengths.
func searchSteps(targets *space.Targets, pairwiseLimit, higherLimit float64) int {
	limit, large := pairwiseLimit, largePairwise
	isOneLayerTerm := len(targets.Blocks) == 0 && len(space.Terms(targets.Goal)) == 1
	if targets.Strength > 2 || isOneLayerTerm && targets.Layers[0].Strength > 2 {
		limit, large = higherLimit, largeHigher
	}
	count := float64(targets.Count)
	perTarget := count * min(count, large) * stepsPerTargetSquared / large
	return int(min(limit, count*max(minStepsPerTarget, perTarget)))
}

// canSearch reports whether a grid of so many rows for each worker fits in half the memory, and leaves steps
// for a search.
func canSearch(targets *space.Targets, rows int, cost func(*space.Targets, int) cover.Cost, workers, steps int) bool {
	if rows > cover.MaxGridRows || targets.Size() > cover.MaxGridTuples {
		return false
	}
	setup := cost(targets, rows)
	return setup.Bytes*float64(workers) <= float64(targets.Space.Memory)/2 && setup.Steps <= float64(steps)
}
