package greedy

import (
	"cmp"
	"context"

	"espalier/engine/cover"
	"espalier/engine/space"
	"espalier/generator/search"
)

// Grow adds rows to those that the counter has, until the targets are covered or the budget is spent.
// next is given the heaviest uncovered target, and must return a row that covers something new.
func Grow(
	ctx context.Context, counter *cover.Counter, rows []space.Row, options search.Options,
	next func(heaviest []space.Value) space.Row,
) ([]space.Row, error) {
	queue := targetQueue{counter: counter}
	for !options.IsSpent(len(rows), counter) {
		row := next(queue.next())
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		counter.Add(row)
		rows = append(rows, row)
		if err := search.CheckCoveringSize(counter.Targets.Space, len(rows)); err != nil {
			return nil, err
		}
		options.Report(counter.Covered.Count, counter.Targets.Count)
	}
	return rows, nil
}

// StepsPerRow divides the steps for a whole suite among the rows that it is likely to have.
func StepsPerRow(targets *space.Targets, maxTests, steps int) int {
	const (
		usualExcess = 3  // times the lower bound
		minRows     = 30 // so that the rows of a short suite do not get all the steps
	)
	rows := usualExcess * targets.LowerBound()
	return steps / max(min(rows, cmp.Or(maxTests, rows)), minRows)
}
