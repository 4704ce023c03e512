package table

import (
	"slices"

	"espalier/tree"
	"espalier/tree/sheet"
)

// adoptIDs gives the tests of a table that we exported their IDs back, unless one of those stands
// for another test in the document. It returns the document with its counter past them.
func adoptIDs(doc *tree.Document, suite tree.Suite) *tree.Document {
	cell := sheet.OwnIDCell(suite.Columns)
	if cell < 0 {
		return doc
	}
	known := map[tree.TestID][]tree.NodeID{}
	for _, other := range doc.Suites {
		for _, test := range other.Tests {
			known[test.ID] = test.Classes
		}
	}
	ids, taken := make([]tree.TestID, len(suite.Tests)), map[tree.TestID]bool{}
	for i, test := range suite.Tests {
		id, err := tree.ParseTestID(test.Extra[cell])
		if err != nil || taken[id] || id <= doc.LastTest && !slices.Equal(known[id], test.Classes) {
			return doc
		}
		ids[i], taken[id] = id, true
	}
	next := *doc
	for i, id := range ids {
		suite.Tests[i].ID, next.LastTest = id, max(next.LastTest, id)
	}
	return &next
}
