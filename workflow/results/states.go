package results

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"espalier/format/sheet"
	"espalier/tree"
	"espalier/tree/runs"
	"espalier/tree/script"
)

// A sequence has a row of its own, and one for each state. A tester may type in any of them, and all of it
// becomes one run.

// findStateColumns takes none unless the rows or their suite have sequences.
func (r *reader) findStateColumns(isTaken []bool) {
	r.state, r.failedState = -1, -1
	if !r.suite.HasSequences() && !slices.ContainsFunc(r.rows, func(row row) bool { return row.stamp.States > 0 }) {
		return
	}
	take := func(field sheet.Field) int {
		for _, column := range field.PlacesIn(r.header.Cells) {
			if !isTaken[column] && r.extraPlace(column) < 0 {
				isTaken[column] = true
				return column
			}
		}
		return -1
	}
	take(sheet.Sequence) // like the rank, it only counts
	r.state = take(sheet.State)
	r.failedState = take(sheet.FailedState)
}

// gatherStates moves the rows of states into those of their sequences.
func (r *reader) gatherStates() {
	labels := make([]sheet.RowLabel, len(r.rows))
	for i := range r.rows {
		row := &r.rows[i]
		row.state = row.stamp.State
		if !row.stamp.IsExact() {
			row.state, _ = tree.ParseStateNumber(row.text(r.state)) // any other text is kept as typed
		}
		labels[i] = sheet.RowLabel{Test: idKey(row.text(r.id)), State: row.state}
		if labels[i].Test == "" && row.stamp.IsExact() {
			labels[i].Test = row.stamp.Test.String()
		}
	}
	if !slices.ContainsFunc(r.rows, func(row row) bool { return row.state > 0 }) {
		return
	}
	var gathered []row
	for _, block := range sheet.Blocks(labels) {
		var states []row
		for _, at := range block.States {
			states = append(states, r.rows[at])
		}
		var own row
		if block.Own >= 0 {
			own = r.rows[block.Own]
		} else {
			own = r.rowAbove(states)
		}
		own.states, own.notedStates = states, states
		gathered = append(gathered, own)
	}
	r.rows = gathered
}

// rowAbove makes up the row of a sequence that has none. In a table without fingerprints, as in a TSV export,
// a status that only the first of several states has is that of the sequence.
func (r *reader) rowAbove(states []row) row {
	first := &states[0]
	own := row{Row: first.Row, stamp: first.stamp.OfTest()}
	own.Cells = make([]string, len(r.header.Cells))
	moved := []int{r.id}
	hasAnyStatus := func(state row) bool {
		return slices.ContainsFunc(r.statuses, func(column int) bool { return hasStatus(state.text(column)) })
	}
	if !first.stamp.IsExact() && first.state == 1 && len(states) > 1 && !slices.ContainsFunc(states[1:], hasAnyStatus) {
		moved = append(moved, r.statuses...)
	}
	first.Cells = slices.Clone(first.Cells)
	for _, column := range moved {
		if first.Cell(column) != "" {
			own.Cells[column], first.Cells[column] = first.Cells[column], ""
		}
	}
	return own
}

// countOfStates is that of a row's test when it was handed out, as far as that is known.
func countOfStates(row row, test tree.Test) int {
	if row.stamp.IsExact() {
		return row.stamp.States
	}
	return len(test.States)
}

// lineOf returns a state of a test, counted from 1. It has no classes if there is no such state.
func lineOf(test tree.Test, state int) tree.Test {
	if state > len(test.States) {
		return tree.Test{ID: test.ID, Extra: test.Extra}
	}
	return test.Line(state - 1)
}

// notedInStates returns what a tester has typed in the rows of a sequence's states.
func (r *reader) notedInStates(row row, test tree.Test) ([]runs.Noted, *tree.Problem) {
	var noted []runs.Noted
	for _, state := range row.notedStates {
		entries, problem := r.entriesOf(state, lineOf(test, state.state))
		if problem != nil {
			return nil, problem
		}
		for _, e := range entries {
			noted = append(noted, runs.Noted{State: state.state, Result: e.Result, Extra: e.extra})
		}
	}
	return noted, nil
}

// typedAsNumbers returns what a tester has typed over the number of a state.
func (r *reader) typedAsNumbers(row row) []tree.Cell {
	text := row.text(r.state)
	if number, _ := tree.ParseStateNumber(text); text == "" || number > 0 && number == row.state {
		return nil
	}
	return []tree.Cell{{Header: string(sheet.State) + sheet.TypedSuffix, Text: text}}
}

// withFailedState gives a failure the state that its row names. Any other text there is kept as typed.
func (r *reader) withFailedState(row row, test tree.Test, e entry) entry {
	text := row.text(r.failedState)
	number, err := tree.ParseStateNumber(text)
	isFailure := err == nil && e.Status == tree.Failed
	switch {
	case isFailure && (number == row.state || row.state == 0 && number <= countOfStates(row, test)):
		e.FailedState = number
	case text != "" && (err != nil || number != row.stamp.FailedState):
		typed := tree.Cell{Header: string(sheet.FailedState) + sheet.TypedSuffix, Text: text}
		e.extra = byHeader(append(slices.Clip(e.extra), typed))
	}
	return e
}

// typedInSequence is [typedIn] for a sequence in whose states something was typed. Their result takes the place
// of the one that the sequence was exported with.
func typedInSequence(row row, states int, e entry, noted []runs.Noted) entry {
	ofStates := runs.SumUp(states, noted)
	if ofStates.Status != tree.NotRun && !row.stamp.IsTyped(sheet.Status, string(e.Status)) {
		e.Status = ofStates.Status
	}
	if e.Status != tree.Failed || ofStates.FailedState > 0 && e.FailedState == row.stamp.FailedState {
		e.FailedState = 0
	}
	if row.stamp.IsExact() {
		e = typedIn(row.stamp, e)
	}
	if e.isEcho {
		e = entry{}
	}
	sum := runs.SumUp(states, append(slices.Clip(noted), runs.Noted{Result: e.Result, Extra: e.extra}))
	return entry{Result: sum.Result, extra: sum.Extra}
}

// shownSequence is [reader.shownVersion] for a sequence. Each state depends on the earlier ones,
// so rows that show only a part of it earn nothing until a user accepts them.
func (r *reader) shownSequence(own row, test tree.Test) *tree.Version {
	if _, column := r.changedCell(own, runs.Test{Test: test}); column >= 0 {
		return r.unlikeAnyTest(own)
	}
	version := r.comparer.Version(test, nil)
	texts := r.script.States(test)
	isShown := map[int]bool{}
	other := r.sumOfCells(own).Short(tree.DigestLength)
	for _, state := range own.states {
		if state.state > len(texts) {
			continue
		}
		steps, expected := r.field(state, sheet.Steps), r.field(state, sheet.Expected)
		_, unseen := r.splitByShown(state, test.Line(state.state-1))
		isShown[state.state] = isShown[state.state] || steps != "" || len(unseen) == 0
		if steps != "" && !isSameText(steps, strings.Join(texts[state.state-1].Steps, "\n")) {
			version.Digest.Steps = other
		}
		if expected != "" && !isSameText(expected, texts[state.state-1].Expected) {
			version.Digest.Expected = other
		}
	}
	for at := range test.States {
		if !isShown[at+1] && r.filledClasses(own) > 0 {
			return r.unlikeAnyTest(own)
		}
	}
	if version.Digest.Steps == other || version.Digest.Expected == other {
		version.Steps, version.Expected = r.textsOfStates(own)
	}
	return version
}

// textsOfStates returns what the rows of a sequence show, with a numbered line for each state.
func (r *reader) textsOfStates(own row) (steps, expected string) {
	var allSteps, allExpected []string
	numbered := func(lines []string, state row, text string) []string {
		if text == "" {
			return lines
		}
		return append(lines, strconv.Itoa(state.state)+". "+strings.ReplaceAll(text, "\n", "; "))
	}
	for _, state := range own.states {
		var classes []string
		for _, column := range r.classes {
			if text := state.text(column.place); text != "" {
				classes = append(classes, text)
			}
		}
		text := r.field(state, sheet.Steps)
		if len(classes) > 0 {
			text = strings.TrimSpace(fmt.Sprintf("%s [%s]", text, strings.Join(classes, ", ")))
		}
		allSteps = numbered(allSteps, state, text)
		allExpected = numbered(allExpected, state, r.field(state, sheet.Expected))
	}
	return strings.Join(allSteps, "\n"), cmp.Or(r.field(own, sheet.Expected), strings.Join(allExpected, "\n"))
}

// exportedStates returns the row that was exported for each state of a sequence, or none if one is missing.
func exportedStates(own row) []row {
	states := slices.DeleteFunc(slices.Clone(own.states), func(state row) bool {
		return state.stamp.State == 0 || state.stamp.Digest != own.stamp.Digest
	})
	states = slices.CompactFunc(states, func(a, b row) bool { return a.state == b.state })
	if len(states) != own.stamp.States {
		return nil
	}
	return states
}

// withStatesInCells makes a test the sequence that its rows show.
func (r *reader) withStatesInCells(test tree.Test, own row) tree.Test {
	var shown []script.Shown
	for _, state := range exportedStates(own) {
		line := r.lineInCells(state)
		test.TakeNamesOf(line)
		test.States = append(test.States, tree.State{Classes: line.Classes, Time: line.Duration})
		steps, expected := r.given(state, sheet.Steps), r.given(state, sheet.Expected)
		shown = append(shown, script.Shown{Steps: steps, Expected: expected})
	}
	test.Expected = r.given(own, sheet.Expected)
	return r.script.WithShown(test, shown)
}
