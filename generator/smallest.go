package generator

import (
	"context"
	"math/rand/v2"

	"espalier/tree/cover"
	"espalier/tree/space"
)

// A small model is tried several times, with other tie-breaks. The cost of a try is
// taken as the number of tuples, plus a share for each cell.
const (
	maxTries     = 64
	triesBudget  = 2_000_000
	stepsPerCell = 30
)

// Smallest returns a small suite that covers the targets, whatever their weights.
func Smallest(ctx context.Context, targets *space.Targets, options Options) ([]space.Row, error) {
	s := targets.Space
	g := &ipog{
		ctx: ctx, space: s, oracle: s.NewOracle(ctx), counter: cover.NewCounter(targets),
		random: newRandom(options.Seed),
	}
	if err := g.build(options); err != nil {
		return nil, err
	}
	best, bound := g.rows, targets.LowerBound()
	cost := targets.Size() + stepsPerCell*len(best)*s.Width()
	for try := 1; try < min(maxTries, options.steps(triesBudget)/cost) && len(best) > bound; try++ {
		if err := g.build(Options{}); err != nil {
			break
		}
		if len(g.rows) < len(best) {
			best = g.rows
		}
	}
	return best, nil
}

// ipog grows a suite column by column. Cells stay free until a tuple needs them.
type ipog struct {
	ctx     context.Context
	space   *space.Space
	oracle  *space.Oracle
	counter *cover.Counter
	random  *rand.Rand
	rows    []space.Row
}

func (g *ipog) build(options Options) error {
	g.rows = nil
	g.counter.Reset()
	for c := range space.Column(g.space.Width()) {
		g.extendRows(c)
		if err := g.placeRest(c); err != nil {
			return err
		}
		options.report(g.counter.Covered.Count, g.counter.Targets.Count)
	}
	for _, row := range g.rows {
		g.fill(row)
	}
	return g.ctx.Err()
}

// candidate is a leaf that a row could take in the new column.
type candidate struct {
	leaf       space.Value
	gain, uses int
	luck       uint32
}

func (a candidate) beats(b candidate) bool {
	if a.gain != b.gain {
		return a.gain > b.gain
	}
	return a.uses < b.uses || a.uses == b.uses && a.luck > b.luck
}

// extendRows gives each row the leaf of column c that covers most, if any covers anything.
func (g *ipog) extendRows(c space.Column) {
	var candidates []candidate
	for _, leaf := range g.space.Leaves(c) {
		candidates = append(candidates, candidate{leaf: leaf})
	}
	for _, row := range g.rows {
		if g.ctx.Err() != nil {
			return
		}
		g.counter.Focus(row[:c])
		for i := range candidates {
			candidates[i].gain, candidates[i].luck = g.counter.CountWith(candidates[i].leaf), g.random.Uint32()
		}
		if best := g.bestAllowed(row, candidates); best != nil {
			row[c] = best.leaf
			best.uses++
			g.counter.AddWith(best.leaf)
		}
	}
}

func (g *ipog) bestAllowed(row space.Row, candidates []candidate) *candidate {
	for {
		best := &candidates[0]
		for i := range candidates {
			if candidates[i].beats(*best) {
				best = &candidates[i]
			}
		}
		if best.gain == 0 {
			return nil
		}
		if g.oracle.CanSet(row, best.leaf) {
			return best
		}
		best.gain = 0
	}
}

// placeRest puts each uncovered tuple that ends in column c into free cells, or into a new row.
func (g *ipog) placeRest(c space.Column) error {
	leaves := g.space.Leaves(c)
	var vacancies *vacancies
	for _, layer := range g.counter.Targets.Layers {
		for number := range g.counter.Open.Range(layer.StartOf(leaves[0]), layer.StartOf(leaves[len(leaves)-1]+1)) {
			if vacancies == nil {
				vacancies = newVacancies(g.space, g.rows, c)
			}
			tuple := layer.Tuple(number)
			row := vacancies.place(tuple, g.oracle)
			if row == nil {
				row = g.space.NewRow(tuple...)
				g.rows = append(g.rows, row)
				vacancies.add(row)
				if err := CheckSize(g.space, len(g.rows)); err != nil {
					return err
				}
			}
			if err := g.ctx.Err(); err != nil {
				return err
			}
			g.counter.Focus(row[:c])
			g.counter.AddWith(row[c])
		}
	}
	return nil
}

// fill decides the cells that no tuple needed. Random values cover more at higher strengths.
func (g *ipog) fill(row space.Row) {
	for _, c := range row.FreeColumns() {
		values := g.space.Values(c)
		from := g.random.IntN(len(values))
		for i := 0; i < len(values) && row[c] == space.Free; i++ {
			if v := values[(from+i)%len(values)]; g.oracle.CanSet(row, v) {
				row[c] = v
			}
		}
	}
}
