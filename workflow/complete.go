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
		for i, usual := range generator.WithUsualClasses(ctx, checked.Targets.Space, tests) {
			if !usual.IsSequence() {
				tests[i] = usual
			}
		}
	}
	tests, err = finish(ctx, checked.Goal, tests, nil, DefaultSeed)
	if err != nil {
		return Result{}, err
	}
	suite.Tests = slices.Clone(suite.Tests)
	for i, place := range places {
		if test := &suite.Tests[place]; checked.Unfinished[test.ID] {
			checked.Traces[place] = checked.Counted().TraceOf(tests[i])
			test.Classes, test.States = tests[i].Classes, tests[i].States
		}
	}
	return j.resultOf(ctx, doc.WithSuite(suite), id, checked, checked.Traces)
}

// finish returns some valid tests with their open choices made. Executed tests stay as they are,
// and so does a sequence for which no way is found.
func finish(
	ctx context.Context, g analysis.Goal, tests []tree.Test, executed map[tree.TestID]bool, seed uint64,
) ([]tree.Test, error) {
	tests = slices.Clone(tests)
	checker := g.NewChecker(ctx)
	var lines []tree.Test
	isFixed := map[tree.TestID]bool{} // the states of sequences are there only for what they cover
	for i, test := range tests {
		if test.IsSequence() && !executed[test.ID] {
			tests[i] = checker.FinishSequence(test)
		}
		isFixed[test.ID] = test.ID != 0 && test.IsSequence() || executed[test.ID]
		lines = append(lines, tests[i].Lines()...)
	}
	rows, err := generator.Finish(ctx, g.Targets, lines, isFixed, seed)
	if err != nil {
		return nil, err
	}
	for i, test := range tests {
		if !test.IsSequence() && !executed[test.ID] {
			tests[i].Classes = g.Targets.Space.TestOf(rows[0]).Classes
		}
		rows = rows[max(len(test.States), 1):]
	}
	return tests, nil
}
