package html

import (
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"espalier/analysis"
	"espalier/draw/diagram"
	"espalier/format/sheet"
	"espalier/tree"
	"espalier/tree/runs"
	"espalier/tree/script"
)

// Lists are cut at these lengths, so that the page stays one that people read and print.
const (
	maxTests        = 500
	maxFlagged      = 50
	maxRequirements = 200
	// maxClasses is for all tests together, and maxInLine for one.
	maxClasses = 4000
	maxInLine  = 40
	// sampleInLine is for a test that has too many classes to read.
	sampleInLine     = 12
	maxRules         = 30
	maxOutputClasses = 60
	// maxInOutline is for the tree as a phone shows it.
	maxInOutline = 600
)

// tables lists the tests, and what refers to them.
type tables struct {
	// Headers has the classifications. HasColumns says that each gets a column.
	Headers                []string
	HasColumns             bool
	Tests, Failed, Invalid excerpt[testRow]
	// Failed has the open failures, and Retested the tests that passed after they failed in this round.
	// Gone has those that failed, and are no longer in the suite.
	Conflicting, Changed, Retested, Gone excerpt[testRow]
	Tags                                 excerpt[analysis.Requirement]
	ListTests                            func([]tree.TestID) string
	StateOf                              func(analysis.Requirement) analysis.RequirementState

	report    *analysis.Report
	source    *sheet.Table
	versioner *script.Versioner
	places    map[tree.TestID]int
}

// excerpt is the start of a list, and how many items follow.
type excerpt[T any] struct {
	Items []T
	More  int
}

// Total counts the whole list.
func (e excerpt[T]) Total() int { return len(e.Items) + e.More }

func excerptOf[From, To any](all []From, most int, convert func(From) To) excerpt[To] {
	e := excerpt[To]{More: max(len(all)-most, 0)}
	for _, item := range all[:len(all)-e.More] {
		e.Items = append(e.Items, convert(item))
	}
	return e
}

func same[T any](item T) T { return item }

// testRow is a test in words.
type testRow struct {
	Key tree.TestID
	// ID is the one that testers know.
	ID, Violation, Steps, Expected string
	Rank                           int
	Status                         tree.Status
	// Cells has a class for each of the headers; Chosen has those that are not empty.
	Cells  []detail
	Chosen excerpt[detail]
	// States is empty unless the test is a sequence, whose Steps then are.
	States states
	// Details has the test's other columns that are not empty.
	Details []detail
	// Cause says why the test is in conflict or outdated, if it is.
	Cause   string
	History history
	// Coverage is that of this test with all before it.
	Coverage float64
}

type detail struct{ Header, Text string }

func newTables(r *analysis.Report) (*tables, error) {
	source, err := sheet.NewTable(r.Record, nil)
	if err != nil {
		return nil, err
	}
	t := &tables{
		Tags:      excerptOf(r.Requirements, maxRequirements, same),
		ListTests: r.TestLister(),
		StateOf:   analysis.RequirementStates(r.Record),
		report:    r,
		source:    source,
		versioner: script.NewVersioner(r.Document, r.Index),
		places:    map[tree.TestID]int{},
	}
	for _, column := range source.Columns {
		if column.Classification != 0 {
			t.Headers = append(t.Headers, column.Header)
		}
	}
	for i := range r.Tests {
		t.places[r.Tests[i].ID] = i
	}
	t.Tests = excerptOf(r.Tests, t.mostTests(), func(test runs.Test) testRow { return t.row(&test, maxStates) })
	isOpen := map[tree.TestID]bool{}
	for _, defect := range r.Open {
		for _, id := range defect.Tests {
			isOpen[id] = true
		}
	}
	t.Failed = t.listed(func(test *runs.Test) bool { return isOpen[test.ID] })
	t.Invalid = t.listed(func(test *runs.Test) bool { return r.Violations[test.ID] != "" })
	t.Conflicting = t.listed(func(test *runs.Test) bool { return len(test.Conflict) > 0 })
	t.Changed = t.listed(func(test *runs.Test) bool { return len(test.Outdated) > 0 })
	t.Retested = t.listed(func(test *runs.Test) bool { return test.FailedBefore() && !isOpen[test.ID] })
	t.Gone = excerptOf(r.Removed, maxFlagged, t.removedRow)
	t.HasColumns = !r.Suite.HasSequences() && t.fitColumns()
	return t, nil
}

// listed returns the first tests of a kind.
func (t *tables) listed(isOfKind func(*runs.Test) bool) excerpt[testRow] {
	var tests []*runs.Test
	for i := range t.report.Tests {
		if test := &t.report.Tests[i]; isOfKind(test) {
			tests = append(tests, test)
		}
	}
	return excerptOf(tests, maxFlagged, func(test *runs.Test) testRow { return t.row(test, maxStatesOfFailure) })
}

// mostTests is how many of the first tests the list of all has room for.
func (t *tables) mostTests() int {
	const classesPerState = 4 // they take about the same room
	room := maxClasses
	for i := range min(len(t.report.Tests), maxTests) {
		needed := min(len(t.Headers), maxInLine)
		if test := &t.report.Tests[i]; test.IsSequence() {
			needed = classesPerState * min(len(test.States), maxStates)
		}
		if room -= needed; room < 0 {
			return i
		}
	}
	return maxTests
}

// fitColumns reports whether a printed page has room for the longest word of each classification, side by side.
func (t *tables) fitColumns() bool {
	const (
		lettersAcross = 76 // what a printed page has left beside the other columns
		gap           = 2  // the padding of a cell, in letters
	)
	longest := make([]int, len(t.Headers))
	for _, row := range t.Tests.Items {
		for i, cell := range row.Cells {
			for word := range strings.FieldsSeq(cell.Header + " " + cell.Text) {
				longest[i] = max(longest[i], uniseg.StringWidth(word))
			}
		}
	}
	letters := 0
	for _, width := range longest {
		letters += width + gap
	}
	return letters <= lettersAcross
}

// Span is how many columns the classes and the coverage take.
func (t *tables) Span() int {
	if t.HasColumns {
		return len(t.Headers) + 1
	}
	return 2
}

func (t *tables) row(test *runs.Test, mostStates int) testRow {
	rank := t.places[test.ID] + 1
	row := testRow{
		Key:       test.ID,
		ID:        test.ID.String(),
		Rank:      rank,
		Status:    test.Result.Status,
		Violation: t.report.Violations[test.ID],
		Coverage:  t.report.Coverage.WeightCoverage(rank),
		Cause:     causeOf(test),
		History:   t.historyOf(test),
	}
	var chosen []detail
	for i, cell := range t.source.Cells(test) {
		column := t.source.Columns[i]
		if column.Classification != 0 {
			row.Cells = append(row.Cells, detail{column.Header, cell})
		}
		switch {
		case cell == "" || column.Field == sheet.Fingerprint || isOfRuns(test, column, cell):
		case test.IsSequence() && (column.Field == sheet.Steps || column.Field == sheet.Expected):
		case column.Output != 0 && test.Expected == "": // the expected result has it
		case column.Classification != 0:
			chosen = append(chosen, detail{column.Header, cell})
		case column.Field == sheet.ID:
			row.ID = cell
		case column.Field == sheet.Steps:
			row.Steps = cell
		case column.Field == sheet.Expected:
			row.Expected = cell
		default:
			row.Details = append(row.Details, detail{column.Header, cell})
		}
	}
	row.Chosen = readable(chosen)
	if test.IsSequence() {
		row.States = t.statesOf(test, mostStates)
		row.Expected = test.Expected
	}
	return row
}

// isOfRuns reports whether a cell only repeats the test's history.
func isOfRuns(test *runs.Test, column sheet.Column, cell string) bool {
	if column.Field != "" {
		return column.Field == sheet.History || slices.Contains(sheet.ResultFields, column.Field)
	}
	isTyped := test.Shown != nil && slices.Contains(test.Shown.Extra, tree.Cell{Header: column.Header, Text: cell})
	return isTyped && column.Classification == 0
}

func readable(classes []detail) excerpt[detail] {
	if len(classes) > maxInLine {
		return excerptOf(classes, sampleInLine, same)
	}
	return excerptOf(classes, maxInLine, same)
}

// Chosen gives some classes with their classifications.
func (t *tables) Chosen(classes []tree.NodeID) excerpt[detail] {
	index := t.report.Index
	return excerptOf(classes, maxInLine, func(class tree.NodeID) detail {
		return detail{index.Path(index.Parent(class).ID), index.Node(class).Name}
	})
}

// Rules lists the rules that are turned on.
func (t *tables) Rules() excerpt[tree.Rule] {
	enabled := slices.DeleteFunc(slices.Clone(t.report.Document.Rules), func(r tree.Rule) bool { return !r.Enabled })
	return excerptOf(enabled, maxRules, same)
}

// Outputs lists the classes of all outputs, with their conditions.
func (t *tables) Outputs() excerpt[detail] {
	var classes []*tree.Node
	for _, output := range t.report.Index.Outputs() {
		classes = append(classes, output.Children...)
	}
	return excerptOf(classes, maxOutputClasses, func(class *tree.Node) detail {
		return detail{t.report.Index.Describe(class.ID), class.When}
	})
}

// branch is a node of the tree as a phone shows it: in a nested list.
type branch struct {
	*tree.Node
	Weight   string
	Children excerpt[branch]
}

// Outline returns the tree as a list. Past [maxInOutline] nodes, the rest of each branch is only counted.
func (t *tables) Outline() branch {
	index := t.report.Index
	figures := diagram.NewFigures(index, tree.NewWeights(index), t.report.Coverage.Weights)
	room := maxInOutline
	var branchOf func(node *tree.Node) branch
	branchOf = func(node *tree.Node) branch {
		b := branch{Node: node}
		if figures != nil && node.Kind == tree.Class {
			b.Weight, _ = figures.Of(node)
		}
		for _, child := range node.Children {
			if room == 0 {
				b.Children.More++
				continue
			}
			room--
			b.Children.Items = append(b.Children.Items, branchOf(child))
		}
		return b
	}
	return branchOf(index.Root())
}

// Style names the look of a node.
func (b branch) Style() string {
	switch {
	case b.Kind != tree.Class:
		return "group"
	case len(b.Node.Children) > 0:
		return "refined"
	default:
		return "leaf"
	}
}
