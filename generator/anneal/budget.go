package anneal

import (
	"cmp"
	"context"

	"espalier/engine/cover"
	"espalier/engine/space"
	"espalier/generator/search"
)

// budgetTemperature is the first temperature, as a share of the weight of a target in the last quarter of the rows.
const budgetTemperature = 0.2

// WithinBudget anneals rows on their uncovered weight, whatever their order. It drops the last row
// whenever they cover options.Enough, or everything if that is zero. It returns the best rows
// that it met, and whether no fewer rows can cover enough.
func WithinBudget(
	ctx context.Context, targets *space.Targets, w search.Worker, rows []space.Row, steps int, options search.Options,
) (best []space.Row, minimal bool) {
	line := cover.NewTimeline(ctx, targets, rows)
	line.Delays[len(line.Rows)] = longestDelay
	a := annealer{Worker: w, line: line, temperature: make([]int64, len(rows))}
	bound := targets.LowerBound()
	spare := targets.Total - cmp.Or(options.Enough, targets.Total) // the weight that may stay uncovered
	best = rows
	leastUncovered := line.Uncovered().Weight
	lateWeight := a.meanWeight(line.Gains[len(line.Rows)*3/4 : len(line.Rows)])
	pace := search.NewPacer(ctx, steps, options)
	for round := range rounds {
		share := budgetTemperature * float64(rounds-1-round) / float64(rounds)
		for r := range a.temperature {
			a.temperature[r] = int64(share * lateWeight * longestDelay)
		}
		end := steps / rounds * (round + 1)
		for a.spent() < end && pace.Allows(a.spent()) {
			switch {
			case line.Uncovered().Weight <= spare:
				best = a.usefulRows()
				leastUncovered = -1 // from now on, only rows that cover enough are better
				if len(line.Rows) == 1 || spare == 0 && len(line.Rows) <= bound {
					return best, true
				}
				line.DropLast()
				line.Delays[len(line.Rows)] = longestDelay
			case a.Random.IntN(gapEvery) == 0:
				a.closeGap(false)
			default:
				a.changeCell()
			}
		}
		if uncovered := line.Uncovered().Weight; uncovered < leastUncovered {
			best = a.usefulRows()
			leastUncovered = uncovered
		}
	}
	return best, false
}
