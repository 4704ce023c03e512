package logic

import (
	"cmp"
	"slices"
)

// builder makes the nodes of a diagram. Once its work is used up, what it returns means nothing.
type builder struct {
	diagram
	formula *Formula
	levelOf map[Column]node
	work    int // that is left

	// unique is a hash table of all nodes, in which failure marks an empty slot.
	unique []node
	count  int
	// choices forgets a result when another needs its slot.
	choices  []choice
	children []node // a stack of those of unfinished nodes
	nodeOf   map[Condition]node
}

type choice struct{ condition, then, otherwise, result node }

const (
	firstSlots  = 1 << 6
	mostChoices = 1 << 20
	hashFactor  = 0x9e3779b97f4a7c15
)

// newDiagram returns nil if it would take more than so much work.
func newDiagram(g *Group, levels []level, work int) *diagram {
	b := &builder{
		diagram: diagram{table: []node{endLevel, endLevel}, root: success, levels: levels},
		formula: g.formula, levelOf: map[Column]node{}, work: work,
		unique: make([]node, firstSlots), choices: make([]choice, firstSlots),
		nodeOf: map[Condition]node{True: success, False: failure},
	}
	for at, l := range b.levels {
		b.levelOf[l.column] = node(at)
	}
	b.root = b.all(g.required())
	if b.work < 0 {
		return nil
	}
	d := b.withoutUnused()
	d.findAbsent()
	return d
}

func (b *builder) compile(c Condition) node {
	n, isKnown := b.nodeOf[c]
	if isKnown || b.work < 0 {
		return n
	}
	switch g := b.formula.gateOf(c); {
	case g.kind == memberGate:
		n = b.branch(b.levelOf[g.column], func(place int) node {
			return endOf(g.places.Has(place) != c.isNegated())
		})
	case c.isNegated():
		n = b.choose(b.compile(c.Not()), failure, success)
	case g.kind == andGate:
		n = b.all(g.inputs)
	default:
		n = b.compileSum(g.sum)
	}
	b.nodeOf[c] = n
	return n
}

func endOf(holds bool) node {
	if holds {
		return success
	}
	return failure
}

// all joins conditions from the lowest level up, so that each adds to the top of what is there.
// Those on a single column come first, as they only ever make the diagram smaller.
func (b *builder) all(conditions []Condition) node {
	var members, others []node
	for _, c := range conditions {
		if b.formula.gateOf(c).kind == memberGate {
			members = append(members, b.compile(c))
		} else {
			others = append(others, b.compile(c))
		}
	}
	joined := success
	for _, nodes := range [][]node{members, others} {
		slices.SortStableFunc(nodes, func(x, y node) int { return cmp.Compare(b.table[y], b.table[x]) })
		for _, n := range nodes {
			joined = b.choose(n, joined, failure)
		}
	}
	return joined
}

// choose returns the node that is then where condition holds, and otherwise elsewhere.
func (b *builder) choose(condition, then, otherwise node) node {
	switch {
	case condition == success || then == otherwise || b.work < 0:
		return then
	case condition == failure:
		return otherwise
	case otherwise == failure && (then == success || then == condition):
		return condition
	}
	hash := hashOf(condition, []node{then, otherwise})
	known := b.choices[hash&uint64(len(b.choices)-1)]
	if known.condition == condition && known.then == then && known.otherwise == otherwise {
		return known.result
	}
	at := min(b.table[condition], b.table[then], b.table[otherwise])
	start := len(b.children)
	for kind := range node(len(b.levels[at].first)) {
		child := b.choose(b.child(condition, at, kind), b.child(then, at, kind), b.child(otherwise, at, kind))
		b.children = append(b.children, child)
	}
	result := b.finishNode(at, start)
	b.choices[hash&uint64(len(b.choices)-1)] = choice{condition, then, otherwise, result}
	return result
}

func (d *diagram) child(n, at, kind node) node {
	if d.table[n] != at {
		return n
	}
	return d.table[n+1+kind]
}

func (d *diagram) childrenOf(n node) []node { return d.table[n+1:][:len(d.levels[d.table[n]].first)] }

// branch returns a node of a level. Its children must lie below that.
func (b *builder) branch(at node, childAt func(place int) node) node {
	start := len(b.children)
	for _, v := range b.levels[at].first {
		child := childAt(b.formula.placeOf[v])
		b.children = append(b.children, child)
	}
	return b.finishNode(at, start)
}

// finishNode takes the children from start on off the stack, and returns the one node that has them.
func (b *builder) finishNode(at node, start int) node {
	children := b.children[start:]
	b.children = b.children[:start]
	b.work -= len(children)
	if !slices.ContainsFunc(children, func(child node) bool { return child != children[0] }) {
		return children[0]
	}
	slot := b.slotOf(at, children)
	if *slot != failure {
		return *slot
	}
	n := node(len(b.table))
	*slot = n
	b.table = append(append(b.table, at), children...)
	b.count++
	if 2*b.count > len(b.unique) {
		b.growTables()
	}
	return n
}

func (b *builder) slotOf(at node, children []node) *node {
	for i := hashOf(at, children); ; i++ {
		slot := &b.unique[i&uint64(len(b.unique)-1)]
		if *slot == failure || b.table[*slot] == at && slices.Equal(b.childrenOf(*slot), children) {
			return slot
		}
	}
}

func (b *builder) growTables() {
	b.unique = make([]node, 4*len(b.unique))
	b.choices = make([]choice, min(len(b.unique)/2, mostChoices))
	for n := success + 1; int(n) < len(b.table); n += 1 + node(len(b.childrenOf(n))) {
		*b.slotOf(b.table[n], b.childrenOf(n)) = n
	}
}

func hashOf(first node, others []node) uint64 {
	hash := uint64(first) * hashFactor
	for _, n := range others {
		hash = (hash ^ hash>>29 + uint64(n)) * hashFactor
	}
	return hash >> 32
}

// withoutUnused moves the nodes that the root leads to into a new diagram.
func (b *builder) withoutUnused() *diagram {
	d := &diagram{table: []node{endLevel, endLevel}, levels: b.levels}
	copies := make([]node, len(b.table))
	copies[success] = success
	var copyOf func(n node) node
	copyOf = func(n node) node {
		if n == failure || copies[n] != failure {
			return copies[n]
		}
		children := b.childrenOf(n)
		for kind, child := range children {
			children[kind] = copyOf(child)
		}
		copies[n] = node(len(d.table))
		d.table = append(append(d.table, b.table[n]), children...)
		return copies[n]
	}
	d.root = copyOf(b.root)
	return d
}
