package analysis

import (
	"context"
	"slices"

	"espalier/engine/space"
	"espalier/tree"
)

// PairVerdict says whether a valid test can have two leaves.
type PairVerdict struct {
	IsPossible bool
	// Against has the smallest set of rules that excludes the pair. It is empty if the tree does that by itself.
	Against []tree.Rule
}

// JudgePair says whether a valid test can have two leaves, and why not. memory is the limit in bytes.
func JudgePair(ctx context.Context, doc *tree.Document, a, b tree.NodeID, memory uint64) (PairVerdict, error) {
	s, err := space.Compile(ctx, doc, memory)
	if err != nil {
		return PairVerdict{}, err
	}
	var pair []space.Value
	for leaf := space.Value(0); s.IsLeaf(leaf); leaf++ {
		if slices.Contains([]tree.NodeID{a, b}, s.Class(leaf)) {
			pair = append(pair, leaf)
		}
	}
	if len(pair) < 2 || s.ColumnOf(pair[0]) == s.ColumnOf(pair[1]) {
		return PairVerdict{}, nil
	}
	if s.NewOracle(ctx).Allows(pair) {
		return PairVerdict{IsPossible: true}, ctx.Err()
	}
	explainer, err := s.NewExplainer(ctx)
	if err != nil {
		return PairVerdict{}, err
	}
	rules, err := explainer.RulesAgainst(pair...)
	return PairVerdict{Against: rules}, err
}
