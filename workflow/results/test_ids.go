package results

import (
	"strings"

	"espalier/format/sheet"
	"espalier/tree"
)

// testIDs finds the tests of a suite by the IDs that its exports show.
type testIDs struct {
	exported *sheet.Table
	ids      tree.OwnIDs
	// places has -1 for an ID that several tests share.
	places map[string]int
}

func idKey(id string) string { return strings.ToUpper(strings.TrimSpace(id)) }

func newTestIDs(index *tree.Index, suite tree.Suite) testIDs {
	r := testIDs{sheet.OwnColumns(index, suite), tree.OwnIDsOf(suite), make(map[string]int, len(suite.Tests))}
	for at, test := range suite.Tests {
		id := r.ids.Of(test.ID)
		if _, taken := r.places[idKey(id)]; taken {
			at = -1
		}
		r.places[idKey(id)] = at
	}
	return r
}

func (r testIDs) knows(id string) bool {
	_, known := r.places[idKey(id)]
	return known
}

// header returns the header that exports give to a field.
func (r testIDs) header(field sheet.Field) string {
	if at := r.exported.Place(field); at >= 0 {
		return r.exported.Columns[at].Header
	}
	return r.exported.FreeHeader(string(field))
}

// idColumn returns the column that names the tests, and how many of its cells do.
func (r testIDs) idColumn(p page) (column, known int) {
	column = append(p.columnsOf(sheet.ID, r.header(sheet.ID), r.knows), p.fields[sheet.ID]...)[0]
	for _, row := range p.rows {
		if r.knows(row.Cell(column)) {
			known++
		}
	}
	return column, known
}
