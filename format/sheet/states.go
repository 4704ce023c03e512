package sheet

import (
	"slices"
	"strconv"
	"strings"

	"espalier/tree"
	"espalier/tree/runs"
	"espalier/tree/script"
)

// The fields of tables with sequences. Users' tables have such headers for other things, so [FieldOf] ignores them.
const (
	// Sequence and State count from 1. Both are empty for a test that is not a sequence.
	Sequence    Field = "Sequence"
	State       Field = "State"
	FailedState Field = "Failed state"
)

// PlacesIn lists the headers that an export may have given to a field. The likeliest is first: where
// a classification has the field's name, ours is the longer one.
func (f Field) PlacesIn(headers []string) []int {
	var places []int
	for place, header := range headers {
		header = strings.ToLower(strings.TrimSpace(header))
		if before, isNamed := strings.CutSuffix(header, strings.ToLower(string(f))); isNamed &&
			strings.ReplaceAll(before, "test ", "") == "" {
			places = append(places, place)
		}
	}
	length := func(place int) int { return len(strings.TrimSpace(headers[place])) }
	slices.SortStableFunc(places, func(a, b int) int { return length(b) - length(a) })
	return places
}

// Row is a row of a table: that of a test, or of one of its states.
type Row struct {
	// Line is the test, or the state as a test by itself.
	Line tree.Test
	// State counts from 1, and is zero in the row of the test.
	State int
	// Changed has the classes that the state before does not have, if the table has a script.
	Changed []tree.NodeID
	Cells   []string
}

// AddStates gives each state a row of its own, if the suite has sequences. The table then starts with
// the given columns, and has one for the failed state if it has results.
func (t *Table) AddStates(first ...Field) {
	if !t.record.Suite.HasSequences() {
		return
	}
	t.sequences = map[tree.TestID]int{}
	for _, test := range t.record.Suite.Tests {
		if test.IsSequence() {
			t.sequences[test.ID] = len(t.sequences) + 1
		}
	}
	insert := func(at int, field Field) {
		t.Columns = slices.Insert(t.Columns, at, Column{Header: t.FreeHeader(string(field)), Field: field, own: -1})
	}
	if status := t.Place(Status); status >= 0 && t.Script != nil {
		insert(status+1, FailedState)
	}
	for at, field := range first {
		insert(at, field)
	}
}

// Rows returns the row of a test and, after [Table.AddStates], one for each of its states.
func (t *Table) Rows(test *runs.Test) []Row {
	rows := []Row{{Line: test.Test, Cells: t.Cells(test)}}
	if !t.hasRowsForStates(test) {
		return rows
	}
	texts := make([]script.State, len(test.States))
	if t.Script != nil {
		texts = t.Script.States(test.Test)
	}
	var stamp Stamp
	stampAt := t.Place(Fingerprint)
	if stampAt >= 0 {
		stamp = ParseStamp(rows[0].Cells[stampAt])
		stamp.Shown = ""
		stamp.FailedState = 0
	}
	for at, state := range texts {
		row := Row{Line: test.Line(at), State: at + 1, Changed: state.Changed}
		row.Cells = t.cellsOfState(row, state, rows[0].Cells)
		if stamp.IsExact() {
			stamp.State = row.State
			row.Cells[stampAt] = t.withChecks(stamp, row.Cells, nil).String()
		}
		rows = append(rows, row)
	}
	return rows
}

// Lines is [Table.Rows] without a row for a sequence as a whole. Its first state has the cells of that.
func (t *Table) Lines(test *runs.Test) []Row {
	rows := t.Rows(test)
	if len(rows) == 1 {
		return rows
	}
	for i, cell := range rows[1].Cells {
		if cell == "" {
			rows[1].Cells[i] = rows[0].Cells[i]
		}
	}
	return rows[1:]
}

func (t *Table) hasRowsForStates(test *runs.Test) bool {
	return test.IsSequence() && t.sequences != nil
}

func (t *Table) cellsOfState(row Row, texts script.State, ofTest []string) []string {
	own := t.layout.Cells(row.Line)
	cells := make([]string, len(t.Columns))
	for i, column := range t.Columns {
		switch field := column.Field; {
		case column.Classification != 0:
			cells[i] = own[column.own]
		case field == ID || field == Sequence:
			cells[i] = ofTest[i]
		case field == State:
			cells[i] = strconv.Itoa(row.State)
		case field == Steps:
			cells[i] = strings.Join(texts.Steps, "\n")
		case field == Description && t.Script != nil: // it is one of the steps
		case field == Description || field == Expected || field == Duration || field == BadInput:
			cells[i] = t.text(field, &runs.Test{Test: row.Line})
		}
	}
	t.fillOutputs(row.Line, cells)
	return cells
}

// numberText leaves out zero.
func numberText(number int) string {
	if number == 0 {
		return ""
	}
	return strconv.Itoa(number)
}

// RowLabel is how a row of a table with sequences says where it belongs.
type RowLabel struct {
	// Test is whatever tells the test from the others. A state without it continues the row above.
	Test string
	// State counts from 1, and is zero in the row of a test.
	State int
}

// Block is the places of the rows of one test.
type Block struct {
	// Own is the row of the test as a whole, or -1 if a sequence has none.
	Own int
	// States is in the order of their numbers, and empty unless the test is a sequence.
	States []int
}

// Blocks groups rows by test, in the order in which the tests first occur. The rows may have been sorted.
// If a test has several rows of its own, each takes the states that follow it.
func Blocks(labels []RowLabel) []Block {
	var blocks []Block
	latest := map[string]int{}
	at := -1
	for place, label := range labels {
		known, isKnown := latest[label.Test]
		if label.Test == "" {
			known = at
			isKnown = at >= 0 && (label.State > 1 || label.State == 1 && blocks[at].awaitsStates(labels))
		}
		at = known
		if !isKnown || label.State == 0 && blocks[at].Own >= 0 {
			at = len(blocks)
			blocks = append(blocks, Block{Own: -1})
			latest[label.Test] = at
		}
		if label.State == 0 {
			blocks[at].Own = place
		} else {
			blocks[at].States = append(blocks[at].States, place)
		}
	}
	for _, block := range blocks {
		slices.SortStableFunc(block.States, func(a, b int) int { return labels[a].State - labels[b].State })
	}
	return blocks
}

func (b Block) awaitsStates(labels []RowLabel) bool {
	return len(b.States) == 0 && labels[b.Own].Test != ""
}
