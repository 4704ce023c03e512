package arrays

import (
	"slices"

	"espalier/tree"
)

const maxStrength = tree.MaxStrength

// vector has an element of a field for each place up to the strength, and then zeros.
type vector [maxStrength]int

// arithmetic is a field as tables, for work that needs many sums and products.
type arithmetic struct {
	order          int
	sums, products [][]int
	negatives      []int
}

func (f Field) tabulate() arithmetic {
	t := arithmetic{order: f.order}
	for a := range f.order {
		sums, products := make([]int, f.order), make([]int, f.order)
		for b := range f.order {
			sums[b], products[b] = f.add(a, b), f.multiply(a, b)
		}
		t.sums, t.products = append(t.sums, sums), append(t.products, products)
		t.negatives = append(t.negatives, slices.Index(sums, 0))
	}
	return t
}

func (t *arithmetic) dot(a, b *vector) (sum int) {
	for k := range a {
		sum = t.sums[sum][t.products[a[k]][b[k]]]
	}
	return sum
}

// narrow fills fewer with vectors that span the part of a basis's span that is at right angles to v.
// If that is all of it, they are zero.
func (t *arithmetic) narrow(fewer, basis []vector, v *vector) {
	var dots [maxStrength]int
	pivot := 0
	for i := range basis {
		if dots[i] = t.dot(&basis[i], v); dots[i] != 0 {
			pivot = i
		}
	}
	for i := range fewer {
		from := i
		if i >= pivot {
			from++
		}
		own, other := t.products[dots[pivot]], t.products[t.negatives[dots[from]]]
		for k := range fewer[i] {
			fewer[i][k] = t.sums[own[basis[from][k]]][other[basis[pivot][k]]]
		}
	}
}
