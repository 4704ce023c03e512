package analysis

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"espalier/internal/wording"
	"espalier/tree"
	"espalier/tree/runs"
	"espalier/tree/script"
)

// Report is all that the workbook and the manager's report say about a suite.
type Report struct {
	*runs.Record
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
	// Removed lists the tests that failed in this round, and are no longer in the suite.
	Removed []tree.TestID
	// Verdict is empty without criteria, and for a part of a suite. Open has the failures that no pass has closed.
	Verdict Verdict
	Open    []OpenDefect
	// Unplanned is what no test has, and Unexecuted what else no executed test has.
	Unplanned, Unexecuted Omissions
	NextSteps             []NextStep
	// Example is an important target, to explain what is counted. It has no classes if there is no target.
	Example Combination
	// EveryClass is how many of the first tests have all classes, or zero.
	EveryClass int
	// Trend, Strengths, Pairs and Purposes are worked out only for the files that show them.
	Trend     Trend
	Strengths Strengths
	Pairs     PairMap
	Purposes  map[tree.TestID]Purpose
}

// How many gaps and suspects a report lists: what fits on a page beside the charts.
const (
	reportedGaps     = 15
	reportedSuspects = 10
)

// Report works out what the workbook and the manager's report both say about the suite.
func (in *Inspection) Report(ctx context.Context) (*Report, error) {
	found, err := in.Suspects(ctx)
	if err != nil {
		return nil, err
	}
	tested := in.Traces
	if in.Progress.Counts.HasResults() {
		tested = in.executedTraces()
	}
	r := &Report{
		Record:       in.Record,
		Coverage:     in.Coverage,
		Violations:   in.Violations,
		Progress:     in.Progress,
		Untested:     in.gaps(ctx, tested, reportedGaps),
		Suspects:     found.Suspects[:min(len(found.Suspects), reportedSuspects)],
		Requirements: in.requirements(),
		Removed:      in.RemovedFailures(),
		Verdict:      in.Verdict(),
		Open:         in.OpenDefects(in.OpenFailures()),
		Example:      in.example(ctx),
	}
	r.Unplanned, r.Unexecuted, err = in.Omissions(ctx)
	if err == nil {
		r.NextSteps, err = in.NextSteps(ctx)
	}
	if err == nil {
		r.EveryClass, err = in.TestsForEveryClass(ctx, in.Traces)
	}
	return r, cmp.Or(ctx.Err(), err)
}

// example returns the largest among the most important targets.
func (in *Inspection) example(ctx context.Context) Combination {
	var example Combination
	inputs := in.CheckedSuite
	inputs.Targets = in.Targets.Combinations()
	for _, c := range inputs.gaps(ctx, nil, reportedGaps) {
		if len(c.Classes) > len(example.Classes) {
			example = c
		}
	}
	return example
}

// OpenFailureCount counts the tests of all open defects.
func (r *Report) OpenFailureCount() (tests int) {
	for _, defect := range r.Open {
		tests += len(defect.Tests)
	}
	return tests
}

// TestLister returns a function that names the first few of some tests, by the IDs that testers know.
func (r *Report) TestLister() func([]tree.TestID) string {
	const named = 12
	own := tree.OwnIDsOf(r.Suite)
	return func(ids []tree.TestID) string { return wording.List(ids, named, own.Of) }
}

// Requirement is a tag with the classes and rules that have it, and the tests that count for it: those to which
// [script.Script.Requirements] gives it, and that are valid or have failed.
// A sequence that failed before it got to the tag counts as not run.
type Requirement struct {
	Tag     string
	Classes []tree.NodeID
	Rules   []tree.Rule
	Tests   []tree.TestID
	Counts  Counts

	// unreached has the sequences among Tests that failed before they got to the tag.
	unreached []tree.TestID
}

func (s CheckedSuite) requirements() []Requirement {
	byTag := map[string]*Requirement{}
	of := func(tag string) *Requirement {
		if byTag[tag] == nil {
			byTag[tag] = &Requirement{Tag: tag, Counts: Counts{}}
		}
		return byTag[tag]
	}
	texts, _ := script.New(s.Document, s.Index) // an error in the steps does not affect the tags
	for _, tag := range texts.Tags() {
		of(tag)
	}
	for class := range s.Index.Root().All() {
		for _, tag := range class.Requirements {
			of(tag).Classes = append(of(tag).Classes, class.ID)
		}
	}
	for _, r := range s.Document.Rules {
		for _, tag := range r.Requirements {
			if r.Enabled {
				of(tag).Rules = append(of(tag).Rules, r)
			}
		}
	}
	for _, test := range s.Tests {
		if s.IsInvalid(test.ID) && test.Result.Status != tree.Failed {
			continue
		}
		tags := texts.Requirements(test.Test)
		reached := tags
		if state := failedState(&test); state > 0 {
			test.States = test.States[:state]
			reached = texts.Requirements(test.Test)
		}
		for _, tag := range tags {
			of(tag).Tests = append(of(tag).Tests, test.ID)
			if slices.Contains(reached, tag) {
				of(tag).Counts[test.Result.Status]++
			} else {
				of(tag).Counts[tree.NotRun]++
				of(tag).unreached = append(of(tag).unreached, test.ID)
			}
		}
	}
	var list []Requirement
	for _, tag := range slices.SortedFunc(maps.Keys(byTag), script.CompareTags) {
		list = append(list, *byTag[tag])
	}
	return list
}
