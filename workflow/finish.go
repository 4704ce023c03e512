package workflow

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"espalier/generator"
	"espalier/prioritizer"
	"espalier/tree"
)

// Finish fills in the open choices of some tests of a suite, so that they cover the most of what the others leave.
func (j Job) Finish(ctx context.Context, doc *tree.Document, at int, ids []tree.TestID, terms Terms) (Result, error) {
	ctx, release := j.untilStopped(ctx)
	defer release()
	suite := doc.Suites[at]
	judged, err := j.quiet().judge(ctx, doc, suite, terms) // other tests' faults are no news
	if err != nil {
		return Result{}, err
	}
	var places []int
	for i, test := range suite.Tests {
		isWanted := slices.Contains(ids, test.ID)
		if fault := judged.faults[test.ID]; isWanted && fault != "" {
			return Result{}, fmt.Errorf("%s cannot be completed, since %s", test.Label(), fault)
		} else if isWanted && judged.unfinished[test.ID] && test.Result.Status.IsExecuted() {
			return Result{}, fmt.Errorf("%s has been run, so its classes stay as they are", test.Label())
		} else if fault == "" && (isWanted || !judged.unfinished[test.ID]) {
			places = append(places, i)
		}
	}
	if !slices.ContainsFunc(ids, func(id tree.TestID) bool { return judged.unfinished[id] }) {
		return Result{}, errors.New("the selected tests have no open choices")
	}
	rows, err := generator.Finish(ctx, judged.targets, prioritizer.Apply(places, suite.Tests), DefaultSeed)
	if err != nil {
		return Result{}, err
	}
	suite.Tests = slices.Clone(suite.Tests)
	for i, place := range places {
		if test := &suite.Tests[place]; judged.unfinished[test.ID] {
			judged.rows[place] = rows[i]
			test.Classes = judged.targets.Space.TestOf(rows[i]).Classes
		}
	}
	return j.resultOf(ctx, doc.WithSuite(at, suite), at, judged, judged.rows)
}
