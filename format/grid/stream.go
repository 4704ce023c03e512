package grid

import (
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"espalier/format/sheet"
	"espalier/tree"
)

// Stream is a table that may be too long to keep in memory. It can be read more than once.
type Stream struct {
	// Top has the first rows of each sheet.
	Top []Sheet
	// EachRow visits the rows of a sheet that are not blank, until visit fails. It reuses their cells.
	// done is the share of the sheet that has been read.
	EachRow func(sheet string, visit func(row Row, done float64) error) error
}

const (
	topRows = 200
	// MaxStreamedRow is the longest row, in bytes. Without it, a quote that is never closed takes in the whole file.
	MaxStreamedRow = 1 << 20
)

// StreamSheets returns sheets that are in memory as a stream.
func StreamSheets(sheets []Sheet) Stream {
	top := slices.Clone(sheets)
	for i := range top {
		top[i].Rows = top[i].Rows[:min(len(top[i].Rows), topRows)]
	}
	return Stream{top, func(name string, visit func(Row, float64) error) error {
		rows := sheets[slices.IndexFunc(sheets, func(s Sheet) bool { return s.Name == name })].Rows
		for i, row := range rows {
			if err := visit(row, float64(i)/float64(len(rows))); err != nil {
				return err
			}
		}
		return nil
	}}
}

// TextFile is a CSV or TSV file.
type TextFile struct {
	Path string
	Size int64
	// Head is the start of the text, with plain line ends.
	Head string
	// Read hands the whole text to use, from its start.
	Read func(use func(text io.Reader) error) error
}

// StreamText splits a file as [ReadText] does, but a row at a time.
func StreamText(file TextFile) (Stream, error) {
	separator, isNamed := separatorOf(file.Head)
	eachRow := func(_ string, visit func(Row, float64) error) error {
		s := &textStream{TextFile: file, separator: separator, visit: visit}
		if isNamed {
			s.line = 1
		}
		return s.run()
	}
	var top Sheet
	errEnough := errors.New("enough rows")
	err := eachRow("", func(row Row, _ float64) error {
		row.Cells = slices.Clone(row.Cells)
		top.Rows = append(top.Rows, row)
		if len(top.Rows) == topRows {
			return errEnough
		}
		return nil
	})
	if err != nil && !errors.Is(err, errEnough) {
		return Stream{}, err
	}
	return Stream{[]Sheet{top}, eachRow}, nil
}

type textStream struct {
	TextFile
	separator rune
	visit     func(Row, float64) error
	// line is where the last row that was read starts.
	line int
}

func (s *textStream) run() error {
	err := s.Read(func(text io.Reader) error { return s.split(text, false) })
	if errors.Is(err, csv.ErrBareQuote) { // as in 27" monitor
		err = s.Read(func(text io.Reader) error { return s.split(text, true) })
	}
	if parseError, ok := errors.AsType[*csv.ParseError](err); ok {
		return unclosedQuote(s.Path, parseError)
	}
	return err
}

// split passes over the rows that an earlier try has visited.
func (s *textStream) split(text io.Reader, lazy bool) error {
	const readAhead = 64 << 10 // more than the CSV reader buffers
	limited := &io.LimitedReader{R: text}
	reader := newCSVReader(limited, s.separator)
	reader.LazyQuotes = lazy
	reader.ReuseRecord = true
	for {
		limited.N = MaxStreamedRow + readAhead
		cells, err := reader.Read()
		switch {
		case limited.N == 0:
			return tree.Position{File: s.Path, Line: s.line + 1}.Problemf("this row is longer than the limit of %s; "+
				"look for a quote that is not closed", humanize.IBytes(MaxStreamedRow))
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		}
		line, _ := reader.FieldPos(0)
		if line <= s.line || !slices.ContainsFunc(cells, isFilled) {
			continue
		}
		s.line = line
		unguard(cells, s.separator)
		row := Row{Cells: cells, Start: tree.Position{File: s.Path, Line: line, Column: 1}}
		if err := s.visit(row, min(1, float64(reader.InputOffset())/float64(s.Size))); err != nil {
			return err
		}
	}
}

func isFilled(cell string) bool { return strings.TrimSpace(cell) != "" }

// unguard takes off what keeps spreadsheets from running the cells of a CSV file.
func unguard(cells []string, separator rune) {
	if separator != '\t' {
		for i, cell := range cells {
			cells[i] = sheet.Unguard(cell)
		}
	}
}
