package prioritizer

import (
	"slices"
	"testing"

	"espalier/engine/measure"
	"espalier/engine/space"
	"espalier/testkit/treetest"
)

func TestFewLooksPlaceOnlyTestsThatGainUntilAllIsCovered(t *testing.T) {
	doc := treetest.Parse(t, "A: 1, 2, 3, 4\nB: 1, 2, 3, 4\nC: 1, 2, 3\nD: 1, 2, 3\nE: 1, 2\n[A] <> [B];")
	s, err := space.Compile(t.Context(), doc, space.DefaultMemory)
	if err != nil {
		t.Fatal(err)
	}
	pairs, err := s.PlainTargets(t.Context(), 2)
	if err != nil {
		t.Fatal(err)
	}
	var rows []space.Row
	for row := range s.NewOracle(t.Context()).Tests() {
		rows = append(rows, slices.Clone(row))
	}
	g := newGreedy(t.Context(), measure.OfRows(rows), Random(len(rows), Options{}), Options{})
	g.mostLooks = 2
	g.placeByGain(measure.OfCombinations(pairs).NewCounter())
	counter := measure.OfCombinations(pairs).NewCounter()
	for i, place := range g.placed {
		if counter.Add(g.tests[place]).Count == 0 {
			t.Errorf("test %d gains nothing", i+1)
		}
	}
	order, _ := g.finish()
	if !counter.Done() || !slices.Equal(slices.Sorted(slices.Values(order)), AsGiven(len(rows))) {
		t.Errorf("got %v, of which %d are placed", order, len(g.placed))
	}
}
