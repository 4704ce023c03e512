package workflow

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"os"

	"espalier/export"
	"espalier/format"
	"espalier/internal/abandon"
	"espalier/tree"
	"espalier/tree/runs"
	"espalier/workflow/results"
)

// checkNoLoss refuses a file that may be the only one to hold some results.
func (j Job) checkNoLoss(ctx context.Context, subject export.Subject, path string, as export.Format) error {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil //nolint:nilerr // writing tells what is wrong with it
	}
	j.stage("Looking for results in the file that is replaced")
	_, err := abandon.OnCancel(ctx, func() (struct{}, error) {
		switch {
		case as == export.Document:
			return struct{}{}, j.checkDocument(subject.Saved(), path)
		case as.Has(export.FilledIn):
			return struct{}{}, checkTable(cmp.Or(subject.Whole, subject.Document), path)
		default:
			return struct{}{}, nil
		}
	})
	return err
}

func checkTable(doc *tree.Document, path string) error {
	sheets, err := format.OpenGrid(path, format.Options{})
	if errors.As(err, new(format.EncodingError)) {
		return tree.Position{File: path}.Problemf("this file is not UTF-8, so it may be a sheet with results " +
			"that a tester has saved; choose another name, or merge it and then delete it")
	}
	if err != nil {
		return nil //nolint:nilerr // it is not a table
	}
	holdsAll, err := results.HoldsAll(doc, results.File{Path: path, Sheets: sheets})
	if err == nil && !holdsAll {
		return tree.Position{File: path}.Problemf("this file has results that the document lacks; " +
			"merge them first, choose another name, or delete the file")
	}
	return err
}

// checkDocument refuses to replace a document that has a run which doc lacks, and has not deleted.
func (j Job) checkDocument(doc *tree.Document, path string) error {
	data, err := os.ReadFile(path)
	mayHaveRuns := bytes.Contains(data, []byte("status:")) || bytes.Contains(data, []byte("runs:"))
	if err != nil || !mayHaveRuns {
		return nil //nolint:nilerr // writing tells what is wrong with it
	}
	refusal := tree.Position{File: path}.Problemf("this document has results that would be lost; choose another name")
	var old format.File
	if doc.Source != nil && bytes.Equal(data, doc.Source.Bytes) {
		old.Document = &doc.Source.Document
	} else if old, err = format.Open(path, format.Options{}); err != nil {
		if j.Originals.Has(path) { // this job has read it, with renames
			return nil
		}
		return refusal // a typing error has not made it worthless
	}
	for _, round := range old.Document.Rounds {
		now := doc.Round(round.RoundID)
		kept := runs.NewAdder(now)
		for _, run := range round.Runs {
			if kept.Find(run) == nil && !now.WasDeleted(run.ID) {
				return refusal
			}
		}
	}
	return nil
}
