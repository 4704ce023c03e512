// Package results merges the sheets that testers return, and the reports of test runners, into a document.
// It also starts and settles rounds.
//
// A merge decides nothing about statuses. It turns each row in which a tester has typed something into a run,
// and adds that to the round which the row names. Package runs then works out what the runs mean.
package results

import (
	"fmt"
	"slices"

	"espalier/format"
	"espalier/format/grid"
	"espalier/format/junit"
	"espalier/internal/wording"
	"espalier/tree"
	"espalier/tree/runs"
)

// File is a returned workbook or table, or else the report of a test runner.
type File struct {
	Path   string
	Sheets []grid.Sheet
	Report *junit.Report
}

// Open reads a file with results. encoding is for text that is not UTF-8 or UTF-16.
func Open(path, encoding string) (File, error) {
	sheets, report, err := format.OpenResults(path, format.Options{Encoding: encoding})
	return File{path, sheets, report}, err
}

// Target says where rows without a fingerprint go.
type Target struct {
	// Round is the round for them. Its number may be zero, for the current round of its suite.
	Round tree.RoundID
	// IsFixed says that the user has named the suite. Otherwise one that has more of a sheet's IDs is taken.
	IsFixed bool
}

// Merged is a document with the runs of some sheets.
type Merged struct {
	Document *tree.Document
	// Rounds lists those that the sheets had rows for, in the order of the sheets.
	Rounds []RoundMerged
	// Last is the round of the last rows that were taken.
	Last tree.RoundID
	// Read has the run of each row that a tester had typed in, whether it was new or not, in the order of the sheets.
	Read []tree.RunID
	// LeftOut lists what is in the sheets and could not be merged.
	LeftOut []tree.Problem
	Notes   []tree.Problem

	// lacksEntries says that the document lacks some result or text of a sheet that was left out.
	lacksEntries bool
	// guessed is the round that rows without a fingerprint went to.
	guessed tree.RoundID
}

// RoundMerged is what a merge has added to a round.
type RoundMerged struct {
	tree.RoundID
	// Results counts the new runs that have a status, and Notes those that have none.
	Results, Notes int
}

// Merge adds what testers have typed into some files to a document.
// The runs that it has afterwards do not depend on the order of the files, or on how often they are merged.
func Merge(doc *tree.Document, target Target, files ...File) (*Merged, error) {
	m := &Merged{Document: doc}
	for _, file := range files {
		if err := m.mergeFile(file, target); err != nil {
			return nil, err
		}
	}
	return m, nil
}

func (m *Merged) mergeFile(file File, target Target) error {
	if file.Report != nil {
		return m.mergeReport(file.Report, target)
	}
	for _, p := range m.pagesOf(file) {
		if err := m.mergePage(p, target); err != nil {
			return err
		}
	}
	return nil
}

// HoldsAll reports whether a document has all that testers have typed into a file, so the file can be replaced.
// Rows without a fingerprint may be in any round of their suite.
func HoldsAll(doc *tree.Document, file File) (bool, error) {
	m, err := Merge(doc, Target{Round: tree.RoundID{Suite: doc.LastSuite().Fingerprint}}, file)
	if err != nil || m.addedNothing() || m.guessed.Suite == "" {
		return err == nil && m.addedNothing(), err
	}
	for _, round := range slices.Backward(doc.RoundsOf(m.guessed.Suite)) {
		if !round.IsFinished() {
			continue
		}
		earlier, err := Merge(doc, Target{Round: round.RoundID, IsFixed: true}, file)
		if err != nil || earlier.addedNothing() {
			return err == nil, err
		}
	}
	return false, nil
}

func (m *Merged) addedNothing() bool {
	hasGained := func(r RoundMerged) bool { return r.Results+r.Notes > 0 }
	return !m.lacksEntries && !slices.ContainsFunc(m.Rounds, hasGained)
}

func (m *Merged) mergePage(p *page, target Target) error {
	for _, part := range p.byRound() {
		if part.round.Suite == "" {
			part.round = m.roundFor(target, func(suite tree.Suite) int { return p.knownIDs(newTestFinder(suite)) })
			m.guessed = part.round
		}
		view, err := AsOf(m.Document, part.round)
		if err != nil {
			return err
		}
		r := newReader(m, view, part)
		if !r.read() {
			continue
		}
		m.count(r.added)
		m.Last = part.round
		if !r.adder.IsChanged() && r.brought == 0 {
			continue
		}
		m.Document, err = takeOver(m.Document, r.document(), part.round, r.brought > 0)
		if err != nil {
			return err
		}
	}
	return nil
}

// roundFor picks the round for results that name none. fit says how well a suite goes with them.
func (m *Merged) roundFor(target Target, fit func(tree.Suite) int) tree.RoundID {
	best := target.Round
	if !target.IsFixed && len(m.Document.Suites) > 1 {
		most := fit(m.Document.Suite(best.Suite))
		for _, suite := range slices.Backward(m.Document.Suites) {
			if known := fit(suite); known > most {
				best, most = tree.RoundID{Suite: suite.Fingerprint}, known
			}
		}
	}
	if best.Number == 0 {
		return m.Document.CurrentRound(best.Suite).RoundID
	}
	return best
}

func (m *Merged) count(added RoundMerged) {
	at := slices.IndexFunc(m.Rounds, func(r RoundMerged) bool { return r.RoundID == added.RoundID })
	if at < 0 {
		m.Rounds = append(m.Rounds, added)
		return
	}
	m.Rounds[at].Results += added.Results
	m.Rounds[at].Notes += added.Notes
}

// leaveOut lists something that a tester has typed, and that is not merged.
func (m *Merged) leaveOut(problem tree.Problem) {
	m.LeftOut = append(m.LeftOut, problem)
	m.lacksEntries = true
}

// Summary has a line for each round, such as `3 new results for "Release 4" (Round 2, build 41)`.
func (m *Merged) Summary() []string {
	var lines []string
	for _, merged := range m.Rounds {
		line := wording.Count(merged.Results, "new result")
		if merged.Notes > 0 {
			line += " and " + wording.Count(merged.Notes, "note") + " without a status"
		}
		round := m.Document.Round(merged.RoundID)
		if m.Document.HasSuite(round.Suite) {
			line += fmt.Sprintf(" for %q", m.Document.Suite(round.Suite).Name)
		} else {
			line += " for a deleted suite"
		}
		lines = append(lines, line+" ("+round.Label()+")")
	}
	return lines
}

// Outdated lists the tests of a record whose outdated runs are in the merged sheets.
func (m *Merged) Outdated(record *runs.Record) []tree.TestID {
	isRead := m.placesOfRead()
	return slices.DeleteFunc(record.Outdated(), func(id tree.TestID) bool {
		return !slices.ContainsFunc(record.Test(id).Outdated, func(run *tree.Run) bool { return isRead[run.ID] > 0 })
	})
}

// LastRead returns, for each conflict of a record, its run that came last in the merged sheets, if any was in them.
func (m *Merged) LastRead(record *runs.Record) []*tree.Run {
	place := m.placesOfRead()
	var picked []*tree.Run
	for _, id := range record.Conflicts() {
		last := slices.MaxFunc(record.Test(id).Conflict, func(a, b *tree.Run) int { return place[a.ID] - place[b.ID] })
		if place[last.ID] > 0 {
			picked = append(picked, last)
		}
	}
	return picked
}

// placesOfRead counts from 1.
func (m *Merged) placesOfRead() map[tree.RunID]int {
	places := make(map[tree.RunID]int, len(m.Read))
	for i, id := range m.Read {
		places[id] = i + 1
	}
	return places
}
