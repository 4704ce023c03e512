package edit

import (
	"errors"
	"fmt"
	"slices"

	"espalier/tree"
)

// lineageOf returns a class and the classes above it, or those above any other node.
func lineageOf(index *tree.Index, id tree.NodeID) []tree.NodeID {
	var classes []tree.NodeID
	for node := index.Node(id); node != nil; node = index.ClassAbove(node.ID) {
		if node.Kind == tree.Class {
			classes = append(classes, node.ID)
		}
	}
	return classes
}

// marksAfterMove returns the marks of a test that has some of the classes under a node which was moved.
// The test gains the classes above the new place. If it has a sibling of one of those, it loses the moved ones.
func marksAfterMove(index *tree.Index, marks []tree.NodeID, moved tree.NodeID, under []tree.NodeID) []tree.NodeID {
	test := tree.Test{Classes: marks}
	lineage := lineageOf(index, moved)
	for _, needed := range lineage {
		conflicts := func(sibling *tree.Node) bool { return sibling.ID != needed && test.Has(sibling.ID) }
		if slices.ContainsFunc(index.Parent(needed).Children, conflicts) {
			return lacking(marks, under)
		}
	}
	for _, needed := range lineage {
		if at, has := slices.BinarySearch(marks, needed); !has {
			marks = slices.Concat(marks[:at], []tree.NodeID{needed}, marks[at:])
		}
	}
	return marks
}

// withClass returns marks with a class and those above it, in place of what they exclude.
func withClass(index *tree.Index, marks []tree.NodeID, class tree.NodeID) []tree.NodeID {
	lineage := lineageOf(index, class)
	marks = slices.DeleteFunc(slices.Clone(marks), func(mark tree.NodeID) bool {
		return slices.ContainsFunc(lineage, func(needed tree.NodeID) bool {
			return mark == needed || index.IsWithin(mark, index.Parent(needed).ID) && !index.IsWithin(mark, needed)
		})
	})
	return slices.Sorted(slices.Values(append(marks, lineage...)))
}

// withoutBranch returns marks without a node and all beneath it. A refined class that is left
// with no class beneath it goes too, since nothing would show that it is chosen.
func withoutBranch(index *tree.Index, marks []tree.NodeID, top tree.NodeID) []tree.NodeID {
	marks = slices.DeleteFunc(slices.Clone(marks), func(mark tree.NodeID) bool { return index.IsWithin(mark, top) })
	above := index.ClassAbove(top)
	isUnderAbove := func(mark tree.NodeID) bool { return mark != above.ID && index.IsWithin(mark, above.ID) }
	if above != nil && !slices.ContainsFunc(marks, isUnderAbove) {
		return withoutBranch(index, marks, above.ID)
	}
	return marks
}

var errOutputChosen = errors.New("an output follows from the inputs, so its class cannot be chosen")

// checkNotExecuted refuses an executed test, whose result would then stand for classes that were never tested.
func (s State) checkNotExecuted(id tree.TestID) error {
	isExecuted := func(t tree.Test) bool { return t.ID == id && s.standingOf(t).Result.Status.IsExecuted() }
	if slices.ContainsFunc(s.CurrentSuite().Tests, isExecuted) {
		return fmt.Errorf("%s has been run, so its classes cannot change; duplicate it, or start the next round", id)
	}
	return nil
}

// changeMarks changes a test, or every state of a sequence.
func changeMarks(label string, id tree.TestID, change func(*tree.Index, []tree.NodeID) []tree.NodeID) Edit {
	return Edit{label, func(s State) (State, error) {
		if err := s.checkNotExecuted(id); err != nil {
			return State{}, err
		}
		return ChangeTests("", []tree.TestID{id}, func(index *tree.Index, t *tree.Test) {
			*t = t.WithMarks(func(marks []tree.NodeID) []tree.NodeID { return change(index, marks) })
		}).Apply(s)
	}}
}

// Choose makes a class part of a test, or of every state of a sequence.
func Choose(test tree.TestID, class tree.NodeID) Edit {
	mark := changeMarks("mark", test, func(index *tree.Index, marks []tree.NodeID) []tree.NodeID {
		return withClass(index, marks, class)
	})
	return Edit{mark.Label, func(s State) (State, error) {
		if s.Index.IsOutput(class) {
			return State{}, errOutputChosen
		}
		return mark.Apply(s)
	}}
}

// Clear takes a class, or whatever is chosen in a classification, out of a test.
func Clear(test tree.TestID, node tree.NodeID) Edit {
	return changeMarks("clear mark", test, func(index *tree.Index, marks []tree.NodeID) []tree.NodeID {
		return withoutBranch(index, marks, node)
	})
}

// Toggle clears a class that a test has, and chooses one that it lacks.
func Toggle(test tree.Test, class tree.NodeID) Edit {
	if test.Has(class) {
		return Clear(test.ID, class)
	}
	return Choose(test.ID, class)
}
