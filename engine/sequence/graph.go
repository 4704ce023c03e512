package sequence

import (
	"context"
	"encoding/binary"
	"maps"
	"slices"

	"espalier/tree"
	"espalier/tree/rule"
)

// Node numbers the nodes of a [Graph], the nearest to the root first.
type Node int32

// Root is the node before the first state.
const Root Node = 0

// Graph has every position of some classifications that can be reached, and every step between them.
// Where a rule also depends on other classifications, the graph takes it that those are as the rule needs them.
type Graph struct {
	// Edges is by the node that they leave. Of steps that cover the same, the more usual ones come first.
	Edges [][]Edge
	// Depth is the fewest states that lead to each node.
	Depth []int

	places    []place
	positions []position // with only the classifications at places
	nodes     map[string]Node
	covered   []int32
}

// Edge is a step from one state to the next.
type Edge struct {
	To         Node
	first, end int32 // in covered
}

// Covers lists the numbers of the targets that a step covers.
func (g *Graph) Covers(e Edge) []int32 { return g.covered[e.first:e.end] }

// Width is the number of classifications.
func (g *Graph) Width() int { return len(g.places) }

// nodeAt returns the node of a position of the whole tree.
func (g *Graph) nodeAt(whole position) Node {
	if whole.state == nil {
		return Root
	}
	var key []byte
	for _, part := range []State{whole.state, whole.came} {
		for i := 0; i < len(g.places) && part != nil; i++ {
			key = appendKey(key, part[g.places[i]])
		}
	}
	return g.nodes[string(key)]
}

func appendKey(key []byte, classes ...tree.NodeID) []byte {
	for _, class := range classes {
		key = binary.AppendUvarint(key, uint64(class))
	}
	return key
}

// grapher builds graphs. It belongs to one goroutine.
type grapher struct {
	reader
	ctx         context.Context
	before, now *tree.Choices

	graph *Graph
	from  Node
	// conditions has what the rules ask of the next state, by their numbers.
	conditions map[int]rule.Expr
	trial      State // of the whole tree
	stepsLeft  int
	key        []byte
	numbers    []Number
}

func (t *Targets) newGrapher(ctx context.Context) *grapher {
	return &grapher{
		reader: t.newReader(), ctx: ctx, before: tree.NewChoices(t.index), now: tree.NewChoices(t.index),
		trial: make(State, len(t.nodes)),
	}
}

// build returns the graph of some classifications, among which are all those that they refine. It returns nil
// if that takes more than so many steps, which are classes tried and rules evaluated.
func (b *grapher) build(places []place, steps int) *Graph {
	b.graph = &Graph{
		Edges: [][]Edge{nil}, Depth: []int{0}, places: places, positions: []position{{}}, nodes: map[string]Node{},
	}
	b.stepsLeft = steps
	b.conditions = map[int]rule.Expr{}
	for _, at := range places {
		for _, number := range b.rulesOf[at] {
			b.conditions[number] = b.rules[number].Expr
		}
	}
	lookingBack := slices.DeleteFunc(slices.Collect(maps.Keys(b.conditions)), func(number int) bool {
		return !b.rules[number].LooksBack
	})
	for b.from = Root; int(b.from) < len(b.graph.positions); b.from++ {
		b.lookBack(lookingBack)
		b.choose(0, nil)
		if b.stepsLeft < 0 || b.ctx.Err() != nil {
			return nil
		}
	}
	return b.graph
}

func (b *grapher) lookBack(rules []int) {
	var before rule.Test
	state := b.graph.positions[b.from].state
	if state != nil {
		before = b.before.Lookup
	}
	for i, class := range state {
		b.before.Set(b.nodes[b.graph.places[i]].ID, class)
	}
	for _, number := range rules {
		b.conditions[number] = rule.After(b.rules[number].Expr, before)
	}
	b.stepsLeft -= len(rules)
	b.before.Forget(state.Classes())
}

// choose adds an edge for each way to give classes to the classifications from the i-th on.
func (b *grapher) choose(i int, badInput *tree.Node) {
	if i == len(b.graph.places) {
		b.addEdge()
		return
	}
	at := b.graph.places[i]
	var from tree.NodeID
	if b.from != Root {
		from = b.graph.positions[b.from].state[i]
	}
	try := func(class tree.NodeID) {
		own := b.badInputOf(class)
		if b.stepsLeft < 0 || own != nil && badInput != nil && own != badInput {
			return
		}
		b.trial[at] = class
		b.now.Set(b.nodes[at].ID, class)
		b.stepsLeft -= 1 + len(b.rulesOf[at])
		isBroken := func(number int) bool { return b.now.Eval(b.conditions[number]) == rule.False }
		if own == nil {
			own = badInput
		}
		if !slices.ContainsFunc(b.rulesOf[at], isBroken) {
			b.choose(i+1, own)
		}
	}
	if !b.applies(at, b.trial) {
		try(0)
		return
	}
	if from != 0 {
		try(from)
	}
	for _, class := range b.options(at, from) {
		if class != from {
			try(class)
		}
	}
	b.now.Set(b.nodes[at].ID, 0)
}

func (b *grapher) addEdge() {
	g := b.graph
	state := make(State, len(g.places))
	for i, at := range g.places {
		state[i] = b.trial[at]
	}
	var next position
	next, b.numbers = b.step(g.positions[b.from], state, b.numbers[:0])
	b.key = appendKey(appendKey(b.key[:0], next.state...), next.came...)
	to, exists := g.nodes[string(b.key)]
	if !exists {
		to = Node(len(g.positions))
		g.nodes[string(b.key)] = to
		g.positions = append(g.positions, next)
		g.Edges = append(g.Edges, nil)
		g.Depth = append(g.Depth, g.Depth[b.from]+1)
	}
	first := int32(len(g.covered))
	for _, number := range b.numbers {
		g.covered = append(g.covered, int32(number))
	}
	g.Edges[b.from] = append(g.Edges[b.from], Edge{to, first, int32(len(g.covered))})
}
