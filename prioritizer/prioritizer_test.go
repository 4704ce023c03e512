package prioritizer_test

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"espalier/engine/measure"
	"espalier/engine/space"
	"espalier/prioritizer"
	"espalier/testkit/treetest"
	"espalier/tree"
	"espalier/tree/goal"
)

// drawSuite returns any valid tests of a case, with repeats, as choices and as rows.
func drawSuite(t *rapid.T, c treetest.Case) (*space.Space, []treetest.Choices, []space.Row) {
	c.Doc.Groups = nil
	s, err := space.Compile(t.Context(), c.Doc, space.DefaultMemory)
	if err != nil {
		t.Fatal(err)
	}
	var tests []treetest.Choices
	var rows []space.Row
	for _, i := range rapid.SliceOfN(rapid.IntRange(0, len(c.Valid)-1), 1, 12).Draw(t, "tests") {
		tests = append(tests, c.Valid[i])
		rows = append(rows, s.RowOf(c.Valid[i].Test()))
	}
	return s, tests, rows
}

// gains returns, for each test from placed on, how many targets of a strength it adds to those before placed.
func gains(c treetest.Case, targets treetest.Tuples, tests []treetest.Choices, placed int) []int {
	open := maps.Clone(targets)
	var counts []int
	for i, test := range tests {
		fresh, _ := c.Fresh(test, open)
		if i >= placed {
			counts = append(counts, len(fresh))
			continue
		}
		maps.DeleteFunc(open, func(key string, _ []*tree.Node) bool { return fresh[key] != nil })
	}
	return counts
}

func plainTargets(t treetest.Fataler, s *space.Space, strength int) *space.Targets {
	targets, err := s.PlainTargets(context.Background(), strength)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return targets
}

func checkPermutation(t *rapid.T, order prioritizer.Order, n int) {
	if !slices.Equal(slices.Sorted(slices.Values(order)), prioritizer.AsGiven(n)) {
		t.Fatalf("%v is not a permutation of %d", order, n)
	}
}

func TestIICBPFollowsItsDefinition(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		c := treetest.DrawCase(t)
		s, tests, rows := drawSuite(t, c)
		options := prioritizer.Options{Seed: rapid.Uint64().Draw(t, "seed")}
		order, stoppedAt, err := prioritizer.Incremental(t.Context(),
			measure.OfCombinations(plainTargets(t, s, 2)), measure.OfRows(rows), options)
		if err != nil || stoppedAt != 0 {
			t.Fatal(stoppedAt, err)
		}
		checkPermutation(t, order, len(rows))
		tests = prioritizer.Apply(order, tests)
		placed := 0
		for c.Strength = 1; c.Strength <= s.Width(); c.Strength++ {
			for targets := c.Model.Targets(c.Strength); placed < len(tests); placed++ {
				counts := gains(c, targets, tests, placed)
				if slices.Max(counts) == 0 {
					break
				}
				if counts[0] != slices.Max(counts) {
					t.Fatalf("test %d at strength %d is not the best of %v", placed+1, c.Strength, counts)
				}
			}
		}
	})
}

func TestICBPFollowsItsDefinition(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		c := treetest.DrawCase(t)
		s, tests, rows := drawSuite(t, c)
		order, err := prioritizer.ByGain(t.Context(),
			measure.OfCombinations(plainTargets(t, s, c.Strength)), measure.OfRows(rows), prioritizer.Options{})
		if err != nil {
			t.Fatal(err)
		}
		checkPermutation(t, order, len(rows))
		tests = prioritizer.Apply(order, tests)
		targets := c.Model.Targets(c.Strength)
		for placed := range tests {
			if counts := gains(c, targets, tests, placed); counts[0] != slices.Max(counts) {
				t.Fatalf("test %d is not the best of %v", placed+1, counts)
			}
		}
	})
}

func TestICBPCountsTheTargetsOfAGoal(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		c := treetest.DrawGoalCase(t)
		s, tests, rows := drawSuite(t, treetest.Case{Model: c.Model, Valid: c.Valid})
		cover, err := goal.Parse(c.Cover, s.Index())
		if err != nil {
			t.Fatal(err)
		}
		targets, err := s.TargetsOf(t.Context(), cover, c.Weights)
		if err != nil {
			t.Fatal(err)
		}
		if targets.IsOfStrength() {
			return
		}
		order, err := prioritizer.ByGain(t.Context(),
			measure.OfCombinations(targets), measure.OfRows(rows), prioritizer.Options{})
		if err != nil {
			t.Fatal(err)
		}
		checkPermutation(t, order, len(rows))
		tests = prioritizer.Apply(order, tests)
		covered := treetest.Tuples{}
		with := func(test treetest.Choices) treetest.Tuples {
			both := c.CoveredBy(test)
			maps.Copy(both, covered)
			return both
		}
		for i, test := range tests {
			isBetter := func(later treetest.Choices) bool { return len(with(later)) > len(with(test)) }
			if slices.ContainsFunc(tests[i:], isBetter) {
				t.Fatalf("test %d is not the best", i+1)
			}
			covered = with(test)
		}
	})
}

// orthogonalArray returns the 25 tests in which each pair of 5^6 occurs once.
func orthogonalArray(t *testing.T, memory uint64) (*space.Space, []space.Row) {
	var table strings.Builder
	table.WriteString("A,B,C,D,E,F\n")
	for i := range 25 {
		a, b := i/5, i%5
		fmt.Fprintf(&table, "%d,%d,%d,%d,%d,%d\n", a, b, (a+b)%5, (2*a+b)%5, (3*a+b)%5, (4*a+b)%5)
	}
	doc := treetest.Parse(t, table.String())
	s, err := space.Compile(t.Context(), doc, memory)
	if err != nil {
		t.Fatal(err)
	}
	var rows []space.Row
	for _, test := range doc.Suites[0].Tests {
		rows = append(rows, s.RowOf(test))
	}
	return s, rows
}

func TestAnOrthogonalArrayHasThePapersAPCC(t *testing.T) {
	s, rows := orthogonalArray(t, space.DefaultMemory)
	if apcc, err := prioritizer.APCC(t.Context(), s, 2, rows); err != nil || math.Abs(apcc[1]-0.48) > 1e-12 {
		t.Errorf("got %v, %v; want 48%% at strength 2", apcc, err)
	}
}

func TestIICBPSaysWhenMemoryStopsIt(t *testing.T) {
	s, rows := orthogonalArray(t, 100) // room for 30 classes, not for 375 pairs
	order, stoppedAt, err := prioritizer.Incremental(t.Context(),
		measure.OfCombinations(plainTargets(t, s, 1)), measure.OfRows(rows), prioritizer.Options{})
	if err != nil || stoppedAt != 1 || len(order) != len(rows) {
		t.Errorf("got %v, stopped at %d, %v", order, stoppedAt, err)
	}
}

func TestPPSKeepsTheOrderOfTies(t *testing.T) {
	s, rows := orthogonalArray(t, space.DefaultMemory)
	targets, err := s.UngroupedTargets(t.Context(), 2, tree.ByUsage)
	if err != nil {
		t.Fatal(err)
	}
	order, err := prioritizer.PPS(t.Context(),
		measure.OfCombinations(targets), measure.OfRows(rows), prioritizer.Options{})
	if err != nil || !slices.IsSorted(order) {
		t.Errorf("got %v, %v", order, err)
	}
}
