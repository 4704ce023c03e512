package space

import (
	"slices"

	"github.com/go-air/gini/z"
)

// check is one constraint of a formula with the part of the circuit that decides it, so that
// a change to one cell of a finished row needs no look at the other rules.
type check struct {
	columns []Column
	holds   z.Lit
	inputs  []checkInput
	gates   []gate // each after those that it reads
}

type checkInput struct {
	literal z.Lit
	value   Value
	column  Column
}

type gate struct{ out, a, b z.Lit }

// tracedChecks returns the checks of the formula's constraints, which it makes on first use.
func (f *formula) tracedChecks() []check {
	f.traceOnce.Do(func() {
		valueOf := map[z.Var]Value{}
		for v, input := range f.inputs {
			valueOf[input.Var()] = v
		}
		seenBy := make([]int, f.circuit.Len())
		for i := range f.checks {
			f.checks[i].trace(f, valueOf, func(x z.Var) bool {
				isNew := seenBy[x] != i+1
				seenBy[x] = i + 1
				return isNew
			})
		}
	})
	return f.checks
}

func (ch *check) trace(f *formula, valueOf map[z.Var]Value, isNew func(z.Var) bool) {
	for open := []z.Var{ch.holds.Var()}; len(open) > 0; {
		x := open[len(open)-1]
		open = open[:len(open)-1]
		if x == f.circuit.T.Var() || !isNew(x) {
			continue
		}
		if v, isInput := valueOf[x]; isInput {
			ch.inputs = append(ch.inputs, checkInput{x.Pos(), v, f.space.ColumnOf(v)})
			ch.columns = append(ch.columns, f.space.ColumnOf(v))
		} else {
			a, b := f.circuit.Ins(x.Pos())
			ch.gates = append(ch.gates, gate{x.Pos(), a, b})
			open = append(open, a.Var(), b.Var())
		}
	}
	slices.SortFunc(ch.gates, func(a, b gate) int { return int(a.out) - int(b.out) })
	slices.Sort(ch.columns)
	ch.columns = slices.Compact(ch.columns)
}

// mayFail reports whether the constraint may be broken in row. It is exact if none of its cells is free.
// possible is room for one truth value for each literal of the circuit.
func (ch *check) mayFail(row Row, possible []bool) bool {
	for _, input := range ch.inputs {
		held := row[input.column]
		possible[input.literal] = held == input.value || held == Free
		possible[input.literal.Not()] = held != input.value
	}
	for _, and := range ch.gates {
		possible[and.out] = possible[and.a] && possible[and.b]
		possible[and.out.Not()] = possible[and.a.Not()] || possible[and.b.Not()]
	}
	return possible[ch.holds.Not()]
}

// brokenConstraint returns the columns of a rule or refinement that involves column c, and that a
// finished row breaks. It returns nil if there is none. It does not check bad inputs.
func (o *Oracle) brokenConstraint(row Row, c Column) []Column {
	component := o.space.columns[c].component
	if component == nil {
		return nil
	}
	possible := o.deciderOf(component).possible
	for _, ch := range o.checksOf(row[c], component) {
		o.Steps += stepsPerCheckedGate * (len(ch.inputs) + len(ch.gates))
		if ch.mayFail(row, possible) {
			return ch.columns
		}
	}
	return nil
}

// checksOf lists the checks that v does not satisfy by itself.
func (o *Oracle) checksOf(v Value, c *component) []*check {
	if o.checks == nil {
		o.checks = make([][]*check, len(o.space.cells))
	}
	if o.checks[v] == nil {
		o.checks[v] = []*check{}
		alone := o.space.NewRow(v)
		checks := c.formula.tracedChecks()
		for i := range checks {
			ch := &checks[i]
			if slices.Contains(ch.columns, o.space.ColumnOf(v)) && ch.mayFail(alone, o.deciderOf(c).possible) {
				o.checks[v] = append(o.checks[v], ch)
			}
		}
	}
	return o.checks[v]
}
