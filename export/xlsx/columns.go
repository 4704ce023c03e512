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
	"espalier/tree/runs"
)

const (
	narrowestColumn pixels = 64
	widestColumn    pixels = 280
	widestProse     pixels = 480
	shareColumn     pixels = 104
	// screenful is how much room the classes may take before they push the steps and results out of sight.
	screenful pixels = 900
	// maxCells keeps the unpacked workbook within about 1 GB, which is the most that can be merged back.
	maxCells = 15_000_000
)

// testRow is the row of a test, or of one of its states. Its cells go by the columns of the source.
type testRow struct {
	*runs.Test
	sheet.Row
	// rank is that of the test, from 1.
	rank int
}

func (b *workbook) testRows(source *sheet.Table, rank int) []testRow {
	test := &b.Tests[rank-1]
	var rows []testRow
	for _, row := range source.Rows(test) {
		rows = append(rows, testRow{test, row, rank})
	}
	return rows
}

// column is a column of the Tests sheet. It has either text or number.
type column struct {
	header string
	look
	width  pixels
	hidden bool
	field  sheet.Field
	// classification is nil unless the column has its classes.
	classification *tree.Node
	// isFilledIn says that testers type in the column, and isProse that it has whole sentences.
	isFilledIn, isProse bool
	text                func(testRow) string
	number              func(testRow) float64
}

// testTable is the columns of the Tests sheet.
type testTable struct {
	source  *sheet.Table
	columns []*column
	// rows is more than tests if states have rows.
	tests, rows int
	// sample has the rows by which widths and heights are chosen.
	sample []testRow
	// These are the columns that formulas refer to. keys is nil unless requirements are counted live.
	id, status, date, added, keys *column
	// invalid has the invalid tests with each tag, if requirements are counted live.
	invalid map[string][]tree.TestID
}

// cells returns the tests' cells in a column.
func (t *testTable) cells(c *column) area {
	return columnArea(slices.Index(t.columns, c)+1, 2, max(t.rows, 1)+1)
}

func (t *testTable) hasStates() bool { return t.rows > t.tests }

// reference is how formulas name a column.
func (t *testTable) reference(c *column) string { return t.cells(c).on(testsSheet) }

func (b *workbook) newTestTable() (*testTable, error) {
	always := append([]sheet.Field{sheet.Steps, sheet.Expected, sheet.Fingerprint}, sheet.ResultFields...)
	source, err := sheet.NewTable(b.Record, b.Violations, always...)
	if err != nil {
		return nil, err
	}
	if b.Purposes != nil {
		source.AddPurposes(func(id tree.TestID) string { return b.Purposes[id].String() })
	}
	source.AddStates(sheet.State)
	t := &testTable{source: source, tests: len(b.Tests), rows: len(b.Tests)}
	for i := range b.Tests {
		t.rows += len(b.Tests[i].States)
	}
	if t.rows >= excelize.TotalRows {
		return nil, fmt.Errorf("the suite needs %s rows, and a sheet has %s; export it as CSV, or fewer tests",
			wording.Number(t.rows+1), wording.Number(excelize.TotalRows))
	}
	// So many rows are enough to choose widths by, and quick to measure.
	const sampled = 500
	for rank := t.tests; rank > 0; rank -= 1 + t.rows/sampled { // from the last, whose ID tends to be the longest
		t.sample = append(t.sample, b.testRows(source, rank)...)
	}
	b.arrangeColumns(t)
	return t, t.checkSize()
}

func (b *workbook) arrangeColumns(t *testTable) {
	source := t.source
	var state, titles, own, fields, purposes, hidden []*column
	var ownWidth pixels
	columns := b.sheetColumns(source, t.sample)
	t.date = columns[source.Place(sheet.Date)]
	for i, c := range columns {
		switch {
		case c.field == sheet.ID:
			t.id = c
		case c.field == sheet.Status:
			t.status = c
			c.text = func(row testRow) string { return statusText(row, row.Cells[i]) }
		case c.field == sheet.State:
			state = []*column{c}
		case c.hidden:
			hidden = append(hidden, c)
		case c.field == sheet.Name:
			titles = slices.Insert(titles, 0, c)
		case c.field == sheet.Invalid:
			titles = append(titles, c)
		case source.Columns[i].IsPurpose:
			purposes = append(purposes, c)
		case t.goesWithClasses(source.Columns[i]):
			own = append(own, c)
			ownWidth += c.width
		default:
			fields = append(fields, c)
		}
	}
	if b.countsRequirementsLive() {
		t.invalid = b.invalidByTag(source)
		t.keys = &column{
			header: source.FreeHeader("Requirement keys"),
			width:  narrowestColumn,
			hidden: true,
			text:   b.requirementKeys(t.invalid),
		}
		hidden = append(hidden, t.keys)
	}
	shares := b.shareColumns(source)
	t.added = shares[0]
	middle := slices.Concat(own, fields, shares)
	if t.hasStates() { // the steps say what to change, and the classes only confirm it
		middle = slices.Concat(fields, own, shares)
	} else if ownWidth > screenful {
		middle = slices.Concat(fields, shares, own)
	}
	frozen := slices.Concat([]*column{rankColumn(source), t.id}, state, []*column{t.status})
	t.columns = slices.Concat(frozen, titles, middle, purposes, hidden)
}

// goesWithClasses leaves out what a tester reads first in the row of a state.
func (t *testTable) goesWithClasses(c sheet.Column) bool {
	if !t.hasStates() {
		return c.IsOwn()
	}
	isReadFirst := slices.Contains([]sheet.Field{sheet.Steps, sheet.Expected, sheet.Duration}, c.Field)
	return c.IsOwn() && !isReadFirst || c.Output != 0 || c.Field == sheet.Requirements
}

func rankColumn(source *sheet.Table) *column {
	header := source.FreeHeader("Rank")
	return &column{
		header: header,
		look:   look{indent: 1, ruled: true, color: grey},
		width:  headerWidth(header),
		number: func(row testRow) float64 { return float64(row.rank) },
	}
}

// statusText keeps a cell that the suite came with if that is not a valid status, such as "in progress".
func statusText(row testRow, cell string) string {
	if _, err := tree.ParseStatus(cell); err != nil || row.State > 0 {
		return cell
	}
	return row.Result.Status.Title()
}

func (t *testTable) checkSize() error {
	if len(t.columns) > excelize.MaxColumns {
		return fmt.Errorf("the suite needs %d columns, and a sheet has %d; export it as CSV",
			len(t.columns), excelize.MaxColumns)
	}
	if cells := len(t.columns) * t.rows; cells > maxCells {
		return fmt.Errorf("the suite needs %s cells, and a workbook may have %s; export it as CSV, or fewer tests",
			wording.Number(cells), wording.Number(maxCells))
	}
	return nil
}

func (b *workbook) shareColumns(source *sheet.Table) []*column {
	c := b.Coverage
	of := func(header string, share func(tests int) float64) *column {
		return &column{
			header: source.FreeHeader(header),
			look:   shareLook.on(paleGreen),
			width:  shareColumn,
			number: func(row testRow) float64 { return share(row.rank) },
		}
	}
	columns := []*column{
		of("Added weight", b.addedWeight),
		of("Cumulative weight coverage", func(n int) float64 { return shown(c.WeightCoverage(n)) }),
	}
	if c.IsWeighted() {
		covered := func(n int) float64 { return shown(c.Coverage(n)) }
		columns = append(columns, of("Cumulative "+c.Noun()+" coverage", covered))
	}
	return columns
}

// addedWeight is the share of the weight that the test of a rank is the first to cover.
func (b *workbook) addedWeight(rank int) float64 {
	c := b.Coverage
	return float64(c.Steps[rank].Weight-c.Steps[rank-1].Weight) / float64(max(c.Total.Weight, 1))
}

func shown(share float64) float64 { return analysis.Shown(share, percentDecimals) }

// roomToType is the least width of the columns that testers fill in.
var roomToType = map[sheet.Field]pixels{
	sheet.Status:      96,
	sheet.FailedState: 88,
	sheet.Tester:      112,
	sheet.Date:        152, // with a time of day
	sheet.Defect:      104,
	sheet.Comment:     240,
}

// roomInTestersColumn is the least width of a column that testers have added.
const roomInTestersColumn pixels = 128

func isFilledIn(c sheet.Column) bool {
	return c.IsTesters || c.Field == sheet.FailedState || slices.Contains(sheet.ResultFields, c.Field)
}

func (b *workbook) sheetColumns(source *sheet.Table, sample []testRow) []*column {
	columns := make([]*column, len(source.Columns))
	for i, c := range source.Columns {
		columns[i] = &column{
			header:     c.Header,
			look:       columnLook(c),
			isFilledIn: isFilledIn(c),
			isProse:    c.Field == sheet.Steps || c.Field == sheet.History || c.IsPurpose,
			field:      c.Field,
			text:       func(row testRow) string { return row.Cells[i] },
		}
		// A suite may have come with other fingerprints than ours.
		isForeign := func(row testRow) bool { return c.IsOwn() && sheet.ParseStamp(row.Cells[i]).Round.Suite == "" }
		columns[i].hidden = c.Field == sheet.Fingerprint && !slices.ContainsFunc(sample, isForeign)
		columns[i].width = max(headerWidth(c.Header), roomToType[c.Field])
		if c.IsTesters {
			columns[i].width = max(columns[i].width, roomInTestersColumn)
		}
		if c.Classification != 0 {
			columns[i].classification = b.Index.Node(c.Classification)
			columns[i].bold = b.Suite.HasSequences() // for a class that has changed
		}
		if id := cmp.Or(c.Classification, c.Output); id != 0 {
			for _, class := range b.Index.Node(id).Children {
				for _, name := range b.Index.NamesOf(class) {
					columns[i].makeRoomFor(name)
				}
			}
		} else if !columns[i].hidden {
			columns[i].wraps = true
			for _, row := range sample {
				columns[i].makeRoomFor(row.Cells[i])
			}
		}
	}
	return columns
}

func columnLook(c sheet.Column) look {
	l := look{indent: 1, ruled: true, format: textFormat}
	switch {
	case c.Field == sheet.ID || c.Field == sheet.State:
		l.bold = true
		l.color = green
	case c.Output != 0:
		l.color = blue
	case c.Field == sheet.History || c.IsPurpose:
		l.color = grey
	case c.Field == sheet.Invalid:
		l.color = red
	case c.Field == sheet.Date:
		l.format = dateFormat
		l.fill = cream
	case isFilledIn(c):
		l.fill = cream
	}
	return l
}

// makeRoomFor wraps only if it must, as that makes a large sheet slow to open.
func (c *column) makeRoomFor(text string) {
	widest := widestColumn
	needed := c.widthOf(text)
	if c.isProse {
		widest = widestProse
	}
	c.width = max(c.width, min(needed, widest))
	c.wraps = c.wraps || needed > widest || strings.Contains(text, "\n")
}

// headerWidth is enough for a header's longest word, and for all of it on about two lines.
func headerWidth(header string) pixels {
	needed := headerLook.padding() + headerLook.advance(header)/2
	for word := range strings.FieldsSeq(header) {
		needed = max(needed, headerLook.widthOf(word))
	}
	return min(max(needed, narrowestColumn), widestColumn)
}
