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
// Its results are in the rounds of its document.
type Test struct {
	ID TestID
	// Was is the ID that sheets show for a test which had to get another one, as its own was taken. It is usually zero.
	Was               TestID
	Name, Description string
	// Expected is typed for this test, and overrides what the document's expectations give.
	Expected string
	// Requirements are its own tags. It also has those of its classes, and of the rules that it puts to use.
	Requirements []string
	// Pinned asks that every suite generated after this one has the test too.
	Pinned bool
	// IsFollowUp marks a test that is there to find the cause of a failure, and not for coverage.
	IsFollowUp bool
	// IsGenerated marks a sequence that nobody has worked on, so that an update may replace it.
	IsGenerated bool
	// Duration is how long the test takes to run. Zero is unknown.
	Duration time.Duration
	// Classes lists the chosen classes in ascending order, refined ones included.
	// It holds at most one of each classification. Another suite may have the test with more or fewer.
	Classes []NodeID
	// States makes the test a sequence, in place of Classes. See [Test.Lines].
	States []State
	// Turns is in ascending order of classes. It may still have a class that the test has lost.
	Turns []Turn

	// The following belong to the test's place in one suite. All the rest is the same in every suite.

	// Extra holds a cell for each of the suite's extra columns.
	Extra    []string
	Position Position
	Comments Comments
}

// IsSameAs reports whether two tests agree in all that suites share.
func (t *Test) IsSameAs(other *Test) bool {
	return t.ID == other.ID && t.Was == other.Was && t.Name == other.Name && t.Description == other.Description &&
		t.Expected == other.Expected && t.Pinned == other.Pinned && t.IsFollowUp == other.IsFollowUp &&
		t.IsGenerated == other.IsGenerated && t.Duration == other.Duration &&
		slices.Equal(t.Requirements, other.Requirements) &&
		t.HasClassesLike(other) && t.hasNamesLike(other) && slices.EqualFunc(t.States, other.States, State.IsSameAs)
}

// HasClassesLike reports whether one of two tests has all classes of the other. A test is completed in each
// suite by itself, so that an earlier suite stays as it was when the tree grows. Sequences must have the same marks.
func (t *Test) HasClassesLike(other *Test) bool {
	if t.IsSequence() || other.IsSequence() {
		hasSameMarks := func(a, b State) bool { return slices.Equal(a.Classes, b.Classes) }
		return slices.EqualFunc(t.States, other.States, hasSameMarks)
	}
	if len(t.Classes) == len(other.Classes) {
		return slices.Equal(t.Classes, other.Classes)
	}
	if len(t.Classes) > len(other.Classes) {
		t, other = other, t
	}
	return !slices.ContainsFunc(t.Classes, func(class NodeID) bool { return !other.Has(class) })
}

// WithContentOf returns the test with all that suites share taken from other.
func (t Test) WithContentOf(other Test) Test {
	if t.HasClassesLike(&other) {
		other.Classes = t.Classes
	}
	if t.HasClassesLike(&other) && t.hasNamesLike(&other) {
		other.Turns = t.Turns
	}
	other.Extra = t.Extra
	other.Position = t.Position
	other.Comments = t.Comments
	return other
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
	Name string
	// Folder is where the suite is listed: names joined by slashes, or nothing for the top.
	Folder   string
	Settings Settings
	// Fingerprint identifies the suite. It is empty only until the suite is in a document.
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

// ExtraColumns lists the columns that are not classifications, in the order of [Test.Extra].
func ExtraColumns(columns []Column) []Column {
	return slices.DeleteFunc(slices.Clone(columns), func(c Column) bool { return !c.IsExtra() })
}

// Has reports whether the test has chosen a class.
func (t Test) Has(class NodeID) bool {
	_, found := slices.BinarySearch(t.Classes, class)
	return found
}
