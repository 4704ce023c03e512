package workflow

import (
	"espalier/analysis"
	"espalier/tree"
)

// Result is a document with a new or changed suite.
type Result struct {
	Document *tree.Document
	// Suite is the suite's place in the document.
	Suite    int
	Coverage analysis.Coverage
	// Minimal says that no suite with fewer tests covers every target.
	Minimal bool
	// Kept is how many of the first tests were taken over, and not generated.
	Kept int
	// Stopped says that Stop or the time limit ended the search.
	Stopped bool
	// Violations says why each invalid test is. A generated suite has none.
	Violations map[tree.TestID]string
	// Dropped lists the tests that were removed as redundant.
	Dropped []tree.Test
}

// Summary is one line on the suite.
func (r Result) Summary() string {
	if r.Minimal {
		return r.Coverage.Summary() + " · provably minimal"
	}
	return r.Coverage.Summary()
}

// Subject returns the result's suite for an export.
func (r Result) Subject() Subject {
	return Subject{Document: r.Document, Suite: r.Suite, Terms: Terms{r.Coverage.Strength, r.Coverage.Weights}}
}
