package results

import (
	"strings"

	"espalier/tree"
)

// testFinder finds the places of a suite's tests, by the IDs that its sheets have.
type testFinder struct {
	// stamped goes by the ID in a stamp, and shown by the one in the column of IDs.
	stamped map[tree.TestID]int
	shown   map[string]int
}

// severalTests is the place of an ID that more than one test shows.
const severalTests = -1

func idKey(id string) string { return strings.ToUpper(strings.TrimSpace(id)) }

func newTestFinder(suite tree.Suite) *testFinder {
	f := &testFinder{make(map[tree.TestID]int, len(suite.Tests)), make(map[string]int, len(suite.Tests))}
	ids := tree.OwnIDsOf(suite)
	for at, test := range suite.Tests {
		if test.Was != 0 && ids[test.ID] == "" {
			f.shown[test.Was.String()] = at
		}
		if test.Was != 0 {
			f.stamped[test.Was] = at
		}
	}
	for at, test := range suite.Tests {
		f.stamped[test.ID] = at
		key := idKey(ids.Of(test.ID))
		if other, isTaken := f.shown[key]; isTaken && other != at {
			at = severalTests
		}
		f.shown[key] = at
	}
	return f
}

func (f *testFinder) knows(id string) bool {
	_, isKnown := f.shown[idKey(id)]
	return isKnown
}
