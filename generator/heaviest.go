package generator

import (
	"cmp"
	"slices"

	"espalier/engine/cover"
	"espalier/engine/space"
)

// heaviest hands out the uncovered targets by falling weight; equal ones in the order of their numbers.
// Most targets are covered long before their turn, so it sorts only a batch at a time.
type heaviest struct {
	counter *cover.Counter
	batch   []space.Tuple
	cursor  space.Tuple // where weights are all equal
}

const (
	smallestBatch = 1024
	batchShare    = 32 // of the uncovered targets
)

// next returns the leaves of the heaviest uncovered target. There must be one.
func (h *heaviest) next() []space.Value {
	targets, open := h.counter.Targets, h.counter.Open
	if targets.Weights == nil {
		h.cursor = open.Next(h.cursor, targets.Size())
		return targets.Tuple(h.cursor)
	}
	for len(h.batch) > 0 && !open.Has(h.batch[0]) {
		h.batch = h.batch[1:]
	}
	if len(h.batch) == 0 {
		h.refill()
	}
	return targets.Tuple(h.batch[0])
}

func (h *heaviest) refill() {
	targets := h.counter.Targets
	size := max(smallestBatch, (targets.Count-h.counter.Covered.Count)/batchShare)
	var lightest int64
	trim := func() {
		slices.SortFunc(h.batch, func(a, b space.Tuple) int {
			return cmp.Or(cmp.Compare(targets.Weights[b], targets.Weights[a]), cmp.Compare(a, b))
		})
		h.batch = h.batch[:min(size, len(h.batch))]
		lightest = targets.Weights[h.batch[len(h.batch)-1]]
	}
	for number := range h.counter.Open.Range(0, targets.Size()) {
		if targets.Weights[number] > lightest {
			h.batch = append(h.batch, number)
			if len(h.batch) == 2*size {
				trim()
			}
		}
	}
	trim()
}
