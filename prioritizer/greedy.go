package prioritizer

import (
	"container/heap"
	"context"

	"espalier/tree/cover"
	"espalier/tree/space"
)

// greedy moves rows from waiting to placed. Of rows with the same gain, the earlier in waiting wins.
type greedy struct {
	ctx             context.Context
	rows            []space.Row
	placed, waiting Order
	progress        func(done float64)
}

// drain places rows by their gain until none gains anything, and reports whether it placed any.
// Gains only fall, so a row needs a new look only when its old gain would make it the best.
func (g *greedy) drain(counter *cover.Counter) bool {
	before := len(g.placed)
	var queue bidQueue
	for rank := 0; rank < len(g.waiting) && g.ctx.Err() == nil; rank++ {
		if gain := counter.Gain(g.rows[g.waiting[rank]]).Weight; gain > 0 {
			queue = append(queue, bid{gain, rank, before})
		}
	}
	heap.Init(&queue)
	taken := make([]bool, len(g.waiting))
	for len(queue) > 0 && !counter.Done() && g.ctx.Err() == nil {
		top := &queue[0]
		place := g.waiting[top.rank]
		if top.madeAt == len(g.placed) {
			counter.Add(g.rows[place])
			g.placed, taken[top.rank], top.gain = append(g.placed, place), true, 0
			if g.progress != nil {
				g.progress(float64(len(g.placed)) / float64(len(g.rows)))
			}
		} else {
			top.gain, top.madeAt = counter.Gain(g.rows[place]).Weight, len(g.placed)
		}
		queue.settleTop()
	}
	left := g.waiting[:0]
	for rank, place := range g.waiting {
		if !taken[rank] {
			left = append(left, place)
		}
	}
	g.waiting = left
	return len(g.placed) > before
}

// maxRounds bounds how often coverage starts afresh. Each round looks at every waiting row,
// and the order of rows that repeat what was covered so many times matters little.
const maxRounds = 20

func (g *greedy) drainAfresh(counter *cover.Counter) {
	for round := 0; round < maxRounds && len(g.waiting) > 1; round++ {
		if counter.Reset(); !g.drain(counter) {
			return
		}
	}
}

func (g *greedy) finish() (Order, error) {
	return append(g.placed, g.waiting...), g.ctx.Err()
}

// bid is the gain of a waiting row, as it was when madeAt rows had been placed.
type bid struct {
	gain         int64
	rank, madeAt int
}

type bidQueue []bid

// settleTop restores the order after the top's gain has fallen, and drops it at zero.
func (q *bidQueue) settleTop() {
	if last := len(*q) - 1; (*q)[0].gain == 0 {
		(*q)[0], *q = (*q)[last], (*q)[:last]
	}
	if len(*q) > 0 {
		heap.Fix(q, 0)
	}
}

func (q *bidQueue) Len() int      { return len(*q) }
func (q *bidQueue) Swap(i, j int) { (*q)[i], (*q)[j] = (*q)[j], (*q)[i] }
func (q *bidQueue) Less(i, j int) bool {
	a, b := &(*q)[i], &(*q)[j]
	return a.gain > b.gain || a.gain == b.gain && a.rank < b.rank
}

// Push and Pop complete [heap.Interface]. Init and Fix, which are all that is used, call neither.
func (q *bidQueue) Push(any) {}
func (q *bidQueue) Pop() any { return nil }
