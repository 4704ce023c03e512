package schedule

import (
	"math"
	"slices"

	"espalier/engine/setup"
	"espalier/engine/space"
)

const (
	// valuesTried is how many values of a cell one move compares, and placesTried how many places for a new row.
	valuesTried, placesTried = 4, 6
	// longestStretch is how many rows in a row one move may give another class. Longer ones hardly ever succeed.
	longestStretch = 16
	// One try in so many to close a gap takes any row, and not one that needs a single change.
	farEvery = 8
)

// changeCell tries the best of a few other values in a cell. A cell with a set-up may take its neighbours along.
func (b *board) changeCell() {
	place := b.Random.IntN(b.size())
	c := space.Column(b.Random.IntN(b.Space.Width()))
	values := b.changeable[c]
	if len(values) == 0 {
		return
	}
	if b.costs[c] > 0 {
		b.changeStretch(place, c)
		return
	}
	slot, old := b.slotAt(place), b.rowAt(place)[c]
	allowance, _ := b.allowance(0, b.temperatures[c])
	best := space.Free
	bestProfit := b.line.Loss(slot, c) - int64(allowance) - 1
	from := b.Random.IntN(len(values))
	for i := range min(len(values), valuesTried) {
		if v := values[(from+i)%len(values)]; v != old && b.MayReplace(old, v) {
			if profit := b.line.Profit(slot, v); profit > bestProfit {
				best, bestProfit = v, profit
			}
		}
	}
	switch {
	case best == space.Free || !b.Fit(b.rowAt(place), []space.Value{best}, nil):
	case len(b.Changed) == 1:
		b.line.Set(slot, c, best)
	default:
		b.trialRows = b.trialRows[:0]
		b.addTrial(b.Trial)
		b.tryRows(place, b.temperatures[c])
	}
}

// stretch returns the places around one that have its value in a column: none more, those before, after, or both.
func (b *board) stretch(place int, c space.Column) (from, to int) {
	v := b.rowAt(place)[c]
	sides := b.Random.IntN(4)
	from, to = place, place+1
	for sides&1 != 0 && from > 0 && b.rowAt(from - 1)[c] == v && to-from < longestStretch {
		from--
	}
	for sides&2 != 0 && to < b.size() && b.rowAt(to)[c] == v && to-from < longestStretch {
		to++
	}
	return from, to
}

// changeStretch tries to give some rows the value of a neighbour, which moves or saves a change, or any other value.
func (b *board) changeStretch(place int, c space.Column) {
	from, to := b.stretch(place, c)
	v := b.anyValue(c)
	if neighbour := []int{from - 1, to, -1}[b.Random.IntN(3)]; neighbour >= 0 && neighbour < b.size() {
		v = b.rowAt(neighbour)[c]
	}
	if v != b.rowAt(place)[c] {
		b.tryValues(from, to, b.temperatures[c], func(int) []space.Value { return []space.Value{v} })
	}
}

func (b *board) anyValue(c space.Column) space.Value {
	return b.changeable[c][b.Random.IntN(len(b.changeable[c]))]
}

// tryValues tries to give the row in each of some places its values.
func (b *board) tryValues(from, to int, temperature float64, valuesAt func(place int) []space.Value) {
	b.trialRows = b.trialRows[:0]
	for place := from; place < to; place++ {
		if !b.Fit(b.rowAt(place), valuesAt(place), nil) {
			return
		}
		b.addTrial(b.Trial)
	}
	b.tryRows(from, temperature)
}

// swapClasses tries to let two values of a column change places, in the rows from one place up to another.
func (b *board) swapClasses(from, to int) {
	c := space.Column(b.Random.IntN(b.Space.Width()))
	if len(b.changeable[c]) == 0 {
		return
	}
	pair := []space.Value{b.anyValue(c), b.anyValue(c)}
	if pair[0] == pair[1] {
		return
	}
	b.tryValues(from, to, b.temperatures[c], func(place int) []space.Value {
		if at := slices.Index(pair, b.rowAt(place)[c]); at >= 0 {
			return pair[1-at : 2-at]
		}
		return nil
	})
}

func (b *board) swapClassesNearby() {
	from := b.Random.IntN(b.size())
	b.swapClasses(from, min(b.size(), from+2+b.Random.IntN(longestStretch)))
}

// placeNear returns mostly the place of a row that has all but one leaf of a tuple, with the leaf that it lacks.
func (b *board) placeNear(tuple []space.Value) (place int, lacking space.Value) {
	b.near = b.line.AppendNear(b.near[:0], tuple)
	if len(b.near) == 0 || b.Random.IntN(farEvery) == 0 {
		return b.Random.IntN(b.size()), tuple[b.Random.IntN(len(tuple))]
	}
	near := b.near[b.Random.IntN(len(b.near))]
	place = slices.IndexFunc(b.route.Stops, func(stop setup.Stop) bool { return stop.Item == near.Row })
	b.route.Steps += place
	return place, tuple[near.Lacks]
}

// closeGap tries to put an uncovered target into a row.
func (b *board) closeGap() {
	tuple := b.line.Gap(b.Random.IntN, false)
	place, lacking := b.placeNear(tuple)
	if b.line.BadInput(b.slotAt(place)) != b.Space.BadInput(tuple) {
		return
	}
	c := b.Space.ColumnOf(lacking)
	from, to := place, place+1
	if b.costs[c] > 0 {
		from, to = b.stretch(place, c)
	}
	b.tryValues(from, to, b.temperatures[c], func(at int) []space.Value {
		if at == place {
			return tuple
		}
		return []space.Value{lacking}
	})
}

// addRow tries a new row for an uncovered target, next to a row that needs little change for it.
func (b *board) addRow() {
	tuple := b.line.Gap(b.Random.IntN, false)
	badInput := b.Space.BadInput(tuple)
	empty := b.empty[badInput]
	if len(empty) == 0 || b.size() == b.MaxTests {
		return
	}
	var row space.Row
	place, least := 0, setup.Time(math.MaxInt64)
	for range placesTried {
		beside, _ := b.placeNear(tuple)
		b.trialRows = b.trialRows[:0]
		if b.line.BadInput(b.slotAt(beside)) == badInput && b.Fit(b.rowAt(beside), tuple, nil) {
			b.addTrial(b.Trial)
		} else {
			b.addTrial(b.Rebuild(b.rowAt(beside), tuple))
		}
		at := beside + b.Random.IntN(2)
		if rise := b.route.Replacing(at, at, b.trialStops[:1]); rise < least {
			row, place, least = slices.Clone(b.trialRows[0]), at, rise
		}
	}
	allowance, isAllowed := b.allowance(least, b.temperatures[b.Space.ColumnOf(tuple[0])])
	if !isAllowed || -allowance > float64(b.line.Uncovered().Weight/b.line.Unit+int64(b.line.Uncovered().Count)) ||
		slices.Contains(row, space.Free) { // only once the context has ended
		return
	}
	slot := empty[len(empty)-1]
	before := b.line.Uncovered().Weight
	b.write(slot, row)
	b.improve(slot)
	if float64((before-b.line.Uncovered().Weight)/b.line.Unit)+allowance < 0 {
		b.write(slot, b.Space.NewRow())
		return
	}
	stop := b.Stops(b.line.Rows[slot : slot+1])[0]
	stop.Item = slot
	b.route.Stops = slices.Insert(b.route.Stops, place, stop)
	b.empty[badInput] = empty[:len(empty)-1]
	b.time += least
}

func (b *board) write(slot int, row space.Row) {
	for c, v := range row {
		b.line.Set(slot, space.Column(c), v)
	}
}

// improve gives each cell without a set-up the value that covers most.
func (b *board) improve(slot int) {
	row := b.line.Rows[slot]
	for c := range space.Column(len(row)) {
		if b.costs[c] > 0 {
			continue
		}
		best, bestProfit := row[c], b.line.Loss(slot, c)
		for _, v := range b.changeable[c] {
			if profit := b.line.Profit(slot, v); profit > bestProfit && b.MayReplace(row[c], v) &&
				b.Fit(row, []space.Value{v}, nil) && len(b.Changed) == 1 {
				best, bestProfit = v, profit
			}
		}
		if best != row[c] {
			b.line.Set(slot, c, best)
		}
	}
}

// dropRow tries to do without a row.
func (b *board) dropRow() {
	if b.size() == 1 {
		return
	}
	place := b.Random.IntN(b.size())
	slot := b.slotAt(place)
	rise := b.route.Replacing(place, place+1, nil)
	allowance, _ := b.allowance(rise, b.anyTemperature())
	b.changes = b.changes[:0]
	for c := range space.Column(b.Space.Width()) {
		b.changes = append(b.changes, change{slot, c, space.Free})
	}
	if b.applyWithin(allowance) {
		b.route.Stops = slices.Delete(b.route.Stops, place, place+1)
		b.release(slot)
		b.time += rise
	}
}

// moveRows tries another order.
func (b *board) moveRows() {
	m := b.route.AnyMove(b.Random)
	rise := b.route.Moving(m)
	if allowance, isAllowed := b.allowance(rise, b.anyTemperature()); isAllowed && allowance >= 0 {
		b.route.Apply(m)
		b.time += rise
	}
}

func (b *board) anyTemperature() float64 { return b.temperatures[b.Random.IntN(len(b.temperatures))] }
