package table

import (
	"slices"
	"strings"

	"espalier/format/grid"
	"espalier/format/sheet"
	"espalier/tree"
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
	doc = r.adoptIDs(doc, &suite)
	r.readDerived(doc, suite.Tests)
	for _, c := range r.columns {
		switch c.Use {
		case Classes:
			suite.Columns = append(suite.Columns, tree.Column{Classification: c.Classification})
		case Carried:
			suite.Columns = append(suite.Columns, tree.Column{Extra: c.Header})
		}
	}
	r.readExtras(suite)
	if slices.Equal(suite.Columns, sheet.UsualColumns(r.index)) {
		suite.Columns = nil
	}
	return doc.WithSuite(len(doc.Suites), suite), nil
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

// readExtras gives the tests the cells that are carried along, and the fields that those stand for.
// A cell that only repeats its field is stored empty, so that it cannot become outdated.
func (r *reader) readExtras(suite tree.Suite) {
	columns := r.columnsOf(Carried)
	extras := slices.DeleteFunc(slices.Clone(suite.Columns), func(c tree.Column) bool { return !c.IsExtra() })
	fields := sheet.FieldsOf(extras)
	for n, c := range columns {
		field := fields[n]
		isStamps := c.holdsStamps()
		unit, hasUnit := c.durationUnit()
		hasUnit = hasUnit && field == "" && !slices.Contains(fields, sheet.Duration) && c.holdsDurations()
		isNoted := false
		for i, row := range r.rows {
			test := &suite.Tests[i]
			cell := row.Cell(c.Place)
			err := field.Read(cell, test)
			if hasUnit && strings.TrimSpace(cell) != "" {
				test.Duration, err = tree.ParseDuration(cell, unit)
			}
			if err != nil && !isNoted {
				r.notef(row.Position(c.Place), "%v; such cells are only kept as text", err)
				isNoted = true
			}
			if isStamps || field.Text(*test) == cell {
				cell = ""
			}
			if test.Extra == nil {
				test.Extra = make([]string, len(columns))
			}
			test.Extra[n] = cell
		}
	}
}
