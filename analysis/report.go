package analysis

import (
	"espalier/internal/wording"
	"espalier/tree"
)

// Report is all that the workbook and the manager's report say about a suite.
type Report struct {
	Document *tree.Document
	Index    *tree.Index
	Suite    tree.Suite
	// Coverage is of the tests in the suite's order, whatever their results.
	Coverage Coverage
	// Violations says why each invalid test is. Such a test covers nothing.
	Violations map[tree.TestID]string
	Progress   Progress
	// Comparison has a curve for each method, or is nil.
	Comparison []Series
	// Untested lists the heaviest combinations in no executed test. While no test has a result,
	// they are the heaviest in no test at all.
	Untested []Combination
	// Suspects lists the likeliest causes of the failures.
	Suspects     []Suspect
	Requirements []Requirement
	// Strengths and Pairs are worked out only for the files that show them.
	Strengths Strengths
	Pairs     PairMap
}

// TestLister returns a function that names the first few of some tests, by the IDs that testers know.
func (r *Report) TestLister() func([]tree.TestID) string {
	const named = 12
	own := tree.OwnIDsOf(r.Suite)
	return func(ids []tree.TestID) string { return wording.List(ids, named, own.Of) }
}

// Combination is some classes together, in words.
type Combination struct {
	Classes []tree.NodeID
	Text    string
	// Share is its part of all weight.
	Share float64
}

// Suspect is a combination that is in failed tests, and in no test that passed.
type Suspect struct {
	Combination
	Failed []tree.TestID
}

// Requirement is a tag with the classes that bear it, and the valid tests that have one of those.
type Requirement struct {
	Tag     string
	Classes []tree.NodeID
	Tests   []tree.TestID
	Counts  Counts
}
