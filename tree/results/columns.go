package results

import (
	"slices"
	"strings"

	"espalier/tree"
	"espalier/tree/format/grid"
	"espalier/tree/sheet"
)

// table is a sheet of a returned file, under its header.
type table struct {
	header grid.Row
	rows   []grid.Row
	// fields has the columns whose header names each field, and classifications the one that each column names, or zero.
	fields          map[sheet.Field][]int
	classifications []tree.NodeID
}

// findTables returns the sheets that have columns of IDs and statuses. Where some have
// fingerprints, the others are a workbook's summaries or a tester's notes.
func findTables(sheets []grid.Sheet, index *tree.Index) []table {
	const searched = 30 // rows, for the header
	var tables, stamped []table
	for _, s := range sheets {
		for at, row := range s.Rows[:min(len(s.Rows), searched)] {
			if t := newTable(row, s.Rows[at+1:], index); len(t.fields[sheet.ID]) > 0 && len(t.fields[sheet.Status]) > 0 {
				if tables = append(tables, t); len(t.fields[sheet.Fingerprint]) > 0 {
					stamped = append(stamped, t)
				}
				break
			}
		}
	}
	if len(stamped) > 0 {
		return stamped
	}
	return tables
}

func newTable(header grid.Row, rows []grid.Row, index *tree.Index) table {
	t := table{header: header, rows: rows, fields: map[sheet.Field][]int{}, classifications: make([]tree.NodeID, len(header.Cells))}
	shadowed := map[sheet.Field][]int{} // by a classification of the same name
	for i, cell := range header.Cells {
		name := strings.TrimSpace(cell)
		if name == "" {
			continue
		}
		field := sheet.FieldOf(name)
		if id, err := index.Classification(name); err == nil && !slices.Contains(t.classifications, id) {
			t.classifications[i], shadowed[field] = id, append(shadowed[field], i)
		} else if field != "" {
			t.fields[field] = append(t.fields[field], i)
		}
	}
	for _, needed := range []sheet.Field{sheet.ID, sheet.Status} {
		if columns := shadowed[needed]; len(t.fields[needed]) == 0 && len(columns) > 0 {
			t.fields[needed], t.classifications[columns[0]] = columns[:1], 0
		}
	}
	return t
}

// columnsOf returns the columns of a field that have any of the wanted cells. If some of those
// have the header that we export, the others are the tester's own.
func (t table) columnsOf(field sheet.Field, exported string, isWanted func(cell string) bool) []int {
	var used, ours []int
	for _, column := range t.fields[field] {
		if slices.ContainsFunc(t.rows, func(row grid.Row) bool { return isWanted(strings.TrimSpace(row.Cell(column))) }) {
			if used = append(used, column); strings.EqualFold(strings.TrimSpace(t.header.Cell(column)), exported) {
				ours = append(ours, column)
			}
		}
	}
	if len(ours) > 0 {
		return ours
	}
	return used
}

// stamp returns a row's cell in the fingerprint column.
func (t table) stamp(row grid.Row) sheet.Stamp {
	if columns := t.fields[sheet.Fingerprint]; len(columns) > 0 {
		return sheet.ParseStamp(row.Cell(columns[0]))
	}
	return sheet.Stamp{}
}

// roster finds the tests of a suite by the IDs that its exports show.
type roster struct {
	handout *sheet.Handout
	// places has -1 for an ID that several tests share.
	places map[string]int
}

func idKey(id string) string { return strings.ToUpper(strings.TrimSpace(id)) }

func newRoster(index *tree.Index, suite tree.Suite) roster {
	r, own := roster{sheet.OwnColumns(index, suite), make(map[string]int, len(suite.Tests))}, sheet.OwnIDCell(suite.Columns)
	for at, test := range suite.Tests {
		id := test.ID.String()
		if own >= 0 && test.Extra[own] != "" {
			id = test.Extra[own]
		}
		if _, taken := r.places[idKey(id)]; taken {
			at = -1
		}
		r.places[idKey(id)] = at
	}
	return r
}

func (r roster) knows(id string) bool {
	_, known := r.places[idKey(id)]
	return known
}

// header returns the header that exports give to a field.
func (r roster) header(field sheet.Field) string {
	if at := r.handout.Place(field); at >= 0 {
		return r.handout.Columns[at].Header
	}
	return r.handout.FreeHeader(string(field))
}

// idColumn returns the column that names the tests, and how many of its cells do.
func (r roster) idColumn(t table) (column, known int) {
	column = append(t.columnsOf(sheet.ID, r.header(sheet.ID), r.knows), t.fields[sheet.ID]...)[0]
	for _, row := range t.rows {
		if r.knows(row.Cell(column)) {
			known++
		}
	}
	return column, known
}
