package table

import (
	"fmt"

	"espalier/internal/wording"
	"espalier/tree"
	"espalier/tree/format/grid"
)

// Shape is what the rows of a table mean.
type Shape string

// The shapes.
const (
	// Tests has a test in each row.
	Tests Shape = "tests"
	// Model has the classes of a classification down each column, and its rows mean nothing.
	Model Shape = "model"
)

// Shapes lists the shapes.
var Shapes = []Shape{Tests, Model}

// Use is what becomes of a column.
type Use uint8

// The uses.
const (
	// Carried columns stay with the tests, and count for nothing.
	Carried Use = iota
	Classes
	LeftOut
)

// Role is the use of a column, with its classification if it holds the classes of a given model.
type Role struct {
	Use            Use
	Classification tree.NodeID
}

// Options are the user's choices. What they leave open is told from the table.
type Options struct {
	Sheet string
	// HeaderRow counts as messages do, from 1.
	HeaderRow int
	Shape     Shape
	// Expected is the shape that goes first among the sheets, and where a table could have either.
	Expected Shape
	// Columns has the headers of all the columns that hold classes. With a model, one may be
	// HEADER=CLASSIFICATION. Extra has the headers of columns that do not.
	Columns, Extra []string
	// Roles goes by the place of a column, from 0, and before Columns and Extra.
	Roles map[int]Role
	// Rows says, by the number of a row, whether it is read.
	Rows map[int]bool
	// MergeSpellings makes one class of cells such as Visa and VISA. Merges has the exceptions.
	MergeSpellings bool
	Merges         map[Likeness]bool
	// SkipUnknown leaves a choice open where the model lacks the class, as PICT does with seed rows.
	SkipUnknown bool
}

// Reading is how a table was read. After an error it says so as far as the reading got.
type Reading struct {
	Sheets []grid.Sheet
	Sheet  grid.Sheet
	Header grid.Row
	Shape  Shape
	// Columns leaves out those that have neither a header nor a cell.
	Columns []Column
	// Strays says, by their numbers, why rows below the header are left out.
	Strays    map[int]string
	Spellings []Spellings

	Document *tree.Document
	Notes    []tree.Problem
}

// Column is a column of the sheet.
type Column struct {
	// Place counts from 0.
	Place  int
	Header string
	Role
}

// Used says in a few words where the classes came from.
func (r Reading) Used() string {
	used := "columns " + listed(r.headers(Classes))
	if r.Sheet.Name != "" {
		return fmt.Sprintf("sheet %q, %s", r.Sheet.Name, used)
	}
	return used
}

func (r Reading) headers(use Use) (headers []string) {
	for _, column := range r.Columns {
		if column.Use == use {
			headers = append(headers, column.Header)
		}
	}
	return headers
}

// listed quotes names, and counts those past the first dozen.
func listed(names []string) string {
	const most = 12
	return wording.List(names, most, func(name string) string { return fmt.Sprintf("%.60q", name) })
}
