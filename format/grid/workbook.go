package grid

import (
	"archive/zip"
	"encoding/xml"
	"errors"
	"fmt"
	"path"

	"espalier/internal/wording"
	"espalier/tree"
)

const (
	// MaxUnpacked is the most bytes that a workbook may unpack to.
	MaxUnpacked = 1 << 30
	// MaxCells counts the cells of all sheets, each row from column A to its last filled one.
	MaxCells = 40_000_000
	// maxDescription bounds the parts that are decoded whole: those that list sheets and styles.
	maxDescription = 64 << 20
)

// workbook is read here because excelize's streaming reader does not tell a date from a number.
// Its other one does, but takes 12 s and 860 MB for a million cells, where this takes 1 s and 50 MB.
type workbook struct {
	file      string
	parts     map[string]*zip.File
	strings   []string
	styles    []numberFormat
	is1904    bool
	cellsLeft int
}

// ReadWorkbook returns the worksheets of an xlsx file, with the hidden sheets, rows and columns.
// Numbers read as they were typed, dates as 2027-01-02, and formulas as their saved values.
// Each cell of a merged range reads as the first.
func ReadWorkbook(file string, data []byte) ([]Sheet, error) {
	w := &workbook{file: file, parts: map[string]*zip.File{}, cellsLeft: MaxCells}
	if err := w.unpack(data); err != nil {
		return nil, err
	}
	sheets, err := w.read()
	if _, isPlaced := errors.AsType[tree.Problem](err); err != nil && !isPlaced {
		return nil, w.damaged(err)
	}
	return sheets, err
}

func (w *workbook) problemf(format string, args ...any) error {
	return tree.Position{File: w.file}.Problemf(format, args...)
}

func (w *workbook) damaged(cause error) error {
	return w.problemf("this workbook is damaged (%v); open it in a spreadsheet program and save it again", cause)
}

func (w *workbook) read() ([]Sheet, error) {
	var main link
	if w.parts["_rels/.rels"] != nil {
		links, err := w.links("")
		if err != nil {
			return nil, err
		}
		main = links.first("officeDocument")
	}
	var book struct {
		XMLName    xml.Name
		Properties struct {
			Is1904 bool `xml:"date1904,attr"`
		} `xml:"workbookPr"`
		Sheets []struct {
			Name  string `xml:"name,attr"`
			State string `xml:"state,attr"`
			Link  string `xml:"id,attr"`
		} `xml:"sheets>sheet"`
	}
	if main.Target != "" {
		if err := w.decode(main.Target, &book); err != nil {
			return nil, err
		}
	}
	if book.XMLName.Local != "workbook" {
		return nil, w.problemf(
			"this is an archive or an Office file, but not a workbook; unpack it, or save its table as .xlsx or CSV")
	}
	w.is1904 = book.Properties.Is1904
	links, err := w.links(main.Target)
	if err != nil {
		return nil, err
	}
	if err := w.readShared(links); err != nil {
		return nil, err
	}
	byID := map[string]link{}
	for _, link := range links {
		byID[link.ID] = link
	}
	var sheets []Sheet
	for _, entry := range book.Sheets {
		if entry.Link == "" && entry.Name != "" { // a macro module, as workbooks from before Excel 97 have them
			continue
		}
		link, found := byID[entry.Link]
		if !found || entry.Name == "" {
			return nil, fmt.Errorf("the sheet %q is missing", entry.Name)
		}
		if path.Base(link.Type) != "worksheet" { // such as a chart
			continue
		}
		sheet := Sheet{Name: unescapeUnits(entry.Name), Hidden: entry.State != "" && entry.State != "visible"}
		if err := w.scan(link.Target, (&worksheet{workbook: w, sheet: &sheet}).read); err != nil {
			return nil, err
		}
		sheets = append(sheets, sheet)
	}
	return sheets, nil
}

// readShared reads the strings and styles that cells refer to by number.
func (w *workbook) readShared(links links) error {
	if part := links.first("styles").Target; part != "" {
		var styles styleSheet
		if err := w.decode(part, &styles); err != nil {
			return err
		}
		w.styles = styles.numberFormats()
	}
	part := links.first("sharedStrings").Target
	if part == "" {
		return nil
	}
	return w.scan(part, func(s *scanner) error {
		for s.next() {
			if !s.opens("si") {
				continue
			}
			if len(w.strings) == MaxCells {
				return w.tooManyCells(tree.Position{File: w.file})
			}
			w.strings = append(w.strings, s.richText("si"))
		}
		return nil
	})
}

func (w *workbook) tooManyCells(at tree.Position) error {
	return at.Problemf("this workbook has more than the limit of %s cells, "+
		"counting each row up to its last filled one; split it, or clear the columns far to the right",
		wording.Number(MaxCells))
}
