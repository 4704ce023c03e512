package usecase

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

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
	TSV      Format = ".tsv"
	SVG      Format = ".svg"
	PNG      Format = ".png"
	Document Format = native.Extension
)

// FormatOf returns the format that a file's name asks for.
func FormatOf(path string) (Format, error) {
	format := Format(strings.ToLower(filepath.Ext(path)))
	if !slices.Contains([]Format{Workbook, CSV, TSV, SVG, PNG, Document}, format) {
		return "", fmt.Errorf("%s: the name must end in %s, %s, %s, %s, %s or %s", path, Workbook, CSV, TSV, SVG, PNG, Document)
	}
	return format, nil
}

// NeedsSuite reports whether the format has nothing to show of a tree alone.
func (f Format) NeedsSuite() bool { return f == Workbook || f == CSV || f == TSV }

// NeedsMeasuring reports whether one of the files shows coverage.
func NeedsMeasuring(paths []string) bool {
	return slices.ContainsFunc(paths, func(path string) bool { return strings.EqualFold(filepath.Ext(path), string(Workbook)) })
}

// Prepare makes a stored suite ready for [Job.Export], measuring it only if one of the files needs that.
func (j Job) Prepare(ctx context.Context, doc *tree.Document, at int, terms Terms, paths ...string) (Result, error) {
	ctx, release := j.untilStopped(ctx)
	defer release()
	result := Result{Document: doc, Suite: at}
	result.Coverage.Weights = terms.Weights
	if !NeedsMeasuring(paths) {
		return result, nil
	}
	judged, err := j.judge(ctx, doc, doc.Suites[at], terms)
	if err == nil {
		result.Faults = judged.faults
		result.Coverage, err = j.coverage(ctx, judged.targets, judged.rows)
	}
	return result, err
}

// Save writes a document to a file, whatever its ending.
func (j Job) Save(ctx context.Context, doc *tree.Document, path string) error {
	ctx, release := j.untilStopped(ctx)
	defer release()
	return safefile.Write(ctx, safefile.Output{Path: path, Write: func(w io.Writer) error { return Result{Document: doc}.Write(ctx, w, Document) }})
}

// Export writes a result to files, each in the format of its ending. If one fails, none is touched.
func (j Job) Export(ctx context.Context, result Result, paths ...string) error {
	ctx, release := j.untilStopped(ctx)
	defer release()
	j.stage("Writing")
	var outputs []safefile.Output
	for _, path := range paths {
		format, err := FormatOf(path)
		if err != nil {
			return err
		}
		outputs = append(outputs, safefile.Output{Path: path, Write: func(w io.Writer) error { return result.Write(ctx, w, format) }})
	}
	return safefile.Write(ctx, outputs...)
}

// Write writes the result's document, or its suite, in one format.
func (r Result) Write(ctx context.Context, w io.Writer, format Format) error {
	if format == Document {
		data, err := native.Encode(r.Document)
		if err == nil {
			_, err = w.Write(data)
		}
		return err
	}
	index, suite := tree.NewIndex(r.Document.Root), tree.Suite{}
	if r.Suite < len(r.Document.Suites) {
		suite = r.Document.Suites[r.Suite]
	}
	switch drawn := (picture.Subject{Index: index, Tests: suite.Tests, Weights: r.Coverage.Weights}); format {
	case SVG:
		return picture.WriteSVG(w, drawn)
	case PNG:
		return picture.WritePNG(w, drawn)
	case Workbook:
		return xlsx.Write(ctx, w, index, suite, r.Coverage, r.Faults)
	case CSV:
		return text.WriteCSV(w, index, suite)
	default:
		return text.WriteTSV(w, index, suite)
	}
}
