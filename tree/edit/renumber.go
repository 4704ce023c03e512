package edit

import (
	"errors"
	"slices"

	"espalier/tree"
)

const renumberLabel = "renumber tests"

// Renumbering gives the tests that were never exported or run the lowest free IDs, in the order of their suites.
type Renumbering struct {
	// Fixed is the highest ID that stays as it is.
	Fixed tree.TestID
	// order has the old IDs. Their new ones follow Fixed.
	order []tree.TestID
}

// NewRenumbering plans one. lastSaved is the highest ID that has been in the document's file.
//
// The command line exports a file without changing it, so a saved ID may be on a sheet that the document knows
// nothing of. Such an ID is given to another test only if each suite concerned can get a new fingerprint:
// a merge then takes that sheet for one of another suite, and adds its tests with their results.
func NewRenumbering(doc *tree.Document, lastSaved tree.TestID) Renumbering {
	r := Renumbering{Fixed: lastKnownOutside(doc)}
	keepsFingerprint := func(suite tree.Suite) bool {
		return r.isInUse(doc, suite) && slices.ContainsFunc(suite.Tests, r.isFree)
	}
	if slices.ContainsFunc(doc.Suites, keepsFingerprint) {
		r.Fixed = max(r.Fixed, lastSaved)
	}
	isListed := map[tree.TestID]bool{}
	for _, suite := range doc.Suites {
		for _, test := range suite.Tests {
			if r.isFree(test) && !isListed[test.ID] {
				isListed[test.ID] = true
				r.order = append(r.order, test.ID)
			}
		}
	}
	return r
}

// lastKnownOutside is the highest ID that was exported or has a run.
func lastKnownOutside(doc *tree.Document) tree.TestID {
	last := doc.LastExported
	for _, round := range doc.Rounds {
		for _, run := range round.Runs {
			last = max(last, run.Test)
		}
	}
	for _, suite := range doc.Suites {
		if isKnownFromSheets(doc.RoundsOf(suite.Fingerprint)) {
			last = slices.Max(append(tree.IDsOf(suite.Tests), last))
		}
	}
	return last
}

// isKnownFromSheets reports whether some rounds show that their suite has been exported without the document's knowing.
func isKnownFromSheets(rounds []tree.Round) bool {
	isMerged := func(run *tree.Run) bool { return run.Origin != tree.FromDocument }
	return slices.ContainsFunc(rounds, func(round tree.Round) bool { return slices.ContainsFunc(round.Runs, isMerged) })
}

func (r Renumbering) isFree(test tree.Test) bool { return test.ID > r.Fixed }

// isInUse reports whether a sheet or a round may refer to a suite by its fingerprint.
func (r Renumbering) isInUse(doc *tree.Document, suite tree.Suite) bool {
	return slices.ContainsFunc(doc.Rounds, func(round tree.Round) bool { return round.Suite == suite.Fingerprint }) ||
		slices.ContainsFunc(suite.Tests, func(test tree.Test) bool { return !r.isFree(test) })
}

// Tests returns how many tests are numbered anew.
func (r Renumbering) Tests() int { return len(r.order) }

// Last returns the highest of the new IDs.
func (r Renumbering) Last() tree.TestID { return r.Fixed + tree.TestID(len(r.order)) }

// Check says why there is nothing to renumber, if that is so.
func (r Renumbering) Check() error {
	if len(r.order) == 0 {
		return errors.New("all tests may have been exported or run, so their IDs cannot change")
	}
	for i, id := range r.order {
		if id != r.Fixed+tree.TestID(i+1) {
			return nil
		}
	}
	return errors.New("the tests that were never exported or run are numbered in order already")
}

// Renumber plans a [Renumbering], and makes it.
func Renumber(lastSaved tree.TestID) Edit {
	return Edit{renumberLabel, func(s State) (State, error) {
		r := NewRenumbering(s.Doc, lastSaved)
		if err := r.Check(); err != nil {
			return State{}, err
		}
		newID := make(map[tree.TestID]tree.TestID, len(r.order))
		for i, id := range r.order {
			newID[id] = r.Fixed + tree.TestID(i+1)
		}
		doc := *s.Doc
		doc.LastTest = r.Last()
		doc.Suites = slices.Clone(doc.Suites)
		for i, old := range s.Doc.Suites {
			suite := renumbered(old, newID)
			if !r.isInUse(s.Doc, old) {
				suite.Fingerprint = doc.FreeFingerprint(suite)
			}
			if old.Fingerprint == s.Suite {
				s.Suite = suite.Fingerprint
			}
			doc.Suites[i] = suite
		}
		s.Doc = &doc
		s.Tests = nil
		return s, nil
	}}
}

func renumbered(suite tree.Suite, newID map[tree.TestID]tree.TestID) tree.Suite {
	suite.Tests = copyOfTests(suite.Tests)
	cell := tree.OwnIDCell(suite.Columns)
	for i := range suite.Tests {
		test := &suite.Tests[i]
		id, isRenumbered := newID[test.ID]
		if !isRenumbered {
			continue
		}
		if cell >= 0 && test.Extra[cell] == test.ID.String() {
			test.Extra = slices.Clone(test.Extra)
			test.Extra[cell] = id.String()
		}
		test.ID = id
	}
	return suite
}

// NoteExport records that every ID so far may be out on a sheet. That is no change of the user's, so it
// waits for the next save. A renumbering can then no longer be undone or redone, as it would give
// those IDs to other tests.
func (h *History) NoteExport() {
	h.past = sinceRenumbering(h.past)
	h.future = sinceRenumbering(h.future)
	h.present.Doc = h.present.Doc.AfterExport()
}

func sinceRenumbering(snapshots []snapshot) []snapshot {
	for i, snap := range slices.Backward(snapshots) {
		if snap.label == renumberLabel {
			return slices.Delete(snapshots, 0, i+1)
		}
	}
	return snapshots
}
