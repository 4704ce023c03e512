package table

import (
	"slices"
	"strings"

	"espalier/format/grid"
	"espalier/format/sheet"
	"espalier/internal/wording"
	"espalier/tree"
	"espalier/tree/runs"
	"espalier/tree/script"
)

// maxAdoptedID leaves room for the IDs that are yet to be given out.
const maxAdoptedID = 1 << 30

// adoptIDs gives the tests of a table that we exported their IDs back, but for one that stands for
// another test in the document. It returns the document with its counter past them.
func (r *reader) adoptIDs(doc *tree.Document, suite *tree.Suite, known map[tree.TestID]*tree.Test) *tree.Document {
	c := r.carried(sheet.ID)
	if c == nil {
		return doc
	}
	next := *doc
	for _, row := range r.rows { // even one that is not adopted is shown, so no new test may get it
		id, err := tree.ParseTestID(strings.ToUpper(keyOf(row.Cell(c.Place))))
		if err == nil && id <= maxAdoptedID {
			next.LastTest = max(next.LastTest, id)
			next.LastExported = max(next.LastExported, id)
		}
	}
	columns := r.fieldColumns()
	s, _ := script.New(doc, r.index) // it works without the parts that have errors
	ids := make([]tree.TestID, len(r.rows))
	taken := map[tree.TestID]bool{}
	for i, row := range r.rows {
		cell := keyOf(row.Cell(c.Place))
		id, err := tree.ParseTestID(cell)
		own := known[id]
		isOwn := own != nil && hasSameLines(own, suite.Tests[i]) && agrees(row, columns, *own, s)
		isFree := !taken[id] && (id > doc.LastTest || isOwn)
		if err == nil && id.String() == cell && id <= maxAdoptedID && isFree {
			ids[i] = id
			taken[id] = true
		} else if !r.isExported { // then they only look like ours
			return &next
		}
	}
	for i, id := range ids {
		suite.Tests[i].ID = id
	}
	if len(taken) == len(r.rows) {
		suite.Fingerprint = r.fingerprint(doc)
	}
	return &next
}

func hasSameLines(own *tree.Test, read tree.Test) bool {
	return slices.Equal(own.Classes, read.Classes) && slices.EqualFunc(own.States, read.States, tree.State.IsSameAs) &&
		own.HasNamesOf(read)
}

// agrees reports whether a test already has all that a row says of it. An empty cell says nothing.
func agrees(row grid.Row, columns []fieldColumn, test tree.Test, s *script.Script) bool {
	test.Expected = s.Expected(test)
	said := runs.Test{Test: test}
	for _, c := range columns {
		if cell := row.Cell(c.Place); strings.TrimSpace(cell) != "" {
			_ = c.read(cell, &said) // readExtras notes a cell that cannot be read
		}
	}
	isSame := func(a, b string) bool { return wording.OneLine(a) == wording.OneLine(b) }
	return said.Duration == test.Duration && isSame(said.Name, test.Name) &&
		isSame(said.Description, test.Description) && isSame(said.Expected, test.Expected)
}

// fingerprint returns that of the suite which the table was exported from, so that its results can still be merged.
// It is empty if the document has or had that suite, or the table is of a later round than the new suite starts with.
func (r *reader) fingerprint(doc *tree.Document) tree.Fingerprint {
	c := r.carried(sheet.Fingerprint)
	if c == nil || !c.holdsStamps() {
		return ""
	}
	first := sheet.ParseStamp(c.values[0].text).Round
	isMixed := c.has(func(cell string) bool { return sheet.ParseStamp(cell).Round != first })
	hasRounds := slices.ContainsFunc(doc.Rounds, func(round tree.Round) bool { return round.Suite == first.Suite })
	if isMixed || first.Number != 1 || hasRounds || doc.HasSuite(first.Suite) {
		return ""
	}
	return first.Suite
}
