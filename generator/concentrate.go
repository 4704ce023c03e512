package generator

import (
	"cmp"

	"espalier/engine/cover"
)

// concentrateHeat is the first heat, as a share of the weight of a target in the last rows.
const concentrateHeat = 0.2

// concentrate makes the most of a budget, in which the order of the rows plays no part. It anneals
// on the uncovered weight, and drops the last row whenever enough is covered.
func (e *early) concentrate(start suite, m mender, options Options) suite {
	if !e.canAnneal(start) || e.budget.Enough == e.targets.Total && start.isComplete() { // smallest has had its turn
		return start
	}
	line := cover.NewTimeline(e.ctx, e.targets, start.rows)
	a := annealer{mender: m, line: line, heat: make([]int64, len(start.rows))}
	line.Delays[len(line.Rows)] = longestDelay
	spare := e.targets.Total - cmp.Or(e.budget.Enough, e.targets.Total)
	best := start.rows
	leastOpen := line.Uncovered().Weight
	marginal := a.meanWeight(line.Fresh[len(line.Rows)*3/4 : len(line.Rows)])
	pace := pacer{ctx: e.ctx, options: options, total: e.steps}
	for round := range rounds {
		for r := range a.heat {
			a.heat[r] = int64(concentrateHeat * float64(rounds-1-round) / float64(rounds) * marginal * longestDelay)
		}
		for end := e.steps / rounds * (round + 1); a.spent() < end && pace.allows(a.spent()); {
			switch {
			case line.Uncovered().Weight <= spare:
				best, leastOpen = a.rows(), -1
				if len(line.Rows) == 1 || spare == 0 && len(line.Rows) <= e.bound {
					return e.sorted(best)
				}
				line.DropLast()
				line.Delays[len(line.Rows)] = longestDelay
			case a.random.IntN(gapEvery) == 0:
				a.closeGap(false)
			default:
				a.vary()
			}
		}
		if open := line.Uncovered().Weight; open < leastOpen {
			best, leastOpen = a.rows(), open
		}
	}
	return e.best(start, e.sorted(best))
}
