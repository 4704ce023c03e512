package analysis

import (
	"cmp"
	"fmt"
	"strings"

	"espalier/internal/wording"
	"espalier/tree"
)

// MostTrendRounds is how many rounds a trend has: what a chart can label, and what is quick to measure.
const MostTrendRounds = 20

// Trend is the figures of a suite's latest rounds that have results, oldest first.
type Trend struct {
	Rounds []RoundFigures
	// Earlier counts the rounds with results that are left out.
	Earlier int
	// Level is the passed coverage that the criteria ask for, or zero.
	Level float64
}

// RoundFigures is how a round ended, or how it stands.
type RoundFigures struct {
	Number tree.RoundNumber
	// Label names the round in full. Short is its name, its build or its number, for an axis.
	Label, Short              string
	Counts                    Counts
	Planned, Executed, Passed float64
	OpenFailures              int
	// IsRunning says that the round is not finished, and has tests that have not been run.
	IsRunning bool
}

// Figures returns those of the inspected round.
func (in *Inspection) Figures() RoundFigures {
	p := in.Progress
	f := RoundFigures{
		Counts:       p.Counts,
		Planned:      p.Planned,
		Executed:     p.Executed,
		Passed:       p.Passed,
		OpenFailures: len(in.OpenFailures()),
		IsRunning:    !in.Round.IsFinished() && p.Counts[tree.NotRun] > 0,
	}
	return f.Named(in.Round)
}

// Named returns the figures under the names that their round has now.
func (f RoundFigures) Named(round tree.Round) RoundFigures {
	f.Number = round.Number
	f.Label = round.Label()
	f.Short = wording.OneLine(round.Title())
	if round.Name == "" && round.Build != "" {
		f.Short = wording.OneLine("Build " + round.Build)
	}
	return f
}

// HasChange reports whether there are rounds to compare.
func (t Trend) HasChange() bool { return len(t.Rounds) > 1 }

// Floor is where an axis of coverage starts, so that changes near 100% can be seen. Its quarters are round figures.
func (t Trend) Floor() float64 {
	lowest := cmp.Or(t.Level, 1)
	for _, round := range t.Rounds {
		lowest = min(lowest, round.Passed)
	}
	const roomForLabel = 0.15 // of the axis
	for _, floor := range []float64{0.8, 0.6, 0.2} {
		if lowest >= floor+roomForLabel*(1-floor) {
			return floor
		}
	}
	return 0
}

// Summary compares the last round with the one before it, or is empty.
func (t Trend) Summary() string {
	if !t.HasChange() {
		return ""
	}
	before, last := t.Rounds[len(t.Rounds)-2], t.Rounds[len(t.Rounds)-1]
	coverage := change(cmp.Compare(last.Passed, before.Passed), Percent(before.Passed, 1), Percent(last.Passed, 1))
	failures := change(cmp.Compare(last.OpenFailures, before.OpenFailures),
		wording.Number(before.OpenFailures), wording.Number(last.OpenFailures))
	summary := fmt.Sprintf("From “%s” to “%s”, passed coverage %s, and open failures %s.",
		wording.OneLine(before.Label), wording.OneLine(last.Label), coverage, failures)
	if last.IsRunning {
		summary += fmt.Sprintf(" The last round has %s still to run.", wording.Count(last.Counts[tree.NotRun], "test"))
	}
	return summary
}

func change(direction int, from, to string) string {
	switch {
	case from == to:
		return "stayed at " + to
	case direction > 0:
		return fmt.Sprintf("rose from %s to %s", from, to)
	default:
		return fmt.Sprintf("fell from %s to %s", from, to)
	}
}

// Note says how the rounds are measured, and which are shown.
func (t Trend) Note() string {
	notes := []string{"Each round is measured by the tree, the goal and the weights that it had."}
	if t.Earlier > 0 {
		notes = append(notes, fmt.Sprintf("Not shown: %s.", wording.Count(t.Earlier, "earlier round")))
	}
	return strings.Join(notes, " ")
}
