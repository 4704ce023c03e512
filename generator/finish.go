package generator

import (
	"context"
	"slices"

	"espalier/engine/cover"
	"espalier/engine/space"
	"espalier/generator/search"
	"espalier/generator/tabu"
	"espalier/tree"
)

const (
	// finishSteps is shared among all the tests.
	finishSteps = 100_000_000
	// maxStarts is how many ways of choosing leaves under a test's refined classes are compared.
	maxStarts = 64
)

// Finish returns a row for each test, which must be valid or have a valid completion.
// An unfinished test gets the classes that cover most of what the others leave, unless it is among the executed.
func Finish(
	ctx context.Context, targets *space.Targets, tests []tree.Test, executed map[tree.TestID]bool, seed uint64,
) ([]space.Row, error) {
	if len(tests) == 0 {
		return nil, ctx.Err()
	}
	s := targets.Space
	counter := cover.NewCounter(targets)
	rows := make([]space.Row, len(tests))
	for i, test := range tests {
		if ctx.Err() != nil {
			return rows, ctx.Err()
		}
		rows[i] = s.RowOf(test)
		counter.Add(rows[i])
	}
	oracle := s.NewOracle(ctx)
	finder := tabu.New(counter, oracle, cover.Scoring{}, search.NewRandom(seed))
	for i, test := range tests {
		if ctx.Err() != nil {
			break
		}
		if !slices.Contains(rows[i], space.Free) || executed[test.ID] {
			continue
		}
		if row := bestCompletion(oracle, finder, test, finishSteps/len(tests)); row != nil {
			rows[i] = row
		}
		counter.Add(rows[i])
	}
	return rows, ctx.Err()
}

// bestCompletion returns the row with the highest score that it finds for a test, or nil if there is none.
func bestCompletion(oracle *space.Oracle, finder *tabu.Search, test tree.Test, steps int) space.Row {
	var best space.Row
	var bestScore int64
	tries := 0
	for start := range oracle.Starts(test) {
		given := slices.DeleteFunc(slices.Clone(start), func(v space.Value) bool { return v == space.Free })
		row, score := finder.BestRow(given, given, steps, len(start)-len(given)-1)
		if best == nil || score > bestScore {
			best, bestScore = row, score
		}
		tries++
		if tries == maxStarts {
			break
		}
	}
	return best
}
