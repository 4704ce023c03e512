// Package greedy builds a suite row by row, and never changes a row that it has added.
package greedy

import (
	"context"
	"math/rand/v2"
	"slices"

	"espalier/engine/cover"
	"espalier/engine/space"
	"espalier/generator/search"
	"espalier/generator/tabu"
)

const (
	// normalSteps is for a whole suite at normal effort.
	normalSteps = 120_000_000
	// Each row is the best of a few searches, of which a small tree needs only short ones.
	searchesPerRow = 4
	movesPerValue  = 5
)

// Rows continues some first rows. Each new row is the one found to cover the most uncovered weight.
func Rows(
	ctx context.Context, targets *space.Targets, first []space.Row, random *rand.Rand, options search.Options,
) ([]space.Row, error) {
	s := targets.Space
	counter := cover.NewCounter(targets)
	counter.AddAll(first)
	finder := tabu.New(counter, s.NewOracle(ctx), cover.Scoring{}, random)
	steps := StepsPerRow(targets, options.MaxTests, options.ScaleSteps(normalSteps))
	moves := movesPerValue * s.ValueCount()
	return Grow(ctx, counter, slices.Clone(first), options, func(heaviest []space.Value) space.Row {
		lastStep := finder.Steps() + steps
		best, bestWeight := finder.BestRow(heaviest, nil, steps/searchesPerRow, moves)
		for i := 1; i < searchesPerRow && finder.Steps() < lastStep; i++ {
			row, weight := finder.BestRow(anyUncovered(counter, random), nil, steps/searchesPerRow, moves)
			if weight > bestWeight {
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

// FavourBottleneck returns the targets with so much weight on those of the lower bound that
// each greedy row takes a new one. A suite that is to meet the bound cannot afford a row without one.
func FavourBottleneck(targets *space.Targets) *space.Targets {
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
