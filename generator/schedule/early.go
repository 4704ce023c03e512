package schedule

import (
	"context"

	"espalier/generator/search"
)

const (
	// longestDelay is that of the last row.
	longestDelay = 1 << 16
	// earlyRounds is how often the search renews its delays, and looks whether it has a better plan.
	earlyRounds = 400
	// earlyTemperature is the first one, as a share of the cost of delaying a late target to the end.
	earlyTemperature = 0.1
	// The cost of an uncovered target changes by a factor in each round, up to so many times the longest delay.
	penaltyGrowth, mostPenalty = 1.2, 1 << 16
	// One move in so many swaps two classes in all rows.
	swapEvery = 200
)

// BringForward changes the cells of a plan so that it covers each weight sooner. It takes no longer and covers
// no less afterwards.
func (p *Problem) BringForward(
	ctx context.Context, w search.Worker, best Plan, steps int, options search.Options,
) Plan {
	b := p.newBoard(ctx, p.Targets, w, best.Rows, 0)
	b.timeLimit = best.Time
	scale := b.setScales()[0]
	b.price = 0
	needed := min(best.Weight, p.Enough)
	least := b.setDelays()
	penalty := 2.0
	pace := search.NewPacer(ctx, steps, options)
	for round := 1; round <= earlyRounds && pace.Allows(b.spent()); round++ {
		for c := range b.temperatures {
			b.temperatures[c] = earlyTemperature * scale * longestDelay * float64(earlyRounds-round) / earlyRounds
		}
		b.line.Delays[b.size()] = int64(penalty * longestDelay)
		if needed == p.Targets.Total { // even the lightest target must stay
			b.line.Delays[b.size()] = longestDelay
			b.line.Penalty = int64(min(penalty*scale, mostPenalty*mostPenalty) * longestDelay)
		}
		for end := steps / earlyRounds * round; b.spent() < end; {
			b.anyCellMove()
		}
		weight := p.Targets.Total - b.line.Uncovered().Weight
		lateness := b.setDelays()
		if weight < needed {
			penalty = min(penalty*penaltyGrowth, mostPenalty)
			continue
		}
		penalty = max(penalty/penaltyGrowth, 1)
		if lateness < least {
			best, least = Plan{b.rows(), b.time, weight}, lateness
		}
	}
	return best
}

func (b *board) anyCellMove() {
	b.moves++
	switch chance := b.Random.IntN(swapEvery); {
	case chance == 0:
		b.swapClasses(0, b.size())
	case chance < swapEvery/4 && b.line.Uncovered().Count > 0:
		b.closeGap()
	default:
		b.changeCell()
	}
}

// setDelays makes each row's delay its finishing time. It returns the sum of weight times delay, in which
// uncovered targets count as those of the last row.
func (b *board) setDelays() (lateness float64) {
	for place, finish := range b.route.Finishes() {
		b.line.Delays[place] = int64(float64(finish) / float64(b.timeLimit) * longestDelay)
		lateness += float64(float64(b.line.Gains[place].Weight) * float64(b.line.Delays[place]))
	}
	b.route.Steps += b.size() * len(b.Model.Costs)
	return lateness + float64(float64(b.line.Uncovered().Weight)*longestDelay)
}
