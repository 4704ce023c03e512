package sequence

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"espalier/internal/bitset"
	"espalier/tree"
)

// The work that a proof may take in the first and in the second round, and each round in all.
// A second is about 20 million.
const (
	workOfQuickProof = 100_000
	workOfProof      = 5_000_000
	workOfProofs     = 30_000_000
)

// findReach first rules out what a classification cannot do even by itself. Then it walks, as that
// shows most of the rest to be reachable. What is left is decided one by one, the nearest first.
func (t *Targets) findReach(ctx context.Context) error {
	t.Reach = make([]Reach, len(t.All))
	t.witnesses = make([]Walk, len(t.All))
	distances := make([]int, len(t.All))
	for number, target := range t.All {
		distances[number] = 1
		if !t.index.IsOutput(target[0]) {
			distances[number] = t.fewestStates(target)
		}
		if distances[number] == 0 {
			t.Reach[number] = Unreachable
		} else if distances[number] > t.Longest() {
			t.Reach[number] = TooFar
		}
	}
	e := explorer{
		Walker: t.NewWalker(ctx), provers: map[string]*prover{}, weights: slices.Repeat([]int64{1 << 20}, len(t.All)),
	}
	e.walkOn(nil)
	left := t.With(Undecided)
	slices.SortStableFunc(left, func(a, b Number) int { return distances[a] - distances[b] })
	for _, decide := range []func(Number){e.proveQuickly, e.seek} {
		limit := e.Work() + workOfProofs
		for _, number := range left {
			if t.Reach[number] == Undecided && e.Work() < limit && e.Err() == nil {
				decide(number)
			}
		}
	}
	return e.Err()
}

// explorer decides the reach of targets.
type explorer struct {
	*Walker
	weights []int64 // all the same
	// provers has one for each view that has been of use.
	provers map[string]*prover
}

func (e *explorer) aimAt(numbers []Number, foresight int) {
	left := bitset.New(len(e.All))
	for _, number := range numbers {
		left.Add(number)
	}
	e.Aim(left, Style{Weights: e.weights, Foresight: foresight})
	e.work += len(e.All)
}

// walkOn follows a beginning, and walks for as long as that shows more to be reachable.
func (e *explorer) walkOn(beginning Walk) {
	e.aimAt(e.With(Undecided), 1)
	for walk := e.Walk(beginning, e.Longest()); len(walk) > 0; walk = e.Walk(nil, e.Longest()) {
		e.noteWitness(walk)
	}
}

func (e *explorer) proveQuickly(number Number) { e.prove(number, workOfQuickProof) }

// seek walks towards a target and nothing else, and leaves it to the prover if that fails.
func (e *explorer) seek(number Number) {
	e.aimAt([]Number{number}, 0)
	if walk := e.Walk(nil, e.Longest()); len(walk) > 0 {
		e.walkOn(walk)
	} else {
		e.prove(number, workOfProof)
	}
}

// prove tries narrow views first, in which a proof is quick. Only the whole tree can give a walk.
func (e *explorer) prove(number Number, work int) {
	for _, v := range e.viewsOf(number) {
		key := fmt.Sprint(v)
		if e.provers[key] == nil {
			e.provers[key], e.err = e.newProver(e.ctx, v, false)
		}
		if e.Err() != nil {
			return
		}
		p := e.provers[key]
		before := p.work
		reach, walk := p.decide(number, work)
		e.work += p.work - before
		if reach == Unreachable || reach == TooFar {
			e.Reach[number] = reach
			return
		}
		if reach == Reachable && e.isWhole(v) {
			e.walkOn(walk)
		}
	}
}

// noteWitness marks all that a walk covers as reachable.
func (e *explorer) noteWitness(walk Walk) {
	var at position
	var covered []Number
	for i, state := range walk {
		at, covered = e.step(at, state, covered[:0])
		for _, number := range covered {
			if e.witnesses[number] == nil || i+1 < len(e.witnesses[number]) {
				e.Reach[number] = Reachable
				e.witnesses[number] = walk[: i+1 : i+1]
			}
		}
	}
}

// Witness returns a valid walk whose last state covers a reachable target.
func (t *Targets) Witness(number Number) Walk { return t.witnesses[number] }

// Longest is how many states a sequence may have.
func (o Options) Longest() int { return min(cmp.Or(o.MaxStates, tree.MaxStates), tree.MaxStates) }
