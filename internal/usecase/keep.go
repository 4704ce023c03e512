package usecase

import (
	"context"
	"slices"

	"espalier/generator"
	"espalier/internal/wording"
	"espalier/tree"
	"espalier/tree/space"
	"espalier/tree/verify"
)

// inherited lists the tests that a new suite takes over, once for each ID: the pinned ones of
// the request and of the document, then the others of the request.
func inherited(doc *tree.Document, keep []tree.Test) []tree.Test {
	sources := [][]tree.Test{keep}
	for _, suite := range slices.Backward(doc.Suites) { // the latest version of a test wins
		sources = append(sources, suite.Tests)
	}
	var tests []tree.Test
	taken := map[tree.TestID]bool{}
	take := func(test tree.Test) {
		if test.ID == 0 || !taken[test.ID] {
			test.Extra, taken[test.ID] = nil, true
			tests = append(tests, test)
		}
	}
	for i, source := range sources {
		for _, test := range source {
			if i > 0 { // a result belongs to the round in which the test was run
				test = test.Unrun()
			}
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

// keep returns the inherited tests that are valid, and their rows. Those that have not been executed are finished.
func (j Job) keep(ctx context.Context, doc *tree.Document, targets *space.Targets, request Request) ([]tree.Test, []space.Row, error) {
	s, tests := targets.Space, inherited(doc, request.Keep)
	checker, oracle := verify.NewChecker(doc, s.Index()), s.NewOracle(ctx)
	left, unfinished := 0, 0
	tests = slices.DeleteFunc(tests, func(test tree.Test) bool {
		verdict := judgeTest(checker, oracle, test)
		if verdict.Fault != "" && ctx.Err() == nil {
			if left++; left <= namedInNotes {
				j.notef(test.Position, "%s is not kept, since %s", test.Label(), verdict.Fault)
			}
		} else if verdict.Unfinished && !test.Result.Status.IsExecuted() {
			unfinished++
		}
		return verdict.Fault != ""
	})
	if more := left - namedInNotes; more > 0 {
		j.notef(tree.Position{}, "and %s", wording.Count(more, "more invalid test"))
	}
	rows, err := generator.Finish(ctx, targets, tests, request.Settings.Seed)
	if err != nil {
		return nil, nil, err
	}
	if unfinished > 0 {
		j.notef(tree.Position{}, "completed %s", wording.Count(unfinished, "unfinished test"))
	}
	for i, row := range rows {
		if !tests[i].Result.Status.IsExecuted() {
			tests[i].Classes = s.TestOf(row).Classes
		}
	}
	return tests, rows, nil
}
