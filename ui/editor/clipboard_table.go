package editor

import (
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"espalier/format/sheet"
	"espalier/tree"
	"espalier/tree/edit"
	"espalier/tree/runs"
)

// copiedFields is what a test takes along besides its classes. Results belong to runs, and stay behind.
var copiedFields = []sheet.Field{sheet.Name, sheet.Description, sheet.Expected, sheet.Requirements, sheet.Duration}

// ownText leaves out the requirements that a test has only through its classes and rules.
func ownText(field sheet.Field, test *runs.Test) string {
	if field == sheet.Requirements {
		return strings.Join(test.Requirements, ", ")
	}
	return field.Text(test)
}

// copiedLine is a row on the clipboard.
type copiedLine struct {
	id tree.LineID
	runs.Test
}

// linesToCopy has a row for each test, and under a sequence one for each state. If states are selected, it has those.
func linesToCopy(record *runs.Record, selected edit.States) []copiedLine {
	places := slices.Sorted(slices.Values(selected.Places))
	var lines []copiedLine
	for _, test := range record.Tests {
		if selected.IsEmpty() {
			heading := test
			heading.States = nil
			lines = append(lines, copiedLine{tree.LineID{Test: test.ID}, heading})
		}
		for at := range test.States {
			if _, isSelected := slices.BinarySearch(places, at); isSelected || selected.IsEmpty() {
				id := tree.LineID{Test: test.ID, State: at + 1}
				lines = append(lines, copiedLine{id, runs.Test{Test: test.Line(at)}})
			}
		}
	}
	return lines
}

// textOfTests returns tests of the suite in view as spreadsheets put cells on the clipboard.
func textOfTests(state edit.State, tests []tree.Test) string {
	selected := state.CurrentSuite()
	selected.Tests = tests
	record := runs.NewRecord(state.Doc, state.Index, selected)
	lines := linesToCopy(record, state.SelectedStates())
	own := sheet.OwnColumns(record, nil)
	headers := append([]string{string(sheet.ID)}, own.Headers()...)
	var added []sheet.Field
	for _, field := range copiedFields {
		hasField := func(line copiedLine) bool { return ownText(field, &line.Test) != "" }
		if own.Place(field) < 0 && slices.ContainsFunc(lines, hasField) {
			added = append(added, field)
			headers = append(headers, own.HeaderOf(field))
		}
	}
	rows := [][]string{headers}
	for i := range lines {
		test := &lines[i].Test
		row := append([]string{lines[i].id.String()}, own.Cells(test)...)
		for _, field := range added {
			row = append(row, ownText(field, test))
		}
		rows = append(rows, row)
	}
	changeCells(rows, sheet.Guard)
	var text strings.Builder
	writer := csv.NewWriter(&text)
	writer.Comma = '\t'
	_ = writer.WriteAll(rows) // a strings.Builder never fails
	return text.String()
}

func changeCells(rows [][]string, change func(string) string) {
	for _, row := range rows {
		for i := range row {
			row[i] = change(row[i])
		}
	}
}

// pastedTable is the cells on the clipboard. It has no headers if there are none.
type pastedTable struct {
	headers []string
	rows    [][]string
}

func tableOf(text string) pastedTable {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma = '\t'
	reader.LazyQuotes = true
	reader.FieldsPerRecord = -1
	rows, err := reader.ReadAll()
	if err != nil || len(rows) == 0 {
		return pastedTable{}
	}
	changeCells(rows, sheet.Unguard)
	return pastedTable{rows[0], rows[1:]}
}

// idOf returns zero for a row that does not start with the ID of a test or a state.
func idOf(row []string) tree.LineID { return tree.ParseLineID(row[0]) }

// hasIDs reports whether the first column is one of test IDs, with or without its header.
func (t pastedTable) hasIDs() bool {
	hasHeader := tree.IsIDHeader(t.headers[0]) && len(t.rows) > 0
	startsWithTest := idOf(t.headers).Test != 0 && len(t.headers) > 1
	lacksID := func(row []string) bool { return idOf(row).Test == 0 }
	return (hasHeader || startsWithTest) && !slices.ContainsFunc(t.rows, lacksID)
}

// numbersStates reports whether the table has a column State with only numbers, as our exports of sequences have.
func (t pastedTable) numbersStates() bool {
	at := sheet.State.PlacesIn(t.headers)
	return len(at) > 0 && !slices.ContainsFunc(t.rows, func(row []string) bool {
		if at[0] >= len(row) || row[at[0]] == "" {
			return false
		}
		_, err := tree.ParseStateNumber(row[at[0]])
		return err != nil
	})
}

// holdsTests tells rows that are tests from columns that are to become classifications.
func (t pastedTable) holdsTests(state edit.State) bool {
	if len(t.headers) == 0 {
		return false
	}
	isClassification := func(header string) bool {
		_, err := state.Index.Classification(header)
		return err == nil
	}
	isMeantAsTests := len(state.Tests) > 0 || t.headers[0] == string(sheet.Sequence) && t.numbersStates() ||
		t.headers[0] != "" && tree.IsIDHeader(t.headers[0])
	return t.hasIDs() || isMeantAsTests && len(t.rows) > 0 && slices.ContainsFunc(t.headers, isClassification)
}

// rowsOfTests puts the rows of each test together: its own, and those of its states. Either may be missing.
func (t pastedTable) rowsOfTests(reader *rowReader) []rowsOfTest {
	labels := make([]sheet.RowLabel, len(t.rows))
	for i, row := range t.rows {
		labels[i] = reader.labelOf(row)
	}
	var tests []rowsOfTest
	for _, block := range sheet.Blocks(labels) {
		var test rowsOfTest
		if block.Own >= 0 {
			test = rowsOfTest{id: idOf(t.rows[block.Own]).Test, own: t.rows[block.Own]}
		}
		for _, at := range block.States {
			test.states = append(test.states, t.rows[at])
		}
		tests = append(tests, test)
	}
	return tests
}

type rowsOfTest struct {
	// id is zero without own, as a few states are not the sequence that they were copied from.
	id     tree.TestID
	own    []string
	states [][]string
}

// paste adds the tests of the rows. origin is where the rows were copied, if that was in this document.
// With a sequence selected, rows that are only states go into that. So do single tests, if a state is selected.
func (t pastedTable) paste(e *Editor, origin *edit.State) (Pasting, error) {
	state := e.State()
	reader := newRowReader(state, t)
	isClassification := func(c pastedColumn) bool { return c.classification != 0 }
	if origin == nil && !slices.ContainsFunc(reader.columns, isClassification) {
		return Pasting{}, errors.New("the tests cannot be pasted: " +
			"the first row must name classifications of this tree, and it names none")
	}
	var tests []tree.Test
	find := newTestFinder(state, origin)
	areStates := e.Sequence() != nil
	for _, rows := range t.rowsOfTests(reader) {
		if len(rows.states) > tree.MaxStates {
			return Pasting{}, fmt.Errorf("a sequence may have at most %d states", tree.MaxStates)
		}
		test := find.testFor(rows.id, func() tree.Test { return reader.sequenceOrTestOf(rows) })
		test.Extra = reader.extrasOf(rows.own)
		tests = append(tests, test)
		areStates = areStates && (rows.own == nil || !test.IsSequence() && e.StatePlace() >= 0)
	}
	if areStates {
		paste := edit.PasteStates(e.Sequence().ID, e.lastSelectedState(), tests)
		return Pasting{Edit: paste, States: len(t.rows), Unmatched: reader.unmatched}, nil
	}
	return Pasting{Edit: edit.PasteTests(tests), Tests: len(tests), Unmatched: reader.unmatched}, nil
}

// testFinder tells which test a copied row is. Its maps are empty for rows from another document.
type testFinder struct {
	copied, present, inSuite map[tree.TestID]*tree.Test
	lastID                   tree.TestID
	hasSameTree              bool
}

func newTestFinder(state edit.State, origin *edit.State) testFinder {
	if origin == nil {
		return testFinder{}
	}
	return testFinder{
		copied:      tree.TestsByID(origin.CurrentSuite()),
		present:     tree.TestsByID(append(slices.Clip(state.Doc.Suites), state.Doc.Suite(origin.Suite))...),
		inSuite:     tree.TestsByID(state.CurrentSuite()),
		lastID:      state.Doc.LastTest,
		hasSameTree: origin.Doc.Root == state.Doc.Root,
	}
}

// testFor returns the test to paste for an ID. read returns what the row says, which has no ID.
func (f testFinder) testFor(id tree.TestID, read func() tree.Test) tree.Test {
	copied, present := f.copied[id], f.present[id]
	if copied == nil {
		return read()
	}
	isSameTest := present != nil && present.HasClassesLike(copied) // it may have been renumbered
	if isSameTest && (f.inSuite[id] == nil || !f.hasSameTree) {
		return *present // one ID is one test, so it must arrive as it is now
	}
	test := *copied
	if !f.hasSameTree {
		test = read()
	}
	test.ID = id
	if wasCut := present == nil && id <= f.lastID; !wasCut {
		test.ID, test.Was, test.Pinned = 0, 0, false
	}
	return test
}

// pastedColumn says where the cells of a column go.
type pastedColumn struct {
	header         string
	classification tree.NodeID
	field          sheet.Field
	isComputed     bool
	// extra is a place in [tree.Test.Extra], or -1.
	extra int
}

// rowReader matches the cells of rows with a tree by their names.
type rowReader struct {
	index     *tree.Index
	suite     tree.Suite
	columns   []pastedColumn
	choices   *tree.Choices
	unmatched []string
	isNoted   map[string]bool
}

func newRowReader(state edit.State, table pastedTable) *rowReader {
	r := &rowReader{
		index:   state.Index,
		suite:   state.CurrentSuite(),
		choices: tree.NewChoices(state.Index),
		isNoted: map[string]bool{},
	}
	extras := tree.ExtraColumns(r.suite.Columns)
	for _, header := range table.headers {
		column := pastedColumn{header: header, field: sheet.FieldOf(header), extra: -1}
		if id, err := r.index.Classification(header); err == nil && r.index.IsOutput(id) {
			column.isComputed = true
		} else if err == nil {
			column.classification = id
		} else if !slices.Contains(sheet.ResultFields, column.field) && column.field != sheet.Fingerprint {
			column.extra = slices.IndexFunc(extras, func(c tree.Column) bool { return c.Extra == header })
		}
		r.columns = append(r.columns, column)
	}
	for _, field := range []sheet.Field{sheet.Sequence, sheet.State} {
		at := field.PlacesIn(table.headers)
		if len(at) > 0 && table.numbersStates() && r.columns[at[0]].classification == 0 {
			r.columns[at[0]] = pastedColumn{field: field, isComputed: true, extra: -1}
		}
	}
	if table.hasIDs() { // even if a classification is named ID
		r.columns[0] = pastedColumn{field: sheet.ID, extra: -1}
	}
	return r
}

// labelOf reads an ID such as T3.2, or the columns Sequence and State of an export.
func (r *rowReader) labelOf(row []string) sheet.RowLabel {
	if id := idOf(row); id.State > 0 {
		return sheet.RowLabel{Test: id.Test.String(), State: id.State}
	}
	cells := map[sheet.Field]string{}
	for i, column := range r.columns[:min(len(r.columns), len(row))] {
		if column.classification == 0 {
			cells[column.field] = cmp.Or(cells[column.field], row[i])
		}
	}
	label := sheet.RowLabel{Test: cmp.Or(cells[sheet.Sequence], cells[sheet.ID])}
	if id := idOf(row); id.Test != 0 {
		label.Test = id.Test.String()
	}
	label.State, _ = tree.ParseStateNumber(cells[sheet.State]) // it is zero in the row of a test
	return label
}

func (r *rowReader) leaveOut(what string) {
	if !r.isNoted[what] {
		r.isNoted[what] = true
		r.unmatched = append(r.unmatched, what)
	}
}

func (r *rowReader) extrasOf(row []string) []string {
	extras := r.suite.BlankExtras()
	for i, column := range r.columns[:min(len(r.columns), len(row))] {
		if column.extra >= 0 {
			extras[column.extra] = row[i]
		}
	}
	return extras
}

func (r *rowReader) sequenceOrTestOf(rows rowsOfTest) tree.Test {
	test := r.testOf(rows.own)
	for _, row := range rows.states {
		line := r.testOf(row)
		test.Classes = nil
		test.States = append(test.States, tree.State{
			Classes: line.Classes, Description: line.Description, Expected: line.Expected, Time: line.Duration,
		})
	}
	return test
}

func (r *rowReader) testOf(row []string) tree.Test {
	var test runs.Test
	classOf := map[tree.NodeID]tree.NodeID{}
	for i, column := range r.columns[:min(len(r.columns), len(row))] {
		var err error
		switch cell := row[i]; {
		case cell == "" || column.isComputed:
		case column.classification != 0:
			var class tree.NodeID
			if class, err = r.index.ClassOf(column.classification, cell); err == nil {
				classOf[column.classification] = class
				test.Call(r.index.Node(class), cell)
			}
		case column.field == sheet.Requirements:
			test.Requirements = edit.Tags(cell)
		case slices.Contains(copiedFields, column.field):
			err = column.field.Read(cell, &test)
		case column.extra < 0 && column.field != sheet.ID:
			r.leaveOut(fmt.Sprintf("the column “%s”", column.header))
		}
		if err != nil {
			r.leaveOut(column.header + " = " + row[i])
		}
	}
	test.Classes = r.marksOf(classOf)
	return test.Test
}

// marksOf takes the class of each classification, with those above it. It leaves out a class that refines
// another one than the test has.
func (r *rowReader) marksOf(classOf map[tree.NodeID]tree.NodeID) []tree.NodeID {
	var marks []tree.NodeID
	for _, classification := range r.index.InTreeOrder(slices.Collect(maps.Keys(classOf))) {
		id := classOf[classification]
		if _, isExcluded := r.choices.Lookup(classification); isExcluded {
			r.leaveOut(r.index.Describe(id))
			continue
		}
		for class := r.index.Node(id); !r.choices.Has(class); class = r.index.ClassAbove(class.ID) {
			r.choices.Set(r.index.Parent(class.ID).ID, class.ID)
			marks = append(marks, class.ID)
		}
	}
	r.choices.Forget(marks)
	slices.Sort(marks)
	return marks
}
