// Package table reads a list of tests from CSV or TSV text, with or without a model for it.
package table

import (
	"regexp"
	"slices"
	"strings"

	"espalier/tree"
	"espalier/tree/format/grid"
	"espalier/tree/sheet"
)

type reader struct {
	header grid.Row
	rows   []grid.Row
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
	sheets, err := grid.ReadText(root.Position.File, text)
	if err != nil {
		return nil, nil, err
	}
	r, doc := &reader{}, model
	if model != nil {
		r.index = tree.NewIndex(model.Root)
	}
	if err := r.findHeader(sheets[0].Rows, root.Position); err != nil {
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
func (r *reader) findHeader(records []grid.Row, file tree.Position) error {
	const searched = 30
	first, width := records[:min(len(records), searched)], 0
	for _, candidate := range first {
		width = max(width, candidate.Filled())
	}
	at := slices.IndexFunc(first, func(candidate grid.Row) bool {
		return candidate.Filled()*2 > width && !strings.HasPrefix(candidate.Cells[0], "# ")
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
		return r.rows[tree.MaxTests].Start.Problemf("a suite may have at most %d tests; split the table", tree.MaxTests)
	}
	if at > 0 {
		r.notes = append(r.notes, r.header.Start.Problemf("this line is read as the header, and what stands above it is left out"))
	}
	r.anyClass = slices.ContainsFunc(records[:at], func(above grid.Row) bool { return strings.Contains(above.Cells[0], "don't care") })
	return nil
}

var totalOrUnit = regexp.MustCompile(`(?i)^\s*((grand )?totals?|sum|\(?units?\)?|\[\pL{1,5}\]|\(\pL{1,5}\)):?\s*$`)

// noteStrayRows points at a first or last row that looks like units, totals or a footer.
// It may also be a test, so it stays.
func (r *reader) noteStrayRows() {
	for _, row := range slices.CompactFunc([]grid.Row{r.rows[0], r.rows[len(r.rows)-1]}, func(a, b grid.Row) bool { return a.Start == b.Start }) {
		if row.Filled() == 1 && r.header.Filled() > 2 || slices.ContainsFunc(row.Cells, totalOrUnit.MatchString) {
			r.notes = append(r.notes, row.Start.Problemf("this row is read as a test; remove it if it holds units, totals or a footer"))
		}
	}
}

func (r *reader) namedClassifications(candidate grid.Row) int {
	named := map[tree.NodeID]bool{}
	for _, cell := range candidate.Cells {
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

func (r *reader) readTest(row grid.Row) (tree.Test, error) {
	test := tree.Test{Position: row.Start}
	for i, column := range r.columns {
		switch cell := row.Cell(i); {
		case column == nil:
		case column.IsExtra():
			test.Extra = append(test.Extra, cell)
		case strings.TrimSpace(cell) != "":
			class, err := r.class(column.Classification, cell)
			if err == nil {
				test.Classes = append(test.Classes, class)
			} else if strings.TrimSpace(cell) != "*" {
				return tree.Test{}, row.Position(i).Problemf("%v", err)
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
