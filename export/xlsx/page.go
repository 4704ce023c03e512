package xlsx

import (
	"fmt"
	"slices"

	"github.com/xuri/excelize/v2"
)

// rowHeight is the least height of a row on a page, in points.
const rowHeight = 18

// cell is a text, or a number. With a formula, that is the cached result.
type cell struct {
	look
	text    string
	number  *float64
	formula string
	// span is how many columns the cell takes, if more than one.
	span int
}

// rest is the span that reaches to the last column.
const rest = excelize.MaxColumns

func (l look) text(text string) cell     { return cell{look: l, text: text} }
func (l look) number(value float64) cell { return cell{look: l, number: &value} }
func (l look) count(n int) cell          { return l.number(float64(n)) }

func (c cell) across(span int) cell {
	c.span = span
	return c
}

func (c cell) withFormula(format string, args ...any) cell {
	c.formula = fmt.Sprintf(format, args...)
	return c
}

// page is a sheet that is laid out like a document, from the top down. Its rows wait until the end:
// only excelize's stream writer caches the results of formulas, and it must come after all else.
type page struct {
	*workbook
	name   string
	widths []pixels
	rows   [][]cell
	// printed counts the rows above the latest page break.
	printed int
}

func (b *workbook) newPage(name string, widths ...pixels) *page {
	p := &page{workbook: b, name: name, widths: widths}
	b.check(b.file.SetSheetView(name, 0, &excelize.ViewOptions{ShowGridLines: new(false)}))
	b.check(b.file.SetSheetProps(name, &excelize.SheetPropsOptions{
		DefaultRowHeight: new(float64(rowHeight)),
		CustomHeight:     new(true),
	}))
	b.setColumns(name, widths, len(widths))
	b.setUpPrinting(name, p.width(), pagesAcross(p.width()), "")
	return p
}

// newPortrait returns a page of equal columns.
func (b *workbook) newPortrait(name string) *page {
	const columns, width = 8, 104 // together they are within portraitWidth
	return b.newPage(name, slices.Repeat([]pixels{width}, columns)...)
}

func (p *page) width() pixels { return sum(p.widths) }

// next is the number of the row that add fills.
func (p *page) next() int { return len(p.rows) + 1 }

func (p *page) add(cells ...cell) { p.rows = append(p.rows, cells) }

// skipTo leaves the rows before this one empty.
func (p *page) skipTo(row int) {
	for p.next() < row {
		p.add()
	}
}

// write adds a text across the page, unless it is empty.
func (p *page) write(l look, text string) {
	if text != "" {
		p.add(l.text(text).across(rest))
	}
}

func (p *page) heading(text string) {
	p.add()
	p.write(headingLook, text)
}

func (p *page) breakPage() {
	p.check(p.file.InsertPageBreak(p.name, place{1, p.next()}.String()))
	p.printed = len(p.rows)
}

// keepTogether starts a new page unless this one has room for what comes next. Both are in points.
func (p *page) keepTogether(next, pageHeight float64) {
	const heading = 4 * rowHeight // so little stays with what follows it
	if used := p.heightOf(p.rows[p.printed:]...); used > heading && used+next > pageHeight {
		p.breakPage()
	}
}

// repeatRow prints the next row at the top of all later pages.
func (p *page) repeatRow() {
	p.repeatWhenPrinted(p.name, fmt.Sprintf("%s!$%d:$%[2]d", p.name, p.next()))
}

// fact adds a line of a list, unless it has no value.
func (p *page) fact(label, value string) {
	if value != "" {
		p.add(labelLook.text(label), textLook.text(value).across(rest))
	}
}

func (p *page) finish() {
	p.stream(p.name, place{len(p.widths), len(p.rows)}, func(stream *excelize.StreamWriter) {
		for i := range p.rows {
			if p.err != nil {
				return
			}
			p.writeRow(stream, i+1)
		}
	})
}

// end is the number of columns that a cell fills, together with those before it.
func (p *page) end(c cell, before int) int { return min(before+max(c.span, 1), len(p.widths)) }

// heightOf is what some rows need, in points.
func (p *page) heightOf(rows ...[]cell) (total float64) {
	for _, row := range rows {
		height := float64(rowHeight)
		first := 0
		for _, c := range row {
			end := p.end(c, first)
			if c.wraps {
				height = max(height, c.heightOf(c.text, sum(p.widths[first:end])))
			}
			first = end
		}
		total += height
	}
	return total
}

// at returns the cell that starts at a place, or an empty one.
func (p *page) at(where place) cell {
	before := 0
	for _, c := range p.rows[where.row-1] {
		if before+1 == where.column {
			return c
		}
		before = p.end(c, before)
	}
	return cell{}
}

// writeRow sets the height itself, since no spreadsheet fits a row to merged cells.
func (p *page) writeRow(stream *excelize.StreamWriter, row int) {
	var values []any
	for _, c := range p.rows[row-1] {
		first := len(values)
		end := p.end(c, first)
		value, err := cellText(c.text)
		if err != nil {
			p.check(fmt.Errorf("on the %s sheet, %w", p.name, err))
		} else if c.number != nil {
			value = *c.number
		}
		values = append(values, excelize.Cell{StyleID: p.style(c.look), Formula: c.formula, Value: value})
		for len(values) < end {
			values = append(values, excelize.Cell{StyleID: p.style(c.look)})
		}
		if end > first+1 {
			p.check(stream.MergeCell(place{first + 1, row}.String(), place{end, row}.String()))
		}
	}
	p.check(stream.SetRow(place{1, row}.String(), values, excelize.RowOpts{Height: p.heightOf(p.rows[row-1])}))
}
