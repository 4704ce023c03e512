// Package setup gives searches the time that tests take in an order, with the changes of set-up between them.
// A classification keeps its class through tests in which it does not apply, and its first class costs nothing.
package setup

import (
	"cmp"
	"slices"
	"time"

	"espalier/tree"
)

// Time is in milliseconds, so that no sum for a suite overflows.
type Time int64

// TimeOf rounds a duration up.
func TimeOf(d time.Duration) Time { return Time((d + time.Millisecond - 1) / time.Millisecond) }

// State has a class, or zero, for each classification of a [Model].
type State []tree.NodeID

// Take sets up the classes that another state has.
func (s State) Take(other State) {
	for k, class := range other {
		s[k] = cmp.Or(class, s[k])
	}
}

// Model is what takes time in a tree. It does not change, so goroutines may share it.
type Model struct {
	// Classifications lists those with a set-up time, the longest first, and Costs has these times.
	Classifications []*tree.Node
	Costs           []Time
	// Usual is the time of a test without a duration.
	Usual Time

	usual  time.Duration
	places map[tree.NodeID]int // of each class's classification
}

// NewModel returns the model of a tree. If the usual duration of a test is unknown, tests count as short.
func NewModel(index *tree.Index, usual time.Duration) *Model {
	const testsPerChange = 10
	m := &Model{places: map[tree.NodeID]int{}}
	for _, classification := range index.Classifications() {
		if classification.Setup > 0 {
			m.Classifications = append(m.Classifications, classification)
		}
	}
	slices.SortStableFunc(m.Classifications, func(a, b *tree.Node) int { return cmp.Compare(b.Setup, a.Setup) })
	short := time.Minute
	for k, classification := range m.Classifications {
		m.Costs = append(m.Costs, TimeOf(classification.Setup))
		short = max(classification.Setup/testsPerChange, 1)
		for _, class := range classification.Children {
			m.places[class.ID] = k
		}
	}
	m.usual = cmp.Or(usual, short)
	m.Usual = TimeOf(m.usual)
	return m
}

// HasSetups reports whether the order of tests can change their time.
func (m *Model) HasSetups() bool { return len(m.Costs) > 0 }

// NewState returns the state in which nothing is set up.
func (m *Model) NewState() State { return make(State, len(m.Costs)) }

// Stop is a test, or several in a row, as far as time goes.
type Stop struct {
	// First has the classes that it needs first, and Last those that it leaves.
	First, Last State
	// Own is its time, with the changes inside it.
	Own Time
	// Item is the caller's number for it.
	Item int
}

// RouteOf returns a stop for each test, with the test's place as its item. Nothing is set up at the start.
func (m *Model) RouteOf(tests []tree.Test) *Route {
	stops := make([]Stop, len(tests))
	for i, test := range tests {
		stop := Stop{First: m.NewState(), Last: m.NewState(), Own: TimeOf(test.DurationOr(m.usual)), Item: i}
		for _, line := range test.Lines() {
			for _, class := range line.Classes {
				if k, takesTime := m.places[class]; takesTime {
					stop.Own += m.change(k, stop.Last[k], class)
					stop.First[k] = cmp.Or(stop.First[k], class)
					stop.Last[k] = class
				}
			}
		}
		stops[i] = stop
	}
	return &Route{Model: m, Start: m.NewState(), Stops: stops}
}

// Change returns the time to get from one state to the classes of another.
func (m *Model) Change(from, to State) Time {
	var sum Time
	for k := range m.Costs {
		sum += m.change(k, from[k], to[k])
	}
	return sum
}

func (m *Model) change(k int, from, to tree.NodeID) Time {
	if from == to || from == 0 || to == 0 {
		return 0
	}
	return m.Costs[k]
}
