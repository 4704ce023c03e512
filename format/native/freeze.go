package native

import (
	"fmt"
	"slices"

	"espalier/tree"
	"espalier/tree/runs"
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
	return thaw(round, nil)
}

func thaw(round tree.Round, renames Renames) (*tree.Document, error) {
	root := &tree.Node{ID: 1, Kind: tree.Composition, Position: tree.Position{File: round.Title()}}
	doc, _, err := Read(root, string(round.Frozen), renames)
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

// renamedInFrozen returns the frozen text of a round, with those renames recorded whose names were replaced in the
// whole file, and so in that text too. It changes the text only if the runs then count for more.
func renamedInFrozen(round tree.Round, renames Renames) tree.Frozen {
	before, err := Thaw(round)
	if err != nil { // that is reported when the round is needed
		return round.Frozen
	}
	hasSameClasses := func(a, b tree.Test) bool { return slices.Equal(a.Classes, b.Classes) }
	replaced := Renames{}
	for name, now := range renames {
		doc, err := thaw(round, Renames{name: now})
		if err == nil && slices.EqualFunc(doc.LastSuite().Tests, before.LastSuite().Tests, hasSameClasses) {
			replaced[name] = now
		}
	}
	after, err := thaw(round, replaced)
	if err != nil || classesRun(after, round) <= classesRun(before, round) {
		return round.Frozen
	}
	frozen, err := Freeze(after, round.Suite)
	if err != nil {
		return round.Frozen
	}
	return frozen
}

// classesRun adds up the classes that the runs of a round count for.
func classesRun(thawed *tree.Document, round tree.Round) int {
	record := runs.NewRecord(thawed.WithRound(round), tree.NewIndex(thawed.Root), thawed.Suite(round.Suite))
	count := 0
	for _, test := range record.Tests {
		if test.Result.Status != tree.NotRun {
			count += len(test.Classes)
		}
	}
	return count
}
