package workflow

import (
	"context"

	"espalier/internal/abandon"
	"espalier/tree"
	"espalier/tree/goal"
	"espalier/tree/script"
	"espalier/workflow/results"
)

// Merge adds the results in returned workbooks, tables and JUnit reports to a document, as [results.Merge] does.
// encoding is for text files that are not UTF-8 or UTF-16.
func (j Job) Merge(
	ctx context.Context, doc *tree.Document, target results.Target, encoding string, paths ...string,
) (*results.Merged, error) {
	ctx, release := j.untilStopped(ctx)
	defer release()
	if _, err := script.New(doc, tree.NewIndex(doc.Root)); err != nil { // or runs would remember the wrong steps
		return nil, err
	}
	report := j.stage("Reading the results")
	var files []results.File
	for i, path := range paths {
		file, err := abandon.OnCancel(ctx, func() (results.File, error) { return results.Open(path, encoding) })
		if err != nil {
			return nil, err
		}
		files = append(files, file)
		report(float64(i+1) / float64(len(paths)))
	}
	j.stage("Merging")
	return abandon.OnCancel(ctx, func() (*results.Merged, error) { return results.Merge(doc, target, files...) })
}

// StartRound finishes the current round of a suite, and starts the next. It erases nothing.
func (j Job) StartRound(
	ctx context.Context, doc *tree.Document, suite tree.Fingerprint, name, build string,
) (*tree.Document, error) {
	ctx, release := j.untilStopped(ctx)
	defer release()
	// The finished round keeps the model as it is now, so an error in it could never be fixed.
	if _, err := script.New(doc, tree.NewIndex(doc.Root)); err != nil {
		return nil, err
	}
	if err := j.CheckRules(ctx, doc); err != nil {
		return nil, err
	}
	if err := goal.Check(tree.NewIndex(doc.Root), doc.Suite(suite).Settings); err != nil {
		return nil, goal.ProblemIn(doc.Suite(suite), err)
	}
	j.stage("Finishing the round")
	return abandon.OnCancel(ctx, func() (*tree.Document, error) { return results.StartRound(doc, suite, name, build) })
}
