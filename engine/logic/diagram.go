package logic

import "math"

// node is where a node starts in a table, after its children: with its level, and then a child for each kind of value.
type node int32

// The nodes in which every path ends.
const (
	failure node = iota
	success
)

// endLevel is the level of failure and success.
const endLevel = math.MaxInt32

// diagram is a reduced, ordered decision diagram. Each level has one column. A row is a path from the root,
// and is valid if that ends in success. Every node but failure has such a path.
type diagram struct {
	table  []node
	root   node
	levels []level
	// absent has, by the number of a node, kinds of values that none of its paths to success has.
	// They save a walk from going to the end to find that out.
	absent []kindSet
	// firstBit is by level: the bit of its first kind in a [kindSet].
	firstBit []int
}

// number is different for all nodes but the two ends, as each takes three places of the table or more.
func (n node) number() int { return int(n) / 3 }

// kindSet has room for the kinds of the deepest levels only.
type kindSet [2]uint64

func (s *kindSet) add(bit int) {
	if bit < 64*len(s) {
		s[bit/64] |= 1 << (bit % 64)
	}
}

func (d *diagram) findAbsent() {
	d.firstBit = make([]int, len(d.levels))
	for at := len(d.levels) - 2; at >= 0; at-- {
		d.firstBit[at] = d.firstBit[at+1] + len(d.levels[at+1].first)
	}
	d.absent = make([]kindSet, node(len(d.table)).number())
	for n := success + 1; int(n) < len(d.table); n += 1 + node(len(d.childrenOf(n))) {
		common, own := kindSet{math.MaxUint64, math.MaxUint64}, kindSet{}
		for kind, child := range d.childrenOf(n) {
			switch child {
			case failure:
				own.add(d.firstBit[d.table[n]] + kind)
			case success:
				common = kindSet{}
			default:
				common[0] &= d.absent[child.number()][0]
				common[1] &= d.absent[child.number()][1]
			}
		}
		d.absent[n.number()] = kindSet{common[0] | own[0], common[1] | own[1]}
	}
}

type level struct {
	column Column
	*kinds
}

// What the work of a walk counts as, in steps.
const (
	stepsPerLevel = 2
	stepsPerNode  = 3
)

// walker looks for paths in a diagram. It belongs to one goroutine.
type walker struct {
	*diagram
	placeOf []int
	given   []node  // by level: the kind of the value, or anyKind
	deepest node    // level at which the row has a value
	wanted  kindSet // all that are given
	// triedIn is by the number of a node, and has the number of the last question for which it was tried.
	triedIn  []uint32
	question uint32
	visits   int
}

const anyKind = -1

func (d *diagram) newWalker(f *Formula) *walker {
	return &walker{
		diagram: d, placeOf: f.placeOf, given: make([]node, len(d.levels)), triedIn: make([]uint32, len(d.absent)),
	}
}

func (w *walker) canFinish(row []Value, _ int) (answer Truth, steps int) {
	w.deepest, w.wanted = -1, kindSet{}
	for at, l := range w.levels {
		v := row[l.column]
		if v != Free {
			w.deepest = node(at)
		} else if v = l.safest; v == Free {
			w.given[at] = anyKind
			continue
		}
		kind := l.of[w.placeOf[v]]
		w.given[at] = node(kind)
		w.wanted.add(w.firstBit[at] + kind)
	}
	w.question++
	if w.question == 0 {
		clear(w.triedIn)
		w.question++
	}
	w.visits = 0
	answer = truthOf(w.leadsToSuccess(w.root))
	return answer, stepsPerLevel*len(w.levels) + stepsPerNode*w.visits
}

func (w *walker) leadsToSuccess(n node) bool {
	table := w.table
	for {
		w.visits++
		at := table[n]
		if at > w.deepest {
			return n != failure
		}
		if kind := w.given[at]; kind != anyKind {
			n = table[n+1+kind]
			continue
		}
		absent := &w.absent[n.number()]
		if absent[0]&w.wanted[0]|absent[1]&w.wanted[1] != 0 || w.triedIn[n.number()] == w.question {
			return false
		}
		w.triedIn[n.number()] = w.question
		for _, child := range table[n+1:][:len(w.levels[at].first)] {
			if child != failure && w.leadsToSuccess(child) {
				return true
			}
		}
		return false
	}
}
