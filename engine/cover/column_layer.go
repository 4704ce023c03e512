package cover

import (
	"math/bits"
	"slices"

	"espalier/engine/space"
	"espalier/internal/bitset"
)

// layerColumn has the uncovered tuples of one layer that end in one column.
//
// A run is the tuples that differ only in their first leaf. Here each run starts a new word, with a bit at the
// place of that leaf. So one AND with the leaves of a row finds the row's tuples in a word. Each last leaf has its own
// words, and a slot is a place among them.
type layerColumn struct {
	targets *space.Targets
	layer   *space.Layer
	// offset[k][leaf] is what a leaf adds to the number of a slot when it is k-th in a tuple, and slots[k][leaf]
	// how many slots the leaves before it then need. Both start at k = 1.
	offset, slots [][]int
	cellBits      []cellBits

	lasts     []space.Value // the layer's leaves in the column
	firstLeaf space.Value   // of the column
	open      [][]uint64    // by last leaf, and then by slot
	words     []uint64      // the room of open
	// anyOpen has, by slot, at least the bits that are open for some last leaf. From end on it has none.
	anyOpen   []uint64
	end, adds int

	row rowHits
}

func newLayerColumn(targets *space.Targets, layer *space.Layer) layerColumn {
	p := layerColumn{
		targets: targets, layer: layer,
		offset: make([][]int, layer.Strength), slots: make([][]int, layer.Strength),
		row: newRowHits(targets.Space, layer),
	}
	for k := 1; k < layer.Strength; k++ {
		p.offset[k] = slices.Repeat([]int{-1}, len(layer.Before))
		p.slots[k] = make([]int, len(layer.Before))
		sum := 0
		for _, leaf := range layer.Leaves {
			p.slots[k][leaf] = (layer.Before[leaf] + 63) / 64
			if k > 1 {
				p.slots[k][leaf] = p.offset[k-1][layer.Leaves[layer.Before[leaf]]]
			}
			p.offset[k][leaf] = sum
			sum += p.slots[k][leaf]
		}
	}
	p.cellBits = p.listCellBits()
	return p
}

// begin loads the targets that end in some of the leaves of a column, and counts them.
func (p *layerColumn) begin(leaves []space.Value) (count int) {
	p.lasts, p.end, p.row.cells = nil, 0, nil
	at := slices.IndexFunc(leaves, p.layer.Has)
	if at < 0 {
		return 0
	}
	p.firstLeaf = leaves[0]
	p.lasts = p.layer.Leaves[p.layer.Before[leaves[at]]:p.layer.Through[leaves[at]]]
	top := p.layer.Strength - 1
	size := 1
	if top > 0 {
		size = p.slots[top][p.lasts[0]]
	}
	p.words = resized(p.words, size*len(p.lasts))
	p.open = p.open[:0]
	for i := range p.lasts {
		p.open = append(p.open, p.words[i*size:][:size])
	}
	p.anyOpen = resized(p.anyOpen, size)
	p.eachSlot(make([]space.Value, top+1), func(_ int, number space.Tuple, used uint64) bool {
		var anyOpen uint64
		for i, last := range p.lasts {
			word := p.targets.Wanted.Word(number+p.layer.Offset[top][last]) & used
			p.open[i][p.end] = word
			anyOpen |= word
			count += bits.OnesCount64(word)
		}
		p.anyOpen[p.end] = anyOpen
		p.end++
		return true
	})
	return count
}

func resized(words []uint64, size int) []uint64 { return slices.Grow(words[:0], size)[:size] }

// eachSlot visits the slots in their order, with the middle leaves of each in tuple. visit gets the place of the
// first leaf that the slot has a bit for, the number of its tuple without the last leaf, and the bits in use.
func (p *layerColumn) eachSlot(tuple []space.Value, visit func(place int, number space.Tuple, used uint64) bool) {
	layer := p.layer
	var descend func(k, count int, number space.Tuple) bool
	descend = func(k, count int, number space.Tuple) bool {
		if k == 0 {
			for place := 0; place < count; place += 64 {
				if !visit(place, number+place, bitset.Low(count-place)) {
					return false
				}
			}
			return true
		}
		for _, leaf := range layer.Leaves[:count] {
			tuple[k] = leaf
			if !descend(k-1, layer.Before[leaf], number+layer.Offset[k][leaf]) {
				return false
			}
		}
		return true
	}
	if layer.Strength == 1 {
		visit(0, layer.Start, 1)
		return
	}
	descend(layer.Strength-2, layer.Before[p.lasts[0]], layer.Start)
}

func (p *layerColumn) eachUncovered(yield func([]space.Value) bool) bool {
	tuple := make([]space.Value, p.layer.Strength)
	for i, last := range p.lasts {
		open, slot, stopped := p.open[i], 0, false
		p.eachSlot(tuple, func(place int, _ space.Tuple, _ uint64) bool {
			for rest := open[slot]; rest != 0 && !stopped; rest = rest & (rest - 1) & open[slot] {
				tuple[0] = p.layer.Leaves[place+bits.TrailingZeros64(rest)]
				tuple[len(tuple)-1] = last
				stopped = !yield(tuple)
			}
			slot++
			return !stopped && slot < p.end
		})
		if stopped {
			return false
		}
	}
	return true
}

// addGains adds to the gain of each leaf of the column the open tuples that it forms with the cells.
func (p *layerColumn) addGains(gains []int, cells space.Row) {
	s := p.targets.Space
	masked := s.BadInput(cells) != 0
	if masked && slices.ContainsFunc(p.lasts, s.IsBadInput) {
		p.focus(cells, false)
		p.count(gains, s.IsBadInput)
		p.focus(cells, true)
		p.count(gains, func(last space.Value) bool { return !s.IsBadInput(last) })
		return
	}
	p.focus(cells, masked)
	p.count(gains, nil)
}

// count does the work of addGains for the leaves that it is to include, or for all.
func (p *layerColumn) count(gains []int, includes func(space.Value) bool) {
	for w, slots := range p.row.hits {
		for i := 0; i < len(p.lasts) && len(slots) > 0; i++ {
			if includes == nil || includes(p.lasts[i]) {
				gains[p.lasts[i]-p.firstLeaf] += countIn(p.open[i], slots, p.row.firsts[w])
			}
		}
	}
}

func countIn(open []uint64, slots []int, firsts uint64) (count int) {
	for _, slot := range slots {
		count += bits.OnesCount64(open[slot] & firsts)
	}
	return count
}

// renewEvery is after how many rows the hits of one are renewed in anyOpen.
const renewEvery = 8

// add covers the tuples that last forms with the cells, and counts those that were open.
func (p *layerColumn) add(cells space.Row, last space.Value) (count int) {
	if !p.layer.Has(last) {
		return 0
	}
	s := p.targets.Space
	p.focus(cells, s.BadInput(cells) != 0 && !s.IsBadInput(last))
	open := p.open[p.layer.Offset[0][last]-p.layer.Before[last]]
	p.adds++
	for w, slots := range p.row.hits {
		firsts := p.row.firsts[w]
		for _, slot := range slots {
			count += bits.OnesCount64(open[slot] & firsts)
			open[slot] &^= firsts
		}
		if p.adds%renewEvery == 0 {
			p.renew(slots)
		}
	}
	return count
}

func (p *layerColumn) renew(slots []int) {
	for _, slot := range slots {
		var anyOpen uint64
		for _, open := range p.open {
			anyOpen |= open[slot]
		}
		p.anyOpen[slot] = anyOpen
	}
	for p.end > 0 && p.anyOpen[p.end-1] == 0 {
		p.end--
	}
}
