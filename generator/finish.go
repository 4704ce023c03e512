package generator

import (
	"context"
	"slices"

	"espalier/engine/cover"
	"espalier/engine/space"
	"espalier/tree"
)

const finishSteps = 100_000_000

// Finish returns a row for each test, which must be valid or have a valid completion.
// An unfinished test gets the classes that cover most of what the others leave, unless it has been executed.
func Finish(ctx context.Context, targets *space.Targets, tests []tree.Test, seed uint64) ([]space.Row, error) {
	if len(tests) == 0 {
		return nil, ctx.Err()
	}
	s := targets.Space
	counter := cover.NewCounter(targets)
	rows := make([]space.Row, len(tests))
	for i := 0; i < len(tests) && ctx.Err() == nil; i++ {
		rows[i] = s.RowOf(tests[i])
		counter.Add(rows[i])
	}
	oracle := s.NewOracle(ctx)
	search := newClimber(counter, oracle, cover.Worth{}, newRandom(seed))
	for i := 0; i < len(tests) && ctx.Err() == nil; i++ {
		if !slices.Contains(rows[i], space.Free) || tests[i].Result.Status.IsExecuted() {
			continue
		}
		var bestWorth int64
		tries := 0
		for start := range oracle.Starts(tests[i]) {
			given := slices.DeleteFunc(slices.Clone(start), func(v space.Value) bool { return v == space.Free })
			row, worth := search.climb(given, given, finishSteps/len(tests), len(start)-len(given)-1)
			if tries == 0 || worth > bestWorth {
				rows[i], bestWorth = row, worth
			}
			tries++
			if tries == mostStarts {
				break
			}
		}
		counter.Add(rows[i])
	}
	return rows, ctx.Err()
}

// mostStarts bounds the ways that are compared of choosing leaves under a test's refined classes.
const mostStarts = 64
