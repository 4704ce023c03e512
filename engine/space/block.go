package space

import (
	"slices"
	"sort"
)

// Block numbers the tuples that take one leaf from each of some columns, without gaps.
// It holds what a [Layer] cannot: the combinations of a product, which leave out most sets of columns.
type Block struct {
	Start, End Tuple
	// Sides is in the order of the columns.
	Sides []Side
}

// Side is the consecutive leaves of one column that take part in a block.
type Side struct {
	Column      Column
	First, Last Value
	// Stride is what the step from one leaf to the next adds to the number of a tuple.
	Stride int
}

// NoColumn stands for no column at all.
const NoColumn Column = -1

// Offset returns what a value adds to the number of a tuple, if it takes part.
func (s Side) Offset(v Value) (int, bool) {
	return int(v-s.First) * s.Stride, s.First <= v && v <= s.Last
}

func (s Side) size() int { return int(s.Last-s.First) + 1 }

// NumberIn returns the number of the tuple that some cells hold, as if any sides in two
// skipped columns had their first leaves. It is false if another side has no leaf.
func (b *Block) NumberIn(cells Row, skipped, alsoSkipped Column) (Tuple, bool) {
	number := b.Start
	for _, side := range b.Sides {
		if side.Column == skipped || side.Column == alsoSkipped {
			continue
		}
		offset, ok := side.Offset(cells[side.Column])
		if !ok {
			return 0, false
		}
		number += offset
	}
	return number, true
}

// HasBadInput reports whether the cells have a bad input in one of the block's columns other than skipped.
func (b *Block) HasBadInput(s *Space, cells Row, skipped Column) bool {
	return slices.ContainsFunc(b.Sides, func(side Side) bool {
		return side.Column != skipped && s.IsBadInput(cells[side.Column])
	})
}

// Number returns the number of a tuple of ascending leaves.
func (b *Block) Number(tuple []Value) Tuple {
	number := b.Start
	for k, side := range b.Sides {
		offset, _ := side.Offset(tuple[k])
		number += offset
	}
	return number
}

// Tuple returns the ascending leaves of a numbered tuple.
func (b *Block) Tuple(number Tuple) []Value { return b.appendTuple(nil, number) }

func (b *Block) appendTuple(tuple []Value, number Tuple) []Value {
	for _, side := range b.Sides {
		tuple = append(tuple, side.First+Value((number-b.Start)/side.Stride%side.size()))
	}
	return tuple
}

// Crossing is a block as one of its columns sees it.
type Crossing struct {
	Block *Block
	Side  Side
}

// BlocksAt lists the blocks that have a side in a column. Those that end in it come first.
func (t *Targets) BlocksAt(c Column) []Crossing {
	if t.crossings == nil {
		return nil
	}
	return t.crossings[c]
}

// BlocksEndingIn lists the blocks whose last side is in a column.
func (t *Targets) BlocksEndingIn(c Column) []Crossing {
	all := t.BlocksAt(c)
	return all[:sort.Search(len(all), func(i int) bool { return !all[i].IsLast() })]
}

// IsLast reports whether the block ends in the column.
func (c Crossing) IsLast() bool { return c.Side.Column == c.Block.Sides[len(c.Block.Sides)-1].Column }

// addBlocks numbers further blocks after all other tuples.
func (t *Targets) addBlocks(blocks []*Block) {
	if len(blocks) == 0 {
		return
	}
	for _, block := range blocks {
		stride := 1
		for k := range block.Sides {
			block.Sides[k].Stride = stride
			stride *= block.Sides[k].size()
		}
		block.Start = t.tuples
		block.End = block.Start + stride
		t.tuples = block.End
	}
	t.Blocks = slices.Concat(t.Blocks, blocks)
	t.crossings = make([][]Crossing, t.Space.Width())
	for _, wantsLast := range []bool{true, false} {
		for _, block := range t.Blocks {
			for _, side := range block.Sides {
				if crossing := (Crossing{block, side}); crossing.IsLast() == wantsLast {
					t.crossings[side.Column] = append(t.crossings[side.Column], crossing)
				}
			}
		}
	}
}
