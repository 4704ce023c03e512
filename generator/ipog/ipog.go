// Package ipog builds a complete suite column by column, as the IPOG algorithm does.
package ipog

import (
	"context"

	"espalier/engine/cover"
	"espalier/engine/space"
	"espalier/generator/search"
)

// builder is a suite that grows. Cells stay free until a tuple needs them.
type builder struct {
	search.Worker
	ctx     context.Context
	counter *cover.ColumnCounter
	free    *freeCells
	rows    []space.Row
	covered int
}

// Grow returns a complete suite that follows some starting rows, which may be nil, as far as it can.
// A cell stays free where it is free in the start, or a rule forbids its leaf.
func Grow(
	ctx context.Context, targets *space.Targets, start []space.Row, options search.Options,
) ([]space.Row, error) {
	return GrowWhile(ctx, targets, start, options, func(int) bool { return true })
}

// GrowWhile is [Grow], but gives up and returns nothing once a suite of so many rows is of no use.
func GrowWhile(
	ctx context.Context, targets *space.Targets, start []space.Row, options search.Options, isOfUse func(rows int) bool,
) ([]space.Row, error) {
	b := &builder{
		Worker:  search.NewWorker(ctx, targets.Space, options.Seed, 0),
		ctx:     ctx,
		counter: cover.NewColumnCounter(targets),
		free:    newFreeCells(targets.Space),
	}
	for range start {
		b.rows = append(b.rows, b.Space.NewRow())
	}
	for c := range space.Column(b.Space.Width()) {
		if !isOfUse(len(b.rows)) {
			return nil, nil
		}
		b.counter.Begin(c)
		b.follow(start, c)
		b.extendRows(c)
		if err := b.placeRest(c); err != nil {
			return nil, err
		}
		options.Report(b.covered, targets.Count)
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
			b.count(row)
		}
	}
}

// candidate is a leaf that a row could take in the new column.
type candidate struct {
	leaf       space.Value
	gain, uses int
	tieBreak   uint32
}

func (a *candidate) winsTie(b *candidate) bool {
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
		for i, gain := range b.counter.Gains(row) {
			candidates[i].gain = gain
			candidates[i].tieBreak = b.Random.Uint32()
		}
		if best := b.bestAllowed(row, candidates); best != nil {
			row[c] = best.leaf
			best.uses++
			b.count(row)
		}
	}
}

func (b *builder) bestAllowed(row space.Row, candidates []candidate) *candidate {
	for {
		most := 0
		for i := range candidates {
			most = max(most, candidates[i].gain)
		}
		if most == 0 {
			return nil
		}
		var best *candidate
		for i := range candidates {
			if other := &candidates[i]; other.gain == most && (best == nil || other.winsTie(best)) {
				best = other
			}
		}
		if b.Oracle.CanSet(row, best.leaf) {
			return best
		}
		best.gain = 0
	}
}

// placeRest puts each uncovered tuple that ends in column c into free cells, or into a new row.
func (b *builder) placeRest(c space.Column) error {
	hasBegun := false
	for tuple := range b.counter.Uncovered() {
		if !hasBegun {
			b.free.begin(b.rows, c)
			hasBegun = true
		}
		row := b.free.place(tuple, b.Oracle)
		if row == nil {
			row = b.Space.NewRow(tuple...)
			b.rows = append(b.rows, row)
			b.free.add(row)
			if err := search.CheckCoveringSize(b.Space, len(b.rows)); err != nil {
				return err
			}
		}
		if err := b.ctx.Err(); err != nil {
			return err
		}
		b.count(row)
	}
	return nil
}

func (b *builder) count(row space.Row) { b.covered += b.counter.Add(row) }
