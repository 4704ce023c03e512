package logic

import "math"

// node is where a node of a diagram starts in its table: with its level, and then a child for each kind of value.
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
	given   []node // by level: the kind of the value, or anyKind
	deepest node   // level at which the row has a value
	// triedIn is by node, and has the number of the last question for which it was tried.
	triedIn  []uint32
	question uint32
	visits   int
}

const anyKind = -1

func (d *diagram) newWalker(f *Formula) *walker {
	return &walker{
		diagram: d, placeOf: f.placeOf, given: make([]node, len(d.levels)), triedIn: make([]uint32, len(d.table)),
	}
}

func (w *walker) canFinish(row []Value) (answer Truth, steps int) {
	w.deepest = -1
	for at, l := range w.levels {
		v := row[l.column]
		if v != Free {
			w.deepest = node(at)
		} else if v = l.safest; v == Free {
			w.given[at] = anyKind
			continue
		}
		w.given[at] = node(l.of[w.placeOf[v]])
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
		if w.triedIn[n] == w.question {
			return false
		}
		w.triedIn[n] = w.question
		for _, child := range table[n+1:][:len(w.levels[at].first)] {
			if child != failure && w.leadsToSuccess(child) {
				return true
			}
		}
		return false
	}
}
