package cover

import (
	"slices"

	"espalier/engine/space"
)

// cellTuples lists the tuples that a value in one cell forms with the rest of its row:
// those of one layer, or else of the blocks of one size.
type cellTuples struct {
	layer  *space.Layer
	blocks *blockCell
	space  *space.Space
	// nothing is a number past all tuples. It stands for those that a bad-input class masks.
	nothing uint32
	masked  bool

	others []space.Value // the row's other leaves in the layer
	before int           // how many of them lie in earlier columns
	// What each of them adds to a number as the first leaf, and as the second.
	first, second []uint32

	size int // of the others in a tuple
	// choices has size places in others for each tuple. Those among the first n come first.
	choices []uint16
	counts  []int // by n
	numbers []uint32
}

func newCellTuples(layer *space.Layer, nothing uint32) cellTuples {
	f := cellTuples{layer: layer, nothing: nothing, size: layer.Strength - 1}
	columns := layer.Width()
	chosen := make([]uint16, f.size)
	count := 0
	f.counts = make([]int, columns+1)
	var choose func(size, among int)
	choose = func(size, among int) {
		if size == 0 {
			f.choices = append(f.choices, chosen...)
			count++
			return
		}
		for i := size - 1; i < among; i++ {
			chosen[size-1] = uint16(i)
			choose(size-1, i)
			if size == f.size {
				f.counts[i+1] = count
			}
		}
	}
	choose(f.size, columns-1)
	if f.size == 0 {
		f.counts = slices.Repeat([]int{1}, columns+1)
	}
	f.numbers = make([]uint32, count)
	f.others = make([]space.Value, columns)
	f.first = make([]uint32, columns)
	f.second = make([]uint32, columns)
	return f
}

// focus returns its steps.
func (f *cellTuples) focus(s *space.Space, cells space.Row, c space.Column, masked bool) int {
	if f.blocks != nil {
		return f.focusBlocks(s, cells, c, masked)
	}
	f.space = s
	f.masked = masked
	f.before = -1
	others := f.others[:cap(f.others)]
	first := f.layer.Offset[0]
	second := f.layer.Offset[min(1, f.size)]
	n := 0
	for column, v := range cells {
		if space.Column(column) == c {
			f.before = n
		} else if int(v) < len(first) && first[v] >= 0 {
			others[n] = v
			f.first[n] = uint32(first[v])
			f.second[n] = uint32(second[v])
			n++
		}
	}
	f.others = others[:n]
	if f.before < 0 {
		f.before = n
	}
	steps := stepsPerFocus + stepsPerFocusCell*len(cells)
	if masked {
		steps += stepsPerMaskedTuple * f.counts[n]
	}
	return steps
}

// through returns the numbers of the tuples that v would form. The next call overwrites them.
func (f *cellTuples) through(v space.Value) []uint32 {
	if f.blocks != nil {
		return f.throughBlocks(v)
	}
	if !f.layer.Has(v) {
		return nil
	}
	numbers := f.numbers[:f.counts[len(f.others)]]
	if f.size == 0 {
		numbers[0] = uint32(f.layer.Start + f.layer.Offset[0][v])
	} else {
		f.number(numbers, v, f.size, len(f.others), f.layer.Start)
	}
	if f.masked && !f.space.IsBadInput(v) {
		isBadInput := func(place uint16) bool { return f.space.IsBadInput(f.others[place]) }
		for i := range numbers {
			if !slices.ContainsFunc(f.partners(i), isBadInput) {
				numbers[i] = f.nothing
			}
		}
	}
	return numbers
}

// partners returns the places in others of the leaves that tuple i has besides the cell's.
func (f *cellTuples) partners(i int) []uint16 { return f.choices[i*f.size : (i+1)*f.size] }

// number writes the numbers of the tuples made of v and size of the first count others,
// and returns the rest of into. v is free once it has been added to start.
func (f *cellTuples) number(into []uint32, v space.Value, size, count int, start space.Tuple) []uint32 {
	offset := f.layer.Offset
	if size == 1 {
		split := count
		if v != space.Free {
			split = min(count, f.before)
			addTo(into[split:], f.second[split:count], start+offset[0][v])
			start += offset[1][v]
		}
		addTo(into, f.first[:split], start)
		return into[count:]
	}
	for i := size - 1; i < count; i++ {
		switch other := f.others[i]; {
		case v == space.Free:
			into = f.number(into, v, size-1, i, start+offset[size-1][other])
		case i < f.before:
			into = f.number(into, space.Free, size-1, i, start+offset[size][v]+offset[size-1][other])
		default:
			into = f.number(into, v, size-1, i, start+offset[size][other])
		}
	}
	return into
}

func addTo(sums, terms []uint32, start space.Tuple) {
	sums = sums[:len(terms)]
	for i, term := range terms {
		sums[i] = uint32(start) + term
	}
}
