package workflow

import (
	"context"
	"strings"

	"espalier/analysis"
	"espalier/engine/measure"
	"espalier/export"
	"espalier/tree"
)

// Result is a document with a new or changed suite.
type Result struct {
	Document *tree.Document
	Suite    tree.Fingerprint
	Coverage analysis.Coverage
	// Minimal says that no suite with fewer tests covers every combination.
	Minimal bool
	// Kept is how many of the first tests were taken over, and not generated.
	Kept int
	// Unconfirmed counts the combinations that the rules exclude, for which the verification found no proof of its own.
	Unconfirmed int
	// Stopped says that Stop or the time limit ended the search.
	Stopped bool
	// Violations says why each invalid test is invalid. It is empty, but not nil, for a generated suite.
	Violations map[tree.TestID]string
	// Dropped lists the tests that were removed as redundant.
	Dropped []tree.Test
}

// Summary is one line on the suite.
func (r Result) Summary() string {
	summary := r.Coverage.Summary()
	if r.Minimal {
		summary += " · provably minimal"
	}
	if r.Document != nil && analysis.HasSetups(r.Document) {
		summary += " · " + analysis.TimeOf(r.Document, r.Document.Suite(r.Suite).Tests).String()
	}
	return strings.TrimSuffix(summary, " · ")
}

// Subject returns the result's suite for an export.
func (r Result) Subject() export.Subject {
	return export.Subject{Document: r.Document, Suite: r.Suite, Terms: r.Coverage.Terms(), Violations: r.Violations}
}

// resultOf returns the result for a document in which the checked suite has been changed to these traces.
func (j Job) resultOf(
	ctx context.Context, doc *tree.Document, id tree.Fingerprint, checked analysis.CheckedSuite,
	traces []measure.Trace,
) (Result, error) {
	coverage, err := j.coverage(ctx, checked.Goal, traces)
	if err != nil {
		return Result{}, err
	}
	return Result{Document: doc, Suite: id, Coverage: coverage, Violations: checked.Violations}, nil
}

// measureAgain returns the result for a suite that has been changed.
func (j Job) measureAgain(
	ctx context.Context, doc *tree.Document, id tree.Fingerprint, terms analysis.Terms,
) (Result, error) {
	checked, err := j.quiet().checkSuite(ctx, doc, doc.Suite(id), terms)
	if err != nil {
		return Result{}, err
	}
	return j.resultOf(ctx, doc, id, checked, checked.Traces)
}
