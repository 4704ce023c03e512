// Package ipog builds a complete suite column by column, as the IPOG algorithm does.
package ipog

import (
	"context"

	"espalier/engine/cover"
	"espalier/engine/space"
	"espalier/generator/arrays"
	"espalier/generator/search"
)

// builder is a suite that grows. Cells stay free until a tuple needs them.
type builder struct {
	search.Worker
	ctx     context.Context
	counter *cover.Counter
	rows    []space.Row
}

// Grow returns a complete suite that follows a starting array, which may be nil, as far as it can.
// A cell stays free where its column has no leaf for the symbol, or a rule forbids that leaf.
func Grow(
	ctx context.Context, targets *space.Targets, start arrays.Array, options search.Options,
) ([]space.Row, error) {
	b := &builder{
		Worker:  search.NewWorker(ctx, targets.Space, options.Seed, 0),
		ctx:     ctx,
		counter: cover.NewCounter(targets),
	}
	for range start {
		b.rows = append(b.rows, b.Space.NewRow())
	}
	for c := range space.Column(b.Space.Width()) {
		b.follow(start, c)
		b.extendRows(c)
		if err := b.placeRest(c); err != nil {
			return nil, err
		}
		options.Report(b.counter.Covered.Count, targets.Count)
	}
	for _, row := range b.rows {
		b.Fill(row)
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return b.rows, nil
}

// follow copies one column of the array into the first rows, where that is allowed.
func (b *builder) follow(start arrays.Array, c space.Column) {
	leaves := b.Space.Leaves(c)
	for r, symbols := range start {
		if int(c) >= len(symbols) || b.ctx.Err() != nil {
			return
		}
		row := b.rows[r]
		symbol := symbols[c]
		if symbol < len(leaves) && b.Oracle.CanSet(row, leaves[symbol]) {
			row[c] = leaves[symbol]
			b.counter.Focus(row[:c])
			b.counter.AddWith(row[c])
		}
	}
}

// candidate is a leaf that a row could take in the new column.
type candidate struct {
	leaf       space.Value
	gain, uses int
	tieBreak   uint32
}

func (a candidate) beats(b candidate) bool {
	if a.gain != b.gain {
		return a.gain > b.gain
	}
	return a.uses < b.uses || a.uses == b.uses && a.tieBreak > b.tieBreak
}

// extendRows gives each row the leaf of column c that covers most, if any covers anything.
func (b *builder) extendRows(c space.Column) {
	var candidates []candidate
	for _, leaf := range b.Space.Leaves(c) {
		candidates = append(candidates, candidate{leaf: leaf})
	}
	for _, row := range b.rows {
		if b.ctx.Err() != nil {
			return
		}
		if row[c] != space.Free {
			continue
		}
		b.counter.Focus(row[:c])
		for i := range candidates {
			candidates[i].gain = b.counter.CountWith(candidates[i].leaf)
			candidates[i].tieBreak = b.Random.Uint32()
		}
		if best := b.bestAllowed(row, candidates); best != nil {
			row[c] = best.leaf
			best.uses++
			b.counter.AddWith(best.leaf)
		}
	}
}

func (b *builder) bestAllowed(row space.Row, candidates []candidate) *candidate {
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
		if b.Oracle.CanSet(row, best.leaf) {
			return best
		}
		best.gain = 0
	}
}

// placeRest puts each uncovered tuple that ends in column c into free cells, or into a new row.
func (b *builder) placeRest(c space.Column) error {
	leaves := b.Space.Leaves(c)
	var free *freeCells
	for _, layer := range b.counter.Targets.Layers {
		first := layer.StartOf(leaves[0])
		end := layer.StartOf(leaves[len(leaves)-1] + 1)
		for number := range b.counter.Open.Range(first, end) {
			if free == nil {
				free = newFreeCells(b.Space, b.rows, c)
			}
			tuple := layer.Tuple(number)
			row := free.place(tuple, b.Oracle)
			if row == nil {
				row = b.Space.NewRow(tuple...)
				b.rows = append(b.rows, row)
				free.add(row)
				if err := search.CheckCoveringSize(b.Space, len(b.rows)); err != nil {
					return err
				}
			}
			if err := b.ctx.Err(); err != nil {
				return err
			}
			b.counter.Focus(row[:c])
			b.counter.AddWith(row[c])
		}
	}
	return nil
}
