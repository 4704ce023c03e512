package cover

import (
	"espalier/internal/bitset"
	"espalier/tree/space"
)

// probe is a row as one layer sees it.
type probe struct {
	layer  *space.Layer
	leaves []probeLeaf
	// all has a bit at the place of each leaf, and invalid at that of each invalid one.
	all, invalid []word
	// masked says that the row has an invalid class, so only tuples with an invalid leaf count.
	masked bool
}

type probeLeaf struct {
	value   space.Value
	invalid bool
	before  int // the layer's leaves in earlier columns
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

func (p *probe) load(s *space.Space, cells space.Row) {
	p.leaves, p.all, p.invalid = p.leaves[:0], p.all[:0], p.invalid[:0]
	p.masked = s.Fault(cells) != 0
	for _, v := range cells {
		if !p.layer.Has(v) {
			continue
		}
		leaf := probeLeaf{v, p.masked && s.IsInvalid(v), p.layer.Before[v]}
		p.leaves = append(p.leaves, leaf)
		p.all = withBit(p.all, p.layer.Offset[0][v])
		if leaf.invalid {
			p.invalid = withBit(p.invalid, p.layer.Offset[0][v])
		}
	}
}

// walk tallies the tuples made of size of the first count leaves, numbered from start.
// With masked, only those that have an invalid leaf.
func (p *probe) walk(t *tally, size, count int, start space.Tuple, masked bool) {
	switch size {
	case 0:
		if !masked && t.open.Has(start) {
			t.take(start, 1)
		}
	case 1:
		p.run(t, start, len(p.layer.Leaves), masked)
	default:
		offsets := p.layer.Offset[size-1]
		for i := size - 1; i < count; i++ {
			if leaf := p.leaves[i]; size == 2 {
				p.run(t, start+offsets[leaf.value], leaf.before, masked && !leaf.invalid)
			} else {
				p.walk(t, size-1, i, start+offsets[leaf.value], masked && !leaf.invalid)
			}
		}
	}
}

// run tallies the tuples from start on that differ in their first leaf, whose place is below limit.
func (p *probe) run(t *tally, start space.Tuple, limit int, masked bool) {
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
