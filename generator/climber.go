package generator

import (
	"math"
	"math/rand/v2"
	"slices"

	"espalier/engine/cover"
	"espalier/engine/space"
)

const (
	// A cell keeps its new value for a few moves, so that the search leaves a local optimum.
	shortestTenure = 2
	tenureSpread   = 5
	// stepsPerQuestion is what asking the oracle counts as, for each linked column.
	stepsPerQuestion = 12
)

// climber searches for the valid row that covers the most worth, by tabu search.
type climber struct {
	space     *space.Space
	oracle    *space.Oracle
	prospects *cover.Prospects
	random    *rand.Rand

	pinned    []bool // by column
	tabuUntil []int  // by value: the move from which it may be taken again
	move      int
	order     []space.Column
	trial     space.Row
}

func newClimber(counter *cover.Counter, oracle *space.Oracle, worth cover.Worth, random *rand.Rand) *climber {
	s := counter.Targets.Space
	return &climber{
		space: s, oracle: oracle, prospects: counter.NewProspects(worth), random: random,
		pinned: make([]bool, s.Width()), tabuUntil: make([]int, s.ValueCount()), order: s.NewRow().FreeColumns(),
	}
}

// climb builds a row around a coverable tuple, and improves it for so many steps or moves.
// It changes neither the pinned leaves nor an invalid one. It returns the best row and its worth.
func (c *climber) climb(tuple, pinned []space.Value, steps, moves int) (space.Row, int64) {
	p := c.prospects
	clear(c.pinned)
	clear(c.tabuUntil)
	for _, leaf := range tuple {
		c.pinned[c.space.ColumnOf(leaf)] = slices.Contains(pinned, leaf) || c.space.IsInvalid(leaf)
	}
	p.Start(tuple)
	c.random.Shuffle(len(c.order), func(i, j int) { c.order[i], c.order[j] = c.order[j], c.order[i] })
	for _, column := range c.order {
		if p.Row[column] == space.Free {
			p.Set(column, c.bestAllowed(p.Row, column))
		}
	}
	best := slices.Clone(p.Row)
	bestScore := p.Score
	lastStep := p.Steps + steps
	for c.move = 0; c.move < moves && p.Steps < lastStep; c.move++ {
		if v := c.bestChange(bestScore); v != space.Free {
			c.change(v)
		}
		if p.Score > bestScore {
			bestScore = p.Score
			copy(best, p.Row)
		}
	}
	return best, bestScore
}

func (c *climber) canSet(row space.Row, v space.Value) bool {
	c.prospects.Steps += stepsPerQuestion * len(c.space.Linked(c.space.ColumnOf(v)))
	return c.oracle.CanSet(row, v)
}

// bestAllowed returns the value with the best prospects that a free cell of row can take.
func (c *climber) bestAllowed(row space.Row, column space.Column) space.Value {
	values := c.space.Values(column)
	of := c.prospects.Of
	best := space.Free
	from := c.random.IntN(len(values))
	for _, part := range [][]space.Value{values[from:], values[:from]} {
		for _, v := range part {
			if (best == space.Free || of[v] > of[best]) && c.canSet(row, v) {
				best = v
			}
		}
	}
	return best
}

// bestChange returns the value that would add most to the row. A tabu one must beat the record.
func (c *climber) bestChange(record int64) space.Value {
	p := c.prospects
	best := space.Free
	bestDelta := int64(math.MinInt64)
	ties := 0
	for column, current := range p.Row {
		if c.pinned[column] || current == space.Free {
			continue
		}
		for _, v := range c.space.Values(space.Column(column)) {
			delta := p.Of[v] - p.Of[current]
			if delta < bestDelta || v == current || c.isBarred(v, p.Score+delta > record) {
				continue
			}
			ties++
			if delta > bestDelta {
				ties = 1
			}
			if ties == 1 || c.random.IntN(ties) == 0 {
				best, bestDelta = v, delta
			}
		}
	}
	p.Steps += len(p.Of)
	return best
}

func (c *climber) isBarred(v space.Value, setsRecord bool) bool {
	if c.space.IsInvalid(v) && c.space.BadInput([]space.Value{v}) != c.space.BadInput(c.prospects.Row) {
		return true
	}
	// The promise of a linked value may be empty, because other cells have to give way to it.
	return c.tabuUntil[v] > c.move && (!setsRecord || c.space.Linked(c.space.ColumnOf(v)) != nil)
}

// change puts v into the row, and mends the linked cells if they do not go with it.
func (c *climber) change(v space.Value) {
	p := c.prospects
	column := c.space.ColumnOf(v)
	if c.canSet(p.Row, v) {
		c.set(column, v)
		return
	}
	linked := c.space.Linked(column)
	c.tabuUntil[v] = c.move + shortestTenure + len(linked) + c.random.IntN(len(p.Of))
	if !c.mendAround(v, linked) {
		c.tabuUntil[v] = math.MaxInt
		return
	}
	for _, other := range linked {
		c.set(other, c.trial[other])
	}
}

// mendAround makes trial a valid row with v, the pinned cells, and as many others as fit.
func (c *climber) mendAround(v space.Value, linked []space.Column) bool {
	row := c.prospects.Row
	c.trial = append(c.trial[:0], row...)
	for _, column := range linked {
		if !c.pinned[column] {
			c.trial[column] = space.Free
		}
	}
	if !c.canSet(c.trial, v) {
		return false
	}
	c.space.Put(c.trial, v)
	from := c.random.IntN(len(linked))
	for i := range linked {
		if column := linked[(from+i)%len(linked)]; c.trial[column] == space.Free && row[column] != space.Free && c.canSet(c.trial, row[column]) {
			c.trial[column] = row[column]
		}
	}
	for _, column := range linked {
		if c.trial[column] == space.Free {
			c.trial[column] = c.bestAllowed(c.trial, column)
		}
	}
	return true
}

func (c *climber) set(column space.Column, v space.Value) {
	if old := c.prospects.Row[column]; old != v && old != space.Free {
		c.tabuUntil[old] = c.move + 1 + shortestTenure + c.random.IntN(tenureSpread)
	}
	c.prospects.Set(column, v)
}
