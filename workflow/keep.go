package workflow

import (
	"cmp"
	"context"
	"slices"

	"espalier/analysis"
	"espalier/engine/measure"
	"espalier/format/sheet"
	"espalier/internal/wording"
	"espalier/prioritizer"
	"espalier/tree"
)

// inherited lists the tests that a new suite takes over, once for each ID: the pinned ones of
// the request and of the document, then the others of the request.
func inherited(doc *tree.Document, keep []tree.Test) []tree.Test {
	sources := [][]tree.Test{keep}
	for _, suite := range slices.Backward(doc.Suites) { // the latest suite gives the order
		sources = append(sources, suite.Tests)
	}
	var tests []tree.Test
	taken := map[tree.TestID]bool{}
	take := func(test tree.Test) {
		if test.ID == 0 || !taken[test.ID] {
			test.Extra = nil
			taken[test.ID] = true
			tests = append(tests, test)
		}
	}
	for _, source := range sources {
		for _, test := range source {
			if test.Pinned {
				take(test)
			}
		}
	}
	for _, test := range keep {
		take(test)
	}
	return tests
}

// keep returns the inherited tests that are valid, and their traces. Those that have not been executed are finished.
func (j Job) keep(
	ctx context.Context, doc *tree.Document, g analysis.Goal, request Request,
) ([]tree.Test, []measure.Trace, error) {
	checker := g.NewChecker(ctx)
	tests := inherited(doc, request.Keep)
	var left, unfinished int
	ids := tree.OwnIDsOf(request.kept())
	tests = slices.DeleteFunc(tests, func(test tree.Test) bool {
		validity := checker.Check(test)
		if validity.Violation != "" && ctx.Err() == nil {
			left++
			if left <= analysis.MostNotesOfAKind {
				label := cmp.Or(ids[test.ID], test.Label())
				j.note(test.Position.Problemf("%s is not kept, since %s", label, validity.Violation))
			}
		} else if validity.Unfinished && !request.executed[test.ID] {
			unfinished++
		}
		return validity.Violation != ""
	})
	if more := left - analysis.MostNotesOfAKind; more > 0 {
		j.notef("and %s", wording.Count(more, "more invalid test"))
	}
	tests = completedAsElsewhere(doc, checker, tests, request.executed)
	tests, err := finish(ctx, g, tests, request.executed, request.Settings.Seed)
	if err != nil {
		return nil, nil, err
	}
	if unfinished > 0 {
		j.notef("completed %s", wording.Count(unfinished, "unfinished test"))
	}
	return tests, g.TracesOf(tests), nil
}

func (r Request) kept() tree.Suite { return tree.Suite{Columns: r.Columns, Tests: r.Keep} }

// carryColumns gives a new suite those extra columns of the kept tests that say more than the tests do.
func (r Request) carryColumns(index *tree.Index, suite *tree.Suite) {
	extras := tree.ExtraColumns(r.Columns)
	leading := slices.IndexFunc(r.Columns, func(c tree.Column) bool { return !c.IsExtra() })
	var cells []int
	var before, after []tree.Column
	for cell, column := range extras {
		saysMore := func(test tree.Test) bool { return test.Extra[cell] != "" && test.Extra[cell] != test.ID.String() }
		if !slices.ContainsFunc(r.Keep, saysMore) {
			continue
		}
		cells = append(cells, cell)
		if cell < leading {
			before = append(before, column)
		} else {
			after = append(after, column)
		}
	}
	if len(cells) == 0 {
		return
	}
	carried := map[tree.TestID][]string{}
	for _, test := range r.Keep {
		carried[test.ID] = prioritizer.Apply(cells, test.Extra)
	}
	suite.Columns = slices.Concat(before, sheet.UsualColumns(index), after)
	for i := range suite.Tests {
		suite.Tests[i].Extra = carried[suite.Tests[i].ID]
		if suite.Tests[i].Extra == nil {
			suite.Tests[i].Extra = suite.BlankExtras()
		}
	}
}

// completedAsElsewhere gives tests the classes that another suite has completed them with, where that is valid.
// Completing them in another way would change them there too. Executed tests stay as they ran.
func completedAsElsewhere(
	doc *tree.Document, checker analysis.TestChecker, tests []tree.Test, executed map[tree.TestID]bool,
) []tree.Test {
	tests = slices.Clone(tests)
	byID := make(map[tree.TestID]*tree.Test, len(tests))
	for i := range tests {
		byID[tests[i].ID] = &tests[i]
	}
	for _, suite := range doc.Suites {
		for _, other := range suite.Tests {
			test := byID[other.ID]
			isFuller := test != nil && len(other.Classes) > len(test.Classes) && test.HasClassesLike(&other)
			if isFuller && !executed[test.ID] && checker.Check(other).Violation == "" {
				test.Classes = other.Classes
				test.Turns = other.Turns
			}
		}
	}
	return tests
}
