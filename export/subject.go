package export

import (
	"context"
	"fmt"
	"io"

	"espalier/analysis"
	"espalier/draw/chart"
	"espalier/export/html"
	"espalier/export/pict"
	"espalier/export/picture"
	"espalier/export/text"
	"espalier/export/xlsx"
	"espalier/format/native"
	"espalier/format/sheet"
	"espalier/internal/wording"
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

func writePNG(_ context.Context, w io.Writer, s Subject) error { return s.draw(w, picture.WritePNG) }

func writeSVG(_ context.Context, w io.Writer, s Subject) error { return s.draw(w, picture.WriteSVG) }

func writePICT(_ context.Context, w io.Writer, s Subject) error {
	notes, err := pict.Write(w, s.Document)
	if s.Note != nil {
		for _, note := range notes {
			s.Note(note)
		}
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

func (s Subject) draw(w io.Writer, write func(io.Writer, picture.Drawing) error) error {
	suite := s.ShownSuite()
	if !s.Chart.IsChart() {
		drawn := picture.Subject{Index: s.index(), Weights: s.Terms.Weights}
		if s.Chart != chart.TreeAlone {
			drawn.Tests = suite.Tests
		}
		return write(w, drawn)
	}
	figure, err := chart.NewFigure(s.Chart, s.Report)
	if err != nil {
		return err
	}
	source := s.Document.Name()
	if len(suite.Tests) > 0 {
		round := s.Document.CurrentRound(s.Suite).Label()
		source += fmt.Sprintf(" · suite %s · %s · %s", suite.Name, round, wording.Count(len(suite.Tests), "test"))
	}
	return write(w, chart.Slide{Figure: figure, Source: source})
}
