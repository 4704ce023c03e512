package generator

import (
	"context"
	"math"
	"slices"

	"espalier/engine/cover"
	"espalier/engine/space"
	"espalier/generator/greedy"
	"espalier/generator/search"
	"espalier/generator/tabu"
)

const (
	// ppcSteps is for the whole suite, whatever the effort.
	ppcSteps = 150_000_000
	// ppcMovesPerValue ends the search for a row of a small tree long before its steps are spent.
	ppcMovesPerValue = 10
	// fewCandidates is how many tests PPC compares one by one; among more, it searches.
	fewCandidates = 5000
)

// PPC is Kruse and Schieferdecker's prioritized pairwise combination: each test holds the
// heaviest uncovered target, and has the highest index among those that do. It uses no seed.
func PPC(ctx context.Context, targets *space.Targets, options Options) ([]space.Row, error) {
	rows, _, err := meetGoal(ctx, targets, prioritizedRows, spareCells, options)
	return rows, err
}

func prioritizedRows(ctx context.Context, targets *space.Targets, options Options) ([]space.Row, error) {
	s := targets.Space
	p := ppc{oracle: s.NewOracle(ctx), counter: cover.NewCounter(targets), untouched: cover.NewCounter(targets)}
	finder := tabu.New(p.counter, p.oracle, indexScoring(targets), search.NewRandom(0))
	steps := greedy.StepsPerRow(targets, 0, ppcSteps)
	moves := ppcMovesPerValue * s.ValueCount()
	// Comparing a candidate takes a step for each of its tuples.
	affordable := min(fewCandidates, float64(steps)/targets.TuplesPerRow())
	allAreFew := countCleanTests(s, p.oracle, affordable) <= affordable
	return greedy.Grow(ctx, p.counter, nil, options, func(heaviest []space.Value) space.Row {
		partial := s.NewRow(heaviest...)
		// Compare all tests with the target if they are few. Otherwise search.
		if limit := max(affordable, 1); allAreFew || mostCompletions(s, partial) <= limit {
			if row := p.bestOfAll(partial, int(limit)); row != nil {
				return row
			}
		}
		row, _ := finder.BestRow(heaviest, heaviest, steps, moves)
		return row
	})
}

type ppc struct {
	oracle  *space.Oracle
	counter *cover.Counter
	// untouched has nothing covered, and so counts all targets of a row.
	untouched *cover.Counter
}

func mostCompletions(s *space.Space, row space.Row) float64 {
	product := 1.0
	for _, c := range row.FreeColumns() {
		product *= float64(len(s.Values(c)))
	}
	return product
}

// bestOfAll returns the completion of a row with the highest index, or nil if there are more than limit.
func (p ppc) bestOfAll(partial space.Row, limit int) space.Row {
	var best space.Row
	var bestGain cover.Gain
	var bestShare float64
	for row := range p.oracle.Completions(partial, partial.FreeColumns()) {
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

// indexScoring puts PPC's index into integers: a target is worth its weight, plus one over
// the number of targets in a test.
func indexScoring(targets *space.Targets) cover.Scoring {
	if targets.Weights == nil {
		return cover.Scoring{} // both terms count targets
	}
	const roomForBonus = 1 << 60 // so that the sums fit in 64 bits
	one := min(1/targets.Unit, math.MaxFloat64)
	shift := uint(0)
	for ; one > roomForBonus; one /= 2 {
		shift++
	}
	return cover.Scoring{Shift: shift, Bonus: int64(one / targets.TuplesPerRow())}
}
