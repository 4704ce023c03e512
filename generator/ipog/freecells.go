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
	// sets has a page for each 64 rows. A page has a word for each value, with the rows that hold it,
	// and then one for each column, with the rows in which it is free.
	sets [][]uint64
}

func newFreeCells(s *space.Space, rows []space.Row, last space.Column) *freeCells {
	f := &freeCells{space: s, last: last}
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
	if len(f.rows)%64 == 0 {
		f.sets = append(f.sets, make([]uint64, f.space.ValueCount()+len(cells)))
	}
	holding, free := f.page(len(f.rows) / 64)
	bit := uint64(1) << (len(f.rows) % 64)
	for c, value := range cells {
		if value == space.Free {
			free[c] |= bit
		} else {
			holding[value] |= bit
		}
	}
	f.rows = append(f.rows, row)
}

func (f *freeCells) page(at int) (holding, free []uint64) {
	return f.sets[at][:f.space.ValueCount()], f.sets[at][f.space.ValueCount():]
}

// place writes tuple into the first row that can take it, and returns that row or nil.
func (f *freeCells) place(tuple []space.Value, oracle *space.Oracle) space.Row {
	for at := range f.sets {
		holding, free := f.page(at)
		fitting := ^uint64(0)
		for _, leaf := range tuple {
			fitting &= holding[leaf] | free[f.space.ColumnOf(leaf)]
		}
		for ; fitting != 0; fitting &= fitting - 1 {
			if i := at*64 + bits.TrailingZeros64(fitting); oracle.CanAdd(f.rows[i], tuple) {
				f.write(i, tuple)
				return f.rows[i]
			}
		}
	}
	return nil
}

func (f *freeCells) write(i int, tuple []space.Value) {
	for _, leaf := range tuple {
		if c := f.space.ColumnOf(leaf); f.rows[i][c] != leaf {
			f.rows[i][c] = leaf
			holding, free := f.page(i / 64)
			free[c] &^= 1 << (i % 64)
			holding[leaf] |= 1 << (i % 64)
		}
	}
}
