package results

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	"espalier/format/junit"
	"espalier/internal/dates"
	"espalier/internal/digest"
	"espalier/internal/wording"
	"espalier/tree"
	"espalier/tree/runs"
)

const (
	automatedTester = "Automated"
	runTimeHeader   = "Run time"
	// sumLength is as much as a checksum has.
	sumLength = 12
)

// run returns what the cases say together, without an ID and a version. The worst of them gives the status.
func (e execution) run(written time.Time) *tree.Run {
	const namedGroups, longestGroups = 3, 200
	worst := e.cases[0]
	var started time.Time
	var took time.Duration
	var groups []string
	for _, c := range e.cases {
		if runs.IsWorse(c.Status, worst.Status) || c.Status == worst.Status && worst.Message == "" {
			worst = c
		}
		if c.Started.After(started) {
			started = c.Started
		}
		took += c.Took
		groups = append(groups, c.Group)
	}
	if !e.isDated() {
		started = written
	}
	run := &tree.Run{Test: e.test.ID, Origin: tree.FromReport}
	run.Result = tree.Result{
		Status:  worst.Status,
		Tester:  automatedTester,
		Date:    dates.Plain(started.Local().Format(time.DateTime)),
		Comment: e.comment(worst),
	}
	slices.Sort(groups)
	if text := wording.OneLine(wording.List(slices.Compact(groups), namedGroups, wording.WithoutControls)); text != "" {
		run.Extra = append(run.Extra, tree.Cell{Header: runs.AutomatedIn, Text: wording.Clip(text, longestGroups)})
	}
	if seconds := took.Round(time.Millisecond).Seconds(); seconds > 0 {
		run.Extra = append(run.Extra, tree.Cell{Header: runTimeHeader, Text: fmt.Sprintf("%.3f s", seconds)})
	}
	return run
}

func (e execution) isDated() bool {
	return !slices.ContainsFunc(e.cases, func(c reportedCase) bool { return c.Started.IsZero() })
}

// comment is the message of the worst case. If there are several cases, it says which that is.
func (e execution) comment(worst reportedCase) string {
	if len(e.cases) == 1 || worst.Status == tree.Passed {
		return worst.Message
	}
	asBad := 0
	for _, c := range e.cases {
		if c.Status == worst.Status {
			asBad++
		}
	}
	text := fmt.Sprintf("%s of %s %s: %s", wording.Number(asBad), wording.Count(len(e.cases), "case"),
		worst.Status, worst.label())
	if worst.Message != "" {
		text += ": " + worst.Message
	}
	return wording.Clip(text, junit.MaxMessage)
}

// identity returns the ID that the run has in a round. That depends only on what the report says, and not on its
// file or on the time zone, so a copy of it is recognised. Without timestamps, only the content of the whole
// report can tell one night from the next.
func (e execution) identity(run *tree.Run, content string) func(tree.RoundID) tree.RunID {
	var sum digest.Sum
	for _, c := range e.cases {
		sum += sumOfCase(c.Case)
	}
	if e.isDated() {
		content = ""
	}
	bare := &tree.Run{Origin: run.Origin}
	return func(round tree.RoundID) tree.RunID { return runs.NewID(round, bare, sum.Short(sumLength), content) }
}

func sumOfCase(c *junit.Case) digest.Sum {
	return digest.Of(c.Group, c.Name, string(c.Status), c.Message, c.Timestamp, strconv.FormatInt(int64(c.Took), 10))
}

func sumOfReport(report *junit.Report) string {
	var sum digest.Sum
	for i := range report.Cases {
		sum += sumOfCase(&report.Cases[i])
	}
	return sum.Short(sumLength)
}
