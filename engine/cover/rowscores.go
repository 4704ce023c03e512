package cover

import (
	"slices"

	"espalier/engine/space"
)

// Scoring turns the weight of a target into what a search gets for covering it.
type Scoring struct {
	// Shift scales weights down to make room for Bonus, which each target earns on top.
	Shift uint
	Bonus int64
}

// RowScores is a row under construction. For every value it knows the score of the uncovered
// targets that the value forms with the row's other cells, so the effect of changing a cell
// is a look-up. The counter must not change while it is in use.
type RowScores struct {
	// Row, Score and Of are for reading; Set keeps them up to date.
	Row space.Row
	// Score is the score of the uncovered targets in Row.
	Score int64
	Of    []int64 // by value
	// Steps counts the tuples looked at so far, as a measure of effort.
	Steps int

	counter *Counter
	scoring Scoring
	masked  bool
	others  []space.Value
	chosen  []space.Value
}

// NewRowScores returns scores on what c leaves uncovered. Call Start before anything else.
func (c *Counter) NewRowScores(scoring Scoring) *RowScores {
	s := c.Targets.Space
	return &RowScores{Row: s.NewRow(), Of: make([]int64, s.ValueCount()), counter: c, scoring: scoring}
}

// Start begins a new row with the given leaves. They settle whether the row has a bad-input class.
func (rs *RowScores) Start(leaves []space.Value) {
	s := rs.counter.Targets.Space
	rs.Row = s.NewRow()
	rs.Score = 0
	rs.masked = s.BadInput(leaves) != 0
	clear(rs.Of)
	for _, layer := range rs.counter.Targets.Layers {
		if layer.Strength == 1 {
			rs.credit(layer, nil, +1)
		}
	}
	for _, block := range rs.counter.Targets.Blocks {
		if len(block.Sides) == 1 {
			rs.creditSide(block.Sides[0], block.Start, rs.masked, +1)
		}
	}
	for _, leaf := range leaves {
		rs.Set(s.ColumnOf(leaf), leaf)
	}
}

// Set changes one cell, to a value or to free.
func (rs *RowScores) Set(c space.Column, v space.Value) {
	if old := rs.Row[c]; old != v {
		rs.Row[c] = space.Free
		rs.update(old, -1)
		rs.update(v, +1)
		rs.Row[c] = v
	}
}

func (rs *RowScores) update(v space.Value, sign int64) {
	if v == space.Free {
		return
	}
	rs.Score += sign * rs.Of[v]
	for _, layer := range rs.counter.Targets.Layers {
		if layer.Strength == 1 || !layer.Has(v) {
			continue
		}
		rs.others = rs.others[:0]
		if layer.Strength > 2 {
			for _, other := range rs.Row {
				if layer.Has(other) {
					rs.others = append(rs.others, other)
				}
			}
		}
		rs.choose(layer, v, rs.others, layer.Strength-2, nil, sign)
	}
	targets := rs.counter.Targets
	for _, crossing := range targets.BlocksAt(targets.Space.ColumnOf(v)) {
		if offset, takesPart := crossing.Side.Offset(v); takesPart {
			rs.creditBlock(crossing, v, offset, sign)
		}
	}
}

// creditBlock credits each other side of a block with the tuples that it forms with v and the rest of the row.
func (rs *RowScores) creditBlock(crossing space.Crossing, v space.Value, offset int, sign int64) {
	s := rs.counter.Targets.Space
	block, own := crossing.Block, crossing.Side.Column
	for _, side := range block.Sides {
		if side.Column == own {
			continue
		}
		rs.Steps += len(block.Sides)
		if number, isWhole := block.NumberIn(rs.Row, own, side.Column); isWhole {
			onlyInvalid := rs.masked && !s.IsBadInput(v) && !block.HasBadInput(s, rs.Row, side.Column)
			rs.creditSide(side, number+offset, onlyInvalid, sign)
		}
	}
}

// creditSide credits the leaves of a side, given the number of the tuple with its first leaf.
func (rs *RowScores) creditSide(side space.Side, number space.Tuple, onlyInvalid bool, sign int64) {
	targets := rs.counter.Targets
	for leaf := side.First; leaf <= side.Last; leaf++ {
		if rs.counter.Open.Has(number) && (!onlyInvalid || targets.Space.IsBadInput(leaf)) {
			rs.Of[leaf] += sign * (targets.Weight(number)>>rs.scoring.Shift + rs.scoring.Bonus)
		}
		number += side.Stride
		rs.Steps++
	}
}

// choose credits every way to add v and missing of the rest to chosen.
func (rs *RowScores) choose(
	layer *space.Layer, v space.Value, rest []space.Value, missing int, chosen []space.Value, sign int64,
) {
	if missing == 0 {
		at, _ := slices.BinarySearch(chosen, v)
		rs.chosen = slices.Insert(append(rs.chosen[:0], chosen...), at, v)
		rs.credit(layer, rs.chosen, sign)
		return
	}
	for i := 0; i+missing <= len(rest); i++ {
		chosen = append(chosen, rest[i])
		rs.choose(layer, v, rest[i+1:], missing-1, chosen, sign)
		chosen = chosen[:len(chosen)-1]
	}
}

// credit adds to each leaf the score of the tuple that it forms with the ascending known leaves.
func (rs *RowScores) credit(layer *space.Layer, known []space.Value, sign int64) {
	targets := rs.counter.Targets
	s, weights := targets.Space, targets.Weights // as two statements, they add instructions to the hot loop
	open := rs.counter.Open
	onlyInvalid := rs.masked && s.BadInput(known) == 0
	start := layer.Start
	for k, leaf := range known {
		start += layer.Offset[k+1][leaf]
	}
	rs.Steps += len(layer.Leaves)
	from := 0
	for k := 0; k <= len(known); k++ { // the leaf is k-th in the tuple
		to := len(layer.Leaves)
		if k < len(known) {
			to = layer.Before[known[k]]
		}
		offsets := layer.Offset[k]
		for _, leaf := range layer.Leaves[from:to] {
			if number := start + offsets[leaf]; open.Has(number) && (!onlyInvalid || s.IsBadInput(leaf)) {
				weight := int64(1)
				if weights != nil {
					weight = weights[number]
				}
				rs.Of[leaf] += sign * (weight>>rs.scoring.Shift + rs.scoring.Bonus)
			}
		}
		if k < len(known) {
			from = layer.Through[known[k]]
			start += offsets[known[k]] - layer.Offset[k+1][known[k]]
		}
	}
}
