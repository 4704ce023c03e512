package runs

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"espalier/tree"
)

// Past is a run with its round.
type Past struct {
	*tree.Run
	Round *tree.Round
}

// History lists the runs of a test in all rounds of all suites, oldest first as far as that is known.
// Rounds come in the order of their suites, and the record's own round comes last.
func (r *Record) History(test tree.TestID) []Past {
	var history []Past
	for i := range r.Document.Rounds {
		round := &r.Document.Rounds[i]
		for _, run := range inOrder(round.RunsOf(test)) {
			history = append(history, Past{run, round})
		}
	}
	slices.SortStableFunc(history, func(a, b Past) int { return cmp.Compare(r.rank(a.Round), r.rank(b.Round)) })
	return history
}

func (r *Record) rank(round *tree.Round) int {
	if round.Suite == r.Suite.Fingerprint {
		return len(r.Document.Suites)
	}
	return slices.IndexFunc(r.Document.Suites, func(suite tree.Suite) bool { return suite.Fingerprint == round.Suite })
}

// RoundLabel names a round, with its suite unless that is the record's own.
func (r *Record) RoundLabel(round *tree.Round) string {
	if round.Suite == r.Suite.Fingerprint {
		return round.Label()
	}
	return cmp.Or(r.Document.Suite(round.Suite).Name, "Deleted suite") + ", " + round.Label()
}

// Describe is a run in a few words, as "Failed (Ann, 2027-01-05, BUG-7)" or "Failed at state 3".
func Describe(run *tree.Run) string {
	status := run.Status.Title()
	if run.Status == tree.NotRun {
		status = "Note"
	}
	if run.FailedState > 0 {
		status += " at state " + strconv.Itoa(run.FailedState)
	}
	details := []string{run.Tester, run.Date, run.Defect}
	details = slices.DeleteFunc(details, func(text string) bool { return text == "" })
	if len(details) == 0 {
		return status
	}
	return status + " (" + strings.Join(details, ", ") + ")"
}

// ClassesRun lists the classes that a run ran with, each as "Payment = Card" and then its value, if it has one.
func ClassesRun(run *tree.Run) []string {
	var classes []string
	version := run.Version
	for i, key := range version.Classifications {
		if version.Classes[i] == "" || slices.Contains(run.Unseen, key) {
			continue
		}
		text := key + " = " + version.Classes[i]
		if version.Values != nil && version.Values[i] != "" {
			text += " (" + version.Values[i] + ")"
		}
		classes = append(classes, text)
	}
	return classes
}

// NotesOf is a run's comment, and then what the tester typed into further columns.
func NotesOf(run *tree.Run) string {
	var notes []string
	if run.Comment != "" {
		notes = append(notes, run.Comment)
	}
	for _, cell := range run.Extra {
		notes = append(notes, cell.Header+": "+cell.Text)
	}
	return strings.Join(notes, "; ")
}

// ClassesLost lists those of [ClassesRun] that a later version of the test does not have.
func ClassesLost(run *tree.Run, now *tree.Version) []string {
	has := ClassesRun(&tree.Run{Version: now})
	return slices.DeleteFunc(ClassesRun(run), func(class string) bool { return slices.Contains(has, class) })
}
