package space

import (
	"context"
	"fmt"
	"slices"

	"github.com/dustin/go-humanize"

	"espalier/internal/bitset"
	"espalier/tree"
)

// Targets is what a suite of some strength has to cover, with the weight of each tuple.
// It does not change, so goroutines may share it.
type Targets struct {
	Space *Space
	// Strength is the one asked for, or the number of columns if that is lower.
	Strength int
	Model    tree.WeightModel
	// Layers starts with the tuples of full strength. Any others hold strength groups,
	// and the smaller tuples that lie in no larger one.
	Layers []*Layer
	// Wanted has the tuples that are targets, and Count says how many.
	Wanted bitset.Set
	Count  int

	// Weights is nil if every tuple weighs 1. Otherwise targets weigh at least 1, and Total
	// in all; times Unit, a weight is the model's figure.
	Weights []int64
	Total   int64
	Unit    float64

	known *knownBottlenecks
}

// Size is one more than the highest tuple number.
func (t *Targets) Size() Tuple { return t.Layers[len(t.Layers)-1].End }

// Weight returns the integer weight of a target.
func (t *Targets) Weight(number Tuple) int64 {
	if t.Weights == nil {
		return 1
	}
	return t.Weights[number]
}

// Tuple returns the ascending leaves of a numbered tuple.
func (t *Targets) Tuple(number Tuple) []Value {
	return t.Layers[slices.IndexFunc(t.Layers, func(l *Layer) bool { return number < l.End })].Tuple(number)
}

// Unweighted returns the same targets, each with a weight of 1.
func (t *Targets) Unweighted() *Targets {
	plain := *t
	plain.Model = tree.Unweighted
	plain.Weights = nil
	plain.Total = int64(t.Count)
	plain.Unit = 1
	return &plain
}

// Only returns a part of the targets, given its tuples with their number and their weight.
func (t *Targets) Only(wanted bitset.Set, count int, total int64) *Targets {
	part := *t
	part.Wanted = wanted
	part.Count = count
	part.Total = total
	part.known = &knownBottlenecks{}
	return &part
}

// Targets returns the targets of a suite: those of its strength and of the strength groups.
func (s *Space) Targets(ctx context.Context, strength int, model tree.WeightModel) (*Targets, error) {
	if err := s.weights.Check(model); err != nil {
		return nil, err
	}
	strength = min(strength, s.Width())
	t, err := s.layOut(strength, model, append(s.plainPlan(strength), s.groupPlan(strength)...))
	if err != nil {
		return nil, err
	}
	t.markLayers(ctx, 0)
	t.weigh(ctx)
	return t, ctx.Err()
}

// PlainTargets returns the unweighted targets of one strength, without the strength groups.
func (s *Space) PlainTargets(ctx context.Context, strength int) (*Targets, error) {
	return s.UngroupedTargets(ctx, strength, tree.Unweighted)
}

// UngroupedTargets returns the targets of one strength, without the strength groups.
func (s *Space) UngroupedTargets(ctx context.Context, strength int, model tree.WeightModel) (*Targets, error) {
	ungrouped := *s
	ungrouped.groups = nil
	return ungrouped.Targets(ctx, strength, model)
}

// Tuples is how many tuples a strength has, whether or not a test can hold them. It takes no time.
func (s *Space) Tuples(strength int) float64 {
	return s.layerSize(s.plainPlan(strength)[0].leaves, strength)
}

// LooseTargets has no strength groups, and leaves in the tuples of full strength that no
// test can hold. That is much quicker, and makes no difference to what valid tests cover.
func (s *Space) LooseTargets(ctx context.Context, strength int, model tree.WeightModel) (*Targets, error) {
	t, err := s.layOut(strength, model, s.plainPlan(strength))
	if err != nil {
		return nil, err
	}
	t.Wanted.AddRange(0, t.Layers[0].End)
	t.markLayers(ctx, 1)
	t.weigh(ctx)
	return t, ctx.Err()
}

// layerPlan describes a layer before its size has been found acceptable.
type layerPlan struct {
	leaves   []Value
	strength int
	// maximalOnly keeps only the tuples to which none of the leaves can be added.
	maximalOnly bool
}

// plan returns the layer of a strength and, where a test may have fewer of these leaves than
// that, the layers below it down to lowest.
func (s *Space) plan(leaves []Value, strength, lowest int) []layerPlan {
	fewest := 0
	for _, column := range s.byColumn(leaves) {
		if len(column) == len(s.Values(s.ColumnOf(column[0]))) {
			fewest++
		}
	}
	var plans []layerPlan
	for k := strength; k == strength || k >= max(lowest, fewest); k-- {
		plans = append(plans, layerPlan{leaves, k, k < strength})
	}
	return plans
}

func (s *Space) plainPlan(strength int) []layerPlan {
	all := make([]Value, s.leaves)
	for i := range all {
		all[i] = Value(i)
	}
	return s.plan(all, strength, 1)
}

func (s *Space) groupPlan(suiteStrength int) []layerPlan {
	var plans []layerPlan
	for _, group := range s.groups {
		var leaves []Value
		for _, id := range group.Classifications {
			for node := range s.index.Node(id).All() {
				if node.IsLeaf() {
					leaves = append(leaves, s.members[node.ID][0])
				}
			}
		}
		slices.Sort(leaves)
		leaves = slices.Compact(leaves)
		if strength := min(group.Strength, len(s.byColumn(leaves))); strength > suiteStrength {
			plans = append(plans, s.plan(leaves, strength, suiteStrength+1)...)
		}
	}
	return plans
}

// What a tuple costs: its bits in the targets and in two counters; and, with weights, its weight
// and its place in the order by weight.
const (
	bytesPerTuple         = 3.0 / 8
	bytesPerWeightedTuple = bytesPerTuple + 16
)

func (s *Space) layOut(strength int, model tree.WeightModel, plans []layerPlan) (*Targets, error) {
	var tuples float64
	for _, plan := range plans {
		tuples += s.layerSize(plan.leaves, plan.strength)
	}
	bytes := tuples * bytesPerTuple
	advice := "lower the strength"
	if model != tree.Unweighted {
		bytes = tuples * bytesPerWeightedTuple
		advice = "lower the strength, use no weights"
	}
	what := fmt.Sprintf("strength %d has %s combinations, which", strength, humanize.Commaf(tuples))
	if err := s.Reserve(bytes, what, advice); err != nil {
		return nil, err
	}
	t := &Targets{Space: s, Strength: strength, Model: model, known: &knownBottlenecks{}}
	var start Tuple
	for _, plan := range plans {
		layer := s.newLayer(plan.leaves, plan.strength, start)
		layer.maximalOnly = plan.maximalOnly
		t.Layers = append(t.Layers, layer)
		start = layer.End
	}
	t.Wanted = bitset.New(start)
	return t, nil
}
