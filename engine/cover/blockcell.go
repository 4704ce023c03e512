package cover

import (
	"slices"

	"espalier/engine/space"
)

// blockCell is what [cellTuples] needs for the blocks of one size. Each block through the cell has one tuple.
type blockCell struct {
	byColumn []columnBlocks
	// Those of the cell in focus, and what the row's other cells make of each.
	crossings []space.Crossing
	rests     []blockRest
}

// columnBlocks lists the blocks with a side in one column.
type columnBlocks struct {
	crossings []space.Crossing
	ending    int      // how many of the first end in the column
	partners  []uint16 // the other columns of each
}

// blockRest is a tuple of a block without its leaf in one cell.
type blockRest struct {
	number          space.Tuple
	isWhole, masked bool
}

// newBlockTuples returns a list for each size of block.
func newBlockTuples(targets *space.Targets, nothing uint32) []cellTuples {
	var all []cellTuples
	width := targets.Space.Width()
	for c := range space.Column(width) {
		for _, crossing := range targets.BlocksAt(c) {
			size := len(crossing.Block.Sides) - 1
			at := slices.IndexFunc(all, func(f cellTuples) bool { return f.size == size })
			if at < 0 {
				at = len(all)
				blocks := &blockCell{byColumn: make([]columnBlocks, width)}
				all = append(all, cellTuples{blocks: blocks, nothing: nothing, size: size})
			}
			all[at].blocks.byColumn[c].add(crossing)
		}
	}
	return all
}

func (b *columnBlocks) add(crossing space.Crossing) {
	b.crossings = append(b.crossings, crossing)
	if crossing.IsLast() {
		b.ending++
	}
	for _, side := range crossing.Block.Sides {
		if side.Column != crossing.Side.Column {
			b.partners = append(b.partners, uint16(side.Column))
		}
	}
}

// focusBlocks returns its steps. The cells are a whole row, or those before c.
func (f *cellTuples) focusBlocks(s *space.Space, cells space.Row, c space.Column, masked bool) int {
	b := f.blocks
	own := &b.byColumn[c]
	f.space = s
	f.masked = masked
	f.others = cells
	f.choices = own.partners
	b.crossings = own.crossings
	if len(cells) < s.Width() {
		b.crossings = own.crossings[:own.ending]
	}
	b.rests = b.rests[:0]
	for _, crossing := range b.crossings {
		number, isWhole := crossing.Block.NumberIn(cells, c, c)
		b.rests = append(b.rests, blockRest{number, isWhole, masked && !crossing.Block.HasBadInput(s, cells, c)})
	}
	return stepsPerBlockSide * len(b.crossings) * (f.size + 1)
}

func (f *cellTuples) throughBlocks(v space.Value) []uint32 {
	b := f.blocks
	isBadInput := f.space.IsBadInput(v)
	f.numbers = f.numbers[:0]
	for i, rest := range b.rests {
		number := f.nothing
		if offset, ok := b.crossings[i].Side.Offset(v); ok && rest.isWhole && (isBadInput || !rest.masked) {
			number = uint32(rest.number + offset)
		}
		f.numbers = append(f.numbers, number)
	}
	return f.numbers
}
