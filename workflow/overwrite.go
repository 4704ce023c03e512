package workflow

import (
	"bytes"
	"context"
	"os"

	"espalier/export"
	"espalier/format"
	"espalier/internal/abandon"
	"espalier/tree"
	"espalier/workflow/results"
)

// checkNoLoss refuses a file that may be the only one to hold some results.
func (j Job) checkNoLoss(ctx context.Context, doc *tree.Document, path string, as export.Format) error {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil //nolint:nilerr // writing tells what is wrong with it
	}
	j.stage("Looking for results in the file that is replaced")
	_, err := abandon.OnCancel(ctx, func() (struct{}, error) {
		switch file := (tree.Position{File: path}); {
		case as == export.Document && j.losesResults(doc, path):
			return struct{}{}, file.Problemf("this document has results that would be lost; choose another name")
		case as.Has(export.FilledIn) && isReturned(doc, path):
			return struct{}{}, file.Problemf("this file has results that the document lacks; " +
				"merge them first, choose another name, or delete the file")
		}
		return struct{}{}, nil
	})
	return err
}

func isReturned(doc *tree.Document, path string) bool {
	sheets, err := format.OpenGrid(path, format.Options{})
	if err != nil { // Excel saves CSV in the system's encoding, and the statuses are the same in all
		sheets, err = format.OpenGrid(path, format.Options{Encoding: "windows-1252"})
	}
	return err == nil && len(doc.Suites) > 0 && results.HasUnmerged(doc, results.File{Path: path, Sheets: sheets})
}

// losesResults reports whether the document in a file has a status for a test that has none in doc.
func (j Job) losesResults(doc *tree.Document, path string) bool {
	data, err := os.ReadFile(path)
	if err != nil || !bytes.Contains(data, []byte("status")) {
		return false
	}
	kept := testsWithStatus(doc)
	old := format.File{}
	if doc.Source != nil && bytes.Equal(data, doc.Source.Bytes) {
		old.Document = &doc.Source.Document
	} else if old, err = format.Open(path, format.Options{}); err != nil {
		// A typing error has not made it worthless. If this job has read it, that took renames or an encoding.
		return bytes.Contains(data, []byte("status: ")) && !j.Originals.Has(path)
	}
	for test := range testsWithStatus(old.Document) {
		if !kept[test] {
			return true
		}
	}
	return false
}

type testOfSuite struct {
	suite tree.Fingerprint
	test  tree.TestID
}

func testsWithStatus(doc *tree.Document) map[testOfSuite]bool {
	tests := map[testOfSuite]bool{}
	for _, suite := range doc.Suites {
		for _, test := range suite.Tests {
			if test.Result.Status != tree.NotRun {
				tests[testOfSuite{suite.Fingerprint, test.ID}] = true
			}
		}
	}
	return tests
}
