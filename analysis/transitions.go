package analysis

import (
	"context"

	"espalier/engine/sequence"
	"espalier/engine/space"
	"espalier/engine/verify"
	"espalier/tree"
)

// TransitionMap says which transitions of a tree a suite covers, and what no sequence can reach.
type TransitionMap struct {
	// FirstIn has the first test that covers each covered transition.
	FirstIn            map[tree.Transition]tree.TestID
	Unreachable        map[tree.Transition]bool
	UnreachableClasses map[tree.NodeID]bool
}

// MapTransitions works on a document that s was compiled from. An invalid sequence covers nothing.
func MapTransitions(ctx context.Context, s *space.Space, doc *tree.Document, tests []tree.Test) (TransitionMap, error) {
	targetsOf := func(kind tree.SequenceTargets) (*sequence.Targets, error) {
		return sequence.NewTargets(ctx, s, doc, sequence.Options{Kind: kind, Model: tree.Unweighted})
	}
	classes, err := targetsOf(tree.EachClass)
	if err != nil {
		return TransitionMap{}, err
	}
	transitions, err := targetsOf(tree.EachTransition)
	if err != nil {
		return TransitionMap{}, err
	}
	transitionOf := func(number sequence.Number) tree.Transition {
		return tree.Transition{From: transitions.All[number][0], To: transitions.All[number][1]}
	}
	m := TransitionMap{map[tree.Transition]tree.TestID{}, map[tree.Transition]bool{}, map[tree.NodeID]bool{}}
	for _, number := range classes.With(sequence.Unreachable) {
		m.UnreachableClasses[classes.All[number][0]] = true
	}
	for _, number := range transitions.With(sequence.Unreachable) {
		m.Unreachable[transitionOf(number)] = true
	}
	checker := verify.NewChecker(doc, s.Index())
	for _, test := range tests {
		if !test.IsSequence() || checker.Judge(test).Violation != "" {
			continue
		}
		for _, hit := range transitions.CoveredBy(test) {
			if transition := transitionOf(hit.Target); m.FirstIn[transition] == 0 {
				m.FirstIn[transition] = test.ID
			}
		}
	}
	return m, ctx.Err()
}
