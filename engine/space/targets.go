package space

import (
	"context"
	"slices"
	"sort"

	"espalier/internal/bitset"
	"espalier/tree"
	"espalier/tree/goal"
)

// Targets is what a suite has to cover, with the weight of each tuple.
// It does not change, so goroutines may share it.
//
// The tuples of the layers are numbered first, then those of the blocks, and then the output classes.
// A combination may have several numbers, of which only the first is a target.
type Targets struct {
	Space *Space
	// Goal is nil for the targets that only measure a strength.
	Goal goal.Expr
	// Strength is what the goal asks of the whole tree, or the number of columns if that is lower.
	// It is zero if the goal has no such term.
	Strength int
	Model    tree.WeightModel
	// Layers starts with the tuples of Strength, unless that is zero. Any others hold further
	// n-wise terms, and the smaller tuples that lie in no larger one.
	Layers []*Layer
	Blocks []*Block
	// HasSmaller says that some targets may have fewer operands than their n-wise term asks for.
	HasSmaller bool
	// Wanted has the tuples that are targets, and Count says how many.
	Wanted bitset.Set
	Count  int

	// Weights is nil if every tuple weighs 1. Otherwise targets weigh at least 1, and Total
	// in all; times Unit, a weight is the model's figure.
	Weights []int64
	Total   int64
	Unit    float64

	tuples    Tuple        // in layers and blocks
	crossings [][]Crossing // by column
	outputs   []outputTarget
	isPart    bool
	known     *knownBottlenecks
}

// Size is one more than the highest tuple number.
func (t *Targets) Size() Tuple { return t.tuples + len(t.outputs) }

// Weight returns the integer weight of a target.
func (t *Targets) Weight(number Tuple) int64 {
	if t.Weights == nil {
		return 1
	}
	return t.Weights[number]
}

// Tuple returns the ascending leaves of a numbered tuple. An output class is a single value
// that lies in no column; [Space.Class] tells which it is.
func (t *Targets) Tuple(number Tuple) []Value {
	if number >= t.tuples {
		return []Value{Value(len(t.Space.cells) + number - t.tuples)}
	}
	if i := slices.IndexFunc(t.Layers, func(l *Layer) bool { return number < l.End }); i >= 0 {
		return t.Layers[i].Tuple(number)
	}
	return t.Blocks[sort.Search(len(t.Blocks), func(i int) bool { return number < t.Blocks[i].End })].Tuple(number)
}

// IsOfStrength reports whether the targets are those of a strength, perhaps with strength groups.
func (t *Targets) IsOfStrength() bool { return t.Strength > 0 && len(t.Blocks)+len(t.outputs) == 0 }

// IsPlain reports whether the targets are the coverable tuples of [Targets.Strength], and nothing else.
func (t *Targets) IsPlain() bool {
	return t.Strength > 0 && t.Wanted.Count(0, t.Layers[0].End) == t.Count
}

// sizes lists how many leaves the targets have, with repeats.
func (t *Targets) sizes() []int {
	var sizes []int
	for _, layer := range t.Layers {
		if t.Wanted.Next(layer.Start, layer.End) < layer.End {
			sizes = append(sizes, layer.Strength)
		}
	}
	for _, block := range t.Blocks {
		if t.Wanted.Next(block.Start, block.End) < block.End {
			sizes = append(sizes, len(block.Sides))
		}
	}
	return sizes
}

// Largest returns the most classes that a target has.
func (t *Targets) Largest() int { return slices.Max(append(t.sizes(), 1)) }

// CommonSize returns how many leaves each target has. It is zero if they differ, or if some are output classes.
func (t *Targets) CommonSize() int {
	if sizes := slices.Compact(t.sizes()); len(sizes) == 1 && t.Wanted.Count(t.tuples, t.Size()) == 0 {
		return sizes[0]
	}
	return 0
}

// Named says for each value whether it is a leaf that takes part in the goal.
func (t *Targets) Named() []bool {
	named := make([]bool, t.Space.ValueCount())
	for _, layer := range t.Layers {
		for _, leaf := range layer.Leaves {
			named[leaf] = true
		}
	}
	for _, block := range t.Blocks {
		for _, side := range block.Sides {
			for leaf := side.First; leaf <= side.Last; leaf++ {
				named[leaf] = true
			}
		}
	}
	return named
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
	part.isPart = t.isPart || count < t.Count
	if count < t.Count {
		part.known = &knownBottlenecks{}
	}
	return &part
}

// IsPart reports whether some targets of the goal have been taken out.
func (t *Targets) IsPart() bool { return t.isPart }

// TargetsOf returns the coverable combinations of a goal, and the classes of the outputs that a test can have.
// A goal that is too large is refused before any work is done.
func (s *Space) TargetsOf(ctx context.Context, cover goal.Expr, model tree.WeightModel) (*Targets, error) {
	p, err := s.planGoal(cover)
	if err != nil {
		return nil, err
	}
	t, err := s.targets(ctx, p, s.outputs, model)
	if err != nil {
		return nil, err
	}
	if t.Wanted.Next(0, t.tuples) == t.tuples {
		return nil, s.index.Root().Position.Problemf(
			"no valid test can cover a combination of this goal; check the rules, and that its classes apply together")
	}
	t.Goal = cover
	return t, nil
}

// PlainTargets returns the unweighted targets of one strength, without strength groups and outputs.
func (s *Space) PlainTargets(ctx context.Context, strength int) (*Targets, error) {
	return s.UngroupedTargets(ctx, strength, tree.Unweighted)
}

// UngroupedTargets returns the targets of one strength, without strength groups and outputs.
func (s *Space) UngroupedTargets(ctx context.Context, strength int, model tree.WeightModel) (*Targets, error) {
	return s.targets(ctx, s.planStrength(min(strength, s.Width())), nil, model)
}

// Tuples is how many tuples a strength has, whether or not a test can hold them. It takes no time.
func (s *Space) Tuples(strength int) float64 { return s.layerSize(s.allLeaves(), strength) }

// LooseTargets has no strength groups and outputs, and leaves in the tuples of full strength that no
// test can hold. That is much quicker, and makes no difference to what valid tests cover.
func (s *Space) LooseTargets(ctx context.Context, strength int, model tree.WeightModel) (*Targets, error) {
	t, err := s.layOut(s.planStrength(strength), 0, model)
	if err != nil {
		return nil, err
	}
	t.Wanted.AddRange(0, t.Layers[0].End)
	t.markLayers(s.NewOracle(ctx), 1)
	t.weigh(ctx)
	return t, ctx.Err()
}

func (s *Space) planStrength(strength int) plan {
	return plan{strength: strength, layers: s.withSmaller(s.allLeaves(), strength, 1)}
}

func (s *Space) targets(ctx context.Context, p plan, outputs []tree.NodeID, model tree.WeightModel) (*Targets, error) {
	if err := s.weights.Check(model); err != nil {
		return nil, err
	}
	t, err := s.layOut(p, len(outputs), model)
	if err != nil {
		return nil, err
	}
	oracle := s.NewOracle(ctx)
	t.markLayers(oracle, 0)
	for _, term := range p.products {
		t.markProducts(oracle, &p.blocks, term)
	}
	if err := t.markOutputs(ctx, outputs); err != nil {
		return nil, err
	}
	t.weigh(ctx)
	return t, ctx.Err()
}
