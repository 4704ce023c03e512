package pict

import (
	"espalier/tree"
	"espalier/tree/rule"
)

// sides is a condition and its opposite. PICT multiplies out the opposite of what a constraint
// requires, so each is built as an AND of ORs where there is a choice.
type sides struct{ holds, fails *formula }

func (s sides) not() sides { return sides{s.fails, s.holds} }

func (s sides) and(other sides) sides {
	return sides{and(s.holds, other.holds), or(s.fails, other.fails)}
}

func choose(cond, then, otherwise sides) sides {
	side := func(then, otherwise *formula) *formula {
		if then == never {
			return and(cond.fails, otherwise)
		}
		if otherwise == never {
			return and(cond.holds, then)
		}
		return and(or(cond.fails, then), or(cond.holds, otherwise))
	}
	return sides{side(then.holds, otherwise.holds), side(then.fails, otherwise.fails)}
}

// converter turns the expression of one rule into formulas.
type converter struct {
	parameters map[tree.NodeID]*parameter
	outputs    map[tree.NodeID]taken
	calculated int
}

func (c *converter) convert(e rule.Expr) sides {
	switch e := e.(type) {
	case rule.Chosen:
		if output, isOutput := c.outputs[e.Classification]; isOutput {
			return output.among(e.Classes)
		}
		p := c.parameters[e.Classification]
		if p == nil { // it has no classes
			return sides{never, always}
		}
		return p.among(e.Classes)
	case rule.Not:
		return c.convert(e.Expr).not()
	case rule.If:
		return choose(c.convert(e.Cond), c.convert(e.Then), c.convert(e.Else))
	case rule.Compare:
		if count, found := firstCount(e.Left, e.Right); found {
			return c.expandCount(e, count)
		}
		return c.expand(e, map[string]sides{})
	case rule.Logic:
		return c.convertLogic(e)
	}
	return sides{always, never}
}

func (c *converter) convertLogic(e rule.Logic) sides {
	if e.Op == rule.Xor {
		return c.parity(xorTerms(nil, e))
	}
	var holds, fails []*formula
	for _, term := range e.Terms {
		converted := c.convert(term)
		holds = append(holds, converted.holds)
		fails = append(fails, converted.fails)
	}
	return sides{junction(e.Op == rule.And, holds), junction(e.Op != rule.And, fails)}
}

// xorTerms lists the terms of a chain of XOR and <=>.
func xorTerms(terms []rule.Expr, e rule.Expr) []rule.Expr {
	inner := e
	not, negated := e.(rule.Not)
	if negated {
		inner = not.Expr
	}
	chain, ok := inner.(rule.Logic)
	if !ok || chain.Op != rule.Xor {
		return append(terms, e)
	}
	for _, term := range chain.Terms {
		terms = xorTerms(terms, term)
	}
	if negated {
		terms[len(terms)-1] = rule.Not{Expr: terms[len(terms)-1]}
	}
	return terms
}

// parity splits in the middle, so that the text grows with the square of the terms and not twofold with each.
func (c *converter) parity(terms []rule.Expr) sides {
	if len(terms) == 1 {
		return c.convert(terms[0])
	}
	right := c.parity(terms[len(terms)/2:])
	return choose(c.parity(terms[:len(terms)/2]), right.not(), right)
}
