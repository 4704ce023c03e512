package space

import (
	"slices"
	"sort"
)

// Tuple numbers a tuple among the [Targets].
type Tuple = int

// Layer numbers all tuples of one size over some of the leaves, without gaps.
//
// Tuples are ordered by their last leaf, then by the one before, and so on. The number of a
// tuple is therefore Start plus one table entry for each of its leaves, and the tuples that
// differ only in their first leaf are consecutive, so that 64 can be handled at once.
type Layer struct {
	Strength   int
	Start, End Tuple
	// Leaves lists the leaves that take part, in ascending order.
	Leaves []Value
	// Offset[k][leaf] is what the leaf adds to the number when it is k-th in a tuple, from 0.
	// Offset[0] is thus the leaf's place in Leaves. It is -1 for a leaf that takes no part.
	Offset [][]int
	// Before[leaf] counts the Leaves in earlier columns, and Through[leaf] also those in its own.
	Before, Through []int

	maximalOnly bool
}

// byColumn splits ascending leaves into those of each column.
func (s *Space) byColumn(leaves []Value) [][]Value {
	var columns [][]Value
	for len(leaves) > 0 {
		size := sort.Search(len(leaves), func(i int) bool { return s.ColumnOf(leaves[i]) != s.ColumnOf(leaves[0]) })
		columns = append(columns, leaves[:size])
		leaves = leaves[size:]
	}
	return columns
}

// layerSize counts the tuples of a layer, in floating point because it may be huge.
func (s *Space) layerSize(leaves []Value, strength int) float64 {
	tuples := make([]float64, strength+1)
	tuples[0] = 1
	for _, column := range s.byColumn(leaves) {
		for k := strength; k > 0; k-- {
			tuples[k] += float64(tuples[k-1] * float64(len(column)))
		}
	}
	return tuples[strength]
}

func (s *Space) newLayer(leaves []Value, strength int, start Tuple) *Layer {
	l := &Layer{
		Strength: strength, Start: start, Leaves: leaves,
		Before: make([]int, s.leaves), Through: make([]int, s.leaves),
	}
	for range strength {
		l.Offset = append(l.Offset, slices.Repeat([]int{-1}, int(s.leaves)))
	}
	tuples := make([]int, strength+1) // of each size, in the columns so far
	tuples[0] = 1
	for _, column := range s.byColumn(leaves) {
		for rank, leaf := range column {
			l.Before[leaf] = tuples[1]
			l.Through[leaf] = tuples[1] + len(column)
			for k := range strength {
				l.Offset[k][leaf] = tuples[k+1] + rank*tuples[k]
			}
		}
		for k := strength; k > 0; k-- {
			tuples[k] += tuples[k-1] * len(column)
		}
	}
	l.End = start + tuples[strength]
	return l
}

// Has reports whether v is a leaf that takes part.
func (l *Layer) Has(v Value) bool { return int(v) < len(l.Before) && l.Offset[0][v] >= 0 }

// Columns lists the leaves that take part, column by column.
func (l *Layer) Columns() [][]Value {
	var columns [][]Value
	for i := 0; i < len(l.Leaves); i = l.Through[l.Leaves[i]] {
		columns = append(columns, l.Leaves[i:l.Through[l.Leaves[i]]])
	}
	return columns
}

// Width is the number of columns that take part.
func (l *Layer) Width() int { return len(l.Columns()) }

// Number returns the number of a tuple of ascending leaves.
func (l *Layer) Number(tuple []Value) Tuple {
	number := l.Start
	for k, leaf := range tuple {
		number += l.Offset[k][leaf]
	}
	return number
}

// Tuple returns the ascending leaves of a numbered tuple.
func (l *Layer) Tuple(number Tuple) []Value {
	tuple := make([]Value, l.Strength)
	rest := number - l.Start
	for k := l.Strength - 1; k >= 0; k-- {
		tuple[k] = l.Leaves[sort.Search(len(l.Leaves), func(i int) bool { return l.Offset[k][l.Leaves[i]] > rest })-1]
		rest -= l.Offset[k][tuple[k]]
	}
	return tuple
}

// StartOf returns the number of the first tuple whose last leaf is v or a later one.
func (l *Layer) StartOf(v Value) Tuple {
	if i, _ := slices.BinarySearch(l.Leaves, v); i < len(l.Leaves) {
		return l.Start + l.Offset[l.Strength-1][l.Leaves[i]]
	}
	return l.End
}

// eachRun calls visit for every run of tuples that differ only in their first leaf, which
// goes through firsts. tuple[1:] holds the other leaves, and tuple[0] is visit's to use.
// It skips the tuples that end in a tail for which wanted is false.
func (l *Layer) eachRun(wanted func(tail []Value) bool, visit func(tuple, firsts []Value, start Tuple)) {
	tuple := make([]Value, l.Strength)
	var descend func(k int, candidates []Value, start Tuple)
	descend = func(k int, candidates []Value, start Tuple) {
		if k == 0 {
			visit(tuple, candidates, start)
			return
		}
		for _, leaf := range candidates {
			tuple[k] = leaf
			if l.Before[leaf] >= k && wanted(tuple[k:]) {
				descend(k-1, l.Leaves[:l.Before[leaf]], start+l.Offset[k][leaf])
			}
		}
	}
	descend(l.Strength-1, l.Leaves, l.Start)
}
