package usecase

import (
	"context"
	"fmt"

	"espalier/export/chartdata"
	"espalier/internal/wording"
	"espalier/prioritizer"
	"espalier/tree"
	"espalier/tree/cover"
	"espalier/tree/sheet"
	"espalier/tree/space"
	"espalier/tree/verify"
)

// Measurement is how good a suite is.
type Measurement struct {
	Coverage chartdata.Coverage
	// Faults says, for each invalid test, why it is. Such a test covers nothing.
	Faults map[tree.TestID]string
	// APCC is for each strength from 1 up, on a scale from 0 to 1.
	APCC []float64
}

// Measure measures a suite. What terms leaves open comes from the suite's settings.
func (j Job) Measure(ctx context.Context, doc *tree.Document, suite tree.Suite, terms Terms) (Measurement, error) {
	ctx, release := j.untilStopped(ctx)
	defer release()
	judged, err := j.judge(ctx, doc, suite, terms)
	if err != nil {
		return Measurement{}, err
	}
	m := Measurement{Faults: judged.faults}
	if m.Coverage, err = j.coverage(ctx, judged.targets, judged.rows); err != nil {
		return Measurement{}, err
	}
	m.APCC, err = prioritizer.APCC(ctx, judged.targets.Space, judged.targets.Strength, judged.rows)
	return m, err
}

// judgedSuite is a suite in the engine's terms. The row of an invalid test is free throughout.
type judgedSuite struct {
	targets    *space.Targets
	tests      []tree.Test
	ids        sheet.OwnIDs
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
	judged := judgedSuite{tests: suite.Tests, ids: sheet.OwnIDsOf(suite), faults: map[tree.TestID]string{}, unfinished: map[tree.TestID]bool{}}
	if judged.targets, err = j.targets(ctx, s, terms.or(suite.Settings)); err != nil {
		return judgedSuite{}, err
	}
	checker, oracle, blank := verify.NewChecker(doc, s.Index()), s.NewOracle(ctx), s.NewRow()
	for i := 0; i < len(suite.Tests) && ctx.Err() == nil; i++ {
		test, row := suite.Tests[i], blank
		verdict := judgeTest(checker, oracle, test)
		if verdict.Fault == "" {
			row, judged.unfinished[test.ID] = s.RowOf(test), verdict.Unfinished
		}
		if judged.rows = append(judged.rows, row); verdict.Fault != "" {
			if judged.faults[test.ID] = verdict.Fault; len(judged.faults) <= namedInNotes && !j.listsFaults {
				j.notef(test.Position, "%s is invalid and covers nothing: %s", judged.label(i), verdict.Fault)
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
	if verdict.Fault == "" && verdict.Unfinished && !oracle.CanFinish(test) {
		verdict.Fault = "the rules allow no way to finish it"
	}
	return verdict
}

func (j Job) coverage(ctx context.Context, targets *space.Targets, rows []space.Row) (chartdata.Coverage, error) {
	j.stage("Measuring")
	curve, err := cover.NewCurve(ctx, targets, rows)
	mixed := targets.Wanted.Count(0, targets.Layers[0].End) != targets.Count
	return chartdata.Coverage{Curve: curve, Strength: targets.Strength, Weights: targets.Model, Mixed: mixed}, err
}
