package results

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"espalier/format/sheet"
	"espalier/format/table"
	"espalier/internal/wording"
	"espalier/tree"
	"espalier/tree/runs"
)

// A row with a stamp has all that is needed to make its test again. So a sheet brings along the tests, or the whole
// suite, that were never saved. A test that was removed comes back only with a new run.

// stampedID returns the ID that a row's test had in the document that it was exported from, or zero.
func (r *reader) stampedID(row row) tree.TestID {
	if row.stamp.Old == nil {
		return row.stamp.Test
	}
	id, _ := tree.ParseTestID(idKey(row.text(r.id))) // it is zero with an error
	return id
}

// whySuiteDoesNotFit is empty if the tree has all classes of the rows, and some row has all the classes of its stamp.
func (r *reader) whySuiteDoesNotFit() string {
	if len(r.view.Round(r.round).Runs) > 0 { // then the suite was this document's
		return ""
	}
	const refusal = "this sheet is from another document, or from a suite that was never saved, and %s; " +
		"merge it into the document that it was exported from, or import it as a table of tests"
	fits := false
	for _, row := range r.rows {
		if r.stampedID(row) == 0 {
			continue
		}
		if unknown := r.unknownClassIn(row); unknown != "" {
			return fmt.Sprintf(refusal, "the tree does not have "+unknown)
		}
		fits = fits || r.hasStampedClasses(row, r.testInCells(row))
	}
	if !fits {
		return fmt.Sprintf(refusal, "its classes do not fit the tree")
	}
	return ""
}

// unknownClassIn returns a class that the rows of a test have and the tree lacks, or nothing.
func (r *reader) unknownClassIn(own row) string {
	for _, row := range append([]row{own}, own.states...) {
		for _, column := range r.classes {
			text := row.text(column.place)
			if text != "" && (column.classification == nil || r.classIn(column.classification, text) == 0) {
				return r.headerOf(column.place) + " = " + text
			}
		}
	}
	return ""
}

// canBring reports whether a row shows enough to make its test again. A sequence needs all its states.
func (r *reader) canBring(row row) bool {
	return r.filledClasses(row) > 0 && len(exportedStates(row)) == row.stamp.States
}

func (r *reader) hasStampedClasses(row row, test tree.Test) bool {
	if row.stamp.Old != nil {
		return row.stamp.Old.HasClassesOf(r.index, test)
	}
	return r.comparer.Digest(test, nil).Classes == row.stamp.Digest.Classes
}

func (r *reader) testInCells(row row) tree.Test {
	if row.stamp.States > 0 {
		return r.withStatesInCells(r.lineInCells(row), row)
	}
	return r.lineInCells(row)
}

func (r *reader) lineInCells(row row) tree.Test {
	test := runs.Test{Test: tree.Test{ID: r.stampedID(row), Classes: runs.ClassesOf(r.index, r.versionInCells(row))}}
	for _, column := range r.classes {
		if text := row.text(column.place); column.classification != nil && text != "" {
			if class := r.classIn(column.classification, text); class != 0 {
				table.Call(&test.Test, r.index.Node(class), text)
			}
		}
	}
	for _, field := range []sheet.Field{sheet.Name, sheet.Description, sheet.Duration} {
		_ = field.Read(r.given(row, field), &test) // a test can do without its duration
	}
	return test.Test
}

// bringNewTests adds the tests that the document has never had, in the order of their IDs.
func (r *reader) bringNewTests() {
	isUnsaved := !r.view.HasSuite(r.round.Suite) && len(r.view.Round(r.round).Runs) == 0
	rows := slices.DeleteFunc(slices.Clone(r.rows), func(row row) bool {
		id := r.stampedID(row)
		return id == 0 || !r.canBring(row) || !isUnsaved && id <= r.view.LastTest
	})
	slices.SortStableFunc(rows, func(a, b row) int { return cmp.Compare(r.stampedID(a), r.stampedID(b)) })
	for _, row := range rows {
		if _, isKnown := r.placeOf(row); !isKnown {
			r.lastTest = max(r.lastTest, r.stampedID(row))
		}
	}
	for _, row := range rows {
		if _, isKnown := r.placeOf(row); !isKnown {
			r.bring(row, r.withFreeID(r.testInCells(row), isUnsaved))
		}
	}
}

// addForRemovedTest brings a test back for a new run. It returns the test's place if it did.
func (r *reader) addForRemovedTest(row row, e entry) (place int, isBack bool) {
	test := r.testInCells(row)
	if r.isKnown(row, r.runOf(row, test, e), e) {
		return 0, false
	}
	if !r.canBring(row) {
		r.merged.leaveOut(r.unknownID(row))
		return 0, false
	}
	test = r.withFreeID(test, false)
	r.bring(row, test)
	r.add(row, test, e)
	return len(r.suite.Tests) - 1, true
}

// withFreeID returns the document's own test of that ID, or gives the test a new ID if its own is another test's.
// The IDs of a suite that was never saved may have been given out again since.
func (r *reader) withFreeID(test tree.Test, isUnsaved bool) tree.Test {
	if r.elsewhere == nil {
		r.elsewhere = map[tree.TestID]tree.Test{}
		for _, suite := range r.view.Suites {
			for _, other := range suite.Tests {
				r.elsewhere[other.ID] = other
			}
		}
	}
	other, isTaken := r.elsewhere[test.ID]
	switch {
	case isTaken && test.HasClassesLike(&other) && other.HasNamesOf(test):
		return test.WithContentOf(other)
	case isTaken || isUnsaved && test.ID <= r.view.LastTest:
		r.lastTest++
		test.Was, test.ID = test.ID, r.lastTest
	}
	return test
}

func (r *reader) bring(row row, test tree.Test) {
	if r.brought == 0 {
		r.suite.Tests = slices.Clip(r.suite.Tests)
	}
	test.Extra = r.suite.BlankExtras()
	if cell := tree.OwnIDCell(r.suite.Columns); cell >= 0 {
		test.Extra[cell] = row.text(r.id)
	}
	r.tests.stamped[r.stampedID(row)] = len(r.suite.Tests)
	r.tests.shown[idKey(row.text(r.id))] = len(r.suite.Tests)
	r.suite.Tests = append(r.suite.Tests, test)
	r.lastTest = max(r.lastTest, test.ID)
	r.brought++
}

func (r *reader) withBroughtTests() *tree.Document {
	tests := wording.Count(r.brought, "test")
	note := r.header.Start.Problemf("added %s from this sheet that %q did not have", tests, r.suite.Name)
	if r.suite.Fingerprint == "" {
		r.suite.Fingerprint = r.round.Suite
		r.suite.Name = r.view.FreeSuiteName(strings.TrimSuffix(filepath.Base(r.path), filepath.Ext(r.path)))
		defaults := "strength and weights"
		if r.suite.Settings.Cover != "" || r.suite.Settings.Sequences != "" {
			defaults = "weights"
		}
		note = r.header.Start.Problemf("the document did not have the suite of this sheet; "+
			"it is added as %q, with %s and the default %s", r.suite.Name, tests, defaults)
	}
	r.merged.Notes = append(r.merged.Notes, note)
	doc := r.view.WithSuite(r.suite)
	doc.LastTest = r.lastTest
	return doc.AfterExport() // the sheet has these IDs
}
