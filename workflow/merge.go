package workflow

import (
	"context"
	"errors"
	"fmt"

	"espalier/format"
	"espalier/format/grid"
	"espalier/internal/abandon"
	"espalier/internal/wording"
	"espalier/tree"
	"espalier/workflow/results"
)

// ReadResults compares returned workbooks and tables with a suite, as [results.Read] does.
// It changes nothing: the caller settles what doubts it can, and applies the merge.
func (j Job) ReadResults(
	ctx context.Context, doc *tree.Document, at int, insist bool, encoding string, paths ...string,
) (*results.Merge, error) {
	ctx, release := j.untilStopped(ctx)
	defer release()
	if len(doc.Suites) == 0 {
		return nil, errors.New("the document has no suite for these results; " +
			"open the one that the sheets were exported from")
	}
	report := j.stage("Reading the results")
	var files []results.File
	for i, path := range paths {
		sheets, err := abandon.OnCancel(ctx, func() ([]grid.Sheet, error) {
			return format.OpenGrid(path, format.Options{Encoding: encoding})
		})
		if err != nil {
			return nil, err
		}
		files = append(files, results.File{Path: path, Sheets: sheets})
		report(float64(i+1) / float64(len(paths)))
	}
	return results.Read(doc, at, insist, files), nil
}

// DescribeMerge is one line on what a merge has changed.
func DescribeMerge(outcome results.Outcome) string {
	line := fmt.Sprintf("%s for %q", wording.Count(len(outcome.Updated), "new result"),
		outcome.Document.Suites[outcome.Suite].Name)
	if trimmed := len(outcome.Trimmed); trimmed > 0 {
		line += fmt.Sprintf(" · %s kept as run, with only the classes in the sheet", wording.Count(trimmed, "test"))
	}
	return line
}
