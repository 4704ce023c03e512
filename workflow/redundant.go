package workflow

import (
	"context"
	"slices"

	"espalier/analysis"
	"espalier/internal/wording"
	"espalier/prioritizer"
	"espalier/tree"
)

// DropRedundant removes tests from a suite until each of the rest covers a target that no other
// does. Coverage and order stay as they are. Pinned tests stay, and so do invalid ones, which
// need to be fixed. A sequence stays whole or goes whole. The result's Dropped lists what was removed.
func (j Job) DropRedundant(
	ctx context.Context, doc *tree.Document, id tree.Fingerprint, terms analysis.Terms,
) (Result, error) {
	ctx, release := j.untilStopped(ctx)
	defer release()
	suite := doc.Suite(id)
	checked, err := j.checkSuite(ctx, doc, suite, terms)
	if err != nil {
		return Result{}, err
	}
	needed, err := checked.Needed(ctx, j.stage("Finding redundant tests"))
	if err != nil {
		return Result{}, err
	}
	var dropped []tree.Test
	for i, test := range suite.Tests {
		if _, stays := slices.BinarySearch(needed, i); !stays {
			dropped = append(dropped, test)
		}
	}
	j.notef("dropped %s of %d", wording.Count(len(dropped), "redundant test"), len(suite.Tests))
	suite.Tests = prioritizer.Apply(needed, suite.Tests)
	result, err := j.resultOf(ctx, doc.WithSuite(suite), id, checked, prioritizer.Apply(needed, checked.Traces))
	if err != nil {
		return Result{}, err
	}
	result.Dropped = dropped
	result.Minimal = result.Coverage.IsComplete() && !result.Coverage.HasSequences() &&
		len(needed) == checked.FewestTests()
	return result, nil
}
