package schedule

import (
	"context"
	"slices"

	"espalier/engine/cover"
	"espalier/engine/setup"
	"espalier/engine/space"
	"espalier/generator/search"
)

const (
	// rounds is how often a search renews its temperatures and its price.
	rounds = 1000
	// priceGrowth is the factor by which the price of time rises or falls in a round.
	priceGrowth = 1.025
	// The temperatures, as shares of the weight of a target that the last rows cover.
	hot, warm, cold = 0.18, 0.12, 0.05
)

// Improve returns the best plan that simulated annealing finds from a start, which must have rows.
func (p *Problem) Improve(ctx context.Context, w search.Worker, start Plan, steps int, options search.Options) Plan {
	const lastPart = 4 // of the steps
	if p.MaxTime == 0 || start.Weight >= p.Enough {
		return p.anneal(ctx, w, start, phase{steps: steps, from: hot}, options)
	}
	start = p.anneal(ctx, w, start, phase{steps: steps - steps/lastPart, from: hot}, options.Part(0, 0.75))
	return p.anneal(ctx, w, start, phase{steps: steps / lastPart, from: warm, isStrict: true}, options.Part(0.75, 1))
}

// phase is one run of annealing.
type phase struct {
	steps int
	from  float64
	// isStrict never passes the time budget, and so can use all of it.
	isStrict bool
}

// anneal lowers the uncovered weight plus a price for the time. The price rises while the rows cover enough or
// take too long, and falls otherwise. So the search keeps crossing the border, along which the best plans lie.
func (p *Problem) anneal(ctx context.Context, w search.Worker, best Plan, ph phase, options search.Options) Plan {
	const spareRows = 16
	targets, spare := p.Targets, p.Targets.Total-p.Enough
	if best.Weight == targets.Total && spare == 0 {
		targets = p.weighedByRepair()
	}
	room := min(len(best.Rows)/2+spareRows, cover.MaxGridRows-len(best.Rows))
	b := p.newBoard(ctx, targets, w, best.Rows, room)
	b.line.Delays[len(b.line.Rows)] = 1
	if ph.isStrict {
		b.timeLimit = p.MaxTime
	}
	scales := b.setScales()
	lowestPrice := b.price / 100
	pace := search.NewPacer(ctx, ph.steps, options)
	for round := 1; round <= rounds && pace.Allows(b.spent()); round++ {
		for c, scale := range scales {
			b.temperatures[c] = scale * (ph.from + float64((cold-ph.from)*float64(round)/float64(rounds)))
		}
		wasEnough := false
		for end := ph.steps / rounds * round; b.spent() < end; {
			b.anyMove()
			uncovered := b.line.Uncovered().Weight
			wasEnough = wasEnough || uncovered <= spare
			now := Plan{Time: b.time, Weight: p.Targets.Total - uncovered}
			if p.Compare(now, best) < 0 && p.allows(b.size(), b.time) {
				best = Plan{b.rows(), now.Time, now.Weight}
			}
		}
		if wasEnough || !p.allows(b.size(), b.time) || ph.isStrict && b.time+p.Model.Usual > p.MaxTime {
			b.price *= priceGrowth
		} else {
			b.price = max(b.price/priceGrowth, lowestPrice)
		}
	}
	return best
}

// anyMove makes each kind of move with its own chance in a hundred.
func (b *board) anyMove() {
	b.moves++
	hasGaps := b.line.Uncovered().Count > 0
	switch chance := b.Random.IntN(100); {
	case chance < 1 && hasGaps:
		b.addRow()
	case chance < 25 && hasGaps:
		b.closeGap()
	case chance >= 97:
		b.dropRow()
	case chance >= 95:
		b.swapClassesNearby()
	case chance >= 65 && b.Model.HasSetups():
		b.moveRows()
	default:
		b.changeCell()
	}
}

// weighedByRepair returns the targets, each weighed by about the time that it takes to cover it afterwards:
// one more test, at a place where its longest set-up is there already.
func (p *Problem) weighedByRepair() *space.Targets {
	const unitsPerTest, mostTests = 16, 1000
	targets := p.Targets.Unweighted()
	targets.Weights = make([]int64, targets.Size())
	targets.Total = 0
	for number := range targets.Wanted.Range(0, targets.Size()) {
		var sum, longest setup.Time
		for _, leaf := range targets.Tuple(number) {
			cost := p.costs[targets.Space.ColumnOf(leaf)]
			sum += cost
			longest = max(longest, cost)
		}
		test := p.Model.Usual
		targets.Weights[number] = int64(unitsPerTest * min(test+sum-longest, mostTests*test) / test)
		targets.Total += targets.Weights[number]
	}
	return targets
}

// setScales sets the first price from what the last rows gain. It returns the weight of a typical target
// for each column, in the units of the timeline.
func (b *board) setScales() []float64 {
	line := b.line
	lastQuarter := b.size() * 3 / 4
	isByRepair := line.Targets != b.Targets
	var late cover.Gain
	for _, gain := range line.Gains[lastQuarter:b.size()] {
		if b.Bonus > 0 && !isByRepair {
			gain.Weight %= b.Bonus
		}
		late = late.Plus(gain)
	}
	weight := max(1, float64(late.Weight/line.Unit))
	b.price = weight / float64(b.time) * float64(b.size()) / float64(b.size()-lastQuarter)
	scales := slices.Repeat([]float64{weight / float64(max(late.Count, 1))}, b.Space.Width())
	if isByRepair {
		counts := make([]float64, len(scales))
		clear(scales)
		for number := range line.Targets.Wanted.Range(0, line.Targets.Size()) {
			for _, leaf := range line.Targets.Tuple(number) {
				scales[b.Space.ColumnOf(leaf)] += float64(line.Targets.Weight(number))
				counts[b.Space.ColumnOf(leaf)]++
			}
		}
		for c := range scales {
			scales[c] /= max(counts[c], 1)
		}
	}
	return scales
}
