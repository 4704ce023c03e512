package generator

import (
	"cmp"
	"context"

	"espalier/engine/cover"
	"espalier/engine/space"
)

// growRows adds, to those that the counter has, the rows that next proposes until the targets are covered or the budget is spent.
// next is given the heaviest uncovered target, and must cover something new.
func growRows(ctx context.Context, counter *cover.Counter, rows []space.Row, options Options, next func(heaviest []space.Value) space.Row) ([]space.Row, error) {
	queue := heaviest{counter: counter}
	for !options.isSpent(len(rows), counter) {
		row := next(queue.next())
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		counter.Add(row)
		rows = append(rows, row)
		if err := CheckSize(counter.Targets.Space, len(rows)); err != nil {
			return nil, err
		}
		options.report(counter.Covered.Count, counter.Targets.Count)
	}
	return rows, nil
}

// stepsPerRow divides the steps for a whole suite among the rows that it is likely to have.
func stepsPerRow(targets *space.Targets, maxTests, steps int) int {
	const usualExcess = 3 // over the lower bound
	rows := usualExcess * targets.LowerBound()
	return steps / max(min(rows, cmp.Or(maxTests, rows)), 30)
}
