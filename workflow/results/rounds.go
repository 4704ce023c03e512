package results

import (
	"fmt"

	"espalier/format/native"
	"espalier/tree"
	"espalier/tree/edit"
)

// AsOf returns a document in which a round is the current one of its suite. For a finished round, that has the tree,
// the rules and the suite as they were at its end, so its figures stay. It is for looking at, and never for saving.
func AsOf(doc *tree.Document, id tree.RoundID) (*tree.Document, error) {
	if doc.CurrentRound(id.Suite).RoundID == id {
		return doc, nil
	}
	round := doc.Round(id)
	view := *doc
	if round.IsFinished() {
		frozen, err := native.Thaw(round)
		if err != nil {
			return nil, err
		}
		view = *frozen
		view.LastTest = doc.LastTest
	}
	view.Source = nil
	view.Rounds = doc.RoundsUpTo(id)
	return view.WithRound(round), nil
}

// takeOver returns doc with the changes that were made to a round and its suite in what [AsOf] gave for it.
func takeOver(doc, view *tree.Document, id tree.RoundID, hasNewTests bool) (*tree.Document, error) {
	current := doc.CurrentRound(id.Suite)
	if current.RoundID == id {
		return view, nil
	}
	round := view.Round(id)
	if id.Number > current.Number { // a sheet names a round that was started in a document which was never saved
		next, err := finish(doc, current)
		if err != nil {
			return nil, err
		}
		started := *view
		started.Rounds = next.WithRound(round).Rounds
		started.Source = doc.Source
		return &started, nil
	}
	if round.IsFinished() && !hasNewTests {
		return doc.WithRound(round), nil
	}
	next := *doc
	next.LastTest = view.LastTest
	if !view.HasSuite(id.Suite) {
		return next.WithRound(round), nil
	}
	var err error
	round.Frozen, err = native.Freeze(view, id.Suite)
	return next.WithRound(round), err
}

// finish freezes a round with the document as it is now.
func finish(doc *tree.Document, round tree.Round) (*tree.Document, error) {
	if !doc.HasSuite(round.Suite) {
		return doc, nil
	}
	var err error
	round.Frozen, err = native.Freeze(doc, round.Suite)
	return doc.WithRound(round), err
}

// StartRound finishes the current round of a suite, and starts the next. The name and the build may be empty.
func StartRound(doc *tree.Document, suite tree.Fingerprint, name, build string) (*tree.Document, error) {
	current := doc.CurrentRound(suite)
	if current.Number == tree.MaxRounds {
		return nil, fmt.Errorf("a suite may have at most %d rounds; generate a new suite that keeps its tests",
			tree.MaxRounds)
	}
	doc, err := finish(doc, current)
	if err != nil {
		return nil, err
	}
	next := tree.RoundID{Suite: suite, Number: current.Number + 1}
	started, err := edit.NameRound(next, name, build).Apply(edit.State{Doc: doc})
	if err != nil {
		return nil, err
	}
	return started.Doc.AfterExport(), nil // the finished round has the IDs of its tests
}
