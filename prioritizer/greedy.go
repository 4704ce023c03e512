package prioritizer

import (
	"cmp"
	"container/heap"
	"context"
	"math/bits"
	"slices"
	"time"

	"espalier/engine/measure"
)

// greedy moves tests from waiting to placed. Of tests with the same gain, the earlier in waiting wins.
type greedy struct {
	ctx             context.Context
	tests           []measure.Trace
	placed, waiting Order
	progress        func(done float64)
	// durations, if set, has one for each test, and gains count per unit of time. Otherwise they count per state.
	durations []time.Duration
	// mostLooks, if set, is how many of the tests with the best old gains are compared for each place.
	mostLooks int
}

func newGreedy(ctx context.Context, tests []measure.Trace, start Order, options Options) *greedy {
	return &greedy{
		ctx:      ctx,
		tests:    tests,
		progress: options.Progress,
		placed:   slices.Clone(start[:options.Fixed]),
		waiting:  slices.Clone(start[options.Fixed:]),
	}
}

// counterFor returns a counter that has the placed tests.
func (g *greedy) counterFor(targets measure.Targets) measure.Counter {
	return g.addTests(targets.NewCounter(), g.placed)
}

func (g *greedy) addTests(counter measure.Counter, places Order) measure.Counter {
	for _, place := range places {
		if counter.Done() || g.ctx.Err() != nil {
			break
		}
		counter.Add(g.tests[place])
	}
	return counter
}

func (g *greedy) cost(place int) time.Duration {
	if g.durations == nil {
		return time.Duration(len(g.tests[place].Rows))
	}
	return g.durations[place]
}

// placeByGain places tests by their gain until none gains anything, and reports whether it placed any.
// Gains only fall, so a test needs a new look only when its old gain would make it the best.
func (g *greedy) placeByGain(counter measure.Counter) bool {
	before := len(g.placed)
	var queue candidateQueue
	for rank, place := range g.waiting {
		if g.ctx.Err() != nil {
			break
		}
		if gain := counter.Gain(g.tests[place]).Weight; gain > 0 {
			queue = append(queue, candidate{gain, g.cost(place), rank, before})
		}
	}
	heap.Init(&queue)
	taken := make([]bool, len(g.waiting))
	for !counter.Done() && g.ctx.Err() == nil {
		best := g.bestOf(&queue, counter, taken)
		if best.gain == 0 {
			break
		}
		counter.Add(g.tests[g.waiting[best.rank]])
		g.placed = append(g.placed, g.waiting[best.rank])
		taken[best.rank] = true
		if g.progress != nil {
			g.progress(float64(len(g.placed)) / float64(len(g.tests)))
		}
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

// bestOf returns the next test to place, or one without a gain. It drops those that are taken from the queue.
func (g *greedy) bestOf(queue *candidateQueue, counter measure.Counter, taken []bool) candidate {
	var best candidate
	for looks := 1; len(*queue) > 0 && g.ctx.Err() == nil; queue.fixTop() {
		switch top := &(*queue)[0]; {
		case taken[top.rank]:
			top.gain = 0
		case top.measuredAt == len(g.placed):
			return *top
		case g.mostLooks > 0 && looks > g.mostLooks && best.gain > 0:
			return best
		default:
			looks++
			top.gain = counter.Gain(g.tests[g.waiting[top.rank]]).Weight
			top.measuredAt = len(g.placed)
			if best.gain == 0 || top.beats(&best) {
				best = *top
			}
		}
	}
	return candidate{}
}

// maxRounds bounds how often coverage starts again. Each round looks at every waiting test,
// and the order of tests that repeat what was covered so many times matters little.
const maxRounds = 20

// placeInRounds places the waiting tests in rounds. Each round starts with nothing covered.
func (g *greedy) placeInRounds(targets measure.Targets, counter measure.Counter) {
	// All rounds together get half the work of one level, so a huge suite gets few or none.
	work := float64(targets.Space().Width()) * looks(0, len(g.waiting))
	if own := targets.Combinations(); own != nil && own.IsOfStrength() {
		work = levelWork(own.Space, own.Strength, 0, len(g.waiting))
	} else if own != nil {
		work = own.TuplesPerRow() * looks(0, len(g.waiting))
	}
	rounds := int(min(maxRounds, maxLevelWork/(1+2*work*g.meanStates())))
	for round := 0; round < rounds && len(g.waiting) > 1; round++ {
		counter.Reset()
		if !g.placeByGain(counter) {
			return
		}
	}
}

func (g *greedy) meanStates() float64 {
	return float64(measure.States(g.tests)) / float64(max(len(g.tests), 1))
}

func (g *greedy) finish() (Order, error) {
	return append(g.placed, g.waiting...), g.ctx.Err()
}

// candidate is the gain of a waiting test, as it was when measuredAt tests had been placed.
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

func (q *candidateQueue) Len() int           { return len(*q) }
func (q *candidateQueue) Swap(i, j int)      { (*q)[i], (*q)[j] = (*q)[j], (*q)[i] }
func (q *candidateQueue) Less(i, j int) bool { return (*q)[i].beats(&(*q)[j]) }

func (a *candidate) beats(b *candidate) bool {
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
