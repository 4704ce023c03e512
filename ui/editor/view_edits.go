package editor

import (
	"errors"
	"slices"

	"espalier/analysis/listing"
	"espalier/tree"
	"espalier/tree/edit"
)

// SelectShown selects every shown test.
func (e *Editor) SelectShown() {
	ids := e.Shown().IDs()
	slices.Reverse(ids) // so that keys act on the first
	e.SelectTests(ids...)
}

// SelectedRows returns the rows of the selected tests, from the top.
func (e *Editor) SelectedRows() []int {
	isSelected := map[tree.TestID]bool{}
	for _, id := range e.State().Tests {
		isSelected[id] = true
	}
	var rows []int
	shown := e.Shown()
	for row := 0; row < shown.Len() && len(rows) < len(isSelected); row++ {
		if isSelected[shown.At(row).ID] {
			rows = append(rows, row)
		}
	}
	return rows
}

// Deletion is the edit that removes the selected tests, and selects the shown test that takes their place.
// If states are selected, it removes only those.
func (e *Editor) Deletion() edit.Edit {
	if states := e.SelectedStates(); !states.IsEmpty() {
		return edit.DeleteStates(states)
	}
	shown := e.Shown()
	rows := e.SelectedRows()
	if len(rows) == 0 || len(rows) == shown.Len() {
		return edit.DeleteTests()
	}
	next := rows[0]
	for _, row := range rows {
		if row == next {
			next++
		}
	}
	if next == shown.Len() {
		next = rows[0] - 1
	}
	return edit.DeleteTests(shown.At(next).ID)
}

var errSorted = errors.New(
	"tests cannot be moved while they are sorted; keep this order first, or go back to the order of the suite")

// MoveBefore is the edit that puts the selected tests before a row, or after the last one.
func (e *Editor) MoveBefore(row int) edit.Edit {
	shown := e.Shown()
	switch {
	case !e.view.Sort.IsZero():
		return edit.Edit{Apply: func(edit.State) (edit.State, error) { return edit.State{}, errSorted }}
	case shown.Len() == 0:
		return edit.MoveTests(0)
	case row >= shown.Len():
		return edit.MoveTests(shown.Place(shown.Len()-1) + 1)
	default:
		return edit.MoveTests(shown.Place(max(row, 0)))
	}
}

// KeepShownOrder makes the order in which the tests are shown that of the suite. Hidden tests keep their places.
func (e *Editor) KeepShownOrder() error {
	err := e.Do(edit.ArrangeTests(e.Shown().IDs()))
	if err == nil {
		e.SetSort(listing.Sort{})
	}
	return err
}
