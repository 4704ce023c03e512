package space

import (
	"context"
	"slices"

	"espalier/engine/logic"
	"espalier/tree"
	"espalier/tree/rule"
)

// gates is what a rule is made of. The methods are those of a [logic.Formula].
type gates interface {
	And(conditions ...logic.Condition) logic.Condition
	Or(conditions ...logic.Condition) logic.Condition
	Between(terms []logic.Term, least, most int64) logic.Condition
}

// encoder turns one rule into gates.
type encoder struct {
	gates
	ctx    context.Context
	chosen func(class tree.NodeID) logic.Condition
	// previous stands for a condition on the state before. Only a [Circuit] has one.
	previous     func(rule.Expr) logic.Condition
	combinations int // of operands, so far
}

func (e *encoder) encode(r tree.Rule) (logic.Condition, error) {
	holds := e.condition(r.Expr)
	if e.ctx.Err() == nil && e.combinations > maxCombinations {
		return holds, r.Position.Problemf(
			"this rule calculates with more than %d combinations of numbers; use fewer classes in it, or split it",
			maxCombinations)
	}
	return holds, e.ctx.Err()
}

func (e *encoder) condition(expr rule.Expr) logic.Condition {
	switch expr := expr.(type) {
	case rule.Chosen:
		var classes []logic.Condition
		for _, class := range expr.Classes {
			classes = append(classes, e.chosen(class))
		}
		return e.Or(classes...)
	case rule.Previous:
		return e.previous(expr.Expr)
	case rule.Not:
		return e.condition(expr.Expr).Not()
	case rule.If:
		return e.choice(e.condition(expr.Cond), e.condition(expr.Then), e.condition(expr.Else))
	case rule.Logic:
		return e.join(expr)
	case rule.Compare:
		return e.compare(expr)
	}
	return logic.False
}

func (e *encoder) choice(condition, then, otherwise logic.Condition) logic.Condition {
	return e.And(e.Or(condition.Not(), then), e.Or(condition, otherwise))
}

func (e *encoder) join(expr rule.Logic) logic.Condition {
	var terms []logic.Condition
	for _, term := range expr.Terms {
		terms = append(terms, e.condition(term))
	}
	switch expr.Op {
	case rule.And:
		return e.And(terms...)
	case rule.Or:
		return e.Or(terms...)
	}
	odd := logic.False
	for _, term := range terms {
		odd = e.choice(term, odd.Not(), odd)
	}
	return odd
}

// compare makes every comparison a sum: of the numbers if they are not too long, or else of the values' ranks.
func (e *encoder) compare(comparison rule.Compare) logic.Condition {
	left, right := e.sumOf(comparison.Left, 0), e.sumOf(comparison.Right, 0)
	if len(left)+len(right) > 2 {
		difference := e.add(rule.Minus, left, right)
		if terms, fits := wholeAmounts(difference); fits {
			return e.compareWithZero(comparison.Op, difference, terms)
		}
	}
	sides := []operand{e.listed(left), e.listed(right)}
	if comparison.Op != rule.Equal {
		sides = []operand{e.only(sides[0], comparison.Orders), e.only(sides[1], comparison.Orders)}
	}
	rank := ranksOf(comparison, slices.Concat(sides[0].outcomes, sides[1].outcomes))
	terms := []logic.Term{sides[0].term(rank), sides[1].term(func(v rule.Value) int64 { return -rank(v) })}
	return e.compareWithZero(comparison.Op, sides, terms)
}

// compareWithZero fails where one of the operands has no value.
func (e *encoder) compareWithZero(op rule.Relation, operands []operand, terms []logic.Term) logic.Condition {
	var least, most int64
	if op != rule.Equal {
		least = -logic.MaxTotal
	}
	if op == rule.Less {
		most = -1
	}
	conditions := []logic.Condition{e.Between(terms, least, most)}
	for _, o := range operands {
		conditions = append(conditions, o.exists)
	}
	return e.And(conditions...)
}

// ranksOf numbers the values of some outcomes so that a comparison can be made with the numbers instead.
func ranksOf(comparison rule.Compare, outcomes []outcome) func(rule.Value) int64 {
	key := rule.Value.Key
	if comparison.Op != rule.Equal {
		slices.SortFunc(outcomes, func(a, b outcome) int { return comparison.Order(a.value, b.value) })
		if comparison.Alphabetical {
			key = func(v rule.Value) string { return v.Text }
		}
	}
	ranks := map[string]int64{}
	for _, o := range outcomes {
		if _, isKnown := ranks[key(o.value)]; !isKnown {
			ranks[key(o.value)] = int64(len(ranks))
		}
	}
	return func(v rule.Value) int64 { return ranks[key(v)] }
}
