package arrays

import (
	"math/rand/v2"

	"espalier/generator/search"
)

// starter is one row whose cyclic shifts, of the columns and of the moving symbols, cover all pairs
// but those of two fixed symbols. Symbols below moving move; the others are fixed.
type starter struct {
	cells         []int
	moving, fixed int
	// seen counts the pairs of cells by their distance and their kind: the difference of two
	// moving symbols, or a fixed symbol before or after a moving one.
	seen    []int
	missing int
}

const (
	// widestStarter is the most columns for which a starter is searched.
	widestStarter = 64
	// stepsPerPair is what a move counts as, for each column.
	stepsPerPair = 30
)

// Cyclic returns the shifts of a starter with as many fixed symbols as a short search
// allows, since each saves a row for every column. It returns nil if it finds none.
func Cyclic(symbols, width, steps int, random *rand.Rand) Array {
	var best Array
	for fixed := 1; fixed < symbols-1 && width <= widestStarter; fixed++ {
		s := newStarter(symbols-fixed, fixed, width, random)
		if s.kinds() > width {
			break
		}
		if s.anneal(steps/(stepsPerPair*width), random) {
			best = s.shifts()
		} else if best != nil {
			break
		}
	}
	return best
}

func newStarter(moving, fixed, width int, random *rand.Rand) *starter {
	s := &starter{moving: moving, fixed: fixed, cells: make([]int, 0, width)}
	s.seen = make([]int, width*s.kinds())
	s.missing = (width - 1) * s.kinds()
	for c := range width {
		s.cells = append(s.cells, random.IntN(moving+fixed))
		s.count(c, +1)
	}
	return s
}

func (s *starter) kinds() int { return s.moving + 2*s.fixed }

// count adds or removes the pairs that cell c forms with the others.
func (s *starter) count(c, change int) {
	for other, symbol := range s.cells {
		if distance := other - c; other != c {
			if distance < 0 {
				distance += cap(s.cells)
			}
			s.countPair(s.cells[c], symbol, distance, change)
			s.countPair(symbol, s.cells[c], cap(s.cells)-distance, change)
		}
	}
}

func (s *starter) countPair(a, b, distance, change int) {
	kind := b - a
	switch {
	case a >= s.moving && b >= s.moving:
		return
	case a >= s.moving:
		kind = a
	case b >= s.moving:
		kind = b + s.fixed
	case kind < 0:
		kind += s.moving
	}
	seen := &s.seen[distance*s.kinds()+kind]
	if *seen == 0 {
		s.missing--
	}
	*seen += change
	if *seen == 0 {
		s.missing++
	}
}

func (s *starter) set(c, symbol int) {
	s.count(c, -1)
	s.cells[c] = symbol
	s.count(c, +1)
}

func (s *starter) anneal(moves int, random *rand.Rand) bool {
	const costOfPair, temperature = 16, 8 // the temperature is half a missing pair
	for move := 0; move < moves && s.missing > 0; move++ {
		c := random.IntN(len(s.cells))
		before := s.missing
		old := s.cells[c]
		s.set(c, random.IntN(s.moving+s.fixed))
		if costOfPair*int64(s.missing-before) > search.Tolerance(temperature, random) {
			s.set(c, old)
		}
	}
	return s.missing == 0
}

func (s *starter) shifts() Array {
	var a Array
	for shift := range s.cells {
		for step := range s.moving {
			row := make([]int, len(s.cells))
			for c := range row {
				row[c] = s.cells[(c+shift)%len(row)]
				if row[c] < s.moving {
					row[c] = (row[c] + step) % s.moving
				}
			}
			a = append(a, row)
		}
	}
	return a
}
