package generator

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"espalier/engine/cover"
	"espalier/engine/space"
	"espalier/testkit/treetest"
	"espalier/tree"
)

// uncovered counts the tuples of symbols that the columns of an array lack, by plain enumeration.
func uncovered(a array, symbols, strength int, columns []int) int {
	if len(columns) == strength {
		seen := map[int]bool{}
		for _, row := range a {
			key := 0
			for _, c := range columns {
				key = key*symbols + row[c]
			}
			seen[key] = true
		}
		return power(symbols, strength) - len(seen)
	}
	missing, from := 0, 0
	if len(columns) > 0 {
		from = columns[len(columns)-1] + 1
	}
	for c := from; c < len(a[0]); c++ {
		missing += uncovered(a, symbols, strength, append(columns, c))
	}
	return missing
}

func TestAlgebraicArraysCoverAllTheirTuples(t *testing.T) {
	check := func(name string, a array, symbols, strength, rows, width int) {
		t.Helper()
		if missing := uncovered(a, symbols, strength, nil); missing > 0 || len(a) != rows || len(a[0]) != width {
			t.Errorf("%s: %d × %d with %d tuples missing, want %d × %d", name, len(a), len(a[0]), missing, rows, width)
		}
	}
	for _, q := range []int{2, 3, 4, 5, 7, 8, 9, 16, 25, 27} {
		check(fmt.Sprint("pairs of ", q), polynomialArray(newField(q), 2, 100), q, 2, q*q, q+1)
	}
	check("triples of 2", polynomialArray(newField(2), 3, 100), 2, 3, 8, 4)
	check("triples of 4", polynomialArray(newField(4), 3, 100), 4, 3, 64, 6)
	check("strength 4 of 5", polynomialArray(newField(5), 4, 100), 5, 4, 625, 6)
	check("strength 5 of 3", polynomialArray(newField(3), 5, 100), 3, 5, 243, 6)
	for _, q := range []int{2, 3, 4, 5} {
		check(fmt.Sprint("plane of ", q), planeArray(newField(q), 100), q, 3, 2*q*q*q-1, q*q+q+1)
	}
	check("binary", binaryArray(126), 2, 2, 10, 126)
	check("binary, one more", binaryArray(127), 2, 2, 11, 127)
	check("two blocks", productArray(newField(4), 2, 100), 4, 2, 28, 24)
	check("three blocks", productArray(newField(3), 3, 100), 3, 2, 21, 54)
	check("widened", widened(t.Context(), productArray(newField(3), 1, 4), 3, 12, 1_000_000, Options{}), 3, 2, 15, 12)
}

func TestACyclicArrayLacksOnlyThePairsOfItsFixedSymbols(t *testing.T) {
	const symbols, width = 6, 12
	a := cyclicArray(symbols, width, 10_000_000, newRandom(1))
	if a == nil {
		t.Fatal("no starter was found")
	}
	fixed := symbols - len(a)/width
	for x := symbols - fixed; x < symbols; x++ {
		for y := symbols - fixed; y < symbols; y++ {
			for c := range width {
				a = append(a, slices.Repeat([]int{y}, width))
				a[len(a)-1][c] = x
			}
		}
	}
	if missing := uncovered(a, symbols, 2, nil); missing > 0 {
		t.Errorf("%d pairs are missing", missing)
	}
}

// uniform returns the targets of so many columns of each size, given in turn as size and count.
func uniform(t *testing.T, strength int, rules string, shape ...int) *space.Targets {
	t.Helper()
	var model strings.Builder
	column := 0
	for pair := range slices.Chunk(shape, 2) {
		for range pair[1] {
			column++
			fmt.Fprintf(&model, "p%d: v0", column)
			for v := 1; v < pair[0]; v++ {
				fmt.Fprintf(&model, ", v%d", v)
			}
			model.WriteString("\n")
		}
	}
	s, err := space.Compile(t.Context(), treetest.Parse(t, model.String()+rules), space.DefaultMemory)
	if err != nil {
		t.Fatal(err)
	}
	targets, err := s.Targets(t.Context(), strength, tree.Unweighted)
	if err != nil {
		t.Fatal(err)
	}
	return targets
}

func curveOf(t *testing.T, targets *space.Targets, rows []space.Row, err error) cover.Curve {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	curve, err := cover.NewCurve(t.Context(), targets, rows)
	if err != nil {
		t.Fatal(err)
	}
	return curve
}

func TestSmallestReachesKnownSizes(t *testing.T) {
	for _, c := range []struct {
		strength, most int
		shape          []int
	}{
		{2, 9, []int{3, 4}}, {2, 25, []int{5, 6}}, {2, 15, []int{3, 13}}, {2, 10, []int{2, 100}},
		{2, 24, []int{3, 100}}, {2, 180, []int{10, 20}}, {2, 64, []int{8, 2, 7, 2, 6, 2, 2, 4}},
		{2, 11, []int{3, 5}}, {3, 125, []int{5, 6}}, {3, 12, []int{2, 6}}, {4, 16, []int{2, 5}},
	} {
		targets := uniform(t, c.strength, "", c.shape...)
		rows, err := Smallest(t.Context(), targets, Options{Seed: 1})
		if curve := curveOf(t, targets, rows, err); !curve.IsComplete() || len(rows) > c.most {
			t.Errorf("%v at strength %d: %d tests, complete: %v; want at most %d", c.shape, c.strength, len(rows), curve.IsComplete(), c.most)
		}
	}
}

const someRules = "[p1] <> [p2] OR [p3] = \"v0\";\n[p4] = \"v0\" OR [p5] <> \"v1\";\n"

type method func(context.Context, *space.Targets, Options) ([]space.Row, error)

func TestTheNumberOfCoresChangesNoSuite(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, targets := range []*space.Targets{uniform(t, 2, someRules, 3, 7), uniform(t, 2, "", 6, 2, 5, 3, 3, 2)} {
		for _, generate := range []method{Smallest, Early} {
			var first []space.Row
			for _, cores := range []int{1, 2, 7} {
				runtime.GOMAXPROCS(cores)
				rows, err := generate(t.Context(), targets, Options{Seed: 3})
				if first == nil {
					first = rows
				}
				if diff := cmp.Diff(first, rows); diff != "" || err != nil {
					t.Errorf("on %d cores: %v\n%s", cores, err, diff)
				}
			}
		}
	}
}

func TestEarlyBeatsItsGreedyStart(t *testing.T) {
	targets := uniform(t, 2, someRules, 5, 4, 4, 3)
	rows, err := greedyRows(t.Context(), targets, nil, newRandom(1), Options{})
	greedy := curveOf(t, targets, rows, err)
	rows, err = Early(t.Context(), targets, Options{Seed: 1})
	if whole := curveOf(t, targets, rows, err); !whole.IsComplete() || whole.Tests() >= greedy.Tests() || lateness(whole) >= lateness(greedy) {
		t.Errorf("%d tests with a lateness of %g, against %d and %g", whole.Tests(), lateness(whole), greedy.Tests(), lateness(greedy))
	}
	const budget = 20
	rows, err = Early(t.Context(), targets, Options{Seed: 1, MaxTests: budget})
	if best := curveOf(t, targets, rows, err); len(rows) != budget || best.Steps[budget].Count <= greedy.Steps[budget].Count {
		t.Errorf("%d tests cover %v, and the greedy ones %v", len(rows), best.Steps[len(rows)], greedy.Steps[budget])
	}
	enough := greedy.Steps[greedy.Tests()-4].Weight
	rows, err = Early(t.Context(), targets, Options{Seed: 1, Enough: enough})
	if fewest := curveOf(t, targets, rows, err); fewest.Steps[len(rows)].Weight < enough || len(rows) >= greedy.Tests()-4 {
		t.Errorf("%d tests cover %v of %d, for which greedy takes %d", len(rows), fewest.Steps[len(rows)], enough, greedy.Tests()-4)
	}
}
