package analysis

import (
	"context"
	"fmt"

	"espalier/engine/measure"
	"espalier/engine/space"
	"espalier/engine/verify"
	"espalier/internal/wording"
	"espalier/tree"
	"espalier/tree/goal"
	"espalier/tree/runs"
)

// MostNotesOfAKind is how many invalid tests or impossible classes get a note each. More would bury the other notes.
const MostNotesOfAKind = 10

// CheckedSuite is a suite whose tests have been checked against the rules, and turned into traces.
type CheckedSuite struct {
	*runs.Record
	Goal
	// Traces has one for each test, with the classes that it ran with. That of an invalid test covers nothing.
	Traces []measure.Trace
	// Violations says why each invalid test is invalid; Unfinished has the valid ones that lack a class.
	Violations map[tree.TestID]string
	Unfinished map[tree.TestID]bool

	ids tree.OwnIDs
}

// CheckSuite checks each test of a suite, which may be empty.
func CheckSuite(ctx context.Context, record *runs.Record, g Goal) (CheckedSuite, error) {
	targets := g.Counted()
	checked := CheckedSuite{
		Goal:       g,
		Record:     record,
		Violations: map[tree.TestID]string{},
		Unfinished: map[tree.TestID]bool{},
		ids:        tree.OwnIDsOf(record.Suite),
	}
	checker := g.NewChecker(ctx)
	for _, test := range record.Tests {
		if ctx.Err() != nil {
			break
		}
		validity := checker.Check(test.Test)
		if validity.Violation != "" {
			checked.Violations[test.ID] = validity.Violation
			checked.Traces = append(checked.Traces, measure.Blank(targets.Space(), max(len(test.States), 1)))
			continue
		}
		checked.Unfinished[test.ID] = validity.Unfinished
		checked.Traces = append(checked.Traces, targets.TraceOf(test.Test))
	}
	return checked, ctx.Err()
}

// CheckRules only finds the tests that break a rule, which needs no search. The result has no traces.
func CheckRules(record *runs.Record) CheckedSuite {
	checked := CheckedSuite{Record: record, Violations: map[tree.TestID]string{}, ids: tree.OwnIDsOf(record.Suite)}
	restricted, err := goal.Restrict(record.Document, record.Suite.Settings.Where)
	if err != nil { // a condition with an error excludes nothing
		restricted = record.Document
	}
	checker := verify.NewChecker(restricted, record.Index)
	for _, test := range record.Tests {
		if violation := checker.Judge(test.Test).Violation; violation != "" {
			checked.Violations[test.ID] = violation
		}
	}
	return checked
}

// IsInvalid reports whether a test breaks a rule.
func (s CheckedSuite) IsInvalid(test tree.TestID) bool { return s.Violations[test] != "" }

// Notes names the first invalid tests, and counts the others.
func (s CheckedSuite) Notes() []tree.Problem {
	var notes []tree.Problem
	for place, test := range s.Tests {
		if s.IsInvalid(test.ID) && len(notes) < MostNotesOfAKind {
			const text = "%s is invalid and covers nothing: %s"
			notes = append(notes, test.Position.Problemf(text, s.label(place), s.Violations[test.ID]))
		}
	}
	if more := len(s.Violations) - len(notes); more > 0 {
		notes = append(notes, tree.Problem{Message: "and " + wording.Count(more, "more invalid test")})
	}
	return notes
}

// label names a test by its place, and by its ID too where that is another number.
func (s CheckedSuite) label(place int) string {
	if id := s.ids.Of(s.Tests[place].ID); id != tree.TestID(place+1).String() {
		return fmt.Sprintf("test %d (%s)", place+1, id)
	}
	return fmt.Sprintf("test %d", place+1)
}

// TestChecker checks single tests. It belongs to one goroutine.
type TestChecker struct {
	rules  *verify.Checker
	oracle *space.Oracle
	space  *space.Space
}

// NewChecker returns a checker for the rules and the suite's condition.
func (g Goal) NewChecker(ctx context.Context) TestChecker {
	s := g.Targets.Space
	return TestChecker{verify.NewChecker(g.Restricted, s.Index()), s.NewOracle(ctx), s}
}

// Check also rejects an unfinished test that breaks no rule yet, but would when it is completed.
func (c TestChecker) Check(test tree.Test) verify.Validity {
	validity := c.rules.Judge(test)
	if validity.Violation != "" || !validity.Unfinished {
		return validity
	}
	if test.IsSequence() {
		if f := c.finishStates(test); f.isImpossible() {
			const text = "the transitions and rules allow no way to complete state %d"
			validity.Violation = fmt.Sprintf(text, f.furthest+1)
		}
	} else if !c.oracle.CanFinish(test) {
		validity.Violation = "the rules allow no way to complete it"
	}
	return validity
}
