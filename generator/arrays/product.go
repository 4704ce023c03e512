package arrays

import "slices"

// ProductWidth is the most columns that a [Product] of so many blocks can have.
func ProductWidth(f Field, blocks int) int { return (f.order + blocks) * power(f.order, blocks-1) }

// Product stacks pairwise orthogonal arrays so that any two columns differ in one of them.
// The blocks share their constant rows, which allows a column the point at infinity in only one.
func Product(f Field, blocks, width int) Array {
	var points [][]int // by column and block
	for number := range min(width, power(f.order, blocks)) {
		points = append(points, f.digits(number, blocks))
	}
	for i := 0; len(points) < min(width, ProductWidth(f, blocks)); i++ {
		points = append(points, slices.Insert(f.digits(i/blocks, blocks-1), i%blocks, f.order))
	}
	var a Array
	for symbol := range f.order {
		a = append(a, nil)
		for _, column := range points {
			if slices.Contains(column, f.order) {
				a[symbol] = append(a[symbol], 0)
			} else {
				a[symbol] = append(a[symbol], symbol)
			}
		}
	}
	for block := range blocks {
		columns := make([][]int, len(points))
		for c := range columns {
			columns[c] = []int{1, points[c][block]}
			if points[c][block] == f.order {
				columns[c] = []int{0, 1}
			}
		}
		a = append(a, linearRows(f, columns, f.order)...)
	}
	return a
}

// Widen returns a pairwise array with copies of the columns of a narrower one. Two copies of a column
// agree in all its rows, so it needs further rows: unequal has a column for each copy, and must
// cover all pairs of different symbols.
func Widen(narrow Array, copies int, unequal Array) Array {
	var wide Array
	for _, row := range narrow {
		wide = append(wide, slices.Repeat(row, copies))
	}
	for _, row := range unequal {
		var cells []int
		for _, symbol := range row {
			cells = append(cells, slices.Repeat([]int{symbol}, len(narrow[0]))...)
		}
		wide = append(wide, cells)
	}
	return wide
}
