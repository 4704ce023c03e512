package main

import (
	"math"
	"testing"

	"espalier/engine/space"
	"espalier/testkit/treetest"
)

func TestNAPFDOfAWorkedExample(t *testing.T) {
	doc := treetest.Parse(t, "A\tB\nx\t1\ny\t1\ny\t2\n")
	s, err := space.Compile(t.Context(), doc, space.DefaultMemory)
	if err != nil {
		t.Fatal(err)
	}
	var rows []space.Row
	for _, test := range doc.Suites[0].Tests {
		rows = append(rows, s.RowOf(test))
	}
	// Found by the first test, by the third, by none, and by the second.
	faults := [][]space.Value{{rows[0][0]}, {rows[2][1]}, {rows[0][0], rows[2][1]}, rows[1]}
	if got, want := napfd(s, rows, faults), 0.75-6.0/12+0.75/6; math.Abs(got-want) > 1e-12 {
		t.Errorf("got %g, want %g", got, want)
	}
}
