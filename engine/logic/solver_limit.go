package logic

import (
	"cmp"
	"slices"
)

// linear says that the total of some tables and other terms is at most so much. No amount is negative.
type linear struct {
	tables []table
	// Exactly one option of each other term is true. Their amounts rise.
	others [][]option
	most   int64
}

// table has an amount for each value of a cell.
type table struct {
	cell    *cell
	amounts []int64
}

type option struct {
	when   literal
	amount int64
}

// limit is a [linear] that must hold if a guard is true.
type limit struct {
	linear
	guard literal
	// terms has the tables too. The widest comes first.
	terms [][]option
	// room is what the lowest total left of most when the limit was last checked.
	room        int64
	isUnchecked bool
	conflicts   int
}

// cost is what the values of a cell add to a limit.
type cost struct {
	limit   *limit
	amounts []int64
}

// encodeAtMost returns the literal that is true exactly when the total of a sum is at most so much.
func (s *solver) encodeAtMost(total *sum, most int64) literal {
	switch {
	case most < 0:
		return never
	case most >= total.highest:
		return always
	}
	holds := s.newVariable(nil)
	low := s.linearOf(total, most, func(_ *term, amount int64) int64 { return amount })
	// A total is higher than that if its terms fall short of their highest by little enough.
	high := s.linearOf(total, total.highest-most-1, func(t *term, amount int64) int64 { return t.highest() - amount })
	for _, options := range low.others {
		s.requireOne(options)
	}
	s.limits = append(s.limits, s.addLimit(holds, low), s.addLimit(holds.not(), high))
	return holds
}

func (s *solver) linearOf(total *sum, most int64, convert func(t *term, amount int64) int64) linear {
	l := linear{most: most}
	for _, t := range total.terms {
		if t.amounts != nil {
			own := table{cell: s.cellOf[t.column]}
			for _, v := range own.cell.values {
				own.amounts = append(own.amounts, convert(&t, t.amounts[s.formula.placeOf[v]]))
			}
			l.tables = append(l.tables, own)
			continue
		}
		var options []option
		for _, addend := range t.addends {
			options = append(options, option{s.encode(addend.When), convert(&t, addend.Amount)})
		}
		l.others = append(l.others, byAmount(options))
	}
	return l
}

func byAmount(options []option) []option {
	slices.SortStableFunc(options, func(a, b option) int { return cmp.Compare(a.amount, b.amount) })
	return options
}

func width(options []option) int64 { return options[len(options)-1].amount - options[0].amount }

// requireOne states what the gates of a term's options imply only once their cells have values.
func (s *solver) requireOne(options []option) {
	var literals []literal
	for _, o := range options {
		literals = append(literals, o.when)
	}
	s.addClause(literals...)
}

func (s *solver) addLimit(guard literal, total linear) *limit {
	s.backtrack(0)
	l := &limit{linear: total, guard: guard, terms: slices.Clone(total.others)}
	for _, t := range total.tables {
		var options []option
		for place, amount := range t.amounts {
			options = append(options, option{t.cell.literals[place], amount})
		}
		l.terms = append(l.terms, byAmount(options))
		t.cell.costs = append(t.cell.costs, cost{l, t.amounts})
	}
	slices.SortStableFunc(l.terms, func(a, b []option) int { return cmp.Compare(width(b), width(a)) })
	s.limitsOn[guard] = append(s.limitsOn[guard], l)
	for _, options := range l.terms {
		for _, o := range options {
			s.limitsOn[o.when.not()] = append(s.limitsOn[o.when.not()], l)
		}
	}
	s.recheck(l)
	return l
}

// cheapest returns the place of the value that takes least of the room that the limits in force have left.
// Among equals, it is the one that the cell had last.
func (s *solver) cheapest(c *cell) int {
	best, lowest := c.last, s.burdenOf(c, c.last)
	for place, l := range c.literals {
		if burden := s.burdenOf(c, place); burden < lowest && s.truths[l] != No {
			best, lowest = place, burden
		}
	}
	return best
}

func (s *solver) burdenOf(c *cell, place int) float64 {
	s.steps += len(c.costs)
	burden := 0.0
	for _, each := range c.costs {
		if s.truths[each.limit.guard] == Yes {
			burden += float64(each.amounts[place]) / float64(each.limit.room+1)
		}
	}
	return burden
}

func (s *solver) recheck(l *limit) {
	if !l.isUnchecked {
		l.isUnchecked = true
		s.unchecked = append(s.unchecked, l)
	}
}

// lowest returns the place of the first option that was not false before a position of the trail, or of the last.
func (s *solver) lowest(options []option, before int32) int {
	s.steps += stepsPerCell
	i := 0
	for i < len(options)-1 && s.truths[options[i].when] == No && s.variables[options[i].when>>1].position < before {
		i++
	}
	return i
}

// checkLimit makes the guard false if the limit is exceeded, and else rules out the options that would exceed it.
func (s *solver) checkLimit(l *limit) bool {
	if s.truths[l.guard] == No {
		return true
	}
	now := int32(len(s.trail))
	room := l.most
	for _, options := range l.terms {
		room -= options[s.lowest(options, now)].amount
	}
	if room < 0 {
		return s.assign(l.guard.not(), reason{limit: l})
	}
	l.room = room
	if s.truths[l.guard] != Yes {
		return true
	}
	for _, options := range l.terms {
		if width(options) <= room {
			break
		}
		most := options[s.lowest(options, now)].amount + room
		for i := len(options) - 1; options[i].amount > most; i-- {
			if s.truths[options[i].when] == Unknown {
				s.assign(options[i].when.not(), reason{limit: l})
			}
		}
	}
	return true
}

// appendLimitCauses adds literals from before a position of the trail that were enough for a limit to imply another.
// It leaves out the narrowest terms as far as the limit is exceeded without them.
func (s *solver) appendLimitCauses(causes []literal, implied literal, l *limit, before int32) []literal {
	if implied != l.guard.not() {
		causes = append(causes, l.guard)
	}
	l.conflicts++
	excess := -l.most
	ownAmount := func(options []option) (int64, bool) {
		at := slices.IndexFunc(options, func(o option) bool { return o.when == implied.not() })
		return options[max(at, 0)].amount, at > s.lowest(options, before)
	}
	for _, options := range l.terms {
		amount, isOwn := ownAmount(options)
		if !isOwn {
			amount = options[s.lowest(options, before)].amount
		}
		excess += amount
	}
	for _, options := range slices.Backward(l.terms) {
		if _, isOwn := ownAmount(options); isOwn {
			continue
		}
		lowest := s.lowest(options, before)
		needed := lowest
		for needed > 0 && options[lowest].amount-options[needed-1].amount < excess {
			needed--
		}
		excess -= options[lowest].amount - options[needed].amount
		for _, o := range options[:needed] {
			causes = append(causes, o.when.not())
		}
	}
	return causes
}
