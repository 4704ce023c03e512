package workflow

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"espalier/analysis"
	"espalier/generator"
	"espalier/prioritizer"
	"espalier/tree"
)

// Aim says which classes an unfinished test gets.
type Aim int

const (
	// MostUsual is the valid classes with the highest usage.
	MostUsual Aim = iota
	// MostCoverage is the classes that cover the most of what the other tests leave.
	MostCoverage
)

// Finish fills in the open choices of some tests of a suite. It adds no bad-input class.
func (j Job) Finish(
	ctx context.Context, doc *tree.Document, id tree.Fingerprint, ids []tree.TestID, terms analysis.Terms, aim Aim,
) (Result, error) {
	ctx, release := j.untilStopped(ctx)
	defer release()
	suite := doc.Suite(id)
	checked, err := j.quiet().checkSuite(ctx, doc, suite, terms) // no notes on the other tests
	if err != nil {
		return Result{}, err
	}
	var places []int
	for i, test := range checked.Tests {
		isWanted := slices.Contains(ids, test.ID)
		switch violation := checked.Violations[test.ID]; {
		case isWanted && violation != "":
			return Result{}, fmt.Errorf("%s cannot be completed, since %s", test.Label(), violation)
		case isWanted && checked.Unfinished[test.ID] && test.Result.Status.IsExecuted():
			return Result{}, fmt.Errorf("%s has been run, so its classes stay as they are", test.Label())
		case violation == "" && (isWanted || !checked.Unfinished[test.ID]):
			places = append(places, i)
		}
	}
	if !slices.ContainsFunc(ids, func(id tree.TestID) bool { return checked.Unfinished[id] }) {
		return Result{}, errors.New("the selected tests are not unfinished")
	}
	checker := checked.NewChecker(ctx)
	tests := completedAsElsewhere(doc, checker, prioritizer.Apply(places, checked.AsRun()), checked.Executed())
	if aim == MostUsual {
		tests = generator.WithUsualClasses(ctx, checked.Targets.Space, tests)
	}
	rows, err := generator.Finish(ctx, checked.Targets, tests, nil, DefaultSeed)
	if err != nil {
		return Result{}, err
	}
	suite.Tests = slices.Clone(suite.Tests)
	for i, place := range places {
		if test := &suite.Tests[place]; checked.Unfinished[test.ID] {
			checked.Rows[place] = rows[i]
			test.Classes = checked.Targets.Space.TestOf(rows[i]).Classes
		}
	}
	return j.resultOf(ctx, doc.WithSuite(suite), id, checked, checked.Rows)
}
