package analysis

import (
	"cmp"
	"slices"

	"espalier/tree"
)

// stateFinisher fills the open choices of a sequence, state by state, and goes back where it gets stuck.
type stateFinisher struct {
	TestChecker
	test      tree.Test
	triesLeft int
	// furthest is the last state that it has got to.
	furthest int
}

// FinishSequence returns a valid sequence with its open choices made, or as it is if no way is found.
// A classification keeps its class where it can, and otherwise takes the most usual one that is not bad input.
func (c TestChecker) FinishSequence(test tree.Test) tree.Test { return c.finishStates(test).test }

func (c TestChecker) finishStates(test tree.Test) *stateFinisher {
	const leastTries, triesPerChoice = 20_000, 10 // a check runs after each edit, so it has to be quick
	choices := len(test.States) * len(c.space.Index().Classifications())
	f := &stateFinisher{TestChecker: c, test: test, triesLeft: leastTries + triesPerChoice*choices}
	f.test.States = slices.Clone(test.States)
	f.from(0)
	return f
}

// isImpossible is false if the search gave up.
func (f *stateFinisher) isImpossible() bool {
	return f.furthest < len(f.test.States) && f.triesLeft > 0
}

// from finishes the states from one on, or leaves them as they are.
func (f *stateFinisher) from(at int) bool {
	var open *tree.Node
	for ; at < len(f.test.States); at++ {
		open = f.firstOpen(at)
		if open != nil {
			break
		}
	}
	f.furthest = max(f.furthest, at)
	if open == nil {
		return true
	}
	state := &f.test.States[at]
	given := state.Classes
	for _, class := range f.candidates(open, at) {
		f.triesLeft--
		if f.triesLeft <= 0 {
			break
		}
		state.Classes = slices.Sorted(slices.Values(append(slices.Clip(given), class.ID)))
		if f.isAllowed(at) && f.isAllowed(at+1) && f.oracle.CanFinish(f.test.Line(at)) && f.from(at) {
			return true
		}
	}
	state.Classes = given
	return false
}

func (f *stateFinisher) isAllowed(at int) bool {
	return at == len(f.test.States) || f.rules.JudgeState(f.test, at).Violation == ""
}

// firstOpen returns a classification that applies in a state and has no class, or nil.
func (f *stateFinisher) firstOpen(at int) *tree.Node {
	index, line := f.space.Index(), f.test.Line(at)
	isChosen := func(class *tree.Node) bool { return line.Has(class.ID) }
	for _, classification := range index.Classifications() {
		above := index.ClassAbove(classification.ID)
		if (above == nil || isChosen(above)) && !slices.ContainsFunc(classification.Children, isChosen) {
			return classification
		}
	}
	return nil
}

func (f *stateFinisher) candidates(classification *tree.Node, at int) []*tree.Node {
	var before tree.Test
	if at > 0 {
		before = f.test.Line(at - 1)
	}
	share := func(class *tree.Node) float64 { return f.space.Weights().Of(class.ID).Share }
	classes := slices.DeleteFunc(slices.Clone(classification.Children), func(class *tree.Node) bool {
		return class.Invalid
	})
	slices.SortStableFunc(classes, func(a, b *tree.Node) int {
		return cmp.Or(trueFirst(before.Has(a.ID), before.Has(b.ID)), cmp.Compare(share(b), share(a)))
	})
	return classes
}
