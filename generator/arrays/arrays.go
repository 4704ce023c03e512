// Package arrays computes covering arrays by algebra. On uniform trees they are smaller than what
// a search finds. docs/methods.md lists their sizes.
package arrays

import (
	"math/bits"
	"slices"
)

// Array is a covering array: rows of the symbols 0, 1, and so on.
type Array [][]int

// Binary is the smallest pairwise array for so many columns of two symbols: a row of
// zeros, above columns that are distinct sets of just over half of the other rows.
func Binary(width int) Array {
	for rows := 3; ; rows++ {
		a := make(Array, rows+1)
		for set := uint(0); set < 1<<rows && len(a[0]) < width; set++ {
			for r := 0; r <= rows && bits.OnesCount(set) == rows/2+1; r++ {
				a[r] = append(a[r], int(set>>r&1))
			}
		}
		if len(a[0]) == width {
			return a
		}
	}
}

// Sum is the smallest array for one column more than the strength. They have so many symbols, the most first.
// It has every row of all but the last column, and their sum.
func Sum(symbols []int) Array {
	strength := len(symbols) - 1
	a := Array{make([]int, strength+1)}
	for c, count := range symbols[:strength] {
		for _, base := range a {
			for symbol := 1; symbol < count; symbol++ {
				row := slices.Clone(base)
				row[c], row[strength] = symbol, (base[strength]+symbol)%symbols[strength-1]
				a = append(a, row)
			}
		}
	}
	return a
}

// Polynomial is an orthogonal array: a row for each polynomial of a degree below the
// strength, and a column for each point at which to evaluate it, infinity included.
func Polynomial(f Field, strength, width int) Array {
	unit := func(k int) []int { return f.digits(power(f.order, k), strength) }
	var columns [][]int
	if f.order < strength { // too few points, but any digits and their sum will do
		for k := range strength {
			columns = append(columns, unit(k))
		}
		columns = append(columns, slices.Repeat([]int{1}, strength))
	} else {
		for point := range f.order {
			column := []int{1}
			for k := 1; k < strength; k++ {
				column = append(column, f.multiply(column[k-1], point))
			}
			columns = append(columns, column)
		}
		columns = append(columns, unit(strength-1))
		if strength == 3 && f.prime == 2 {
			columns = append(columns, unit(1))
		}
	}
	return linearRows(f, columns[:min(width, len(columns))], 0)
}

// linearRows has a row for each vector from number first on, with its products with the columns.
func linearRows(f Field, columns [][]int, first int) Array {
	table := f.tabulate()
	// Each further digit of the vectors adds its multiples of the columns to all the rows so far.
	a := Array{make([]int, len(columns))}
	multiples := make([]int, len(columns))
	for k := range columns[0] {
		lower := a
		for digit := 1; digit < f.order; digit++ {
			for c, column := range columns {
				multiples[c] = table.products[digit][column[k]]
			}
			for _, base := range lower {
				row := make([]int, len(columns))
				for c := range row {
					row[c] = table.sums[multiples[c]][base[c]]
				}
				a = append(a, row)
			}
		}
	}
	return a[first:]
}
