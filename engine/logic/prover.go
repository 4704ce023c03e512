package logic

import (
	"context"
	"fmt"
	"slices"
)

const (
	// stepsBeforeDecider is how long a prover leaves a question to its solver: some milliseconds.
	stepsBeforeDecider = 1 << 22
	// mostDeciders bounds the memory of a prover.
	mostDeciders = 16
)

// Prover decides whether any conditions can hold together. It belongs to one goroutine.
// One solver serves all questions, but conditions that are hard for it get a [Decider] of their own.
type Prover struct {
	ctx      context.Context
	formula  *Formula
	required Condition
	solver   *solver
	patience int
	deciders map[string]*Decider // by their conditions

	// Of the last question, if a decider answered it: that decider, and the values that were asked for.
	decider *Decider
	row     []Value
}

// NewProver returns a prover in which a condition is required. Once ctx ends, it may say no wrongly.
func (f *Formula) NewProver(ctx context.Context, required Condition) *Prover {
	p := &Prover{
		ctx: ctx, formula: f, required: required, solver: f.newSolver(), patience: stepsBeforeDecider,
		deciders: map[string]*Decider{},
	}
	for column, values := range f.values {
		p.solver.addCell(Column(column), values)
	}
	p.solver.require(required)
	return p
}

// CanHold reports whether a row meets all the conditions.
func (p *Prover) CanHold(conditions ...Condition) bool {
	others := p.takeValues(conditions)
	key := fmt.Sprint(others)
	p.decider = p.deciders[key]
	if p.decider == nil {
		p.solver.asked = p.solver.encodeAll(conditions)
		if answer := p.solver.solve(p.ctx, p.patience); answer != Unknown || p.ctx.Err() != nil {
			return answer == Yes
		}
		if len(p.deciders) == mostDeciders {
			clear(p.deciders)
		}
		columns := make([]Column, len(p.row))
		for c := range columns {
			columns[c] = Column(c)
		}
		p.decider = p.formula.NewGroup(columns, p.formula.Constraints(others...)).NewDecider(p.ctx, new(int))
		p.deciders[key] = p.decider
	}
	return p.decider.CanFinish(p.row)
}

// takeValues writes the conditions that ask for a single value into the row, and returns all others that must hold.
func (p *Prover) takeValues(conditions []Condition) []Condition {
	f := p.formula
	p.row = f.newRow()
	others := []Condition{p.required}
	for _, c := range conditions {
		g := f.gateOf(c)
		if g.kind == memberGate && p.row[g.column] == Free {
			if places, values := f.placesOf(c), f.values[g.column]; places.Count(0, len(values)) == 1 {
				p.row[g.column] = values[places.Next(0, len(values))]
				continue
			}
		}
		others = append(others, c)
	}
	return others
}

// Example returns a row that meets the conditions that were just found to be possible.
func (p *Prover) Example() []Value {
	row := slices.Clone(p.row)
	if p.decider == nil {
		p.solver.read(row)
		return row
	}
	for column, values := range p.formula.values {
		for i := 0; p.row[column] == Free && i < len(values); i++ {
			row[column] = values[i]
			if p.decider.CanFinish(row) {
				break
			}
		}
	}
	return row
}

// Blamed returns those of some conditions that were enough, beside its others, to make the last question fail.
func (p *Prover) Blamed(conditions []Condition) []Condition {
	if p.decider != nil {
		return conditions
	}
	core := p.solver.core()
	return slices.DeleteFunc(slices.Clone(conditions), func(c Condition) bool { return !core[p.solver.encode(c)] })
}
