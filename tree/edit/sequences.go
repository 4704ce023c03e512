package edit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"espalier/tree"
)

// AddSequence adds a sequence of one state, in which each classification has its start, and selects that state.
func AddSequence() Edit {
	return Edit{"add sequence", func(s State) (State, error) {
		var marks []tree.NodeID
		isChosen := map[*tree.Node]bool{nil: true}
		for _, classification := range s.Index.Classifications() { // a refinement comes after its class
			if start := classification.Start(); start != nil && isChosen[s.Index.ClassAbove(classification.ID)] {
				isChosen[start] = true
				marks = append(marks, start.ID)
			}
		}
		slices.Sort(marks)
		sequence := tree.Test{States: []tree.State{{Classes: marks}}, Extra: s.CurrentSuite().BlankExtras()}
		s, err := s.insertingTests([]tree.Test{sequence})
		if err != nil {
			return State{}, err
		}
		return s.selectingStates(s.Tests[0], 0, 1), nil
	}}
}

// JoinTests puts one new sequence in place of the selected tests. Its states are their lines, in their order.
func JoinTests() Edit {
	return Edit{"make sequence", func(s State) (State, error) {
		tests := s.SelectedTests()
		if len(tests) == 0 {
			return State{}, errors.New("select the tests that are to become the states of a sequence")
		}
		sequence := tree.Test{Extra: tests[0].Extra}
		for _, test := range tests {
			sequence.States = append(sequence.States, statesOf(test)...)
			sequence.Pinned = sequence.Pinned || test.Pinned
			sequence.Requirements = withNew(sequence.Requirements, test.Requirements)
			sequence.TakeNamesOf(test)
			if test.IsSequence() {
				sequence.Name = cmp.Or(sequence.Name, test.Name)
				sequence.Description = joinLines(sequence.Description, test.Description)
				sequence.Expected = joinLines(sequence.Expected, test.Expected)
			}
		}
		if len(sequence.States) > tree.MaxStates {
			return State{}, errTooManyStates
		}
		return s.replacingTests(tests, []tree.Test{sequence})
	}}
}

func statesOf(test tree.Test) []tree.State {
	if test.IsSequence() {
		return test.States
	}
	return []tree.State{{
		Classes:     test.Classes,
		Description: joinLines(test.Name, test.Description),
		Expected:    test.Expected,
		Time:        test.Duration,
	}}
}

func joinLines(first, second string) string { return strings.TrimSpace(first + "\n" + second) }

func withNew(tags, others []string) []string {
	for _, tag := range others {
		if !slices.Contains(tags, tag) {
			tags = append(tags, tag)
		}
	}
	return tags
}

// SplitSequences puts a new test for each state in place of each selected sequence.
func SplitSequences() Edit {
	return Edit{"split sequence", func(s State) (State, error) {
		sequences := slices.DeleteFunc(s.SelectedTests(), func(test tree.Test) bool { return !test.IsSequence() })
		if len(sequences) == 0 {
			return State{}, errors.New("select the sequences to split into tests")
		}
		var added []tree.TestID
		for _, sequence := range sequences {
			var err error
			s, err = s.replacingTests([]tree.Test{sequence}, testsFrom(sequence))
			if err != nil {
				return State{}, err
			}
			added = append(added, s.Tests...)
		}
		s.Tests = added
		return s, nil
	}}
}

func testsFrom(sequence tree.Test) []tree.Test {
	tests := sequence.Lines()
	for at := range tests {
		test := &tests[at]
		test.ID = 0
		test.Was = 0
		test.Position = tree.Position{}
		test.Pinned = sequence.Pinned
		test.Requirements = sequence.Requirements
		if sequence.Name != "" {
			test.Name = fmt.Sprintf("%s, state %d", sequence.Name, at+1)
		}
	}
	first, last := &tests[0], &tests[len(tests)-1]
	first.Description = joinLines(sequence.Description, first.Description)
	last.Expected = joinLines(last.Expected, sequence.Expected)
	return tests
}

// replacingTests puts new tests where the first of the old ones is, and selects them.
func (s State) replacingTests(old, added []tree.Test) (State, error) {
	s.Tests = []tree.TestID{old[0].ID}
	s, err := s.insertingTests(added)
	if err != nil {
		return State{}, err
	}
	isOld := testSet(tree.IDsOf(old))
	return s.withTests(slices.DeleteFunc(copyOfTests(s.CurrentSuite().Tests), isOld)), nil
}
