// Package table reads a list of tests from CSV or TSV text, with or without a model for it.
package table

import (
	"regexp"
	"slices"
	"strings"

	"espalier/tree"
	"espalier/tree/sheet"
)

type reader struct {
	header record
	rows   []record
	// columns has the role of each column of the file; nil for one that is empty.
	columns []*tree.Column
	// anyClass is set where the file says that * stands for "any class".
	anyClass bool
	index    *tree.Index
	notes    []tree.Problem
}

// Read returns a document whose last suite is the table. Without a model, the columns and
// their distinct cells become the tree under root, which arrives with the file's place and title.
func Read(root *tree.Node, text string, model *tree.Document) (*tree.Document, []tree.Problem, error) {
	records, err := split(root.Position.File, text)
	if err != nil {
		return nil, nil, err
	}
	r, doc := &reader{}, model
	if model != nil {
		r.index = tree.NewIndex(model.Root)
	}
	if err := r.findHeader(records, root.Position); err != nil {
		return nil, nil, err
	}
	r.noteStrayRows()
	if err := r.assignColumns(root); err != nil {
		return nil, nil, err
	}
	if model == nil {
		doc = &tree.Document{Root: root}
	}
	suite := tree.Suite{Name: doc.FreeSuiteName(root.Name)}
	for _, column := range r.columns {
		if column != nil {
			suite.Columns = append(suite.Columns, *column)
		}
	}
	if slices.Equal(suite.Columns, sheet.UsualColumns(r.index)) {
		suite.Columns = nil
	}
	for _, row := range r.rows {
		test, err := r.readTest(row)
		if err != nil {
			return nil, nil, err
		}
		suite.Tests = append(suite.Tests, test)
	}
	r.readDurations(suite.Tests)
	doc = adoptIDs(doc, suite)
	return doc.WithSuite(len(doc.Suites), suite), r.notes, nil
}

// findHeader passes over titles and comments: lines that fill at most half of the columns, or
// name fewer classifications of the model than a later line.
func (r *reader) findHeader(records []record, file tree.Position) error {
	const searched = 30
	first, width := records[:min(len(records), searched)], 0
	for _, candidate := range first {
		width = max(width, candidate.filled())
	}
	at := slices.IndexFunc(first, func(candidate record) bool {
		return candidate.filled()*2 > width && !strings.HasPrefix(candidate.cells[0], "# ")
	})
	for i := 0; r.index != nil && at >= 0 && i < len(first); i++ {
		if r.namedClassifications(first[i]) > r.namedClassifications(first[at]) {
			at = i
		}
	}
	if at < 0 || at == len(records)-1 {
		return file.Problemf("this is neither a model nor a table of tests; a table needs a header row, and a row for each test")
	}
	r.header, r.rows = records[at], records[at+1:]
	if len(r.rows) > tree.MaxTests {
		return r.rows[tree.MaxTests].start.Problemf("a suite may have at most %d tests; split the table", tree.MaxTests)
	}
	if at > 0 {
		r.notes = append(r.notes, r.header.start.Problemf("this line is read as the header, and what stands above it is left out"))
	}
	r.anyClass = slices.ContainsFunc(records[:at], func(above record) bool { return strings.Contains(above.cells[0], "don't care") })
	return nil
}

var totalOrUnit = regexp.MustCompile(`(?i)^\s*((grand )?totals?|sum|\(?units?\)?|\[\pL{1,5}\]|\(\pL{1,5}\)):?\s*$`)

// noteStrayRows points at a first or last row that looks like units, totals or a footer.
// It may also be a test, so it stays.
func (r *reader) noteStrayRows() {
	for _, row := range slices.CompactFunc([]record{r.rows[0], r.rows[len(r.rows)-1]}, func(a, b record) bool { return a.start == b.start }) {
		if row.filled() == 1 && r.header.filled() > 2 || slices.ContainsFunc(row.cells, totalOrUnit.MatchString) {
			r.notes = append(r.notes, row.start.Problemf("this row is read as a test; remove it if it holds units, totals or a footer"))
		}
	}
}

func (r *reader) namedClassifications(candidate record) int {
	named := map[tree.NodeID]bool{}
	for _, cell := range candidate.cells {
		if id, err := r.classification(cell); err == nil {
			named[id] = true
		}
	}
	return len(named)
}

func (r *reader) classification(header string) (tree.NodeID, error) {
	if id, err := r.index.Classification(header); err == nil {
		return id, nil
	}
	return r.index.Classification(strings.TrimSpace(header))
}

func (r *reader) readTest(row record) (tree.Test, error) {
	test := tree.Test{Position: row.start}
	for i, column := range r.columns {
		switch cell := row.cell(i); {
		case column == nil:
		case column.IsExtra():
			test.Extra = append(test.Extra, cell)
		case strings.TrimSpace(cell) != "":
			class, err := r.class(column.Classification, cell)
			if err == nil {
				test.Classes = append(test.Classes, class)
			} else if strings.TrimSpace(cell) != "*" {
				return tree.Test{}, row.position(i).Problemf("%v", err)
			}
		}
	}
	r.chooseAncestors(&test)
	slices.Sort(test.Classes)
	return test, nil
}

// class finds a cell's class, also as PICT marks an invalid one and as spreadsheets write names.
func (r *reader) class(classification tree.NodeID, cell string) (tree.NodeID, error) {
	class, err := r.index.ClassOf(classification, cell)
	if err == nil {
		return class, nil
	}
	name := strings.TrimSpace(cell)
	pointed, _ := tree.DecimalPoint(name) // an ambiguous number matches nothing
	unquoted := strings.ReplaceAll(strings.TrimSuffix(strings.TrimPrefix(name, `"`), `"`), `""`, `"`)
	for _, other := range []string{name, strings.TrimPrefix(name, "~"), unquoted, `"` + name + `"`, pointed} {
		if class, err := r.index.ClassOf(classification, other); err == nil {
			return class, nil
		}
	}
	return 0, err
}

// chooseAncestors adds the classes above the chosen ones, where their cells are empty.
func (r *reader) chooseAncestors(test *tree.Test) {
	for i := 0; i < len(test.Classes); i++ {
		above := r.index.ClassAbove(test.Classes[i])
		if above != nil && !slices.ContainsFunc(test.Classes, func(class tree.NodeID) bool { return r.index.Parent(class) == r.index.Parent(above.ID) }) {
			test.Classes = append(test.Classes, above.ID)
		}
	}
}
