// Package grid reads the cells of workbooks and of CSV and TSV files, without regard to what they mean.
package grid

import (
	"strings"

	"espalier/tree"
)

// Sheet is a sheet of a workbook, or a whole text file.
type Sheet struct {
	// Name is empty for a text file.
	Name string
	// Rows leaves out the blank ones.
	Rows   []Row
	Hidden bool
	// Uncomputed has the places of formulas that were saved without a value. They read as empty.
	Uncomputed []tree.Position
}

// Row is a row that is not blank.
type Row struct {
	Cells []string
	Start tree.Position
	// Locate is set for a row that was put together from cells of several others.
	Locate func(i int) tree.Position
}

// Cell returns the text in a column, counted from 0. It is empty past the end of the row.
func (r Row) Cell(i int) string {
	if i >= 0 && i < len(r.Cells) {
		return r.Cells[i]
	}
	return ""
}

// Position is the place of a cell. In a text file it does not count any quotes before it.
func (r Row) Position(i int) tree.Position {
	if r.Locate != nil {
		return r.Locate(i)
	}
	at := r.Start
	if at.Sheet != "" {
		at.Column = i + 1
		return at
	}
	for _, cell := range r.Cells[:max(0, min(i, len(r.Cells)))] {
		at = at.After(cell)
		at.Column++ // the separator
	}
	return at
}

// Filled counts the cells that hold more than white space.
func (r Row) Filled() int {
	count := 0
	for _, cell := range r.Cells {
		if strings.TrimSpace(cell) != "" {
			count++
		}
	}
	return count
}
