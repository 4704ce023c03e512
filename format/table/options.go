package table

import (
	"espalier/tree"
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

// Options are the user's choices. What they leave open is guessed from the table.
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
	// FixTypos reads a name that is nearly a class of the model as that class.
	FixTypos bool
}
