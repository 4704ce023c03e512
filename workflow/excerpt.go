package workflow

import (
	"context"
	"errors"

	"espalier/analysis"
	"espalier/analysis/listing"
	"espalier/tree"
	"espalier/tree/runs"
)

// Excerpt returns the document with only some rows of a suite, in their order, for an export. The suite keeps its
// fingerprint, so its sheets merge back. Its name gains the filter, so that figures say what they are of.
func Excerpt(doc *tree.Document, id tree.Fingerprint, rows listing.Rows, filter listing.Filter) *tree.Document {
	if rows.Places == nil {
		return doc
	}
	suite := doc.Suite(id)
	if rows.Len() < len(suite.Tests) {
		suite.Name += " (only " + filter.Describe(tree.NewIndex(doc.Root)) + ")"
	}
	suite.Tests = make([]tree.Test, rows.Len())
	for row := range suite.Tests {
		suite.Tests[row] = *rows.At(row)
	}
	return doc.WithSuite(suite)
}

// ErrNoTestShown is why an excerpt without tests is not exported.
var ErrNoTestShown = errors.New("no test passes the filter")

// List returns the rows that a view shows of a suite. It fails if there are none.
func (j Job) List(
	ctx context.Context, record *runs.Record, view listing.View, terms analysis.Terms,
) (listing.Rows, error) {
	source := listing.Source{Record: record}
	if view.Sort.By == listing.ByPurpose() {
		in, err := j.quiet().Inspect(ctx, record.Document, record.Suite, terms)
		if err != nil {
			return listing.Rows{}, err
		}
		source.Purposes, err = in.PurposesByTest(ctx, 0)
		if err != nil {
			return listing.Rows{}, err
		}
	}
	places, err := view.Places(source)
	if err == nil && len(places) == 0 {
		err = ErrNoTestShown
	}
	return listing.Rows{Tests: record.Suite.Tests, Places: places}, err
}
