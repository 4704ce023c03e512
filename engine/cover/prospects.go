package cover

import (
	"slices"

	"espalier/engine/space"
)

// Worth turns the weight of a target into what a search gets for covering it.
type Worth struct {
	// Shift scales weights down to make room for Bonus, which each target earns on top.
	Shift uint
	Bonus int64
}

// Prospects is a row under construction. For every value it knows the worth of the uncovered
// targets that the value forms with the row's other cells, so the effect of changing a cell
// is a look-up. The counter must not change while it is in use.
type Prospects struct {
	// Row, Score and Of are for reading; Set keeps them up to date.
	Row space.Row
	// Score is the worth of the uncovered targets in Row.
	Score int64
	Of    []int64 // by value
	// Steps counts the tuples looked at so far, as a measure of effort.
	Steps int

	counter *Counter
	worth   Worth
	masked  bool
	others  []space.Value
	chosen  []space.Value
}

// NewProspects returns prospects on what c leaves uncovered. Call Start before anything else.
func (c *Counter) NewProspects(worth Worth) *Prospects {
	s := c.Targets.Space
	return &Prospects{Row: s.NewRow(), Of: make([]int64, s.ValueCount()), counter: c, worth: worth}
}

// Start begins a new row with the given leaves. They settle whether the row has an invalid class.
func (p *Prospects) Start(leaves []space.Value) {
	s := p.counter.Targets.Space
	p.Row = s.NewRow()
	p.Score = 0
	p.masked = s.BadInput(leaves) != 0
	clear(p.Of)
	for _, layer := range p.counter.Targets.Layers {
		if layer.Strength == 1 {
			p.credit(layer, nil, +1)
		}
	}
	for _, leaf := range leaves {
		p.Set(s.ColumnOf(leaf), leaf)
	}
}

// Set changes one cell, to a value or to free.
func (p *Prospects) Set(c space.Column, v space.Value) {
	if old := p.Row[c]; old != v {
		p.Row[c] = space.Free
		p.update(old, -1)
		p.update(v, +1)
		p.Row[c] = v
	}
}

func (p *Prospects) update(v space.Value, sign int64) {
	if v == space.Free {
		return
	}
	p.Score += sign * p.Of[v]
	for _, layer := range p.counter.Targets.Layers {
		if layer.Strength == 1 || !layer.Has(v) {
			continue
		}
		p.others = p.others[:0]
		if layer.Strength > 2 {
			for _, other := range p.Row {
				if layer.Has(other) {
					p.others = append(p.others, other)
				}
			}
		}
		p.choose(layer, v, p.others, layer.Strength-2, nil, sign)
	}
}

// choose credits every way to add v and missing of the rest to chosen.
func (p *Prospects) choose(layer *space.Layer, v space.Value, rest []space.Value, missing int, chosen []space.Value, sign int64) {
	if missing == 0 {
		at, _ := slices.BinarySearch(chosen, v)
		p.chosen = slices.Insert(append(p.chosen[:0], chosen...), at, v)
		p.credit(layer, p.chosen, sign)
		return
	}
	for i := 0; i+missing <= len(rest); i++ {
		chosen = append(chosen, rest[i])
		p.choose(layer, v, rest[i+1:], missing-1, chosen, sign)
		chosen = chosen[:len(chosen)-1]
	}
}

// credit adds to each leaf the worth of the tuple that it forms with the ascending known leaves.
func (p *Prospects) credit(layer *space.Layer, known []space.Value, sign int64) {
	s := p.counter.Targets.Space
	open := p.counter.Open
	weights := p.counter.Targets.Weights
	onlyInvalid := p.masked && s.BadInput(known) == 0
	start := layer.Start
	for k, leaf := range known {
		start += layer.Offset[k+1][leaf]
	}
	p.Steps += len(layer.Leaves)
	for k, from := 0, 0; k <= len(known); k++ { // the leaf is k-th in the tuple
		to := len(layer.Leaves)
		if k < len(known) {
			to = layer.Before[known[k]]
		}
		offsets := layer.Offset[k]
		for _, leaf := range layer.Leaves[from:to] {
			if number := start + offsets[leaf]; open.Has(number) && (!onlyInvalid || s.IsInvalid(leaf)) {
				weight := int64(1)
				if weights != nil {
					weight = weights[number]
				}
				p.Of[leaf] += sign * (weight>>p.worth.Shift + p.worth.Bonus)
			}
		}
		if k < len(known) {
			from = layer.Through[known[k]]
			start += offsets[known[k]] - layer.Offset[k+1][known[k]]
		}
	}
}
