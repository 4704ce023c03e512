package xlsx

import (
	"strings"

	"github.com/xuri/excelize/v2"
)

// The widths that are still easy to read when they are shrunk to one page.
const (
	portraitWidth  pixels = 900
	landscapeWidth pixels = 1400
)

// setUpPrinting fits a sheet of some width to as few pages across as stay readable.
func (b *workbook) setUpPrinting(sheet string, width pixels) {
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
		FitToWidth:  new(int((width + landscapeWidth - 1) / landscapeWidth)),
		FitToHeight: new(0),
	}))
	b.check(b.file.SetPageMargins(sheet, &excelize.PageLayoutMarginsOptions{
		Left: new(0.5), Right: new(0.5), Top: new(0.6), Bottom: new(0.7), Header: new(0.3), Footer: new(0.3),
	}))
	options := excelize.HeaderFooterOptions{OddFooter: footer(b.Document.Name(), b.Suite.Name, b.Round.Label())}
	b.check(b.file.SetHeaderFooter(sheet, &options))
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
