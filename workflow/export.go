package workflow

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"espalier/analysis"
	"espalier/draw/chart"
	"espalier/export/html"
	"espalier/export/pict"
	"espalier/export/picture"
	"espalier/export/text"
	"espalier/export/xlsx"
	"espalier/format/native"
	"espalier/format/sheet"
	"espalier/internal/safefile"
	"espalier/tree"
)

// Format is a kind of file that can be written, as the ending of its name.
type Format string

// The formats that can be written.
const (
	Workbook Format = ".xlsx"
	HTML     Format = ".html"
	CSV      Format = ".csv"
	JSON     Format = ".json"
	TSV      Format = ".tsv"
	SVG      Format = ".svg"
	PNG      Format = ".png"
	PICT     Format = pict.Extension
	Document Format = native.Extension
)

// Formats lists what can be written.
var Formats = []Format{Workbook, HTML, CSV, TSV, JSON, SVG, PNG, PICT, Document}

// Endings lists the formats in words.
func Endings() string {
	var endings []string
	for _, format := range Formats {
		endings = append(endings, string(format))
	}
	return english.WordSeries(endings, "or")
}

// FormatOf returns the format that a file's name asks for.
func FormatOf(path string) (Format, error) {
	format := Format(strings.ToLower(filepath.Ext(path)))
	if !slices.Contains(Formats, format) {
		return "", fmt.Errorf("%s: the name must end in %s", path, Endings())
	}
	return format, nil
}

// FormatsOf returns the format of each file.
func FormatsOf(paths []string) (formats []Format, err error) {
	formats = make([]Format, len(paths))
	for i := 0; i < len(paths) && err == nil; i++ {
		formats[i], err = FormatOf(paths[i])
	}
	return formats, err
}

// Subject is what an export shows: a document, and one of its suites if it has any.
type Subject struct {
	Document *tree.Document
	Suite    int
	Terms    Terms
	Options
	// Comparison has the curves of the methods for this tree, if they are known already.
	Comparison []analysis.Series

	report *analysis.Report
	// notes gathers what the formats have no place for, while an export runs.
	notes *[]tree.Problem
}

func (s Subject) suite() tree.Suite {
	if s.Suite < len(s.Document.Suites) {
		return s.Document.Suites[s.Suite]
	}
	return tree.Suite{}
}

// Save writes a document to a file, whatever its ending.
func (j Job) Save(ctx context.Context, doc *tree.Document, path string) error {
	return j.SaveAndExport(ctx, Subject{Document: doc}, path)
}

// SaveAndExport saves a subject's document to a file, and exports it to any others. If one fails, none is touched.
func (j Job) SaveAndExport(ctx context.Context, subject Subject, path string, others ...string) error {
	return j.export(ctx, subject, others, safefile.Output{Path: path, Write: func(w io.Writer) error { return subject.Write(ctx, w, Document) }})
}

// Export writes a subject to files, each in the format of its ending. If one fails, none is touched.
// It refuses to replace a file that has results which the document lacks.
func (j Job) Export(ctx context.Context, subject Subject, paths ...string) error {
	return j.export(ctx, subject, paths)
}

func (j Job) export(ctx context.Context, subject Subject, paths []string, outputs ...safefile.Output) error {
	ctx, release := j.untilStopped(ctx)
	defer release()
	formats, err := FormatsOf(paths)
	for i := 0; i < len(paths) && err == nil; i++ {
		err = j.checkNoLoss(ctx, subject.Document, paths[i], formats[i])
	}
	if err == nil && slices.ContainsFunc(formats, subject.NeedsMeasuring) {
		subject.report, err = j.reportFor(ctx, subject, formats)
	}
	if err != nil {
		return err
	}
	j.stage("Writing")
	for i, path := range paths {
		outputs = append(outputs, safefile.Output{Path: path, Write: func(w io.Writer) error { return subject.Write(ctx, w, formats[i]) }})
	}
	subject.notes = new([]tree.Problem)
	if err := j.Originals.Write(ctx, outputs...); err != nil {
		return err
	}
	for _, note := range *subject.notes {
		j.notef(note.Position, "%s", note.Message)
	}
	return nil
}

// Write writes the document, or its suite, in a format that needs no measuring.
func (s Subject) Write(ctx context.Context, w io.Writer, format Format) error {
	if format == Document {
		file, err := native.Encode(s.Document)
		if err == nil {
			_, err = io.WriteString(w, file)
		}
		return err
	}
	index := tree.NewIndex(s.Document.Root)
	suite := s.suite()
	switch format {
	case SVG:
		return s.draw(w, index, picture.WriteSVG)
	case PNG:
		return s.draw(w, index, picture.WritePNG)
	case PICT:
		notes, err := pict.Write(w, s.Document)
		if s.notes != nil {
			*s.notes = notes
		}
		return err
	case HTML:
		return html.Write(w, s.report)
	case Workbook:
		return xlsx.Write(ctx, w, s.report)
	case JSON:
		return text.WriteJSON(w, s.Document, index, suite)
	case CSV:
		if s.IsPassedThrough {
			return text.WriteCSV(w, s.Document, index, suite)
		}
		return text.WriteCSV(w, s.Document, index, suite, sheet.Status, sheet.Fingerprint)
	default:
		return text.WriteTSV(w, index, suite)
	}
}

func (s Subject) draw(w io.Writer, index *tree.Index, write func(io.Writer, picture.Drawing) error) error {
	if !s.Chart.IsChart() {
		drawn := picture.Subject{Index: index, Weights: s.Terms.Weights}
		if s.Chart != chart.TreeAlone {
			drawn.Tests = s.suite().Tests
		}
		return write(w, drawn)
	}
	slide, err := s.slide()
	if err != nil {
		return err
	}
	return write(w, slide)
}
