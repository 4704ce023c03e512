package logic

// What the solver's work counts as, in steps.
const (
	stepsPerCell        = 4
	stepsPerLiteral     = 16
	stepsPerImplication = 3
	stepsPerWatch       = 8
)

// clause has three or more literals, of which one must hold. Its first two are watched.
type clause struct {
	literals    []literal
	isForgotten bool
}

type watch struct {
	clause *clause
	// blocker is another of its literals. While that is true, the clause needs no look.
	blocker literal
}

// attach adds a clause of two or more literals, and returns it as the reason for its first.
func (s *solver) attach(literals []literal) reason {
	a, b := literals[0], literals[1]
	if len(literals) == 2 {
		s.implied[a.not()] = append(s.implied[a.not()], b)
		s.implied[b.not()] = append(s.implied[b.not()], a)
		return reason{implier: b.not()}
	}
	c := &clause{literals: literals}
	s.watches[a.not()] = append(s.watches[a.not()], watch{c, b})
	s.watches[b.not()] = append(s.watches[b.not()], watch{c, a})
	return reason{clause: c}
}

// propagate assigns what follows from the trail, and is false at a conflict.
// Limits take longer to check, so they can be left for later.
func (s *solver) propagate(withLimits bool) bool {
	for {
		for s.propagated < len(s.trail) {
			s.propagated++
			if !s.propagateLiteral(s.trail[s.propagated-1]) {
				return false
			}
		}
		if !withLimits || len(s.unchecked) == 0 {
			return true
		}
		l := s.unchecked[len(s.unchecked)-1]
		if !s.checkLimit(l) {
			return false
		}
		l.isUnchecked = false
		s.unchecked = s.unchecked[:len(s.unchecked)-1]
	}
}

func (s *solver) propagateLiteral(l literal) bool {
	s.steps += stepsPerLiteral + stepsPerImplication*len(s.implied[l]) + stepsPerWatch*len(s.watches[l])
	for _, tightened := range s.limitsOn[l] {
		s.recheck(tightened)
	}
	if v := &s.variables[l>>1]; v.isValue && l&1 == 0 {
		for _, other := range v.cell.literals {
			if other != l && s.truths[other] != No && !s.assign(other.not(), reason{implier: l}) {
				return false
			}
		}
	}
	for _, other := range s.implied[l] {
		if s.truths[other] != Yes && !s.assign(other, reason{implier: l}) {
			return false
		}
	}
	return s.propagateClauses(l)
}

func (s *solver) propagateClauses(l literal) bool {
	watches := s.watches[l]
	kept := 0
	isConsistent := true
	for _, w := range watches {
		if isConsistent && s.truths[w.blocker] != Yes {
			literals := w.clause.literals
			if literals[0] == l.not() {
				literals[0], literals[1] = literals[1], literals[0]
			}
			w.blocker = literals[0]
			if s.truths[w.blocker] != Yes {
				if s.watchAnother(w) {
					continue
				}
				isConsistent = s.assign(w.blocker, reason{clause: w.clause})
			}
		}
		watches[kept] = w
		kept++
	}
	s.watches[l] = watches[:kept]
	return isConsistent
}

// watchAnother replaces the second literal of a clause by one that is not false, if it has one.
func (s *solver) watchAnother(w watch) bool {
	literals := w.clause.literals
	for i := 2; i < len(literals); i++ {
		if l := literals[i]; s.truths[l] != No {
			literals[1], literals[i] = l, literals[1]
			s.watches[l.not()] = append(s.watches[l.not()], w)
			return true
		}
	}
	return false
}
