package sequence

import (
	"slices"

	"espalier/tree"
	"espalier/tree/rule"
)

// moves has what each classification can do when it is looked at by itself. A rule
// takes something away only if it fails whatever the other classifications do.
type moves struct {
	// first has the classes with which a classification can begin, by place. after is by class.
	first, after [][]tree.NodeID
	// depth is the fewest states that lead to each class, or zero if none do.
	depth []int
}

func (m *machine) findMoves() moves {
	found := moves{after: make([][]tree.NodeID, m.index.IDs()), depth: make([]int, m.index.IDs())}
	before, now := tree.NewChoices(m.index), tree.NewChoices(m.index)
	for at, node := range m.nodes {
		// among keeps the classes that can follow one. If that is zero, nothing is known of the state before.
		among := func(classes []tree.NodeID, from tree.NodeID) []tree.NodeID {
			before.Set(node.ID, from)
			defer before.Set(node.ID, 0)
			defer now.Set(node.ID, 0)
			return slices.DeleteFunc(slices.Clone(classes), func(class tree.NodeID) bool {
				now.Set(node.ID, class)
				return slices.ContainsFunc(m.rulesOf[at], func(r tree.Rule) bool {
					if from != 0 && r.LooksBack {
						r.Expr = rule.After(r.Expr, before.Lookup)
					}
					return now.Eval(r.Expr) == rule.False
				})
			})
		}
		found.first = append(found.first, among(m.starts[at], 0))
		possible := among(m.ranked[at], 0)
		for _, class := range node.Children {
			found.after[class.ID] = possible
			if node.Changes.IsRestricted {
				found.after[class.ID] = among(m.next[class.ID], class.ID)
			}
		}
		depth := 1
		if above := m.index.ClassAbove(node.ID); above != nil {
			depth = found.depth[above.ID]
		}
		if depth > 0 {
			found.spread(found.first[at], depth, len(possible))
		}
	}
	return found
}

// spread gives depths to the classes of a classification, of which at most so many can have one.
func (m moves) spread(first []tree.NodeID, depth, most int) {
	var queue []tree.NodeID
	visit := func(classes []tree.NodeID, depth int) {
		for _, class := range classes {
			if m.depth[class] == 0 {
				m.depth[class] = depth
				queue = append(queue, class)
			}
		}
	}
	visit(first, depth)
	for i := 0; i < len(queue) && len(queue) < most; i++ {
		visit(m.after[queue[i]], m.depth[queue[i]]+1)
	}
}

// fewestStates is a lower bound for covering a target. It is zero if no walk can.
func (m moves) fewestStates(target Target) int {
	classes := target.Classes()
	for i, class := range classes {
		if m.depth[class] == 0 || i > 0 && !slices.Contains(m.after[classes[i-1]], class) {
			return 0
		}
	}
	return m.depth[classes[0]] + len(classes) - 1
}

// node and arc number the parts of a diagram.
type (
	node int32
	arc  int32
)

// Each diagram has a node for the moment before its classification applies, and one for the end of a sequence.
const (
	begin node = iota
	end
)

// noTarget is the target of a move that covers nothing.
const noTarget Number = -1

// move is a class to go to, and what that covers.
type move struct {
	class  tree.NodeID
	target Number
}

// diagram is the graph in which one classification or output moves. With pairs, a node is a class
// together with the one before it, so that each pair is an arc.
type diagram struct {
	// at is the place of the classification. An output has none, and stays at its beginning.
	at       place
	isOutput bool
	// nodes is by the class that it came from, or zero, and the class that it has.
	nodes   map[[2]tree.NodeID]node
	arcs    []link
	out, in [][]arc
	// targets lists those on the arcs, each once.
	targets []Number
}

// link is an arc. One that ends a sequence or begins the next has no class.
type link struct {
	move
	from, to node
}

// diagrams returns those that have targets.
func (t *Targets) diagrams() []*diagram {
	var all []*diagram
	for at, classification := range t.nodes {
		switch {
		case classification.Changes.IsRestricted:
			all = append(all, t.restrictedDiagram(place(at)))
		case t.Kind == tree.EachClass:
			all = append(all, t.freeDiagram(place(at)))
		}
	}
	for i := 0; i < len(t.index.Outputs()) && len(t.outputs) > 0; i++ {
		d := newDiagram(0)
		d.isOutput = true
		for _, class := range t.index.Outputs()[i].Children {
			d.add(begin, begin, move{class.ID, t.numbers[Target{class.ID}]})
		}
		all = append(all, d)
	}
	for _, d := range all {
		slices.Sort(d.targets)
		d.targets = slices.Compact(d.targets)
	}
	return slices.DeleteFunc(all, func(d *diagram) bool { return len(d.targets) == 0 })
}

func newDiagram(at place) *diagram {
	d := &diagram{at: at, nodes: map[[2]tree.NodeID]node{{}: begin}, out: make([][]arc, 2), in: make([][]arc, 2)}
	d.add(end, begin, move{target: noTarget})
	d.add(begin, end, move{target: noTarget})
	return d
}

func (d *diagram) nodeOf(came, class tree.NodeID) node {
	n, exists := d.nodes[[2]tree.NodeID{came, class}]
	if !exists {
		n = node(len(d.out))
		d.nodes[[2]tree.NodeID{came, class}] = n
		d.out = append(d.out, nil)
		d.in = append(d.in, nil)
		d.add(n, end, move{target: noTarget})
	}
	return n
}

func (d *diagram) add(from, to node, m move) {
	d.out[from] = append(d.out[from], arc(len(d.arcs)))
	d.in[to] = append(d.in[to], arc(len(d.arcs)))
	d.arcs = append(d.arcs, link{m, from, to})
	if m.target != noTarget {
		d.targets = append(d.targets, m.target)
	}
}

// nodeAt returns the node of a position, or the end if the diagram has no way to it.
func (d *diagram) nodeAt(p position) node {
	if p.state == nil || d.isOutput {
		return begin
	}
	key := [2]tree.NodeID{0, p.state[d.at]}
	if p.came != nil {
		key[0] = p.came[d.at]
	}
	if n, exists := d.nodes[key]; exists {
		return n
	}
	return end
}

// addMove leaves out a move whose target is known to be out of reach.
func (t *Targets) addMove(d *diagram, from, to node, class tree.NodeID, target Target) {
	number, exists := t.numbers[target]
	if !exists {
		d.add(from, to, move{class, noTarget})
	} else if t.Reach[number] == Reachable || t.Reach[number] == Undecided {
		d.add(from, to, move{class, number})
	}
}

func (t *Targets) beginDiagram(at place) *diagram {
	d := newDiagram(at)
	for _, class := range t.first[at] {
		t.addMove(d, begin, d.nodeOf(0, class), class, Target{class})
	}
	return d
}

// freeDiagram lets all classes share their arcs, so its size is not their number squared.
// No route can be planned in it.
func (t *Targets) freeDiagram(at place) *diagram {
	d := t.beginDiagram(at)
	shared := d.nodeOf(0, t.ranked[at][0])
	for _, class := range t.after[t.ranked[at][0]] {
		t.addMove(d, shared, d.nodeOf(0, class), class, Target{class})
	}
	for n := end + 1; int(n) < len(d.out); n++ {
		d.out[n] = d.out[shared]
	}
	return d
}

func (t *Targets) restrictedDiagram(at place) *diagram {
	d := t.beginDiagram(at)
	for _, from := range t.ranked[at] {
		for _, to := range t.after[from] {
			switch {
			case t.Kind == tree.EachClass:
				t.addMove(d, d.nodeOf(0, from), d.nodeOf(0, to), to, Target{to})
			case from == to:
			case t.Kind == tree.EachTransition:
				t.addMove(d, d.nodeOf(0, from), d.nodeOf(0, to), to, Target{from, to})
			default:
				t.addMove(d, d.nodeOf(0, from), d.nodeOf(from, to), to, Target{from, to})
				t.addPairs(d, from, to)
			}
		}
	}
	return d
}

func (t *Targets) addPairs(d *diagram, first, second tree.NodeID) {
	for _, third := range t.after[second] {
		if third != second {
			t.addMove(d, d.nodeOf(first, second), d.nodeOf(second, third), third, Target{first, second, third})
		}
	}
}
