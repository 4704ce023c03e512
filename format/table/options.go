package table

import (
	"espalier/tree"
)

// Shape is the layout of a table: what its rows and columns mean.
type Shape string

// The shapes. The last four are turned into one of the first two.
const (
	// Tests has a test in each row.
	Tests Shape = "tests"
	// Model has the classes of a classification down each column, and its rows mean nothing.
	Model Shape = "model"
	// TestsInColumns has a row for each classification, as a decision table does.
	TestsInColumns Shape = "tests-in-columns"
	// Marks has a row for each class, with a mark under each test that has it.
	Marks Shape = "marks"
	// ModelInRows has a name in each row, and then its classes, across the row or in one cell.
	ModelInRows Shape = "model-in-rows"
	// ClassList has a row for each class, beside the name of its classification.
	ClassList Shape = "class-list"
)

// Shapes lists the shapes.
var Shapes = []Shape{Tests, TestsInColumns, Marks, Model, ModelInRows, ClassList}

// HasTests reports whether a table of this shape is a suite.
func (s Shape) HasTests() bool { return s == Tests || s == TestsInColumns || s == Marks }

// Description says what a table of this shape has.
func (s Shape) Description() string {
	return map[Shape]string{
		Tests:          "a test in each row",
		TestsInColumns: "a test in each column",
		Marks:          "marks under each test",
		Model:          "classes down each column",
		ModelInRows:    "a classification in each row",
		ClassList:      "a class in each row",
	}[s]
}

// NoHeader stands for the row of a header that the table does not have. Only a shape that is turned can do without.
const NoHeader = -1

// Use is what becomes of a column.
type Use uint8

// The uses.
const (
	// Carried columns stay with the tests, and count for nothing.
	Carried Use = iota
	Classes
	LeftOut
	// Sessions is for the column of a log that says how many sessions a row stands for.
	Sessions
	// Numbering is for the columns that say which state of which sequence a row is, and at which state it failed.
	Numbering
)

// Role is the use of a column, with its classification if it holds the classes of a given model.
type Role struct {
	Use            Use
	Classification tree.NodeID
}

// Options are the user's choices. What they leave open is guessed from the table.
type Options struct {
	Sheet string
	// HeaderRow counts as messages do, from 1. It may be [NoHeader].
	HeaderRow int
	Shape     Shape
	// Expected is the shape that goes first where a table could be Tests or Model.
	Expected Shape
	// ClassesOnly leaves out the tests, for a table that serves as the model of another.
	ClassesOnly bool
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
