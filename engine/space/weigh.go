package space

import (
	"context"

	"espalier/tree"
)

// totalWeight is about what the integer weights of all targets sum to. It leaves room for
// sums in 64 bits, and is finer than floating point.
const totalWeight = 1 << 60

// weigher computes the weight of a growing tuple, as a product times a sum. Each figure
// comes from a class, and counts once however many leaves of the tuple share that class.
type weigher struct {
	factors, costs [][]tree.Inherited // by leaf
	// How many leaves of the tuple draw a factor or a cost from each class.
	factorUses, costUses []int32
	hasCosts             bool
	// log is set if usages come from a log. It then gives every figure.
	log *logWeigher
}

type partialWeight struct{ product, cost float64 }

func newWeigher(s *Space, model tree.WeightModel) *weigher {
	w := &weigher{
		factors:    make([][]tree.Inherited, s.leaves),
		costs:      make([][]tree.Inherited, s.leaves),
		factorUses: make([]int32, s.index.IDs()),
		costUses:   make([]int32, s.index.IDs()),
		hasCosts:   model == tree.ByRisk,
		log:        newLogWeigher(s, model),
	}
	for leaf := range s.leaves {
		figures := s.weights.Of(s.Class(leaf))
		if model != tree.ByUsage {
			w.factors[leaf] = []tree.Inherited{figures.Error}
			w.costs[leaf] = []tree.Inherited{figures.Cost}
			continue
		}
		for class := s.index.Node(s.Class(leaf)); class != nil; class = s.index.ClassAbove(class.ID) {
			share := tree.Inherited{Value: s.weights.Of(class.ID).Share, Source: class.ID}
			w.factors[leaf] = append(w.factors[leaf], share)
		}
	}
	return w
}

func (w *weigher) with(p partialWeight, leaf Value) partialWeight {
	for _, factor := range w.factors[leaf] {
		if w.factorUses[factor.Source] == 0 {
			p.product *= factor.Value
		}
	}
	for _, cost := range w.costs[leaf] {
		if w.costUses[cost.Source] == 0 {
			p.cost += cost.Value
		}
	}
	return p
}

func (w *weigher) use(leaf Value, change int32) {
	for _, factor := range w.factors[leaf] {
		w.factorUses[factor.Source] += change
	}
	for _, cost := range w.costs[leaf] {
		w.costUses[cost.Source] += change
	}
}

// figure returns the weight of a tuple, given that of all its leaves but the first.
func (w *weigher) figure(tuple []Value, tail partialWeight) float64 {
	if w.log != nil {
		return w.log.of(tuple)
	}
	p := w.with(tail, tuple[0])
	if w.hasCosts {
		return float64(p.product * p.cost) // the conversion keeps it from being fused into a sum
	}
	return p.product
}

// eachFigure visits every target with its weight in the model's own terms.
func (t *Targets) eachFigure(ctx context.Context, w *weigher, visit func(Tuple, float64)) {
	for _, layer := range t.Layers {
		layer.eachRun(func([]Value) bool { return ctx.Err() == nil }, func(tuple, firsts []Value, start Tuple) {
			tail := w.of(tuple[1:])
			for i, leaf := range firsts {
				if t.Wanted.Has(start + i) {
					tuple[0] = leaf
					visit(start+i, w.figure(tuple, tail))
				}
			}
			w.forget(tuple[1:])
		})
	}
	var tuple []Value
	for _, block := range t.Blocks {
		if ctx.Err() != nil {
			return
		}
		for number := range t.Wanted.Range(block.Start, block.End) {
			tuple = block.appendTuple(tuple[:0], number)
			visit(number, w.figure(tuple, w.of(tuple[1:])))
			w.forget(tuple[1:])
		}
	}
	// The inputs that cause an output class carry its weight already.
	for number := range t.Wanted.Range(t.tuples, t.Size()) {
		visit(number, 0)
	}
}

// of returns the weight of some leaves, whose classes then count as used until they are forgotten.
func (w *weigher) of(leaves []Value) partialWeight {
	p := partialWeight{product: 1}
	for _, leaf := range leaves {
		p = w.with(p, leaf)
		w.use(leaf, +1)
	}
	return p
}

func (w *weigher) forget(leaves []Value) {
	for _, leaf := range leaves {
		w.use(leaf, -1)
	}
}

// weigh counts the targets, and gives them their weights.
func (t *Targets) weigh(ctx context.Context) {
	t.Count = t.Wanted.Count(0, t.Size())
	t.Total = int64(t.Count)
	t.Unit = 1
	if t.Model == tree.Unweighted {
		return
	}
	w := newWeigher(t.Space, t.Model)
	var sum float64
	t.eachFigure(ctx, w, func(_ Tuple, figure float64) { sum += figure })
	if sum == 0 {
		return // nothing weighs anything, so all weigh the same
	}
	t.Weights = make([]int64, t.Size())
	t.Total = 0
	t.Unit = sum / totalWeight
	t.eachFigure(ctx, w, func(number Tuple, figure float64) {
		t.Weights[number] = max(1, int64(figure/sum*totalWeight))
		t.Total += t.Weights[number]
	})
}
