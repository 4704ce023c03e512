package html

import (
	"cmp"
	"slices"
	"strings"

	"espalier/internal/wording"
	"espalier/tree"
	"espalier/tree/runs"
)

const (
	// openRuns is how many runs of a test are in sight, unless it has more in this round. The rest are folded.
	openRuns = 3
	maxRuns  = 30
)

// history is the runs of a test, newest first.
type history struct {
	Recent []runLine
	Older  excerpt[runLine]
}

// runLine is a run in words.
type runLine struct {
	Status tree.Status
	Round  string
	// Signed is the tester and the date. Mark says why the run does not simply count.
	Signed, Mark string
	Details      []detail
	// Steps are those of an outdated run, if they are what has changed.
	Steps string
}

// historyOf returns the runs of a test, each with how it differs from the test as it is today.
func (t *tables) historyOf(test *runs.Test) history {
	past := t.report.History(test.ID)
	if len(past) == 0 {
		return history{}
	}
	slices.Reverse(past)
	today := t.versioner.Version(test.Test, test.Former)
	classes := map[string]bool{}
	for _, class := range runs.ClassesRun(&tree.Run{Version: today}) {
		classes[class] = true
	}
	describe := func(run runs.Past) runLine {
		line := t.lineOf(run)
		line.Details = append(line.Details, differences(run.Run, classes, today.Expected)...)
		if slices.Contains(test.Conflict, run.Run) {
			line.Mark = "in conflict"
		} else if slices.Contains(test.Outdated, run.Run) {
			line.Mark = "outdated"
			if test.Change == runs.StepsChanged {
				line.Steps = run.Version.Steps
			}
		}
		return line
	}
	return folded(past, max(openRuns, len(test.Runs)), describe)
}

func folded(past []runs.Past, inSight int, describe func(runs.Past) runLine) history {
	inSight = min(inSight, len(past), maxRuns)
	return history{
		Recent: excerptOf(past, inSight, describe).Items,
		Older:  excerptOf(past[inSight:], maxRuns-inSight, describe),
	}
}

func (t *tables) lineOf(run runs.Past) runLine {
	signed := slices.DeleteFunc([]string{run.Tester, run.Date}, func(text string) bool { return text == "" })
	details := []detail{{"Defect", run.Defect}, {"Comment", run.Comment}}
	if run.FailedState > 0 {
		details = slices.Insert(details, 0, detail{"At state", wording.Number(run.FailedState)})
	}
	for _, cell := range run.Extra {
		details = append(details, detail(cell))
	}
	return runLine{
		Status:  run.Status,
		Round:   t.report.RoundLabel(run.Round),
		Signed:  strings.Join(signed, ", "),
		Details: slices.DeleteFunc(details, func(d detail) bool { return d.Text == "" }),
	}
}

// differences says what a run was made with, as far as that is not among today's classes and expected result.
func differences(run *tree.Run, classes map[string]bool, expected string) []detail {
	var details []detail
	others := slices.DeleteFunc(runs.ClassesRun(run), func(class string) bool { return classes[class] })
	if len(others) > 0 {
		details = append(details, detail{"Ran with", wording.List(others, sampleInLine, same)})
	}
	was := wording.OneLine(run.Version.Expected)
	isKnown := was != "" || run.Version.Classes != nil // a sheet may have shown nothing but the ID
	if isKnown && was != wording.OneLine(expected) {
		details = append(details, detail{"Expected then", cmp.Or(was, "nothing was specified")})
	}
	return details
}

// removedRow describes a test that failed and is no longer in the suite, by its last failure.
func (t *tables) removedRow(id tree.TestID) testRow {
	past := t.report.History(id)
	slices.Reverse(past)
	isFailure := func(run runs.Past) bool {
		return run.Status == tree.Failed && run.Round.RoundID == t.report.Round.RoundID
	}
	version := past[slices.IndexFunc(past, isFailure)].Version
	var chosen []detail
	for i, class := range version.Classes {
		if class != "" {
			chosen = append(chosen, detail{version.Classifications[i], class})
		}
	}
	return testRow{
		Key:      id,
		ID:       id.String(),
		Chosen:   readable(chosen),
		Steps:    version.Steps,
		Expected: version.Expected,
		History:  folded(past, max(openRuns, len(t.report.Round.RunsOf(id))), t.lineOf),
	}
}
