// Package ipog builds a complete suite column by column, as the IPOG algorithm does.
package ipog

import (
	"context"
	"iter"

	"espalier/engine/cover"
	"espalier/engine/space"
	"espalier/generator/search"
)

// builder is a suite that grows. Cells stay free until a tuple needs them.
type builder struct {
	search.Worker
	ctx     context.Context
	counter *cover.Counter
	rows    []space.Row
}

// Grow returns a complete suite that follows some starting rows, which may be nil, as far as it can.
// A cell stays free where it is free in the start, or a rule forbids its leaf.
func Grow(
	ctx context.Context, targets *space.Targets, start []space.Row, options search.Options,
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

// follow copies one column of the start into the first rows, where that is allowed.
func (b *builder) follow(start []space.Row, c space.Column) {
	for r, given := range start {
		if b.ctx.Err() != nil {
			return
		}
		if row := b.rows[r]; given[c] != space.Free && b.Oracle.CanSet(row, given[c]) {
			row[c] = given[c]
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
	var free *freeCells
	for tuple := range b.uncoveredEndingIn(c) {
		if free == nil {
			free = newFreeCells(b.Space, b.rows, c)
		}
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
	return nil
}

// uncoveredEndingIn yields the tuples of blocks first, as they are mostly the larger, and then those of layers.
func (b *builder) uncoveredEndingIn(c space.Column) iter.Seq[[]space.Value] {
	targets := b.counter.Targets
	leaves := b.Space.Leaves(c)
	return func(yield func([]space.Value) bool) {
		for _, crossing := range targets.BlocksEndingIn(c) {
			for number := range b.counter.Open.Range(crossing.Block.Start, crossing.Block.End) {
				if !yield(crossing.Block.Tuple(number)) {
					return
				}
			}
		}
		for _, layer := range targets.Layers {
			for number := range b.counter.Open.Range(layer.StartOf(leaves[0]), layer.StartOf(leaves[len(leaves)-1]+1)) {
				if !yield(layer.Tuple(number)) {
					return
				}
			}
		}
	}
}
