package tree

import (
	"cmp"
	"slices"
	"time"
)

// MaxStates is how many states a sequence may have.
const MaxStates = 100_000

// State is one line of marks in a sequence. Its fields mean what they mean in a [Test].
type State struct {
	Classes               []NodeID
	Description, Expected string
	// Time is how long the state lasts. Zero is not stated.
	Time     time.Duration
	Position Position
	Comments Comments
}

// IsSequence reports whether a test has states. It then has no classes of its own.
func (t Test) IsSequence() bool { return len(t.States) > 0 }

// HasSequences reports whether any test of a suite is a sequence.
func (s Suite) HasSequences() bool {
	for i := range s.Tests {
		if len(s.Tests[i].States) > 0 {
			return true
		}
	}
	return false
}

// Line returns a state of a sequence, counted from 0, as a test by itself. It has the ID of the sequence.
func (t Test) Line(at int) Test {
	state := t.States[at]
	return Test{
		ID: t.ID, Was: t.Was, Classes: state.Classes, Turns: t.Turns, Extra: t.Extra,
		Description: state.Description, Expected: state.Expected, Duration: state.Time, Position: state.Position,
	}
}

// Lines returns the lines of marks that a test has in the combination table: its states, or else itself.
func (t Test) Lines() []Test {
	if !t.IsSequence() {
		return []Test{t}
	}
	lines := make([]Test, len(t.States))
	for at := range lines {
		lines[at] = t.Line(at)
	}
	return lines
}

// Visits reports whether a test has a class, or a sequence has it in any state.
func (t Test) Visits(class NodeID) bool {
	hasClass := func(s State) bool { return Test{Classes: s.Classes}.Has(class) }
	return t.Has(class) || slices.ContainsFunc(t.States, hasClass)
}

// Visited lists, in ascending order, the classes of a test or those of all states of a sequence.
func (t Test) Visited() []NodeID {
	if !t.IsSequence() {
		return t.Classes
	}
	var classes []NodeID
	for _, state := range t.States {
		classes = append(classes, state.Classes...)
	}
	slices.Sort(classes)
	return slices.Compact(classes)
}

// DurationOr returns how long a test takes. Without a duration of its own, a sequence takes the times of its
// states. usual stands for each line of marks that has no time.
func (t Test) DurationOr(usual time.Duration) time.Duration {
	if t.Duration > 0 || !t.IsSequence() {
		return cmp.Or(t.Duration, usual)
	}
	var sum time.Duration
	for _, state := range t.States {
		sum = min(sum+cmp.Or(state.Time, usual), MaxDuration)
	}
	return sum
}

// WithMarks returns a test with change applied to each of its lines of marks. change must not modify them.
func (t Test) WithMarks(change func(marks []NodeID) []NodeID) Test {
	if !t.IsSequence() {
		t.Classes = change(t.Classes)
		return t
	}
	t.States = slices.Clone(t.States)
	for i := range t.States {
		t.States[i].Classes = change(t.States[i].Classes)
	}
	return t
}

// IsSameAs reports whether two states have the same marks, texts and time.
func (s State) IsSameAs(other State) bool {
	return slices.Equal(s.Classes, other.Classes) && s.Description == other.Description &&
		s.Expected == other.Expected && s.Time == other.Time
}

// SequenceTargets says what a generated suite of sequences covers.
type SequenceTargets string

// The choices.
const (
	EachClass          SequenceTargets = "classes"
	EachTransition     SequenceTargets = "transitions"
	EachTransitionPair SequenceTargets = "transition-pairs"
)

// AllSequenceTargets lists the choices.
var AllSequenceTargets = []SequenceTargets{EachClass, EachTransition, EachTransitionPair}

// Changes says how the class of a classification may change from one state to the next. A class may always stay.
// It has the names of classes, so that it stays right in a copy.
type Changes struct {
	// Start is the class that the classification has when it begins to apply. Empty allows any.
	Start string
	// IsRestricted allows only the Transitions. Otherwise any change is allowed, and none is to be covered.
	IsRestricted bool
	Transitions  []NamedTransition
}

// NamedTransition is a change from one class to a sibling, by their names.
type NamedTransition struct{ From, To string }

// Equal reports whether two say the same, in the same order.
func (c Changes) Equal(other Changes) bool {
	return c.Start == other.Start && c.IsRestricted == other.IsRestricted &&
		slices.Equal(c.Transitions, other.Transitions)
}

// IsFree reports whether nothing is said.
func (c Changes) IsFree() bool { return c.Equal(Changes{}) }

// Transition is a change from one class to a sibling.
type Transition struct{ From, To NodeID }

// Start returns the class with which a classification begins, or nil if that may be any.
func (n *Node) Start() *Node {
	if at := slices.IndexFunc(n.Children, func(class *Node) bool { return class.Name == n.Changes.Start }); at >= 0 {
		return n.Children[at]
	}
	return nil
}

// Transitions lists those that a classification has to cover.
func (n *Node) Transitions() []Transition {
	ids := map[string]NodeID{}
	for _, class := range n.Children {
		ids[class.Name] = class.ID
	}
	var transitions []Transition
	for _, t := range n.Changes.Transitions {
		transitions = append(transitions, Transition{ids[t.From], ids[t.To]})
	}
	return transitions
}

// Allows reports whether a classification may go from one class to another.
// Nil stands for no class, as before the first state, or in a state where it does not apply.
func (n *Node) Allows(from, to *Node) bool {
	switch {
	case to == nil || from == to:
		return true
	case from == nil:
		return n.Changes.Start == "" || n.Changes.Start == to.Name
	default:
		return !n.Changes.IsRestricted || slices.Contains(n.Changes.Transitions, NamedTransition{from.Name, to.Name})
	}
}

// SequenceRules returns the flat rules that are turned on and have PREVIOUS. They apply only in sequences.
func (d *Document) SequenceRules() []Rule {
	return slices.DeleteFunc(slices.Clone(d.FlatRules()), func(r Rule) bool { return !r.Enabled || !r.LooksBack })
}
