package arrays

import (
	"fmt"
	"slices"
	"testing"

	"espalier/generator/search"
)

// uncovered counts the tuples of symbols that the columns of an array lack, by plain enumeration.
func uncovered(a Array, symbols, strength int, columns []int) int {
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
	missing := 0
	from := 0
	if len(columns) > 0 {
		from = columns[len(columns)-1] + 1
	}
	for c := from; c < len(a[0]); c++ {
		missing += uncovered(a, symbols, strength, append(columns, c))
	}
	return missing
}

func TestAlgebraicArraysCoverAllTheirTuples(t *testing.T) {
	check := func(name string, a Array, symbols, strength, rows, width int) {
		t.Helper()
		if missing := uncovered(a, symbols, strength, nil); missing > 0 || len(a) != rows || len(a[0]) != width {
			t.Errorf("%s: %d × %d with %d tuples missing, want %d × %d",
				name, len(a), len(a[0]), missing, rows, width)
		}
	}
	for _, q := range []int{2, 3, 4, 5, 7, 8, 9, 16, 25, 27} {
		check(fmt.Sprint("pairs of ", q), Polynomial(NewField(q), 2, 100), q, 2, q*q, q+1)
	}
	check("triples of 2", Polynomial(NewField(2), 3, 100), 2, 3, 8, 4)
	check("triples of 4", Polynomial(NewField(4), 3, 100), 4, 3, 64, 6)
	check("strength 4 of 5", Polynomial(NewField(5), 4, 100), 5, 4, 625, 6)
	check("strength 5 of 3", Polynomial(NewField(3), 5, 100), 3, 5, 243, 6)
	for _, q := range []int{2, 3, 4, 5} {
		check(fmt.Sprint("plane of ", q), Plane(NewField(q), 100), q, 3, 2*q*q*q-1, q*q+q+1)
	}
	check("binary", Binary(126), 2, 2, 10, 126)
	check("binary, one more", Binary(127), 2, 2, 11, 127)
	check("two blocks", Product(NewField(4), 2, 100), 4, 2, 28, 24)
	check("three blocks", Product(NewField(3), 3, 100), 3, 2, 21, 54)
	unequal := Array{{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}}
	check("widened", Widen(Product(NewField(3), 1, 4), 3, unequal), 3, 2, 15, 12)
}

func TestAStackCoversAllTuplesOfTheColumnsThatItHas(t *testing.T) {
	for _, c := range []struct{ symbols, strength, blocks, width int }{
		{3, 3, 3, 16}, {4, 3, 2, 12}, {3, 4, 2, 8}, {5, 4, 2, 12}, {3, 5, 3, 9}, {2, 6, 3, 8},
	} {
		f := NewField(c.symbols)
		a := Stack(t.Context(), f, c.strength, c.blocks, c.width, 100_000_000, search.NewRandom(1))
		rows := c.blocks*(power(c.symbols, c.strength)-c.symbols) + c.symbols
		if missing := uncovered(a, c.symbols, c.strength, nil); missing > 0 || len(a) != rows || len(a[0]) != c.width {
			t.Errorf("%v: %d × %d with %d tuples missing", c, len(a), len(a[0]), missing)
		}
		a = Stack(t.Context(), f, c.strength, c.blocks, 1000, 100_000, search.NewRandom(2))
		if missing := uncovered(a, c.symbols, c.strength, nil); missing > 0 {
			t.Errorf("%v: a search that was cut short left %d tuples out", c, missing)
		}
	}
}

func TestASumArrayHasEveryTupleInTheFewestRows(t *testing.T) {
	symbols := []int{7, 6, 4, 3}
	a := Sum(symbols)
	if len(a) != 7*6*4 {
		t.Errorf("got %d rows", len(a))
	}
	for without := range symbols {
		seen := map[[4]int]bool{}
		for _, row := range a {
			tuple := [4]int(row)
			if tuple[without] = 0; tuple[3] < symbols[3] {
				seen[tuple] = true
			}
		}
		if want := 7 * 6 * 4 * 3 / symbols[without]; len(seen) != want {
			t.Errorf("without column %d there are %d tuples, want %d", without, len(seen), want)
		}
	}
}

func TestACyclicArrayLacksOnlyThePairsOfItsFixedSymbols(t *testing.T) {
	const symbols, width = 6, 12
	a := Cyclic(symbols, width, 10_000_000, search.NewRandom(1))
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
