package prioritizer

import (
	"cmp"
	"container/heap"
	"context"
	"math/bits"
	"slices"
	"time"

	"espalier/engine/cover"
	"espalier/engine/space"
)

// greedy moves rows from waiting to placed. Of rows with the same gain, the earlier in waiting wins.
type greedy struct {
	ctx             context.Context
	rows            []space.Row
	placed, waiting Order
	progress        func(done float64)
	// durations, if set, has one for each row, and gains count per unit of time.
	durations []time.Duration
}

func newGreedy(ctx context.Context, rows []space.Row, start Order, options Options) *greedy {
	return &greedy{
		ctx: ctx, rows: rows, progress: options.Progress,
		placed: slices.Clone(start[:options.Fixed]), waiting: slices.Clone(start[options.Fixed:]),
	}
}

// counterFor returns a counter that has the placed rows.
func (g *greedy) counterFor(targets *space.Targets) *cover.Counter {
	return g.covering(cover.NewCounter(targets), g.placed)
}

func (g *greedy) covering(counter *cover.Counter, places Order) *cover.Counter {
	for i := 0; i < len(places) && !counter.Done() && g.ctx.Err() == nil; i++ {
		counter.Add(g.rows[places[i]])
	}
	return counter
}

func (g *greedy) cost(place int) time.Duration {
	if g.durations == nil {
		return 1
	}
	return g.durations[place]
}

// drain places rows by their gain until none gains anything, and reports whether it placed any.
// Gains only fall, so a row needs a new look only when its old gain would make it the best.
func (g *greedy) drain(counter *cover.Counter) bool {
	before := len(g.placed)
	var queue bidQueue
	for rank := 0; rank < len(g.waiting) && g.ctx.Err() == nil; rank++ {
		if gain := counter.Gain(g.rows[g.waiting[rank]]).Weight; gain > 0 {
			queue = append(queue, bid{gain, g.cost(g.waiting[rank]), rank, before})
		}
	}
	heap.Init(&queue)
	taken := make([]bool, len(g.waiting))
	for len(queue) > 0 && !counter.Done() && g.ctx.Err() == nil {
		top := &queue[0]
		place := g.waiting[top.rank]
		if top.madeAt == len(g.placed) {
			counter.Add(g.rows[place])
			g.placed = append(g.placed, place)
			taken[top.rank] = true
			top.gain = 0
			if g.progress != nil {
				g.progress(float64(len(g.placed)) / float64(len(g.rows)))
			}
		} else {
			top.gain = counter.Gain(g.rows[place]).Weight
			top.madeAt = len(g.placed)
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
	// All rounds together get half the work of one level, so a huge suite gets few or none.
	rounds := int(min(maxRounds, maxLevelWork/(1+2*levelWork(counter.Targets.Space, counter.Targets.Strength, 0, len(g.waiting)))))
	for round := 0; round < rounds && len(g.waiting) > 1; round++ {
		counter.Reset()
		if !g.drain(counter) {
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
	cost         time.Duration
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
	if a.cost == b.cost {
		return a.gain > b.gain || a.gain == b.gain && a.rank < b.rank
	}
	aHigh, aLow := bits.Mul64(uint64(a.gain), uint64(b.cost))
	bHigh, bLow := bits.Mul64(uint64(b.gain), uint64(a.cost))
	return cmp.Or(cmp.Compare(bHigh, aHigh), cmp.Compare(bLow, aLow), cmp.Compare(a.rank, b.rank)) < 0
}

// Push and Pop complete [heap.Interface]. Init and Fix, which are all that is used, call neither.
func (q *bidQueue) Push(any) {}
func (q *bidQueue) Pop() any { return nil }
