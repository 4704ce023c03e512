package arrays

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
)

// patience is how many moves may go into making room for one more column.
const patience = 400

// Stack stacks so many linear arrays, in which any columns of the strength are independent at least once: a covering
// perfect hash family. It searches for one column after the other, and may end with fewer than width.
func Stack(ctx context.Context, f Field, strength, blocks, width, steps int, random *rand.Rand) Array {
	s := stack{arithmetic: f.tabulate(), strength: strength, blocks: blocks, steps: steps, random: random}
	var found [][]vector
	for len(found) < width && s.addColumn(ctx) {
		found = found[:0]
		for _, column := range s.columns {
			found = append(found, slices.Clone(column))
		}
	}
	var a Array
	for block := range blocks {
		var vectors [][]int
		for _, column := range found {
			vectors = append(vectors, column[block][:strength])
		}
		a = append(a, linearRows(f, vectors, min(block, 1)*f.order)...) // the first rows are the same in each block
	}
	return a
}

// stack has, for each column, a vector in each block. All vectors begin with 1.
type stack struct {
	arithmetic
	strength, blocks, steps int
	random                  *rand.Rand
	columns                 [][]vector
	// conflicts has the sets of columns that are dependent in every block.
	conflicts [][]int
}

// addColumn reports whether it has found room for one more column.
func (s *stack) addColumn(ctx context.Context) bool {
	column := make([]vector, s.blocks)
	for block := range column {
		column[block] = s.point(s.random.IntN(power(s.order, s.strength-1)))
	}
	s.columns = append(s.columns, column)
	s.move(len(s.columns) - 1)
	for moves := 0; len(s.conflicts) > 0 && moves < patience && s.steps > 0 && ctx.Err() == nil; moves++ {
		s.move(s.conflicts[s.random.IntN(len(s.conflicts))][s.random.IntN(s.strength)])
	}
	return len(s.conflicts) == 0
}

// point returns the vector with a number.
func (s *stack) point(number int) (v vector) {
	v[0] = 1
	for k := 1; k < s.strength; k++ {
		v[k], number = number%s.order, number/s.order
	}
	return v
}

// risk is a set of other columns, from which a column is independent in no block but one, or in none.
type risk struct {
	others [maxStrength]int
	// normal is at right angles to their vectors in that block.
	normal vector
}

// move gives a column the other vector, in any block, that leaves the fewest conflicts.
func (s *stack) move(column int) {
	risks := s.risksOf(column)
	fewest, ties := math.MaxInt, 0
	var bestBlock int
	var best vector
	for block, own := range s.columns[column] {
		for number, count := range s.conflictsByPoint(risks[block]) {
			if count > fewest || s.point(number) == own {
				continue
			}
			if count < fewest {
				fewest, ties = count, 0
			}
			ties++
			if s.random.IntN(ties) == 0 {
				bestBlock, best = block, s.point(number)
			}
		}
	}
	s.columns[column][bestBlock] = best
	s.conflicts = slices.DeleteFunc(s.conflicts, func(set []int) bool { return slices.Contains(set, column) })
	for _, r := range risks[bestBlock] {
		if s.dot(&r.normal, &best) == 0 {
			s.conflicts = append(s.conflicts, append(r.others[:s.strength-1], column))
		}
	}
}

// conflictsByPoint counts, for each vector by its number, the risks that it does not meet.
func (s *stack) conflictsByPoint(risks []risk) []int {
	counts := make([]int, power(s.order, s.strength-1))
	var products []int
	for _, r := range risks {
		products = append(products[:0], r.normal[0])
		for _, factor := range r.normal[1:s.strength] {
			lower := products
			for digit := 1; digit < s.order; digit++ {
				sums := s.sums[s.products[digit][factor]]
				for _, product := range lower {
					products = append(products, sums[product])
				}
			}
		}
		for number, product := range products {
			if product == 0 {
				counts[number]++
			}
		}
	}
	s.steps -= 2 * len(counts) * (len(risks) + 1)
	return counts
}

// risksOf lists, for each block, the sets of other columns from which no further block keeps a column independent.
func (s *stack) risksOf(column int) [][]risk {
	risks := make([][]risk, s.blocks)
	// normals[n][block] spans what is at right angles to the first n of the others.
	normals := make([][][maxStrength]vector, s.strength)
	for n := range normals {
		normals[n] = make([][maxStrength]vector, s.blocks)
	}
	for block := range s.blocks {
		for k := range s.strength {
			normals[0][block][k][k] = 1
		}
	}
	var others [maxStrength]int
	var extend func(n, from int)
	extend = func(n, from int) {
		if n == s.strength-1 {
			s.noteRisks(risks, others, normals[n], s.columns[column])
			return
		}
		for other := from; other < len(s.columns); other++ {
			if other == column {
				continue
			}
			others[n] = other
			for block := range s.blocks {
				basis := normals[n][block][:s.strength-n]
				s.narrow(normals[n+1][block][:len(basis)-1], basis, &s.columns[other][block])
			}
			s.steps -= 8 * s.blocks * s.strength
			extend(n+1, other+1)
		}
	}
	extend(0, 0)
	return risks
}

func (s *stack) noteRisks(risks [][]risk, others [maxStrength]int, normals [][maxStrength]vector, own []vector) {
	independent, last := 0, 0
	for block := range own {
		if s.dot(&normals[block][0], &own[block]) != 0 {
			independent, last = independent+1, block
		}
	}
	for block := range own {
		if independent == 0 || independent == 1 && block == last {
			risks[block] = append(risks[block], risk{others, normals[block][0]})
		}
	}
}
