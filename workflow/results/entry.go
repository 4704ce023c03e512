package results

import (
	"cmp"
	"slices"
	"strings"

	"espalier/format/sheet"
	"espalier/internal/dates"
	"espalier/internal/wording"
	"espalier/tree"
	"espalier/tree/runs"
)

// entry is the result in a row.
type entry struct {
	tree.Result
	extra []tree.Cell
	// isEcho says that the row only brings back the run that it was exported with.
	isEcho bool
}

func (e entry) isEmpty() bool { return e.Result == tree.Result{} && len(e.extra) == 0 }

// entriesOf returns what a row says: nothing if it is blank, and else an entry for each column of statuses.
// test is empty if the suite does not have it.
func (r *reader) entriesOf(row row, test tree.Test) ([]entry, *tree.Problem) {
	texts := r.textsOf(row, test)
	var statuses []tree.Status
	for _, column := range r.statuses {
		status, err := tree.ParseStatus(row.text(column))
		// The suite may have been imported with a word such as "In progress".
		isImported := func(cell string) bool { return isSameText(cell, row.Cell(column)) }
		if err != nil && !slices.ContainsFunc(test.Extra, isImported) {
			problem := row.Position(column).Problemf("%s: %v", row.text(r.id), err)
			return nil, &problem
		}
		if status != tree.NotRun {
			statuses = append(statuses, status)
		}
	}
	if len(statuses) == 0 {
		statuses = []tree.Status{tree.NotRun}
	}
	noted, problem := r.notedInStates(row, test)
	if problem != nil {
		return nil, problem
	}
	var entries []entry
	for _, status := range statuses {
		e := texts
		e.Status = status
		e = r.withFailedState(row, test, e)
		switch {
		case len(noted) > 0:
			e = typedInSequence(row, countOfStates(row, test), e, noted)
		case row.stamp.Old != nil:
			e = r.typedInOldSheet(row, test, e)
		case row.stamp.IsExact():
			e = typedIn(row.stamp, e)
		}
		e.Date = dates.Plain(e.Date)
		if !e.isEmpty() {
			entries = append(entries, e)
		}
	}
	return entries, nil
}

func (r *reader) field(row row, field sheet.Field) string {
	if column, has := r.fields[field]; has {
		return row.text(column)
	}
	return ""
}

// textsOf returns a row's entry without its status.
func (r *reader) textsOf(row row, test tree.Test) entry {
	e := entry{Result: tree.Result{
		Tester:  r.field(row, sheet.Tester),
		Date:    r.field(row, sheet.Date),
		Defect:  r.field(row, sheet.Defect),
		Comment: r.field(row, sheet.Comment),
	}}
	for _, column := range r.others {
		text := row.text(column.place)
		isGiven := column.extra >= 0 && column.extra < len(test.Extra) && isSameText(text, test.Extra[column.extra])
		if text != "" && !isGiven {
			e.extra = append(e.extra, tree.Cell{Header: column.header, Text: text})
		}
	}
	for _, field := range givenFields {
		if text := r.field(row, field); text != "" && r.isTypedOver(row, test, field, text) {
			e.extra = append(e.extra, tree.Cell{Header: string(field) + sheet.TypedSuffix, Text: text})
		}
	}
	for _, column := range r.computed {
		cell := tree.Cell{Header: r.headerOf(column), Text: row.text(column)}
		if row.stamp.IsExact() && row.stamp.IsTypedInComputed(cell) {
			cell.Header = cmp.Or(sheet.OutputNamed(cell.Header), cell.Header) + sheet.TypedSuffix
			e.extra = append(e.extra, cell)
		}
	}
	e.extra = byHeader(append(e.extra, r.typedAsNumbers(row)...))
	return e
}

// byHeader sorts cells, and joins those with one header. A sheet has a column for what was typed over the steps
// before, and a tester may type over them again.
func byHeader(cells []tree.Cell) []tree.Cell {
	var joined []tree.Cell
	slices.SortStableFunc(cells, func(a, b tree.Cell) int { return strings.Compare(a.Header, b.Header) })
	for _, cell := range cells {
		if last := len(joined) - 1; last >= 0 && joined[last].Header == cell.Header {
			joined[last].Text += "\n" + cell.Text
		} else {
			joined = append(joined, cell)
		}
	}
	return joined
}

// given returns the cell of a given field, unless a tester has typed over it.
func (r *reader) given(row row, field sheet.Field) string {
	if text := r.field(row, field); row.stamp.Old != nil || !row.stamp.IsTyped(field, text) {
		return text
	}
	return ""
}

// isTypedOver reports whether a tester has typed into the column of a given field, such as the steps.
// Without an exact stamp, that is sure only where the test has no text for the field.
func (r *reader) isTypedOver(row row, test tree.Test, field sheet.Field, text string) bool {
	if row.stamp.IsExact() {
		return row.stamp.IsTyped(field, text)
	}
	isDerived := field == sheet.Steps || field == sheet.Expected || field == sheet.Requirements
	return !isDerived && test.ID != 0 && r.table.Place(field) < 0 && field.Text(&runs.Test{Test: test}) == ""
}

// typedIn sets an entry beside what its row was exported with. If the tester has changed the status,
// the cells that were not touched stay with the earlier run. The tester and the date go together.
func typedIn(stamp sheet.Stamp, e entry) entry {
	isStatusTyped := stamp.IsTyped(sheet.Status, string(e.Status))
	isSigned := stamp.IsTyped(sheet.Tester, e.Tester) || stamp.IsTyped(sheet.Date, e.Date)
	isDefectTyped := stamp.IsTyped(sheet.Defect, e.Defect)
	isCommentTyped := stamp.IsTyped(sheet.Comment, e.Comment)
	isExtraTyped := stamp.AreTyped(e.extra)
	isStateTyped := e.FailedState != 0 && e.FailedState != stamp.FailedState
	e.isEcho = !isStatusTyped && !isSigned && !isDefectTyped && !isCommentTyped && !isExtraTyped && !isStateTyped
	if e.isEcho && stamp.HadStatus() && e.Status == tree.NotRun { // an empty cell erases nothing
		return entry{}
	}
	if !isStatusTyped || !stamp.HadStatus() {
		return e
	}
	if !isSigned {
		e.Tester, e.Date = "", ""
	}
	if !isDefectTyped {
		e.Defect = ""
	}
	if !isCommentTyped {
		e.Comment = ""
	}
	if !isExtraTyped {
		e.extra = nil
	}
	return e
}

// typedInOldSheet is [typedIn] for a sheet of format 1, whose stamp has one checksum for all texts.
func (r *reader) typedInOldSheet(row row, test tree.Test, e entry) entry {
	old := row.stamp.Old
	plain := e.Result
	plain.Date = dates.Plain(e.Date)
	if !old.HasTextsOf(e.Result) && !old.HasTextsOf(plain) {
		return e
	}
	isStatusTyped := e.Status != tree.NotRun && e.Status != old.Status
	switch {
	case isStatusTyped && old.Status != tree.NotRun:
		e.Result = tree.Result{Status: e.Status}
	case !isStatusTyped && len(e.extra) == 0:
		// Format 1 had no rounds. The result may be from before "Clear all results", so it is not taken back.
		hasIt := func(run *tree.Run) bool { return run.Status == old.Status }
		if old.Status != tree.NotRun && !slices.ContainsFunc(r.adder.RunsOf(test.ID), hasIt) {
			const note = "%s was exported as %s, which the document no longer says; the row is ignored"
			r.merged.Notes = append(r.merged.Notes, row.Start.Problemf(note, row.text(r.id), old.Status.Title()))
			r.merged.lacksEntries = true
		}
		return entry{}
	}
	return e
}

// hasAnyEntry reports whether a row of a refused sheet has a result, or anything else that was not exported.
// Its class columns are unknown, so they are told from the tester's by their number.
func (r *reader) hasAnyEntry(row row) bool {
	texts := r.textsOf(row, tree.Test{})
	isStatus := func(column int) bool { return hasStatus(row.text(column)) }
	if texts.Result != (tree.Result{}) || slices.ContainsFunc(r.statuses, isStatus) {
		return true
	}
	if row.text(r.failedState) != "" || slices.ContainsFunc(row.notedStates, r.hasAnyEntry) {
		return true
	}
	row.states = nil
	given := row.stamp.OwnCells
	if row.stamp.Old != nil {
		given = row.stamp.Old.Classes
	}
	return r.stampedID(row) != 0 && len(texts.extra)+r.filledClasses(row) > given
}

// isSameText ignores what saving a sheet may do to a text.
func isSameText(a, b string) bool {
	plain := func(text string) string { return strings.TrimLeft(wording.OneLine(text), "'") }
	return a == b || plain(a) == plain(b)
}
