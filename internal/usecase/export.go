package usecase

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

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
	Document Format = native.Extension
)

// FormatOf returns the format that a file's name asks for.
func FormatOf(path string) (Format, error) {
	format := Format(strings.ToLower(filepath.Ext(path)))
	if !slices.Contains([]Format{Workbook, CSV, TSV, Document}, format) {
		return "", fmt.Errorf("%s: the name must end in %s, %s, %s or %s", path, Workbook, CSV, TSV, Document)
	}
	return format, nil
}

// Export writes a result to files, each in the format of its ending. If one fails, none is touched.
// A document needs only the result's Document, and only a workbook needs its Coverage.
func (j Job) Export(ctx context.Context, result Result, paths ...string) error {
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
	index, suite := tree.NewIndex(r.Document.Root), r.Document.Suites[r.Suite]
	switch format {
	case Workbook:
		return xlsx.Write(ctx, w, index, suite, r.Coverage)
	case CSV:
		return text.WriteCSV(w, index, suite)
	default:
		return text.WriteTSV(w, index, suite)
	}
}
