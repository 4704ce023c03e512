package generator

import (
	"context"
	"math/rand/v2"
	"slices"

	"espalier/engine/cover"
	"espalier/engine/space"
)

const (
	greedySteps = 120_000_000
	// Each row is the best of a few searches, of which a small tree needs only short ones.
	greedyStarts        = 4
	greedyMovesPerValue = 5
)

// greedyRows continues some first rows test by test, each the one found to cover the most uncovered weight.
func greedyRows(ctx context.Context, targets *space.Targets, first []space.Row, random *rand.Rand, options Options) ([]space.Row, error) {
	s := targets.Space
	counter := cover.NewCounter(targets)
	for _, row := range first {
		counter.Add(row)
	}
	search := newClimber(counter, s.NewOracle(ctx), cover.Worth{}, random)
	steps := stepsPerRow(targets, options.MaxTests, options.steps(greedySteps))
	moves := greedyMovesPerValue * s.ValueCount()
	return growRows(ctx, counter, slices.Clone(first), options, func(heaviest []space.Value) space.Row {
		lastStep := search.prospects.Steps + steps
		best, bestWeight := search.climb(heaviest, nil, steps/greedyStarts, moves)
		for start := 1; start < greedyStarts && search.prospects.Steps < lastStep; start++ {
			if row, weight := search.climb(anyUncovered(counter, random), nil, steps/greedyStarts, moves); weight > bestWeight {
				best, bestWeight = row, weight
			}
		}
		return best
	})
}

func anyUncovered(counter *cover.Counter, random *rand.Rand) []space.Value {
	size := counter.Targets.Size()
	number := counter.Open.Next(random.IntN(size), size)
	if number == size {
		number = counter.Open.Next(0, size)
	}
	return counter.Targets.Tuple(number)
}

// favouringBottleneck returns the targets with so much weight on those of the lower bound that
// each greedy row takes a new one. No row is then lost to a suite that is to meet the bound.
func favouringBottleneck(targets *space.Targets) *space.Targets {
	favoured := *targets
	bottleneck := targets.Bottleneck()
	favoured.Weights = slices.Clone(targets.Weights)
	if favoured.Weights == nil {
		favoured.Weights = slices.Repeat([]int64{1}, targets.Size())
	}
	bonus := targets.Total / int64(len(bottleneck))
	for _, number := range bottleneck {
		favoured.Weights[number] += bonus
		favoured.Total += bonus
	}
	return &favoured
}
