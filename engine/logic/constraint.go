package logic

import "slices"

// Constraint is a condition that must hold, with what is needed to evaluate it by itself.
type Constraint struct {
	Holds Condition
	// Columns lists those that it reads, in ascending order.
	Columns []Column

	gates []Condition // each after its inputs
	size  int         // the values that one evaluation reads
}

// Constraints splits conditions into parts that must all hold.
func (f *Formula) Constraints(conditions ...Condition) []*Constraint {
	var constraints []*Constraint
	seen := map[Condition]bool{True: true}
	for open := slices.Clone(conditions); len(open) > 0; open = open[1:] {
		c := open[0]
		switch g := f.gateOf(c); {
		case seen[c]:
		case g.kind == andGate && !c.isNegated():
			open = append(open, g.inputs...)
		default:
			constraints = append(constraints, f.newConstraint(c))
		}
		seen[c] = true
	}
	return constraints
}

func (f *Formula) newConstraint(holds Condition) *Constraint {
	c := &Constraint{Holds: holds, gates: f.gatesOf(holds)}
	for _, out := range c.gates {
		g := f.gateOf(out)
		c.size += 1 + len(g.inputs)
		c.Columns = g.appendColumns(c.Columns)
	}
	c.size += len(c.Columns)
	slices.Sort(c.Columns)
	c.Columns = slices.Compact(c.Columns)
	return c
}

// appendColumns adds those that the gate reads itself, and not through its inputs.
func (g *gate) appendColumns(columns []Column) []Column {
	switch g.kind {
	case memberGate:
		columns = append(columns, g.column)
	case sumGate:
		for _, t := range g.sum.terms {
			if t.amounts != nil {
				columns = append(columns, t.column)
			}
		}
	}
	return columns
}

// Truth is what is known of a condition.
type Truth int8

// The truths, ordered so that AND is the minimum and NOT the negative.
const (
	No Truth = iota - 1
	Unknown
	Yes
)

func truthOf(holds bool) Truth {
	if holds {
		return Yes
	}
	return No
}

// stepsPerEvaluatedValue makes steps stand in for time.
const stepsPerEvaluatedValue = 2

// Evaluator evaluates constraints on rows. It belongs to one goroutine.
type Evaluator struct {
	// Steps counts the work done so far.
	Steps *int
	// Distance says, after a finished row was evaluated, how far the constraint's sums are from changing.
	Distance int64

	formula *Formula
	truths  []Truth         // by condition
	risks   [][]*Constraint // by value, listed on first use
	alone   []Value
}

// NewEvaluator returns an evaluator that adds its work to steps.
func (f *Formula) NewEvaluator(steps *int) *Evaluator {
	e := &Evaluator{
		Steps: steps, formula: f, truths: make([]Truth, 2*len(f.gates)),
		risks: make([][]*Constraint, len(f.placeOf)), alone: f.newRow(),
	}
	e.truths[True], e.truths[False] = Yes, No
	return e
}

// Evaluate never says Unknown if none of the constraint's cells is free.
func (e *Evaluator) Evaluate(c *Constraint, row []Value) Truth {
	f, truths := e.formula, e.truths
	*e.Steps += stepsPerEvaluatedValue * c.size
	e.Distance = 0
	for _, out := range c.gates {
		truth := Unknown
		switch g := f.gateOf(out); g.kind {
		case memberGate:
			if v := row[g.column]; v != Free {
				truth = truthOf(g.places.Has(f.placeOf[v]))
			}
		case andGate:
			truth = Yes
			for _, input := range g.inputs {
				truth = min(truth, truths[input])
			}
		case sumGate:
			truth = e.evaluateSum(g.sum, row)
		}
		truths[out], truths[out.Not()] = truth, -truth
	}
	return truths[c.Holds]
}

func (e *Evaluator) evaluateSum(s *sum, row []Value) Truth {
	var lowest, open int64
	for i := range s.terms {
		switch t := &s.terms[i]; {
		case t.amounts == nil:
			low, high := e.boundsOf(t.addends)
			lowest += low
			open += high - low
		case row[t.column] == Free:
			open += t.highest()
		default:
			lowest += t.amounts[e.formula.placeOf[row[t.column]]]
		}
	}
	e.Distance = min(e.Distance+s.distance(lowest), MaxTotal)
	switch {
	case lowest > s.most || lowest+open < s.least:
		return No
	case lowest >= s.least && lowest+open <= s.most:
		return Yes
	}
	return Unknown
}

func (e *Evaluator) boundsOf(addends []Addend) (low, high int64) {
	low = MaxTotal
	for _, addend := range addends {
		switch e.truths[addend.When] {
		case Yes:
			return addend.Amount, addend.Amount
		case Unknown:
			low, high = min(low, addend.Amount), addend.Amount
		}
	}
	return low, high
}

// distance is by how much a total has to change for the sum to hold, or to stop holding.
func (s *sum) distance(total int64) int64 {
	switch {
	case total < s.least || total > s.most:
		return max(s.least-total, total-s.most)
	case s.least == 0:
		return s.most + 1 - total
	case s.most == s.highest:
		return total + 1 - s.least
	}
	return min(s.most+1-total, total+1-s.least)
}

// Broken returns one of a group's constraints on a column that a row breaks, or nil.
// It is exact if no cell is free. An evaluator serves one group for each column.
func (e *Evaluator) Broken(g *Group, row []Value, column Column) *Constraint {
	for _, c := range e.risksOf(g, row[column]) {
		if e.Evaluate(c, row) == No {
			return c
		}
	}
	return nil
}

// risksOf lists the constraints on a value's column that it does not satisfy by itself.
func (e *Evaluator) risksOf(g *Group, v Value) []*Constraint {
	if e.risks[v] == nil {
		column := e.formula.columnOf[v]
		e.alone[column] = v
		isMet := func(c *Constraint) bool { return e.Evaluate(c, e.alone) == Yes }
		e.risks[v] = slices.DeleteFunc(append([]*Constraint{}, g.constraintsOn[column]...), isMet)
		e.alone[column] = Free
	}
	return e.risks[v]
}
