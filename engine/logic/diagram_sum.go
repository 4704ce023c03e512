package logic

import (
	"cmp"
	"slices"
)

// What the work on a sum counts as, beside that of a child of a node.
const (
	workPerTotal     = 2
	workPerRemainder = 4
)

// sumBuilder makes the diagram of a sum from the top down. Two totals of the first terms
// lead to the same node if the same totals of the other terms complete them.
type sumBuilder struct {
	*builder
	*sum
	// rests is by the first of the terms that are left.
	rests []rest
}

// rest is the terms of a sum from one on.
type rest struct {
	term
	level   node  // the highest that the first term reads
	highest int64 // total
	// totals has those that can be reached and are not too high, in ascending order. It is nil if they are too many.
	totals []int64
	// nodes is by the range of the totals that fit, or without totals by that of the earlier terms.
	nodes map[[2]int64]node
}

func (b *builder) compileSum(s *sum) node {
	sb := sumBuilder{builder: b, sum: s}
	for _, t := range s.terms {
		r := rest{term: t, level: endLevel, nodes: map[[2]int64]node{}}
		for _, addend := range t.addends {
			r.level = min(r.level, b.table[b.compile(addend.When)])
		}
		sb.rests = append(sb.rests, r)
	}
	slices.SortStableFunc(sb.rests, func(a, b rest) int { return cmp.Compare(a.level, b.level) })
	sb.rests = append(sb.rests, rest{level: endLevel, totals: []int64{0}})
	sb.findTotals()
	return sb.from(0, 0)
}

// findTotals goes up from the last term, until the earlier terms have fewer combinations than the rest has totals.
func (b *sumBuilder) findTotals() {
	combinations := []int{1} // of the terms before each
	for i, r := range b.rests {
		combinations = append(combinations, min(combinations[i]*len(r.addends), max(b.work, 0)))
	}
	for i := len(b.terms) - 1; i >= 0; i-- {
		r, next := &b.rests[i], &b.rests[i+1]
		r.highest = r.term.highest() + next.highest
		work := workPerTotal * len(next.totals) * len(r.addends)
		if next.totals == nil || len(next.totals) >= combinations[i] || work > b.work/4 {
			continue
		}
		b.work -= work
		for _, addend := range r.addends {
			for _, total := range next.totals {
				if total+addend.Amount <= b.most {
					r.totals = append(r.totals, total+addend.Amount)
				}
			}
		}
		slices.Sort(r.totals)
		r.totals = slices.Compact(r.totals)
	}
}

// from returns the node for the terms from the i-th on, given the total of the earlier ones.
func (b *sumBuilder) from(i int, total int64) node {
	r := &b.rests[i]
	switch {
	case total > b.most || total+r.highest < b.least || b.work < 0:
		return failure
	case total >= b.least && total+r.highest <= b.most:
		return success
	}
	b.work -= workPerRemainder
	key := [2]int64{total}
	if r.totals != nil {
		first, _ := slices.BinarySearch(r.totals, b.least-total)
		end, _ := slices.BinarySearch(r.totals, b.most-total+1)
		if first == end {
			return failure
		}
		key = [2]int64{int64(first), int64(end)}
	}
	n, isKnown := r.nodes[key]
	if !isKnown {
		n = b.expand(i, total)
		r.nodes[key] = n
	}
	return n
}

func (b *sumBuilder) expand(i int, total int64) node {
	r := &b.rests[i]
	if r.amounts != nil && r.level < b.rests[i+1].level {
		return b.branch(r.level, func(place int) node { return b.from(i+1, total+r.amounts[place]) })
	}
	n := failure
	for _, addend := range r.addends {
		n = b.choose(b.compile(addend.When), b.from(i+1, total+addend.Amount), n)
	}
	return n
}
