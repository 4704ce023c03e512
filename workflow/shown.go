package workflow

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"espalier/analysis"
	"espalier/draw/chart"
	"espalier/internal/wording"
	"espalier/tree"
)

// Options says what goes into the files of an export. Its zero value is the default.
type Options struct {
	// Chart is what PNG and SVG files show.
	Chart chart.Name
	// Comparing says whether reports and workbooks compare the methods.
	Comparing Comparing
	// IsPassedThrough says that the suite is a user's table and goes into no document, so that CSV needs no columns for results.
	IsPassedThrough bool
}

// Comparing says when to compare the methods, which takes as long as generating three suites.
type Comparing string

// The choices.
const (
	CompareIfQuick Comparing = "auto"
	CompareAlways  Comparing = "always"
	CompareNever   Comparing = "never"
)

// Comparings lists the choices.
var Comparings = []Comparing{CompareIfQuick, CompareAlways, CompareNever}

// comparedUpTo is the number of combinations up to which a format compares the methods unasked.
// A workbook is written far more often than a report, and has to be there at once.
var comparedUpTo = map[Format]int{Workbook: 500, HTML: 2000}

// IsPicture reports whether the format shows what [Options.Chart] says.
func (f Format) IsPicture() bool { return f == PNG || f == SVG }

// ShowsComparison reports whether [Options.Comparing] applies to the format.
func (f Format) ShowsComparison() bool { return comparedUpTo[f] > 0 }

// NeedsSuite reports whether the format has nothing to show of a tree alone.
func (o Options) NeedsSuite(f Format) bool {
	return f.IsPicture() && o.Chart.NeedsSuite() || slices.Contains([]Format{Workbook, HTML, CSV, TSV, JSON}, f)
}

// NeedsMeasuring reports whether the format shows coverage.
func (o Options) NeedsMeasuring(f Format) bool {
	return f == Workbook || f == HTML || f.IsPicture() && o.Chart.IsChart()
}

func (o Options) draws(name chart.Name, formats []Format) bool {
	return o.Chart == name && slices.ContainsFunc(formats, Format.IsPicture)
}

// reportFor works out as much of a report as some formats show.
func (j Job) reportFor(ctx context.Context, s Subject, formats []Format) (*analysis.Report, error) {
	in, err := j.Inspect(ctx, s.Document, s.suite(), s.Terms)
	if err != nil {
		return nil, err
	}
	report, err := in.report(ctx, s.Document, s.suite())
	shows := func(name chart.Name) bool {
		return err == nil && (slices.Contains(formats, HTML) || s.draws(name, formats))
	}
	if shows(chart.Strengths) {
		report.Strengths, err = in.strengths(ctx)
	}
	if shows(chart.Pairs) {
		report.Pairs, err = in.pairMap(ctx)
	}
	if err == nil {
		report.Comparison, err = j.comparisonFor(ctx, s, in.Coverage, formats)
	}
	return report, err
}

// comparisonFor fails only if it is stopped, or a picture has nothing else to show.
func (j Job) comparisonFor(ctx context.Context, s Subject, measured analysis.Coverage, formats []Format) ([]analysis.Series, error) {
	isDrawn := s.draws(chart.Comparison, formats)
	limit := 0
	for _, format := range formats {
		limit = max(limit, comparedUpTo[format])
	}
	terms := Terms{measured.Strength, measured.Weights}
	switch {
	case !isDrawn && (limit == 0 || s.Comparing == CompareNever):
		return nil, nil
	case len(s.Comparison) > 0 && terms == Terms{s.Comparison[0].Strength, s.Comparison[0].Weights}:
		return s.Comparison, nil
	case !isDrawn && s.Comparing != CompareAlways && measured.Total.Count > limit:
		if slices.Contains(formats, HTML) {
			j.notef(tree.Position{}, "the methods are not compared, since that is slow for %s; --comparison always, or the export dialog, includes them",
				wording.Count(measured.Total.Count, measured.Noun()))
		}
		return nil, nil
	}
	curves, err := j.quiet().Compare(ctx, s.Document, terms)
	if err != nil && !isDrawn && ctx.Err() == nil {
		j.notef(tree.Position{}, "the comparison of methods is left out: %v", err)
		return nil, nil
	}
	return curves, cmp.Or(ctx.Err(), err)
}

// slide returns the subject's chart with its words.
func (s Subject) slide() (chart.Slide, error) {
	figure, err := chart.NewFigure(s.Chart, s.report)
	source := s.Document.Name()
	if suite := s.suite(); len(suite.Tests) > 0 {
		source += fmt.Sprintf(" · suite %s · %s", suite.Name, wording.Count(len(suite.Tests), "test"))
	}
	return chart.Slide{Figure: figure, Source: source}, err
}
