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
		ctx:      ctx,
		rows:     rows,
		progress: options.Progress,
		placed:   slices.Clone(start[:options.Fixed]),
		waiting:  slices.Clone(start[options.Fixed:]),
	}
}

// counterFor returns a counter that has the placed rows.
func (g *greedy) counterFor(targets *space.Targets) *cover.Counter {
	return g.addRows(cover.NewCounter(targets), g.placed)
}

func (g *greedy) addRows(counter *cover.Counter, places Order) *cover.Counter {
	for _, place := range places {
		if counter.Done() || g.ctx.Err() != nil {
			break
		}
		counter.Add(g.rows[place])
	}
	return counter
}

func (g *greedy) cost(place int) time.Duration {
	if g.durations == nil {
		return 1
	}
	return g.durations[place]
}

// placeByGain places rows by their gain until none gains anything, and reports whether it placed any.
// Gains only fall, so a row needs a new look only when its old gain would make it the best.
func (g *greedy) placeByGain(counter *cover.Counter) bool {
	before := len(g.placed)
	var queue candidateQueue
	for rank, place := range g.waiting {
		if g.ctx.Err() != nil {
			break
		}
		if gain := counter.Gain(g.rows[place]).Weight; gain > 0 {
			queue = append(queue, candidate{gain, g.cost(place), rank, before})
		}
	}
	heap.Init(&queue)
	taken := make([]bool, len(g.waiting))
	for len(queue) > 0 && !counter.Done() && g.ctx.Err() == nil {
		top := &queue[0]
		place := g.waiting[top.rank]
		if top.measuredAt == len(g.placed) {
			counter.Add(g.rows[place])
			g.placed = append(g.placed, place)
			taken[top.rank] = true
			top.gain = 0
			if g.progress != nil {
				g.progress(float64(len(g.placed)) / float64(len(g.rows)))
			}
		} else {
			top.gain = counter.Gain(g.rows[place]).Weight
			top.measuredAt = len(g.placed)
		}
		queue.fixTop()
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

// maxRounds bounds how often coverage starts again. Each round looks at every waiting row,
// and the order of rows that repeat what was covered so many times matters little.
const maxRounds = 20

// placeInRounds places the waiting rows in rounds. Each round starts with nothing covered.
func (g *greedy) placeInRounds(counter *cover.Counter) {
	// All rounds together get half the work of one level, so a huge suite gets few or none.
	work := counter.Targets.TuplesPerRow() * looks(0, len(g.waiting))
	if counter.Targets.IsOfStrength() {
		work = levelWork(counter.Targets.Space, counter.Targets.Strength, 0, len(g.waiting))
	}
	rounds := int(min(maxRounds, maxLevelWork/(1+2*work)))
	for round := 0; round < rounds && len(g.waiting) > 1; round++ {
		counter.Reset()
		if !g.placeByGain(counter) {
			return
		}
	}
}

func (g *greedy) finish() (Order, error) {
	return append(g.placed, g.waiting...), g.ctx.Err()
}

// candidate is the gain of a waiting row, as it was when measuredAt rows had been placed.
type candidate struct {
	gain             int64
	cost             time.Duration
	rank, measuredAt int
}

type candidateQueue []candidate

// fixTop restores the order after the top's gain has fallen, and drops it at zero.
func (q *candidateQueue) fixTop() {
	if last := len(*q) - 1; (*q)[0].gain == 0 {
		(*q)[0] = (*q)[last]
		*q = (*q)[:last]
	}
	if len(*q) > 0 {
		heap.Fix(q, 0)
	}
}

func (q *candidateQueue) Len() int      { return len(*q) }
func (q *candidateQueue) Swap(i, j int) { (*q)[i], (*q)[j] = (*q)[j], (*q)[i] }
func (q *candidateQueue) Less(i, j int) bool {
	a, b := &(*q)[i], &(*q)[j]
	if a.cost == b.cost {
		return a.gain > b.gain || a.gain == b.gain && a.rank < b.rank
	}
	aHigh, aLow := bits.Mul64(uint64(a.gain), uint64(b.cost))
	bHigh, bLow := bits.Mul64(uint64(b.gain), uint64(a.cost))
	return cmp.Or(cmp.Compare(bHigh, aHigh), cmp.Compare(bLow, aLow), cmp.Compare(a.rank, b.rank)) < 0
}

// Push and Pop complete [heap.Interface]. Init and Fix, which are all that is used, call neither.
func (q *candidateQueue) Push(any) {}
func (q *candidateQueue) Pop() any { return nil }
