package sheet

import (
	"maps"
	"slices"
	"strings"

	"espalier/tree"
	"espalier/tree/runs"
	"espalier/tree/script"
)

// Table is a suite as testers get it: the ID, the suite's own columns, the outputs, and then the fields.
// It belongs to one goroutine.
type Table struct {
	Columns []Column
	Script  *script.Script

	layout     *Layout
	record     *runs.Record
	violations map[tree.TestID]string
	comparer   *runs.Comparer // once a stamp needs it
	// These are nil unless the table has columns for outputs, for purposes, or for titles.
	choices   *tree.Choices
	purposeOf func(tree.TestID) string
	titler    *Titler
	// sequences has the number of each, and is nil unless states have rows.
	sequences map[tree.TestID]int
}

// Column is a column of a table: a classification, an output, a field, the purposes, the titles,
// or else an extra column.
type Column struct {
	Header                 string
	Classification, Output tree.NodeID
	Field                  Field
	IsPurpose, IsTitle     bool
	// IsTesters says that a tester added the column to an earlier sheet.
	IsTesters bool
	// own is the column's place in the suite's layout, or -1 if the table adds it.
	own int
}

// IsOwn reports whether the suite came with this column, or it is a classification.
func (c Column) IsOwn() bool { return c.own >= 0 }

// The order of the columns after the suite's own. Those that testers have added come between the two lists.
var (
	leadingFields = []Field{
		Invalid, BadInput, Name, Description, Steps, Expected, Requirements, Duration, Former,
		Status, Tester, Date, Defect, Comment,
	}
	finalFields = []Field{History, Fingerprint}
)

// NewTable adds a column for each field that some test has, and for those that are always wanted.
// A field for which the suite came with a column stays there. violations says why each invalid test is invalid.
// It fails if the script has an error.
func NewTable(record *runs.Record, violations map[tree.TestID]string, always ...Field) (*Table, error) {
	t := OwnColumns(record, nil)
	t.violations = violations
	var err error
	t.Script, err = script.New(record.Document, record.Index)
	if err != nil {
		return nil, err
	}
	if tree.OwnIDCell(record.Suite.Columns) < 0 {
		t.Columns = slices.Insert(t.Columns, 0, Column{Header: t.FreeHeader(string(ID)), Field: ID, own: -1})
	}
	t.AddOutputs()
	testers := t.testersHeaders()
	if len(testers) > 0 { // or a merge could take one of them, such as Bug, for a field
		always = slices.Concat(always, ResultFields)
	}
	t.addFields(leadingFields, always)
	for _, header := range testers {
		t.Columns = append(t.Columns, Column{Header: header, IsTesters: true, own: -1})
	}
	t.addFields(finalFields, always)
	return t, nil
}

// OwnColumns returns the table that has only the suite's own columns, and one that marks any invalid tests.
// It has no script.
func OwnColumns(record *runs.Record, violations map[tree.TestID]string) *Table {
	t := &Table{layout: NewLayout(record.Index, record.Suite), record: record, violations: violations}
	for i, field := range FieldsOf(t.layout.Columns) {
		t.Columns = append(t.Columns, Column{
			Header:         t.layout.Headers[i],
			Classification: t.layout.Columns[i].Classification,
			Field:          field,
			own:            i,
		})
	}
	if len(violations) > 0 {
		t.addFields([]Field{Invalid}, nil)
	}
	return t
}

func (t *Table) addFields(fields, always []Field) {
	for _, field := range fields {
		if t.Place(field) < 0 && (slices.Contains(always, field) || t.isUsed(field)) {
			t.Columns = append(t.Columns, Column{Header: t.FreeHeader(string(field)), Field: field, own: -1})
		}
	}
}

// testersHeaders lists the columns that testers have added for the runs which the table shows.
func (t *Table) testersHeaders() []string {
	headers := map[string]bool{}
	for i := range t.record.Tests {
		for _, cell := range extraOf(&t.record.Tests[i]) {
			headers[cell.Header] = true
		}
	}
	for _, column := range t.Columns {
		if column.Classification == 0 && column.Field == "" {
			delete(headers, column.Header)
		}
	}
	return slices.Sorted(maps.Keys(headers))
}

func extraOf(test *runs.Test) []tree.Cell {
	if test.Shown == nil {
		return nil
	}
	return test.Shown.Extra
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
func (t *Table) Headers() []string {
	headers := make([]string, len(t.Columns))
	for i, column := range t.Columns {
		headers[i] = column.Header
	}
	return headers
}

// Place returns the place of a field's column, or -1.
func (t *Table) Place(field Field) int {
	return slices.IndexFunc(t.Columns, func(c Column) bool { return c.Field == field })
}

// HeaderOf returns the header that an export gives to a field.
func (t *Table) HeaderOf(field Field) string {
	if at := t.Place(field); at >= 0 {
		return t.Columns[at].Header
	}
	return t.FreeHeader(string(field))
}

// FreeHeader returns the header for a column that an export adds: name, unless the suite has that too.
func (t *Table) FreeHeader(name string) string {
	for slices.ContainsFunc(t.layout.Headers, func(header string) bool { return strings.EqualFold(header, name) }) {
		name = "Test " + name
	}
	return name
}

func (t *Table) isUsed(field Field) bool {
	switch {
	case field == Steps:
		return t.Script.HasSteps() || t.record.Suite.HasSequences()
	case field == Requirements:
		return t.Script.HasRequirements()
	case field == Expected && t.Script.HasExpectations():
		return true
	case field == Fingerprint:
		return false
	}
	for i := range t.record.Tests {
		test := &t.record.Tests[i]
		if t.text(field, test) != "" || field == Duration && test.DurationOr(0) > 0 {
			return true
		}
	}
	return false
}

// Cells returns a test's text in each column.
func (t *Table) Cells(test *runs.Test) []string {
	own := t.layout.Cells(test.Test)
	extra := extraOf(test)
	cells := make([]string, len(t.Columns))
	for i, column := range t.Columns {
		if column.IsOwn() {
			cells[i] = own[column.own]
		}
		if column.Field != "" && !stillHolds(column.Field, cells[i], test) {
			cells[i] = t.text(column.Field, test)
		}
		if column.Field != "" || column.Classification != 0 {
			continue
		}
		if at := slices.IndexFunc(extra, func(cell tree.Cell) bool { return cell.Header == column.Header }); at >= 0 {
			cells[i] = extra[at].Text
		}
	}
	t.fillComputed(test.Test, cells)
	if at := t.Place(Fingerprint); at >= 0 && cells[at] == "" {
		cells[at] = t.stampOf(test, cells).String()
	}
	return cells
}

// Current returns a cell that came with a test or, where that is empty or outdated, what the test holds of the field.
func (f Field) Current(cell string, test *runs.Test) string {
	if stillHolds(f, cell, test) {
		return cell
	}
	return f.Text(test)
}

// stillHolds reports whether a cell that came with a test says what the test does, as "PASS" or "90 sec" may.
func stillHolds(field Field, cell string, test *runs.Test) bool {
	isWorkedOut := field == Invalid || field == History || field == Fingerprint && ParseStamp(cell).Round.Suite != ""
	if cell == "" || isWorkedOut {
		return false
	}
	read := *test
	if field.Read(cell, &read) != nil {
		return field.Text(test) == ""
	}
	return field.Text(&read) == field.Text(test)
}

func (t *Table) text(field Field, test *runs.Test) string {
	switch {
	case field == ID:
		return test.ID.String()
	case field == Invalid:
		return t.violations[test.ID]
	case field == BadInput:
		return badInputText(t.record.Index, test.Test)
	case field == History:
		return historyText(t.record, test)
	case field == Sequence:
		return numberText(t.sequences[test.ID])
	case field == FailedState:
		return numberText(test.Result.FailedState)
	case t.Script == nil:
	case t.hasRowsForStates(test) && (field == Steps || field == Expected):
	case field == Steps:
		return t.Script.With(test.Former).Steps(test.Test)
	case field == Expected:
		return t.Script.With(test.Former).Expected(test.Test)
	case field == Requirements:
		return strings.Join(t.Script.Requirements(test.Test), ", ")
	}
	return field.Text(test)
}

func (t *Table) stampOf(test *runs.Test, cells []string) Stamp {
	if t.comparer == nil {
		t.comparer = runs.NewComparer(t.record.Document, t.record.Index)
	}
	stamp := Stamp{
		Round:  t.record.Round.RoundID,
		Test:   test.ID,
		Digest: t.comparer.Digest(test.Test, test.Former),
		Runs:   runs.IDsOf(test.Runs),
	}
	if test.IsSequence() {
		stamp.States = len(test.States)
		stamp.FailedState = test.Result.FailedState
	}
	if test.Shown != nil {
		stamp.Shown = test.Shown.ID
	}
	return t.withChecks(stamp, cells, extraOf(test))
}

// withChecks returns a stamp that recognises the cells of a row. extra has those in the testers' columns.
func (t *Table) withChecks(stamp Stamp, cells []string, extra []tree.Cell) Stamp {
	stamp.OwnCells = 0
	stamp.checks = slices.Repeat([]string{emptyCheck}, len(checkedFields))
	for i, column := range t.Columns {
		if column.Field == "" && column.IsOwn() && cells[i] != "" {
			stamp.OwnCells++
		} else if at := slices.Index(checkedFields, column.Field); column.Field != "" && at >= 0 {
			stamp.checks[at] = checkOf(column.Field, cells[i])
		}
	}
	stamp.checks = append(stamp.checks, checkOfCells(extra))
	for i, column := range t.Columns {
		if column.IsComputed() {
			stamp.checks = append(stamp.checks, checkOfComputed(tree.Cell{Header: column.Header, Text: cells[i]}))
		}
	}
	return stamp
}
