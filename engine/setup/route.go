package setup

import (
	"math/rand/v2"
	"slices"

	"espalier/tree"
)

// Route is stops in an order. It belongs to one goroutine.
type Route struct {
	*Model
	// Start is what is set up before the first stop.
	Start State
	Stops []Stop
	// Steps counts the work done so far, as a measure of effort.
	Steps int
}

// Finishes returns the time at which each stop ends.
func (r *Route) Finishes() []Time {
	finishes := make([]Time, len(r.Stops))
	state := slices.Clone(r.Start)
	var now Time
	for i, stop := range r.Stops {
		now += r.Change(state, stop.First) + stop.Own
		state.Take(stop.Last)
		finishes[i] = now
	}
	return finishes
}

// Total returns the time of all stops and changes.
func (r *Route) Total() Time {
	if len(r.Stops) == 0 {
		return 0
	}
	return r.Finishes()[len(r.Stops)-1]
}

// Items lists those of the stops.
func (r *Route) Items() []int {
	items := make([]int, len(r.Stops))
	for i, stop := range r.Stops {
		items[i] = stop.Item
	}
	return items
}

// With returns a route with the same start and other stops.
func (r *Route) With(stops []Stop) *Route {
	return &Route{Model: r.Model, Start: r.Start, Stops: stops}
}

// After returns the rest of the route after so many stops. It shares them.
func (r *Route) After(stops int) *Route {
	rest := &Route{Model: r.Model, Start: slices.Clone(r.Start), Stops: r.Stops[stops:]}
	for _, stop := range r.Stops[:stops] {
		rest.Start.Take(stop.Last)
	}
	return rest
}

// ends is the first and the last class of one classification in some stops, or zero twice.
type ends struct{ first, last tree.NodeID }

func (r *Route) firstIn(k, from, to int) tree.NodeID {
	for i := from; i < to; i++ {
		r.Steps++
		if class := r.Stops[i].First[k]; class != 0 {
			return class
		}
	}
	return 0
}

func (r *Route) lastIn(k, from, to int) tree.NodeID {
	for i := to - 1; i >= from; i-- {
		r.Steps++
		if class := r.Stops[i].Last[k]; class != 0 {
			return class
		}
	}
	return 0
}

// around returns the classes that are set up before a place, and needed next from another on.
func (r *Route) around(k, from, to int) (before, after tree.NodeID) {
	before = r.lastIn(k, 0, from)
	if before == 0 {
		before = r.Start[k]
	}
	return before, r.firstIn(k, to, len(r.Stops))
}

// Replacing returns by how much the time would rise with other stops in the places from one up to another.
func (r *Route) Replacing(from, to int, stops []Stop) Time {
	var rise Time
	for k := range r.Costs {
		before, after := r.around(k, from, to)
		rise += r.through(k, before, stops, after) - r.through(k, before, r.Stops[from:to], after)
	}
	for _, stop := range stops {
		rise += stop.Own
	}
	for _, stop := range r.Stops[from:to] {
		rise -= stop.Own
	}
	return rise
}

func (r *Route) through(k int, class tree.NodeID, stops []Stop, after tree.NodeID) Time {
	var sum Time
	for i := range stops {
		if first := stops[i].First[k]; first != 0 {
			sum += r.change(k, class, first)
			class = stops[i].Last[k]
		}
	}
	r.Steps += len(stops)
	return sum + r.change(k, class, after)
}

// Move exchanges the stops from From up to Middle with those from Middle up to To, and may turn either part round.
type Move struct {
	From, Middle, To      int
	TurnsFront, TurnsBack bool
}

// AnyMove draws a move. The route must have stops.
func (r *Route) AnyMove(random *rand.Rand) Move {
	const (
		shortPart = 3
		kinds     = 8 // three bits
	)
	places := len(r.Stops) + 1
	a, b := random.IntN(places), random.IntN(places)
	m := Move{From: min(a, b), To: max(a, b)}
	kind := random.IntN(kinds)
	m.TurnsFront = kind&1 != 0
	m.TurnsBack = kind&2 != 0
	front := random.IntN(m.To - m.From + 1)
	if kind&4 != 0 { // most good moves take only a few stops to another place
		front = random.IntN(min(m.To-m.From, shortPart) + 1)
	}
	m.Middle = m.From + front
	if a > b {
		m.Middle = m.To - front
	}
	return m
}

// Moving returns by how much a move would raise the time.
// A part that is turned round must have no stop whose first and last classes differ.
func (r *Route) Moving(m Move) Time {
	var rise Time
	for k := range r.Costs {
		before, after := r.around(k, m.From, m.To)
		front := ends{r.firstIn(k, m.From, m.Middle), r.lastIn(k, m.From, m.Middle)}
		back := ends{r.firstIn(k, m.Middle, m.To), r.lastIn(k, m.Middle, m.To)}
		rise += r.joining(k, before, back.turned(m.TurnsBack), front.turned(m.TurnsFront), after)
		rise -= r.joining(k, before, front, back, after)
	}
	return rise
}

func (e ends) turned(turns bool) ends {
	if turns {
		return ends{e.last, e.first}
	}
	return e
}

func (r *Route) joining(k int, class tree.NodeID, a, b ends, after tree.NodeID) Time {
	var sum Time
	for _, part := range [...]ends{a, b} {
		if part.first != 0 {
			sum += r.change(k, class, part.first)
			class = part.last
		}
	}
	return sum + r.change(k, class, after)
}

// Apply makes a move.
func (r *Route) Apply(m Move) {
	if !m.TurnsFront {
		slices.Reverse(r.Stops[m.From:m.Middle])
	}
	if !m.TurnsBack {
		slices.Reverse(r.Stops[m.Middle:m.To])
	}
	slices.Reverse(r.Stops[m.From:m.To])
	r.Steps += m.To - m.From
}

// Undoing returns the move that takes this one back.
func (m Move) Undoing() Move {
	return Move{m.From, m.From + m.To - m.Middle, m.To, m.TurnsBack, m.TurnsFront}
}

// IsIdle reports whether a move leaves every stop in its place.
func (m Move) IsIdle() bool {
	return m.To-m.From < 2 || m.Middle == m.From && !m.TurnsBack || m.Middle == m.To && !m.TurnsFront
}
