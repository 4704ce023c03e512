package space

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/dustin/go-humanize"

	"espalier/internal/bitset"
	"espalier/tree"
	"espalier/tree/goal"
)

// The limits on the terms of a goal that need blocks. Their tuples are decided one by one.
const (
	maxProducts    = 500_000
	maxBlockTuples = 100_000_000
)

// plan describes the tuples of a goal before their number has been found acceptable.
type plan struct {
	// strength is that of the term over all leaves, or zero.
	strength int
	layers   []layerPlan
	// lowered says that some term asks for more leaves than a test can have.
	lowered bool
	// products has those of each term that is no layer.
	products [][]product
	blocks   blockSet
}

type layerPlan struct {
	leaves   []Value
	strength int
	// maximalOnly keeps only the tuples to which none of the leaves can be added.
	maximalOnly bool
}

// Terms lists what a goal adds up.
func Terms(e goal.Expr) []goal.Expr {
	sum, ok := e.(goal.Sum)
	if !ok {
		return []goal.Expr{e}
	}
	var terms []goal.Expr
	for _, term := range sum.Terms {
		terms = append(terms, Terms(term)...)
	}
	return terms
}

// planGoal gives each term layers if it asks for any n of some leaves, and otherwise blocks.
func (s *Space) planGoal(cover goal.Expr) (plan, error) {
	p := plan{blocks: blockSet{space: s, byColumns: map[string]*Block{}}}
	var wanted []layerPlan
	var others []goal.Expr
	for _, term := range Terms(cover) {
		if layer, ok := s.asLayer(term); !ok {
			others = append(others, term)
		} else if len(layer.leaves) > 0 {
			wanted = append(wanted, layer)
		}
	}
	s.planLayers(&p, wanted)
	if s.countProducts(goal.Sum{Terms: others}) > maxProducts {
		return p, s.index.Root().Position.Problemf(
			"this goal joins more than %s sets of classifications; name fewer in its products, or lower its strengths",
			humanize.Comma(maxProducts))
	}
	for _, term := range others {
		products := s.multiplyOut(term)
		p.products = append(p.products, products)
		for _, product := range products {
			p.blocks.blockOf(product)
		}
	}
	if p.blocks.tuples() > maxBlockTuples {
		return p, s.index.Root().Position.Problemf(
			"the products of this goal have more than %s combinations; name fewer classifications in them",
			humanize.Comma(maxBlockTuples))
	}
	return p, nil
}

// asLayer is true for a term whose combinations are any n of some leaves.
func (s *Space) asLayer(term goal.Expr) (layerPlan, bool) {
	if each, ok := term.(goal.Each); ok {
		return layerPlan{leaves: s.leavesOf(each), strength: 1}, true
	}
	nWise, ok := term.(goal.NWise)
	if !ok {
		return layerPlan{}, false
	}
	var leaves []Value
	for _, operand := range nWise.Operands {
		each, ok := operand.(goal.Each)
		own := s.leavesOf(each)
		if !ok || len(s.byColumn(own)) > 1 {
			return layerPlan{}, false
		}
		leaves = append(leaves, own...)
	}
	slices.Sort(leaves)
	named := len(leaves)
	leaves = slices.Compact(leaves)
	return layerPlan{leaves: leaves, strength: nWise.N}, len(leaves) == named
}

// leavesOf returns ascending leaves.
func (s *Space) leavesOf(each goal.Each) []Value {
	leaves := make([]Value, len(each.Leaves))
	for i, id := range each.Leaves {
		leaves[i] = s.members[id][0]
	}
	slices.Sort(leaves)
	return slices.Compact(leaves)
}

// planLayers puts the term with the highest strength over all leaves first, or else the largest.
func (s *Space) planLayers(p *plan, terms []layerPlan) {
	reachable := func(term layerPlan) int { return min(term.strength, len(s.byColumn(term.leaves))) }
	whole := -1
	for i, term := range terms {
		if len(term.leaves) == int(s.leaves) && reachable(term) > p.strength {
			whole, p.strength = i, reachable(term)
		}
		p.lowered = p.lowered || reachable(term) < term.strength
	}
	if whole >= 0 {
		p.layers = s.withSmaller(terms[whole].leaves, p.strength, 1)
	} else {
		slices.SortStableFunc(terms, func(a, b layerPlan) int {
			return cmp.Compare(s.layerSize(b.leaves, reachable(b)), s.layerSize(a.leaves, reachable(a)))
		})
	}
	for i, term := range terms {
		strength := reachable(term)
		if i != whole && (strength > p.strength || strength == term.strength && strength < p.strength) {
			p.layers = append(p.layers, s.withSmaller(term.leaves, strength, p.strength+1)...)
		}
	}
}

// withSmaller returns the layer of a strength and, where a test may have fewer of these leaves than
// that, the layers below it down to lowest.
func (s *Space) withSmaller(leaves []Value, strength, lowest int) []layerPlan {
	fewest := 0
	for _, column := range s.byColumn(leaves) {
		if s.fillsColumn(column) {
			fewest++
		}
	}
	var plans []layerPlan
	for k := strength; k == strength || k >= max(lowest, fewest); k-- {
		plans = append(plans, layerPlan{leaves, k, k < strength})
	}
	return plans
}

func (s *Space) allLeaves() []Value {
	all := make([]Value, s.leaves)
	for i := range all {
		all[i] = Value(i)
	}
	return all
}

// What a tuple costs: its bits in the targets and in two counters; and, with weights, its weight
// and its place in the order by weight.
const (
	bytesPerTuple         = 3.0 / 8
	bytesPerWeightedTuple = bytesPerTuple + 16
)

// layOut numbers the tuples of a plan, and then so many output classes. None is a target yet.
func (s *Space) layOut(p plan, outputs int, model tree.WeightModel) (*Targets, error) {
	tuples := p.blocks.tuples()
	for _, layer := range p.layers {
		tuples += s.layerSize(layer.leaves, layer.strength)
	}
	bytes := tuples * bytesPerTuple
	what, advice := fmt.Sprint("strength ", p.strength), "lower the strength"
	if p.strength == 0 || len(p.products) > 0 {
		what, advice = "this goal", "name fewer classifications, lower its strengths"
	}
	if model != tree.Unweighted {
		bytes = tuples * bytesPerWeightedTuple
		advice += ", use no weights"
	}
	what = fmt.Sprintf("%s has %s combinations, which", what, humanize.Commaf(tuples))
	if err := s.Reserve(bytes, what, advice); err != nil {
		return nil, err
	}
	t := &Targets{Space: s, Strength: p.strength, Model: model, HasSmaller: p.lowered, known: &knownBottlenecks{}}
	for _, planned := range p.layers {
		layer := s.newLayer(planned.leaves, planned.strength, t.tuples)
		layer.maximalOnly = planned.maximalOnly
		t.Layers = append(t.Layers, layer)
		t.tuples = layer.End
	}
	t.addBlocks(p.blocks.list)
	t.Wanted = bitset.New(t.tuples + outputs)
	return t, nil
}
