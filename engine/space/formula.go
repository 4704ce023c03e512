package space

import (
	"context"
	"sync"

	"github.com/go-air/gini/logic"
	"github.com/go-air/gini/z"

	"espalier/tree"
	"espalier/tree/rule"
)

// formula is a circuit over some columns, with one input for each of their values.
// It assumes that each column holds exactly one value.
type formula struct {
	space   *Space
	circuit *logic.C
	columns []Column
	inputs  map[Value]z.Lit
	outputs map[tree.NodeID]z.Lit // by class, in the formula of an [OutputSolver] or a [Circuit]
	// previous stands for a condition on the state before, in the formula of a [Circuit].
	previous func(rule.Expr) z.Lit

	// structure holds when refinements are respected and at most one class is invalid.
	structure z.Lit
	rules     []encodedRule
	valid     z.Lit // structure and all rules
	clean     z.Lit // no class is invalid

	counts    map[z.Var]*countGate
	checks    []check // read them through tracedChecks
	traceOnce sync.Once
}

type encodedRule struct {
	*tree.Rule
	holds z.Lit
}

func newFormula(ctx context.Context, s *Space, columns []Column, constraints []constraint) (*formula, error) {
	f := &formula{space: s, circuit: logic.NewC(), columns: columns, inputs: map[Value]z.Lit{}}
	f.counts = map[z.Var]*countGate{}
	for _, c := range columns {
		for _, v := range s.Values(c) {
			f.inputs[v] = f.circuit.Lit()
		}
	}
	f.encodeBadInputs()
	for _, t := range constraints {
		for _, other := range t.together {
			agree := f.circuit.Xor(f.chosen(t.together[0]), f.chosen(other)).Not()
			f.structure = f.circuit.And(f.structure, agree)
			f.checks = append(f.checks, check{holds: agree})
		}
	}
	f.valid = f.structure
	for _, t := range constraints {
		if t.rule == nil {
			continue
		}
		holds, err := f.encode(ctx, t.rule.Expr, t.rule.Position)
		if err != nil {
			return nil, err
		}
		f.rules = append(f.rules, encodedRule{t.rule, holds})
		f.checks = append(f.checks, check{holds: holds})
		f.valid = f.circuit.And(f.valid, holds)
	}
	return f, nil
}

// encode adds a condition to the circuit.
func (f *formula) encode(ctx context.Context, condition rule.Expr, place tree.Position) (z.Lit, error) {
	e := encoder{ctx: ctx, formula: f}
	holds := e.condition(condition)
	if ctx.Err() == nil && e.combinations > maxCombinations {
		return holds, place.Problemf(
			"this rule calculates with more than %d combinations of numbers; use fewer classes in it, or split it",
			maxCombinations)
	}
	return holds, ctx.Err()
}

func (f *formula) encodeBadInputs() {
	f.clean = f.circuit.T
	f.structure = f.circuit.T
	seen := map[tree.NodeID]bool{}
	for _, c := range f.columns {
		for _, leaf := range f.space.Leaves(c) {
			if badInput := f.space.cells[leaf].badInput; badInput != 0 && !seen[badInput] {
				seen[badInput] = true
				chosen := f.chosen(badInput)
				f.structure = f.circuit.And(f.structure, f.circuit.Implies(chosen, f.clean))
				f.clean = f.circuit.And(f.clean, chosen.Not())
			}
		}
	}
}

// chosen holds when a class is chosen, or a classification applies.
func (f *formula) chosen(node tree.NodeID) z.Lit {
	if holds, isOutput := f.outputs[node]; isOutput {
		return holds
	}
	either := f.circuit.F
	for _, v := range f.space.members[node] {
		either = f.circuit.Or(either, f.inputs[v])
	}
	return either
}

// encoder adds one rule to a formula.
type encoder struct {
	*formula
	ctx          context.Context
	combinations int // of operands, so far
}

func (e *encoder) condition(expr rule.Expr) z.Lit {
	c := e.circuit
	switch expr := expr.(type) {
	case rule.Chosen:
		either := c.F
		for _, class := range expr.Classes {
			either = c.Or(either, e.chosen(class))
		}
		return either
	case rule.Previous:
		return e.previous(expr.Expr)
	case rule.Not:
		return e.condition(expr.Expr).Not()
	case rule.If:
		return c.Choice(e.condition(expr.Cond), e.condition(expr.Then), e.condition(expr.Else))
	case rule.Logic:
		result, join := c.F, c.Xor
		switch expr.Op {
		case rule.And:
			result, join = c.T, c.And
		case rule.Or:
			join = c.Or
		}
		for _, term := range expr.Terms {
			result = join(result, e.condition(term))
		}
		return result
	case rule.Compare:
		return e.compare(expr)
	}
	return c.F
}
