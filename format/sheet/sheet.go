// Package sheet shows a suite as rows and columns, for readers and writers of tables alike.
package sheet

import (
	"slices"

	"espalier/tree"
)

// Layout is the columns of one suite.
type Layout struct {
	Columns []tree.Column
	Headers []string

	index    *tree.Index
	columnOf []int // by classification id
	extras   []int // the places of the extra columns
}

// UsualColumns returns one column for each classification, in the order of the tree.
func UsualColumns(index *tree.Index) []tree.Column {
	var columns []tree.Column
	for _, classification := range index.Classifications() {
		columns = append(columns, tree.Column{Classification: classification.ID})
	}
	return columns
}

// NewLayout returns the suite's own columns, and after them any other in which a test has a class.
func NewLayout(index *tree.Index, suite tree.Suite) *Layout {
	l := &Layout{
		index:    index,
		Columns:  slices.Clone(suite.Columns),
		columnOf: slices.Repeat([]int{-1}, index.IDs()),
	}
	if suite.Columns == nil {
		l.Columns = UsualColumns(index)
	}
	for i, column := range l.Columns {
		if column.IsExtra() {
			l.extras = append(l.extras, i)
		} else {
			l.columnOf[column.Classification] = i
		}
	}
	if suite.Columns != nil {
		l.addUsedColumns(suite.Tests)
	}
	for _, column := range l.Columns {
		if column.IsExtra() {
			l.Headers = append(l.Headers, column.Extra)
		} else {
			l.Headers = append(l.Headers, index.Path(column.Classification))
		}
	}
	return l
}

// addUsedColumns adds a column for each classification that the tests use and the layout lacks.
func (l *Layout) addUsedColumns(tests []tree.Test) {
	for i := range tests {
		for _, class := range tests[i].Visited() {
			if id := l.index.Parent(class).ID; l.columnOf[id] < 0 {
				l.columnOf[id] = len(l.Columns)
				l.Columns = append(l.Columns, tree.Column{Classification: id})
			}
		}
	}
}

// Cells returns a test's text in each column, empty where it has no class.
func (l *Layout) Cells(test tree.Test) []string {
	cells := make([]string, len(l.Columns))
	for _, class := range test.Classes {
		cells[l.columnOf[l.index.Parent(class).ID]] = l.index.NameIn(test, l.index.Node(class))
	}
	for i, text := range test.Extra {
		cells[l.extras[i]] = text
	}
	return cells
}
