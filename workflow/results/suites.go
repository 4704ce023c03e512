package results

import (
	"fmt"
	"slices"

	"espalier/format/grid"
	"espalier/format/sheet"
	"espalier/tree"
)

func suiteWith(doc *tree.Document, fingerprint tree.Fingerprint) int {
	return slices.IndexFunc(doc.Suites, func(suite tree.Suite) bool {
		return suite.Fingerprint == fingerprint && fingerprint != ""
	})
}

func (m *Merge) bestMatchingSuite(pages []page) int {
	for _, p := range pages {
		for _, row := range p.rows {
			if at := suiteWith(m.doc, p.stamp(row).Suite); at >= 0 {
				return at
			}
		}
	}
	known := make([]int, len(m.doc.Suites))
	if len(known) == 1 {
		return m.Suite
	}
	for at := range known {
		testIDs := newTestIDs(m.index, m.doc.Suites[at])
		for _, p := range pages {
			_, count := testIDs.idColumn(p)
			known[at] += count
		}
	}
	if known[m.Suite] == slices.Max(known) {
		return m.Suite
	}
	return slices.Index(known, slices.Max(known))
}

// sharesTests reports whether one of two suites has taken over most tests of the other.
func sharesTests(a, b tree.Suite) bool {
	inA := map[tree.TestID]bool{}
	shared := 0
	for _, test := range a.Tests {
		inA[test.ID] = true
	}
	for _, test := range b.Tests {
		if inA[test.ID] {
			shared++
		}
	}
	return 2*shared > min(len(a.Tests), len(b.Tests))
}

// isForeign refuses a page that has a row of another suite, unless the two share their tests.
func (m *Merge) isForeign(p page) bool {
	accepted := []tree.Fingerprint{"", m.suite().Fingerprint}
	for _, row := range p.rows {
		stamp := p.stamp(row).Suite
		if slices.Contains(accepted, stamp) {
			continue
		}
		origin := "another document, or a suite that was never saved in this one"
		advice := "merge it into that document, or import it as a table of tests"
		at := suiteWith(m.doc, stamp)
		if at >= 0 && sharesTests(m.doc.Suites[at], *m.suite()) {
			accepted = append(accepted, stamp)
			continue
		}
		if at >= 0 {
			origin = fmt.Sprintf("the suite %q", m.doc.Suites[at].Name)
			advice = "merge it by itself"
		}
		m.doubt(Foreign,
			row.Start.Problemf("this sheet was exported from %s, not from %q; %s", origin, m.suite().Name, advice))
		return true
	}
	return false
}

// Heirs lists the later suites that have taken over this one's tests, and lack results that a merge brought.
func (o Outcome) Heirs() []string {
	updated := map[tree.TestID]bool{}
	for _, id := range o.Updated {
		updated[id] = true
	}
	var names []string
	for _, suite := range o.Document.Suites[o.Suite+1:] {
		isBehind := slices.ContainsFunc(suite.Tests, func(test tree.Test) bool {
			return updated[test.ID] && test.Result.Status == tree.NotRun
		})
		if isBehind && sharesTests(o.Document.Suites[o.Suite], suite) {
			names = append(names, suite.Name)
		}
	}
	return names
}

// HasUnmerged reports whether a file is one of our exports, with results that a document with suites lacks.
func HasUnmerged(doc *tree.Document, file File) bool {
	pages := findPages(file.Sheets, doc, tree.NewIndex(doc.Root))
	if !slices.ContainsFunc(pages, func(p page) bool { return len(p.fields[sheet.Fingerprint]) > 0 }) {
		return false
	}
	m := Read(doc, 0, false, []File{file})
	return len(m.Apply().Updated) > 0 || slices.ContainsFunc(m.Doubts, func(d Doubt) bool {
		// An unknown ID says nothing here, since the suite may have been cut for the export.
		return d.Kind != Unknown && (d.Kind != Foreign || slices.ContainsFunc(pages, page.hasNewStatus))
	})
}

// hasNewStatus reports whether a tester has set a status in a page, whatever suite it is of.
func (p page) hasNewStatus() bool {
	return slices.ContainsFunc(p.rows, func(row grid.Row) bool {
		stamp := p.stamp(row)
		columns := p.fields[sheet.Status]
		// Our column comes after a classification of the same name.
		status, _ := tree.ParseStatus(row.Cell(columns[len(columns)-1]))
		return stamp.Suite != "" && entry{result: tree.Result{Status: status}, stamp: stamp}.hasNewStatus()
	})
}
