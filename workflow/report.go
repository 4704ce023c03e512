package workflow

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"espalier/analysis"
	"espalier/tree"
	"espalier/tree/script"
)

const (
	reportedGaps     = 15
	reportedSuspects = 10
)

// Report works out what the workbook and the manager's report both say about a suite, but for the comparison of methods.
func (j Job) Report(ctx context.Context, doc *tree.Document, suite tree.Suite, terms Terms) (*analysis.Report, error) {
	in, err := j.Inspect(ctx, doc, suite, terms)
	if err != nil {
		return nil, err
	}
	return in.report(ctx, doc, suite)
}

func (in *Inspection) report(ctx context.Context, doc *tree.Document, suite tree.Suite) (*analysis.Report, error) {
	index := in.judged.targets.Space.Index()
	report := &analysis.Report{
		Document: doc, Index: index, Suite: suite, Coverage: in.Coverage, Violations: in.Violations, Progress: in.Progress,
		Requirements: requirements(index, suite, in.Violations),
	}
	tested := in.judged.rows
	if in.Progress.Counts.HasResults() {
		tested = in.judged.rowsWith(tree.Passed, tree.Failed)
	}
	report.Untested = in.heaviest(covering(ctx, in.judged.targets, tested).Open, reportedGaps)
	found, err := in.Suspects(ctx)
	report.Suspects = found.Suspects[:min(len(found.Suspects), reportedSuspects)]
	return report, cmp.Or(err, ctx.Err())
}

func requirements(index *tree.Index, suite tree.Suite, faults map[tree.TestID]string) []analysis.Requirement {
	byTag := map[string]*analysis.Requirement{}
	for class := range index.Root().All() {
		for _, tag := range class.Requirements {
			if byTag[tag] == nil {
				byTag[tag] = &analysis.Requirement{Tag: tag, Counts: analysis.Counts{}}
			}
			byTag[tag].Classes = append(byTag[tag].Classes, class.ID)
		}
	}
	var list []analysis.Requirement
	for _, tag := range slices.SortedFunc(maps.Keys(byTag), script.CompareTags) {
		r := *byTag[tag]
		for _, test := range suite.Tests {
			if slices.ContainsFunc(r.Classes, test.Has) && faults[test.ID] == "" {
				r.Tests = append(r.Tests, test.ID)
				r.Counts[test.Result.Status]++
			}
		}
		list = append(list, r)
	}
	return list
}
