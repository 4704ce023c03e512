// Package listing says which tests of a suite are shown, and in what order. It never changes the suite.
package listing

import (
	"espalier/analysis"
	"espalier/tree"
	"espalier/tree/runs"
)

// View is a filter and an order. The zero view shows every test, in the order of the suite.
type View struct {
	Filter Filter
	Sort   Sort
}

// IsZero reports whether the view shows the suite as it is.
func (v View) IsZero() bool { return v.Filter.IsZero() && v.Sort.IsZero() }

// Source is what a view is worked out from.
type Source struct {
	*runs.Record
	// Purposes is needed only to sort by them.
	Purposes map[tree.TestID]analysis.Purpose
}

// Places returns where the shown tests are in their suite, in the order of the view. It is never nil.
// It fails if the condition has an error, which is then a [*rule.Error].
func (v View) Places(source Source) ([]int, error) {
	places, err := v.Filter.places(source.Record)
	if err != nil {
		return nil, err
	}
	v.Sort.apply(places, source)
	return places, nil
}

// Rows is the shown tests of a suite. Rows and places are counted from 0.
type Rows struct {
	Tests []tree.Test
	// Places has for each row its place in Tests. It is nil if all are shown in their order.
	Places []int
}

// Len returns how many tests are shown.
func (r Rows) Len() int {
	if r.Places == nil {
		return len(r.Tests)
	}
	return len(r.Places)
}

// Place returns where the test of a row is in its suite.
func (r Rows) Place(row int) int {
	if r.Places == nil {
		return row
	}
	return r.Places[row]
}

// At returns the test of a row. It must not be changed.
func (r Rows) At(row int) *tree.Test { return &r.Tests[r.Place(row)] }

// RowOf returns the row of a test, or -1 if it is not shown.
func (r Rows) RowOf(id tree.TestID) int {
	for row := range r.Len() {
		if r.At(row).ID == id {
			return row
		}
	}
	return -1
}

// IDs lists the shown tests, from the top.
func (r Rows) IDs() []tree.TestID {
	ids := make([]tree.TestID, r.Len())
	for row := range ids {
		ids[row] = r.At(row).ID
	}
	return ids
}
