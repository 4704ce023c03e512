package cover

import (
	"iter"
	"slices"

	"espalier/engine/space"
	"espalier/internal/bitset"
)

// ColumnCounter knows which of the targets that end in one column are uncovered. It serves work that
// goes through a suite column by column, and so keeps only a small part of the targets in memory.
// It belongs to one goroutine.
type ColumnCounter struct {
	targets *space.Targets
	layers  []layerColumn
	// openInBlocks is nil if there are no blocks.
	openInBlocks bitset.Set

	column space.Column
	leaves []space.Value
	left   int
	gains  []int
}

// NewColumnCounter returns a counter with nothing covered. Call Begin before anything else.
func NewColumnCounter(targets *space.Targets) *ColumnCounter {
	c := &ColumnCounter{targets: targets}
	for _, layer := range targets.Layers {
		c.layers = append(c.layers, newLayerColumn(targets, layer))
	}
	if len(targets.Blocks) > 0 {
		c.openInBlocks = slices.Clone(targets.Wanted)
	}
	return c
}

// Begin turns to a column that has not had its turn.
func (c *ColumnCounter) Begin(column space.Column) {
	c.column = column
	c.leaves = c.targets.Space.Leaves(column)
	c.gains = make([]int, len(c.leaves))
	c.left = 0
	for i := range c.layers {
		c.left += c.layers[i].begin(c.leaves)
	}
	for _, crossing := range c.targets.BlocksEndingIn(column) {
		c.left += c.openInBlocks.Count(crossing.Block.Start, crossing.Block.End)
	}
}

// Gains counts, for each leaf of the column, the uncovered targets that it would form with the earlier
// cells of a row. The next call overwrites them.
func (c *ColumnCounter) Gains(row space.Row) []int {
	clear(c.gains)
	if c.left == 0 {
		return c.gains
	}
	cells := row[:c.column]
	for i := range c.layers {
		c.layers[i].addGains(c.gains, cells)
	}
	for i := 0; i < len(c.leaves) && c.openInBlocks != nil; i++ {
		c.eachOpenInBlocks(cells, c.leaves[i], func(space.Tuple) { c.gains[i]++ })
	}
	return c.gains
}

// Add covers the targets of a row that end in the column, and counts those that were new.
func (c *ColumnCounter) Add(row space.Row) (count int) {
	if c.left == 0 {
		return 0
	}
	cells, last := row[:c.column], row[c.column]
	for i := range c.layers {
		count += c.layers[i].add(cells, last)
	}
	if c.openInBlocks != nil {
		c.eachOpenInBlocks(cells, last, func(number space.Tuple) {
			c.openInBlocks.Remove(number)
			count++
		})
	}
	c.left -= count
	return count
}

func (c *ColumnCounter) eachOpenInBlocks(cells space.Row, last space.Value, visit func(space.Tuple)) {
	s := c.targets.Space
	masked := s.BadInput(cells) != 0 && !s.IsBadInput(last)
	for _, crossing := range c.targets.BlocksEndingIn(c.column) {
		block := crossing.Block
		offset, takesPart := crossing.Side.Offset(last)
		number, isWhole := block.NumberIn(cells, c.column, c.column)
		number += offset
		if takesPart && isWhole && c.openInBlocks.Has(number) && (!masked || block.HasBadInput(s, cells, c.column)) {
			visit(number)
		}
	}
}

// Uncovered yields the leaves of each target that ends in the column, and is uncovered when its turn comes.
// Those of blocks come first, as they are mostly the larger. The slice is reused.
func (c *ColumnCounter) Uncovered() iter.Seq[[]space.Value] {
	return func(yield func([]space.Value) bool) {
		for _, crossing := range c.targets.BlocksEndingIn(c.column) {
			for number := range c.openInBlocks.Range(crossing.Block.Start, crossing.Block.End) {
				if !yield(crossing.Block.Tuple(number)) {
					return
				}
			}
		}
		for i := range c.layers {
			if c.left == 0 || !c.layers[i].eachUncovered(yield) {
				return
			}
		}
	}
}
