package workflow

import (
	"context"
	"slices"

	"espalier/internal/wording"
	"espalier/prioritizer"
	"espalier/tree"
)

// DropRedundant removes tests from a suite until each of the rest covers a target that no other
// does. Coverage and order stay as they are. Pinned tests stay, and so do invalid ones, which
// need mending. The result's Dropped lists what was removed.
func (j Job) DropRedundant(ctx context.Context, doc *tree.Document, at int, terms Terms) (Result, error) {
	ctx, release := j.untilStopped(ctx)
	defer release()
	suite := doc.Suites[at]
	judged, err := j.judge(ctx, doc, suite, terms)
	if err != nil {
		return Result{}, err
	}
	needed, err := j.needed(ctx, judged)
	if err != nil {
		return Result{}, err
	}
	var dropped []tree.Test
	for i, test := range suite.Tests {
		if _, stays := slices.BinarySearch(needed, i); !stays {
			dropped = append(dropped, test)
		}
	}
	j.notef(tree.Position{}, "dropped %s of %d", wording.Count(len(dropped), "redundant test"), len(suite.Tests))
	suite.Tests = prioritizer.Apply(needed, suite.Tests)
	result, err := j.resultOf(ctx, doc.WithSuite(at, suite), at, judged, prioritizer.Apply(needed, judged.rows))
	if err != nil {
		return Result{}, err
	}
	result.Dropped = dropped
	result.Minimal = result.Coverage.IsComplete() && len(needed) == judged.targets.LowerBound()
	return result, nil
}

// needed returns the ascending places of the tests that are not redundant.
func (j Job) needed(ctx context.Context, judged judgedSuite) (prioritizer.Order, error) {
	var staying, others prioritizer.Order
	for i, test := range judged.tests {
		if test.Pinned || judged.faults[test.ID] != "" {
			staying = append(staying, i)
		} else {
			others = append(others, i)
		}
	}
	places := slices.Concat(staying, others)
	options := prioritizer.Options{Fixed: len(staying), Progress: j.stage("Finding redundant tests")}
	needed, err := prioritizer.Needed(ctx, judged.targets, prioritizer.Apply(places, judged.rows), options)
	if err != nil {
		return nil, err
	}
	return slices.Sorted(slices.Values(prioritizer.Apply(needed, places))), nil
}
