package space

import (
	"slices"

	"github.com/go-air/gini/z"
)

// guard is one tie of a formula with the part of the circuit that decides it, so that
// a change to one cell of a finished row needs no look at the other rules.
type guard struct {
	columns []Column
	holds   z.Lit
	inputs  []guardInput
	gates   []gate // each after those that it reads
}

type guardInput struct {
	literal z.Lit
	value   Value
	column  Column
}

type gate struct{ out, a, b z.Lit }

// guards returns the guards of the formula's ties, which it makes on first use.
func (f *formula) guards() []guard {
	f.guardsMade.Do(func() {
		valueOf := map[z.Var]Value{}
		for v, input := range f.inputs {
			valueOf[input.Var()] = v
		}
		seenBy := make([]int, f.circuit.Len())
		for i := range f.ties {
			f.ties[i].trace(f, valueOf, func(x z.Var) bool {
				isNew := seenBy[x] != i+1
				seenBy[x] = i + 1
				return isNew
			})
		}
	})
	return f.ties
}

func (g *guard) trace(f *formula, valueOf map[z.Var]Value, isNew func(z.Var) bool) {
	for open := []z.Var{g.holds.Var()}; len(open) > 0; {
		x := open[len(open)-1]
		open = open[:len(open)-1]
		if x == f.circuit.T.Var() || !isNew(x) {
			continue
		}
		if v, isInput := valueOf[x]; isInput {
			g.inputs = append(g.inputs, guardInput{x.Pos(), v, f.space.ColumnOf(v)})
			g.columns = append(g.columns, f.space.ColumnOf(v))
		} else {
			a, b := f.circuit.Ins(x.Pos())
			g.gates = append(g.gates, gate{x.Pos(), a, b})
			open = append(open, a.Var(), b.Var())
		}
	}
	slices.SortFunc(g.gates, func(a, b gate) int { return int(a.out) - int(b.out) })
	slices.Sort(g.columns)
	g.columns = slices.Compact(g.columns)
}

// mayFail reports whether the tie may be broken in row. It is exact if none of its cells is free.
// possible is room for one truth value for each literal of the circuit.
func (g *guard) mayFail(row Row, possible []bool) bool {
	for _, input := range g.inputs {
		held := row[input.column]
		possible[input.literal], possible[input.literal.Not()] = held == input.value || held == Free, held != input.value
	}
	for _, and := range g.gates {
		possible[and.out], possible[and.out.Not()] = possible[and.a] && possible[and.b], possible[and.a.Not()] || possible[and.b.Not()]
	}
	return possible[g.holds.Not()]
}

// Obstacle returns the columns of a rule or refinement that involves column c, and that a
// finished row breaks. It returns nil if there is none. Invalid classes are the caller's concern.
func (o *Oracle) Obstacle(row Row, c Column) []Column {
	component := o.space.columns[c].component
	if component == nil {
		return nil
	}
	possible := o.judgeOf(component).possible
	for _, g := range o.guardsOf(row[c], component) {
		o.Steps += 2 * (len(g.inputs) + len(g.gates))
		if g.mayFail(row, possible) {
			return g.columns
		}
	}
	return nil
}

// guardsOf lists the guards that v does not satisfy by itself.
func (o *Oracle) guardsOf(v Value, c *component) []*guard {
	if o.guards == nil {
		o.guards = make([][]*guard, len(o.space.cells))
	}
	if o.guards[v] == nil {
		o.guards[v] = []*guard{}
		alone := o.space.NewRow(v)
		guards := c.formula.guards()
		for i := range guards {
			if g := &guards[i]; slices.Contains(g.columns, o.space.ColumnOf(v)) && g.mayFail(alone, o.judgeOf(c).possible) {
				o.guards[v] = append(o.guards[v], g)
			}
		}
	}
	return o.guards[v]
}
