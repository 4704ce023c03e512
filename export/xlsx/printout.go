package xlsx

import (
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/xuri/excelize/v2"

	"espalier/format/sheet"
	"espalier/internal/wording"
	"espalier/tree"
)

// The Printout sheet ends before the test that would exceed one of these. Excel allows 1,026 page breaks.
const maxPrintedTests, maxPrintedRows = 500, 5000

// printedHeight is how many points of rows fit on a page of A4 or Letter, under the repeated header.
const printedHeight = 770

var formLook = look{indent: 1, wraps: true, top: true}

// writePrintout has each test whole on one page, beside a form for its result. The Tests sheet is too wide for that.
func (b *workbook) writePrintout(t *testTable) {
	const id, classes, steps, result pixels = 80, 216, 320, 200 // together they print at nearly full size
	p := b.newPage(printoutSheet, id, classes, steps, result)
	b.check(b.file.ProtectSheet(p.name, &excelize.SheetProtectionOptions{
		SelectLockedCells: true, SelectUnlockedCells: true, FormatRows: true, FormatColumns: true,
	}))
	blocks := p.printedTests(t)
	note := "Print this sheet to fill it in by hand. Then type the results on the Tests sheet: this one is not merged."
	if len(blocks) < t.tests {
		note += fmt.Sprintf(" It has the first %s of %s.", wording.Number(len(blocks)), wording.Count(t.tests, "test"))
	}
	p.write(titleLook, "The tests on paper")
	p.write(noteLook, note)
	p.repeatRow()
	classesHeader := "Classes"
	if t.hasStates() {
		classesHeader = "Classes, or what to change"
	}
	p.add(headerLook.text("Test"), headerLook.text(classesHeader), headerLook.text("Steps and expected result"),
		headerLook.text("Result"))
	for _, rows := range blocks {
		p.keepTogether(p.heightOf(rows...), printedHeight)
		p.rows = append(p.rows, rows...)
	}
	p.finish()
}

// printedTests returns the rows of each test. A line closes the last of them.
func (p *page) printedTests(t *testTable) (blocks [][][]cell) {
	room := maxPrintedRows
	for rank := 1; rank <= min(t.tests, maxPrintedTests); rank++ {
		if room -= 1 + len(p.Tests[rank-1].States); room < 0 {
			break
		}
		var rows [][]cell
		for _, row := range p.testRows(t.source, rank) {
			rows = append(rows, p.spread(printedCells(t.source, row))...)
		}
		for i := range rows[len(rows)-1] {
			rows[len(rows)-1][i].ruled = true
		}
		blocks = append(blocks, rows)
	}
	return blocks
}

// printed is a test, or one of its states, sorted for paper.
type printed struct {
	id, steps, expected             string
	classes, details, outputs, form []string
}

func printedOf(source *sheet.Table, row testRow) (p printed) {
	for i, column := range source.Columns {
		switch text := row.Cells[i]; {
		case column.Field == sheet.Status:
			p.form = slices.Insert(p.form, 0, statusBoxes(row.Result.Status))
		case column.Field == sheet.FailedState && !row.IsSequence():
		case isFilledIn(column):
			p.form = append(p.form, strings.TrimSpace(column.Header+": "+text))
		case text == "" || column.Field == sheet.Fingerprint || column.Field == sheet.History:
		case column.Output != 0 && row.Line.Expected == "": // the expected result has it
		case column.Output != 0:
			p.outputs = append(p.outputs, column.Header+": "+text)
		case column.Field == sheet.ID:
			p.id = text
		case column.Field == sheet.Steps:
			p.steps = text
		case column.Field == sheet.Expected:
			p.expected = "Expected: " + text
		case column.Classification != 0:
			p.classes = append(p.classes, column.Header+" = "+text)
		case column.Field != sheet.State:
			p.details = append(p.details, column.Header+": "+text)
		}
	}
	return p
}

func printedCells(source *sheet.Table, row testRow) []cell {
	const mostOnOwnLines = 6 // more classes would make a test high and narrow
	p := printedOf(source, row)
	expected := joinLines(p.expected, joinLines(p.outputs...))
	if row.State > 0 {
		return []cell{
			formLook.in(grey).text(fmt.Sprintf("State %d", row.State)),
			formLook.text(joinLines(p.steps, joinLines(p.details...))),
			formLook.text(expected),
			formLook.in(grey).text("□"),
		}
	}
	separator := "\n"
	if len(p.classes) > mostOnOwnLines {
		separator = "; "
	}
	return []cell{
		formLook.bolder().in(green).text(p.id),
		formLook.text(joinLines(strings.Join(p.classes, separator), joinLines(p.details...))),
		formLook.text(joinLines(p.steps, expected)),
		formLook.text(joinLines(p.form...) + "\n\n "), // with room for the comment
	}
}

func joinLines(texts ...string) string {
	return strings.Join(slices.DeleteFunc(texts, func(text string) bool { return text == "" }), "\n")
}

func statusBoxes(status tree.Status) string {
	box := func(s tree.Status) string {
		if s == status {
			return "■ " + s.Title()
		}
		return "□ " + s.Title()
	}
	return box(tree.Passed) + "   " + box(tree.Failed) + "\n" + box(tree.Blocked) + "   " + box(tree.Skipped)
}

// spread continues the cells of a row in further rows, as far as a row cannot be high enough for them.
func (p *page) spread(cells []cell) (rows [][]cell) {
	for slices.ContainsFunc(cells, func(c cell) bool { return c.text != "" }) {
		row := slices.Clone(cells)
		for i := range cells {
			row[i].text, cells[i].text = cells[i].fitting(p.widths[i])
		}
		rows = append(rows, row)
	}
	return rows
}

// fitting cuts the text of a cell where the highest row ends, after a line or a word if it can.
func (c cell) fitting(width pixels) (start, rest string) {
	const mostLetters = 8000 // more never fit, and need not be measured
	isTooHigh := func(text string) bool { return c.heightOf(text, width) >= excelize.MaxRowHeight }
	if len(c.text) <= mostLetters && !isTooHigh(c.text) {
		return c.text, ""
	}
	letters := []rune(c.text)
	end := sort.Search(min(len(letters), mostLetters), func(n int) bool { return isTooHigh(string(letters[:n+1])) })
	start = string(letters[:end])
	for _, gap := range []string{"\n", " "} {
		if at := strings.LastIndex(start, gap); at > len(start)/2 {
			return start[:at], c.text[at+1:]
		}
	}
	return start, c.text[len(start):]
}
