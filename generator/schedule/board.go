package schedule

import (
	"context"
	"slices"

	"espalier/engine/cover"
	"espalier/engine/setup"
	"espalier/engine/space"
	"espalier/generator/search"
	"espalier/tree"
)

// board is a plan that a search changes. Its rows lie in the slots of a timeline, which counts what they cover,
// and its route has the slots as items. A change costs what the timeline says, plus a price for its time.
type board struct {
	*Problem
	search.Worker
	line  *cover.Timeline
	route *setup.Route
	time  setup.Time
	// empty lists the unused slots for each bad-input class, and under zero those for other rows.
	empty map[tree.NodeID][]int
	// changeable lists the values of each column that take part in the goal.
	changeable [][]space.Value

	price float64
	// timeLimit, unless zero, is a time that no change may pass.
	timeLimit setup.Time
	// temperatures is by column.
	temperatures []float64

	moves      int
	near       []cover.Near
	trialRows  []space.Row
	trialStops []setup.Stop
	changes    []change
}

// change is a value for a cell.
type change struct {
	slot   int
	column space.Column
	value  space.Value
}

// newBoard returns a board with some rows, and room for so many more without a bad input.
// The targets are those of the problem, perhaps with other weights.
func (p *Problem) newBoard(
	ctx context.Context, targets *space.Targets, w search.Worker, rows []space.Row, room int,
) *board {
	s := targets.Space
	b := &board{Problem: p, Worker: w, route: p.Route(rows), empty: map[tree.NodeID][]int{}}
	b.time = b.route.Total()
	b.temperatures = make([]float64, s.Width())
	b.changeable = make([][]space.Value, s.Width())
	slots := slices.Clone(rows)
	for range room {
		slots = append(slots, s.NewRow())
	}
	named := targets.Named()
	for c := range space.Column(s.Width()) {
		for _, v := range s.Values(c) {
			if named[v] {
				b.changeable[c] = append(b.changeable[c], v)
			}
			if named[v] && s.IsBadInput(v) && room > 0 && len(slots) < cover.MaxGridRows {
				slots = append(slots, s.NewRow(v))
			}
		}
	}
	b.line = cover.NewTimeline(ctx, targets, slots)
	for slot := len(rows); slot < len(slots); slot++ {
		if at := slices.IndexFunc(slots[slot], s.IsBadInput); at >= 0 {
			b.line.Set(slot, space.Column(at), space.Free)
		}
		b.release(slot)
	}
	w.Oracle.Steps = 0
	return b
}

func (b *board) release(slot int) {
	b.empty[b.line.BadInput(slot)] = append(b.empty[b.line.BadInput(slot)], slot)
}

// stepsPerMove is what a move counts as, besides the tuples and the stops that it looks at.
const stepsPerMove = 60

func (b *board) spent() int {
	return b.line.Steps + b.Oracle.Steps + b.route.Steps + stepsPerMove*b.moves
}

func (b *board) size() int { return len(b.route.Stops) }

func (b *board) slotAt(place int) int { return b.route.Stops[place].Item }

func (b *board) rowAt(place int) space.Row { return b.line.Rows[b.slotAt(place)] }

func (b *board) rows() []space.Row {
	rows := make([]space.Row, b.size())
	for place := range rows {
		rows[place] = slices.Clone(b.rowAt(place))
	}
	b.line.Steps += len(rows) * b.Space.Width()
	return rows
}

// allowance returns how much a change may cost in the timeline, if it takes so much more time.
func (b *board) allowance(rise setup.Time, temperature float64) (allowance float64, isAllowed bool) {
	const resolution = 1 << 16
	tolerance := float64(search.Tolerance(resolution, b.Random)) / resolution
	allowance = float64(tolerance*temperature) - float64(b.price*float64(rise))
	return allowance, rise <= 0 || b.timeLimit == 0 || b.time+rise <= b.timeLimit
}

// addTrial appends a copy of a finished row to the trial rows.
func (b *board) addTrial(row space.Row) {
	at := len(b.trialRows)
	if at == len(b.trialStops) {
		state := b.Model.NewState()
		b.trialStops = append(b.trialStops, setup.Stop{First: state, Last: state, Own: b.Model.Usual})
		b.trialRows = append(b.trialRows, nil)
	}
	b.trialRows = b.trialRows[:at+1]
	b.trialRows[at] = append(b.trialRows[at][:0], row...)
	b.stateOf(row, b.trialStops[at].First)
}

// tryRows puts the trial rows into the places from one on, if that costs little enough.
func (b *board) tryRows(from int, temperature float64) {
	trial := b.trialStops[:len(b.trialRows)]
	rise := b.route.Replacing(from, from+len(trial), trial)
	allowance, isAllowed := b.allowance(rise, temperature)
	if !isAllowed {
		return
	}
	b.changes = b.changes[:0]
	for i, row := range b.trialRows {
		b.addChanges(b.slotAt(from+i), row)
	}
	if b.applyWithin(allowance) {
		b.time += rise
		for i, stop := range trial {
			copy(b.route.Stops[from+i].First, stop.First)
		}
	}
}

func (b *board) addChanges(slot int, row space.Row) {
	for c, v := range row {
		if b.line.Rows[slot][c] != v {
			b.changes = append(b.changes, change{slot, space.Column(c), v})
		}
	}
}

// applyWithin makes the changes if they cost no more than an allowance, and reports whether it did.
func (b *board) applyWithin(allowance float64) bool {
	line := b.line
	for i, c := range b.changes {
		allowance -= float64(line.Loss(c.slot, c.column) - line.Profit(c.slot, c.value))
		canOnlyLose := c.value == space.Free
		if allowance < 0 && (i == len(b.changes)-1 || canOnlyLose) {
			b.undo(i)
			return false
		}
		b.changes[i].value = line.Rows[c.slot][c.column]
		line.Set(c.slot, c.column, c.value)
	}
	return true
}

// undo takes back so many changes, which have the old values by now.
func (b *board) undo(made int) {
	for _, c := range slices.Backward(b.changes[:made]) {
		b.line.Set(c.slot, c.column, c.value)
	}
}
