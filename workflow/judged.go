package workflow

import (
	"context"
	"fmt"
	"slices"

	"espalier/analysis"
	"espalier/engine/cover"
	"espalier/engine/space"
	"espalier/engine/verify"
	"espalier/internal/wording"
	"espalier/tree"
)

// judgedSuite is a suite in the engine's terms. The row of an invalid test is free throughout.
type judgedSuite struct {
	targets    *space.Targets
	tests      []tree.Test
	ids        tree.OwnIDs
	rows       []space.Row
	faults     map[tree.TestID]string
	unfinished map[tree.TestID]bool
}

// label names a test by its place, and by its ID too where that is another number.
func (s judgedSuite) label(place int) string {
	if id := s.ids.Of(s.tests[place].ID); id != tree.TestID(place+1).String() {
		return fmt.Sprintf("test %d (%s)", place+1, id)
	}
	return fmt.Sprintf("test %d", place+1)
}

// namedInNotes is how many invalid tests or impossible classes get a note each.
const namedInNotes = 10

func (j Job) judge(ctx context.Context, doc *tree.Document, suite tree.Suite, terms Terms) (judgedSuite, error) {
	s, err := j.compile(ctx, doc)
	if err != nil {
		return judgedSuite{}, err
	}
	judged := judgedSuite{tests: suite.Tests, ids: tree.OwnIDsOf(suite), faults: map[tree.TestID]string{}, unfinished: map[tree.TestID]bool{}}
	judged.targets, err = j.targets(ctx, s, terms.or(suite.Settings))
	if err != nil {
		return judgedSuite{}, err
	}
	checker := verify.NewChecker(doc, s.Index())
	oracle := s.NewOracle(ctx)
	blank := s.NewRow()
	for i := 0; i < len(suite.Tests) && ctx.Err() == nil; i++ {
		test, row := suite.Tests[i], blank
		verdict := judgeTest(checker, oracle, test)
		if verdict.Violation == "" {
			row = s.RowOf(test)
			judged.unfinished[test.ID] = verdict.Unfinished
		}
		judged.rows = append(judged.rows, row)
		if verdict.Violation != "" {
			judged.faults[test.ID] = verdict.Violation
			if len(judged.faults) <= namedInNotes && !j.listsFaults {
				j.notef(test.Position, "%s is invalid and covers nothing: %s", judged.label(i), verdict.Violation)
			}
		}
	}
	if more := len(judged.faults) - namedInNotes; more > 0 && !j.listsFaults {
		j.notef(tree.Position{}, "and %s", wording.Count(more, "more invalid test"))
	}
	return judged, ctx.Err()
}

// judgeTest also faults an unfinished test that breaks no rule yet, but would have to.
func judgeTest(checker *verify.Checker, oracle *space.Oracle, test tree.Test) verify.Verdict {
	verdict := checker.Judge(test)
	if verdict.Violation == "" && verdict.Unfinished && !oracle.CanFinish(test) {
		verdict.Violation = "the rules allow no way to finish it"
	}
	return verdict
}

func (j Job) coverage(ctx context.Context, targets *space.Targets, rows []space.Row) (analysis.Coverage, error) {
	j.stage("Measuring")
	curve, err := cover.NewCurve(ctx, targets, rows)
	mixed := targets.Wanted.Count(0, targets.Layers[0].End) != targets.Count
	return analysis.Coverage{Curve: curve, Strength: targets.Strength, Weights: targets.Model, Mixed: mixed}, err
}

// rowsWith returns the rows of the tests that have one of the statuses.
func (s judgedSuite) rowsWith(statuses ...tree.Status) []space.Row {
	var rows []space.Row
	for i, test := range s.tests {
		if slices.Contains(statuses, test.Result.Status) {
			rows = append(rows, s.rows[i])
		}
	}
	return rows
}

// resultOf returns the result for a document in which the judged suite has been changed to these rows.
func (j Job) resultOf(ctx context.Context, doc *tree.Document, at int, judged judgedSuite, rows []space.Row) (Result, error) {
	coverage, err := j.coverage(ctx, judged.targets, rows)
	if err != nil {
		return Result{}, err
	}
	return Result{Document: doc, Suite: at, Coverage: coverage, Violations: judged.faults}, nil
}

// remeasured returns the result for a suite that has been changed.
func (j Job) remeasured(ctx context.Context, doc *tree.Document, at int, terms Terms) (Result, error) {
	judged, err := j.quiet().judge(ctx, doc, doc.Suites[at], terms)
	if err != nil {
		return Result{}, err
	}
	return j.resultOf(ctx, doc, at, judged, judged.rows)
}
