package editor

import (
	"slices"
	"sort"

	"espalier/analysis/listing"
	"espalier/tree"
	"espalier/tree/edit"
)

// Line is a line of the combination table: a shown test, or a state of one.
type Line struct {
	// Test must not be changed. Row is its place in [Editor.Shown].
	Test *tree.Test
	Row  int
	// State is counted from 1. It is 0 for the line of the test itself.
	State int
}

// IsState reports whether the line is a state of a sequence.
func (l Line) IsState() bool { return l.State > 0 }

// IsHeading reports whether the line stands for a whole sequence.
func (l Line) IsHeading() bool { return l.State == 0 && l.Test.IsSequence() }

// Lines is the shown tests, each with its states under it unless it is folded. Lines are counted from 0.
type Lines struct {
	rows listing.Rows
	// starts has the line of each row, and then the number of lines. It is nil if no state is shown.
	starts       []int
	hasSequences bool
}

func newLines(rows listing.Rows, folded map[tree.TestID]bool) Lines {
	lines := Lines{rows: rows}
	states := 0
	for row := range rows.Len() {
		test := rows.At(row)
		lines.hasSequences = lines.hasSequences || len(test.States) > 0
		if len(test.States) > 0 && !folded[test.ID] {
			if lines.starts == nil {
				lines.starts = make([]int, rows.Len()+1)
				for before := range row + 1 {
					lines.starts[before] = before
				}
			}
			states += len(test.States)
		}
		if lines.starts != nil {
			lines.starts[row+1] = row + 1 + states
		}
	}
	return lines
}

// Len counts the lines.
func (l Lines) Len() int { return l.Start(l.rows.Len()) }

// Start returns the first line of a row. For the row after the last, that is the number of lines.
func (l Lines) Start(row int) int {
	if l.starts == nil {
		return row
	}
	return l.starts[row]
}

// At returns a line.
func (l Lines) At(line int) Line {
	row := line
	if l.starts != nil {
		row = sort.SearchInts(l.starts, line+1) - 1
	}
	return Line{Test: l.rows.At(row), Row: row, State: line - l.Start(row)}
}

// folding is which sequences hide their states.
type folding struct {
	folded map[tree.TestID]bool
	// lines is nil until it is asked for. It is out of date once other rows are shown.
	lines *Lines
}

// Lines returns the lines of the combination table.
func (e *Editor) Lines() Lines {
	f := &e.folding
	rows := e.Shown()
	isCurrent := f.lines != nil && f.lines.rows.Len() == rows.Len() &&
		edit.IsShared(f.lines.rows.Tests, rows.Tests) && edit.IsShared(f.lines.rows.Places, rows.Places)
	if !isCurrent {
		f.lines = new(newLines(rows, f.folded))
	}
	return *f.lines
}

// HasSequences reports whether any shown test is a sequence.
func (e *Editor) HasSequences() bool { return e.Lines().hasSequences }

// CursorLine returns the line that keys act on, or -1.
func (e *Editor) CursorLine() int {
	row := e.TestRow()
	if row < 0 {
		return -1
	}
	return e.Lines().Start(row) + e.StatePlace() + 1
}

// IsFolded reports whether a sequence hides its states.
func (e *Editor) IsFolded(id tree.TestID) bool { return e.folding.folded[id] }

// Fold hides or shows the states of sequences. A selection that gets hidden moves up to its sequence.
func (e *Editor) Fold(folded bool, ids ...tree.TestID) {
	e.BeforeSelect()
	e.folding.set(folded, ids...)
	if selection := e.State().Selection; folded && slices.Contains(ids, selection.States.Sequence) {
		selection.States = edit.States{}
		e.setSelection(selection)
	}
	e.changed(ViewChanged | SelectionChanged)
}

func (f *folding) set(folded bool, ids ...tree.TestID) {
	if f.folded == nil {
		f.folded = map[tree.TestID]bool{}
	}
	for _, id := range ids {
		f.folded[id] = folded
	}
	f.lines = nil
}
