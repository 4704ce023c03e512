package logic

import (
	"slices"
)

// appendCauses adds the true literals, from before a position of the trail, that implied another for a reason.
func (s *solver) appendCauses(causes []literal, implied literal, why reason, before int32) []literal {
	switch {
	case why.limit != nil:
		return s.appendLimitCauses(causes, implied, why.limit, before)
	case why.clause == nil:
		return append(causes, why.implier)
	}
	s.steps += stepsPerImplication * len(why.clause.literals)
	for _, l := range why.clause.literals {
		if l != implied {
			causes = append(causes, l.not())
		}
	}
	return causes
}

// causesOf returns why a true literal that is no decision is true. The result is reused.
func (s *solver) causesOf(l literal) []literal {
	v := &s.variables[l>>1]
	s.causes = s.appendCauses(s.causes[:0], l, v.reason, v.position)
	return s.causes
}

func (s *solver) levelOf(l literal) int { return int(s.variables[l>>1].level) }

// learn adds a clause that rules out the conflict, and goes back to where that implies something.
func (s *solver) learn() {
	// A limit may be checked some levels after it was exceeded.
	level := 0
	for _, l := range s.causes {
		level = max(level, s.levelOf(l))
	}
	if level == 0 {
		s.isContradiction = true
		return
	}
	s.conflicts++
	s.backtrack(level)
	lesson := slices.Clone(s.analyse())
	s.putConflictFirst()
	if len(lesson) == 1 {
		s.addClause(lesson...)
		return
	}
	for i := 2; i < len(lesson); i++ {
		if s.levelOf(lesson[i]) > s.levelOf(lesson[1]) {
			lesson[1], lesson[i] = lesson[i], lesson[1]
		}
	}
	s.backtrack(s.levelOf(lesson[1]))
	why := s.attach(lesson)
	if why.clause != nil {
		s.learnt = append(s.learnt, why.clause)
	}
	s.assign(lesson[0], why)
}

// analyse replaces the causes of a conflict by their own, until one is left of the last level.
// It returns their negations, that one first.
func (s *solver) analyse() []literal {
	s.lesson, s.seen = append(s.lesson[:0], never), s.seen[:0]
	open := s.see(s.causes)
	for at := len(s.trail) - 1; ; at-- {
		l := s.trail[at]
		if !s.variables[l>>1].isSeen {
			continue
		}
		if open == 1 {
			s.lesson[0] = l.not()
			break
		}
		open += s.see(s.causesOf(l)) - 1
	}
	s.lesson = s.lesson[:1+len(slices.DeleteFunc(s.lesson[1:], s.isRedundant))]
	for _, l := range s.seen {
		s.variables[l>>1].isSeen = false
	}
	s.steps += stepsPerLiteral * len(s.seen)
	return s.lesson
}

// see marks causes, adds those of earlier levels to the lesson, and counts the others.
func (s *solver) see(causes []literal) (ofLastLevel int) {
	for _, l := range causes {
		v := &s.variables[l>>1]
		if v.isSeen || v.level == 0 {
			continue
		}
		v.isSeen = true
		s.seen = append(s.seen, l)
		if v.cell != nil {
			v.cell.conflict = s.conflicts
		}
		if int(v.level) == len(s.levels) {
			ofLastLevel++
		} else {
			s.lesson = append(s.lesson, l.not())
		}
	}
	return ofLastLevel
}

// isRedundant reports whether the other literals of the lesson make one false by themselves.
func (s *solver) isRedundant(l literal) bool {
	isNew := func(cause literal) bool { return !s.variables[cause>>1].isSeen && s.levelOf(cause) > 0 }
	return s.variables[l>>1].reason != reason{} && !slices.ContainsFunc(s.causesOf(l.not()), isNew)
}

// putConflictFirst moves the cells of the last conflict to the front, and keeps the order otherwise.
func (s *solver) putConflictFirst() {
	s.steps += len(s.cells)
	var involved []*cell
	end := len(s.cells)
	for _, c := range slices.Backward(s.cells) {
		if c.conflict == s.conflicts {
			involved = append(involved, c)
		} else {
			end--
			s.cells[end] = c
		}
	}
	slices.Reverse(involved)
	copy(s.cells, involved)
	s.nextCell = 0
}

// forgetLongClauses drops the longer half of what was learnt.
func (s *solver) forgetLongClauses() {
	slices.SortStableFunc(s.learnt, func(a, b *clause) int { return len(a.literals) - len(b.literals) })
	for _, c := range s.learnt[len(s.learnt)/2:] {
		c.isForgotten = true
	}
	s.learnt = s.learnt[:len(s.learnt)/2]
	for l, watches := range s.watches {
		s.watches[l] = slices.DeleteFunc(watches, func(w watch) bool { return w.clause.isForgotten })
	}
}

// core returns the assumptions that were enough to refute the last question.
func (s *solver) core() map[literal]bool {
	if s.isContradiction {
		return nil
	}
	core := map[literal]bool{s.refuted: true}
	needed := map[literal]bool{s.refuted.not(): true}
	for _, l := range slices.Backward(s.trail) {
		switch {
		case !needed[l] || s.levelOf(l) == 0:
		case s.variables[l>>1].reason == reason{}:
			core[l] = true
		default:
			for _, cause := range s.causesOf(l) {
				needed[cause] = true
			}
		}
	}
	return core
}
