package workflow

import (
	"context"
	"errors"
	"slices"

	"espalier/engine/verify"
	"espalier/generator"
	"espalier/tree"
)

const (
	mostFollowUps = 8
	followUpName  = "Follow-up"
)

// FollowUps returns a few new tests whose results tell the suspects apart. They have no IDs yet.
func (in *Inspection) FollowUps(ctx context.Context, doc *tree.Document, found Suspicion) ([]tree.Test, error) {
	if len(found.Suspects) == 0 {
		return nil, nil
	}
	s := in.judged.targets.Space
	var failed []tree.Test
	for _, test := range in.judged.tests {
		if test.Result.Status == tree.Failed && in.Violations[test.ID] == "" {
			failed = append(failed, test.Unrun())
		}
	}
	starts, err := generator.Finish(ctx, in.judged.targets, failed, DefaultSeed)
	if err != nil {
		return nil, err
	}
	rows, err := generator.TellApart(ctx, s, found.leaves, starts, mostFollowUps)
	if err != nil {
		return nil, err
	}
	var tests []tree.Test
	for _, row := range rows {
		test := s.TestOf(row)
		// One that has been run can tell nothing new, and one that has been offered need not be again.
		if !slices.ContainsFunc(in.judged.tests, func(old tree.Test) bool {
			return (old.Result.Status.IsExecuted() || old.Name == followUpName) && slices.Equal(old.Classes, test.Classes)
		}) {
			test.Name = followUpName
			tests = append(tests, test)
		}
	}
	_, err = verify.NewChecker(doc, s.Index()).Suite(ctx, tests, verify.Goal{Strength: 1})
	return tests, err
}

// AddFollowUps puts the follow-up tests of a suite before its first test that has not been run.
func (j Job) AddFollowUps(ctx context.Context, doc *tree.Document, at int, terms Terms) (Result, []tree.Test, error) {
	ctx, release := j.untilStopped(ctx)
	defer release()
	suite := doc.Suites[at]
	in, err := j.quiet().Inspect(ctx, doc, suite, terms)
	if err != nil {
		return Result{}, nil, err
	}
	j.stage("Seeking follow-up tests")
	found, err := in.Suspects(ctx)
	if err != nil {
		return Result{}, nil, err
	}
	added, err := in.FollowUps(ctx, doc, found)
	if err != nil {
		return Result{}, nil, err
	} else if len(added) == 0 {
		return Result{}, nil, ErrNoFollowUps
	}
	place := slices.IndexFunc(suite.Tests, func(test tree.Test) bool { return test.Result.Status == tree.NotRun })
	if place < 0 {
		place = len(suite.Tests)
	}
	for i := range added {
		added[i].Extra = suite.BlankExtras()
	}
	suite.Tests = slices.Concat(suite.Tests[:place], added, suite.Tests[place:])
	doc = doc.WithSuite(at, suite)
	result, err := j.remeasured(ctx, doc, at, terms)
	return result, doc.Suites[at].Tests[place:][:len(added)], err
}

// ErrNoFollowUps says that there are no suspects, or that the suite has the tests for them already.
var ErrNoFollowUps = errors.New("no further test would tell more about the failures")
