package results

import (
	"slices"
	"strings"

	"espalier/format/grid"
	"espalier/format/sheet"
	"espalier/format/table"
	"espalier/tree"
)

// page is a sheet of a returned file, under its header.
type page struct {
	header grid.Row
	rows   []grid.Row
	// fields has the columns whose header names each field,
	// and classifications the one that each column names, or zero.
	fields          map[sheet.Field][]int
	classifications []tree.NodeID
	// others has the columns that are neither.
	others []int
}

// findPages returns the sheets that have columns of IDs and statuses. Where some have
// fingerprints, the others are a workbook's summaries or a tester's notes.
func findPages(sheets []grid.Sheet, doc *tree.Document, index *tree.Index) []page {
	const searched = 30 // rows, for the header
	var pages, stamped []page
	for _, s := range sheets {
		for at, row := range s.Rows[:min(len(s.Rows), searched)] {
			p := newPage(row, s.Rows[at+1:], doc, index)
			if len(p.fields[sheet.ID]) > 0 && len(p.fields[sheet.Status]) > 0 {
				pages = append(pages, p)
				if len(p.fields[sheet.Fingerprint]) > 0 {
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

func newPage(header grid.Row, rows []grid.Row, doc *tree.Document, index *tree.Index) page {
	p := page{
		header:          header,
		rows:            rows,
		fields:          map[sheet.Field][]int{},
		classifications: make([]tree.NodeID, len(header.Cells)),
	}
	shadowed := map[sheet.Field][]int{} // by a classification of the same name
	for i, cell := range header.Cells {
		name := strings.TrimSpace(cell)
		if name == "" {
			continue
		}
		field := sheet.FieldOf(name)
		if id, err := index.Classification(name); err == nil && !slices.Contains(p.classifications, id) {
			p.classifications[i] = id
			shadowed[field] = append(shadowed[field], i)
		} else if field != "" {
			p.fields[field] = append(p.fields[field], i)
		} else {
			p.others = append(p.others, i)
		}
	}
	for _, needed := range []sheet.Field{sheet.ID, sheet.Status} {
		columns := shadowed[needed]
		if len(p.fields[needed]) == 0 && len(columns) > 0 && !p.holdsClasses(columns[0], table.NewMatcher(doc, index)) {
			p.fields[needed] = columns[:1]
			p.classifications[columns[0]] = 0
		}
	}
	return p
}

// holdsClasses reports whether a column named like both a classification and a field is the
// classification: it has nothing but its classes, and stands among other classifications.
func (p page) holdsClasses(column int, matcher *table.Matcher) bool {
	own := p.classifications[column]
	isOther := func(id tree.NodeID) bool { return id != 0 && id != own }
	return slices.ContainsFunc(p.classifications, isOther) && !slices.ContainsFunc(p.rows, func(row grid.Row) bool {
		return strings.TrimSpace(row.Cell(column)) != "" && matcher.ClassOf(own, row.Cell(column)) == 0
	})
}

// columnsOf returns the columns of a field that have any of the wanted cells. If some of those
// have the header that we export, the others are the tester's own.
func (p page) columnsOf(field sheet.Field, exported string, isWanted func(cell string) bool) []int {
	var used, ours []int
	for _, column := range p.fields[field] {
		hasWanted := func(row grid.Row) bool { return isWanted(strings.TrimSpace(row.Cell(column))) }
		if slices.ContainsFunc(p.rows, hasWanted) {
			used = append(used, column)
			if strings.EqualFold(strings.TrimSpace(p.header.Cell(column)), exported) {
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
