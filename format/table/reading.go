package table

import (
	"fmt"

	"espalier/format/grid"
	"espalier/internal/wording"
	"espalier/tree"
)

// Reading is how a table was read. After an error it says so as far as the reading got.
type Reading struct {
	Sheets []grid.Sheet
	Sheet  grid.Sheet
	// HeaderRow is the number of the sheet's header, or [NoHeader]. It is zero until that is known.
	HeaderRow int
	Shape     Shape
	// Alternatives has the readings to choose from, if several are plausible.
	Alternatives []Alternative
	// Turned has the header and the rows that were made of a sheet with its classifications in rows.
	// Header and Columns are then of these.
	Turned []grid.Row
	Header grid.Row
	// Columns leaves out those that have neither a header nor a cell.
	Columns []Column
	// LeftOutRows says, by their numbers, why rows below the header are left out.
	LeftOutRows map[int]string
	Spellings   []Spellings

	Document *tree.Document
	Notes    []tree.Problem
}

// Column is a column of the sheet.
type Column struct {
	// Place counts from 0.
	Place  int
	Header string
	Role
}

// Used says in a few words where the classes came from.
func (r Reading) Used() string {
	used := "columns " + listed(r.headers(Classes))
	if r.Turned != nil {
		used = "rows " + listed(r.headers(Classes))
	}
	if r.Sheet.Name != "" {
		return fmt.Sprintf("sheet %q, %s", r.Sheet.Name, used)
	}
	return used
}

func (r Reading) headers(use Use) (headers []string) {
	for _, column := range r.Columns {
		if column.Use == use {
			headers = append(headers, column.Header)
		}
	}
	return headers
}

// listed quotes names, and counts those past the first dozen.
func listed(names []string) string {
	const most = 12
	return wording.List(names, most, func(name string) string { return fmt.Sprintf("%.60q", name) })
}
