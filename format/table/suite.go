package table

import (
	"errors"
	"slices"
	"strings"
	"time"

	"espalier/format/builder"
	"espalier/format/grid"
	"espalier/format/sheet"
	"espalier/internal/decimal"
	"espalier/tree"
	"espalier/tree/runs"
)

func (r *reader) addSuite(doc *tree.Document) (*tree.Document, error) {
	suite := tree.Suite{Name: doc.FreeSuiteName(r.root.Name), Tests: make([]tree.Test, len(r.rows))}
	hasClass := make([]bool, r.index.IDs())
	for i, row := range r.rows {
		test := &suite.Tests[i]
		if err := r.readClasses(row, test); err != nil {
			return nil, err
		}
		r.chooseAncestors(test, hasClass)
		slices.Sort(test.Classes)
	}
	var noted [][]runs.Noted
	if r.numbering != nil {
		var err error
		if suite.Tests, noted, err = r.joinStates(doc, suite.Tests); err != nil {
			return nil, err
		}
	}
	known := tree.TestsByID(doc.Suites...)
	doc = r.adoptIDs(doc, &suite, known)
	r.readDerived(doc, suite.Tests)
	for _, c := range r.columns {
		switch c.Use {
		case Classes:
			suite.Columns = append(suite.Columns, tree.Column{Classification: c.Classification})
		case Carried:
			suite.Columns = append(suite.Columns, tree.Column{Extra: c.Header})
		}
	}
	results, err := r.readExtras(suite.Tests)
	if err != nil {
		return nil, err
	}
	actual := r.takeActualResults(suite.Tests)
	r.sumUp(suite.Tests, results, actual, noted)
	for i, test := range suite.Tests {
		if own := known[test.ID]; own != nil { // one ID is one test, which an import does not change
			suite.Tests[i] = test.WithContentOf(*own)
		}
	}
	if slices.Equal(suite.Columns, sheet.UsualColumns(r.index)) {
		suite.Columns = nil
	}
	return builder.WithResults(doc.WithSuite(suite), r.index, results, actual), nil
}

func (r *reader) readClasses(row grid.Row, test *tree.Test) error {
	test.Position = row.Start
	for _, c := range r.columns {
		if c.Use != Classes {
			continue
		}
		class, err := r.classOf(c, row)
		if err != nil {
			return err
		}
		if class != 0 {
			test.Classes = append(test.Classes, class)
			Call(test, r.index.Node(class), row.Cell(c.Place))
		}
	}
	return nil
}

// chooseAncestors adds the classes above the chosen ones, where their cells are empty.
// hasClass, by classification, is clear before and after.
func (r *reader) chooseAncestors(test *tree.Test, hasClass []bool) {
	for _, class := range test.Classes {
		hasClass[r.index.Parent(class).ID] = true
	}
	for i := 0; i < len(test.Classes); i++ {
		if above := r.index.ClassAbove(test.Classes[i]); above != nil && !hasClass[r.index.Parent(above.ID).ID] {
			test.Classes = append(test.Classes, above.ID)
			hasClass[r.index.Parent(above.ID).ID] = true
		}
	}
	for _, class := range test.Classes {
		hasClass[r.index.Parent(class).ID] = false
	}
}

// fieldColumn is a column that is carried along, with the field that it stands for in its suite, if any.
type fieldColumn struct {
	*column
	field sheet.Field
	// unit is set if the column has the durations, under a header that is not one of ours.
	unit time.Duration
}

func (r *reader) fieldColumns() []fieldColumn {
	var extras []tree.Column
	carried := r.columnsOf(Carried)
	for _, c := range carried {
		extras = append(extras, tree.Column{Extra: c.Header})
	}
	fields := sheet.FieldsOf(extras)
	columns := make([]fieldColumn, len(fields))
	for n, c := range carried {
		columns[n] = fieldColumn{column: c, field: fields[n]}
		if fields[n] == "" && !slices.Contains(fields, sheet.Duration) && c.holdsDurations() {
			columns[n].unit, _ = c.durationUnit()
		}
	}
	return columns
}

func (c fieldColumn) read(cell string, test *runs.Test) (err error) {
	if c.unit == 0 || strings.TrimSpace(cell) == "" {
		return c.field.Read(cell, test)
	}
	test.Duration, err = tree.ParseDuration(cell, c.unit)
	return err
}

// readExtras gives the tests the cells that are carried along, and the fields that those stand for. It returns
// their results. A cell that only repeats its field is stored empty, so that it cannot become outdated.
func (r *reader) readExtras(tests []tree.Test) ([]tree.Result, error) {
	results := make([]tree.Result, len(tests))
	columns := r.fieldColumns()
	var test runs.Test
	for n, c := range columns {
		if err := r.checkPoints(c); err != nil {
			return nil, err
		}
		isStamps := c.holdsStamps()
		isNoted := false
		for i, row := range r.rows {
			test = runs.Test{Test: tests[i], Result: results[i]}
			cell := row.Cell(c.Place)
			var err error
			if cell != "" || !test.IsSequence() { // it may have its name from the column Sequence
				err = c.read(cell, &test)
			}
			if errors.Is(err, decimal.ErrAmbiguous) {
				return nil, row.Position(c.Place).Problemf("%v", err)
			}
			if err != nil && !isNoted {
				r.notef(row.Position(c.Place), "%v; such cells are only kept as text", err)
				isNoted = true
			}
			if isStamps || c.field.Text(&test) == cell {
				cell = ""
			}
			if test.Extra == nil {
				test.Extra = make([]string, len(columns))
			}
			test.Extra[n] = cell
			tests[i] = test.Test
			results[i] = test.Result
		}
	}
	return results, nil
}

// takeActualResults removes what testers saw from the tests, and returns it for their runs.
// A later round then starts with empty cells there.
func (r *reader) takeActualResults(tests []tree.Test) map[int][]tree.Cell {
	actual := map[int][]tree.Cell{}
	for n, c := range r.columnsOf(Carried) {
		if !actualHeader.MatchString(c.Header) {
			continue
		}
		for i := range tests {
			if text := strings.TrimSpace(tests[i].Extra[n]); text != "" && len(actual[i]) == 0 {
				actual[i] = []tree.Cell{{Header: c.Header, Text: text}}
				tests[i].Extra[n] = ""
			}
		}
	}
	return actual
}
