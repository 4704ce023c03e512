package sheet

import (
	"slices"
	"strings"

	"espalier/tree"
	"espalier/tree/script"
)

// Table is a suite as the table that testers get: the ID, the suite's own columns, and then
// the fields. It belongs to one goroutine.
type Table struct {
	Columns []Column
	Script  *script.Script

	layout *Layout
	suite  tree.Suite
}

// Column is a column of a table: a classification, a field, or neither if it is only carried along.
type Column struct {
	Header         string
	Classification tree.NodeID
	Field          Field
	// own is the column's place in the suite's layout, or -1 if the table adds it.
	own int
}

// IsOwn reports whether the suite came with this column, or it is a classification.
func (c Column) IsOwn() bool { return c.own >= 0 }

// addedFields is the order of the columns after the suite's own.
var addedFields = []Field{
	Name, Description, Steps, Expected, Requirements, Duration, Former,
	Status, Tester, Date, Defect, Comment, Fingerprint,
}

// NewTable adds a column for each field that some test has, and for those that are always wanted.
// A field for which the suite came with a column stays there. It fails if the script has an error.
func NewTable(doc *tree.Document, index *tree.Index, suite tree.Suite, always ...Field) (*Table, error) {
	h := OwnColumns(index, suite)
	var err error
	h.Script, err = script.New(doc, index)
	if err != nil {
		return nil, err
	}
	if tree.OwnIDCell(suite.Columns) < 0 {
		h.Columns = slices.Insert(h.Columns, 0, Column{Header: h.FreeHeader(string(ID)), Field: ID, own: -1})
	}
	for _, field := range addedFields {
		if h.Place(field) < 0 && (slices.Contains(always, field) || h.isUsed(field)) {
			h.Columns = append(h.Columns, Column{Header: h.FreeHeader(string(field)), Field: field, own: -1})
		}
	}
	return h, nil
}

// OwnColumns returns the table that has only the suite's own columns, and no script.
func OwnColumns(index *tree.Index, suite tree.Suite) *Table {
	h := &Table{layout: NewLayout(index, suite), suite: suite}
	for i, field := range FieldsOf(h.layout.Columns) {
		h.Columns = append(h.Columns, Column{h.layout.Headers[i], h.layout.Columns[i].Classification, field, i})
	}
	return h
}

// FieldsOf returns the field that each column stands for. Only the first of several stands for one.
func FieldsOf(columns []tree.Column) []Field {
	fields := make([]Field, len(columns))
	for i, column := range columns {
		if column.IsExtra() && !slices.Contains(fields, FieldOf(column.Extra)) {
			fields[i] = FieldOf(column.Extra)
		}
	}
	return fields
}

// Headers returns the header of each column.
func (h *Table) Headers() []string {
	headers := make([]string, len(h.Columns))
	for i, column := range h.Columns {
		headers[i] = column.Header
	}
	return headers
}

// Place returns the place of a field's column, or -1.
func (h *Table) Place(field Field) int {
	return slices.IndexFunc(h.Columns, func(c Column) bool { return c.Field == field })
}

// FreeHeader returns the header for a column that an export adds: name, unless the suite has that too.
func (h *Table) FreeHeader(name string) string {
	for slices.ContainsFunc(h.layout.Headers, func(header string) bool { return strings.EqualFold(header, name) }) {
		name = "Test " + name
	}
	return name
}

func (h *Table) isUsed(field Field) bool {
	switch {
	case field == Steps:
		return h.Script.HasSteps()
	case field == Requirements:
		return h.Script.HasRequirements()
	case field == Expected && h.Script.HasExpectations():
		return true
	default:
		return slices.ContainsFunc(h.suite.Tests, func(test tree.Test) bool { return field.Text(test) != "" })
	}
}

// Cells returns a test's text in each column.
func (h *Table) Cells(test tree.Test) []string {
	own := h.layout.Cells(test)
	cells := make([]string, len(h.Columns))
	for i, column := range h.Columns {
		if column.IsOwn() {
			cells[i] = own[column.own]
		}
		if column.Field != "" && !stillHolds(column.Field, cells[i], test) {
			cells[i] = h.text(column.Field, test)
		}
	}
	return cells
}

// Current returns a cell that came with a test or, where that is empty or outdated, what the test holds of the field.
func (f Field) Current(cell string, test tree.Test) string {
	if stillHolds(f, cell, test) {
		return cell
	}
	return f.Text(test)
}

// stillHolds reports whether a cell that came with a test says what the test does, as "PASS" or "90 sec" may.
func stillHolds(field Field, cell string, test tree.Test) bool {
	if cell == "" || field == Fingerprint && ParseStamp(cell).Suite != "" {
		return false
	}
	read := test
	if field.Read(cell, &read) != nil {
		return field.Text(test) == ""
	}
	return field.Text(read) == field.Text(test)
}

func (h *Table) text(field Field, test tree.Test) string {
	switch {
	case field == ID:
		return test.ID.String()
	case field == Fingerprint:
		return StampOf(h.layout.index, h.suite.Fingerprint, test).String()
	case h.Script == nil:
	case field == Steps:
		return h.Script.Steps(test)
	case field == Expected:
		return h.Script.Expected(test)
	case field == Requirements:
		return strings.Join(h.Script.Requirements(test), ", ")
	}
	return field.Text(test)
}
