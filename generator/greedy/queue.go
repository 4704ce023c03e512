package greedy

import (
	"cmp"
	"slices"

	"espalier/engine/cover"
	"espalier/engine/space"
)

// targetQueue gives the uncovered targets by falling weight, and equal ones by their numbers.
// Most targets are covered long before their turn, so it sorts only a batch at a time.
type targetQueue struct {
	counter *cover.Counter
	batch   []space.Tuple
	cursor  space.Tuple // where weights are all equal
}

// A batch is a part of the uncovered targets, so that the passes over all targets are few.
const (
	smallestBatch = 1024
	batchDivisor  = 32
)

// next returns the leaves of the heaviest uncovered target. There must be one.
func (q *targetQueue) next() []space.Value {
	targets := q.counter.Targets
	open := q.counter.Open
	if targets.Weights == nil {
		q.cursor = open.Next(q.cursor, targets.Size())
		return targets.Tuple(q.cursor)
	}
	for len(q.batch) > 0 && !open.Has(q.batch[0]) {
		q.batch = q.batch[1:]
	}
	if len(q.batch) == 0 {
		q.refill()
	}
	return targets.Tuple(q.batch[0])
}

func (q *targetQueue) refill() {
	targets := q.counter.Targets
	size := max(smallestBatch, (targets.Count-q.counter.Covered.Count)/batchDivisor)
	var lightest int64
	trim := func() {
		slices.SortFunc(q.batch, func(a, b space.Tuple) int {
			return cmp.Or(cmp.Compare(targets.Weights[b], targets.Weights[a]), cmp.Compare(a, b))
		})
		q.batch = q.batch[:min(size, len(q.batch))]
		lightest = targets.Weights[q.batch[len(q.batch)-1]]
	}
	for number := range q.counter.Open.Range(0, targets.Size()) {
		if targets.Weights[number] > lightest {
			q.batch = append(q.batch, number)
			if len(q.batch) == 2*size {
				trim()
			}
		}
	}
	trim()
}
