package logic

import "slices"

// limit says that the total of some terms is at most so much, if a guard is true.
type limit struct {
	guard literal
	// Exactly one option of each term is true. Their amounts rise from zero. The widest term comes first.
	terms       [][]option
	most        int64
	isUnchecked bool
}

type option struct {
	when   literal
	amount int64
}

// encodeAtMost returns the literal that is true exactly when the total of a sum is at most so much.
func (s *Solver) encodeAtMost(total *sum, most int64) literal {
	switch {
	case most < 0:
		return never
	case most >= total.highest:
		return always
	}
	holds := s.newVariable(nil)
	// A total is higher than that if its terms fall short of their highest by little enough.
	low, high := &limit{guard: holds, most: most}, &limit{guard: holds.not(), most: total.highest - most - 1}
	for _, t := range total.terms {
		var amounts, shortfalls []option
		for _, addend := range t.addends {
			amounts = append(amounts, option{s.encode(addend.When), addend.Amount})
			shortfalls = append(shortfalls, option{s.encode(addend.When), t.highest() - addend.Amount})
		}
		slices.Reverse(shortfalls)
		low.terms, high.terms = append(low.terms, amounts), append(high.terms, shortfalls)
		if t.amounts == nil {
			s.requireOne(amounts)
		}
	}
	s.addLimit(low)
	s.addLimit(high)
	return holds
}

// requireOne states what the gates of a term's options imply only once their cells have values.
func (s *Solver) requireOne(options []option) {
	var literals []literal
	for _, o := range options {
		literals = append(literals, o.when)
	}
	s.addClause(literals...)
}

func (s *Solver) addLimit(l *limit) {
	s.backtrack(0)
	s.limitsOn[l.guard] = append(s.limitsOn[l.guard], l)
	for _, options := range l.terms {
		for _, o := range options {
			s.limitsOn[o.when.not()] = append(s.limitsOn[o.when.not()], l)
		}
	}
	s.recheck(l)
}

func (s *Solver) recheck(l *limit) {
	if !l.isUnchecked {
		l.isUnchecked = true
		s.unchecked = append(s.unchecked, l)
	}
}

// lowest returns the place of the first option that was not false before a position of the trail, or of the last.
func (s *Solver) lowest(options []option, before int32) int {
	s.steps += stepsPerCell
	i := 0
	for i < len(options)-1 && s.truths[options[i].when] == No && s.variables[options[i].when>>1].position < before {
		i++
	}
	return i
}

// checkLimit makes the guard false if the limit is exceeded, and else rules out the options that would exceed it.
func (s *Solver) checkLimit(l *limit) bool {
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
	if s.truths[l.guard] != Yes {
		return true
	}
	for _, options := range l.terms {
		if options[len(options)-1].amount <= room {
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
func (s *Solver) appendLimitCauses(causes []literal, implied literal, l *limit, before int32) []literal {
	if implied != l.guard.not() {
		causes = append(causes, l.guard)
	}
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
