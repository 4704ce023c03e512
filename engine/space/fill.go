package space

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"

	"espalier/tree"
)

const (
	// A class costs the logarithm of how much less usual it is than its most usual sibling, in these units.
	costPerLog   = 1 << 16
	highestCost  = 1 << 26
	costOfChange = 1 << 44 // more than all usage together
	// maxFillSteps bounds the search for better cells in one component, once there are some.
	maxFillSteps = 1_000_000
)

// Filler decides the free cells of rows: as like a base row as the rules allow, and then as usual.
// It adds no bad input.
type Filler struct {
	oracle *Oracle
	costs  []int64   // by value
	ranked [][]Value // by column: the cheapest first
	// known has the result for the cells of a component, as many rows have the same.
	known map[string]Row
}

// NewFiller returns a filler. base may be nil.
func (o *Oracle) NewFiller(base Row) *Filler {
	s := o.space
	f := &Filler{oracle: o, costs: make([]int64, s.ValueCount()), known: map[string]Row{}}
	inBase := s.TestOf(base).Classes
	isInBase := func(class *tree.Node) bool { return slices.Contains(inBase, class.ID) }
	for _, classification := range s.index.Classifications() {
		applies := slices.ContainsFunc(classification.Children, isInBase)
		for i, cost := range s.usageCosts(classification.Children) {
			class := classification.Children[i]
			if applies && !isInBase(class) {
				cost += costOfChange
			}
			for _, leaf := range s.members[class.ID] {
				f.costs[leaf] += cost
			}
		}
	}
	byCost := func(a, b Value) int { return cmp.Compare(f.costs[a], f.costs[b]) }
	for _, c := range s.columns {
		f.ranked = append(f.ranked, slices.SortedStableFunc(slices.Values(c.values), byCost))
	}
	return f
}

func (s *Space) usageCosts(siblings []*tree.Node) []int64 {
	highest := 0.0
	for _, class := range siblings {
		if !class.Invalid {
			highest = max(highest, s.weights.Of(class.ID).Share)
		}
	}
	costs := make([]int64, len(siblings))
	for i, class := range siblings {
		if share := s.weights.Of(class.ID).Share; share < highest {
			costs[i] = int64(min(math.Round(math.Log(highest/share)*costPerLog), highestCost))
		}
	}
	return costs
}

// UsualRow returns the most usual valid row. It has a bad input only if every valid row has one.
func (o *Oracle) UsualRow() Row {
	s := o.space
	row := s.NewRow()
	for i := 0; i < len(s.invalidLeaves) && !o.Allows(row); i++ {
		row = s.NewRow(s.invalidLeaves[i])
	}
	o.NewFiller(nil).Fill(row)
	return row
}

// Fill decides the free cells of an allowed row.
func (f *Filler) Fill(row Row) {
	s := f.oracle.space
	for c := range Column(len(row)) {
		if row[c] != Free {
			continue
		}
		if linked := s.Linked(c); linked != nil {
			f.fillLinked(row, linked)
		} else {
			row[c] = f.cheapest(row, c)
		}
	}
}

func (f *Filler) cheapest(row Row, c Column) Value {
	for _, v := range f.ranked[c] {
		if f.oracle.CanSet(row, v) {
			return v
		}
	}
	return f.ranked[c][0] // the context has ended
}

func (f *Filler) fillLinked(row Row, linked []Column) {
	key := binary.AppendUvarint(nil, uint64(linked[0]))
	for _, c := range linked {
		key = binary.AppendUvarint(key, uint64(row[c]))
	}
	best := f.known[string(key)]
	if best == nil {
		best = f.search(row, linked)
		f.known[string(key)] = best
	}
	for i, v := range best {
		row[linked[i]] = v
	}
}

// search returns the cheapest cells that it finds for linked columns, by branch and bound.
func (f *Filler) search(row Row, linked []Column) (best Row) {
	free := slices.DeleteFunc(slices.Clone(linked), func(c Column) bool { return row[c] != Free })
	atLeast := make([]int64, len(free)+1) // for the columns from each on
	for i, c := range slices.Backward(free) {
		atLeast[i] = atLeast[i+1] + f.costs[f.cheapest(row, c)]
	}
	bestCost := int64(math.MaxInt64)
	lastStep := math.MaxInt
	var descend func(i int, cost int64)
	descend = func(i int, cost int64) {
		if i == len(free) {
			best, bestCost = best[:0], cost
			for _, c := range linked {
				best = append(best, row[c])
			}
			lastStep = min(lastStep, f.oracle.Steps+maxFillSteps)
			return
		}
		for _, v := range f.ranked[free[i]] {
			isHopeless := bestCost == atLeast[0] || cost+f.costs[v]+atLeast[i+1] >= bestCost
			if isHopeless || f.oracle.Steps > lastStep || f.oracle.ctx.Err() != nil {
				break
			}
			if f.oracle.CanSet(row, v) {
				row[free[i]] = v
				descend(i+1, cost+f.costs[v])
			}
		}
		row[free[i]] = Free
	}
	descend(0, 0)
	return best
}
