package results

import (
	"slices"
	"strings"
	"unicode"

	"espalier/format/sheet"
	"espalier/format/table"
	"espalier/tree"
	"espalier/tree/goal"
	"espalier/tree/runs"
	"espalier/tree/script"
)

// reader turns the rows of one round into runs.
type reader struct {
	part
	columns
	merged *Merged

	// view is the document as of the round. suite starts as its suite, and gains the tests that rows bring along.
	view  *tree.Document
	index *tree.Index
	suite tree.Suite
	tests *testFinder
	// table has the suite's own columns.
	table    *sheet.Table
	matcher  *table.Matcher
	comparer *runs.Comparer
	script   *script.Script

	adder *runs.Adder
	added RoundMerged
	// lastTest is the highest ID so far, and brought counts the tests that rows have brought along.
	lastTest tree.TestID
	brought  int
	// elsewhere has the tests of all suites, once a row brings one along.
	elsewhere map[tree.TestID]tree.Test
}

func newReader(merged *Merged, view *tree.Document, rows part) *reader {
	index := tree.NewIndex(view.Root)
	suite := view.Suite(rows.round.Suite)
	if suite.Fingerprint == "" && goal.Check(index, rows.goal) == nil { // the rows may bring their suite along
		suite.Settings = rows.goal
	}
	texts, _ := script.New(view, index) // it works without the parts that have errors
	return &reader{
		script:   texts,
		part:     rows,
		merged:   merged,
		view:     view,
		index:    index,
		suite:    suite,
		tests:    newTestFinder(suite),
		table:    sheet.OwnColumns(&runs.Record{Document: view, Index: index, Suite: suite}, nil),
		matcher:  table.NewMatcher(view, index),
		comparer: runs.NewComparer(view, index),
		adder:    runs.NewAdder(view.Round(rows.round)),
		added:    RoundMerged{RoundID: rows.round},
		lastTest: view.LastTest,
	}
}

// read reports whether the rows were taken, and not refused as a whole.
func (r *reader) read() bool {
	r.findColumns()
	r.gatherStates()
	r.completeAddedRows()
	if refusal := r.refusal(); refusal != "" {
		r.merged.LeftOut = append(r.merged.LeftOut, r.header.Start.Problemf("%s", refusal))
		r.merged.lacksEntries = r.merged.lacksEntries || slices.ContainsFunc(r.rows, r.hasAnyEntry)
		return false
	}
	r.bringNewTests()
	for _, row := range r.rows {
		r.readRow(row)
	}
	return true
}

func (r *reader) refusal() string {
	switch {
	case r.id < 0 || len(r.statuses) == 0:
		return "this sheet needs a header with the columns ID and Status"
	case r.round.Suite == "":
		return "the document has no suite, and this sheet has no fingerprints; import it as a table of tests"
	case !r.view.HasSuite(r.round.Suite):
		return r.whySuiteDoesNotFit()
	default:
		return ""
	}
}

// completeAddedRows makes a row that a tester has added, as for a retest, a copy of the exported row with its ID:
// it gets that row's stamp, and its classes, steps and expected result unless it has classes of its own.
// A copy of a row in which the tester has changed the ID gets the other stamp too.
func (r *reader) completeAddedRows() {
	exported := map[string]row{}
	for _, row := range slices.Backward(r.rows) {
		if r.isExported(row) {
			exported[idKey(row.text(r.id))] = row
		}
	}
	for i, row := range r.rows {
		if id := idKey(row.text(r.id)); r.isExported(row) {
			exported[id] = row
		} else if id != "" {
			r.rows[i] = r.completed(row, exported[id])
		}
	}
}

func (r *reader) isExported(row row) bool {
	if row.stamp.Round.Suite == "" { // the file has no fingerprints
		return r.filledClasses(row) > 0
	}
	return row.stamp.Old != nil || row.stamp.IsExact() && !row.stamp.IsTyped(sheet.ID, row.text(r.id))
}

func (r *reader) completed(added, exported row) row {
	added.stamp = exported.stamp
	if r.filledClasses(added) > 0 {
		return added
	}
	added.states = exported.states
	cells := make([]string, max(len(added.Cells), len(exported.Cells)))
	copy(cells, added.Cells)
	columns := r.columnsOf(sheet.Former)
	for _, column := range r.classes {
		columns = append(columns, column.place)
	}
	for _, field := range []sheet.Field{sheet.Steps, sheet.Expected} {
		if column, has := r.fields[field]; has {
			columns = append(columns, column)
		}
	}
	for _, column := range columns {
		if added.text(column) == "" && exported.Cell(column) != "" {
			cells[column] = exported.Cell(column)
		}
	}
	added.Cells = cells
	return added
}

// document returns the view with all that was read.
func (r *reader) document() *tree.Document {
	doc := r.view
	if r.brought > 0 {
		doc = r.withBroughtTests()
	}
	if r.adder.IsChanged() {
		doc = doc.WithRound(r.adder.Round())
	}
	return doc
}

func (r *reader) readRow(row row) {
	place, isKnown := r.placeOf(row)
	var test tree.Test
	if isKnown {
		test = r.suite.Tests[place]
	}
	entries, err := r.entriesOf(row, test)
	if err != nil {
		r.merged.leaveOut(*err)
	}
	if len(entries) == 0 && isKnown {
		r.checkUnrun(row, test)
	}
	for _, e := range entries {
		switch {
		case isKnown:
			r.add(row, test, e)
		case r.stampedID(row) != 0:
			place, isKnown = r.addForRemovedTest(row, e)
			if isKnown {
				test = r.suite.Tests[place]
			}
		case e.Result != tree.Result{} || strings.ContainsFunc(row.text(r.id), unicode.IsDigit):
			r.merged.leaveOut(r.unknownID(row))
		case r.has(sheet.Fingerprint): // our exports have no such rows, so a tester has typed it
			r.merged.leaveOut(row.Start.Problemf("this row has text, but no ID of a test"))
		default:
			const note = "this row names no test and has no result, so it is taken for a title or a footer"
			r.merged.Notes = append(r.merged.Notes, row.Start.Problemf(note))
		}
	}
}

func (r *reader) placeOf(row row) (int, bool) {
	place, isKnown := r.tests.shown[idKey(row.text(r.id))]
	if row.stamp.IsExact() {
		place, isKnown = r.tests.stamped[row.stamp.Test]
	}
	return place, isKnown && place != severalTests
}

func (r *reader) unknownID(row row) tree.Problem {
	at := row.Position(r.id)
	switch id := row.text(r.id); {
	case id == "":
		return at.Problemf("this row has a result, but no ID")
	case r.tests.knows(id):
		return at.Problemf("several tests of %q have the ID %s", r.suite.Name, id)
	default:
		return at.Problemf("%q has no test %s", r.suite.Name, id)
	}
}

// add makes a run of an entry, unless the round has it.
func (r *reader) add(row row, test tree.Test, e entry) {
	run := r.runOf(row, test, e)
	if r.isKnown(row, run, e) {
		r.noteOutdatedCopy(row, test, run)
		return
	}
	if !e.isEcho {
		r.merged.Read = append(r.merged.Read, run.ID)
	}
	switch isNew := r.adder.Add(run); {
	case isNew && run.Status == tree.NotRun:
		r.added.Notes++
	case isNew:
		r.added.Results++
	}
}

// noteOutdatedCopy tells of a row without a fingerprint that may be a retest, but cannot be told from an earlier run.
func (r *reader) noteOutdatedCopy(row row, test tree.Test, run *tree.Run) {
	known := r.adder.Find(run)
	if row.stamp.IsExact() || known == nil || known.Status == tree.NotRun || r.comparer.Counts(test, known) {
		return
	}
	const note = "%s has an outdated run that says the same as this row; if this is a new run, add its date"
	r.merged.Notes = append(r.merged.Notes, row.Start.Problemf(note, row.text(r.id)))
}

// isKnown reports whether the round has a run, or had it until a user deleted it.
func (r *reader) isKnown(row row, run *tree.Run, e entry) bool {
	// Once the test has changed, nothing shows any more whether the tester had changed a class.
	asEdited := *run
	asEdited.ID = r.idOf(row, run, e, true)
	for _, same := range []*tree.Run{run, &asEdited} {
		if known := r.adder.Find(same); known != nil {
			if !e.isEcho {
				r.merged.Read = append(r.merged.Read, known.ID)
			}
			if run.Origin == tree.FromOldSheet { // a document of format 1 did not store that its result was a retest
				r.adder.Follow(known, run.After)
			}
			return true
		}
		if r.view.Round(r.round).WasDeleted(same.ID) {
			if !e.isEcho {
				const note = "this run of %s was deleted from the document, so it is not merged again"
				r.merged.Notes = append(r.merged.Notes, row.Start.Problemf(note, row.text(r.id)))
			}
			return true
		}
	}
	return false
}
