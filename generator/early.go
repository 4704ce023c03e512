package generator

import (
	"context"
	"math/rand/v2"

	"espalier/tree/cover"
	"espalier/tree/space"
)

const (
	earlySteps = 400_000_000
	// Each row is the best of a few searches, of which a small tree needs only short ones.
	earlyStarts        = 4
	earlyMovesPerValue = 5
)

// Early builds a suite test by test, each the one found to cover the most uncovered weight.
func Early(ctx context.Context, targets *space.Targets, options Options) ([]space.Row, error) {
	s, counter, random := targets.Space, cover.NewCounter(targets), newRandom(options.Seed)
	search := newClimber(counter, s.NewOracle(ctx), cover.Worth{}, random)
	steps, moves := stepsPerRow(targets, options.steps(earlySteps)), earlyMovesPerValue*s.ValueCount()
	return growRows(ctx, counter, options, func(heaviest []space.Value) space.Row {
		lastStep := search.prospects.Steps + steps
		best, bestWeight := search.climb(heaviest, nil, steps/earlyStarts, moves)
		for start := 1; start < earlyStarts && search.prospects.Steps < lastStep; start++ {
			if row, weight := search.climb(anyUncovered(counter, random), nil, steps/earlyStarts, moves); weight > bestWeight {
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
