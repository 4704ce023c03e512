// Package logic decides conditions on rows, in which each column holds one of its values.
// It knows nothing of trees.
//
// A [Formula] holds the conditions. A [Group] has those that must all hold, and its [Decider] says
// whether a row can be finished: by a decision diagram, or by a solver where that would be too large.
// A [Prover] is for questions whose conditions change.
package logic

import (
	"encoding/binary"
	"math"
	"slices"

	"espalier/internal/bitset"
)

// Value is what a cell of a row holds. Each value belongs to one column.
type Value uint16

// Free marks a cell that is still undecided.
const Free Value = math.MaxUint16

// Column numbers the cells of a row.
type Column int

// Condition is a gate of a formula, or its negation.
type Condition int32

// The conditions that every formula has.
const (
	True Condition = iota
	False
)

// Not negates a condition.
func (c Condition) Not() Condition { return c ^ 1 }

func (c Condition) isNegated() bool { return c&1 != 0 }

func (c Condition) positive() Condition { return c &^ 1 }

type gateKind uint8

const (
	constantGate gateKind = iota
	memberGate            // a column holds one of some values
	andGate
	sumGate
)

type gate struct {
	kind   gateKind
	column Column
	// places has the values of a member gate, by their place in the column. It never has the first.
	places bitset.Set
	// inputs is what an and-gate joins, or the conditions of a sum's terms that lie in no single column.
	inputs []Condition
	sum    *sum
}

// Formula is a circuit of conditions. Goroutines may share it once nothing more is added.
type Formula struct {
	values   [][]Value // by column
	columnOf []Column  // by value
	placeOf  []int     // by value
	gates    []gate    // each after its inputs
	known    map[string]Condition
}

// NewFormula returns a formula over columns that may hold these values, all of which are below count.
func NewFormula(values [][]Value, count int) *Formula {
	f := &Formula{
		values: values, columnOf: make([]Column, count), placeOf: make([]int, count),
		gates: []gate{{}}, known: map[string]Condition{},
	}
	for c, column := range values {
		for place, v := range column {
			f.columnOf[v], f.placeOf[v] = Column(c), place
		}
	}
	return f
}

func (f *Formula) gateOf(c Condition) *gate { return &f.gates[c>>1] }

// add returns the gate that is known by a key, or else a new one.
func (f *Formula) add(g gate, key []byte) Condition {
	key = append(key, byte(g.kind))
	c, isKnown := f.known[string(key)]
	if !isKnown {
		c = Condition(2 * len(f.gates))
		f.gates = append(f.gates, g)
		f.known[string(key)] = c
	}
	return c
}

// OneOf holds when the column of some values holds one of them.
func (f *Formula) OneOf(values ...Value) Condition {
	if len(values) == 0 {
		return False
	}
	column := f.columnOf[values[0]]
	places := bitset.New(len(f.values[column]))
	for _, v := range values {
		places.Add(f.placeOf[v])
	}
	return f.member(column, places)
}

// member takes places over.
func (f *Formula) member(column Column, places bitset.Set) Condition {
	if places.Has(0) {
		return f.member(column, f.otherPlaces(column, places)).Not()
	}
	if places.Count(0, len(f.values[column])) == 0 {
		return False
	}
	key := binary.AppendUvarint(nil, uint64(column))
	for _, word := range places {
		key = binary.AppendUvarint(key, word)
	}
	return f.add(gate{kind: memberGate, column: column, places: places}, key)
}

func (f *Formula) otherPlaces(column Column, places bitset.Set) bitset.Set {
	others := bitset.New(len(f.values[column]))
	others.AddRange(0, len(f.values[column]))
	for i, word := range places {
		others[i] &^= word
	}
	return others
}

// placesOf returns the places at which a member gate or its negation holds. They must not be changed.
func (f *Formula) placesOf(member Condition) bitset.Set {
	g := f.gateOf(member)
	if member.isNegated() {
		return f.otherPlaces(g.column, g.places)
	}
	return g.places
}

// mostMergedInputs keeps a long chain of gates from being copied into each of its links.
const mostMergedInputs = 8

// And holds when all the conditions do. Those on one column become one.
func (f *Formula) And(conditions ...Condition) Condition {
	var inputs []Condition
	for _, c := range conditions {
		if g := f.gateOf(c); g.kind == andGate && !c.isNegated() && len(g.inputs) <= mostMergedInputs {
			inputs = append(inputs, g.inputs...)
		} else {
			inputs = append(inputs, c)
		}
	}
	inputs = slices.DeleteFunc(f.mergeMembers(inputs), func(c Condition) bool { return c == True })
	slices.Sort(inputs)
	inputs = slices.Compact(inputs)
	var key []byte
	for i, c := range inputs {
		if c == False || i > 0 && inputs[i-1] == c.Not() {
			return False
		}
		key = binary.AppendUvarint(key, uint64(c))
	}
	switch len(inputs) {
	case 0:
		return True
	case 1:
		return inputs[0]
	}
	return f.add(gate{kind: andGate, inputs: inputs}, key)
}

func (f *Formula) mergeMembers(inputs []Condition) []Condition {
	var merged []Condition
	byColumn := map[Column][]Condition{}
	var columns []Column
	for _, c := range inputs {
		g := f.gateOf(c)
		if g.kind != memberGate {
			merged = append(merged, c)
			continue
		}
		if byColumn[g.column] == nil {
			columns = append(columns, g.column)
		}
		byColumn[g.column] = append(byColumn[g.column], c)
	}
	for _, column := range columns {
		common := slices.Clone(f.placesOf(byColumn[column][0]))
		for _, member := range byColumn[column][1:] {
			intersect(common, f.placesOf(member))
		}
		merged = append(merged, f.member(column, common))
	}
	return merged
}

func intersect(set, other bitset.Set) {
	for i, word := range other {
		set[i] &= word
	}
}

// Or holds when any of the conditions does.
func (f *Formula) Or(conditions ...Condition) Condition { return f.And(negated(conditions)...).Not() }

func negated(conditions []Condition) []Condition {
	negations := make([]Condition, len(conditions))
	for i, c := range conditions {
		negations[i] = c.Not()
	}
	return negations
}

// Xor holds when exactly one of two conditions does.
func (f *Formula) Xor(a, b Condition) Condition { return f.And(f.Or(a, b), f.And(a, b).Not()) }

// gatesOf lists the gates that some conditions read, each after its inputs.
func (f *Formula) gatesOf(conditions ...Condition) []Condition {
	var gates []Condition
	seen := map[Condition]bool{True: true}
	for open := slices.Clone(conditions); len(open) > 0; {
		c := open[len(open)-1].positive()
		open = open[:len(open)-1]
		if !seen[c] {
			seen[c] = true
			gates = append(gates, c)
			open = append(open, f.gateOf(c).inputs...)
		}
	}
	slices.Sort(gates)
	return gates
}

func (f *Formula) newRow() []Value { return slices.Repeat([]Value{Free}, len(f.values)) }
