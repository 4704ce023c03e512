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

	ctx    context.Context
	space  *Space
	judges []*judge // by component, made on first use
	inputs []z.Lit
	guards [][]*guard // by value, listed on first use

	asked   []Value
	touched []*component
}

// NewOracle returns an oracle for s.
func (s *Space) NewOracle(ctx context.Context) *Oracle {
	return &Oracle{ctx: ctx, space: s, judges: make([]*judge, len(s.components)), inputs: make([]z.Lit, len(s.cells))}
}

func (o *Oracle) judgeOf(c *component) *judge {
	if o.judges[c.number] == nil {
		o.judges[c.number] = newJudge(c.formula, o.inputs, o.NewFitter(len(c.columns), rand.New(rand.NewPCG(0, 0))))
	}
	return o.judges[c.number]
}

func (o *Oracle) admits(c *component, values []Value) bool {
	j := o.judgeOf(c)
	j.steps = 0
	admitted := j.admits(o.ctx, values)
	o.Steps += j.steps
	return admitted
}

// Allows reports whether a valid test holds all the values, which are of distinct columns
// or free. If none of them is invalid, that test must have no invalid class at all.
func (o *Oracle) Allows(values []Value) bool {
	s := o.space
	fault := s.BadInput(values)
	if s.tainted != nil && (fault == 0 || s.componentOf(s.members[fault][0]) != s.tainted) {
		return false
	}
	o.touched = o.touched[:0]
	for _, v := range values {
		if v == Free {
			continue
		}
		if s.IsInvalid(v) && s.cells[v].fault != fault {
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
// invalid class that the row does not hold yet, since that would mask the row's other tuples.
func (o *Oracle) CanSet(row Row, v Value) bool {
	s := o.space
	c := s.componentOf(v)
	if c == nil {
		return !s.IsInvalid(v)
	}
	o.asked = o.asked[:0]
	for _, other := range c.columns {
		if row[other] != Free && other != s.cells[v].column {
			o.asked = append(o.asked, row[other])
		}
	}
	if s.IsInvalid(v) && s.cells[v].fault != s.BadInput(o.asked) {
		return false
	}
	o.asked = append(o.asked, v)
	return o.admits(c, o.asked)
}

// Completions yields every valid way to fill the given free columns of an allowed row,
// without a new invalid class. It works in row itself, and restores it afterwards.
func (o *Oracle) Completions(row Row, columns []Column) iter.Seq[Row] {
	return func(yield func(Row) bool) { o.complete(row, columns, yield) }
}

func (o *Oracle) complete(row Row, columns []Column, yield func(Row) bool) bool {
	if len(columns) == 0 {
		return yield(row)
	}
	c, more := columns[0], true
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

// Tests yields every valid test, those without an invalid class first. The row is reused.
func (o *Oracle) Tests() iter.Seq[Row] {
	return func(yield func(Row) bool) {
		s := o.space
		from := func(start ...Value) bool {
			row := s.NewRow(start...)
			return !o.Allows(row) || o.complete(row, row.FreeColumns(), yield)
		}
		more := from()
		for _, leaf := range s.invalidLeaves {
			// A test with an invalid class has exactly one of that class's members.
			if more && slices.Contains(s.members[s.cells[leaf].fault], leaf) {
				more = from(leaf)
			}
		}
	}
}
