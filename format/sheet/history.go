package sheet

import (
	"fmt"
	"slices"
	"strings"

	"espalier/internal/wording"
	"espalier/tree/runs"
)

// So much of a test's history fits into a cell that people still read.
const (
	listedRuns     = 3
	longestComment = 120
)

// historyText lists a test's runs besides the one in its other cells, newest first.
func historyText(record *runs.Record, test *runs.Test) string {
	history := slices.DeleteFunc(record.History(test.ID), func(past runs.Past) bool { return past.Run == test.Shown })
	slices.Reverse(history)
	var lines []string
	for _, past := range history[:min(len(history), listedRuns)] {
		line := record.RoundLabel(past.Round) + ": " + runs.Describe(past.Run)
		switch {
		case slices.Contains(test.Outdated, past.Run):
			line += ", outdated as " + string(test.Change)
		case slices.Contains(test.Conflict, past.Run):
			line += ", in conflict with this result"
		}
		if notes := runs.NotesOf(past.Run); notes != "" {
			line += ". " + shortened(wording.OneLine(notes))
		}
		lines = append(lines, line)
	}
	if more := len(history) - len(lines); more > 0 {
		lines = append(lines, "and "+wording.Count(more, "older run"))
	}
	return strings.Join(lines, "\n")
}

func shortened(text string) string {
	if start := fmt.Sprintf("%.*s", longestComment, text); start != text {
		return start + "…"
	}
	return text
}
