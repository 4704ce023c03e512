package workflow

import (
	"context"
	"errors"
	"slices"

	"espalier/analysis"
	"espalier/tree"
	"espalier/tree/runs"
)

// AddFollowUps puts the follow-up tests of a suite before its first test that has not been run.
func (j Job) AddFollowUps(
	ctx context.Context, doc *tree.Document, id tree.Fingerprint, terms analysis.Terms,
) (Result, []tree.Test, error) {
	ctx, release := j.untilStopped(ctx)
	defer release()
	suite := doc.Suite(id)
	in, err := j.quiet().Inspect(ctx, doc, suite, terms)
	if err != nil {
		return Result{}, nil, err
	}
	if in.Sequences != nil {
		return Result{}, nil, errors.New("a suite of sequences gets no follow-up tests; " +
			"to find the cause, say at which state the sequence failed, or copy its first states and change the last")
	}
	j.stage("Seeking follow-up tests")
	found, err := in.Suspects(ctx)
	if err != nil {
		return Result{}, nil, err
	}
	added, err := in.FollowUps(ctx, found)
	if err != nil {
		return Result{}, nil, err
	} else if len(added) == 0 {
		return Result{}, nil, ErrNoFollowUps
	}
	place := slices.IndexFunc(in.Tests, func(test runs.Test) bool { return test.Result.Status == tree.NotRun })
	if place < 0 {
		place = len(suite.Tests)
	}
	for i := range added {
		added[i].Extra = suite.BlankExtras()
	}
	suite.Tests = slices.Concat(suite.Tests[:place], added, suite.Tests[place:])
	doc = doc.WithSuite(suite)
	result, err := j.measureAgain(ctx, doc, id, terms)
	return result, doc.Suite(id).Tests[place:][:len(added)], err
}

// ErrNoFollowUps says that there are no suspects, or that the suite has the tests for them already.
var ErrNoFollowUps = errors.New("no further test would tell more about the failures")
