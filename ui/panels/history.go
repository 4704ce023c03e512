package panels

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"espalier/draw/paint"
	"espalier/internal/wording"
	"espalier/tree"
	"espalier/tree/runs"
	"espalier/tree/script"
	"espalier/ui/kit"
	"espalier/ui/parts"
)

// historyList lists the runs of a test in all rounds, newest first.
type historyList struct {
	*lineList
	deleteRun func(*tree.Run)

	record *runs.Record
	test   runs.Test
	past   []runs.Past
	// opened has the runs whose classes and steps are shown.
	opened map[tree.RunID]bool
}

// runIndent leaves room for the sign of the status.
const runIndent = 18

func newHistoryList(deleteRun func(*tree.Run)) *historyList {
	h := &historyList{deleteRun: deleteRun, opened: map[tree.RunID]bool{}}
	h.lineList = newLineList(h.addLines)
	h.RowHeight++ // the signs of the statuses need more room than text
	h.Empty = func() string {
		if h.record == nil {
			return ""
		}
		return "This test has not been run yet."
	}
	return h
}

// show lists the runs that a record has of a test. record is nil while it is being worked out.
func (h *historyList) show(record *runs.Record, test runs.Test) {
	isAnother := test.ID != h.test.ID
	h.test = test
	if !isAnother && record == h.record {
		return
	}
	h.record = record
	h.past = nil
	if record != nil {
		h.past = record.History(test.ID)
	}
	h.lines = nil
	if isAnother {
		h.Reveal(0)
	} else {
		h.Refresh()
	}
}

func (h *historyList) addLines() {
	var round *tree.Round
	for _, past := range slices.Backward(h.past) {
		h.addGap()
		if past.Round != round {
			round = past.Round
			h.addRound(round)
		}
		h.addRun(past.Run)
	}
}

// addRound adds a heading, with a line from its end to the right edge.
func (h *historyList) addRound(round *tree.Round) {
	h.addUpTo(2, h.record.RoundLabel(round), textLine{label: kit.Faint(kit.Head)})
	last := &h.lines[len(h.lines)-1]
	left := lineMargin + kit.Measure(last.text, kit.Head) + 6
	last.decorate = func(p paint.Painter, area paint.Rect) {
		y := area.Center().Y
		p.Line(paint.Point{X: left, Y: y}, paint.Point{X: max(left, area.W-asideMargin), Y: y}, 1, kit.Palette().Ruling)
	}
}

func (h *historyList) addRun(run *tree.Run) {
	isOutdated := slices.Contains(h.test.Outdated, run)
	title := run.Status.Title()
	if run.FailedState > 0 {
		title += " at state " + strconv.Itoa(run.FailedState)
	}
	switch {
	case run.Status == tree.NotRun:
		title = "Note"
	case isOutdated:
		title += ", outdated"
	case slices.Contains(h.test.Conflict, run):
		title += ", in conflict"
	}
	h.lines = append(h.lines, textLine{
		text:   title,
		indent: runIndent,
		label:  kit.Ink(paint.Font{Size: compactFont.Size, Bold: true}),
		aside:  link{"Delete", func() { h.deleteRun(run) }},
		decorate: func(p paint.Painter, area paint.Rect) {
			parts.PaintStatus(p, run.Status, !isOutdated, paint.Point{X: lineMargin + 6, Y: area.Center().Y})
		},
	})
	h.addText("", strings.Trim(run.Tester+" · "+run.Date, " ·"), kit.Ink(kit.Small))
	h.addText("Defect: ", run.Defect, kit.Ink(kit.Small))
	h.addText("", run.Comment, kit.Ink(kit.Small))
	for _, cell := range run.Extra {
		h.addText(cell.Header+": ", cell.Text, kit.Ink(kit.Small))
	}
	h.addVersion(run)
}

// addVersion says what the test was when it was run.
func (h *historyList) addVersion(run *tree.Run) {
	faint := kit.Faint(kit.Small)
	expected := run.Version.Expected
	if h.test.IsSequence() { // which expects too much to show unasked
		expected = script.ExpectedInState(expected, run.FailedState)
	}
	h.addText("Expected: ", wording.OneLine(expected), faint)
	if run.Accepted != nil {
		h.addText("", "Accepted for a later version of the test.", faint)
	}
	toggle := func() {
		h.opened[run.ID] = !h.opened[run.ID]
		h.invalidate()
	}
	if !h.opened[run.ID] {
		h.add("› Classes and steps", runIndent, kit.Accent(kit.Small), toggle)
		return
	}
	h.add("‹ Hide classes and steps", runIndent, kit.Accent(kit.Small), toggle)
	h.addText("", cmp.Or(strings.Join(runs.ClassesRun(run), "\n"), "Its sheet did not show the classes."), faint)
	h.addText("", run.Version.Steps, faint)
	if h.test.IsSequence() {
		h.addText("Expected:\n", run.Version.Expected, faint)
	}
}

// addText adds a text with its line breaks, unless it is empty.
func (h *historyList) addText(prefix, text string, label paint.Label) {
	const mostLines = 40 // of one paragraph; the exports have it all
	if text == "" {
		return
	}
	for paragraph := range strings.Lines(prefix + text) {
		h.addUpTo(mostLines, paragraph, textLine{indent: runIndent, label: label})
	}
}
