package ipog

import (
	"math/bits"
	"slices"

	"espalier/engine/space"
)

// freeCells finds a row whose free cells can take a tuple, among the rows that have free cells.
type freeCells struct {
	space *space.Space
	last  space.Column // later columns have not been added yet
	rows  []space.Row
	// By value, each a word for every 64 rows: the rows that hold it or may still take it,
	// and those of which the oracle has been asked about it.
	open, asked [][]uint64
}

func newFreeCells(s *space.Space) *freeCells {
	return &freeCells{space: s, open: make([][]uint64, s.ValueCount()), asked: make([][]uint64, s.ValueCount())}
}

// begin forgets the rows, but keeps their room, and takes them anew with their cells up to a column.
func (f *freeCells) begin(rows []space.Row, last space.Column) {
	f.last, f.rows = last, f.rows[:0]
	for v := range f.open {
		f.open[v], f.asked[v] = f.open[v][:0], f.asked[v][:0]
	}
	for _, row := range rows {
		f.add(row)
	}
}

func (f *freeCells) add(row space.Row) {
	cells := row[:f.last+1]
	if !slices.Contains(cells, space.Free) {
		return
	}
	at, bit := len(f.rows)/64, uint64(1)<<(len(f.rows)%64)
	for v := 0; bit == 1 && v < len(f.open); v++ {
		f.open[v], f.asked[v] = append(f.open[v], 0), append(f.asked[v], 0)
	}
	for c, value := range cells {
		if value != space.Free {
			f.open[value][at] |= bit
			continue
		}
		for _, leaf := range f.space.Leaves(space.Column(c)) {
			f.open[leaf][at] |= bit
		}
	}
	f.rows = append(f.rows, row)
}

// place writes tuple into the first row that can take it, and returns that row or nil.
func (f *freeCells) place(tuple []space.Value, oracle *space.Oracle) space.Row {
	// Three leaves settle most words, and the compiler keeps their sets in registers.
	first := f.open[tuple[0]]
	middle, last := f.open[tuple[len(tuple)/2]][:len(first)], f.open[tuple[len(tuple)-1]][:len(first)]
	for at := range first {
		fitting := first[at] & middle[at] & last[at]
		if fitting == 0 {
			continue
		}
		for _, leaf := range tuple {
			fitting &= f.open[leaf][at]
		}
		for ; fitting != 0; fitting &= fitting - 1 {
			if r := at*64 + bits.TrailingZeros64(fitting); f.tryRow(r, tuple, oracle) {
				return f.rows[r]
			}
		}
	}
	return nil
}

func (f *freeCells) tryRow(r int, tuple []space.Value, oracle *space.Oracle) bool {
	row, at, bit := f.rows[r], r/64, uint64(1)<<(r%64)
	if f.space.BadInput(row) != f.space.BadInput(tuple) {
		return false
	}
	fits := oracle.CanAdd(row, tuple)
	for _, leaf := range tuple {
		switch c := f.space.ColumnOf(leaf); {
		case row[c] != space.Free:
		case fits:
			row[c] = leaf
			for _, other := range f.space.Leaves(c) {
				f.open[other][at] &^= bit
			}
			f.open[leaf][at] |= bit
		case f.asked[leaf][at]&bit == 0:
			// Rows only fill, so a leaf that a row cannot take even by itself is refused for good.
			f.asked[leaf][at] |= bit
			if !oracle.CanSet(row, leaf) {
				f.open[leaf][at] &^= bit
			}
		}
	}
	return fits
}
