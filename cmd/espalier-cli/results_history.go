package main

import (
	"fmt"
	"slices"
	"strings"

	"espalier/internal/wording"
	"espalier/tree"
	"espalier/tree/runs"
)

// printHistory prints a test's runs in all rounds. shown is the record of the round that the command is about.
func (r *resultsRun) printHistory(shown *runs.Record) error {
	id, err := r.testOfHistory(shown.Suite)
	if err != nil {
		return err
	}
	whole, err := recordOf(r.doc, r.doc.CurrentRound(r.shown.Suite).RoundID) // a finished round knows no later one
	if err != nil {
		return err
	}
	history := whole.History(id)
	var text strings.Builder
	fmt.Fprintf(&text, "%s has %s\n", tree.OwnIDsOf(shown.Suite).Of(id), wording.Count(len(history), "run"))
	for _, past := range history {
		fmt.Fprintf(&text, "\n%s · %s · %s%s\n",
			past.ID, whole.RoundLabel(past.Round), runs.Describe(past.Run), standingOf(past.Run, shown.Test(id)))
		text.WriteString(detail("Notes", runs.NotesOf(past.Run)))
		text.WriteString(detail("Classes", strings.Join(runs.ClassesRun(past.Run), ", ")))
		text.WriteString(detail("Steps", past.Version.Steps))
		text.WriteString(detail("Expected", past.Version.Expected))
	}
	r.progress.clear()
	_, err = fmt.Print(text.String())
	return err
}

// testOfHistory looks in the shown suite, then in the others, and then among the runs of removed tests.
func (r *resultsRun) testOfHistory(shown tree.Suite) (tree.TestID, error) {
	for _, suite := range slices.Concat([]tree.Suite{shown}, r.doc.Suites) {
		switch found := testsShownAs(suite, r.history); {
		case len(found) == 1:
			return found[0], nil
		case len(found) > 1:
			return 0, r.file.Problemf("several tests of %q have the ID %s; name one of %s",
				suite.Name, r.history, wording.List(found, listedAtOnce, tree.TestID.String))
		}
	}
	id, err := tree.ParseTestID(strings.ToUpper(strings.TrimSpace(r.history)))
	hasRuns := func(round tree.Round) bool { return len(round.RunsOf(id)) > 0 }
	if err != nil || !slices.ContainsFunc(r.doc.Rounds, hasRuns) {
		return 0, r.file.Problemf("the document has no test %s", r.history)
	}
	return id, nil
}

// standingOf says what is special about a run in the shown round. test is nil if that round does not have it.
func standingOf(run *tree.Run, test *runs.Test) string {
	switch {
	case test != nil && slices.Contains(test.Conflict, run):
		return " · in conflict"
	case test != nil && slices.Contains(test.Outdated, run):
		return " · outdated, as " + string(test.Change)
	case run.Accepted != nil:
		return " · accepted after a change of the test"
	default:
		return ""
	}
}

// detail is a text beside its label, or nothing if the text is empty.
func detail(label, text string) string {
	const labelWidth = 12
	if text == "" {
		return ""
	}
	indented := strings.ReplaceAll(text, "\n", "\n"+strings.Repeat(" ", labelWidth))
	return fmt.Sprintf("%-*s%s\n", labelWidth, "  "+label+":", indented)
}
