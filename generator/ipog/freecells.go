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
	pages []page
}

// page has sets of 64 rows.
type page struct {
	holding, free []uint64 // by value, and by column
	// By value: the rows of which the oracle has been asked, and those that it has refused.
	// Rows only fill, so a refusal is final.
	asked, refused []uint64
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
		values := f.space.ValueCount()
		sets := make([]uint64, 3*values+len(cells))
		f.pages = append(f.pages, page{
			holding: sets[:values], asked: sets[values : 2*values], refused: sets[2*values : 3*values],
			free: sets[3*values:],
		})
	}
	p := &f.pages[len(f.rows)/64]
	bit := uint64(1) << (len(f.rows) % 64)
	for c, value := range cells {
		if value == space.Free {
			p.free[c] |= bit
		} else {
			p.holding[value] |= bit
		}
	}
	f.rows = append(f.rows, row)
}

// place writes tuple into the first row that can take it, and returns that row or nil.
func (f *freeCells) place(tuple []space.Value, oracle *space.Oracle) space.Row {
	for at := range f.pages {
		p := &f.pages[at]
		fitting := ^uint64(0)
		for _, leaf := range tuple {
			fitting &= p.holding[leaf] | p.free[f.space.ColumnOf(leaf)]&^p.refused[leaf]
		}
		for ; fitting != 0; fitting &= fitting - 1 {
			row, bit := f.rows[at*64+bits.TrailingZeros64(fitting)], fitting&-fitting
			if f.space.BadInput(row) != f.space.BadInput(tuple) {
				continue
			}
			if oracle.CanAdd(row, tuple) {
				f.write(p, bit, row, tuple)
				return row
			}
			p.noteRefusals(bit, row, tuple, oracle)
		}
	}
	return nil
}

// noteRefusals finds the leaves of a tuple that a row cannot take even by themselves.
func (p *page) noteRefusals(bit uint64, row space.Row, tuple []space.Value, oracle *space.Oracle) {
	for _, leaf := range tuple {
		if (p.holding[leaf]|p.asked[leaf])&bit == 0 {
			p.asked[leaf] |= bit
			if !oracle.CanSet(row, leaf) {
				p.refused[leaf] |= bit
			}
		}
	}
}

func (f *freeCells) write(p *page, bit uint64, row space.Row, tuple []space.Value) {
	f.space.Put(row, tuple...)
	for _, leaf := range tuple {
		p.free[f.space.ColumnOf(leaf)] &^= bit
		p.holding[leaf] |= bit
	}
}
