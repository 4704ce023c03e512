package edit

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"espalier/tree"
)

var errTooManyStates = fmt.Errorf("a sequence may have at most %d states", tree.MaxStates)

// States names some states of one sequence.
type States struct {
	Sequence tree.TestID
	// Places counts from 0. The last is the one that keys act on.
	Places []int
}

// StateOf names one state.
func StateOf(sequence tree.TestID, at int) States { return States{sequence, []int{at}} }

// IsEmpty reports whether no state is named.
func (s States) IsEmpty() bool { return len(s.Places) == 0 }

// SelectedStates returns the selected states. There are none unless their sequence is the only selected test.
func (s Selection) SelectedStates() States {
	if len(s.Tests) != 1 || s.Tests[0] != s.States.Sequence {
		return States{}
	}
	return s.States
}

func (s State) selectingStates(sequence tree.TestID, first, count int) State {
	s.Nodes = nil
	s.Tests = []tree.TestID{sequence}
	s.States = States{Sequence: sequence}
	for at := range count {
		s.States.Places = append(s.States.Places, first+at)
	}
	return s
}

// statesIn returns all states of a sequence of the suite in view. It fails unless that has the named ones.
func (s State) statesIn(named States) ([]tree.State, error) {
	tests := s.CurrentSuite().Tests
	at := slices.IndexFunc(tests, func(test tree.Test) bool { return test.ID == named.Sequence })
	if at < 0 || named.IsEmpty() || slices.Min(named.Places) < 0 || slices.Max(named.Places) >= len(tests[at].States) {
		return nil, errors.New("select a state of a sequence")
	}
	return tests[at].States, nil
}

// statesToArrange is [State.statesIn] for an edit of the marks, or of their order.
func (s State) statesToArrange(named States) ([]tree.State, error) {
	if err := s.checkNotExecuted(named.Sequence); err != nil {
		return nil, err
	}
	return s.statesIn(named)
}

func (s State) withStates(sequence tree.TestID, states []tree.State) (State, error) {
	return ChangeTests("", []tree.TestID{sequence}, func(_ *tree.Index, t *tree.Test) { t.States = states }).Apply(s)
}

// parted returns the states at some places and the others, both in their order.
func parted(states []tree.State, places []int) (named, others []tree.State) {
	places = slices.Sorted(slices.Values(places))
	others = make([]tree.State, 0, len(states)) // with room to put the named ones back
	for at, state := range states {
		if _, isNamed := slices.BinarySearch(places, at); isNamed {
			named = append(named, state)
		} else {
			others = append(others, state)
		}
	}
	return named, others
}

// InsertState adds a state after another, with the marks of that one, and selects it.
func InsertState(sequence tree.TestID, after int) Edit {
	return Edit{"insert state", func(s State) (State, error) {
		states, err := s.statesIn(StateOf(sequence, after))
		if err != nil {
			return State{}, err
		}
		return s.insertingStates(sequence, after, []tree.State{{Classes: states[after].Classes}})
	}}
}

// DuplicateStates adds a copy of each of some states after the last of them, and selects the copies.
func DuplicateStates(named States) Edit {
	return Edit{"duplicate states", func(s State) (State, error) {
		states, err := s.statesIn(named)
		if err != nil {
			return State{}, err
		}
		copies, _ := parted(states, named.Places)
		return s.insertingStates(named.Sequence, slices.Max(named.Places), copies)
	}}
}

// PasteStates adds the lines of some tests after a state, and selects them.
func PasteStates(sequence tree.TestID, after int, tests []tree.Test) Edit {
	return Edit{"paste states", func(s State) (State, error) {
		var added []tree.State
		for _, test := range tests {
			added = append(added, statesOf(test)...)
		}
		return s.insertingStates(sequence, after, added)
	}}
}

// insertingStates may modify added.
func (s State) insertingStates(sequence tree.TestID, after int, added []tree.State) (State, error) {
	states, err := s.statesToArrange(StateOf(sequence, after))
	if err != nil {
		return State{}, err
	}
	if len(states)+len(added) > tree.MaxStates {
		return State{}, errTooManyStates
	}
	for i := range added {
		added[i].Position, added[i].Comments = tree.Position{}, nil
	}
	states = spliced(states, after+1, after+1, added)
	return s.selectingStates(sequence, after+1, len(added)).withStates(sequence, states)
}

// DeleteStates removes states, and selects the one that takes their place. A sequence goes with its last state.
func DeleteStates(named States) Edit {
	return Edit{"delete states", func(s State) (State, error) {
		states, err := s.statesToArrange(named)
		if err != nil {
			return State{}, err
		}
		_, others := parted(states, named.Places)
		s = s.selectingStates(named.Sequence, min(slices.Min(named.Places), len(others)-1), 1)
		if len(others) == 0 {
			return DeleteTests().Apply(s)
		}
		return s.withStates(named.Sequence, others)
	}}
}

// MoveStates puts states before the one that is now at a place, or at the end, and selects them.
func MoveStates(named States, before int) Edit {
	return Edit{"move states", func(s State) (State, error) {
		states, err := s.statesToArrange(named)
		if err != nil {
			return State{}, err
		}
		moved, others := parted(states, named.Places)
		movedAhead, _ := slices.BinarySearch(slices.Compact(slices.Sorted(slices.Values(named.Places))), before)
		at := min(max(before, 0), len(states)) - movedAhead
		s = s.selectingStates(named.Sequence, at, len(moved))
		return s.withStates(named.Sequence, slices.Insert(others, at, moved...))
	}}
}

// changingStates applies change to a copy of each of the states. It must replace slices, not modify them.
func (s State) changingStates(named States, change func(*tree.State)) (State, error) {
	states, err := s.statesIn(named)
	if err != nil {
		return State{}, err
	}
	states = spliced(states, 0, 0, nil)
	for _, at := range named.Places {
		change(&states[at])
	}
	return s.withStates(named.Sequence, states)
}

// TimeStates says how long states last.
func TimeStates(named States, text string) Edit {
	return Edit{"time", func(s State) (State, error) {
		var timed tree.State
		if strings.TrimSpace(text) != "" {
			var err error
			if timed.Time, err = tree.ParseDuration(text, 0); err != nil {
				return State{}, err
			}
		}
		return s.changingStates(named, func(state *tree.State) { state.Time = timed.Time })
	}}
}

// DescribeStates gives states instructions of their own.
func DescribeStates(named States, text string) Edit {
	return Edit{"description", func(s State) (State, error) {
		return s.changingStates(named, func(state *tree.State) { state.Description = strings.TrimSpace(text) })
	}}
}

// SetExpectedOfStates gives states an expected result of their own.
func SetExpectedOfStates(named States, text string) Edit {
	return Edit{"expected result", func(s State) (State, error) {
		return s.changingStates(named, func(state *tree.State) { state.Expected = strings.TrimSpace(text) })
	}}
}

func (s State) changingMarksIn(named States, change marksChange) (State, error) {
	if err := s.checkNotExecuted(named.Sequence); err != nil {
		return State{}, err
	}
	return s.changingStates(named, func(state *tree.State) { state.Classes = change(state.Classes) })
}

// ChooseInStates is [Choose] for states.
func ChooseInStates(named States, class tree.NodeID) Edit {
	return Edit{"mark", func(s State) (State, error) {
		if s.Index.IsOutput(class) {
			return State{}, errOutputChosen
		}
		return s.changingMarksIn(named, func(marks []tree.NodeID) []tree.NodeID {
			return withClass(s.Index, marks, class)
		})
	}}
}

// ClearInStates is [Clear] for states.
func ClearInStates(named States, node tree.NodeID) Edit {
	return Edit{"clear mark", func(s State) (State, error) {
		return s.changingMarksIn(named, func(marks []tree.NodeID) []tree.NodeID {
			return withoutBranch(s.Index, marks, node)
		})
	}}
}

// ToggleInStates is [Toggle] for states. They lose the class only if all of them have it.
func ToggleInStates(sequence tree.Test, places []int, class tree.NodeID) Edit {
	if slices.ContainsFunc(places, func(at int) bool { return !sequence.Line(at).Has(class) }) {
		return ChooseInStates(States{sequence.ID, places}, class)
	}
	return ClearInStates(States{sequence.ID, places}, class)
}
