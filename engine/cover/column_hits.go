package cover

import (
	"math/bits"
	"slices"

	"espalier/engine/space"
)

// rowHits has the slots of a [layerColumn] in which one row may have open tuples.
type rowHits struct {
	cells space.Row
	// masked says that only tuples with a bad input among the cells count.
	masked bool
	// firsts has a bit at the place of each leaf of the row. Where the tree has bad inputs, as many
	// words follow with only those. hits has the slots for each of these words.
	firsts []uint64
	hits   [][]int

	leaves []space.Value
	// seconds has what each leaf adds to the number of a slot as the second of a tuple. Those
	// from reach[w] on have earlier leaves in word w.
	seconds, reach []int
}

func newRowHits(s *space.Space, layer *space.Layer) rowHits {
	words := len(layer.Leaves)/64 + 1
	kinds := 1
	if s.BadInput(layer.Leaves) != 0 {
		kinds = 2
	}
	return rowHits{
		firsts: make([]uint64, kinds*words), hits: make([][]int, kinds*words), reach: make([]int, words),
		leaves: make([]space.Value, s.Width()), seconds: make([]int, s.Width()),
	}
}

// focus finds the hits of a row, unless it has them already.
func (p *layerColumn) focus(cells space.Row, masked bool) {
	row := &p.row
	if row.cells != nil && masked == row.masked && slices.Equal(cells, row.cells) {
		return
	}
	row.cells, row.masked = append(row.cells[:0], cells...), masked
	for w := range row.hits {
		row.hits[w] = row.hits[w][:0]
	}
	top := p.layer.Strength - 1
	switch {
	case p.end == 0, masked && (top == 0 || len(row.firsts) == len(row.reach)):
	case top == 0:
		row.firsts[0] = 1
		row.hits[0] = append(row.hits[0], 0)
	default:
		count := p.load(cells)
		if masked {
			p.loadBadInputs(row.leaves[:count])
		}
		p.walk(top-1, count, 0, p.end, masked)
	}
}

// cellBits is what a row's cell adds to its [rowHits]. It is zero for a cell that is no leaf of the layer,
// as a branch on that would be hard to predict.
type cellBits struct {
	bit                  uint64
	word, second, counts int
}

// listCellBits returns those of each value, and a last one for a free cell.
func (p *layerColumn) listCellBits() []cellBits {
	all := make([]cellBits, len(p.layer.Offset[0])+1)
	for place, leaf := range p.layer.Leaves {
		all[leaf] = cellBits{bit: 1 << (place & 63), word: place >> 6, counts: 1}
		if p.layer.Strength > 2 {
			all[leaf].second = p.offset[1][leaf]
		}
	}
	return all
}

// load lists the leaves of the row that may be in an open tuple, and counts them.
func (p *layerColumn) load(cells space.Row) (count int) {
	firsts, leaves, seconds, all := p.row.firsts, p.row.leaves, p.row.seconds, p.cellBits
	clear(firsts)
	for _, v := range cells {
		cell := &all[min(int(v), len(all)-1)]
		firsts[cell.word] |= cell.bit
		leaves[count], seconds[count] = v, cell.second
		count += cell.counts
	}
	if p.layer.Strength == 2 {
		return count
	}
	for highest := p.offset[p.layer.Strength-2]; count > 0 && highest[leaves[count-1]] >= p.end; {
		count--
	}
	inEarlierWords := 0
	for w := range p.row.reach {
		from := min(inEarlierWords, count)
		if from < count && p.slots[1][leaves[from]] <= w { // its column has the first leaf of this word
			from++
		}
		p.row.reach[w] = from
		inEarlierWords += bits.OnesCount64(firsts[w])
	}
	return count
}

func (p *layerColumn) loadBadInputs(leaves []space.Value) {
	for _, v := range leaves {
		if place := p.layer.Offset[0][v]; p.targets.Space.IsBadInput(v) {
			p.row.firsts[len(p.row.reach)+place>>6] |= 1 << (place & 63)
		}
	}
}

// walk finds the hits among the slots from start up to end. Their tuples take their leaves up to the k-th
// from the first count of the row.
func (p *layerColumn) walk(k, count, start, end int, masked bool) {
	row := &p.row
	switch {
	case k == 0:
		w := 0
		if masked {
			w = len(row.reach)
		}
		for i, anyOpen := range p.anyOpen[start:end] {
			if anyOpen&row.firsts[w+i] != 0 {
				row.hits[w+i] = append(row.hits[w+i], start+i)
			}
		}
	case k == 1 && !masked:
		for w := 0; w < len(row.reach) && row.reach[w] < count; w++ {
			row.hits[w] = appendHits(row.hits[w], p.anyOpen, start+w, row.seconds[row.reach[w]:count], row.firsts[w])
		}
	default:
		for i := k; i < count && start+p.offset[k][row.leaves[i]] < end; i++ {
			v := row.leaves[i]
			from := start + p.offset[k][v]
			p.walk(k-1, i, from, min(from+p.slots[k][v], end), masked && !p.targets.Space.IsBadInput(v))
		}
	}
}

// appendHits appends the slots, at some offsets from start, that share a bit with firsts.
func appendHits(hits []int, anyOpen []uint64, start int, offsets []int, firsts uint64) []int {
	count := len(hits)
	hits = slices.Grow(hits, len(offsets))[:count+len(offsets)]
	for _, offset := range offsets {
		hits[count] = start + offset
		shared := anyOpen[start+offset] & firsts
		count += int((shared | -shared) >> 63) // 1 unless it is zero; a branch would be hard to predict
	}
	return hits[:count]
}
