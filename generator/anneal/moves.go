package anneal

import (
	"slices"

	"espalier/engine/cover"
	"espalier/engine/space"
	"espalier/generator/search"
)

// annealer lowers the cost of a timeline by simulated annealing.
type annealer struct {
	search.Worker
	line        *cover.Timeline
	temperature []int64 // by row
	// frontLoaded spends more moves on the first rows.
	frontLoaded bool

	near []cover.Near
	undo space.Row
}

func (a *annealer) spent() int { return a.line.Steps + a.Oracle.Steps }

const (
	// valuesTried is how many values of a cell one move compares.
	valuesTried = 4
	// stepsPerMove is what a move counts as, besides the tuples that it looks at.
	stepsPerMove = 40
	// With frontLoaded, only one move in so many takes any row with the same chance.
	uniformEvery = 4
	// One try in so many to close a gap takes any row, and not one that needs a single change.
	farEvery = 8
)

// changeCell tries to change a random cell.
func (a *annealer) changeCell() {
	line := a.line
	r := a.Random.IntN(len(line.Rows))
	if a.frontLoaded && a.Random.IntN(uniformEvery) != 0 {
		r = a.Random.IntN(r + 1)
	}
	c := space.Column(a.Random.IntN(a.Space.Width()))
	values := a.Space.Values(c)
	old := line.Rows[r][c]
	line.Steps += stepsPerMove
	best := space.Free
	bestProfit := line.Loss(r, c) - search.Tolerance(a.temperature[r], a.Random) - 1
	needed := bestProfit
	from := a.Random.IntN(len(values))
	for i := range min(len(values), valuesTried) {
		if v := values[(from+i)%len(values)]; v != old && a.MayReplace(old, v) {
			if profit := line.Profit(r, v); profit > bestProfit {
				best, bestProfit = v, profit
			}
		}
	}
	if best != space.Free && a.Fit(line.Rows[r], []space.Value{best}, nil) {
		line.Set(r, c, best)
		a.applyOrUndo(r, a.Changed[1:], bestProfit-needed-1, old)
	}
}

// closeGap tries to put an uncovered target into a row: mostly one that has all but one of its leaves.
func (a *annealer) closeGap(raiseUrgency bool) {
	line := a.line
	tuple := line.Gap(a.Random.IntN, raiseUrgency)
	r := a.Random.IntN(len(line.Rows))
	a.near = line.AppendNear(a.near[:0], tuple)
	if len(a.near) > 0 && a.Random.IntN(farEvery) != 0 {
		r = a.near[a.Random.IntN(len(a.near))].Row
	}
	if line.BadInput(r) == a.Space.BadInput(tuple) && a.Fit(line.Rows[r], tuple, nil) {
		a.applyOrUndo(r, a.Changed, search.Tolerance(a.temperature[r], a.Random))
	}
}

// applyOrUndo copies cells of the trial row into row r, if that costs at most allowance. Otherwise
// it restores the row, and writes back the old values of any cells that were changed before.
func (a *annealer) applyOrUndo(r int, cells []space.Column, allowance int64, old ...space.Value) {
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
			line.Set(r, a.Space.ColumnOf(v), v)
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

// usefulRows returns the rows that cover something new.
func (a *annealer) usefulRows() []space.Row {
	var useful []space.Row
	for r, row := range a.line.Copy() {
		if a.line.Gains[r].Count > 0 {
			useful = append(useful, row)
		}
	}
	return useful
}
