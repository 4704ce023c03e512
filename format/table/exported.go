package table

import (
	"regexp"
	"slices"
	"strings"

	"espalier/format/sheet"
	"espalier/tree"
	"espalier/tree/script"
)

var (
	// figureHeader and rankHeader have the columns that a workbook works out from its tests.
	figureHeader = regexp.MustCompile(
		`^(Test )*(Added weight|Cumulative \w+ coverage|Invalid, because|Requirement keys)$`)
	rankHeader = regexp.MustCompile(`^(Test )*Rank$`)
)

func isTestID(cell string) bool {
	_, err := tree.ParseTestID(cell)
	return err == nil
}

func (c *column) holdsStamps() bool {
	return c.field == sheet.Fingerprint && c.has(func(cell string) bool { return sheet.ParseStamp(cell).Suite != "" })
}

// derivedColumns returns those that every export calculates anew, if the table is one of our workbooks.
func (r *reader) derivedColumns() []*column {
	ours := map[string]*column{}
	hasFigures := false
	for _, c := range r.columns {
		isFigure := figureHeader.MatchString(c.Header)
		hasFigures = hasFigures || isFigure
		if !isFigure && !rankHeader.MatchString(c.Header) {
			continue
		}
		// Where the suite has a column of the same name, ours has the longer one.
		bare := strings.ReplaceAll(c.Header, "Test ", "")
		if ours[bare] == nil || len(c.Header) > len(ours[bare].Header) {
			ours[bare] = c
		}
	}
	var derived []*column
	for _, c := range r.columns {
		if hasFigures && ours[strings.ReplaceAll(c.Header, "Test ", "")] == c {
			derived = append(derived, c)
		}
	}
	return derived
}

func (r *reader) carried(field sheet.Field) *column {
	for _, c := range r.columns {
		if c.Use == Carried && c.field == field {
			return c
		}
	}
	return nil
}

// adoptIDs gives the tests of a table that we exported their IDs back, but for one that stands for
// another test in the document. It returns the document with its counter past them.
func (r *reader) adoptIDs(doc *tree.Document, suite *tree.Suite) *tree.Document {
	c := r.carried(sheet.ID)
	if c == nil {
		return doc
	}
	known := map[tree.TestID][]tree.NodeID{}
	for _, other := range doc.Suites {
		for _, test := range other.Tests {
			known[test.ID] = test.Classes
		}
	}
	next := *doc
	for _, row := range r.rows { // even one that is not adopted is shown, so no new test may get it
		id, err := tree.ParseTestID(strings.ToUpper(keyOf(row.Cell(c.Place))))
		if err == nil && id <= maxAdoptedID {
			next.LastTest = max(next.LastTest, id)
		}
	}
	ids := make([]tree.TestID, len(r.rows))
	taken := map[tree.TestID]bool{}
	for i, row := range r.rows {
		cell := keyOf(row.Cell(c.Place))
		id, err := tree.ParseTestID(cell)
		isFree := !taken[id] && (id > doc.LastTest || slices.Equal(known[id], suite.Tests[i].Classes))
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

// maxAdoptedID leaves room for the IDs that are yet to be given out.
const maxAdoptedID = 1 << 30

// fingerprint returns that of the suite which the table was exported from, so that its results
// can still be merged. It is empty if the document has that suite.
func (r *reader) fingerprint(doc *tree.Document) tree.Fingerprint {
	c := r.carried(sheet.Fingerprint)
	if c == nil || !c.holdsStamps() {
		return ""
	}
	first := sheet.ParseStamp(c.values[0].text).Suite
	if c.has(func(cell string) bool { return sheet.ParseStamp(cell).Suite != first }) ||
		slices.ContainsFunc(doc.Suites, func(suite tree.Suite) bool { return suite.Fingerprint == first }) {
		return ""
	}
	return first
}

// readDerived leaves out the columns that only say what the model's script does, as they would become outdated.
// Of the expected results, those that differ from it stay with their tests.
func (r *reader) readDerived(doc *tree.Document, tests []tree.Test) {
	s, err := script.New(doc, r.index)
	if err != nil { // the window shows the error in the script, and the columns stay as they are
		return
	}
	requirements := func(test tree.Test) string { return strings.Join(s.Requirements(test), ", ") }
	derived := map[sheet.Field]func(tree.Test) string{
		sheet.Steps:        s.Steps,
		sheet.Requirements: requirements,
		sheet.Expected:     s.Derived,
	}
	for field, derive := range derived {
		c := r.carried(field)
		if c == nil || c.isChosen {
			continue
		}
		var typed []int
		same := 0
		for i, row := range r.rows {
			if cell := strings.TrimSpace(row.Cell(c.Place)); cell != strings.TrimSpace(derive(tests[i])) {
				typed = append(typed, i)
			} else if cell != "" {
				same++
			}
		}
		if same > 0 && (len(typed) == 0 || field == sheet.Expected) {
			c.Use = LeftOut
			for _, i := range typed {
				tests[i].Expected = strings.TrimSpace(r.rows[i].Cell(c.Place))
			}
		}
	}
}
