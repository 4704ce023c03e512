package sequence

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math/bits"
	"slices"

	"espalier/tree"
	"espalier/tree/rule"
)

// promise is a move that is to be made so many states from now.
type promise struct {
	move
	due int
	// to is whom it was given, for which arc.
	to    *guide
	along arc
	// involved has the classifications that have to look as far ahead.
	involved view
}

// stepper chooses the next state. It grants as many wishes as the rules allow.
type stepper struct {
	reader
	ctx context.Context
	err error
	// unrollings are made on first use, and have so many gates in all.
	unrollings map[shape]*unrolling
	gates      int
	// work adds up the sizes of its questions.
	work int

	at position
	// foresight is how many states must be able to follow each move, so that it leads into no dead end.
	foresight int
}

// shape is that of an unrolling, whose steps are a power of two.
type shape struct {
	view  string
	steps int
}

func (t *Targets) newStepper(ctx context.Context) *stepper {
	return &stepper{reader: t.newReader(), ctx: ctx, unrollings: map[shape]*unrolling{}}
}

// question is what has been settled about the next states.
type question struct {
	*unrolling
	given []literal
	// next is a state that meets all of it.
	next State
}

// ask returns a question in which some promises are kept, and at least so many states follow.
// It is nil once the search has ended.
func (s *stepper) ask(v view, states int, promises []promise) *question {
	for _, p := range promises {
		states = max(states, p.due)
	}
	states += s.foresight
	q := &question{unrolling: s.unrollingOf(v, 1<<bits.Len(uint(states-1)))}
	if s.err != nil {
		return nil
	}
	q.given = append(q.startingAt(s.at), q.frames[states].isValid)
	for _, p := range promises {
		q.given = append(q.given, q.making(p.move, p.due)...)
	}
	return q
}

func (s *stepper) unrollingOf(v view, steps int) *unrolling {
	const mostGates, workPerGate = 200_000, 20 // a gate takes about 500 bytes
	key := shape{steps: steps}
	if !s.isWhole(v) {
		key.view = fmt.Sprint(v)
	}
	s.err = cmp.Or(s.err, s.ctx.Err())
	if s.unrollings[key] != nil || s.err != nil {
		return s.unrollings[key]
	}
	if s.gates > mostGates {
		maps.DeleteFunc(s.unrollings, func(key shape, _ *unrolling) bool { return key.view != "" })
		s.gates = 0
	}
	s.unrollings[key], s.err = s.unroll(s.ctx, v, steps, false)
	if s.err == nil {
		s.gates += s.unrollings[key].Size()
		s.work += workPerGate * s.unrollings[key].Size()
	}
	return s.unrollings[key]
}

func (s *stepper) solve(q *question, given []literal) rule.Truth {
	s.work += q.Size()
	return q.Solve(s.ctx, given)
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
	for {
		given := slices.Clip(q.given)
		for i, w := range wishes {
			if chosen[i] < len(w) {
				given = append(given, w[chosen[i]]...)
			}
		}
		answer := s.solve(q, given)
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
// isSettled says for which classifications a wish has been granted.
func (s *stepper) settle(q *question, isSettled []bool) State {
	var wishes []wish
	for _, at := range q.view {
		classification := s.nodes[at]
		if isSettled[at] {
			continue
		}
		var w wish
		for _, class := range s.calmest(at) {
			w = append(w, []literal{q.Or(q.frames[1].Classes[class], q.frames[1].Classes[classification.ID].Not())})
		}
		wishes = append(wishes, w)
	}
	wishes = slices.Insert(wishes, 0, wish{{q.frames[1].isClean}})
	if len(wishes) > 1 || s.badInput(q.next) != nil {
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
