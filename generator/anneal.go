package generator

import (
	"math/bits"
	"math/rand/v2"
	"slices"

	"espalier/engine/cover"
	"espalier/engine/space"
)

// tolerated draws how much worse a move may make things: more than x with a chance that halves
// for each further heat in x. It needs no logarithm, whose last digit differs between processors.
func tolerated(heat int64, random *rand.Rand) int64 {
	draw := random.Uint64()
	return heat*int64(bits.TrailingZeros64(draw)) + heat*int64(draw>>56)>>8
}

// annealer lowers the cost of a timeline by simulated annealing.
type annealer struct {
	mender
	line *cover.Timeline
	heat []int64 // by row
	// frontLoaded spends more moves on the first rows.
	frontLoaded bool

	near []cover.Near
	undo space.Row
}

func (a *annealer) spent() int { return a.line.Steps + a.oracle.Steps }

// valuesTried is how many values of a cell one move compares.
const valuesTried = 4

// vary tries to change a random cell.
func (a *annealer) vary() {
	line := a.line
	r := a.random.IntN(len(line.Rows))
	if a.frontLoaded && a.random.IntN(4) != 0 {
		r = a.random.IntN(r + 1)
	}
	c := space.Column(a.random.IntN(a.space.Width()))
	values := a.space.Values(c)
	old := line.Rows[r][c]
	line.Steps += 40
	best := space.Free
	bestProfit := line.Loss(r, c) - tolerated(a.heat[r], a.random) - 1
	needed := bestProfit
	for i, from := 0, a.random.IntN(len(values)); i < min(len(values), valuesTried); i++ {
		if v := values[(from+i)%len(values)]; v != old && a.MayReplace(old, v) {
			if profit := line.Profit(r, v); profit > bestProfit {
				best, bestProfit = v, profit
			}
		}
	}
	if best != space.Free && a.Fit(line.Rows[r], []space.Value{best}, nil) {
		line.Set(r, c, best)
		a.settle(r, a.Changed[1:], bestProfit-needed-1, old)
	}
}

// closeGap tries to put an uncovered target into a row: mostly one that has all but one of its leaves.
func (a *annealer) closeGap(urge bool) {
	const farEvery = 8
	line := a.line
	tuple := line.Gap(a.random.IntN, urge)
	r := a.random.IntN(len(line.Rows))
	a.near = line.AppendNear(a.near[:0], tuple)
	if len(a.near) > 0 && a.random.IntN(farEvery) != 0 {
		r = a.near[a.random.IntN(len(a.near))].Row
	}
	if line.BadInput(r) == a.space.BadInput(tuple) && a.Fit(line.Rows[r], tuple, nil) {
		a.settle(r, a.Changed, tolerated(a.heat[r], a.random))
	}
}

// settle copies cells of the trial row into row r, if that costs at most allowance. Otherwise
// it restores the row, and writes back the old values of any cells that were changed before.
func (a *annealer) settle(r int, cells []space.Column, allowance int64, old ...space.Value) {
	line := a.line
	a.undo = append(a.undo[:0], old...)
	for i, c := range cells {
		allowance -= line.Loss(r, c)
		allowance += line.Profit(r, a.Trial[c])
		if allowance >= 0 || i < len(cells)-1 {
			a.undo = append(a.undo, line.Rows[r][c])
			line.Set(r, c, a.Trial[c])
		}
	}
	if allowance < 0 {
		for _, v := range slices.Backward(a.undo) {
			line.Set(r, a.space.ColumnOf(v), v)
		}
	}
}

// meanWeight is that of the targets in some gains, in the units of the cost.
func (a *annealer) meanWeight(gains []cover.Gain) float64 {
	var sum cover.Gain
	for _, gain := range gains {
		sum = sum.Plus(gain)
	}
	return max(1, float64(sum.Weight/a.line.Unit)/float64(max(sum.Count, 1)))
}

// rows returns the rows that cover something new.
func (a *annealer) rows() []space.Row {
	var useful []space.Row
	for r, row := range a.line.Copy() {
		if a.line.Fresh[r].Count > 0 {
			useful = append(useful, row)
		}
	}
	return useful
}
