package xlsx

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"espalier/analysis"
	"espalier/format/sheet"
	"espalier/internal/wording"
	"espalier/tree"
)

// maxComparisons limits requirements × tests, which a spreadsheet goes through for every status that is set.
const maxComparisons = 1_000_000

func (b *workbook) countsRequirementsLive() bool {
	return len(b.Requirements) > 0 && len(b.Requirements)*len(b.Tests) <= maxComparisons
}

// requirementKey stands for a requirement in formulas. Its tag cannot be used: criteria ignore case,
// and read * ? ~ as wildcards.
func requirementKey(i int) string { return fmt.Sprintf("r%d;", i+1) }

// keyIfFailed is the key for an invalid test, which counts only while it has failed.
func keyIfFailed(i int) string { return fmt.Sprintf("f%d;", i+1) }

func (b *workbook) invalidByTag(source *sheet.Table) map[string][]tree.TestID {
	invalid := map[string][]tree.TestID{}
	for i := range b.Tests {
		if test := b.Tests[i].Test; b.Violations[test.ID] != "" {
			for _, tag := range source.Script.Requirements(test) {
				invalid[tag] = append(invalid[tag], test.ID)
			}
		}
	}
	return invalid
}

// requirementKeys returns the text of the hidden column that says which requirements a test counts for.
func (b *workbook) requirementKeys(invalid map[string][]tree.TestID) func(testRow) string {
	keys := map[tree.TestID][]byte{}
	for i, requirement := range b.Requirements {
		for _, id := range requirement.Tests {
			if b.Violations[id] == "" {
				keys[id] = append(keys[id], requirementKey(i)...)
			}
		}
		for _, id := range invalid[requirement.Tag] {
			keys[id] = append(keys[id], keyIfFailed(i)...)
		}
	}
	return func(row testRow) string { return string(keys[row.ID]) }
}

const (
	noTests = "No tests"
	open    = "Open"
)

func requirementState(counts analysis.Counts) string {
	switch {
	case counts.Total() == 0:
		return noTests
	case counts[tree.Failed] > 0:
		return tree.Failed.Title()
	case counts[tree.Passed] == counts.Total():
		return tree.Passed.Title()
	default:
		return open
	}
}

// The columns of the Requirements sheet that formulas refer to.
// The counts follow in the order of analysis.ResultsFirst.
const (
	stateColumn = iota + 2
	totalColumn
	passedColumn
	failedColumn
)

func (b *workbook) writeRequirements(t *testTable) {
	const tag, state, count, list pixels = 176, 96, 80, 280 // the widths suit the usual content
	p := b.newPage(requirementsSheet, tag, state, count, count, count, count, count, count, list, list)
	p.write(titleLook, "Requirements")
	note := "The counts follow the Status cells."
	if t.keys == nil {
		note = "The counts are those at the export: " +
			"there are too many requirements and tests to follow the Status cells."
	}
	p.write(noteLook, note+" A test counts for a requirement if it has the tag itself, or from a class, "+
		"an output or a rule that it puts to use. "+
		"A test with bad input counts only for its own tags and those of that input, "+
		"and an invalid test only if it has failed. "+
		"A requirement has passed when all its tests have passed, and has failed when one test has failed.")
	header := []cell{headerLook.text("Requirement"), headerLook.text("State"), headerLook.atRight().text("Tests")}
	for _, status := range analysis.ResultsFirst {
		header = append(header, headerLook.atRight().text(status.Title()))
	}
	top := p.next()
	p.repeatRow()
	p.add(append(header, headerLook.text(sourcesHeader(b.Requirements)), headerLook.text("Tested by"))...)
	listTests := b.TestLister()
	for i, r := range b.Requirements {
		row := append([]cell{textLook.bolder().text(r.Tag)}, requirementCounts(t, i, p.next(), r)...)
		p.add(append(row, textLook.text(b.sourceLines(r)), textLook.text(listTests(r.Tests)))...)
	}
	b.colourByText(p.name, columnArea(stateColumn, top+1, p.next()-1), map[tree.Status]string{
		tree.Passed:  tree.Passed.Title(),
		tree.Failed:  tree.Failed.Title(),
		tree.Blocked: noTests,
	})
	b.check(b.file.SetPanes(p.name, &excelize.Panes{
		Freeze:      true,
		YSplit:      top,
		TopLeftCell: place{1, top + 1}.String(),
		ActivePane:  "bottomLeft",
	}))
	p.finish()
}

// requirementCounts returns the state of a requirement, and its numbers of tests.
func requirementCounts(t *testTable, number, row int, requirement analysis.Requirement) []cell {
	counts := requirement.Counts
	cells := []cell{textLook.text(requirementState(counts)), countLook.count(counts.Total())}
	for _, status := range analysis.ResultsFirst {
		cells = append(cells, countLook.count(counts[status]))
	}
	if t.keys == nil {
		return cells
	}
	total := place{totalColumn, row}
	passed := place{passedColumn, row}
	failed := place{failedColumn, row}
	tagged := t.reference(t.keys) + "," + quoted("*"+requirementKey(number)+"*")
	cells[0] = cells[0].withFormula("IF(%s=0,%s,IF(%s>0,%s,IF(%s=%[1]s,%[6]s,%s)))",
		total, quoted(noTests), failed, quoted(tree.Failed.Title()), passed, quoted(tree.Passed.Title()), quoted(open))
	cells[1] = cells[1].withFormula("COUNTIF(%s)", tagged)
	for i, status := range analysis.ResultsFirst {
		if c := &cells[2+i]; status == tree.NotRun {
			*c = c.withFormula("%s-SUM(%s)", total, area{passed, place{passedColumn + i - 1, row}})
		} else {
			*c = c.withFormula("COUNTIFS(%s,%s,%s)", tagged, t.reference(t.status), quoted(status.Title()))
		}
	}
	if len(t.invalid[requirement.Tag]) > 0 {
		failures := fmt.Sprintf("+COUNTIFS(%s,%s,%s,%s)", t.reference(t.keys), quoted("*"+keyIfFailed(number)+"*"),
			t.reference(t.status), quoted(tree.Failed.Title()))
		cells[totalColumn-stateColumn].formula += failures
		cells[failedColumn-stateColumn].formula += failures
	}
	return cells
}

func sourcesHeader(requirements []analysis.Requirement) string {
	if slices.ContainsFunc(requirements, func(r analysis.Requirement) bool { return len(r.Rules) > 0 }) {
		return "Classes and rules"
	}
	return "Classes"
}

// sourceLines names the first few classes and rules that have a tag, each on a line, and counts the others.
func (b *workbook) sourceLines(requirement analysis.Requirement) string {
	const most = 12 // more lines would make the row too high to read
	var lines []string
	for _, class := range requirement.Classes[:min(len(requirement.Classes), most)] {
		lines = append(lines, b.Index.Describe(class))
	}
	for _, r := range requirement.Rules[:min(len(requirement.Rules), most-len(lines))] {
		lines = append(lines, "Rule: "+cmp.Or(r.Name, r.Text))
	}
	if more := len(requirement.Classes) + len(requirement.Rules) - len(lines); more > 0 {
		lines = append(lines, "and "+wording.Number(more)+" more")
	}
	return strings.Join(lines, "\n")
}
