package xlsx

import (
	"fmt"
	"strings"

	"github.com/xuri/excelize/v2"

	"espalier/format/sheet"
)

// The widths that are still easy to read when they are shrunk to one page.
const (
	portraitWidth  pixels = 900
	landscapeWidth pixels = 1400
)

// setUpPrinting fits a sheet of some width to so many pages across. It may get a remark at the top of each page.
func (b *workbook) setUpPrinting(sheet string, width pixels, across int, remark string) {
	const a4 = 9 // Excel's number for the paper size
	orientation := "landscape"
	if width <= portraitWidth {
		orientation = "portrait"
	}
	b.check(b.file.SetSheetProps(sheet, &excelize.SheetPropsOptions{FitToPage: new(true)}))
	b.check(b.file.SetPageLayout(sheet, &excelize.PageLayoutOptions{
		Size:        new(a4),
		Orientation: &orientation,
		PageOrder:   new("overThenDown"),
		FitToWidth:  &across,
		FitToHeight: new(0),
	}))
	b.check(b.file.SetPageMargins(sheet, &excelize.PageLayoutMarginsOptions{
		Left: new(0.5), Right: new(0.5), Top: new(0.6), Bottom: new(0.7), Header: new(0.3), Footer: new(0.3),
	}))
	options := excelize.HeaderFooterOptions{
		OddHeader:    remark,
		OddFooter:    footer(b.Document.Name(), b.Suite.Name, b.Round.Label()),
		ScaleWithDoc: new(false),
	}
	b.check(b.file.SetHeaderFooter(sheet, &options))
}

// pagesAcross is the fewest on which a width stays easy to read.
func pagesAcross(width pixels) int { return max(int((width+landscapeWidth-1)/landscapeWidth), 1) }

// setUpPrintingOfTests keeps the steps and the results of a test on one page, even in small print,
// and leaves out the columns after them.
func (b *workbook) setUpPrintingOfTests(t *testTable, frozenColumns, rows int) {
	const widestOnOnePage = 2 * landscapeWidth // smaller print could not be read at all
	var width, printed pixels
	last := 0
	for i, c := range t.columns {
		if width += c.width; c.isFilledIn || c.field == sheet.Steps || c.field == sheet.Expected {
			last = i + 1
			printed = width
		}
	}
	across, remark := 1, ""
	if printed > landscapeWidth {
		remark = "&LThe sheet " + printoutSheet + " has the tests in larger print, with room for their results."
	}
	if printed > widestOnOnePage {
		across = pagesAcross(printed)
	}
	b.setUpPrinting(testsSheet, max(printed, landscapeWidth), across, remark)
	b.limitPrinting(testsSheet, place{last, rows})
	b.repeatWhenPrinted(testsSheet, fmt.Sprintf("%[1]s!$A:$%s,%[1]s!$1:$1", testsSheet, columnName(frozenColumns)))
}

// limitPrinting leaves out all that is below a place, or to its right.
func (b *workbook) limitPrinting(sheet string, last place) {
	b.defineName(sheet, "_xlnm.Print_Area", area{place{1, 1}, last}.on(sheet))
}

// footer has the names, as far as they fit whole, with the sheet and the page. Switching bold on
// and off again keeps an escape code in a name from being read.
func footer(names ...string) string {
	const left, right, toggleTwice = "&L", "&R&A · page &P of &N", "&B&B"
	text := left
	separator := ""
	for _, name := range names {
		name = strings.Join(splitCodes(strings.ReplaceAll(name, "&", "&&")), toggleTwice)
		if with := text + separator + name; name != "" && len(with+right) <= excelize.MaxFieldLength {
			text = with
			separator = " · "
		}
	}
	return text + right
}

func (b *workbook) defineName(sheet, name, refersTo string) {
	b.check(b.file.SetDefinedName(&excelize.DefinedName{Name: name, Scope: sheet, RefersTo: refersTo}))
}

// repeatWhenPrinted names the rows, and perhaps columns, that appear on every page.
func (b *workbook) repeatWhenPrinted(sheet, references string) {
	b.defineName(sheet, "_xlnm.Print_Titles", references)
}
