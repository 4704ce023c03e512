package space

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/go-air/gini"
	circuits "github.com/go-air/gini/logic"
	"github.com/go-air/gini/z"

	"espalier/engine/logic"
	"espalier/internal/abandon"
	"espalier/tree"
	"espalier/tree/rule"
)

// Literal is a variable or a gate of a [Circuit], or its negation.
type Literal = z.Lit

// Circuit is the SAT solver for questions about several states at once. It belongs to one goroutine.
// Its clauses alone must be satisfiable: gini forgets that they are not, and the next question ends the process.
type Circuit struct {
	gates  *circuits.C
	solver *gini.Gini
	loaded []int8 // the gates that the solver has
}

// NewCircuit returns a circuit without variables, which has room for so many.
func NewCircuit(size int) *Circuit {
	return &Circuit{gates: circuits.NewCCap(size), solver: gini.NewVc(size, 4*size)}
}

// Size is the number of variables and gates. The time of a usual question is in proportion to it.
func (c *Circuit) Size() int { return c.gates.Len() }

// Variable returns a new variable.
func (c *Circuit) Variable() Literal { return c.gates.Lit() }

// And holds when all the literals do.
func (c *Circuit) And(literals ...Literal) Literal { return c.gates.Ands(literals...) }

// Or holds when one of the literals does.
func (c *Circuit) Or(literals ...Literal) Literal { return c.gates.Ors(literals...) }

// Require adds the clause that one of the literals holds.
func (c *Circuit) Require(literals ...Literal) {
	c.load(literals)
	for _, literal := range literals {
		c.solver.Add(literal)
	}
	c.solver.Add(z.LitNull)
}

func (c *Circuit) load(literals []Literal) {
	c.loaded, _ = c.gates.CnfSince(c.solver, c.loaded, literals...)
}

// Moment has the literals of one state.
type Moment struct {
	// Exists fails for the moment before the first state.
	Exists Literal
	// Classes has a literal for each class that a condition may name.
	Classes map[tree.NodeID]Literal
}

// Encode returns a literal that holds when a rule does. Only a rule with PREVIOUS needs the moment before.
func (c *Circuit) Encode(ctx context.Context, r tree.Rule, before, now Moment) (Literal, error) {
	g := circuitGates{c}
	encoderOf := func(m Moment) *encoder {
		chosen := func(class tree.NodeID) logic.Condition { return g.condition(cmp.Or(m.Classes[class], c.gates.F)) }
		return &encoder{gates: g, ctx: ctx, chosen: chosen}
	}
	var errBefore error
	e := encoderOf(now)
	e.previous = func(condition rule.Expr) logic.Condition {
		held, err := encoderOf(before).encode(tree.Rule{Expr: condition, Position: r.Position})
		errBefore = errors.Join(errBefore, err)
		return g.And(g.condition(before.Exists), held)
	}
	holds, err := e.encode(r)
	return g.literal(holds), cmp.Or(err, errBefore)
}

// Solve says whether some literals can all hold. It gives up on a question that is far harder than usual.
// Once ctx has ended, the circuit must not be used.
func (c *Circuit) Solve(ctx context.Context, assumptions []Literal) rule.Truth {
	// To interrupt the solver now and then would make its solutions depend on the speed of the machine.
	const longest = 5 * time.Second
	if ctx.Err() != nil {
		return rule.Undecided
	}
	c.load(assumptions)
	c.solver.Assume(assumptions...)
	answer, _ := abandon.OnCancel(ctx, func() (int, error) { return c.solver.Try(longest), nil })
	return rule.Truth(answer)
}

// Holds reads the solution that Solve has just found. The literal must be part of a clause.
func (c *Circuit) Holds(literal Literal) bool { return c.solver.Value(literal) }

// Conflict returns assumptions that were enough to make Solve say no.
func (c *Circuit) Conflict() []Literal { return c.solver.Why(nil) }
