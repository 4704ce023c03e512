package verify

import (
	"math"
	"slices"

	"espalier/tree/rule"
)

// stepsPerExactNumber is what a number of a comparison counts as where that is calculated exactly.
const stepsPerExactNumber = 100

func (s *search) truthOfSum(total *sum) rule.Truth {
	b := s.boundsOf(total.form)
	switch {
	case b.low > 0 || b.high < 0 && total.Op == rule.Equal:
		return rule.False
	case b.high < 0 && !b.mayLack:
		return rule.True
	case s.readsOpenVariable(total.form):
		return rule.Undecided
	}
	s.steps += stepsPerExactNumber * (len(total.tables) + len(total.others))
	return s.chosen.Eval(total.Compare)
}

func (s *search) readsOpenVariable(f *form) bool {
	for _, p := range f.others {
		if p.left != nil && (s.readsOpenVariable(p.left) || s.readsOpenVariable(p.right)) ||
			p.condition != nil && s.chosen.Eval(p.condition) == rule.Undecided {
			return true
		}
	}
	return slices.ContainsFunc(f.tables, table.isOpen)
}

// mayTake reports whether the table's variable can still have an option, and gets a number by it.
func (t *table) mayTake(o *option) bool {
	return !t.lacks[o.place] && (t.chosen == o || t.chosen == nil && !o.isStruck)
}

func (s *search) boundsOf(f *form) bounds {
	total := s.boundsBesideTables(f)
	for i := range f.tables {
		b := s.boundsOfTable(&f.tables[i])
		total = bounds{total.low + b.low, total.high + b.high, total.mayLack || b.mayLack}
	}
	return total
}

func (s *search) boundsOfTable(t *table) bounds {
	s.steps++
	if o := t.chosen; o != nil && !t.lacks[o.place] {
		return bounds{t.amounts[o.place], t.amounts[o.place], false}
	}
	s.steps += len(t.options) / 2
	// Without any number, the comparison fails; bounds that have no number in them say so.
	b := bounds{math.Inf(1), math.Inf(-1), !t.applies()}
	for _, o := range t.options {
		if t.mayTake(o) {
			b.low, b.high = min(b.low, t.amounts[o.place]), max(b.high, t.amounts[o.place])
		}
		b.mayLack = b.mayLack || t.lacks[o.place]
	}
	return b
}

// boundsBesideTables includes the room for rounding, also for that of the tables.
func (s *search) boundsBesideTables(f *form) bounds {
	total, size := bounds{f.constant, f.constant, false}, f.size
	for i := range f.others {
		b := s.boundsOfPart(&f.others[i])
		total = bounds{total.low + b.low, total.high + b.high, total.mayLack || b.mayLack}
		size += max(math.Abs(b.low), math.Abs(b.high))
	}
	const tiniest = 1e-300 // for numbers that were rounded to zero
	room := rounding*size + tiniest
	if !(room < math.Inf(1)) {
		return unbounded
	}
	return bounds{total.low - room, total.high + room, total.mayLack}
}

func (s *search) boundsOfPart(p *part) bounds {
	b := unbounded
	switch {
	case p.condition != nil:
		s.steps += 2 * stepsPerMention
		truth := s.chosen.Eval(p.condition)
		b = bounds{max(float64(truth), 0), min(float64(truth)+1, 1), false}
	case p.left != nil:
		b = calculate(p.op, s.boundsOf(p.left), s.boundsOf(p.right))
	}
	return calculate(rule.Times, b, bounds{p.factor, p.factor, false})
}

// calculate may give bounds that are not numbers. No comparison with those holds, so they prove nothing.
func calculate(op rule.Operator, a, b bounds) bounds {
	mayLack := a.mayLack || b.mayLack
	if op != rule.Times && !(b.low > 0 || b.high < 0) {
		return unbounded
	}
	switch op {
	case rule.Remainder:
		largest := max(-b.low, b.high)
		return bounds{max(min(a.low, 0), -largest), min(max(a.high, 0), largest), mayLack}
	case rule.Divide, rule.Quotient:
		b.low, b.high = 1/b.high, 1/b.low
	}
	low := min(a.low*b.low, a.low*b.high, a.high*b.low, a.high*b.high)
	high := max(a.low*b.low, a.low*b.high, a.high*b.low, a.high*b.high)
	if op == rule.Quotient {
		low, high = math.Trunc(low-rounding*math.Abs(low)), math.Trunc(high+rounding*math.Abs(high))
	}
	return bounds{low, high, mayLack}
}
