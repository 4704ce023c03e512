package cover

import (
	"math/bits"
	"slices"

	"espalier/engine/space"
	"espalier/internal/bitset"
)

// layerRow is a row as one layer sees it.
type layerRow struct {
	layer  *space.Layer
	leaves []rowLeaf
	// all has a bit at the place of each leaf, and invalid at that of each bad input.
	all, invalid []word
	// masked says that the row has a bad-input class, so only tuples with a bad-input leaf count.
	masked bool
	// openEnd has, for each leaf, a number from which on no tuple that ends in it is uncovered.
	// Tuples of the small columns come last and are covered first, so this skips most of them.
	openEnd []space.Tuple
}

func newLayerRow(layer *space.Layer) layerRow {
	p := layerRow{layer: layer, openEnd: make([]space.Tuple, len(layer.Before))}
	end := layer.End
	for _, leaf := range slices.Backward(layer.Leaves) {
		p.openEnd[leaf] = end
		end = layer.Start + layer.Offset[layer.Strength-1][leaf]
	}
	return p
}

type rowLeaf struct {
	value   space.Value
	invalid bool
	before  int // the layer's leaves in earlier columns
	second  int // what it adds to the number of a tuple as its second leaf
	// The row's earlier leaves are all[:word] and earlier.
	word    int
	earlier word
}

// word is 64 bits of a sparse set, from start on.
type word struct {
	start int
	bits  uint64
}

func withBit(words []word, place int) []word {
	if last := len(words) - 1; last >= 0 && place < words[last].start+64 {
		words[last].bits |= 1 << (place - words[last].start)
		return words
	}
	return append(words, word{place, 1})
}

func (p *layerRow) load(s *space.Space, cells space.Row) {
	p.leaves, p.all, p.invalid = p.leaves[:0], p.all[:0], p.invalid[:0]
	p.masked = s.BadInput(cells) != 0
	for _, v := range cells {
		if !p.layer.Has(v) {
			continue
		}
		leaf := rowLeaf{value: v, invalid: p.masked && s.IsBadInput(v), before: p.layer.Before[v]}
		leaf.second = p.layer.Offset[min(1, p.layer.Strength-1)][v]
		if len(p.all) > 0 {
			leaf.word = len(p.all) - 1
			leaf.earlier = p.all[len(p.all)-1]
		}
		p.leaves = append(p.leaves, leaf)
		p.all = withBit(p.all, p.layer.Offset[0][v])
		if leaf.invalid {
			p.invalid = withBit(p.invalid, p.layer.Offset[0][v])
		}
	}
}

// endingIn sums up the tuples made of last and of some of the first count leaves.
// With masked, only those in which one of these is invalid.
func (p *layerRow) endingIn(t *accumulator, last space.Value, count int, masked bool) {
	size := p.layer.Strength - 1
	start := p.layer.Start + p.layer.Offset[size][last]
	end := p.openEnd[last]
	if end > start && !t.open.Has(end-1) {
		end = t.open.Trim(start, end)
		p.openEnd[last] = end
	}
	switch {
	case end <= start:
	case size == 0:
		if !masked {
			t.take(start, 1)
		}
	case size == 1:
		p.run(t, start, end-start, masked)
	default:
		p.walk(t, size, count, start, end, masked)
	}
}

// walk sums up the tuples made of size of the first count leaves, numbered from start and below end.
func (p *layerRow) walk(t *accumulator, size, count int, start, end space.Tuple, masked bool) {
	offsets := p.layer.Offset[size-1]
	if size == 2 && !masked {
		p.runs(t, p.leaves[:count], start, end)
		return
	}
	for i := size - 1; i < count && start+offsets[p.leaves[i].value] < end; i++ {
		if leaf := p.leaves[i]; size == 2 {
			p.run(t, start+offsets[leaf.value], leaf.before, !leaf.invalid)
		} else {
			p.walk(t, size-1, i, start+offsets[leaf.value], end, masked && !leaf.invalid)
		}
	}
}

// runs is run for each of some leaves as the second of the tuple. Most time is spent here.
func (p *layerRow) runs(t *accumulator, seconds []rowLeaf, start, end space.Tuple) {
	if t.covers && t.weights == nil {
		t.gain.Count += p.coverRuns(t.open, seconds, start, end)
		return
	}
	open := t.open
	isWeighted := t.weights != nil
	count := 0
	for i := range seconds {
		leaf := &seconds[i]
		from := start + leaf.second
		if from >= end {
			break
		}
		for _, w := range p.all[:leaf.word] {
			fresh := open.Word(from+w.start) & w.bits
			count += bits.OnesCount64(fresh)
			if isWeighted && fresh != 0 {
				t.note(from+w.start, fresh)
			}
		}
		fresh := open.Word(from+leaf.earlier.start) & leaf.earlier.bits
		count += bits.OnesCount64(fresh)
		if isWeighted && fresh != 0 {
			t.note(from+leaf.earlier.start, fresh)
		}
	}
	t.gain.Count += count
}

// coverRuns is runs without weights, which needs no branch that is hard to predict.
func (p *layerRow) coverRuns(open bitset.Set, seconds []rowLeaf, start, end space.Tuple) (count int) {
	for i := range seconds {
		leaf := &seconds[i]
		from := start + leaf.second
		if from >= end {
			break
		}
		for _, w := range p.all[:leaf.word] {
			count += open.RemoveWord(from+w.start, w.bits)
		}
		count += open.RemoveWord(from+leaf.earlier.start, leaf.earlier.bits)
	}
	return count
}

// run sums up the tuples from start on that differ in their first leaf, whose place is below limit.
func (p *layerRow) run(t *accumulator, start space.Tuple, limit int, masked bool) {
	words := p.all
	if masked {
		words = p.invalid
	}
	for _, w := range words {
		if w.start >= limit {
			return
		}
		if fresh := t.open.Word(start+w.start) & w.bits & bitset.Low(limit-w.start); fresh != 0 {
			t.take(start+w.start, fresh)
		}
	}
}
