package logic

import (
	"cmp"
	"encoding/binary"
	"maps"
	"slices"
)

// MaxTotal bounds the amounts of one sum, all taken as positive and added up, and its limits.
const MaxTotal = 1 << 60

// Addend is an amount that counts when a condition holds.
type Addend struct {
	When   Condition
	Amount int64
}

// Term is a part of a sum. In every finished row, exactly one of its addends must hold.
type Term []Addend

// sum holds when its total is from least to most. No term is negative, and each can be zero.
type sum struct {
	terms       []term // the widest first
	least, most int64
	highest     int64 // of all totals
}

// term has exactly one addend that holds. Their amounts rise from zero.
type term struct {
	addends []Addend
	// amounts is by place, for a term that depends on column alone. Otherwise it is nil.
	amounts []int64
	column  Column
}

func (t *term) highest() int64 { return t.addends[len(t.addends)-1].Amount }

// Between holds when the total of some terms is at least least and at most most.
func (f *Formula) Between(terms []Term, least, most int64) Condition {
	s := &sum{}
	for _, t := range f.mergeTerms(terms) {
		lowest := t.addends[0].Amount
		for i := range t.addends {
			t.addends[i].Amount -= lowest
		}
		for place := range t.amounts {
			t.amounts[place] -= lowest
		}
		least, most = least-lowest, most-lowest
		if t.highest() > 0 {
			s.terms = append(s.terms, t)
			s.highest += t.highest()
		}
	}
	s.least, s.most = s.reachableLimits(least, most)
	switch {
	case s.least > s.most:
		return False
	case s.least == 0 && s.most == s.highest:
		return True
	case len(s.terms) == 1:
		var fitting []Condition
		for _, addend := range s.terms[0].addends {
			if s.least <= addend.Amount && addend.Amount <= s.most {
				fitting = append(fitting, addend.When)
			}
		}
		return f.Or(fitting...)
	}
	return f.addSum(s)
}

// reachableLimits moves limits inwards, to multiples of what all amounts have in common.
func (s *sum) reachableLimits(least, most int64) (int64, int64) {
	if most < 0 || least > s.highest {
		return 1, 0
	}
	var unit int64
	for _, t := range s.terms {
		for _, addend := range t.addends {
			for other := addend.Amount; other != 0; {
				unit, other = other, unit%other
			}
		}
	}
	unit = max(unit, 1)
	return (max(least, 0) + unit - 1) / unit * unit, min(most, s.highest) / unit * unit
}

func (f *Formula) addSum(s *sum) Condition {
	slices.SortStableFunc(s.terms, func(a, b term) int { return cmp.Compare(b.highest(), a.highest()) })
	g := gate{kind: sumGate, sum: s}
	key := binary.AppendVarint(binary.AppendVarint(nil, s.least), s.most)
	for _, t := range s.terms {
		for _, addend := range t.addends {
			key = binary.AppendVarint(binary.AppendVarint(key, int64(addend.When)), addend.Amount)
			if t.amounts == nil {
				g.inputs = append(g.inputs, addend.When)
			}
		}
	}
	return f.add(g, key)
}

// mergeTerms makes one term of all that depend on the same single column.
func (f *Formula) mergeTerms(terms []Term) []term {
	var merged []term
	amountsIn := map[Column][]int64{}
	for _, t := range terms {
		t = slices.DeleteFunc(slices.Clone(t), func(addend Addend) bool { return addend.When == False })
		column, isSingle := f.singleColumn(t)
		if !isSingle {
			merged = append(merged, term{addends: f.byAmount(t)})
			continue
		}
		if amountsIn[column] == nil {
			amountsIn[column] = make([]int64, len(f.values[column]))
		}
		for _, addend := range t {
			for place := range f.placesOf(addend.When).Range(0, len(f.values[column])) {
				amountsIn[column][place] += addend.Amount
			}
		}
	}
	for _, column := range slices.Sorted(maps.Keys(amountsIn)) {
		var t Term
		for place, amount := range amountsIn[column] {
			t = append(t, Addend{f.OneOf(f.values[column][place]), amount})
		}
		merged = append(merged, term{f.byAmount(t), amountsIn[column], column})
	}
	return merged
}

func (f *Formula) singleColumn(t Term) (Column, bool) {
	column := f.gateOf(t[0].When).column
	return column, !slices.ContainsFunc(t, func(addend Addend) bool {
		return f.gateOf(addend.When).kind != memberGate || f.gateOf(addend.When).column != column
	})
}

// byAmount sorts addends, and joins those of one amount.
func (f *Formula) byAmount(t Term) []Addend {
	conditions := map[int64][]Condition{}
	for _, addend := range t {
		conditions[addend.Amount] = append(conditions[addend.Amount], addend.When)
	}
	var addends []Addend
	for _, amount := range slices.Sorted(maps.Keys(conditions)) {
		addends = append(addends, Addend{f.Or(conditions[amount]...), amount})
	}
	return addends
}
