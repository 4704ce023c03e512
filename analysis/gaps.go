package analysis

import (
	"context"

	"espalier/engine/measure"
	"espalier/engine/space"
	"espalier/internal/bitset"
	"espalier/tree"
)

// CoverageSoFar is what the first tests of a suite cover, and what they leave.
type CoverageSoFar struct {
	Tests int
	// Gaps lists the most important uncovered targets.
	Gaps []Combination

	// Index is of the tree that was inspected, and Leaves its leaves, classification by classification.
	Index  *tree.Index
	Leaves []*tree.Node
	values []space.Value // of Leaves
	pairs  *space.Targets
	open   bitset.Set // of pairs
}

// After returns the coverage after so many tests, with at most so many gaps.
func (in *Inspection) After(ctx context.Context, tests, gaps int) (*CoverageSoFar, error) {
	s := in.Targets.Space
	first, targets := in.Traces[:min(tests, len(in.Traces))], in.Counted()
	open := measure.After(ctx, targets, first).Open()
	soFar := &CoverageSoFar{Tests: tests, Index: s.Index(), pairs: in.Targets, open: open}
	soFar.Gaps = mostImportant(targets, open.Range(0, targets.Size()), gaps)
	if !in.isPlain(2) {
		pairs, err := s.PlainTargets(ctx, 2)
		if err != nil {
			return nil, err
		}
		soFar.pairs, soFar.open = pairs, openAfter(ctx, pairs, first)
	}
	for _, classification := range leavesByClassification(s) {
		for _, leaf := range classification.leaves {
			soFar.Leaves = append(soFar.Leaves, s.Index().Node(s.Class(leaf)))
			soFar.values = append(soFar.values, leaf)
		}
	}
	return soFar, ctx.Err()
}

// leafGroup is some leaves under one name.
type leafGroup struct {
	name   string
	leaves []space.Value
}

// leavesByClassification has a group for each classification with leaves, in the order of the tree.
func leavesByClassification(s *space.Space) []leafGroup {
	valueOf := map[tree.NodeID]space.Value{}
	for leaf := space.Value(0); s.IsLeaf(leaf); leaf++ {
		valueOf[s.Class(leaf)] = leaf
	}
	var groups []leafGroup
	for _, classification := range s.Index().Classifications() {
		var leaves []space.Value
		for _, class := range classification.Children {
			if value, isLeaf := valueOf[class.ID]; isLeaf {
				leaves = append(leaves, value)
			}
		}
		if len(leaves) > 0 {
			groups = append(groups, leafGroup{s.Index().Path(classification.ID), leaves})
		}
	}
	return groups
}

// PairState says whether two leaves are covered together.
type PairState uint8

// The states of a pair.
const (
	// Excluded pairs are in no valid test, because of the tree or its rules.
	Excluded PairState = iota
	Uncovered
	Covered
)

// Pair returns the state of two leaves, given by their places in Leaves.
func (c *CoverageSoFar) Pair(a, b int) PairState {
	switch number, ok := pairNumber(c.pairs, c.values[a], c.values[b]); {
	case !ok || !c.pairs.Wanted.Has(number):
		return Excluded
	case c.open.Has(number):
		return Uncovered
	default:
		return Covered
	}
}

// pairNumber is false for leaves that share a column, and so exclude each other.
func pairNumber(pairs *space.Targets, a, b space.Value) (space.Tuple, bool) {
	if pairs.Space.ColumnOf(a) == pairs.Space.ColumnOf(b) {
		return 0, false
	}
	return pairs.Layers[0].Number([]space.Value{min(a, b), max(a, b)}), true
}
