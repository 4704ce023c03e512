package xlsx

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/rivo/uniseg"
	"github.com/xuri/excelize/v2"

	"espalier/export/chartdata"
	"espalier/tree"
	"espalier/tree/sheet"
)

// Widths are in characters.
const (
	narrowestColumn = 9
	widestColumn    = 45
	shareColumn     = 15
	remarkWidth     = 36
	cellPadding     = 3
	filterButton    = 3
	pageWidth       = 190
)

// testTable is the columns of the Tests sheet: rank and ID, the suite's own, coverage, then any remarks.
type testTable struct {
	layout  *sheet.Layout
	showsID bool
	shares  []shareSeries
	remarks []remarkColumn
}

// remarkColumn is something that only some tests have.
type remarkColumn struct {
	header string
	of     func(tree.Test) string
}

// shareSeries is a column of coverage figures; of gives the one for the n-th test, from 1.
type shareSeries struct {
	header string
	of     func(n int) float64
	// charted marks a cumulative series.
	charted bool
}

func (b *workbook) newTestTable() testTable {
	c := b.coverage
	table := testTable{layout: sheet.NewLayout(b.index, b.suite)}
	table.showsID = !table.layout.HasOwnIDs()
	added := func(n int) float64 { return c.WeightCoverage(n) - c.WeightCoverage(n-1) }
	cumulative := func(header string, share func(int) float64) shareSeries {
		return shareSeries{header, func(n int) float64 { return chartdata.Shown(share(n), percentDecimals) }, true}
	}
	table.shares = []shareSeries{{"Added weight", added, false}, cumulative("Cumulative weight coverage", c.WeightCoverage)}
	if c.IsWeighted() {
		table.shares = append(table.shares, cumulative("Cumulative "+c.Noun()+" coverage", c.Coverage))
	}
	for _, column := range []remarkColumn{
		{"Name", func(test tree.Test) string { return test.Name }},
		{"Invalid, because", func(test tree.Test) string { return b.faults[test.ID] }},
	} {
		if slices.ContainsFunc(b.suite.Tests, func(test tree.Test) bool { return column.of(test) != "" }) {
			table.remarks = append(table.remarks, column)
		}
	}
	if table.width() > excelize.MaxColumns {
		b.check(fmt.Errorf("the suite needs %d columns, and a sheet has %d; export it as CSV", table.width(), excelize.MaxColumns))
	}
	return table
}

// keyColumns is how many columns come before the suite's own.
func (t testTable) keyColumns() int {
	if t.showsID {
		return 2
	}
	return 1
}

// firstShare is the number, from 1, of the first column of coverage.
func (t testTable) firstShare() int { return t.keyColumns() + len(t.layout.Columns) + 1 }

func (t testTable) width() int { return t.firstShare() + len(t.shares) + len(t.remarks) - 1 }

func (b *workbook) writeTests(ctx context.Context, table testTable) {
	widths := b.columnWidths(table)
	b.setUpTestsSheet(table, widths)
	stream, err := b.file.NewStreamWriter(testsSheet)
	if b.check(err); b.err != nil {
		return
	}
	for first := 0; first < len(widths); {
		last := first
		for last+1 < len(widths) && widths[last+1] == widths[first] {
			last++
		}
		b.check(stream.SetColWidth(first+1, last+1, float64(widths[first])))
		first = last + 1
	}
	b.check(stream.SetPanes(&excelize.Panes{
		Freeze: true, XSplit: table.keyColumns(), YSplit: 1, ActivePane: "bottomRight",
		TopLeftCell: strings.ReplaceAll(b.cellName(table.keyColumns()+1, 2), "$", ""),
	}))
	const headerHeight = 48
	b.check(stream.SetRow("A1", b.headerRow(table), excelize.RowOpts{Height: headerHeight}))
	for n := 1; n <= len(b.suite.Tests) && b.err == nil; n++ {
		b.check(stream.SetRow(fmt.Sprint("A", n+1), b.testRow(table, n)))
		b.check(ctx.Err())
	}
	b.check(stream.Flush())
}

func (b *workbook) setUpTestsSheet(table testTable, widths []int) {
	total := 0
	for _, width := range widths {
		total += width
	}
	b.check(b.file.AutoFilter(testsSheet, "A1:"+b.cellName(table.width(), len(b.suite.Tests)+1), nil))
	b.fitToPageWidth(testsSheet, (total+pageWidth-1)/pageWidth) // after the filter, which would undo it
	b.check(b.file.SetDefinedName(&excelize.DefinedName{
		Name: "_xlnm.Print_Titles", Scope: testsSheet,
		RefersTo: fmt.Sprintf("%[1]s!$A:$%c,%[1]s!$1:$1", testsSheet, 'A'+table.keyColumns()-1),
	}))
}

func (b *workbook) columnWidths(table testTable) []int {
	widths := []int{narrowestColumn + 1, narrowestColumn + 1}[:table.keyColumns()]
	extra := 0
	for i, column := range table.layout.Columns {
		width := uniseg.StringWidth(table.layout.Headers[i]) + filterButton
		if column.IsExtra() {
			for _, test := range b.suite.Tests {
				width = max(width, uniseg.StringWidth(test.Extra[extra]))
			}
			extra++
		} else {
			for _, class := range b.index.Node(column.Classification).Children {
				width = max(width, uniseg.StringWidth(class.Name))
			}
		}
		widths = append(widths, min(max(width+width/10+cellPadding, narrowestColumn), widestColumn))
	}
	for range table.shares {
		widths = append(widths, shareColumn)
	}
	for range table.remarks {
		widths = append(widths, remarkWidth)
	}
	return widths
}

func (b *workbook) headerRow(table testTable) []any {
	row := []any{b.text(table.layout.FreeHeader("Rank"), b.styles.header)}
	if table.showsID {
		row = append(row, b.text(table.layout.FreeHeader("ID"), b.styles.header))
	}
	for _, header := range table.layout.Headers {
		row = append(row, b.text(header, b.styles.header))
	}
	for _, series := range table.shares {
		row = append(row, b.text(series.header, b.styles.numberHeader))
	}
	for _, column := range table.remarks {
		row = append(row, b.text(table.layout.FreeHeader(column.header), b.styles.header))
	}
	return row
}

func (b *workbook) testRow(table testTable, n int) []any {
	test := b.suite.Tests[n-1]
	row := append(make([]any, 0, table.width()), excelize.Cell{StyleID: b.styles.count, Value: n})
	if table.showsID {
		row = append(row, b.text(test.ID.String(), b.styles.key))
	}
	for _, cell := range table.layout.Cells(test) {
		row = append(row, b.text(cell, b.styles.text))
	}
	for _, series := range table.shares {
		row = append(row, excelize.Cell{StyleID: b.styles.share, Value: series.of(n)})
	}
	for _, column := range table.remarks {
		row = append(row, b.text(column.of(test), b.styles.text))
	}
	return row
}

// notInXML matches the characters that a workbook cannot hold as they are.
var notInXML = regexp.MustCompile("[\x00-\x08\x0b\x0c\x0e-\x1f\uFFFE\uFFFF]")

// checkText fails on text that excelize would cut or change without a word.
func (b *workbook) checkText(text string) {
	if len(text) > excelize.TotalCellChars && len(utf16.Encode([]rune(text))) > excelize.TotalCellChars {
		b.check(fmt.Errorf("the text %.30q… is longer than the %d characters that fit into a cell; shorten it", text, excelize.TotalCellChars))
	}
	if strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r >= '\uFFFE' }) && notInXML.MatchString(text) {
		b.check(fmt.Errorf("the text %.30q has a control character, which a workbook cannot hold; remove it", text))
	}
}

func (b *workbook) text(text string, style styleID) excelize.Cell {
	if text == "" {
		return excelize.Cell{StyleID: style}
	}
	b.checkText(text)
	return excelize.Cell{StyleID: style, Value: text}
}
