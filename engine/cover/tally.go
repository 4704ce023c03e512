package cover

import (
	"context"
	"slices"

	"espalier/engine/space"
)

// Tally is a grid that knows how often each target is covered, and so what a change would lose.
// Each target has an urgency, which starts at 1 and which the search may raise.
type Tally struct {
	Grid
	// Gaps lists the uncovered targets.
	Gaps []Gap

	// wide, if there is one, looks after the first layer, and holders after the tuples from counted on.
	wide    *comparer
	counted uint32
	// holders has, for each tuple, the count of its rows in the low half and their sum in the
	// high half, which is the row itself when there is one. Non-targets start at a count of 2.
	holders []uint32
	raised  []uint16 // by tuple: its urgency less 1
	losses  []int64  // by cell
	near    nearGains
}

// MaxUrgency is the highest urgency that a target may have.
const MaxUrgency = 1 << 16

// MaxGapSize is the most leaves that the targets of a [Tally] may have.
const MaxGapSize = 10

// Gap is an uncovered target.
type Gap struct {
	Urgency int32
	number  uint32
	size    int32
	leaves  [MaxGapSize]space.Value
}

// Leaves returns the leaves of the target, in no order.
func (g *Gap) Leaves() []space.Value { return g.leaves[:g.size] }

// isWide reports whether comparing so many rows is much quicker than counting the tuples of the first layer.
func isWide(targets *space.Targets, rows int) bool {
	if len(targets.Layers) == 0 || targets.Layers[0].Strength < 3 {
		return false
	}
	layer := targets.Layers[0]
	return comparingSteps(layer, rows) < stepsPerTuple*space.Binomial(layer.Width()-1, layer.Strength-1)/2
}

// TallyCost estimates what a tally of so many rows takes to set up.
func TallyCost(targets *space.Targets, rows int) Cost {
	const countBytes, urgencyBytes = 4, 2
	cost := gridCost(targets, rows, countBytes+urgencyBytes)
	if isWide(targets, rows) {
		layer := targets.Layers[0]
		cost.Bytes -= float64(countBytes * layer.End)
		counting := stepsPerLoadedTuple * space.Binomial(layer.Width(), layer.Strength)
		comparing := comparingSteps(layer, rows) * float64(layer.Width()) / 2
		cost.Steps += float64(float64(rows) * (comparing - float64(counting)))
	}
	return cost
}

// NewTally returns a tally of finished rows that cover all targets.
func NewTally(ctx context.Context, targets *space.Targets, rows []space.Row) (*Tally, error) {
	return newTally(ctx, targets, rows, isWide(targets, len(rows)))
}

func newTally(ctx context.Context, targets *space.Targets, rows []space.Row, wide bool) (*Tally, error) {
	size := targets.Size() + 1
	t := &Tally{
		Grid:   newGrid(targets, rows),
		raised: make([]uint16, size),
		losses: make([]int64, len(rows)*targets.Space.Width()),
	}
	if wide {
		t.wide = newComparer(&t.Grid, targets.Layers[0])
		t.counted = uint32(targets.Layers[0].End)
		t.byLayer = t.byLayer[1:]
		t.compareAll(ctx)
	}
	t.holders = make([]uint32, size-int(t.counted))
	t.countAll(ctx)
	return t, ctx.Err()
}

func (t *Tally) compareAll(ctx context.Context) {
	for r := 0; r < len(t.Rows) && ctx.Err() == nil; r++ {
		for c, v := range t.Rows[r] {
			t.wide.eachScarce(r, space.Column(c), space.Column(c), v, func(tuple []space.Value, other int) {
				if other == noRow && t.Targets.Wanted.Has(t.wide.layer.Number(tuple)) {
					t.addLossOf(r, tuple, 1)
				}
			})
		}
	}
}

func (t *Tally) countAll(ctx context.Context) {
	for at := range t.holders {
		if !t.Targets.Wanted.Has(at + int(t.counted)) {
			t.holders[at] = 2
		}
	}
	for c := range space.Column(t.space.Width()) { // the tuples that end in one column lie together in memory
		t.eachEndingIn(ctx, c, func(r int, _ *cellTuples, numbers []uint32) {
			for _, number := range numbers {
				t.holders[number-t.counted] += holder(r)
			}
		})
		t.eachEndingIn(ctx, c, func(r int, f *cellTuples, numbers []uint32) {
			for i, number := range numbers {
				if t.holders[number-t.counted] == holder(r) && number != f.nothing {
					t.addLoss(r, c, f, i, 1)
				}
			}
		})
	}
}

func holder(r int) uint32 { return uint32(r)<<16 | 1 }

func (g *Grid) eachEndingIn(ctx context.Context, c space.Column, visit func(r int, f *cellTuples, numbers []uint32)) {
	for r := range g.Rows {
		if ctx.Err() != nil {
			return
		}
		g.focus(r, c, int(c))
		for i := range g.byLayer {
			numbers := g.byLayer[i].through(g.Rows[r][c])
			g.Steps += len(numbers)
			visit(r, &g.byLayer[i], numbers)
		}
	}
}

// Losses returns, for each cell of a row, the urgency of the targets through it that no other row covers.
func (t *Tally) Losses(r int) []int64 {
	width := t.space.Width()
	return t.losses[r*width : (r+1)*width]
}

func (t *Tally) addLoss(r int, c space.Column, f *cellTuples, i int, amount int64) {
	losses := t.Losses(r)
	losses[c] += amount
	for _, place := range f.partners(i) {
		losses[t.space.ColumnOf(f.others[place])] += amount
	}
	t.Steps += stepsPerLossUpdate
}

func (t *Tally) addLossOf(r int, tuple []space.Value, amount int64) {
	losses := t.Losses(r)
	for _, leaf := range tuple {
		losses[t.space.ColumnOf(leaf)] += amount
	}
}

func (t *Tally) urgency(number uint32) int64 { return 1 + int64(t.raised[number]) }

// openGap lists a target as a gap, and returns the room for its leaves.
func (t *Tally) openGap(number uint32, size int) []space.Value {
	t.Gaps = append(t.Gaps, Gap{Urgency: int32(t.urgency(number)), number: number, size: int32(size)})
	return t.Gaps[len(t.Gaps)-1].Leaves()
}

func (t *Tally) closeGap(number uint32) {
	at := 0
	for t.Gaps[at].number != number {
		at++
	}
	t.Steps += at
	t.raised[number] = uint16(t.Gaps[at].Urgency - 1)
	last := len(t.Gaps) - 1
	t.Gaps[at] = t.Gaps[last]
	t.Gaps = t.Gaps[:last]
}

// Set changes one cell. The row must keep its bad-input class, and be valid again before it is copied.
func (t *Tally) Set(r int, c space.Column, v space.Value) {
	t.focus(r, c, t.space.Width())
	for i := range t.byLayer {
		f := &t.byLayer[i]
		t.gain(r, c, f, v)
		t.lose(r, c, f, t.Rows[r][c])
	}
	if t.wide != nil {
		t.compare(r, c, v, +1)
		t.compare(r, c, t.Rows[r][c], -1)
		t.wide.write(r, c, v)
	}
	t.write(r, c, v)
}

// compare notes that a cell gains a value, or loses it if the sign is negative.
func (t *Tally) compare(r int, c space.Column, v space.Value, sign int64) {
	t.wide.eachScarce(r, c, 0, v, func(tuple []space.Value, other int) {
		number := uint32(t.wide.layer.Number(tuple))
		switch {
		case !t.Targets.Wanted.Has(int(number)):
		case other != noRow:
			t.addLossOf(other, tuple, -sign*t.urgency(number))
		case sign > 0:
			t.closeGap(number)
			t.addLossOf(r, tuple, t.urgency(number))
		default:
			copy(t.openGap(number, len(tuple)), tuple)
			t.addLossOf(r, tuple, -t.urgency(number))
		}
	})
}

func (t *Tally) gain(r int, c space.Column, f *cellTuples, v space.Value) {
	holders, counted := t.holders, t.counted
	own := holder(r)
	numbers := f.through(v)
	t.Steps += stepsPerTuple * len(numbers)
	for i, number := range numbers {
		before := holders[number-counted]
		holders[number-counted] = before + own
		if uint16(before) > 1 {
			continue
		}
		switch {
		case number == f.nothing:
		case uint16(before) == 1:
			t.addLoss(int(before>>16), c, f, i, -t.urgency(number))
		default:
			t.closeGap(number)
			t.addLoss(r, c, f, i, t.urgency(number))
		}
	}
}

func (t *Tally) lose(r int, c space.Column, f *cellTuples, v space.Value) {
	holders, counted := t.holders, t.counted
	own := holder(r)
	numbers := f.through(v)
	t.Steps += stepsPerTuple * len(numbers)
	for i, number := range numbers {
		after := holders[number-counted] - own
		holders[number-counted] = after
		if uint16(after) > 1 {
			continue
		}
		switch {
		case number == f.nothing:
		case uint16(after) == 1:
			t.addLoss(int(after>>16), c, f, i, t.urgency(number))
		default:
			leaves := t.openGap(number, f.size+1)
			leaves[f.size] = v
			for k, place := range f.partners(i) {
				leaves[k] = f.others[place]
			}
			t.addLoss(r, c, f, i, -t.urgency(number))
		}
	}
}

// Replace puts another row in the place of row r. One that is free throughout removes it.
func (t *Tally) Replace(r int, row space.Row) {
	if badInput := t.space.BadInput(row); badInput != t.badInputs[r] {
		t.rewrite(r, t.space.NewRow())
		t.setBadInput(r, badInput)
	}
	t.rewrite(r, row)
}

func (t *Tally) rewrite(r int, row space.Row) {
	for c, v := range slices.Backward(row) {
		if t.Rows[r][c] != v {
			t.Set(r, space.Column(c), v)
		}
	}
}
