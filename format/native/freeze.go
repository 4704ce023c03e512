package native

import (
	"fmt"

	"espalier/tree"
	"espalier/tree/runs"
)

// Freeze returns the model and one suite of a document, for a finished round to keep.
func Freeze(doc *tree.Document, suite tree.Fingerprint) (tree.Frozen, error) {
	frozen := *doc
	frozen.Suites = []tree.Suite{doc.Suite(suite)}
	frozen.Rounds = nil
	frozen.LastTest = 0 // so that rounds with the same model and suite share one text
	frozen.LastExported = 0
	frozen.Source = nil
	text, err := Encode(&frozen)
	return tree.Frozen(text), err
}

// Thaw reads what a finished round has kept. The document has no rounds.
func Thaw(round tree.Round) (*tree.Document, error) {
	root := &tree.Node{ID: 1, Kind: tree.Composition, Position: tree.Position{File: round.Title()}}
	doc, _, err := Read(root, string(round.Frozen), nil)
	if err == nil && !doc.HasSuite(round.Suite) {
		err = fmt.Errorf("it has no suite with the fingerprint %s", round.Suite)
	}
	if err != nil {
		return nil, fmt.Errorf("the copy of the document that this finished round keeps is damaged; "+
			"restore it from an earlier copy of the file: %w", err)
	}
	doc.NumberRules()
	return doc, nil
}

// afterReplaceAll returns a finished round whose frozen text was edited, as an editor's "replace all" does.
// That changes the texts of its runs in the same way, but not their digests. So each run that still reads like its
// test is accepted, and the round keeps its figures.
func afterReplaceAll(round tree.Round) tree.Round {
	doc, err := Thaw(round)
	if err != nil { // that is reported when the round is needed
		return round
	}
	record := runs.NewRecord(doc.WithRound(round), tree.NewIndex(doc.Root), doc.Suite(round.Suite))
	return record.Accept(record.OutdatedInDigestOnly()...)
}
