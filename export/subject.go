package export

import (
	"context"
	"io"

	"espalier/analysis"
	"espalier/export/html"
	"espalier/export/pict"
	"espalier/export/text"
	"espalier/export/xlsx"
	"espalier/format/native"
	"espalier/format/sheet"
	"espalier/internal/safefile"
	"espalier/tree"
	"espalier/tree/runs"
)

// Subject is what an export shows: a document, and one of its suites if it has any.
type Subject struct {
	Document *tree.Document
	Suite    tree.Fingerprint
	Terms    analysis.Terms
	Options
	// Comparison has the curves of the methods for this tree, if they are known already.
	Comparison []analysis.Series
	// Report is needed by the formats that show coverage.
	Report *analysis.Report
	// Violations says why each invalid test is invalid. It is nil until the tests have been checked.
	Violations map[tree.TestID]string
	// Whole, if set, is the document of which Document is only a part, such as some tests or a finished round.
	// It has to hold the results of any file that is replaced.
	Whole *tree.Document
	// Note, if set, is told what a format has no place for.
	Note func(tree.Problem)
}

// ShownSuite returns the suite, which is empty for a tree alone.
func (s Subject) ShownSuite() tree.Suite { return s.Document.Suite(s.Suite) }

// Saved returns what is written as a document. That is never the view of a finished round, which lacks all since.
func (s Subject) Saved() *tree.Document {
	if s.Whole != nil && s.Whole.CurrentRound(s.Suite).Number != s.Document.CurrentRound(s.Suite).Number {
		return s.Whole
	}
	return s.Document
}

// Record returns the suite with its results.
func (s Subject) Record() *runs.Record {
	if s.Report != nil {
		return s.Report.Record
	}
	return runs.NewRecord(s.Document, s.index(), s.ShownSuite())
}

// Write writes the subject in a format.
func (s Subject) Write(ctx context.Context, w io.Writer, format Format) error {
	return format.entry().write(ctx, w, s)
}

// Files returns what to write for a path: one file, or one for each page of a picture.
func (s Subject) Files(ctx context.Context, path string, format Format) ([]safefile.Output, error) {
	if s.Paper != "" && format.IsPicture() && format != PDF {
		return s.pageFiles(path, format)
	}
	return []safefile.Output{{Path: path, Write: func(w io.Writer) error { return s.Write(ctx, w, format) }}}, nil
}

func (s Subject) note(note tree.Problem) {
	if s.Note != nil {
		s.Note(note)
	}
}

func (s Subject) index() *tree.Index { return tree.NewIndex(s.Document.Root) }

type writer func(context.Context, io.Writer, Subject) error

func writeWorkbook(ctx context.Context, w io.Writer, s Subject) error {
	return xlsx.Write(ctx, w, s.Report)
}

func writeReport(_ context.Context, w io.Writer, s Subject) error { return html.Write(w, s.Report) }

func writeCSV(_ context.Context, w io.Writer, s Subject) error {
	if s.IsPassedThrough {
		return text.WriteCSV(w, s.Record(), s.Violations)
	}
	return text.WriteCSV(w, s.Record(), s.Violations, sheet.Status, sheet.Fingerprint)
}

func writeTSV(_ context.Context, w io.Writer, s Subject) error {
	return text.WriteTSV(w, s.Record(), s.Violations)
}

func writeJSON(_ context.Context, w io.Writer, s Subject) error {
	return text.WriteJSON(w, s.Record(), s.Violations)
}

func writeGherkin(_ context.Context, w io.Writer, s Subject) error {
	return text.WriteGherkin(w, s.Record(), s.Violations)
}

func writeMarkdown(_ context.Context, w io.Writer, s Subject) error {
	return text.WriteMarkdown(w, s.Record(), s.Violations)
}

func writePICT(_ context.Context, w io.Writer, s Subject) error {
	notes, err := pict.Write(w, s.Document)
	for _, note := range notes {
		s.note(note)
	}
	return err
}

func writeDocument(_ context.Context, w io.Writer, s Subject) error {
	file, err := native.Encode(s.Saved())
	if err != nil {
		return err
	}
	_, err = io.WriteString(w, file)
	return err
}
