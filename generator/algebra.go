package generator

import (
	"context"
	"math"
	"math/bits"
	"slices"

	"espalier/engine/space"
	"espalier/tree"
)

// array is a covering array on the symbols 0, 1, …, for the first columns of a space.
// A symbol that a column has no leaf for, or that a rule forbids, leaves its cell free.
type array [][]int

// arraysFor returns the arrays that have a chance against a suite grown from nothing.
// Some need a search of their own, which takes a part of steps.
func arraysFor(ctx context.Context, targets *space.Targets, bound, steps int, options Options) []array {
	s, strength := targets.Space, targets.Strength
	if strength < 2 || s.Width() <= strength || 2*targets.Count < targets.Layers[0].End || !s.NewOracle(ctx).Allows(nil) {
		return nil
	}
	sh := shape{strength: strength, width: s.Width(), symbols: len(s.Leaves(space.Column(strength - 1)))}
	for sh.wide < s.Width() && 3*len(s.Leaves(space.Column(sh.wide))) > 2*sh.symbols {
		sh.wide++
	}
	// A greedy suite passes the bound by a factor that grows with the logarithm of the width.
	sh.mostRows = min(float64(bound)*(1+float64(strength*bits.Len(uint(s.Width()-strength)))/6), tree.MaxTests/4)
	sh.nearlyFree = 10*targets.Count >= 9*targets.Layers[0].End
	f := newField(sh.symbols)
	switch {
	case sh.symbols < 2 || !sh.fits(f, 1):
		return nil
	case strength == 2 && sh.symbols == 2:
		return []array{binaryArray(sh.wide)}
	}
	arrays := []array{polynomialArray(f, strength, sh.width)}
	if sh.wide <= f.order+1 {
		return arrays
	}
	if larger := newField(f.order + 1); sh.fits(larger, 1) {
		arrays = append(arrays, polynomialArray(larger, strength, sh.width))
	}
	if strength == 2 {
		return slices.DeleteFunc(append(arrays, sh.pairwiseArrays(ctx, f, steps, options)...), func(a array) bool { return a == nil })
	}
	if strength == 3 && sh.fits(f, 2) {
		arrays = append(arrays, planeArray(f, sh.width))
	}
	// At these strengths, an array is lost among the rows that the other columns need unless it has most.
	return slices.DeleteFunc(arrays, func(a array) bool { return 4*len(a[0]) < 3*sh.wide })
}

// shape is what an array needs to know of a space.
type shape struct {
	strength, width, symbols int
	// wide counts the columns that have nearly so many leaves as there are symbols, or more.
	wide     int
	mostRows float64
	// nearlyFree says that rules exclude few tuples.
	nearlyFree bool
}

// fits reports whether so many stacked orthogonal arrays have few enough rows to be of use.
func (sh shape) fits(f field, blocks int) bool {
	return float64(math.Pow(float64(f.order), float64(sh.strength))*float64(blocks))-float64(f.order*(blocks-1)) <= sh.mostRows
}

func (sh shape) pairwiseArrays(ctx context.Context, f field, steps int, options Options) []array {
	var arrays []array
	options.Progress = nil
	searches := options.Effort != tree.Quick
	if searches && sh.nearlyFree && sh.symbols > 3 {
		arrays = append(arrays, cyclicArray(sh.symbols, sh.wide, steps/4, newRandom(options.Seed)))
	}
	for blocks := 1; sh.fits(f, blocks); blocks++ {
		product := productArray(f, blocks, sh.width)
		if blocks > 1 && productWidth(f, blocks+1) >= sh.wide {
			arrays = append(arrays, product)
		}
		if productWidth(f, blocks) >= sh.wide {
			break
		}
		if searches && blocks <= 2 {
			arrays = append(arrays, widened(ctx, product, sh.symbols, sh.wide, steps/8, options))
		}
	}
	return arrays
}

// binaryArray is the smallest pairwise array for so many columns of two symbols: a row of
// zeros, above columns that are distinct sets of just over half of the other rows.
func binaryArray(width int) array {
	for rows := 3; ; rows++ {
		a := make(array, rows+1)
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

// polynomialArray is an orthogonal array: a row for each polynomial of a degree below the
// strength, and a column for each point at which to evaluate it, infinity included.
func polynomialArray(f field, strength, width int) array {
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

// planeArray has strength 3, and a column for each point of a projective plane. It stacks two
// linear arrays that go round the points in opposite directions, since three points on a line
// of the one are on no line of the other.
func planeArray(f field, width int) array {
	points := planePoints(f)
	forwards := slices.Clone(points[:min(width, len(points))])
	slices.Reverse(points)
	return append(linearRows(f, forwards, 0), linearRows(f, points[:len(forwards)], 1)...)
}

// planePoints returns the powers of x modulo a cubic, chosen so that they go through all points.
func planePoints(f field) [][]int {
	count := f.order*f.order + f.order + 1
	for cubic := 1; ; cubic++ {
		overflow := f.digits(cubic, 3)
		points := [][]int{{1, 0, 0}}
		for overflow[0] != 0 && len(points) <= count {
			last := points[len(points)-1]
			next := []int{0, last[0], last[1]}
			for k := range next {
				next[k] = f.add(next[k], f.multiply(last[2], overflow[k]))
			}
			if next[1] == 0 && next[2] == 0 { // the first point again
				break
			}
			points = append(points, next)
		}
		if len(points) == count {
			return points
		}
	}
}

// linearRows has a row for each vector from number first on, with its products with the columns.
func linearRows(f field, columns [][]int, first int) array {
	var a array
	for number := first; number < power(f.order, len(columns[0])); number++ {
		vector := f.digits(number, len(columns[0]))
		row := make([]int, len(columns))
		for c, column := range columns {
			row[c] = f.dot(vector, column)
		}
		a = append(a, row)
	}
	return a
}

func productWidth(f field, blocks int) int { return (f.order + blocks) * power(f.order, blocks-1) }

// productArray stacks pairwise orthogonal arrays so that any two columns differ in one of them.
// The blocks share their constant rows, which allows a column the point at infinity in only one.
func productArray(f field, blocks, width int) array {
	var points [][]int // by column and block
	for number := range min(width, power(f.order, blocks)) {
		points = append(points, f.digits(number, blocks))
	}
	for i := 0; len(points) < min(width, productWidth(f, blocks)); i++ {
		points = append(points, slices.Insert(f.digits(i/blocks, blocks-1), i%blocks, f.order))
	}
	var a array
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
