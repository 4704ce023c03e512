package space

import (
	"context"
	"iter"
	"slices"

	"espalier/engine/logic"
	"espalier/tree"
)

// Oracle decides exactly which values go together. It belongs to one goroutine.
// Once its context ends it may answer "no" wrongly, so callers must check the context
// before they trust a result.
type Oracle struct {
	// Steps counts the work done so far, as a measure of effort.
	Steps int

	ctx   context.Context
	space *Space
	// deciders are made on first use: two for each component, for tests without and with a bad input.
	deciders  []*logic.Decider
	evaluator *logic.Evaluator // made on first use

	empty, trial Row
	touched      []*component
}

// NewOracle returns an oracle for s.
func (s *Space) NewOracle(ctx context.Context) *Oracle {
	return &Oracle{
		ctx: ctx, space: s, deciders: make([]*logic.Decider, 2*len(s.components)), empty: s.NewRow(), trial: s.NewRow(),
	}
}

// stepsPerQuestion is what asking a decider counts as, besides its own work. Steps stand in for nanoseconds.
const stepsPerQuestion = 20

// canFinish decides the cells of one component. Unless one has a bad input, the others may not get one.
func (o *Oracle) canFinish(c *component, row Row) bool {
	group, at := c.clean, 2*c.number
	if o.badInputIn(c, row) != 0 {
		group, at = c.masked, at+1
	}
	if o.deciders[at] == nil {
		o.deciders[at] = group.NewDecider(o.ctx, &o.Steps)
	}
	o.Steps += stepsPerQuestion
	return o.deciders[at].CanFinish(row)
}

func (o *Oracle) badInputIn(c *component, row Row) tree.NodeID {
	if c.masked != nil {
		for _, column := range c.columns {
			if v := row[column]; o.space.IsBadInput(v) {
				return o.space.BadInputOf(v)
			}
		}
	}
	return 0
}

// canFinishWith decides the components of some values, which replace the cells of a row.
func (o *Oracle) canFinishWith(row Row, values ...Value) bool {
	copy(o.trial, row)
	o.touched = o.touched[:0]
	for _, v := range values {
		if v == Free {
			continue
		}
		o.trial[o.space.ColumnOf(v)] = v
		if c := o.space.componentOf(v); c != nil && !slices.Contains(o.touched, c) {
			o.touched = append(o.touched, c)
		}
	}
	for _, c := range o.touched {
		if !o.canFinish(c, o.trial) {
			return false
		}
	}
	return true
}

// Allows reports whether a valid test holds all the values, which are of distinct columns
// or free. If none of them is invalid, that test must have no bad-input class at all.
func (o *Oracle) Allows(values []Value) bool {
	s := o.space
	badInput := s.BadInput(values)
	if s.needsBadInput != nil && (badInput == 0 || s.componentOf(s.members[badInput][0]) != s.needsBadInput) {
		return false
	}
	isOtherBadInput := func(v Value) bool { return s.IsBadInput(v) && s.BadInputOf(v) != badInput }
	return !slices.ContainsFunc(values, isOtherBadInput) && o.canFinishWith(o.empty, values...)
}

// CanSet reports whether an allowed row stays allowed with v in v's column. It refuses a
// bad-input class that the row does not hold yet, since that would mask the row's other tuples.
func (o *Oracle) CanSet(row Row, v Value) bool {
	s := o.space
	c := s.componentOf(v)
	if c == nil {
		return !s.IsBadInput(v)
	}
	copy(o.trial, row)
	o.trial[s.ColumnOf(v)] = Free
	if s.IsBadInput(v) && s.BadInputOf(v) != o.badInputIn(c, o.trial) {
		return false
	}
	o.trial[s.ColumnOf(v)] = v
	return o.canFinish(c, o.trial)
}

// CanAdd reports whether an allowed row stays allowed with the leaves of a coverable tuple in their columns.
// Both must have the same bad-input class, or none.
func (o *Oracle) CanAdd(row Row, tuple []Value) bool {
	return o.space.BadInput(row) == o.space.BadInput(tuple) && o.canFinishWith(row, tuple...)
}

// broken returns a rule or refinement that involves column c, and that a finished row breaks. It returns nil if
// there is none. distance is how far the sums in that rule are from changing.
func (o *Oracle) broken(row Row, c Column) (constraint *logic.Constraint, distance int64) {
	component := o.space.columns[c].component
	if component == nil {
		return nil, 0
	}
	if o.evaluator == nil {
		o.evaluator = o.space.formula.NewEvaluator(&o.Steps)
	}
	constraint = o.evaluator.Broken(component.anyTests(), row, c)
	return constraint, o.evaluator.Distance
}

// Completions yields every valid way to fill the given free columns of an allowed row,
// without a new bad-input class. It works in row itself, and restores it afterwards.
func (o *Oracle) Completions(row Row, columns []Column) iter.Seq[Row] {
	return func(yield func(Row) bool) { o.complete(row, columns, yield) }
}

func (o *Oracle) complete(row Row, columns []Column, yield func(Row) bool) bool {
	if len(columns) == 0 {
		return yield(row)
	}
	c := columns[0]
	more := true
	for _, v := range o.space.Values(c) {
		if more && o.CanSet(row, v) {
			row[c] = v
			more = o.complete(row, columns[1:], yield)
		} else if o.ctx.Err() != nil {
			more = false // wrong answers would have it try every dead end
		}
	}
	row[c] = Free
	return more
}

// FreeColumns lists the columns of row that are undecided.
func (r Row) FreeColumns() []Column {
	var free []Column
	for c, v := range r {
		if v == Free {
			free = append(free, Column(c))
		}
	}
	return free
}

// Tests yields every valid test, those without a bad-input class first. The row is reused.
func (o *Oracle) Tests() iter.Seq[Row] {
	return func(yield func(Row) bool) {
		s := o.space
		from := func(start ...Value) bool {
			row := s.NewRow(start...)
			return !o.Allows(row) || o.complete(row, row.FreeColumns(), yield)
		}
		more := from()
		for _, leaf := range s.invalidLeaves {
			// A test with a bad-input class has exactly one of that class's members.
			if more && slices.Contains(s.members[s.cells[leaf].badInput], leaf) {
				more = from(leaf)
			}
		}
	}
}
