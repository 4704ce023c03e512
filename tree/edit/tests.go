package edit

import (
	"errors"
	"fmt"
	"slices"

	"espalier/tree"
)

// withTests returns s with other tests in its suite, which is made if there is none.
func (s State) withTests(tests []tree.Test) State {
	suite := s.CurrentSuite()
	if len(s.Doc.Suites) == 0 {
		suite.Name = "My tests"
	}
	suite.Tests = tests
	s.Doc = s.Doc.WithSuite(suite)
	if s.Suite == "" {
		s.Suite = s.Doc.LastSuite().Fingerprint
	}
	return s
}

func testSet(ids []tree.TestID) func(tree.Test) bool {
	set := make(map[tree.TestID]bool, len(ids))
	for _, id := range ids {
		set[id] = true
	}
	return func(test tree.Test) bool { return set[test.ID] }
}

// ChangeTests applies change to a copy of each of the tests. It must replace slices, not modify them.
func ChangeTests(label string, ids []tree.TestID, change func(*tree.Index, *tree.Test)) Edit {
	return Edit{label, func(s State) (State, error) {
		tests := copyOfTests(s.CurrentSuite().Tests)
		isWanted := testSet(ids)
		for i := range tests {
			if isWanted(tests[i]) {
				old := tests[i]
				change(s.Index, &tests[i])
				tests[i].IsGenerated = old.IsGenerated && old.IsSameAs(&tests[i])
			}
		}
		return s.withTests(tests), nil
	}}
}

// spliced returns a copy of a list with others in place of those from start to end. Go's compiler makes
// one step of this make and copy. slices.Clone and slices.Concat read the fresh memory before they write
// it while garbage is being collected, which takes several frames for a large suite.
func spliced[T any](list []T, start, end int, others []T) []T {
	length := len(list) - (end - start) + len(others)
	result := make([]T, length)
	copy(result, list)
	after := start + copy(result[start:], others)
	if after != end {
		copy(result[after:], list[end:])
	}
	return result
}

func copyOfTests(tests []tree.Test) []tree.Test { return spliced(tests, 0, 0, nil) }

// Pin says whether suites that are generated later must have these tests.
func Pin(ids []tree.TestID, pinned bool) Edit {
	return ChangeTests("pin", ids, func(_ *tree.Index, t *tree.Test) { t.Pinned = pinned })
}

// insertingTests adds tests after the last selected one, or at the end, and selects them.
func (s State) insertingTests(added []tree.Test) (State, error) {
	tests := s.CurrentSuite().Tests
	if len(tests)+len(added) > tree.MaxTests {
		return State{}, fmt.Errorf("a suite may have at most %d tests", tree.MaxTests)
	}
	at := len(tests)
	isSelected := testSet(s.Tests)
	for i, test := range tests {
		if isSelected(test) {
			at = i + 1
		}
	}
	last := s.Doc.LastTest
	cell := tree.OwnIDCell(s.CurrentSuite().Columns)
	for i := range added {
		if added[i].ID != 0 {
			continue
		}
		last++ // given out here, or the suite would be copied once more for it
		added[i].ID = last
		added[i].IsGenerated = false
		if cell >= 0 {
			added[i].Extra = slices.Clone(added[i].Extra)
			added[i].Extra[cell] = last.String()
		}
	}
	s = s.changing(func(doc *tree.Document) { doc.LastTest = last })
	s = s.withTests(spliced(tests, at, at, added))
	s = s.selectingNodes()
	for _, test := range s.CurrentSuite().Tests[at : at+len(added)] {
		s.Tests = append(s.Tests, test.ID)
	}
	return s, nil
}

// AddTest adds a test with the given classes, and those above them. It leaves out those of outputs.
func AddTest(classes ...tree.NodeID) Edit {
	return Edit{"add test", func(s State) (State, error) {
		test := tree.Test{Extra: s.CurrentSuite().BlankExtras()}
		for _, class := range classes {
			if !s.Index.IsOutput(class) {
				test.Classes = withClass(s.Index, test.Classes, class)
			}
		}
		return s.insertingTests([]tree.Test{test})
	}}
}

// SelectedTests returns the selected tests, in the order of their suite.
func (s State) SelectedTests() []tree.Test {
	var tests []tree.Test
	isSelected := testSet(s.Tests)
	all := s.CurrentSuite().Tests
	for i := range all {
		if len(tests) == len(s.Tests) {
			break
		}
		if isSelected(all[i]) {
			tests = append(tests, all[i])
		}
	}
	return tests
}

// DuplicateTests adds a copy of each selected test, with an ID of its own.
func DuplicateTests() Edit {
	return Edit{"duplicate tests", func(s State) (State, error) { return PasteTests(s.SelectedTests()).Apply(s) }}
}

// PasteTests adds tests to the suite in view, whose extra cells they must have.
// A test that the suite has already becomes a copy, with an ID of its own.
func PasteTests(tests []tree.Test) Edit {
	return Edit{"paste tests", func(s State) (State, error) {
		isInSuite := testSet(tree.IDsOf(s.CurrentSuite().Tests))
		var added []tree.Test
		for _, test := range tests {
			if isInSuite(test) {
				test.ID = 0
				test.Was = 0
				test.Pinned = false
			}
			test.Position = tree.Position{}
			test.Comments = nil
			added = append(added, test)
		}
		return s.insertingTests(added)
	}}
}

// DeleteTests removes the selected tests, and selects any others in their place.
func DeleteTests(next ...tree.TestID) Edit {
	return Edit{"delete tests", func(s State) (State, error) {
		tests := s.CurrentSuite().Tests
		isSelected := testSet(s.Tests)
		if !slices.ContainsFunc(tests, isSelected) {
			return State{}, errors.New("select the tests to delete")
		}
		s.Tests = next
		s.States = States{}
		return s.withTests(slices.DeleteFunc(copyOfTests(tests), isSelected)), nil
	}}
}

// ArrangeTests puts some tests of the suite in view into an order. They take the places that they had between them.
func ArrangeTests(order []tree.TestID) Edit {
	return Edit{"sort tests", func(s State) (State, error) {
		byID := tree.TestsByID(s.CurrentSuite())
		tests := copyOfTests(s.CurrentSuite().Tests)
		isArranged := testSet(order)
		rest := order
		for i := range tests {
			if isArranged(tests[i]) {
				tests[i] = *byID[rest[0]]
				rest = rest[1:]
			}
		}
		return s.withTests(tests), nil
	}}
}

// MoveTests puts the selected tests before the one that is now at a place, or at the end.
func MoveTests(before int) Edit {
	return Edit{"move tests", func(s State) (State, error) {
		tests := s.CurrentSuite().Tests
		isSelected := testSet(s.Tests)
		at := 0
		for _, test := range tests[:min(max(before, 0), len(tests))] {
			if !isSelected(test) {
				at++
			}
		}
		others := slices.DeleteFunc(copyOfTests(tests), isSelected)
		return s.withTests(slices.Insert(others, at, s.SelectedTests()...)), nil
	}}
}
