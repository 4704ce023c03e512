package generator

import (
	"math/bits"
	"slices"

	"espalier/engine/space"
)

// vacancies finds a row whose free cells can take a tuple, among the rows that have free cells.
type vacancies struct {
	space *space.Space
	last  space.Column // later columns are not in play yet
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

func newVacancies(s *space.Space, rows []space.Row, last space.Column) *vacancies {
	v := &vacancies{space: s, last: last, holding: make([]rowSet, s.ValueCount()), free: make([]rowSet, last+1)}
	for _, row := range rows {
		v.add(row)
	}
	return v
}

func (v *vacancies) add(row space.Row) {
	cells := row[:v.last+1]
	if !slices.Contains(cells, space.Free) {
		return
	}
	for c, value := range cells {
		if value == space.Free {
			v.free[c].flip(len(v.rows))
		} else {
			v.holding[value].flip(len(v.rows))
		}
	}
	v.rows = append(v.rows, row)
}

// place writes tuple into the first row that can take it, and returns that row or nil.
func (v *vacancies) place(tuple []space.Value, oracle *space.Oracle) space.Row {
	for at := 0; at*64 < len(v.rows); at++ {
		fitting := ^uint64(0)
		for _, leaf := range tuple {
			fitting &= v.holding[leaf].word(at) | v.free[v.space.ColumnOf(leaf)].word(at)
		}
		for ; fitting != 0; fitting &= fitting - 1 {
			if i := at*64 + bits.TrailingZeros64(fitting); v.staysAllowed(v.rows[i], tuple, oracle) {
				v.write(i, tuple)
				return v.rows[i]
			}
		}
	}
	return nil
}

func (v *vacancies) staysAllowed(row space.Row, tuple []space.Value, oracle *space.Oracle) bool {
	if v.space.BadInput(row) != v.space.BadInput(tuple) {
		return false
	}
	v.trial = append(v.trial[:0], row...)
	for _, leaf := range tuple {
		if c := v.space.ColumnOf(leaf); v.trial[c] != leaf {
			if !oracle.CanSet(v.trial, leaf) {
				return false
			}
			v.trial[c] = leaf
		}
	}
	return true
}

func (v *vacancies) write(i int, tuple []space.Value) {
	for _, leaf := range tuple {
		if c := v.space.ColumnOf(leaf); v.rows[i][c] != leaf {
			v.rows[i][c] = leaf
			v.free[c].flip(i)
			v.holding[leaf].flip(i)
		}
	}
}
