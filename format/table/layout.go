package table

import (
	"slices"
	"strings"

	"espalier/format/grid"
	"espalier/tree"
)

// fit says how well the structure of a table agrees with a layout.
type fit int

const (
	unfit fit = iota
	// twin says that the table is, cell for cell, just as sound with a classification in each column.
	twin
	// possible says that the table could as well have a header with the classifications.
	possible
	certain
)

func certainIf(condition bool) fit  { return certain * fit(oneIf(condition)) }
func twinIf(condition bool) fit     { return twin * fit(oneIf(condition)) }
func possibleIf(condition bool) fit { return possible * fit(oneIf(condition)) }

// layouts has the shapes whose classifications are in rows.
var layouts = map[Shape]struct {
	fit  func(*frame) fit
	turn func(*frame) (turned, error)
}{
	ModelInRows:    {fitModelInRows, turnModelInRows},
	ClassList:      {fitClassList, turnClassList},
	TestsInColumns: {fitTestsInColumns, turnTestsInColumns},
	Marks:          {fitMarks, turnMarks},
}

// AmbiguousError says that a table can be read in several ways. [Options.Shape] chooses one.
type AmbiguousError struct {
	tree.Problem
	Alternatives []Alternative
}

// Unwrap gives the place and the message.
func (e AmbiguousError) Unwrap() error { return e.Problem }

// Alternative is what a table would give in one shape.
type Alternative struct {
	Shape Shape
	// Document is nil if there is an error.
	Document *tree.Document
	Err      error
}

// arrange gives the reader a header with the classifications, and the rows below it.
func (r *reader) arrange() error {
	shape := r.options.Shape
	if r.model != nil && !shape.HasTests() {
		shape = ""
	}
	if shape == Tests || shape == Model {
		return r.findHeader()
	}
	if shape == "" {
		top := r.Sheet.Rows[:min(len(r.Sheet.Rows), sampledRows)]
		f := r.frameOf(top)
		if r.model == nil && f.hasNamesLast() {
			return f.rows[0].Position(f.corner).Problemf(
				"this column seems to name the classifications; move it to the left of their classes")
		}
		shapes := r.plausibleShapes(f)
		if len(shapes) > 1 {
			return r.ambiguity(f, shapes)
		}
		shape = shapes[0]
		if shape == Tests {
			return r.findClearHeader()
		}
		r.noteRemedy(tree.ChooseLayout, f.rows[0].Start, "this is read as a table with %s", shape.Description())
	}
	r.Shape = shape
	return r.turn(r.frameOf(r.Sheet.Rows))
}

// frameOf also asks the model, if there is one, whether the first row is a header.
func (r *reader) frameOf(rows []grid.Row) frame {
	f := newFrame(rows, r.options)
	if r.model == nil || len(f.rows) == 0 || r.options.HeaderRow != 0 {
		return f
	}
	options := r.options
	options.HeaderRow = f.rows[0].Start.Line
	labels := grid.Row{Cells: textsOf(f.rows[0], f.labels())}
	if r.namedClassifications(labels) > 0 {
		options.HeaderRow = NoHeader
	} else if f.corner >= 0 || f.series != nil {
		return f
	}
	return newFrame(rows, options)
}

// plausibleShapes returns one shape or more. Tests stands for both that have a classification in each column.
func (r *reader) plausibleShapes(f frame) []Shape {
	if len(f.rows) < 2 || len(f.places) < 2 || r.sample(r.Sheet).isExported || numbersStates(f.rows[0]) {
		return []Shape{Tests}
	}
	if r.model != nil {
		return r.shapesByModel(f)
	}
	if f.listsTests && f.corner < 0 && !testWord.MatchString(f.stem) {
		return []Shape{Tests}
	}
	byFit := map[fit][]Shape{}
	for _, shape := range []Shape{Marks, TestsInColumns, ClassList, ModelInRows} {
		fit := layouts[shape].fit(&f)
		if shape == Marks && fit == certain { // such a table is also a list of classes, with more columns
			return []Shape{Marks}
		}
		byFit[fit] = append(byFit[fit], shape)
	}
	if r.options.Expected == Model { // where tests may be wanted, the columns give some and the twin gives none
		byFit[possible] = append(byFit[possible], byFit[twin]...)
	}
	switch {
	case len(byFit[certain]) == 0:
		return append(byFit[possible], Tests)
	case slices.Contains(byFit[possible], Marks):
		return append(byFit[certain], Marks)
	}
	return byFit[certain]
}

// shapesByModel looks whether a row or a column names more of the model's classifications.
func (r *reader) shapesByModel(f frame) []Shape {
	inRow, inColumn := r.namesInSheet(r.Sheet)
	switch {
	case inRow < 2 && fitMarks(&f) == certain, inColumn > inRow && (fitMarks(&f) != unfit || f.hasRowForEachClass()):
		return []Shape{Marks}
	case inColumn <= inRow:
		return []Shape{Tests}
	case fitClassList(&f) == certain:
		return []Shape{ClassList}
	case fitModelInRows(&f) == certain && fitTestsInColumns(&f) == unfit:
		return []Shape{ModelInRows}
	}
	return []Shape{TestsInColumns}
}

// namesInSheet returns the most classifications of the model that one of the first rows or columns names.
func (r *reader) namesInSheet(sheet grid.Sheet) (inRow, inColumn int) {
	const searchedColumns = 8 // an empty margin, numbers and blocks may come before the names
	top := sheet.Rows[:min(len(sheet.Rows), sampledRows)]
	for _, row := range top[:min(len(top), searchedRows)] {
		inRow = max(inRow, r.namedClassifications(row))
	}
	for place := 0; place < searchedColumns && inRow < len(top); place++ {
		inColumn = max(inColumn, r.namedClassifications(grid.Row{Cells: columnOf(top, place)}))
	}
	return inRow, inColumn
}

// ambiguity reads the table in each of the shapes, so that the user can compare them.
func (r *reader) ambiguity(f frame, shapes []Shape) error {
	var descriptions []string
	for _, shape := range shapes {
		root := *r.root
		other := newReader(&root, r.Sheets, r.model, r.options)
		other.Sheet = r.Sheet
		other.Shape = shape
		var err error
		if shape == Tests {
			err = other.findHeader()
		} else {
			err = other.turn(other.frameOf(r.Sheet.Rows))
		}
		if err == nil {
			err = other.readRows()
		}
		r.Alternatives = append(r.Alternatives, Alternative{other.Shape, other.Document, err})
		descriptions = append(descriptions, other.Shape.Description())
	}
	problem := f.rows[0].Start.Problemf("this table may have %s", strings.Join(descriptions, ", or "))
	return AmbiguousError{problem.WithRemedy(tree.ChooseAlternative), r.Alternatives}
}
