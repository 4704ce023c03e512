package space

import (
	"maps"
	"math/big"
	"slices"

	"espalier/engine/logic"
	"espalier/tree/rule"
)

// maxCombinations bounds the pairs of operands that the arithmetic of one rule may have.
const maxCombinations = 1_000_000

// digitsPerCombination makes a result of very many digits count as several.
const digitsPerCombination = 50

// outcome is a value that a term may have, and the condition under which it has it.
type outcome struct {
	value rule.Value
	when  logic.Condition
}

// operand is a term whose values are listed. Where it exists, exactly one outcome holds, and elsewhere none.
type operand struct {
	outcomes []outcome
	exists   logic.Condition
}

// sum is operands that are added up. Its totals are listed only where an operator needs them.
type sum []operand

func constant(v rule.Value) operand { return operand{[]outcome{{v, logic.True}}, logic.True} }

func isNumber(v rule.Value) bool { return v.Number != nil }

// sumOf is told how many values, at least, each of the term's will be combined with.
func (e *encoder) sumOf(term rule.Term, partners int) sum {
	switch term := term.(type) {
	case rule.Value:
		return sum{constant(term)}
	case rule.Choice:
		var outcomes []outcome
		for _, class := range slices.Sorted(maps.Keys(term.Values)) {
			outcomes = append(outcomes, outcome{term.Values[class], e.chosen(class)})
		}
		return sum{{outcomes, e.anyOf(outcomes)}}
	case rule.Count:
		total := sum{constant(rule.WholeNumber(0))}
		for _, condition := range term.Conditions {
			holds := e.condition(condition)
			outcomes := []outcome{{rule.WholeNumber(0), holds.Not()}, {rule.WholeNumber(1), holds}}
			total = append(total, operand{outcomes, logic.True})
		}
		return total
	case rule.Arithmetic:
		return e.apply(term, partners)
	}
	return nil
}

func (e *encoder) apply(term rule.Arithmetic, partners int) sum {
	if term.Op == rule.Plus || term.Op == rule.Minus {
		return e.add(term.Op, e.sumOf(term.Left, 0), e.sumOf(term.Right, 0))
	}
	choice, _ := term.Right.(rule.Choice)
	left, right := e.sumOf(term.Left, len(choice.Values)), e.sumOf(term.Right, 0)
	if term.Op == rule.Times && len(right) > len(left) {
		left, right = right, left
	}
	factor := e.listed(right)
	switch term.Op {
	case rule.Remainder:
		return sum{e.remainder(left, factor)}
	case rule.Quotient:
		left = sum{e.listed(left)}
	}
	var results sum
	for _, o := range left {
		results = append(results, e.calculate(term.Op, o, factor, partners))
	}
	return results
}

func (e *encoder) add(op rule.Operator, left, right sum) sum {
	if len(left) == 1 {
		left = sum{e.only(left[0], isNumber)}
	}
	for _, o := range right {
		left = append(slices.Clip(left), e.calculate(op, constant(rule.WholeNumber(0)), o, 0))
	}
	return left
}

// listed works with distinct totals, which are far fewer than the combinations of the operands.
func (e *encoder) listed(s sum) operand {
	total := s[0]
	for i, o := range s[1:] {
		partners := 0
		if i+2 < len(s) {
			partners = len(s[i+2].outcomes)
		}
		total = e.calculate(rule.Plus, total, o, partners)
	}
	return total
}

// remainder keeps the totals small by dividing after each addition, where that gives the same result.
func (e *encoder) remainder(dividend sum, divisor operand) operand {
	isNegative := func(o outcome) bool { return isNumber(o.value) && o.value.Number.Sign() < 0 }
	if slices.ContainsFunc(dividend, func(o operand) bool { return slices.ContainsFunc(o.outcomes, isNegative) }) ||
		len(divisor.outcomes) > 1 {
		return e.calculate(rule.Remainder, e.listed(dividend), divisor, 0)
	}
	rest := constant(rule.WholeNumber(0))
	for _, o := range dividend {
		rest = e.calculate(rule.Remainder, e.calculate(rule.Plus, rest, o, 0), divisor, 0)
	}
	return rest
}

func (e *encoder) calculate(op rule.Operator, left, right operand, partners int) operand {
	left = e.only(left, isNumber)
	right = e.only(right, func(v rule.Value) bool {
		_, ok := op.Apply(rule.WholeNumber(0), v)
		return ok
	})
	e.combinations += len(left.outcomes) * len(right.outcomes)
	var values []rule.Value
	var ways [][]logic.Condition // to each value
	at := map[string]int{}
	for _, l := range left.outcomes {
		for _, r := range right.outcomes {
			if expected := e.combinations + len(values)*partners; expected > maxCombinations || e.ctx.Err() != nil {
				e.combinations = expected
				return operand{exists: logic.False}
			}
			both := e.And(l.when, r.when)
			if both == logic.False {
				continue
			}
			value, _ := op.Apply(l.value, r.value)
			key := value.Key()
			e.combinations += len(key) / digitsPerCombination
			if _, isKnown := at[key]; !isKnown {
				at[key] = len(values)
				values, ways = append(values, value), append(ways, nil)
			}
			ways[at[key]] = append(ways[at[key]], both)
		}
	}
	result := operand{exists: e.And(left.exists, right.exists)}
	for i, value := range values {
		result.outcomes = append(result.outcomes, outcome{value, e.Or(ways[i]...)})
	}
	return result
}

// only returns an operand that has no value where another's does not fit.
func (e *encoder) only(o operand, fits func(rule.Value) bool) operand {
	var kept, dropped []outcome
	for _, each := range o.outcomes {
		if fits(each.value) {
			kept = append(kept, each)
		} else {
			dropped = append(dropped, each)
		}
	}
	return operand{kept, e.And(o.exists, e.anyOf(dropped).Not())}
}

func (e *encoder) anyOf(outcomes []outcome) logic.Condition {
	conditions := make([]logic.Condition, len(outcomes))
	for i, o := range outcomes {
		conditions[i] = o.when
	}
	return e.Or(conditions...)
}

// term returns the operand as a part of a sum. Where it does not exist, any amount will do.
func (o operand) term(amountOf func(rule.Value) int64) logic.Term {
	term := logic.Term{{When: o.exists.Not()}}
	for _, each := range o.outcomes {
		term = append(term, logic.Addend{When: each.when, Amount: amountOf(each.value)})
		term[0].Amount = term[1].Amount
	}
	return term
}

// wholeAmounts multiplies all numbers of a sum by their common denominator. It is false if they become too large.
func wholeAmounts(s sum) ([]logic.Term, bool) {
	limit := big.NewRat(logic.MaxTotal, 1)
	scale, total := big.NewRat(1, 1), new(big.Rat)
	for _, o := range s {
		largest := new(big.Rat)
		for _, each := range o.outcomes {
			scale.Mul(scale, new(big.Rat).SetInt(new(big.Rat).Mul(scale, each.value.Number).Denom()))
			if scale.Cmp(limit) > 0 {
				return nil, false
			}
			if size := new(big.Rat).Abs(each.value.Number); size.Cmp(largest) > 0 {
				largest = size
			}
		}
		total.Add(total, largest)
	}
	if total.Mul(total, scale).Cmp(limit) > 0 {
		return nil, false
	}
	whole := func(v rule.Value) int64 { return new(big.Rat).Mul(v.Number, scale).Num().Int64() }
	var terms []logic.Term
	for _, o := range s {
		terms = append(terms, o.term(whole))
	}
	return terms, true
}
