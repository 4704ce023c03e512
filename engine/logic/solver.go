package logic

import (
	"context"
)

// literal is a variable of the solver, or its negation.
type literal int32

// The literals of the variable that is always true.
const (
	always literal = iota
	never
)

func (l literal) not() literal { return l ^ 1 }

// variable has what is known of a literal and its negation.
type variable struct {
	// Once it has a truth: the level of that, its place on the trail, and why.
	level, position int32
	reason          reason
	// cell is the one that the variable says something about, if there is just one.
	cell *cell
	// isValue says that the variable means one value of the cell.
	isValue, isSeen bool
}

// reason is a clause, a limit, or else a single literal that implied another. It is empty for a decision.
type reason struct {
	clause  *clause
	limit   *limit
	implier literal
}

// cell is a column for the solver.
type cell struct {
	column   Column
	values   []Value
	literals []literal // as values
	// last is the place of the value that it had last, which is tried first.
	last     int
	costs    []cost
	conflict int // the last in which it took part
}

const (
	// A search starts anew after so many conflicts, times a number of Luby's sequence.
	restartConflicts = 64
	// Few clauses are kept, as most questions are easy, but more while one is hard.
	firstMostLearnt  = 300
	learntPerRestart = 20
	// stepsPerLook is how long the solver works before it looks whether it was cancelled.
	stepsPerLook = 1 << 22
)

// solver finds rows that meet conditions, by conflict-driven clause learning. It keeps sums as they are,
// and reasons about their bounds. It belongs to one goroutine.
type solver struct {
	formula   *Formula
	literalOf map[Condition]literal
	ofValue   []literal
	cellOf    map[Column]*cell
	steps     int

	variables []variable
	truths    []Truth     // by literal
	implied   [][]literal // by literal: the clauses of two
	watches   [][]watch   // by the literal whose truth may leave a clause with one way to hold
	limitsOn  [][]*limit  // by the literal whose truth tightens them
	unchecked []*limit
	// limits has those of the formula, and mixed the guards of the pairs of them that have been added up.
	limits []*limit
	mixed  map[[2]literal]bool

	trail      []literal
	propagated int   // of the trail
	levels     []int // where each starts on the trail
	// assumed has the literals of the first levels.
	assumed, asked []literal
	// cells has those of recent conflicts first. All before nextCell have a value.
	cells    []*cell
	nextCell int

	learnt    []*clause
	conflicts int
	// isContradiction says that nothing is possible, whatever is assumed.
	isContradiction bool
	refuted         literal // the assumption that could not hold
	causes, lesson  []literal
	seen            []literal
}

// read writes the solution that was just found into a row.
func (s *solver) read(row []Value) {
	for _, c := range s.cells {
		row[c.column] = c.values[c.last]
	}
}

// solve decides the asked literals, or gives up after so many steps or when ctx ends.
// It keeps the levels of those that the last question began with too.
func (s *solver) solve(ctx context.Context, steps int) Truth {
	common := 0
	for common < min(len(s.asked), len(s.assumed), len(s.levels)) && s.asked[common] == s.assumed[common] {
		common++
	}
	s.backtrack(common)
	s.assumed = append(s.assumed[:0], s.asked...)
	start, lastLook := s.steps, s.steps
	for round := 1; s.steps-start < steps; round++ {
		if s.steps-lastLook > stepsPerLook {
			if ctx.Err() != nil {
				break
			}
			lastLook = s.steps
		}
		if len(s.learnt) > firstMostLearnt+learntPerRestart*round {
			s.forgetLongClauses()
		}
		if answer := s.search(restartConflicts * min(luby(round), restartConflicts)); answer != Unknown {
			return answer
		}
		s.backtrack(min(len(s.levels), len(s.assumed)))
		s.mixHardLimits()
	}
	return Unknown
}

// luby returns 1, 1, 2, 1, 1, 2, 4, 1, … for 1, 2, 3, …
func luby(i int) int {
	size := 1
	for size < i {
		size = 2*size + 1
	}
	if size == i {
		return (size + 1) / 2
	}
	return luby(i - size/2)
}

func (s *solver) search(conflicts int) Truth {
	for !s.isContradiction {
		isAssuming := len(s.levels) < len(s.assumed)
		if !s.propagate(!isAssuming) {
			s.learn()
			conflicts--
			if conflicts == 0 {
				return Unknown
			}
			continue
		}
		var next literal
		if isAssuming {
			next = s.assumed[len(s.levels)]
		} else if next = s.nextDecision(); next == always {
			return Yes
		}
		if s.truths[next] == No {
			s.refuted = next
			return No
		}
		s.levels = append(s.levels, len(s.trail))
		s.assign(next, reason{})
	}
	return No
}

// nextDecision returns a value for a cell that has none, or always if there is no such cell.
func (s *solver) nextDecision() literal {
	for ; s.nextCell < len(s.cells); s.nextCell++ {
		c := s.cells[s.nextCell]
		s.steps += stepsPerCell
		for s.truths[c.literals[c.last]] == No {
			c.last = (c.last + 1) % len(c.literals)
		}
		if s.truths[c.literals[c.last]] == Unknown {
			if len(c.costs) > 0 {
				c.last = s.cheapest(c)
			}
			return c.literals[c.last]
		}
	}
	return always
}

// assign makes a literal true. If it is false already, it reports that and lists the causes of the conflict.
func (s *solver) assign(l literal, why reason) bool {
	switch s.truths[l] {
	case No:
		s.causes = append(s.appendCauses(s.causes[:0], l, why, int32(len(s.trail))), l.not())
		return false
	case Unknown:
		s.truths[l], s.truths[l.not()] = Yes, No
		v := &s.variables[l>>1]
		v.level, v.position, v.reason = int32(len(s.levels)), int32(len(s.trail)), why
		s.trail = append(s.trail, l)
	}
	return true
}

func (s *solver) backtrack(level int) {
	if level >= len(s.levels) {
		return
	}
	start := s.levels[level]
	for _, l := range s.trail[start:] {
		s.truths[l], s.truths[l.not()] = Unknown, Unknown
		if s.variables[l>>1].cell == nil {
			// If l says that a guard is false, an earlier level may imply that too: limits are checked late.
			for _, guarded := range s.limitsOn[l.not()] {
				s.recheck(guarded)
			}
		}
	}
	s.trail, s.levels = s.trail[:start], s.levels[:level]
	s.propagated = min(s.propagated, start)
	s.nextCell = 0
}
