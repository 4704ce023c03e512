// Package sequence numbers and weighs what a suite of sequences has to cover, finds out which of that can be
// reached, and walks from state to state. docs/sequences.md defines the terms.
package sequence

import (
	"context"
	"slices"
	"strings"

	"espalier/engine/space"
	"espalier/internal/bitset"
	"espalier/internal/wording"
	"espalier/tree"
)

// MaxTargets is how many classes, transitions and pairs of them a tree may have, reachable or not.
const MaxTargets = 200_000

// Number numbers the targets.
type Number = int

// Target is a class, a transition or two successive transitions: one, two or three classes of one
// classification, in the order in which they are visited. The rest is zero.
type Target [3]tree.NodeID

// Classes lists the classes of a target.
func (t Target) Classes() []tree.NodeID {
	if end := slices.Index(t[:], 0); end >= 0 {
		return t[:end]
	}
	return t[:]
}

// Reach says whether a valid sequence can cover a target.
type Reach uint8

// The answers.
const (
	// Undecided says that neither a sequence nor a proof was found in reasonable time.
	Undecided Reach = iota
	Reachable
	Unreachable
	// TooFar says that no sequence of the longest length covers the target.
	TooFar
)

// Options says what is to be covered.
type Options struct {
	Kind tree.SequenceTargets
	// MaxStates is the longest length of a sequence, or zero.
	MaxStates int
	Model     tree.WeightModel
}

// Targets is what a suite of sequences has to cover. It does not change, so goroutines may share it.
type Targets struct {
	Options
	// All and Reach are by number. With pairs, all transitions are numbered too.
	All   []Target
	Reach []Reach
	// Wanted has the reachable targets, but no transition that lies in a reachable pair. Count says how many.
	Wanted bitset.Set
	Count  int
	// Weights is by number. Wanted targets weigh at least 1, and Total in all. The others weigh nothing.
	Weights []int64
	Total   int64

	*machine
	moves
	numbers   map[Target]Number
	witnesses []Walk // by number
	// outputs has the classes of outputs that are targets, and says whether only states with a bad input have them.
	outputs map[tree.NodeID]bool
}

// NewTargets works out the targets of a document, which s was compiled from. A suite's condition is among its rules.
func NewTargets(ctx context.Context, s *space.Space, doc *tree.Document, options Options) (*Targets, error) {
	if err := s.Weights().Check(options.Model); err != nil {
		return nil, err
	}
	m, err := newMachine(s, doc)
	if err != nil {
		return nil, err
	}
	t := &Targets{Options: options, machine: m, moves: m.findMoves(), numbers: map[Target]Number{}}
	if err := t.list(ctx); err != nil {
		return nil, err
	}
	if err := t.findReach(ctx); err != nil {
		return nil, err
	}
	t.markWanted()
	t.weigh()
	return t, nil
}

// Space returns the compiled tree.
func (t *Targets) Space() *space.Space { return t.space }

// HasRules reports whether any rule applies in sequences.
func (t *Targets) HasRules() bool { return len(t.rules) > 0 }

// remembers reports whether it matters from which class a classification came.
func (t *Targets) remembers(at place) bool {
	return t.Kind == tree.EachTransitionPair && t.nodes[at].Changes.IsRestricted
}

// NumberOf returns the number of a target, if it has one.
func (t *Targets) NumberOf(target Target) (Number, bool) {
	number, exists := t.numbers[target]
	return number, exists
}

// Describe names a target for people, as "Mode = Off" or "Mode: Off → Standby".
func (t *Targets) Describe(number Number) string {
	classes := t.All[number].Classes()
	if len(classes) == 1 {
		return t.index.Describe(classes[0])
	}
	var names []string
	for _, class := range classes {
		names = append(names, t.index.Node(class).Name)
	}
	return t.index.Path(t.index.Parent(classes[0]).ID) + ": " + strings.Join(names, " → ")
}

// With lists the targets that have a reach.
func (t *Targets) With(reach Reach) []Number {
	var numbers []Number
	for number, own := range t.Reach {
		if own == reach {
			numbers = append(numbers, number)
		}
	}
	return numbers
}

func (t *Targets) list(ctx context.Context) error {
	for _, node := range t.nodes {
		if t.Kind == tree.EachClass {
			t.listLeaves(node)
		} else {
			t.listTransitions(node)
		}
		if len(t.All) > MaxTargets {
			return node.Position.Problemf("with %q, there are more than %s %s to cover, which is the limit",
				node.Name, wording.Number(MaxTargets), strings.ReplaceAll(string(t.Kind), "-", " "))
		}
	}
	if t.Kind == tree.EachClass && len(t.index.Outputs()) > 0 {
		return t.listOutputs(ctx)
	}
	return nil
}

func (t *Targets) addTarget(target Target) {
	if _, exists := t.numbers[target]; !exists {
		t.numbers[target] = len(t.All)
		t.All = append(t.All, target)
	}
}

func (t *Targets) listLeaves(node *tree.Node) {
	for _, class := range node.Children {
		if class.IsLeaf() {
			t.addTarget(Target{class.ID})
		}
	}
}

func (t *Targets) listTransitions(node *tree.Node) {
	for _, first := range transitionsOf(node) {
		t.addTarget(Target{first.From, first.To})
		if t.Kind == tree.EachTransitionPair && len(t.All) <= MaxTargets {
			for _, last := range t.next[first.To][1:] {
				t.addTarget(Target{first.From, first.To, last})
			}
		}
	}
}

func (t *Targets) listOutputs(ctx context.Context) error {
	solver, err := t.space.NewOutputSolver(ctx)
	if err != nil {
		return err
	}
	t.outputs = map[tree.NodeID]bool{}
	for _, output := range t.index.Outputs() {
		for _, class := range output.Children {
			t.addTarget(Target{class.ID})
			t.outputs[class.ID] = solver.NeedsBadInput(class.ID)
		}
	}
	return ctx.Err()
}

func (t *Targets) markWanted() {
	t.Wanted = bitset.New(len(t.All))
	reachable := t.With(Reachable)
	for _, number := range reachable {
		t.Wanted.Add(number)
	}
	for _, number := range reachable {
		if pair := t.All[number]; pair[2] != 0 {
			t.Wanted.Remove(t.numbers[Target{pair[0], pair[1]}])
			t.Wanted.Remove(t.numbers[Target{pair[1], pair[2]}])
		}
	}
	t.Count = t.Wanted.Count(0, len(t.All))
}

func (t *Targets) weigh() {
	// total leaves room to multiply a sum of weights by a number of states.
	const total = 1 << 40
	figures := make([]float64, len(t.All))
	var sum float64
	for number := range t.Wanted.Range(0, len(t.All)) {
		figures[number] = t.figure(t.All[number].Classes())
		sum += figures[number]
	}
	t.Weights = make([]int64, len(t.All))
	for number := range t.Wanted.Range(0, len(t.All)) {
		t.Weights[number] = 1
		if sum > 0 {
			t.Weights[number] = max(1, int64(figures[number]/sum*total))
		}
		t.Total += t.Weights[number]
	}
}

// figure is the product of the classes. As in a combination, what they inherit from a class above counts once.
func (t *Targets) figure(classes []tree.NodeID) float64 {
	if t.Model == tree.Unweighted || t.index.IsOutput(classes[0]) {
		return 0
	}
	weights := t.space.Weights()
	product := 1.0
	if t.Model == tree.ByUsage {
		for _, class := range classes {
			product *= weights.Of(class).Share
		}
		for above := t.index.ClassAbove(classes[0]); above != nil; above = t.index.ClassAbove(above.ID) {
			product *= weights.Of(above.ID).Share
		}
		return product
	}
	var cost float64
	counts := func(at int, figure func(tree.ClassWeights) tree.Inherited) bool {
		source := figure(weights.Of(classes[at])).Source
		isSameSource := func(class tree.NodeID) bool { return figure(weights.Of(class)).Source == source }
		return source == classes[at] || !slices.ContainsFunc(classes[:at], isSameSource)
	}
	for at, class := range classes {
		if counts(at, func(w tree.ClassWeights) tree.Inherited { return w.Error }) {
			product *= weights.Of(class).Error.Value
		}
		if counts(at, func(w tree.ClassWeights) tree.Inherited { return w.Cost }) {
			cost += weights.Of(class).Cost.Value
		}
	}
	if t.Model == tree.ByRisk {
		return float64(product * cost) // the conversion keeps it from being fused into a sum
	}
	return product
}
