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
	for executed, want := range map[int]float64{
		3: 1 - (1.0+3+2)/(3*3) + 1.0/(2*3),
		2: 2.0/3 - (1.0+2)/(2*3) + 2.0/3/(2*2),
	} {
		if got := napfd(s, rows, executed, faults); math.Abs(got-want) > 1e-12 {
			t.Errorf("with %d tests: got %g, want %g", executed, got, want)
		}
	}
}
