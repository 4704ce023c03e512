package workflow

import (
	"cmp"
	"context"
	"slices"

	"espalier/analysis"
	"espalier/draw/chart"
	"espalier/export"
	"espalier/internal/wording"
	"espalier/tree"
	"espalier/workflow/results"
)

// Report works out what the workbook and the manager's report say about a suite.
// It has the costly charts only if one of the formats shows them.
func (j Job) Report(ctx context.Context, s export.Subject, formats ...export.Format) (*analysis.Report, error) {
	in, err := j.Inspect(ctx, s.Document, s.ShownSuite(), s.Terms)
	if err != nil {
		return nil, err
	}
	report, err := in.Report(ctx)
	if err == nil {
		err = j.relateToWhole(ctx, s, in, report, formats)
	}
	if err == nil && s.Shows(chart.Strengths, formats) {
		report.Strengths, err = in.Strengths(ctx)
	}
	if err == nil && s.Shows(chart.Pairs, formats) {
		report.Pairs, err = in.PairMap(ctx)
	}
	if err == nil && s.HasPurposes && slices.Contains(formats, export.Workbook) {
		const named = 3 // what a cell has room for
		report.Purposes, err = in.PurposesByTest(ctx, named)
	}
	if err == nil {
		report.Comparison, err = j.comparisonFor(ctx, s, in.Coverage, formats)
	}
	return report, err
}

// relateToWhole adds the trend. A report on a part of a suite has no trend and no verdict, which would mislead.
func (j Job) relateToWhole(
	ctx context.Context, s export.Subject, in *analysis.Inspection, report *analysis.Report, formats []export.Format,
) error {
	whole := in.Suite
	if s.Whole != nil {
		view, err := results.AsOf(s.Whole, in.Round.RoundID)
		if err != nil {
			return err
		}
		whole = view.Suite(s.Suite)
	}
	if len(whole.Tests) > len(in.Tests) {
		report.Verdict = nil
		// A test that is only cut from the export has not been removed.
		report.Removed = notIn(whole, report.Removed)
		report.Open = in.OpenDefects(slices.DeleteFunc(in.OpenFailures(), func(id tree.TestID) bool {
			return in.Test(id) == nil && !slices.Contains(report.Removed, id)
		}))
		return nil
	}
	if !s.Draws(chart.Trend, formats) && !export.AnyHas(formats, export.ShowsCoverage) {
		return nil
	}
	var err error
	report.Trend, _, err = j.Trend(ctx, in, nil)
	return err
}

func notIn(suite tree.Suite, tests []tree.TestID) []tree.TestID {
	has := map[tree.TestID]bool{}
	for i := range suite.Tests {
		has[suite.Tests[i].ID] = true
	}
	return slices.DeleteFunc(tests, func(id tree.TestID) bool { return has[id] })
}

// comparisonFor fails only if it is stopped, or a picture has nothing else to show.
func (j Job) comparisonFor(
	ctx context.Context, s export.Subject, measured analysis.Coverage, formats []export.Format,
) ([]analysis.Series, error) {
	isDrawn := s.Draws(chart.Comparison, formats)
	limit := export.ComparedUpTo(formats)
	switch {
	case !isDrawn && (limit == 0 || s.Comparing == export.CompareNever):
		return nil, nil
	case !isDrawn && s.Comparing != export.CompareAlways && measured.Terms().Sequences != "":
		return nil, nil
	case len(s.Comparison) > 0 && s.Comparison[0].Terms() == measured.Terms():
		return s.Comparison, nil
	case !isDrawn && s.Comparing != export.CompareAlways && measured.Total.Count > limit:
		if export.AnyHas(formats, export.ShowsAllCharts) {
			size := wording.Count(measured.Total.Count, measured.Noun())
			note := tree.Position{}.Problemf("the methods are not compared, since that is slow for %s", size)
			j.note(note.WithRemedy(tree.CompareAlways))
		}
		return nil, nil
	}
	curves, err := j.quiet().Compare(ctx, s.Document, measured.Terms())
	if err != nil && !isDrawn && ctx.Err() == nil {
		j.notef("the comparison of methods is left out: %v", err)
		return nil, nil
	}
	return curves, cmp.Or(ctx.Err(), err)
}
