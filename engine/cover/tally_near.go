package cover

import (
	"math/bits"

	"espalier/engine/space"
)

// nearGains is the room of [Tally.NearGains].
type nearGains struct {
	gains []int64 // by row
	// lacking has, for each leaf of the tuple, the rows that lack only that one. Empty words are left out.
	lacking [MaxGapSize][]word
	places  []uint8 // by value: 1 more than its place in the tuple, or 0
}

// NearGains returns, by row, the urgency of the gaps that each near row of a tuple would close with the
// leaf that it lacks. The entries of other rows mean nothing. The next call overwrites them.
func (t *Tally) NearGains(tuple []space.Value, near []Near) []int64 {
	n := &t.near
	if n.gains == nil {
		n.gains, n.places = make([]int64, len(t.Rows)), make([]uint8, t.space.ValueCount())
	}
	for k, leaf := range tuple {
		n.lacking[k] = n.lacking[k][:0]
		n.places[leaf] = uint8(k + 1)
	}
	for _, row := range near {
		n.gains[row.Row] = 0
		words := n.lacking[row.Lacks]
		if len(words) == 0 || words[len(words)-1].start != row.Row/64 {
			words = append(words, word{start: row.Row / 64})
			n.lacking[row.Lacks] = words
		}
		words[len(words)-1].bits |= 1 << (row.Row % 64)
	}
	for i := range t.Gaps {
		for _, leaf := range t.Gaps[i].Leaves() {
			if place := n.places[leaf]; place != 0 {
				t.credit(&t.Gaps[i], leaf, n.lacking[place-1])
			}
		}
	}
	for _, leaf := range tuple {
		n.places[leaf] = 0
	}
	t.Steps += stepsPerGapLeaf * len(tuple) * len(t.Gaps)
	return n.gains
}

// credit adds the urgency of a gap to the gain of those of some rows that hold all its leaves but one.
func (t *Tally) credit(gap *Gap, but space.Value, rows []word) {
	for _, w := range rows {
		for _, leaf := range gap.Leaves() {
			if leaf != but {
				w.bits &= t.holding[int(leaf)*t.words+w.start]
			}
		}
		for ; w.bits != 0; w.bits &= w.bits - 1 {
			t.near.gains[w.start*64+bits.TrailingZeros64(w.bits)] += int64(gap.Urgency)
		}
	}
	t.Steps += stepsPerSharedGap + stepsPerSharedWord*len(rows)
}
