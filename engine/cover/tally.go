package cover

import (
	"context"
	"slices"

	"espalier/engine/space"
)

// TallyBytes is the memory that a [Tally] needs for each tuple.
const TallyBytes = 8

// Tally is a grid that knows how often each target is covered, and so what a change would lose.
// Each target has an urgency, which starts at 1 and which the search may raise.
type Tally struct {
	Grid
	// Gaps lists the uncovered targets.
	Gaps []Gap

	// holders has, for each tuple, the count of its rows in the low half and their sum in the
	// high half, which is the row itself when there is one. Non-targets start at a count of 2.
	holders []uint32
	raised  []int32 // by tuple: its urgency less 1
	losses  []int64 // by cell
}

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

// NewTally returns a tally of finished rows that cover all targets.
func NewTally(ctx context.Context, targets *space.Targets, rows []space.Row) (*Tally, error) {
	size := targets.Size() + 1
	width := targets.Space.Width()
	t := &Tally{
		Grid:    newGrid(targets, rows),
		holders: make([]uint32, size),
		raised:  make([]int32, size),
		losses:  make([]int64, len(rows)*width),
	}
	for number := range t.holders {
		if !targets.Wanted.Has(number) {
			t.holders[number] = 2
		}
	}
	for c := range space.Column(width) { // the tuples that end in one column lie together in memory
		t.eachEndingIn(ctx, c, func(r int, _ *cellTuples, numbers []uint32) {
			for _, number := range numbers {
				t.holders[number] += holder(r)
			}
		})
		t.eachEndingIn(ctx, c, func(r int, f *cellTuples, numbers []uint32) {
			for i, number := range numbers {
				if t.holders[number] == holder(r) && number != f.nothing {
					t.addLoss(r, c, f, i, 1)
				}
			}
		})
	}
	return t, ctx.Err()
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

func (t *Tally) gapOf(number uint32) int {
	at := 0
	for t.Gaps[at].number != number {
		at++
	}
	t.Steps += at
	return at
}

// Set changes one cell. The row must keep its bad-input class, and be valid again before it is copied.
func (t *Tally) Set(r int, c space.Column, v space.Value) {
	t.focus(r, c, t.space.Width())
	for i := range t.byLayer {
		f := &t.byLayer[i]
		t.gain(r, c, f, v)
		t.lose(r, c, f, t.Rows[r][c])
	}
	t.write(r, c, v)
}

func (t *Tally) gain(r int, c space.Column, f *cellTuples, v space.Value) {
	holders := t.holders
	own := holder(r)
	numbers := f.through(v)
	t.Steps += stepsPerTuple * len(numbers)
	for i, number := range numbers {
		before := holders[number]
		holders[number] = before + own
		if uint16(before) > 1 {
			continue
		}
		switch {
		case number == f.nothing:
		case uint16(before) == 1:
			t.addLoss(int(before>>16), c, f, i, -1-int64(t.raised[number]))
		default:
			at := t.gapOf(number)
			t.raised[number] = t.Gaps[at].Urgency - 1
			t.addLoss(r, c, f, i, int64(t.Gaps[at].Urgency))
			last := len(t.Gaps) - 1
			t.Gaps[at] = t.Gaps[last]
			t.Gaps = t.Gaps[:last]
		}
	}
}

func (t *Tally) lose(r int, c space.Column, f *cellTuples, v space.Value) {
	holders := t.holders
	own := holder(r)
	numbers := f.through(v)
	t.Steps += stepsPerTuple * len(numbers)
	for i, number := range numbers {
		after := holders[number] - own
		holders[number] = after
		if uint16(after) > 1 {
			continue
		}
		switch {
		case number == f.nothing:
		case uint16(after) == 1:
			t.addLoss(int(after>>16), c, f, i, 1+int64(t.raised[number]))
		default:
			gap := Gap{Urgency: 1 + t.raised[number], number: number, size: int32(f.size + 1)}
			gap.leaves[f.size] = v
			for k, place := range f.partners(i) {
				gap.leaves[k] = f.others[place]
			}
			t.addLoss(r, c, f, i, -int64(gap.Urgency))
			t.Gaps = append(t.Gaps, gap)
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
