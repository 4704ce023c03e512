package xlsx

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"espalier/format/sheet"
	"espalier/tree"
)

func (b *workbook) writeTests(ctx context.Context, t *testTable) {
	last := place{len(t.columns), t.rows + 1}
	b.setUpTests(t, last)
	b.offerStatuses(t.cells(t.status))
	b.showTypedTimes(t.cells(t.date))
	b.stream(testsSheet, last, func(stream *excelize.StreamWriter) {
		b.writeHeader(stream, t)
		cells := make([]excelize.Cell, len(t.columns))
		values := make([]any, len(t.columns))
		styles := make([]styleID, len(t.columns))
		for i, c := range t.columns {
			styles[i] = b.style(c.look)
			values[i] = &cells[i]
		}
		usual := t.usualHeight()
		at := place{1, 1}
		for row := range b.allRows(ctx, t) {
			for i, c := range t.columns {
				value, l, err := c.cellIn(row)
				cells[i] = excelize.Cell{StyleID: styles[i], Value: value}
				if l != nil {
					cells[i].StyleID = b.style(*l)
				}
				if err != nil {
					b.check(fmt.Errorf("in the column %.30q of %s, %w", c.header, row.ID, err))
				}
			}
			// Without a style for the row, excelize searches all columns for each cell.
			options := excelize.RowOpts{StyleID: b.style(look{}), OutlineLevel: min(row.State, 1)}
			// A row of one line is left to the spreadsheet, so that it grows with a comment.
			if height := max(usual, t.height(row)); height > rowHeight {
				options.Height = height
			}
			at.row++
			b.check(stream.SetRow(at.String(), values, options))
		}
	})
}

// allRows ends at the first error.
func (b *workbook) allRows(ctx context.Context, t *testTable) iter.Seq[testRow] {
	return func(yield func(testRow) bool) {
		for rank := 1; rank <= t.tests; rank++ {
			for _, row := range b.testRows(t.source, rank) {
				b.check(ctx.Err())
				if b.err != nil || !yield(row) {
					return
				}
			}
		}
	}
}

// height is what a row needs for its text, in points. Not every spreadsheet calculates that on opening.
func (t *testTable) height(row testRow) (height float64) {
	for _, c := range t.columns {
		if c.wraps {
			height = max(height, c.heightOf(c.text(row), c.width))
		}
	}
	return height
}

// usualHeight suits all rows of steps but the outliers. Rows share it, as Excel leaves the heights
// behind when it sorts. Nobody sorts the states of sequences.
func (t *testTable) usualHeight() float64 {
	var heights []float64
	for _, row := range t.sample {
		heights = append(heights, t.height(row))
	}
	slices.Sort(heights)
	if len(heights) == 0 || t.hasStates() || heights[len(heights)/2] <= rowHeight {
		return 0
	}
	outlier := 2 * heights[len(heights)/2]
	return slices.Max(slices.DeleteFunc(heights, func(height float64) bool { return height > outlier }))
}

// cellIn returns a test's value in the column, and its look if that is not the column's.
func (c *column) cellIn(row testRow) (value any, special *look, err error) {
	if row.State > 0 {
		return c.cellOfState(row)
	}
	if row.IsSequence() { // it heads its states
		special = new(c.on(cmp.Or(c.fill, paleGreen)))
		special.bold = c.bold || c.field == sheet.Name
	} else if c.classification != nil && c.bold {
		special = new(c.look)
		special.bold = false
	}
	if c.number != nil {
		return c.number(row), special, nil
	}
	text := c.text(row)
	switch c.field {
	case sheet.Date:
		if date, format, isDate := dateIn(text); isDate {
			return date, new(c.as(format)), nil
		}
	case sheet.History: // nobody can correct the text of an earlier run
		text = strings.Map(replaceIfNotInXML, text)
		fallthrough
	case sheet.ID: // it is always in sight, and the history says why it is marked
		if len(row.Conflict) > 0 {
			special = new(c.tinted(conflictTint))
		} else if len(row.Outdated) > 0 {
			special = new(c.tinted(outdatedTint))
		}
	}
	value, err = cellText(text)
	return value, special, err
}

// cellOfState shows the classes that have changed in bold, and what only repeats the row above in grey.
// It leaves out all that formulas count.
func (c *column) cellOfState(row testRow) (value any, special *look, err error) {
	if c.number != nil || c.hidden && c.field == "" {
		return nil, new(c.on("")), nil
	}
	hasChanged := func(class *tree.Node) bool { return slices.Contains(row.Changed, class.ID) }
	if c.field == sheet.ID || c.classification != nil && !slices.ContainsFunc(c.classification.Children, hasChanged) {
		special = new(c.in(grey))
		special.bold = false
	} else if c.isFilledIn {
		special = new(c.on(""))
	}
	value, err = cellText(c.text(row))
	return value, special, err
}

func (b *workbook) setUpTests(t *testTable, last place) {
	var widths []pixels
	visible := 0
	for _, c := range t.columns {
		widths = append(widths, c.width)
		if !c.hidden {
			visible++
		}
	}
	b.setColumns(testsSheet, widths, visible)
	frozenColumns := slices.Index(t.columns, t.status) + 1
	corner := place{frozenColumns + 1, 2}.String()
	firstStatus := t.cells(t.status).first.String()
	b.check(b.file.SetPanes(testsSheet, &excelize.Panes{
		Freeze:      true,
		XSplit:      frozenColumns,
		YSplit:      1,
		TopLeftCell: corner,
		ActivePane:  "bottomRight",
		Selection:   []excelize.Selection{{Pane: "bottomRight", ActiveCell: firstStatus, SQRef: firstStatus}},
	}))
	if t.hasStates() { // they fold away under the row of their sequence
		b.check(b.file.SetSheetProps(testsSheet, &excelize.SheetPropsOptions{OutlineSummaryBelow: new(false)}))
	}
	b.check(b.file.AutoFilter(testsSheet, area{place{1, 1}, last}.String(), nil))
	b.setUpPrintingOfTests(t, frozenColumns, last.row) // after the filter, which would undo it
}

func (b *workbook) offerStatuses(cells area) {
	var titles []string
	words := map[tree.Status]string{}
	for _, status := range tree.Statuses {
		titles = append(titles, status.Title())
		words[status] = status.Title()
	}
	list := excelize.NewDataValidation(true)
	list.SetSqref(cells.String())
	b.check(list.SetDropList(titles))
	list.SetError(excelize.DataValidationErrorStyleStop, "Status", "Choose one of: "+strings.Join(titles, ", ")+".")
	b.check(b.file.AddDataValidation(testsSheet, list))
	b.colourByText(testsSheet, cells, words)
}

func (b *workbook) writeHeader(stream *excelize.StreamWriter, t *testTable) {
	const (
		filterButtonHeight = 14  // points that keep the text above the filter's button
		highest            = 100 // the frozen header must leave room for the tests
	)
	height := 2.0 * filterButtonHeight
	var values []any
	for _, c := range t.columns {
		l := headerLook.as(textFormat)
		if c.isFilledIn {
			l.fill = ochre
		} else if c.right {
			l = l.atRight()
		}
		value, err := cellText(c.header)
		if err != nil {
			b.check(fmt.Errorf("in the header of the tests, %w", err))
		}
		values = append(values, excelize.Cell{StyleID: b.style(l), Value: value})
		if !c.hidden {
			height = max(height, l.heightOf(c.header, c.width))
		}
	}
	b.check(stream.SetRow("A1", values, excelize.RowOpts{Height: min(height+filterButtonHeight, highest)}))
}
