package generator

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync/atomic"

	"espalier/engine/cover"
	"espalier/engine/space"
	"espalier/generator/ipog"
	"espalier/generator/search"
	"espalier/generator/shrink"
	"espalier/tree"
)

// The most steps of each worker at normal effort. They set how long a large tree takes.
const (
	smallestPairwiseSteps = 400_000_000
	smallestHigherSteps   = 3_000_000_000
	// A huge tree takes long to load, so it gets so many steps for each target, up to a higher limit.
	hugeTreeStepsPerTarget = 300
	hugeTreeSteps          = 9_000_000_000
)

// Smallest returns a small suite that covers the targets, whatever their weights.
func Smallest(ctx context.Context, targets *space.Targets, options Options) ([]space.Row, error) {
	options.MaxTests, options.Enough = 0, 0
	rows, _, err := meetGoal(ctx, targets, smallestInFull, anyCells, options)
	return rows, err
}

func smallestInFull(ctx context.Context, targets *space.Targets, options Options) ([]space.Row, error) {
	return smallest(ctx, targets, productStarts(ctx, targets, options), options, smallestSteps(targets, options))
}

func smallestSteps(targets *space.Targets, options Options) int {
	steps := searchSteps(targets, smallestPairwiseSteps, smallestHigherSteps)
	if targets.Strength > 2 {
		steps = max(steps, min(targets.Count*hugeTreeStepsPerTarget, hugeTreeSteps))
	}
	return options.ScaleSteps(steps)
}

// smallest may be given rows to start from.
func smallest(
	ctx context.Context, targets *space.Targets, starts [][]space.Row, options Options, steps int,
) ([]space.Row, error) {
	targets = targets.Unweighted()

	// 1. Grow a complete suite from nothing, and one from each start and each algebraic array that suits the tree.
	suites, err := growSuites(ctx, targets, func() [][]space.Row {
		return append(arrayStarts(ctx, targets, steps, options), starts...)
	}, options.Part(0, 0.1))
	if err != nil {
		return nil, err
	}
	if len(suites[0]) <= targets.LowerBound() || options.Effort == tree.Quick {
		return suites[0], nil
	}

	// 2. In a large tree, solve its largest columns by themselves, and grow one more suite from that.
	options = options.Part(0.1, 1)
	if core := coreOf(targets, steps); core != nil {
		const share = 1.0 / coreStepsDivisor
		if rows := growFromCore(ctx, targets, core, options.Part(0, share), steps/coreStepsDivisor); rows != nil {
			options.Offer(rows, float64(len(rows)))
			suites = smallestFirst(append(suites, rows))
		}
		steps -= steps / coreStepsDivisor
		options = options.Part(share, 1)
	}
	size := len(suites[0])
	if size <= targets.LowerBound() || !canShrink(targets, size, steps, options) {
		return suites[0], nil
	}

	// 3. Shrink the smallest suite and its rivals.
	maxSize := min(largestRival(size, options), cover.MaxGridRows)
	suites = slices.DeleteFunc(suites, func(rows []space.Row) bool { return len(rows) > maxSize })
	return shrink.Run(ctx, targets, suites, shrink.Goal{}, steps, options), nil
}

// largestRival is the size up to which another suite may still end smaller than one of so many rows.
func largestRival(rows int, options Options) int {
	if options.Effort == tree.Quick { // nothing is shrunk
		return rows
	}
	return rows * 3 / 2
}

func canShrink(targets *space.Targets, rows, steps int, options Options) bool {
	return targets.Largest() <= cover.MaxGapSize && canSearch(targets, rows, cover.TallyCost, options.Workers(), steps)
}

// growSuites returns complete suites, the smallest first. It fails only if it has none.
// The suite from nothing grows while the starts are still being found.
func growSuites(
	ctx context.Context, targets *space.Targets, findStarts func() [][]space.Row, options Options,
) ([][]space.Row, error) {
	// A suite is given up when a finished one has made it useless. Which ends first changes only the time.
	var mostOfUse atomic.Int64
	mostOfUse.Store(math.MaxInt64)
	isOfUse := func(rows int) bool { return int64(rows) <= mostOfUse.Load() }
	grow := func(start []space.Row, options Options) ([]space.Row, error) {
		rows, err := ipog.GrowWhile(ctx, targets, start, options, isOfUse)
		if rows != nil {
			mostOfUse.Store(min(mostOfUse.Load(), int64(largestRival(len(rows), options))))
		}
		options.Offer(rows, float64(len(rows)))
		return rows, err
	}
	var plain []space.Row
	var started [][]space.Row
	var err error
	search.InParallel(2, options, func(i int, options Options) {
		if i == 0 {
			plain, err = grow(nil, options)
			return
		}
		if started = findStarts(); len(started) > 0 {
			search.InParallel(len(started), options, func(i int, options Options) {
				started[i], _ = grow(started[i], options) // none if it fails
			})
		}
	})
	suites := slices.DeleteFunc(slices.Insert(started, 0, plain), func(rows []space.Row) bool { return rows == nil })
	if len(suites) == 0 {
		return nil, err
	}
	return smallestFirst(suites), nil
}

func smallestFirst(suites [][]space.Row) [][]space.Row {
	slices.SortStableFunc(suites, func(a, b []space.Row) int { return cmp.Compare(len(a), len(b)) })
	return suites
}
