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
	// Sets of rows: those that hold a value, and those in which a column is free.
	holding, free []rowSet
	trial         space.Row
}

// rowSet grows as needed; what lies past its end is not in it.
type rowSet []uint64

func (s rowSet) word(at int) uint64 {
	if at < len(s) {
		return s[at]
	}
	return 0
}

func (s *rowSet) flip(row int) {
	for len(*s) <= row/64 {
		*s = append(*s, 0)
	}
	(*s)[row/64] ^= 1 << (row % 64)
}

func newFreeCells(s *space.Space, rows []space.Row, last space.Column) *freeCells {
	f := &freeCells{
		space:   s,
		last:    last,
		holding: make([]rowSet, s.ValueCount()),
		free:    make([]rowSet, last+1),
	}
	for _, row := range rows {
		f.add(row)
	}
	return f
}

func (f *freeCells) add(row space.Row) {
	cells := row[:f.last+1]
	if !slices.Contains(cells, space.Free) {
		return
	}
	for c, value := range cells {
		if value == space.Free {
			f.free[c].flip(len(f.rows))
		} else {
			f.holding[value].flip(len(f.rows))
		}
	}
	f.rows = append(f.rows, row)
}

// place writes tuple into the first row that can take it, and returns that row or nil.
func (f *freeCells) place(tuple []space.Value, oracle *space.Oracle) space.Row {
	for at := 0; at*64 < len(f.rows); at++ {
		fitting := ^uint64(0)
		for _, leaf := range tuple {
			fitting &= f.holding[leaf].word(at) | f.free[f.space.ColumnOf(leaf)].word(at)
		}
		for ; fitting != 0; fitting &= fitting - 1 {
			if i := at*64 + bits.TrailingZeros64(fitting); f.staysAllowed(f.rows[i], tuple, oracle) {
				f.write(i, tuple)
				return f.rows[i]
			}
		}
	}
	return nil
}

func (f *freeCells) staysAllowed(row space.Row, tuple []space.Value, oracle *space.Oracle) bool {
	if f.space.BadInput(row) != f.space.BadInput(tuple) || oracle.BreaksCount(row, tuple) {
		return false
	}
	f.trial = append(f.trial[:0], row...)
	for _, leaf := range tuple {
		if c := f.space.ColumnOf(leaf); f.trial[c] != leaf {
			if !oracle.CanSet(f.trial, leaf) {
				return false
			}
			f.trial[c] = leaf
		}
	}
	return true
}

func (f *freeCells) write(i int, tuple []space.Value) {
	for _, leaf := range tuple {
		if c := f.space.ColumnOf(leaf); f.rows[i][c] != leaf {
			f.rows[i][c] = leaf
			f.free[c].flip(i)
			f.holding[leaf].flip(i)
		}
	}
}
