package results

import (
	"slices"
	"strings"

	"espalier/tree"
	"espalier/tree/format/grid"
	"espalier/tree/sheet"
)

// page is a sheet of a returned file, under its header.
type page struct {
	header grid.Row
	rows   []grid.Row
	// fields has the columns whose header names each field, and classifications the one that each column names, or zero.
	fields          map[sheet.Field][]int
	classifications []tree.NodeID
}

// findPages returns the sheets that have columns of IDs and statuses. Where some have
// fingerprints, the others are a workbook's summaries or a tester's notes.
func findPages(sheets []grid.Sheet, index *tree.Index) []page {
	const searched = 30 // rows, for the header
	var pages, stamped []page
	for _, s := range sheets {
		for at, row := range s.Rows[:min(len(s.Rows), searched)] {
			if p := newPage(row, s.Rows[at+1:], index); len(p.fields[sheet.ID]) > 0 && len(p.fields[sheet.Status]) > 0 {
				if pages = append(pages, p); len(p.fields[sheet.Fingerprint]) > 0 {
					stamped = append(stamped, p)
				}
				break
			}
		}
	}
	if len(stamped) > 0 {
		return stamped
	}
	return pages
}

func newPage(header grid.Row, rows []grid.Row, index *tree.Index) page {
	p := page{header: header, rows: rows, fields: map[sheet.Field][]int{}, classifications: make([]tree.NodeID, len(header.Cells))}
	shadowed := map[sheet.Field][]int{} // by a classification of the same name
	for i, cell := range header.Cells {
		name := strings.TrimSpace(cell)
		if name == "" {
			continue
		}
		field := sheet.FieldOf(name)
		if id, err := index.Classification(name); err == nil && !slices.Contains(p.classifications, id) {
			p.classifications[i], shadowed[field] = id, append(shadowed[field], i)
		} else if field != "" {
			p.fields[field] = append(p.fields[field], i)
		}
	}
	for _, needed := range []sheet.Field{sheet.ID, sheet.Status} {
		if columns := shadowed[needed]; len(p.fields[needed]) == 0 && len(columns) > 0 {
			p.fields[needed], p.classifications[columns[0]] = columns[:1], 0
		}
	}
	return p
}

// columnsOf returns the columns of a field that have any of the wanted cells. If some of those
// have the header that we export, the others are the tester's own.
func (p page) columnsOf(field sheet.Field, exported string, isWanted func(cell string) bool) []int {
	var used, ours []int
	for _, column := range p.fields[field] {
		if slices.ContainsFunc(p.rows, func(row grid.Row) bool { return isWanted(strings.TrimSpace(row.Cell(column))) }) {
			if used = append(used, column); strings.EqualFold(strings.TrimSpace(p.header.Cell(column)), exported) {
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
func (p page) stamp(row grid.Row) sheet.Stamp {
	if columns := p.fields[sheet.Fingerprint]; len(columns) > 0 {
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
func (r roster) idColumn(p page) (column, known int) {
	column = append(p.columnsOf(sheet.ID, r.header(sheet.ID), r.knows), p.fields[sheet.ID]...)[0]
	for _, row := range p.rows {
		if r.knows(row.Cell(column)) {
			known++
		}
	}
	return column, known
}
