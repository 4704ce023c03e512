package sequence

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"espalier/internal/bitset"
	"espalier/tree"
)

// The work that one proof may take, and all of them together. A second is about 20 million.
const (
	workOfProof  = 5_000_000
	workOfProofs = 50_000_000
)

// findReach first rules out what a classification cannot do even by itself. Then it walks, as that
// shows most of the rest to be reachable. What is left goes to the prover, the nearest first.
func (t *Targets) findReach(ctx context.Context) error {
	t.Reach = make([]Reach, len(t.All))
	t.witnesses = make([]Walk, len(t.All))
	left := bitset.New(len(t.All))
	distances := make([]int, len(t.All))
	for number, target := range t.All {
		distances[number] = 1
		if !t.index.IsOutput(target[0]) {
			distances[number] = t.fewestStates(target)
		}
		switch {
		case distances[number] == 0:
			t.Reach[number] = Unreachable
		case distances[number] > t.Longest():
			t.Reach[number] = TooFar
		default:
			left.Add(number)
		}
	}
	undecided := t.With(Undecided)
	slices.SortStableFunc(undecided, func(a, b Number) int { return distances[a] - distances[b] })

	walker := t.NewWalker(ctx)
	walker.Aim(left, Style{Weights: slices.Repeat([]int64{1 << 20}, len(t.All)), Foresight: 1})
	for t.noteWitness(walker.Walk(nil, t.Longest())) {
	}
	println("explored", walker.Work(), len(t.With(Undecided)))
	provers := provers{Targets: t, ctx: ctx, byView: map[string]*prover{}}
	for _, number := range undecided {
		if t.Reach[number] != Undecided || walker.Err() != nil {
			continue
		}
		reach, walk, err := provers.decide(number)
		if err != nil {
			return err
		}
		println(t.Describe(number), distances[number], reach, len(walk), provers.work)
		t.Reach[number] = reach
		if reach == Reachable {
			t.noteWitness(walker.Walk(walk, t.Longest()))
		} else {
			walker.forget(number)
		}
	}
	return walker.Err()
}

// provers has a prover for each view that has been of use.
type provers struct {
	*Targets
	ctx    context.Context
	byView map[string]*prover
	work   int
}

// decide tries narrow views first, in which a proof is quick. Only the whole tree can give a walk.
func (all *provers) decide(number Number) (Reach, Walk, error) {
	for _, v := range all.viewsOf(number) {
		if all.work >= workOfProofs {
			break
		}
		p := all.byView[fmt.Sprint(v)]
		if p == nil {
			var err error
			p, err = all.newProver(all.ctx, v, false)
			if err != nil {
				return Undecided, nil, err
			}
			all.byView[fmt.Sprint(v)] = p
		}
		before := p.work
		reach, walk := p.decide(number, workOfProof)
		all.work += p.work - before
		if reach == Unreachable || reach == TooFar || all.isWhole(v) {
			return reach, walk, nil
		}
	}
	return Undecided, nil, nil
}

// noteWitness marks all that a walk covers as reachable, and reports whether it has any states.
func (t *Targets) noteWitness(walk Walk) bool {
	reader := t.newReader()
	var at position
	var covered []Number
	for i, state := range walk {
		at, covered = reader.step(at, state, covered[:0])
		for _, number := range covered {
			if t.witnesses[number] == nil || i+1 < len(t.witnesses[number]) {
				t.Reach[number] = Reachable
				t.witnesses[number] = walk[: i+1 : i+1]
			}
		}
	}
	return len(walk) > 0
}

// Witness returns a valid walk whose last state covers a reachable target.
func (t *Targets) Witness(number Number) Walk { return t.witnesses[number] }

// Longest is how many states a sequence may have.
func (o Options) Longest() int { return min(cmp.Or(o.MaxStates, tree.MaxStates), tree.MaxStates) }
