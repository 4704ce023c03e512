// Package results merges the sheets that testers return into a suite. It takes what is clear,
// and leaves the rest to the user.
package results

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"espalier/format/grid"
	"espalier/format/table"
	"espalier/tree"
)

// File is a returned workbook or table.
type File struct {
	Path   string
	Sheets []grid.Sheet
}

// Kind is why something in a sheet is not merged as it is.
type Kind string

// The kinds of doubt.
const (
	// Foreign is a file that is of another suite or document, or has no results at all.
	Foreign Kind = "Refused"
	// Conflict is a test for which the sheets, or a sheet and the document, have different statuses.
	Conflict Kind = "Conflict"
	// Changed is a result for other classes than the test has.
	Changed    Kind = "Changed test"
	Unknown    Kind = "Unknown ID"
	Unreadable Kind = "Unknown status"
)

// Doubt is something that is merged only if the user picks one of its options.
type Doubt struct {
	Kind Kind
	tree.Problem
	Options []Option
	// Chosen is nil until an option is picked.
	Chosen *Option
}

// Option is a way to settle a doubt.
type Option struct {
	Label  string
	Status tree.Status
	// AsRun says that the test takes the classes of the sheet, too.
	AsRun   bool
	entries []entry
}

// Merge is what some files say about a suite.
type Merge struct {
	// Suite is the place of the suite that the files belong to.
	Suite  int
	Doubts []Doubt
	Notes  []tree.Problem

	doc     *tree.Document
	index   *tree.Index
	testIDs testIDs
	matcher *table.Matcher
	entries [][]entry     // by the place of their test
	unshown []tree.NodeID // by classification, the classes of the test in hand that its row has not shown
}

func (m *Merge) suite() *tree.Suite { return &m.doc.Suites[m.Suite] }

func (m *Merge) doubt(kind Kind, problem tree.Problem, options ...Option) {
	m.Doubts = append(m.Doubts, Doubt{Kind: kind, Problem: problem, Options: options})
}

// Read compares files with a suite of a document. Unless insist is set, it goes by the suite that
// they were exported from, or else by the one that has most of their IDs.
func Read(doc *tree.Document, suite int, insist bool, files []File) *Merge {
	m := &Merge{Suite: suite, doc: doc, index: tree.NewIndex(doc.Root)}
	var pages []page
	for _, file := range files {
		found := findPages(file.Sheets, doc, m.index)
		pages = append(pages, found...)
		if len(found) == 0 {
			m.doubt(Foreign,
				tree.Position{File: file.Path}.Problemf("no sheet has a header with the columns ID and Status"))
		}
	}
	if !insist {
		m.Suite = m.bestMatchingSuite(pages)
	}
	m.testIDs = newTestIDs(m.index, *m.suite())
	m.unshown = make([]tree.NodeID, m.index.IDs())
	m.matcher = table.NewMatcher(doc, m.index)
	m.entries = make([][]entry, len(m.suite().Tests))
	for _, p := range pages {
		m.read(p)
	}
	for place := range m.entries {
		m.findConflict(place)
	}
	return m
}

// findConflict holds back a test's entries if they disagree, or would replace a status that their tester did not see.
func (m *Merge) findConflict(place int) {
	test := m.suite().Tests[place]
	m.dropRetested(place)
	var options []Option
	overrules := false
	for _, e := range m.entries[place] {
		if !e.hasNewStatus() {
			continue
		}
		replaceable := []tree.Status{tree.NotRun, e.result.Status, e.stamp.Status}
		overrules = overrules || !slices.Contains(replaceable, test.Result.Status)
		option := Option{Label: describe(e.result, e.at.Brief()), Status: e.result.Status}
		if at := slices.IndexFunc(options, func(o Option) bool { return o.Status == option.Status }); at >= 0 {
			option = options[at]
			options = slices.Delete(options, at, at+1)
		}
		option.entries = append(option.entries, e)
		options = append(options, option) // so the last option is of the last sheet
	}
	if len(options) < 2 && !overrules {
		return
	}
	at := options[len(options)-1].entries[0].at
	own := test.Result.Status
	if own != tree.NotRun && !slices.ContainsFunc(options, func(o Option) bool { return o.Status == own }) {
		options = slices.Insert(options, 0, Option{Label: describe(test.Result, "the document"), Status: own})
	}
	var claims []string
	for _, option := range options {
		claims = append(claims, option.Label)
	}
	m.doubt(Conflict, at.Problemf("%s is %s", m.testIDs.ids.Of(test.ID), strings.Join(claims, ", but ")), options...)
	m.entries[place] = slices.DeleteFunc(m.entries[place], entry.hasNewStatus)
}

// dropRetested takes the status out of a first run that another sheet was exported with and has
// run again, so that old and new sheets can be merged together.
func (m *Merge) dropRetested(place int) {
	entries := m.entries[place]
	for i, first := range entries {
		isFirstRun := first.hasNewStatus() && first.stamp.Suite != "" && first.stamp.Status == tree.NotRun
		isRetest := func(e entry) bool {
			return e.hasNewStatus() && e.stamp.Status == first.result.Status &&
				!isLater(first.result.Date, e.result.Date)
		}
		if isFirstRun && slices.ContainsFunc(entries, isRetest) {
			entries[i].result = tree.Result{Defect: first.result.Defect, Comment: first.result.Comment}
		}
	}
}

func describe(result tree.Result, source string) string {
	text := result.Status.Title() + " in " + source
	if who := strings.Trim(result.Tester+", "+result.Date, ", "); who != "" {
		text += fmt.Sprintf(" (%s)", who)
	}
	return text
}

// Unsettled counts the doubts for which no option has been picked.
func (m *Merge) Unsettled() int {
	return len(slices.DeleteFunc(slices.Clone(m.Doubts), func(d Doubt) bool { return d.Chosen != nil }))
}

// Outcome is a document with the results of a merge.
type Outcome struct {
	Document *tree.Document
	// Suite is the suite's place in the document.
	Suite int
	// Updated lists the tests whose result has changed, and Trimmed those of them that went back
	// to the classes that their sheet shows.
	Updated, Trimmed []tree.TestID
}

// Apply merges all that is clear, and the options that were picked.
func (m *Merge) Apply() Outcome {
	suite := *m.suite()
	suite.Tests = slices.Clone(suite.Tests)
	entries := slices.Concat(m.entries...)
	for _, doubt := range m.Doubts {
		if doubt.Chosen != nil {
			entries = append(entries, doubt.Chosen.entries...)
		}
	}
	for _, e := range entries {
		e.applyTo(&suite.Tests[e.test])
	}
	outcome := Outcome{Document: m.doc, Suite: m.Suite}
	for i, old := range m.suite().Tests {
		if suite.Tests[i].Result != old.Result {
			outcome.Updated = append(outcome.Updated, old.ID)
		}
		if !slices.Equal(suite.Tests[i].Classes, old.Classes) {
			outcome.Trimmed = append(outcome.Trimmed, old.ID)
		}
	}
	if len(outcome.Updated) > 0 {
		outcome.Document = m.doc.WithSuite(m.Suite, suite)
	}
	return outcome
}

// applyTo erases nothing: a new run replaces who and when, and other texts add to what is there.
func (e entry) applyTo(test *tree.Test) {
	old := &test.Result
	said := e.result
	switch {
	case !e.hasNewStatus() && said.Status != tree.NotRun && said.Status != old.Status:
		// The row still shows an earlier run.
	case e.hasNewStatus() && said.Status != old.Status:
		old.Status = said.Status
		old.Tester = cmp.Or(said.Tester, old.Tester)
		old.Date = cmp.Or(said.Date, old.Date)
		if e.ran != nil {
			test.Classes, test.Former = e.ran.Classes, e.ran.Former
		} else if said.Status.IsExecuted() && len(e.unseen) > 0 {
			isUnseen := func(class tree.NodeID) bool { return slices.Contains(e.unseen, class) }
			test.Classes = slices.DeleteFunc(slices.Clone(test.Classes), isUnseen)
		}
	default:
		old.Tester = joined(old.Tester, said.Tester)
		if old.Date == "" || isLater(said.Date, old.Date) {
			old.Date = said.Date
		}
	}
	old.Defect = joined(old.Defect, said.Defect)
	old.Comment = joined(old.Comment, said.Comment)
}

// joined adds a text to another, unless it is one of that one's parts, or that one continued.
func joined(old, said string) string {
	const separator = "; "
	rest, continues := strings.CutPrefix(said, old)
	switch {
	case old == "" || continues && strings.IndexAny(rest, " \n,;.:") == 0:
		return said
	case said == "" || strings.Contains(separator+old+separator, separator+said+separator) ||
		strings.HasPrefix(old, said+" "):
		return old
	default:
		return old + separator + said
	}
}
