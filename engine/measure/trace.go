// Package measure counts tests and sequences alike, against combinations or against transitions.
// A [Trace] is what a test does, [Targets] is what can be covered, and a [Counter] brings the two together.
package measure

import (
	"slices"
	"sort"

	"espalier/engine/sequence"
	"espalier/engine/space"
)

// Trace is what a test does, as far as coverage goes. It can be counted against any combinations of its tree,
// but only against those transitions that it was made for.
type Trace struct {
	// Rows has one for each state of a sequence, or the only one of another test.
	Rows []space.Row
	hits []sequence.Hit
}

// Blank returns a trace of so many states that covers nothing.
func Blank(s *space.Space, states int) Trace {
	return Trace{Rows: slices.Repeat([]space.Row{s.NewRow()}, states)}
}

// UpTo returns the trace of the first states.
func (t Trace) UpTo(states int) Trace {
	end := sort.Search(len(t.hits), func(i int) bool { return t.hits[i].State >= states })
	return Trace{t.Rows[:min(states, len(t.Rows))], t.hits[:end]}
}

// OfRows returns the traces of tests without states.
func OfRows(rows []space.Row) []Trace {
	traces := make([]Trace, len(rows))
	for i := range rows {
		traces[i].Rows = rows[i : i+1 : i+1]
	}
	return traces
}

// Rows lists the rows of all traces, one after the other.
func Rows(traces []Trace) []space.Row {
	rows := make([]space.Row, 0, States(traces))
	for _, trace := range traces {
		rows = append(rows, trace.Rows...)
	}
	return rows
}

// States counts the rows of all traces.
func States(traces []Trace) (states int) {
	for _, trace := range traces {
		states += len(trace.Rows)
	}
	return states
}
