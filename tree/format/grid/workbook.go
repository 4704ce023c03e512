package grid

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"

	"github.com/dustin/go-humanize"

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

var (
	zipSignature      = []byte("PK\x03\x04")
	compoundSignature = []byte("\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1")
)

// IsWorkbook reports whether a file is packed as spreadsheets are, and so is not text.
func IsWorkbook(data []byte) bool {
	return bytes.HasPrefix(data, zipSignature) || bytes.HasPrefix(data, compoundSignature)
}

// workbook is read here rather than by excelize, whose streaming reader does not tell a date
// from a number, and whose other one needs several times the time and memory.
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

func (w *workbook) unpack(data []byte) error {
	if bytes.HasPrefix(data, compoundSignature) {
		if bytes.Contains(data, []byte("E\x00n\x00c\x00r\x00y\x00p\x00t\x00e\x00d\x00P\x00")) { // EncryptedPackage
			return w.problemf("this workbook is encrypted; save a copy without a password")
		}
		return w.problemf("this is an Office 97-2003 file, such as .xls; save it as .xlsx or CSV")
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return w.damaged(err)
	}
	size := uint64(0)
	for _, part := range archive.File { // package zip holds each part to the size that it declares
		size += min(part.UncompressedSize64, 1<<40)
		w.parts[strings.ToLower(strings.ReplaceAll(part.Name, `\`, "/"))] = part
	}
	switch {
	case size > MaxUnpacked:
		return w.problemf("this workbook unpacks to %s, more than the limit of %s; split it", humanize.IBytes(size), humanize.IBytes(MaxUnpacked))
	case w.parts["meta-inf/manifest.xml"] != nil:
		return w.problemf("this is an OpenDocument file, such as .ods; save it as .xlsx or CSV")
	case w.parts["xl/workbook.bin"] != nil:
		return w.problemf("this is a binary workbook (.xlsb); save it as .xlsx or CSV")
	}
	return nil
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
		return nil, w.problemf("this is an archive or an Office file, but not a workbook; unpack it, or save its table as .xlsx or CSV")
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
		link, found := byID[entry.Link]
		if !found || entry.Name == "" {
			return nil, fmt.Errorf("the sheet %q is missing", entry.Name)
		} else if path.Base(link.Type) != "worksheet" { // a chart, for one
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
			} else if len(w.strings) == MaxCells {
				return w.tooManyCells(tree.Position{File: w.file})
			}
			w.strings = append(w.strings, s.richText("si"))
		}
		return nil
	})
}

func (w *workbook) tooManyCells(at tree.Position) error {
	return at.Problemf("this workbook has more than the limit of %s cells, counting each row up to its last filled one; split it, or clear the columns far to the right", wording.Number(MaxCells))
}

// link leads from one part of the archive to another.
type link struct {
	ID     string `xml:"Id,attr"`
	Type   string `xml:"Type,attr"`
	Target string `xml:"Target,attr"`
}

type links []link

func (l links) first(kind string) link {
	for _, link := range l {
		if path.Base(link.Type) == kind {
			return link
		}
	}
	return link{}
}

// links returns those of a part, with their targets as names in the archive.
func (w *workbook) links(part string) (links, error) {
	var list struct {
		Links links `xml:"Relationship"`
	}
	folder, name := path.Split(part)
	err := w.decode(folder+"_rels/"+name+".rels", &list)
	for i, link := range list.Links {
		if !path.IsAbs(link.Target) {
			link.Target = path.Join(folder, link.Target)
		}
		list.Links[i].Target = strings.TrimPrefix(link.Target, "/")
	}
	return list.Links, err
}

// open hands out each part once, so that the work is bounded by the size of the archive.
func (w *workbook) open(name string) (io.ReadCloser, error) {
	part := w.parts[strings.ToLower(name)]
	if part == nil {
		return nil, fmt.Errorf("%s is missing", name)
	}
	delete(w.parts, strings.ToLower(name))
	return part.Open()
}

func (w *workbook) decode(name string, into any) error {
	part, err := w.open(name)
	if err != nil {
		return err
	}
	defer func() { _ = part.Close() }()
	return xml.NewDecoder(io.LimitReader(part, maxDescription)).Decode(into)
}

func (w *workbook) scan(name string, read func(*scanner) error) error {
	part, err := w.open(name)
	if err != nil {
		return err
	}
	defer func() { _ = part.Close() }()
	s := newScanner(part)
	if err := read(s); s.err() == nil {
		return err
	}
	return fmt.Errorf("%s: %w", name, s.err())
}
