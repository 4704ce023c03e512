package sequence

import (
	"slices"

	"espalier/engine/cover"
	"espalier/internal/bitset"
	"espalier/tree"
)

// position is where a sequence is. came has, for pairs, the class from which each classification last changed
// in a way that counted, or zero.
type position struct{ state, came State }

// reader tells what the steps of a sequence cover. It belongs to one goroutine.
type reader struct {
	*Targets
	choices *tree.Choices
}

func (t *Targets) newReader() reader { return reader{t, tree.NewChoices(t.index)} }

// step goes to a state, and appends what that covers.
func (r reader) step(from position, to State, covered []Number) (position, []Number) {
	next := position{state: to}
	if r.Kind == tree.EachTransitionPair {
		next.came = make(State, len(to))
	}
	add := func(target Target) {
		if number, exists := r.numbers[target]; exists {
			covered = append(covered, number)
		}
	}
	badInput := r.badInput(to)
	for i, class := range to {
		counts := class > 0 && r.badInputOf(class) == badInput
		switch {
		case r.Kind == tree.EachClass && counts:
			add(Target{class})
		case r.Kind == tree.EachClass || from.state == nil || from.state[i] <= 0:
		case from.state[i] == class && next.came != nil:
			next.came[i] = from.came[i]
		case from.state[i] != class && counts && r.next[class] != nil:
			add(Target{from.state[i], class})
			if next.came != nil {
				add(Target{from.came[i], from.state[i], class})
				next.came[i] = from.state[i]
			}
		}
	}
	for _, class := range r.coveredOutputs(to, badInput != nil) {
		add(Target{class})
	}
	return next, covered
}

func (r reader) coveredOutputs(state State, hasBadInput bool) []tree.NodeID {
	if len(r.outputs) == 0 {
		return nil
	}
	isMasked := func(class tree.NodeID) bool { return hasBadInput && !r.outputs[class] }
	return slices.DeleteFunc(r.choices.Outputs(tree.Test{Classes: state.Classes()}), isMasked)
}

// Hit says that a sequence first covers a target in one of its states, counted from 0.
type Hit struct {
	Target Number
	State  int
}

// CoveredBy lists the wanted targets that a valid sequence covers, each once, in the order of its states.
// A test without states counts as a sequence of one.
func (t *Targets) CoveredBy(test tree.Test) []Hit {
	return t.newReader().hits(t.walkOf(test), t.Wanted)
}

// Hits is [Targets.CoveredBy] for a walk, and for some of the targets.
func (t *Targets) Hits(walk Walk, wanted bitset.Set) []Hit { return t.newReader().hits(walk, wanted) }

func (r reader) hits(walk Walk, wanted bitset.Set) []Hit {
	var hits []Hit
	var at position
	var covered []Number
	seen := map[Number]bool{}
	for i, state := range walk {
		at, covered = r.step(at, state, covered[:0])
		for _, number := range covered {
			if wanted.Has(number) && !seen[number] {
				seen[number] = true
				hits = append(hits, Hit{number, i})
			}
		}
	}
	return hits
}

// Curve measures some sequences in their order, given what each covers.
func (t *Targets) Curve(hits [][]Hit) cover.Curve {
	curve := cover.Curve{Steps: make([]cover.Gain, 1, len(hits)+1), Total: cover.Gain{Count: t.Count, Weight: t.Total}}
	left := slices.Clone(t.Wanted)
	var sum cover.Gain
	for _, own := range hits {
		for _, hit := range own {
			if left.Has(hit.Target) {
				left.Remove(hit.Target)
				sum = sum.Plus(cover.Gain{Count: 1, Weight: t.Weights[hit.Target]})
			}
		}
		curve.Steps = append(curve.Steps, sum)
	}
	return curve
}
