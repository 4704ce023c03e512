package space

import (
	"context"
	"slices"
	"time"

	"github.com/go-air/gini"
	"github.com/go-air/gini/z"
)

// stopLatency is how long the solver runs before it looks whether it was cancelled.
const stopLatency = 100 * time.Millisecond

// solver is the SAT solver, loaded with a formula.
type solver struct {
	sat *gini.Gini
	// required is assumed in each call instead of being a clause: after gini has found its
	// clauses unsatisfiable, it forgets that, and the next call ends the process.
	required z.Lit
}

// newSolver returns a solver in which required holds.
func newSolver(f *formula, required z.Lit) solver {
	size := f.circuit.Len() + len(f.inputs)
	s := solver{gini.NewVc(size, 4*size), required}
	f.circuit.ToCnf(s.sat)
	next := z.Var(f.circuit.Len())
	for _, c := range f.columns {
		var inputs []z.Lit
		for _, v := range f.space.Values(c) {
			inputs = append(inputs, f.inputs[v])
		}
		s.clause(inputs...)
		earlier := inputs[0] // one of the inputs before this one holds
		for _, input := range inputs[1:] {
			s.clause(earlier.Not(), input.Not())
			s.clause(earlier.Not(), next.Pos())
			s.clause(input.Not(), next.Pos())
			earlier = next.Pos()
			next++
		}
	}
	return s
}

func (s solver) clause(literals ...z.Lit) {
	for _, literal := range literals {
		s.sat.Add(literal)
	}
	s.sat.Add(z.LitNull)
}

// solve reports whether the assumptions can all hold. It fails only when ctx ends.
func (s solver) solve(ctx context.Context, assumptions []z.Lit) (bool, error) {
	for ctx.Err() == nil {
		s.sat.Assume(s.required)
		s.sat.Assume(assumptions...)
		if result := s.sat.Try(stopLatency); result != 0 {
			return result > 0, nil
		}
	}
	return false, ctx.Err()
}

// holds reads the solution that solve found.
func (s solver) holds(literal z.Lit) bool { return s.sat.Value(literal) }

// read writes the solution that solve found into the formula's columns of a row.
func (s solver) read(f *formula, row Row) {
	for v, input := range f.inputs {
		if s.holds(input) {
			f.space.Put(row, v)
		}
	}
}

// conflict returns assumptions that were enough to make solve fail.
func (s solver) conflict() []z.Lit {
	return slices.DeleteFunc(s.sat.Why(nil), func(literal z.Lit) bool { return literal == s.required })
}
