package space

import (
	"slices"
	"sort"

	"github.com/go-air/gini/z"
)

// check is one constraint of a formula with the part of the circuit that decides it, so that
// a change to one cell of a finished row needs no look at the other rules.
type check struct {
	columns []Column
	holds   z.Lit
	inputs  []checkInput
	gates   []gate       // each after those that it reads
	counts  []checkCount // in the same order
	size    int          // the values that one evaluation reads
}

type checkInput struct {
	literal z.Lit
	value   Value
	column  Column
}

// checkCount is a count that is evaluated after so many gates.
type checkCount struct {
	*countGate
	after int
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
		} else if count := f.counts[x]; count != nil {
			ch.counts = append(ch.counts, checkCount{countGate: count})
			for _, condition := range count.conditions {
				open = append(open, condition.Var())
			}
		} else {
			a, b := f.circuit.Ins(x.Pos())
			ch.gates = append(ch.gates, gate{x.Pos(), a, b})
			open = append(open, a.Var(), b.Var())
		}
	}
	slices.SortFunc(ch.gates, func(a, b gate) int { return int(a.out) - int(b.out) })
	slices.SortFunc(ch.counts, func(a, b checkCount) int { return int(a.out) - int(b.out) })
	ch.size = len(ch.inputs) + len(ch.gates)
	for i, count := range ch.counts {
		ch.counts[i].after = sort.Search(len(ch.gates), func(g int) bool { return ch.gates[g].out > count.out })
		ch.size += len(count.conditions)
	}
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
	done := 0
	for _, count := range ch.counts {
		evaluate(ch.gates[done:count.after], possible)
		count.evaluate(possible)
		done = count.after
	}
	evaluate(ch.gates[done:], possible)
	return possible[ch.holds.Not()]
}

func evaluate(gates []gate, possible []bool) {
	for _, and := range gates {
		possible[and.out] = possible[and.a] && possible[and.b]
		possible[and.out.Not()] = possible[and.a.Not()] || possible[and.b.Not()]
	}
}

// distance says, after a finished row has failed the check, how far its counts are from changing.
func (ch *check) distance(possible []bool) int {
	sum := 0
	for _, count := range ch.counts {
		sum += count.distance(possible)
	}
	return sum
}

// brokenConstraint returns the columns of a rule or refinement that involves column c, and that a
// finished row breaks. It returns nil if there is none. It does not check bad inputs.
// distance is how far the counts in that rule are from changing.
func (o *Oracle) brokenConstraint(row Row, c Column) (columns []Column, distance int) {
	component := o.space.columns[c].component
	if component == nil {
		return nil, 0
	}
	possible := o.deciderOf(component).possible
	for _, ch := range o.checksOf(row[c], component) {
		o.Steps += stepsPerCheckedGate * ch.size
		if ch.mayFail(row, possible) {
			return ch.columns, ch.distance(possible)
		}
	}
	return nil, 0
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
