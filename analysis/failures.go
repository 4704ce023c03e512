package analysis

import (
	"slices"
	"sync"

	"espalier/engine/sequence"
	"espalier/tree"
	"espalier/tree/runs"
)

// evidence is what the runs of a round say about the states of a valid test. One that is no sequence has one state.
type evidence struct {
	place int
	// passed is how many of the first states have passed, and never failed.
	passed int
	// suspect lists the states, counted from 0, in which it may have failed. isNamed says that its runs name them.
	suspect []int
	isNamed bool
}

// evidence has an entry for each valid test that has passed or failed. A pass on retest clears no state,
// as the defect may have been fixed in between.
func (s CheckedSuite) evidence() []evidence {
	comparer := sync.OnceValue(func() *runs.Comparer { return runs.NewComparer(s.Document, s.Index) })
	var all []evidence
	for place := range s.Tests {
		test := &s.Tests[place]
		e := evidence{place: place, passed: len(s.Traces[place].Rows)}
		if s.IsInvalid(test.ID) || !test.HasFailed && test.Result.Status != tree.Passed {
			continue
		}
		if test.HasFailed && test.IsSequence() {
			e.suspect = namedStates(test, comparer())
			e.isNamed = len(e.suspect) > 0
		}
		if test.HasFailed {
			for at := 0; at < e.passed && !e.isNamed; at++ {
				e.suspect = append(e.suspect, at)
			}
			e.passed = e.suspect[0]
		}
		all = append(all, e)
	}
	return all
}

// namedStates lists the states at which a sequence has failed, counted from 0. It is empty if a run names none.
func namedStates(test *runs.Test, comparer *runs.Comparer) []int {
	var states []int
	for _, run := range test.Runs {
		if run.Status != tree.Failed || !comparer.Counts(test.Test, run) {
			continue
		}
		if run.FailedState == 0 || run.FailedState > len(test.States) {
			return nil
		}
		states = append(states, run.FailedState-1)
	}
	slices.Sort(states)
	return slices.Compact(states)
}

// changesInto lists the changes of class that lead to a state of a sequence, less those that a bad input masks.
func changesInto(index *tree.Index, test tree.Test, at int) []tree.Transition {
	if at == 0 {
		return nil
	}
	before := map[*tree.Node]tree.NodeID{}
	for _, class := range test.States[at-1].Classes {
		before[index.Parent(class)] = class
	}
	classes := test.States[at].Classes
	isBadInput := func(class tree.NodeID) bool { return index.BadInputClass(class) != nil }
	hasBadInput := slices.ContainsFunc(classes, isBadInput)
	var changes []tree.Transition
	for _, class := range classes {
		if from := before[index.Parent(class)]; from != 0 && from != class && isBadInput(class) == hasBadInput {
			changes = append(changes, tree.Transition{From: from, To: class})
		}
	}
	return changes
}

// suspectChanges has the changes that lead to a failed state and to no passed one, each with its failed tests.
func (s CheckedSuite) suspectChanges(all []evidence) map[tree.Transition][]tree.TestID {
	failed := map[tree.Transition][]tree.TestID{}
	for _, e := range all {
		test := s.Tests[e.place].Test
		for _, at := range e.suspect {
			for _, change := range changesInto(s.Index, test, at) {
				if !slices.Contains(failed[change], test.ID) {
					failed[change] = append(failed[change], test.ID)
				}
			}
		}
	}
	for _, e := range all {
		for at := 1; at < e.passed && len(failed) > 0; at++ {
			for _, change := range changesInto(s.Index, s.Tests[e.place].Test, at) {
				delete(failed, change)
			}
		}
	}
	return failed
}

// describeChange names a change as "Mode: Off → Standby", with its share if the goal has it.
func (g Goal) describeChange(change tree.Transition) Combination {
	index := g.Targets.Space.Index()
	c := Combination{
		Classes: []tree.NodeID{change.From, change.To},
		Text: index.Path(index.Parent(change.To).ID) + ": " +
			index.Node(change.From).Name + " → " + index.Node(change.To).Name,
	}
	if g.Sequences != nil {
		if number, exists := g.Sequences.NumberOf(sequence.Target{change.From, change.To}); exists {
			c.Share = float64(g.Sequences.Weights[number]) / float64(g.Sequences.Total)
		}
	}
	return c
}
