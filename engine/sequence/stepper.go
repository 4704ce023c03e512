package sequence

import (
	"context"
	"math/bits"
	"slices"

	"espalier/tree"
	"espalier/tree/rule"
)

// horizon is how many states ahead a move can be promised.
const horizon = 16

// promise is a move that is to be made so many states from now.
type promise struct {
	move
	due int
}

// stepper chooses the next state. It grants as many wishes as the rules allow, and always keeps its promises.
type stepper struct {
	reader
	ctx context.Context
	// unrollings has those of 1, 2, 4 and more steps. Each is made on first use.
	unrollings []*unrolling
	err        error

	at       position
	promises []promise
}

func (t *Targets) newStepper(ctx context.Context) *stepper {
	return &stepper{reader: t.newReader(), ctx: ctx, unrollings: make([]*unrolling, bits.Len(horizon))}
}

// question is what has been settled about the next states.
type question struct {
	*unrolling
	given []literal
	// next is a state that meets all of it.
	next State
}

// ask returns a question in which the promises are kept, and at least so many states follow.
// It is nil once the search has ended.
func (s *stepper) ask(states int) *question {
	for _, p := range s.promises {
		states = max(states, p.due)
	}
	size := bits.Len(uint(states - 1))
	if s.err == nil {
		s.err = s.ctx.Err()
	}
	if s.unrollings[size] == nil && s.err == nil {
		s.unrollings[size], s.err = s.unroll(s.ctx, 1<<size, false)
	}
	if s.err != nil {
		return nil
	}
	q := &question{unrolling: s.unrollings[size]}
	q.given = append(q.startingAt(s.at), q.frames[states].isValid)
	for _, p := range s.promises {
		q.given = append(q.given, q.making(p.move, p.due)...)
	}
	return q
}

func (u *unrolling) making(m move, at int) []literal {
	if m.target != noTarget {
		return u.covering(m.target, at)
	}
	return []literal{u.frames[at].Classes[m.class]}
}

// wish has alternatives, the best first.
type wish [][]literal

// grant settles an alternative of each wish if it can. Of wishes in conflict, the last gives way.
// It returns the number of the alternative of each, which is past the end if there is none.
func (s *stepper) grant(q *question, wishes []wish) (chosen []int, ok bool) {
	chosen = make([]int, len(wishes))
	for s.ctx.Err() == nil {
		given := slices.Clip(q.given)
		for i, w := range wishes {
			if chosen[i] < len(w) {
				given = append(given, w[chosen[i]]...)
			}
		}
		answer := q.Solve(given)
		if answer == rule.True {
			q.given = given
			q.next = q.read(q.frames[1].Classes)
			return chosen, true
		}
		if answer == rule.Undecided {
			break
		}
		last := q.lastInConflict(wishes, chosen)
		if last < 0 {
			break
		}
		chosen[last]++
	}
	return nil, false
}

// lastInConflict returns the number of a wish that the solver blames, or -1.
func (q *question) lastInConflict(wishes []wish, chosen []int) int {
	conflict := slices.DeleteFunc(q.Conflict(), func(l literal) bool { return slices.Contains(q.given, l) })
	isInConflict := func(l literal) bool { return slices.Contains(conflict, l) }
	for i, w := range slices.Backward(wishes) {
		if chosen[i] < len(w) && slices.ContainsFunc(w[chosen[i]], isInConflict) {
			return i
		}
	}
	return -1
}

// settle chooses the rest of the next state: no bad input, no needless change, and else the most usual class.
// isSettled says for which classifications a wish has been granted. It returns nil if no state can follow.
func (s *stepper) settle(q *question, isSettled []bool) State {
	var wishes []wish
	if q.next == nil || s.badInput(q.next) != nil || slices.Contains(isSettled, false) {
		wishes = append(wishes, wish{{q.frames[1].isClean}})
	}
	for at, classification := range s.nodes {
		if isSettled[at] {
			continue
		}
		var w wish
		for _, class := range s.calmest(place(at)) {
			w = append(w, []literal{q.Or(q.frames[1].Classes[class], q.frames[1].Classes[classification.ID].Not())})
		}
		wishes = append(wishes, w)
	}
	if len(wishes) > 0 {
		s.grant(q, wishes)
	}
	return q.next
}

// calmest lists a few classes for a classification that has nothing to cover.
func (s *stepper) calmest(at place) []tree.NodeID {
	var classes []tree.NodeID
	options := s.first[at]
	if s.at.state != nil && s.at.state[at] != 0 {
		classes = append(classes, s.at.state[at])
		options = s.after[classes[0]]
	}
	for _, class := range options {
		if len(classes) < mostWishes && !slices.Contains(classes, class) {
			classes = append(classes, class)
		}
	}
	return classes
}

// goTo takes a step, and appends what that covers.
func (s *stepper) goTo(state State, covered []Number) []Number {
	s.at, covered = s.step(s.at, state, covered)
	for i := range s.promises {
		s.promises[i].due--
	}
	s.promises = slices.DeleteFunc(s.promises, func(p promise) bool { return p.due == 0 })
	return covered
}
