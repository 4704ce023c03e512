package usecase

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"espalier/export/chartdata"
	"espalier/export/picture"
	"espalier/export/text"
	"espalier/export/xlsx"
	"espalier/internal/safefile"
	"espalier/tree"
	"espalier/tree/format/native"
)

// Format is a kind of file that can be written, as the ending of its name.
type Format string

// The formats that can be written.
const (
	Workbook Format = ".xlsx"
	CSV      Format = ".csv"
	JSON     Format = ".json"
	TSV      Format = ".tsv"
	SVG      Format = ".svg"
	PNG      Format = ".png"
	Document Format = native.Extension
)

// Formats lists what can be written.
var Formats = []Format{Workbook, CSV, TSV, JSON, SVG, PNG, Document}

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

// NeedsSuite reports whether the format has nothing to show of a tree alone.
func (f Format) NeedsSuite() bool { return f == Workbook || f == CSV || f == TSV || f == JSON }

// NeedsMeasuring reports whether one of the files shows coverage.
func NeedsMeasuring(paths []string) bool {
	return slices.ContainsFunc(paths, func(path string) bool { return strings.EqualFold(filepath.Ext(path), string(Workbook)) })
}

// Subject is what an export shows: a document, and one of its suites if it has any.
type Subject struct {
	Document *tree.Document
	Suite    int
	Terms    Terms
	// Comparison has the curves of the methods, for the files that show them. It may be nil.
	Comparison []chartdata.Series

	report *chartdata.Report
}

// Subject returns the result's suite for an export.
func (r Result) Subject() Subject {
	return Subject{Document: r.Document, Suite: r.Suite, Terms: Terms{r.Coverage.Strength, r.Coverage.Weights}}
}

func (s Subject) suite() tree.Suite {
	if s.Suite < len(s.Document.Suites) {
		return s.Document.Suites[s.Suite]
	}
	return tree.Suite{}
}

// Save writes a document to a file, whatever its ending.
func (j Job) Save(ctx context.Context, doc *tree.Document, path string) error {
	ctx, release := j.untilStopped(ctx)
	defer release()
	return j.Originals.Write(ctx, safefile.Output{Path: path, Write: func(w io.Writer) error { return Subject{Document: doc}.Write(ctx, w, Document) }})
}

// Export writes a subject to files, each in the format of its ending. If one fails, none is touched.
func (j Job) Export(ctx context.Context, subject Subject, paths ...string) (err error) {
	ctx, release := j.untilStopped(ctx)
	defer release()
	if NeedsMeasuring(paths) {
		if subject.report, err = j.Report(ctx, subject.Document, subject.suite(), subject.Terms); err != nil {
			return err
		}
		subject.report.Comparison = subject.Comparison
	}
	j.stage("Writing")
	var outputs []safefile.Output
	for _, path := range paths {
		format, err := FormatOf(path)
		if err != nil {
			return err
		}
		outputs = append(outputs, safefile.Output{Path: path, Write: func(w io.Writer) error { return subject.Write(ctx, w, format) }})
	}
	return j.Originals.Write(ctx, outputs...)
}

// Write writes the document, or its suite, in a format that needs no measuring.
func (s Subject) Write(ctx context.Context, w io.Writer, format Format) error {
	if format == Document {
		data, err := native.Encode(s.Document)
		if err == nil {
			_, err = w.Write(data)
		}
		return err
	}
	index, suite := tree.NewIndex(s.Document.Root), s.suite()
	switch drawn := (picture.Subject{Index: index, Tests: suite.Tests, Weights: s.Terms.Weights}); format {
	case SVG:
		return picture.WriteSVG(w, drawn)
	case PNG:
		return picture.WritePNG(w, drawn)
	case Workbook:
		return xlsx.Write(ctx, w, s.report)
	case JSON:
		return text.WriteJSON(w, s.Document, index, suite)
	case CSV:
		return text.WriteCSV(w, s.Document, index, suite)
	default:
		return text.WriteTSV(w, index, suite)
	}
}
