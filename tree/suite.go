package tree

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
)

// TestID identifies a test within its document. It never changes and is never reused.
// A test that one suite takes over from another has the same ID in both.
type TestID int

func (id TestID) String() string { return "T" + strconv.Itoa(int(id)) }

// ParseTestID reads an ID as [TestID.String] writes it.
func ParseTestID(text string) (TestID, error) {
	digits, hasPrefix := strings.CutPrefix(text, "T")
	number, err := strconv.ParseInt(digits, 10, 32)
	if !hasPrefix || err != nil || number < 1 {
		return 0, fmt.Errorf("%q is not a valid test ID; write T and a number, such as T12", text)
	}
	return TestID(number), nil
}

// Test is one line of the combination table. It may be unfinished, or break a rule.
type Test struct {
	ID                TestID
	Name, Description string
	// Expected is typed for this test, and overrides what the document's expectations give.
	Expected string
	Result   Result
	// Pinned asks that every suite generated after this one has the test too.
	Pinned bool
	// Duration is how long the test takes to run. Zero is unknown.
	Duration time.Duration
	// Classes lists the chosen classes in ascending order, refined ones included.
	// It holds at most one of each classification.
	Classes []NodeID
	// Former lists what an executed test ran with that is no longer in the tree.
	Former []FormerClass
	// Extra holds a cell for each of the suite's extra columns.
	Extra    []string
	Position Position
	Comments Comments
}

// Unrun returns the test without its result.
func (t Test) Unrun() Test {
	t.Result = Result{}
	t.Former = nil
	return t
}

// FormerClass names a class that has been removed from the tree.
type FormerClass struct{ Classification, Class string }

// Last is the class's name, or without one the classification's.
func (c FormerClass) Last() string { return cmp.Or(c.Class, c.Classification) }

func (c FormerClass) String() string { return c.Classification + " = " + c.Class }

// Label names a test in a message: by its ID and its name, as far as it has them.
func (t Test) Label() string {
	label := "a test"
	if t.ID != 0 {
		label = t.ID.String()
	}
	if t.Name != "" {
		label += fmt.Sprintf(" (%s)", t.Name)
	}
	return label
}

// IDsOf returns the IDs of tests.
func IDsOf(tests []Test) []TestID {
	ids := make([]TestID, len(tests))
	for i, test := range tests {
		ids[i] = test.ID
	}
	return ids
}

// Suite is a list of tests in the order in which to run them.
type Suite struct {
	Name     string
	Settings Settings
	// Fingerprint is empty until the suite has a test.
	Fingerprint Fingerprint
	// Columns is the layout of the table that the suite came from.
	// It is nil for the usual one: every classification, in the order of the tree.
	Columns  []Column
	Tests    []Test
	Comments Comments
}

// BlankExtras returns the extra cells of a new test.
func (s Suite) BlankExtras() []string {
	var cells []string
	for _, column := range s.Columns {
		if column.IsExtra() {
			cells = append(cells, "")
		}
	}
	return cells
}

// Column is a classification, or an extra column that is carried along under its header.
type Column struct {
	Classification NodeID
	Extra          string
}

// IsExtra reports whether the column is not a classification.
func (c Column) IsExtra() bool { return c.Classification == 0 }

// WithSuite returns a copy of d in which suite is number at; one past the last adds it.
// Tests that have no ID get new ones.
func (d *Document) WithSuite(at int, suite Suite) *Document {
	next := *d
	shared := true
	for i := range suite.Tests {
		if suite.Tests[i].ID == 0 {
			if shared {
				suite.Tests = slices.Clone(suite.Tests)
				shared = false
			}
			next.LastTest++
			suite.Tests[i].ID = next.LastTest
		}
	}
	if suite.Fingerprint == "" && len(suite.Tests) > 0 {
		suite.Fingerprint = fingerprintOf(d.Root, suite)
	}
	next.Suites = slices.Replace(slices.Clone(d.Suites), at, min(at+1, len(d.Suites)), suite)
	return &next
}

// AddSuite is [Document.WithSuite] for a document that is still being read. It changes d, so
// the earlier suites are not copied for each new one.
func (d *Document) AddSuite(suite Suite) {
	alone := (&Document{Root: d.Root, LastTest: d.LastTest}).WithSuite(0, suite)
	d.Suites = append(d.Suites, alone.Suites[0])
	d.LastTest = alone.LastTest
}

// WithoutSuite returns a copy of d that lacks suite number at.
func (d *Document) WithoutSuite(at int) *Document {
	next := *d
	next.Suites = slices.Delete(slices.Clone(d.Suites), at, at+1)
	return &next
}

// SuiteNames lists the names of the suites, in order.
func (d *Document) SuiteNames() []string {
	names := make([]string, len(d.Suites))
	for i, suite := range d.Suites {
		names[i] = suite.Name
	}
	return names
}

// FreeSuiteName returns name, with a number added if a suite already has it.
func (d *Document) FreeSuiteName(name string) string {
	taken := d.SuiteNames()
	free := name
	for n := 2; slices.Contains(taken, free); n++ {
		free = fmt.Sprintf("%s (%d)", name, n)
	}
	return free
}

// Has reports whether the test has chosen a class.
func (t Test) Has(class NodeID) bool {
	_, found := slices.BinarySearch(t.Classes, class)
	return found
}
