package space

import (
	"context"
	"iter"
	"math/rand/v2"
	"slices"

	"github.com/go-air/gini/z"
)

// Oracle decides exactly which values go together. It belongs to one goroutine.
// Once its context ends it may answer "no" wrongly, so callers must check the context
// before they trust a result.
type Oracle struct {
	// Steps counts the work done so far, as a measure of effort.
	Steps int

	ctx      context.Context
	space    *Space
	deciders []*decider // by component, made on first use
	inputs   []z.Lit
	checks   [][]*check // by value, listed on first use

	asked   []Value
	touched []*component
}

// NewOracle returns an oracle for s.
func (s *Space) NewOracle(ctx context.Context) *Oracle {
	return &Oracle{
		ctx:      ctx,
		space:    s,
		deciders: make([]*decider, len(s.components)),
		inputs:   make([]z.Lit, len(s.cells)),
	}
}

func (o *Oracle) deciderOf(c *component) *decider {
	if o.deciders[c.number] == nil {
		fitter := o.NewFitter(len(c.columns), rand.New(rand.NewPCG(0, 0)))
		o.deciders[c.number] = newDecider(c.formula, o.inputs, fitter)
	}
	return o.deciders[c.number]
}

func (o *Oracle) admits(c *component, values []Value) bool {
	j := o.deciderOf(c)
	j.steps = 0
	admitted := j.admits(o.ctx, values)
	o.Steps += j.steps
	return admitted
}

// Allows reports whether a valid test holds all the values, which are of distinct columns
// or free. If none of them is invalid, that test must have no bad-input class at all.
func (o *Oracle) Allows(values []Value) bool {
	s := o.space
	badInput := s.BadInput(values)
	if s.needsBadInput != nil && (badInput == 0 || s.componentOf(s.members[badInput][0]) != s.needsBadInput) {
		return false
	}
	o.touched = o.touched[:0]
	for _, v := range values {
		if v == Free {
			continue
		}
		if s.IsBadInput(v) && s.cells[v].badInput != badInput {
			return false
		}
		if c := s.componentOf(v); c != nil && !slices.Contains(o.touched, c) {
			o.touched = append(o.touched, c)
		}
	}
	for _, c := range o.touched {
		o.asked = o.asked[:0]
		for _, v := range values {
			if v != Free && s.componentOf(v) == c {
				o.asked = append(o.asked, v)
			}
		}
		if !o.admits(c, o.asked) {
			return false
		}
	}
	return true
}

func (s *Space) componentOf(v Value) *component { return s.columns[s.cells[v].column].component }

// CanSet reports whether an allowed row stays allowed with v in v's column. It refuses an
// bad-input class that the row does not hold yet, since that would mask the row's other tuples.
func (o *Oracle) CanSet(row Row, v Value) bool {
	s := o.space
	c := s.componentOf(v)
	if c == nil {
		return !s.IsBadInput(v)
	}
	o.asked = o.asked[:0]
	for _, other := range c.columns {
		if row[other] != Free && other != s.cells[v].column {
			o.asked = append(o.asked, row[other])
		}
	}
	if s.IsBadInput(v) && s.cells[v].badInput != s.BadInput(o.asked) {
		return false
	}
	o.asked = append(o.asked, v)
	return o.admits(c, o.asked)
}

// BreaksCount reports whether a row with some more values would surely break a rule that has a count.
// It is much quicker than asking [Oracle.CanSet] about one value after the other.
func (o *Oracle) BreaksCount(row Row, values []Value) bool {
	for i, v := range values {
		c := o.space.componentOf(v)
		if c == nil || len(c.formula.counts) == 0 || i > 0 && o.space.componentOf(values[i-1]) == c {
			continue
		}
		o.asked = append(o.asked[:0], row...)
		o.space.Put(o.asked, values...)
		if o.deciderOf(c).isCountBroken(o.asked) {
			return true
		}
	}
	return false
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
