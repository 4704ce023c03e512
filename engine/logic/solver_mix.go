package logic

import (
	"math/bits"
	"slices"
)

const (
	// mixedBits is the precision to which two limits are cut down before they are added.
	mixedBits = 26
	// mostMixedPairs bounds the limits that every search has to check.
	mostMixedPairs = 6
)

// mixtures lists the weights with which two limits are added.
var mixtures = [][2]int64{{1, 1}, {2, 1}, {1, 2}, {5, 1}, {1, 5}}

// mixHardLimits adds weighted sums of the two limits that have caused most conflicts. "At most this price"
// and "at least this quality" can each seem within reach while such a sum already shows that both are not.
func (s *solver) mixHardLimits() {
	if len(s.limits) < 2 || len(s.mixed) == mostMixedPairs {
		return
	}
	slices.SortStableFunc(s.limits, func(a, b *limit) int { return b.conflicts - a.conflicts })
	a, b := s.limits[0], s.limits[1]
	isNew := b.conflicts > 0 && !s.mixed[[2]literal{a.guard, b.guard}] && !s.mixed[[2]literal{b.guard, a.guard}]
	for _, l := range s.limits {
		l.conflicts /= 2
	}
	if !isNew || a.guard == b.guard.not() {
		return
	}
	s.mixed[[2]literal{a.guard, b.guard}] = true
	both := s.encodeAnd(a.guard, b.guard)
	for _, weights := range mixtures {
		var total linear
		total.add(&a.linear, weights[0])
		total.add(&b.linear, weights[1])
		s.addLimit(both, total)
	}
}

// add adds another, scaled so that its highest total is about the same for all. It rounds down, so that
// whatever keeps within the other's limit does so afterwards too.
func (l *linear) add(other *linear, weight int64) {
	highest := uint64(other.highest())
	scaled := func(amount int64) int64 {
		high, low := bits.Mul64(uint64(amount), 1<<mixedBits)
		share, _ := bits.Div64(high, low, highest)
		return weight * int64(share)
	}
	l.most += scaled(other.most)
	for _, t := range other.tables {
		at := slices.IndexFunc(l.tables, func(own table) bool { return own.cell == t.cell })
		if at < 0 {
			at = len(l.tables)
			l.tables = append(l.tables, table{t.cell, make([]int64, len(t.amounts))})
		}
		for place, amount := range t.amounts {
			l.tables[at].amounts[place] += scaled(amount)
		}
	}
	for _, options := range other.others {
		options = slices.Clone(options)
		for i := range options {
			options[i].amount = scaled(options[i].amount)
		}
		l.others = append(l.others, options)
	}
}

func (l *linear) highest() int64 {
	var highest int64
	for _, t := range l.tables {
		highest += slices.Max(t.amounts)
	}
	for _, options := range l.others {
		highest += options[len(options)-1].amount
	}
	return highest
}
