package logic

import (
	"slices"
	"sync"

	"espalier/internal/bitset"
)

// Group is some constraints that must all hold. Goroutines may share it.
type Group struct {
	formula       *Formula
	columns       []Column
	constraints   []*Constraint
	constraintsOn map[Column][]*Constraint
	// kinds is by the column's place in columns.
	kinds []kinds
	// attempts lists the diagrams to try, and none needs less work than the one before.
	attempts []attempt
}

// kinds sorts the values of a column into those that no constraint tells apart.
type kinds struct {
	of    []int   // by place
	first []Value // by kind
	// safest is a value that suits every constraint at least as well as any other does, or Free.
	safest Value
}

// attempt is a diagram that is built on first use.
type attempt struct {
	work    int
	isPlain bool // in its order
	// build returns nil if the work is not enough.
	build func() *diagram
}

func (g *Group) newAttempt(work int, isPlain bool) attempt {
	order := g.narrowOrder
	if isPlain {
		order = g.plainOrder
	}
	return attempt{work, isPlain, sync.OnceValue(func() *diagram { return newDiagram(g, order(), work) })}
}

// NewGroup returns the group of some constraints, which read no other than the given columns.
func (f *Formula) NewGroup(columns []Column, constraints []*Constraint) *Group {
	g := &Group{formula: f, columns: columns, constraints: constraints, constraintsOn: map[Column][]*Constraint{}}
	for _, c := range constraints {
		for _, column := range c.Columns {
			g.constraintsOn[column] = append(g.constraintsOn[column], c)
		}
	}
	g.findKinds()
	// The first takes about a millisecond, and the last half a second.
	g.attempts = []attempt{
		g.newAttempt(1<<16, false), g.newAttempt(1<<18, false), g.newAttempt(1<<19, true), g.newAttempt(1<<20, false),
		g.newAttempt(1<<21, true), g.newAttempt(1<<22, false), g.newAttempt(1<<24, false),
	}
	return g
}

// Alike returns the first value of v's column that the constraints treat exactly as they treat v.
func (g *Group) Alike(v Value) Value {
	at, _ := slices.BinarySearch(g.columns, g.formula.columnOf[v])
	return g.kinds[at].first[g.kinds[at].of[g.formula.placeOf[v]]]
}

func (g *Group) required() []Condition {
	conditions := make([]Condition, len(g.constraints))
	for i, c := range g.constraints {
		conditions[i] = c.Holds
	}
	return conditions
}

// columnUse collects what the gates make of one column.
type columnUse struct {
	kindOf []int      // by place
	safe   bitset.Set // of places
}

// split tells apart the places that have different marks, and numbers the kinds in their order.
func (u *columnUse) split(mark func(place int) int64) {
	numbers := map[[2]int64]int{}
	for place, kind := range u.kindOf {
		key := [2]int64{int64(kind), mark(place)}
		if _, isKnown := numbers[key]; !isKnown {
			numbers[key] = len(numbers)
		}
		u.kindOf[place] = numbers[key]
	}
}

func (g *Group) findKinds() {
	f := g.formula
	uses := map[Column]*columnUse{}
	for _, column := range g.columns {
		size := len(f.values[column])
		uses[column] = &columnUse{make([]int, size), f.otherPlaces(column, bitset.New(size))}
	}
	for _, out := range f.gatesOf(g.required()...) {
		f.gateOf(out).splitKinds(uses)
	}
	f.eachWish(g.required(), func(member Condition) {
		intersect(uses[f.gateOf(member).column].safe, f.placesOf(member))
	})
	for _, column := range g.columns {
		k := kinds{of: uses[column].kindOf, safest: Free}
		for place, v := range f.values[column] {
			if k.of[place] == len(k.first) {
				k.first = append(k.first, v)
				if uses[column].safe.Has(place) {
					k.safest = v
				}
			}
		}
		g.kinds = append(g.kinds, k)
	}
}

func (g *gate) splitKinds(uses map[Column]*columnUse) {
	switch g.kind {
	case memberGate:
		uses[g.column].split(func(place int) int64 { return int64(truthOf(g.places.Has(place))) })
	case sumGate:
		for _, t := range g.sum.terms {
			if t.amounts != nil {
				uses[t.column].split(func(place int) int64 { return t.amounts[place] })
			}
		}
	}
}

// eachWish visits member gates, or their negations, such that a change to a value
// at which all of them hold cannot make a required condition fail.
func (f *Formula) eachWish(required []Condition, visit func(member Condition)) {
	seen := map[Condition]bool{}
	for open := required; len(open) > 0; open = open[1:] {
		c := open[0]
		switch g := f.gateOf(c); {
		case seen[c]:
		case g.kind == memberGate:
			visit(c)
		case g.kind == sumGate:
			open = g.sum.appendWishes(open, c.isNegated())
		case c.isNegated():
			open = append(open, negated(g.inputs)...)
		default:
			open = append(open, g.inputs...)
		}
		seen[c] = true
	}
}

// appendWishes adds the lowest addends if a low total is of use, and the highest if a high one is.
func (s *sum) appendWishes(wishes []Condition, isNegated bool) []Condition {
	wantsLow, wantsHigh := s.most < s.highest, s.least > 0
	if isNegated {
		wantsLow, wantsHigh = wantsHigh, wantsLow
	}
	for _, t := range s.terms {
		last := len(t.addends) - 1
		for i, addend := range t.addends {
			if wantsLow && i == 0 || wantsHigh && i == last {
				wishes = append(wishes, addend.When)
			}
			// A term over several columns might otherwise move between two addends in the middle.
			if t.amounts == nil && (wantsLow && i > 0 || wantsHigh && i < last) {
				wishes = append(wishes, addend.When.Not())
			}
		}
	}
	return wishes
}
