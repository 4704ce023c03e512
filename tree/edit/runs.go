package edit

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"espalier/internal/dates"
	"espalier/tree"
	"espalier/tree/runs"
)

// Record returns the suite in view as it stands in its current round. That takes time for a large suite with runs.
func (s State) Record() *runs.Record { return runs.NewRecord(s.Doc, s.Index, s.CurrentSuite()) }

// standingOf is one test of [State.Record].
func (s State) standingOf(test tree.Test) runs.Test {
	own := s.Doc.CurrentRound(s.Suite).RunsOf(test.ID)
	if len(own) == 0 {
		return runs.Test{Test: test}
	}
	return runs.NewComparer(s.Doc, s.Index).Standing(test, own)
}

// AddRuns enters a result for some tests of the suite in view, as their latest run in its current round.
func AddRuns(ids []tree.TestID, result tree.Result) Edit {
	return Edit{"add run", func(s State) (State, error) {
		typed := tree.Result{
			Status:  result.Status,
			Tester:  strings.TrimSpace(result.Tester),
			Date:    dates.Plain(strings.TrimSpace(result.Date)),
			Defect:  strings.TrimSpace(result.Defect),
			Comment: strings.TrimSpace(result.Comment),

			FailedState: result.FailedState,
		}
		var entries []runs.Entry
		isWanted := testSet(ids)
		for _, test := range s.CurrentSuite().Tests {
			if !isWanted(test) {
				continue
			}
			if err := typed.CheckStateIn(test); err != nil {
				return State{}, err
			}
			entries = append(entries, runs.Entry{Test: test, Result: typed})
		}
		if len(entries) == 0 {
			return State{}, errors.New("select the tests that were run")
		}
		if typed == (tree.Result{}) {
			return State{}, errors.New("choose a status, or type a comment")
		}
		s.Doc = s.Doc.WithRound(runs.Enter(s.Doc, s.Index, s.Doc.CurrentRound(s.Suite), entries))
		return s, nil
	}}
}

// DeleteRun removes a run from whichever round has it.
func DeleteRun(id tree.RunID) Edit {
	return Edit{"delete run", func(s State) (State, error) {
		for _, round := range s.Doc.Rounds {
			if without, found := runs.Delete(round, id); found {
				s.Doc = s.Doc.WithRound(without)
				return s, nil
			}
		}
		return State{}, fmt.Errorf("there is no run with the ID %q", id)
	}}
}

// PutRound stores a round that a [runs.Record] has changed, such as by accepting runs or picking one.
func PutRound(label string, round tree.Round) Edit {
	return Edit{label, func(s State) (State, error) {
		s.Doc = s.Doc.WithRound(round)
		return s, nil
	}}
}

// RestoreClasses gives outdated tests of the suite in view the classes that they ran with, and accepts those runs.
func RestoreClasses(ids []tree.TestID) Edit {
	return Edit{"restore classes", func(s State) (State, error) {
		if len(s.Doc.Suites) == 0 {
			return State{}, errNoSuite
		}
		suite, restored := s.Record().Restore(ids...)
		if len(restored) > 0 {
			s.Doc = s.Doc.WithSuite(suite)
			s.Doc = s.Doc.WithRound(s.Record().Accept(restored...))
		}
		return s, nil
	}}
}

// NameRound sets the name and the build of a round. An empty name stands for one such as "Round 2".
func NameRound(id tree.RoundID, name, build string) Edit {
	return Edit{"name round", func(s State) (State, error) {
		round := s.Doc.Round(id)
		round.Name = strings.TrimSpace(name)
		round.Build = strings.TrimSpace(build)
		hasTitle := func(other tree.Round) bool { return other.RoundID != id && other.Title() == round.Title() }
		if slices.ContainsFunc(s.Doc.RoundsOf(id.Suite), hasTitle) {
			return State{}, fmt.Errorf("another round of this suite is named %q; choose another name", round.Title())
		}
		s.Doc = s.Doc.WithRound(round)
		return s, nil
	}}
}
