package workflow

import (
	"context"

	"espalier/analysis"
	"espalier/export"
	"espalier/tree"
)

//nolint:revive // these go once their users have moved
type (
	Terms       = analysis.Terms
	Format      = export.Format
	Options     = export.Options
	Subject     = export.Subject
	Comparing   = export.Comparing
	Diagnosis   = analysis.Diagnosis
	Finding     = analysis.Finding
	FindingKind = analysis.FindingKind
	Inspection  = analysis.Inspection
	Objection   = analysis.FlaggedTest
	PairState   = analysis.PairState
	Standing    = analysis.CoverageSoFar
	Suspicion   = analysis.SuspectList
)

//nolint:revive // these go once their users have moved
const (
	Workbook, HTML, CSV, JSON, TSV              = export.Workbook, export.HTML, export.CSV, export.JSON, export.TSV
	SVG, PNG, PICT, Document                    = export.SVG, export.PNG, export.PICT, export.Document
	CompareAlways, CompareIfQuick, CompareNever = export.CompareAlways, export.CompareIfQuick, export.CompareNever
	Contradiction, RuleError, ScriptError       = analysis.Contradiction, analysis.RuleError, analysis.ScriptError
	ImpossibleClass, IndirectExclusion, Oddity  = analysis.ImpossibleClass, analysis.IndirectExclusion, analysis.Warning
	Covered, Uncovered, Excluded                = analysis.Covered, analysis.Uncovered, analysis.Excluded
)

//nolint:revive // these go once their users have moved
var (
	Comparings, Endings, FormatOf, Formats = export.Comparings, export.Endings, export.FormatOf, export.Formats()
	JudgedLevels, TimeFor                  = analysis.JudgedLevels, analysis.TimeFor
)

// Measurement goes once its users have moved.
type Measurement struct {
	Coverage   analysis.Coverage
	Violations map[tree.TestID]string
	APCC       []float64
}

// Measure goes once its users have moved.
func (j Job) Measure(ctx context.Context, doc *tree.Document, suite tree.Suite, terms Terms) (Measurement, error) {
	in, err := j.Inspect(ctx, doc, suite, terms)
	if err != nil {
		return Measurement{}, err
	}
	apcc, err := in.APCC(ctx)
	return Measurement{in.Coverage, in.Violations, apcc}, err
}

// Report goes once its users have moved.
func (j Job) Report(ctx context.Context, doc *tree.Document, suite tree.Suite, terms Terms) (*analysis.Report, error) {
	in, err := j.Inspect(ctx, doc, suite, terms)
	if err != nil {
		return nil, err
	}
	return in.Report(ctx, doc, suite)
}
