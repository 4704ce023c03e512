package generator

import (
	"context"
	"math"
	"slices"

	"espalier/engine/cover"
	"espalier/engine/space"
)

const (
	ppcSteps         = 150_000_000
	ppcMovesPerValue = 10
	// fewCandidates is how many tests PPC compares one by one; among more, it searches.
	fewCandidates = 5000
)

// PPC is Kruse and Schieferdecker's prioritized pairwise combination: each test holds the
// heaviest uncovered target, and has the highest index among those that do. It uses no seed.
func PPC(ctx context.Context, targets *space.Targets, options Options) ([]space.Row, error) {
	s := targets.Space
	p := ppc{oracle: s.NewOracle(ctx), counter: cover.NewCounter(targets), untouched: cover.NewCounter(targets)}
	search := newClimber(p.counter, p.oracle, indexAsWorth(targets), newRandom(0))
	steps := stepsPerRow(targets, 0, ppcSteps)
	moves := ppcMovesPerValue * s.ValueCount()
	// Comparing a candidate takes a step for each of its tuples.
	affordable := min(fewCandidates, float64(steps)/tuplesPerRow(targets))
	allAreFew := countCleanTests(s, p.oracle, affordable) <= affordable
	return growRows(ctx, p.counter, nil, options, func(heaviest []space.Value) space.Row {
		seed := s.NewRow(heaviest...)
		if limit := max(affordable, 1); allAreFew || mostCompletions(s, seed) <= limit {
			if row := p.bestOfAll(seed, int(limit)); row != nil {
				return row
			}
		}
		row, _ := search.climb(heaviest, heaviest, steps, moves)
		return row
	})
}

type ppc struct {
	oracle             *space.Oracle
	counter, untouched *cover.Counter
}

func mostCompletions(s *space.Space, row space.Row) float64 {
	product := 1.0
	for _, c := range row.FreeColumns() {
		product *= float64(len(s.Values(c)))
	}
	return product
}

// bestOfAll returns the completion of seed with the highest index, or nil if there are more than limit.
func (p ppc) bestOfAll(seed space.Row, limit int) space.Row {
	var best space.Row
	var bestGain cover.Gain
	var bestShare float64
	for row := range p.oracle.Completions(seed, seed.FreeColumns()) {
		limit--
		if limit < 0 {
			return nil
		}
		gain := p.counter.Gain(row)
		share := float64(gain.Count) / float64(p.untouched.Gain(row).Count)
		// Comparing differences keeps tiny weights from vanishing beside the share.
		if best == nil || float64(gain.Weight-bestGain.Weight)*p.counter.Targets.Unit > bestShare-share {
			best = slices.Clone(row)
			bestGain = gain
			bestShare = share
		}
	}
	return best
}

// tuplesPerRow is the most targets that a row can have.
func tuplesPerRow(targets *space.Targets) float64 {
	var total float64
	for _, layer := range targets.Layers {
		columns, tuples := layer.Width(), 1.0
		for k := range layer.Strength {
			tuples = tuples * float64(columns-k) / float64(k+1)
		}
		total += tuples
	}
	return total
}

// indexAsWorth puts PPC's index into integers: a target is worth its weight, plus one over
// the number of targets in a test.
func indexAsWorth(targets *space.Targets) cover.Worth {
	if targets.Weights == nil {
		return cover.Worth{} // both terms count targets
	}
	const roomForBonus = 1 << 60
	one := min(1/targets.Unit, math.MaxFloat64)
	shift := uint(0)
	for ; one > roomForBonus; one /= 2 {
		shift++
	}
	return cover.Worth{Shift: shift, Bonus: int64(one / tuplesPerRow(targets))}
}
