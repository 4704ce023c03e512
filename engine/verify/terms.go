package verify

import (
	"math/rand/v2"
	"slices"

	"espalier/tree"
	"espalier/tree/goal"
)

// anyOf is a term whose combinations are any size of some leaves.
type anyOf struct {
	leaves []*tree.Node
	has    []bool // by id
	size   int
}

// splitGoal returns the terms that are an [anyOf], and the others.
func splitGoal(index *tree.Index, e goal.Expr) (simple []anyOf, others []goal.Expr) {
	switch e := e.(type) {
	case goal.Sum:
		for _, term := range e.Terms {
			moreSimple, moreOthers := splitGoal(index, term)
			simple = append(simple, moreSimple...)
			others = append(others, moreOthers...)
		}
		return simple, others
	case goal.NWise:
		if term, ok := asAnyOf(index, e); ok {
			return []anyOf{term}, nil
		}
	}
	return nil, []goal.Expr{e}
}

// asAnyOf is true if each operand has classes of one classification, which no other has.
func asAnyOf(index *tree.Index, e goal.NWise) (anyOf, bool) {
	term := anyOf{has: make([]bool, index.IDs()), size: e.N}
	for _, operand := range e.Operands {
		each, ok := operand.(goal.Each)
		if !ok {
			return term, false
		}
		for _, id := range each.Leaves {
			if term.has[id] || index.Parent(id) != index.Parent(each.Leaves[0]) {
				return term, false
			}
			term.has[id] = true
			term.leaves = append(term.leaves, index.Node(id))
		}
	}
	return term, true
}

// gives reports whether some leaves, and a last one, are a combination of the term.
func (a anyOf) gives(leaves []*tree.Node, last *tree.Node) bool {
	isOutside := func(leaf *tree.Node) bool { return !a.has[leaf.ID] }
	return a.size == len(leaves)+1 && !isOutside(last) && !slices.ContainsFunc(leaves, isOutside)
}

// expansion goes through the combinations of any expression, as its definition says.
type expansion struct {
	*walk
	// shortfalls counts the n-wise parts that gave the tuple fewer than n operands.
	shortfalls int
	// A combination is known by the sum of the keys of its leaves, and found has those that are covered.
	keys, found []uint64
	err         error
}

// next goes on with a tuple that the tests hold.
type next func(tests []testWord)

// overExpressions checks terms, and counts their combinations that no earlier term has.
func (w *walk) overExpressions(terms []goal.Expr) error {
	x := &expansion{walk: w, keys: make([]uint64, w.search.index.IDs())}
	random := rand.New(rand.NewPCG(0, 0))
	for id := range x.keys {
		x.keys[id] = random.Uint64()
	}
	x.expand(goal.Sum{Terms: terms}, w.all, x.check)
	slices.Sort(x.found)
	w.covered += len(slices.Compact(x.found))
	return x.err
}

func (x *expansion) expand(e goal.Expr, tests []testWord, then next) {
	switch e := e.(type) {
	case goal.Each:
		for _, id := range e.Leaves {
			x.with(x.search.index.Node(id), tests, then)
		}
	case goal.Sum:
		for _, term := range e.Terms {
			x.expand(term, tests, then)
		}
	case goal.Product:
		if len(e.Factors) == 0 {
			then(tests)
			return
		}
		var rest goal.Expr = goal.Product{Factors: e.Factors[1:]}
		x.expand(e.Factors[0], tests, func(tests []testWord) { x.expand(rest, tests, then) })
	case goal.NWise:
		x.choose(e.Operands, e.N, tests, then)
	}
}

// choose joins from one to most of the operands. A suite that has all the targets of an n-wise part
// also has every smaller product that a test can hold.
func (x *expansion) choose(operands []goal.Expr, most int, tests []testWord, then next) {
	for i, operand := range operands {
		if most == 1 {
			x.expand(operand, tests, then)
			continue
		}
		x.expand(operand, tests, func(tests []testWord) {
			x.shortfalls++
			then(tests)
			x.shortfalls--
			x.choose(operands[i+1:], most-1, tests, then)
		})
	}
}

func (x *expansion) with(leaf *tree.Node, tests []testWord, then next) {
	index := x.search.index
	for _, other := range x.tuple {
		if index.Parent(other.ID) == index.Parent(leaf.ID) {
			if other == leaf {
				then(tests)
			}
			return
		}
	}
	depth := len(x.tuple)
	if depth == len(x.buffers) {
		x.buffers = append(x.buffers, nil)
	}
	x.buffers[depth] = intersect(x.buffers[depth][:0], tests, x.holding[leaf.ID])
	if x.err == nil && (x.complete || len(x.buffers[depth]) > 0) {
		x.tuple = append(x.tuple, leaf)
		then(x.buffers[depth])
		x.tuple = x.tuple[:depth]
	}
}

func (x *expansion) check(tests []testWord) {
	hasBadInput := slices.ContainsFunc(x.tuple, x.isBadInput)
	covers := func(t testWord) bool { return hasBadInput || t.bits&x.clean[t.at].bits != 0 }
	last := len(x.tuple) - 1
	switch {
	case x.err != nil:
	case !slices.ContainsFunc(tests, covers):
		x.err = x.checkUncovered(x.tuple[:last], x.tuple[last])
	case x.shortfalls == 0 && !x.isCounted(x.tuple[:last], x.tuple[last]):
		var key uint64
		for _, leaf := range x.tuple {
			key += x.keys[leaf.ID]
		}
		x.found = append(x.found, key)
		x.err = x.ctx.Err()
	}
}
