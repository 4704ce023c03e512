package native

import (
	"fmt"

	"espalier/tree"
)

// Freeze returns the model and one suite of a document, for a finished round to keep.
func Freeze(doc *tree.Document, suite tree.Fingerprint) (tree.Frozen, error) {
	frozen := *doc
	frozen.Suites = []tree.Suite{doc.Suite(suite)}
	frozen.Rounds = nil
	frozen.LastTest = 0 // so that rounds with the same model and suite share one text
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
