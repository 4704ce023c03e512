package editor

import (
	"cmp"
	"context"
	"errors"

	"espalier/analysis"
	"espalier/engine/space"
	"espalier/tree"
	"espalier/tree/edit"
	"espalier/workflow"
)

// PairChange is how a pair of leaves can be switched between possible and impossible.
type PairChange struct {
	// Was is the pair as the document has it.
	Was analysis.PairVerdict
	// Edit has no Apply if the pair cannot be allowed without changing more than that.
	Edit edit.Edit
	// Obstacles then has the rules that the user would have to change.
	Obstacles []tree.Rule
}

// FindPairChange works out the edit that forbids a pair if it is possible, and else the one that allows it.
func (e *Editor) FindPairChange(a, b tree.NodeID, done func(PairChange)) {
	state := e.State()
	memory := cmp.Or(e.memory, space.DefaultMemory)
	var change PairChange
	e.start("Checking the rules", true, func(ctx context.Context, _ workflow.Job) (func() string, error) {
		var err error
		change, err = findPairChange(ctx, state, a, b, memory)
		return noSummary, err
	}, func(Outcome) { done(change) })
}

func findPairChange(ctx context.Context, state edit.State, a, b tree.NodeID, memory uint64) (PairChange, error) {
	was, err := analysis.JudgePair(ctx, state.Doc, a, b, memory)
	if err != nil {
		return PairChange{}, err
	}
	if was.IsPossible {
		forbid := edit.NeverTogether(state.Index.InTreeOrder([]tree.NodeID{a, b}))
		forbid.Label = "forbid pair"
		return PairChange{Was: was, Edit: forbid}, nil
	}
	allow := edit.AllowPair(a, b)
	allowing, err := allow.Apply(state)
	if errors.Is(err, edit.ErrNoRuleToChange) {
		return PairChange{Was: was, Obstacles: was.Against}, nil
	}
	now, err := analysis.JudgePair(ctx, allowing.Doc, a, b, memory)
	if err != nil || !now.IsPossible {
		return PairChange{Was: was, Obstacles: now.Against}, err
	}
	return PairChange{Was: was, Edit: allow}, nil
}
