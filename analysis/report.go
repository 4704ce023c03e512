package analysis

import (
	"context"
	"maps"
	"slices"

	"espalier/internal/wording"
	"espalier/tree"
	"espalier/tree/script"
)

// Report is all that the workbook and the manager's report say about a suite.
type Report struct {
	Document *tree.Document
	Index    *tree.Index
	Suite    tree.Suite
	// Coverage is of the tests in the suite's order, whatever their results.
	Coverage Coverage
	// Violations says why each invalid test is invalid. Such a test covers nothing.
	Violations map[tree.TestID]string
	Progress   Progress
	// Comparison has a curve for each method, or is nil.
	Comparison []Series
	// Untested lists the most important combinations in no executed test. While no test has a result,
	// they are the most important in no test at all.
	Untested []Combination
	// Suspects lists the likeliest causes of the failures.
	Suspects     []Suspect
	Requirements []Requirement
	// Strengths and Pairs are worked out only for the files that show them.
	Strengths Strengths
	Pairs     PairMap
}

// How many gaps and suspects a report lists: what fits on a page beside the charts.
const (
	reportedGaps     = 15
	reportedSuspects = 10
)

// Report works out what the workbook and the manager's report both say about the suite.
func (in *Inspection) Report(ctx context.Context, doc *tree.Document, suite tree.Suite) (*Report, error) {
	found, err := in.Suspects(ctx)
	if err != nil {
		return nil, err
	}
	tested := in.Rows
	if in.Progress.Counts.HasResults() {
		tested = in.rowsWith(tree.Passed, tree.Failed)
	}
	return &Report{
		Document:     doc,
		Index:        in.Targets.Space.Index(),
		Suite:        suite,
		Coverage:     in.Coverage,
		Violations:   in.Violations,
		Progress:     in.Progress,
		Untested:     in.mostImportant(counterOf(ctx, in.Targets, tested).Open, reportedGaps),
		Suspects:     found.Suspects[:min(len(found.Suspects), reportedSuspects)],
		Requirements: in.requirements(),
	}, ctx.Err()
}

// TestLister returns a function that names the first few of some tests, by the IDs that testers know.
func (r *Report) TestLister() func([]tree.TestID) string {
	const named = 12
	own := tree.OwnIDsOf(r.Suite)
	return func(ids []tree.TestID) string { return wording.List(ids, named, own.Of) }
}

// Requirement is a tag with the classes that have it, and the valid tests that have one of those.
type Requirement struct {
	Tag     string
	Classes []tree.NodeID
	Tests   []tree.TestID
	Counts  Counts
}

func (s CheckedSuite) requirements() []Requirement {
	classesOf := map[string][]tree.NodeID{}
	for class := range s.Targets.Space.Index().Root().All() {
		for _, tag := range class.Requirements {
			classesOf[tag] = append(classesOf[tag], class.ID)
		}
	}
	var list []Requirement
	for _, tag := range slices.SortedFunc(maps.Keys(classesOf), script.CompareTags) {
		r := Requirement{Tag: tag, Classes: classesOf[tag], Counts: Counts{}}
		for _, test := range s.Tests {
			if slices.ContainsFunc(r.Classes, test.Has) && !s.IsInvalid(test.ID) {
				r.Tests = append(r.Tests, test.ID)
				r.Counts[test.Result.Status]++
			}
		}
		list = append(list, r)
	}
	return list
}
