package generator

import (
	"cmp"
	"context"
	"slices"

	"espalier/engine/cover"
	"espalier/engine/space"
	"espalier/tree"
)

// The steps of each lane at normal effort.
const (
	pairwiseSteps = 400_000_000
	higherSteps   = 3_000_000_000
)

// Smallest returns a small suite that covers the targets, whatever their weights.
func Smallest(ctx context.Context, targets *space.Targets, options Options) ([]space.Row, error) {
	return smallest(ctx, targets, options, options.steps(searchSteps(targets, pairwiseSteps, higherSteps)))
}

// searchSteps is what a search may spend at normal effort, given the most for pairs and for higher
// strengths. It grows with the cube of the targets until they are many, so that a small tree is done at once.
func searchSteps(targets *space.Targets, pairwise, higher float64) int {
	most, large := pairwise, 1000.0
	if targets.Strength > 2 {
		most, large = higher, 4000
	}
	count := float64(targets.Count)
	return int(min(most, count*max(10_000, count*min(count, large)*125/large)))
}

func smallest(ctx context.Context, targets *space.Targets, options Options, steps int) ([]space.Row, error) {
	targets = targets.Unweighted()
	bound := targets.LowerBound()
	starts, err := startingSuites(ctx, targets, bound, steps, options)
	if err != nil {
		return nil, err
	}
	if len(starts[0]) <= bound || options.Effort == tree.Quick || !canSearch(targets, len(starts[0]), options.lanes()*cover.TallyBytes, steps) {
		return starts[0], nil
	}
	starts = slices.DeleteFunc(starts, func(rows []space.Row) bool { return len(rows) > min(len(starts[0])*3/2, cover.MaxGridRows) })
	r := race{ctx: ctx, targets: targets, bound: bound, steps: steps}
	return r.run(starts, options.part(0.1, 1)), nil
}

// canSearch reports whether a grid of so many rows fits in memory, and leaves steps for a search.
func canSearch(targets *space.Targets, rows, bytesPerTuple, steps int) bool {
	return rows <= cover.MaxGridRows && targets.Size() <= cover.MaxGridTuples &&
		float64(targets.Size())*float64(bytesPerTuple) <= float64(targets.Space.Memory)/2 &&
		3*float64(rows)*tuplesPerRow(targets) <= float64(steps)
}

// startingSuites returns complete suites, the smallest first: one grown from nothing, and
// others from the algebraic arrays that suit the tree.
func startingSuites(ctx context.Context, targets *space.Targets, bound, steps int, options Options) ([][]space.Row, error) {
	arrays := append([]array{nil}, arraysFor(ctx, targets, bound, steps, options)...)
	suites := make([][]space.Row, len(arrays))
	errs := make([]error, len(arrays))
	inLanes(len(arrays), options.part(0, 0.1), func(lane int, options Options) {
		suites[lane], errs[lane] = grow(ctx, targets, arrays[lane], options)
	})
	suites = slices.DeleteFunc(suites, func(rows []space.Row) bool { return rows == nil })
	if len(suites) == 0 {
		return nil, errs[0]
	}
	slices.SortStableFunc(suites, func(a, b []space.Row) int { return cmp.Compare(len(a), len(b)) })
	return suites, nil
}
