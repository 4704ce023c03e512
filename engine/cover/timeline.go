package cover

import (
	"context"
	"math/bits"
	"slices"

	"espalier/engine/space"
)

// TimelineCost estimates what a timeline of so many rows takes to set up.
func TimelineCost(targets *space.Targets, rows int) Cost {
	const bytesPerTuple = 12
	return gridCost(targets, rows, bytesPerTuple)
}

// Timeline is a grid whose order matters. It knows the first row that covers each target, and
// so how a change alters the cost: the sum, over the targets, of weight times the delay of that row.
type Timeline struct {
	Grid
	// Delays has one for each row, rising, and then one for targets that no row covers.
	// Those also cost Penalty times their urgency, whatever their weight. The search sets both.
	Delays  []int64
	Penalty int64
	// Gains has what each row is the first to cover, and then what none covers, in the targets' weights.
	Gains []Gain
	// Unit is how much of the targets' weight counts as 1 in the cost.
	Unit int64

	tuples []timedTuple
	// gaps has every uncovered target, and may still have some that were.
	gaps []uint32
}

type timedTuple struct {
	weight int32 // zero if it is no target
	first  uint16
	// urgency is twice the number of penalties that it costs while uncovered, plus listed if gaps has it.
	urgency uint16
}

const (
	// never is the first row of a target that no row covers.
	never  = 1<<16 - 1
	listed = 1
)

// weightBits is the precision of the heaviest target's weight in the cost.
const weightBits = 20

// NewTimeline returns a timeline of finished rows. If the context ends, it is of no use.
func NewTimeline(ctx context.Context, targets *space.Targets, rows []space.Row) *Timeline {
	t := &Timeline{
		Grid:   newGrid(targets, rows),
		tuples: make([]timedTuple, targets.Size()+1),
		Delays: make([]int64, len(rows)+1),
		Gains:  make([]Gain, len(rows)+1),
		Unit:   1,
	}
	if targets.Weights != nil {
		for number := range targets.Wanted.Range(0, targets.Size()) {
			t.Unit = max(t.Unit, targets.Weights[number]>>weightBits)
		}
	}
	for number := range targets.Wanted.Range(0, targets.Size()) {
		t.tuples[number] = timedTuple{weight: int32(max(1, targets.Weight(number)/t.Unit)), first: never, urgency: 2}
	}
	t.Gains[len(rows)] = Gain{targets.Count, targets.Total}
	for c := range space.Column(targets.Space.Width()) {
		t.eachEndingIn(ctx, c, func(r int, _ *cellTuples, numbers []uint32) { t.claim(r, numbers) })
	}
	for number := range targets.Wanted.Range(0, targets.Size()) {
		t.setFirst(uint32(number), t.firstOf(t.tuples[number]))
	}
	t.Steps += stepsPerSetupTuple * targets.Size()
	return t
}

// Uncovered returns what no row covers.
func (t *Timeline) Uncovered() Gain { return t.Gains[len(t.Rows)] }

func (t *Timeline) firstOf(tuple timedTuple) int { return min(int(tuple.first), len(t.Rows)) }

func (t *Timeline) setFirst(number uint32, first int) {
	tuple := &t.tuples[number]
	weight := t.Targets.Weight(int(number))
	from := &t.Gains[t.firstOf(*tuple)]
	to := &t.Gains[first]
	from.Count--
	from.Weight -= weight
	to.Count++
	to.Weight += weight
	tuple.first = uint16(first)
	if first == len(t.Rows) {
		tuple.first = never
		if tuple.urgency&listed == 0 {
			t.gaps = append(t.gaps, number)
			tuple.urgency |= listed
		}
	}
}

// claim makes row r the first of those of the tuples that had a later one.
func (t *Timeline) claim(r int, numbers []uint32) {
	for _, number := range numbers {
		if int(t.tuples[number].first) > r {
			t.setFirst(number, r)
			t.Steps += stepsPerClaim
		}
	}
}

// Gap returns an uncovered target, chosen by a function like rand.IntN. There must be one.
// With raiseUrgency, it costs one more penalty from now on.
func (t *Timeline) Gap(pick func(n int) int, raiseUrgency bool) []space.Value {
	for {
		at := pick(len(t.gaps))
		number := t.gaps[at]
		t.Steps += stepsPerGap
		if t.tuples[number].first == never {
			if urgency := &t.tuples[number].urgency; raiseUrgency && *urgency < never-1 {
				*urgency += 2
			}
			return t.Targets.Tuple(int(number))
		}
		t.tuples[number].urgency &^= listed
		last := len(t.gaps) - 1
		t.gaps[at] = t.gaps[last]
		t.gaps = t.gaps[:last]
	}
}

// next returns the first row after r that covers tuple i of those through v, or one past the last.
func (t *Timeline) next(r int, f *cellTuples, i int, v space.Value) int {
	partners := f.partners(i)
	t.Steps += stepsPerNextRow
	// A row with a bad input covers only tuples with a bad input, and any row that holds such a tuple counts.
	onlyClean := !f.masked
	later := ^uint64(1) << (r & 63)
	for at := r >> 6; at < t.words; at++ {
		rows := t.holding[int(v)*t.words+at] & later
		if onlyClean {
			rows &= t.clean[at]
		}
		for _, place := range partners {
			rows &= t.holding[int(f.others[place])*t.words+at]
		}
		if rows != 0 {
			return at*64 + bits.TrailingZeros64(rows)
		}
		later = ^uint64(0)
		t.Steps += stepsPerNextRowWord
	}
	return len(t.Rows)
}

// Loss returns by how much the cost would rise if a cell were free. It also chooses the cell for Profit.
func (t *Timeline) Loss(r int, c space.Column) int64 {
	t.focus(r, c, t.space.Width())
	var loss int64
	v := t.Rows[r][c]
	own := t.Delays[r]
	for k := range t.byLayer {
		f := &t.byLayer[k]
		numbers := f.through(v)
		t.Steps += stepsPerTuple * len(numbers)
		for i, number := range numbers {
			if tuple := t.tuples[number]; int(tuple.first) == r && tuple.weight != 0 {
				next := t.next(r, f, i, v)
				loss += int64(tuple.weight) * (t.Delays[next] - own)
				if next == len(t.Rows) {
					loss += t.Penalty * int64(tuple.urgency>>1)
				}
			}
		}
	}
	return loss
}

// Profit returns by how much the cost would fall if the cell of the last Loss, in row r, then took another value.
func (t *Timeline) Profit(r int, v space.Value) int64 {
	var profit, gaps int64
	delays := t.Delays
	last := len(t.Rows)
	own := delays[r]
	for k := range t.byLayer {
		numbers := t.byLayer[k].through(v)
		t.Steps += stepsPerProfit + stepsPerTuple*len(numbers)
		for _, number := range numbers {
			tuple := t.tuples[number]
			profit += int64(tuple.weight) * max(0, delays[min(int(tuple.first), last)]-own)
			// Only the value never carries into bit 16, which spares this loop a branch.
			gaps += (int64(tuple.first) + 1) >> 16 * int64(tuple.urgency>>1)
		}
	}
	return profit + gaps*t.Penalty
}

// Set changes one cell. The row must keep its bad-input class, and be valid again before it is copied.
func (t *Timeline) Set(r int, c space.Column, v space.Value) {
	t.focus(r, c, t.space.Width())
	old := t.Rows[r][c]
	for k := range t.byLayer {
		f := &t.byLayer[k]
		numbers := f.through(old)
		for i, number := range numbers {
			if tuple := t.tuples[number]; int(tuple.first) == r && tuple.weight != 0 {
				t.setFirst(number, t.next(r, f, i, old))
			}
		}
		t.Steps += stepsPerChangedTuple * len(numbers)
		t.claim(r, f.through(v))
	}
	t.write(r, c, v)
}

// DropLast removes the last row. The caller then renews Delays.
func (t *Timeline) DropLast() {
	last := len(t.Rows) - 1
	for c := range slices.Backward(t.Rows[last]) {
		t.Set(last, space.Column(c), space.Free)
	}
	t.Gains[last] = t.Gains[last+1]
	t.Rows = t.Rows[:last]
	t.Gains = t.Gains[:last+1]
	t.Delays = t.Delays[:last+1]
}
