package html

import (
	"strings"

	"espalier/analysis"
	"espalier/tree"
	"espalier/tree/runs"
)

// A sequence shows so many states in the list of all tests, and so many beside its failure.
const maxStates, maxStatesOfFailure = 30, 100

// states is some successive states of a sequence. Before counts those that are left out at its start.
type states struct {
	Before int
	excerpt[stateRow]
}

// stateRow is a state in words.
type stateRow struct {
	Number                int
	Steps, Expected, Time string
	HasFailed             bool
}

// statesOf returns the first states of a sequence, or else those that lead up to its failure.
func (t *tables) statesOf(test *runs.Test, most int) states {
	failed := 0
	if test.Result.Status == tree.Failed {
		failed = min(test.Result.FailedState, len(test.States))
	}
	s := states{Before: max(failed-most, 0)}
	shown := test.Test
	shown.States = shown.States[:min(len(shown.States), s.Before+most)]
	s.More = len(test.States) - len(shown.States)
	for at, state := range t.source.Script.With(test.Former).States(shown)[s.Before:] {
		row := stateRow{Number: s.Before + at + 1, Steps: strings.Join(state.Steps, "; ")}
		row.Expected = strings.ReplaceAll(state.Expected, "\n", "; ")
		row.HasFailed = row.Number == failed
		if state.Time > 0 {
			row.Time = tree.FormatDuration(state.Time)
		}
		s.Items = append(s.Items, row)
	}
	return s
}

// Transitions lists where each class may lead.
func (t *tables) Transitions() excerpt[analysis.AllowedChange] {
	const most = 100
	return excerptOf(analysis.AllowedChanges(t.report.Index), most, same)
}

// CoversChanges reports whether the targets are transitions, which are not written as classes side by side.
func (p page) CoversChanges() bool {
	covered := p.Coverage.Terms().Sequences
	return covered == tree.EachTransition || covered == tree.EachTransitionPair
}
