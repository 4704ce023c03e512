package space

import (
	"maps"
	"slices"
	"sort"

	"github.com/go-air/gini/z"

	"espalier/tree/rule"
)

// maxCombinations bounds the pairs of operands that the arithmetic of one rule may have.
const maxCombinations = 1_000_000

// digitsPerCombination makes a result of very many digits count as several.
const digitsPerCombination = 50

// outcome is a value that a term may have, and the condition under which it has it.
// Working with distinct values keeps a + b + c + … from growing with the product of the sizes.
type outcome struct {
	value rule.Value
	when  z.Lit
}

// outcomes is told how many values, at least, each of these will be combined with.
func (e *encoder) outcomes(term rule.Term, partners int) []outcome {
	switch term := term.(type) {
	case rule.Value:
		return []outcome{{term, e.circuit.T}}
	case rule.Choice:
		var all []outcome
		for _, class := range slices.Sorted(maps.Keys(term.Values)) {
			all = append(all, outcome{term.Values[class], e.chosen(class)})
		}
		return all
	case rule.Count:
		return e.newCounter(term).outcomes()
	case rule.Arithmetic:
		right, _ := term.Right.(rule.Choice)
		left := e.outcomes(term.Left, max(len(right.Values), 1))
		return e.calculate(term.Op, left, e.outcomes(term.Right, len(left)), partners)
	}
	return nil
}

func (e *encoder) calculate(op rule.Operator, left, right []outcome, partners int) []outcome {
	e.combinations += len(left) * len(right)
	if e.combinations > maxCombinations {
		return nil
	}
	var results []outcome
	at := map[string]int{}
	for _, l := range left {
		if expected := e.combinations + len(results)*partners; expected > maxCombinations || e.ctx.Err() != nil {
			e.combinations = expected
			return nil
		}
		for _, r := range right {
			value, ok := op.Apply(l.value, r.value)
			if !ok {
				continue
			}
			both := e.circuit.And(l.when, r.when)
			key := value.Key()
			e.combinations += len(key) / digitsPerCombination
			if e.combinations > maxCombinations {
				return nil
			}
			if i, seen := at[key]; seen {
				results[i].when = e.circuit.Or(results[i].when, both)
			} else {
				at[key] = len(results)
				results = append(results, outcome{value, both})
			}
		}
	}
	return results
}

func (e *encoder) compare(comparison rule.Compare) z.Lit {
	if holds, ok := e.compareSum(comparison); ok {
		return holds
	}
	left := e.outcomes(comparison.Left, 0)
	right := e.outcomes(comparison.Right, 0)
	partners := e.equalTo(right)
	if comparison.Op != rule.Equal {
		partners = e.above(comparison, right)
	}
	either := e.circuit.F
	for _, l := range left {
		either = e.circuit.Or(either, e.circuit.And(l.when, partners(l.value)))
	}
	return either
}

// equalTo returns a function that says when the right side equals a value.
func (e *encoder) equalTo(right []outcome) func(rule.Value) z.Lit {
	byKey := map[string][]z.Lit{}
	for _, r := range right {
		byKey[r.value.Key()] = append(byKey[r.value.Key()], r.when)
	}
	return func(v rule.Value) z.Lit { return e.circuit.Ors(byKey[v.Key()]...) }
}

// above returns a function that says when an ordering holds between a value and the right side.
func (e *encoder) above(comparison rule.Compare, right []outcome) func(rule.Value) z.Lit {
	right = slices.DeleteFunc(right, func(r outcome) bool { return !comparison.Orders(r.value) })
	slices.SortStableFunc(right, func(a, b outcome) int { return comparison.Order(a.value, b.value) })
	from := slices.Repeat([]z.Lit{e.circuit.F}, len(right)+1) // from[i]: one of right[i:]
	for i, r := range slices.Backward(right) {
		from[i] = e.circuit.Or(from[i+1], r.when)
	}
	return func(v rule.Value) z.Lit {
		return from[sort.Search(len(right), func(i int) bool { return comparison.Holds(v, right[i].value) })]
	}
}
