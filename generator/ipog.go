package generator

import (
	"context"

	"espalier/engine/cover"
	"espalier/engine/space"
)

// ipog grows a suite column by column. Cells stay free until a tuple needs them.
type ipog struct {
	mender
	ctx     context.Context
	counter *cover.Counter
	rows    []space.Row
}

// grow returns a complete suite that follows a starting array as far as that goes.
func grow(ctx context.Context, targets *space.Targets, start array, options Options) ([]space.Row, error) {
	g := &ipog{mender: newMender(ctx, targets.Space, options.Seed, 0), ctx: ctx, counter: cover.NewCounter(targets)}
	for range start {
		g.rows = append(g.rows, g.space.NewRow())
	}
	for c := range space.Column(g.space.Width()) {
		g.follow(start, c)
		g.extendRows(c)
		if err := g.placeRest(c); err != nil {
			return nil, err
		}
		options.report(g.counter.Covered.Count, targets.Count)
	}
	for _, row := range g.rows {
		g.fill(row)
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return g.rows, nil
}

// follow copies one column of the array into the first rows, where that is allowed.
func (g *ipog) follow(start array, c space.Column) {
	leaves := g.space.Leaves(c)
	for r := 0; r < len(start) && int(c) < len(start[r]) && g.ctx.Err() == nil; r++ {
		row, symbol := g.rows[r], start[r][c]
		if symbol < len(leaves) && g.oracle.CanSet(row, leaves[symbol]) {
			row[c] = leaves[symbol]
			g.counter.Focus(row[:c])
			g.counter.AddWith(row[c])
		}
	}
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
		if row[c] != space.Free {
			continue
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
