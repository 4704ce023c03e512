// Package cover counts which targets a growing list of tests covers.
package cover

import (
	"math/bits"
	"slices"

	"espalier/engine/space"
	"espalier/internal/bitset"
)

// Gain is a number of targets and their weight.
type Gain struct {
	Count  int
	Weight int64
}

// Plus returns the sum of two gains.
func (g Gain) Plus(other Gain) Gain { return Gain{g.Count + other.Count, g.Weight + other.Weight} }

// Counter knows which targets are still uncovered. It belongs to one goroutine.
type Counter struct {
	Targets *space.Targets
	// Open has the uncovered targets. Callers only read it.
	Open    bitset.Set
	Covered Gain

	layerRows   []layerRow // by layer
	accumulator accumulator
	outputs     *space.OutputReader // made on first use
	// layersOnly leaves the blocks and the outputs to another counter.
	layersOnly bool
}

// NewCounter returns a counter with nothing covered.
func NewCounter(targets *space.Targets) *Counter {
	c := &Counter{Targets: targets, Open: slices.Clone(targets.Wanted)}
	for _, layer := range targets.Layers {
		c.layerRows = append(c.layerRows, newLayerRow(layer))
	}
	return c
}

// Clone returns a counter that goes on from here by itself.
func (c *Counter) Clone() *Counter {
	clone := NewCounter(c.Targets)
	copy(clone.Open, c.Open)
	clone.Covered = c.Covered
	return clone
}

// Remaining returns the uncovered targets as targets of their own, with the same numbers and weights.
func (c *Counter) Remaining() *space.Targets {
	return c.Targets.Only(slices.Clone(c.Open), c.Targets.Count-c.Covered.Count, c.Targets.Total-c.Covered.Weight)
}

// Reset makes every target uncovered again.
func (c *Counter) Reset() {
	copy(c.Open, c.Targets.Wanted)
	c.Covered = Gain{}
	for i, layer := range c.Targets.Layers {
		c.layerRows[i] = newLayerRow(layer)
	}
}

// Done reports whether every target is covered.
func (c *Counter) Done() bool { return c.Covered.Count == c.Targets.Count }

// Gain returns what row would newly cover.
func (c *Counter) Gain(row space.Row) Gain { return c.scan(row, false) }

// Add covers the targets of row, and returns those that were new.
func (c *Counter) Add(row space.Row) Gain {
	gain := c.scan(row, true)
	c.Covered = c.Covered.Plus(gain)
	return gain
}

// AddAll covers the targets of all the rows.
func (c *Counter) AddAll(rows []space.Row) {
	for _, row := range rows {
		c.Add(row)
	}
}

// scan sums up the uncovered targets of a row.
func (c *Counter) scan(row space.Row, covers bool) Gain {
	c.accumulator = accumulator{open: c.Open, weights: c.Targets.Weights, covers: covers}
	for i := range c.layerRows {
		p := &c.layerRows[i]
		p.load(c.Targets.Space, row)
		for at := p.layer.Strength - 1; at < len(p.leaves); at++ {
			p.endingIn(&c.accumulator, p.leaves[at].value, at, p.masked && !p.leaves[at].invalid)
		}
	}
	if !c.layersOnly {
		c.scanBlocks(row)
		c.scanOutputs(row)
	}
	gain := c.accumulator.gain
	if c.Targets.Weights == nil {
		gain.Weight = int64(gain.Count)
	}
	return gain
}

func (c *Counter) scanBlocks(row space.Row) {
	s := c.Targets.Space
	masked := len(c.Targets.Blocks) > 0 && s.BadInput(row) != 0
	for _, block := range c.Targets.Blocks {
		number, isWhole := block.NumberIn(row, space.NoColumn, space.NoColumn)
		if isWhole && c.Open.Has(number) && (!masked || block.HasBadInput(s, row, space.NoColumn)) {
			c.accumulator.take(number, 1)
		}
	}
}

func (c *Counter) scanOutputs(row space.Row) {
	if end := c.Targets.Size(); c.Open.Next(c.Targets.FirstOutput(), end) == end {
		return
	}
	if c.outputs == nil {
		c.outputs = c.Targets.NewOutputReader()
	}
	for _, number := range c.outputs.CoveredBy(row) {
		if c.Open.Has(number) {
			c.accumulator.take(number, 1)
		}
	}
}

// accumulator sums up uncovered tuples, and may cover them.
type accumulator struct {
	open    bitset.Set
	weights []int64
	covers  bool
	gain    Gain
}

// take sums up the tuples start+i, for each bit i of fresh, which are all uncovered.
func (t *accumulator) take(start space.Tuple, fresh uint64) {
	t.gain.Count += bits.OnesCount64(fresh)
	t.note(start, fresh)
}

// note does all of take but the counting.
func (t *accumulator) note(start space.Tuple, fresh uint64) {
	if t.covers {
		t.open.RemoveWord(start, fresh)
	}
	if t.weights != nil {
		for ; fresh != 0; fresh &= fresh - 1 {
			t.gain.Weight += t.weights[start+bits.TrailingZeros64(fresh)]
		}
	}
}
