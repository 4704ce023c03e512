package sequence

import (
	"slices"

	"espalier/tree/rule"
)

// request is where one classification wants to go.
type request struct {
	*guide
	wishes  []arc
	urgency int
	// granted is the move that it may make now, if that has a class.
	granted move
}

// requests lists those of the classifications that have somewhere to go, the most urgent first.
func (w *Walker) requests(states int) []request {
	var requests []request
	for _, g := range w.guides {
		if w.ctx.Err() != nil {
			return nil
		}
		if wishes := g.wishes(states); len(wishes) > 0 {
			r := request{guide: g, wishes: wishes, urgency: g.urgency()}
			if w.style.Random != nil {
				r.urgency += w.style.Random.IntN(3)
			}
			requests = append(requests, r)
		}
	}
	slices.SortStableFunc(requests, func(a, b request) int { return b.urgency - a.urgency })
	return requests
}

// choose returns the next state, or nil if the sequence should end. So many states are left.
func (w *Walker) choose(states int) State {
	for {
		requests := w.requests(states)
		var q *question
		if len(requests) > 0 || len(w.promises) > 0 {
			q = w.grantNow(requests)
		}
		switch {
		case q == nil && w.foresight == 0:
			return nil
		case q == nil: // what is left may be in a dead end
			w.foresight = 0
			for _, g := range w.guides {
				g.unblock()
			}
		case !w.helpStuck(requests, states):
			return w.settleAround(q, requests)
		}
	}
}

func (w *Walker) settleAround(q *question, requests []request) State {
	isSettled := make([]bool, len(w.nodes))
	for _, r := range requests {
		isSettled[r.at] = isSettled[r.at] || r.granted.class != 0 && !r.isOutput
	}
	return w.settle(q, isSettled)
}

// grantNow decides who may move in the next state. It returns nil if no state can follow.
// The classifications in focus decide first. If the others cannot go along, the focus widens.
func (w *Walker) grantNow(requests []request) *question {
	for len(w.promises) > 0 {
		inFocus := w.ask(w.focus, 1, w.promises)
		if !w.grantIn(inFocus, requests) {
			break
		}
		if w.isWhole(w.focus) {
			return inFocus
		}
		next := w.settleAround(inFocus, requests)
		var moves []promise
		for _, class := range next.Classes() {
			moves = append(moves, promise{move: move{class, noTarget}, due: 1})
		}
		for _, p := range w.promises {
			if p.due == 1 {
				moves = append(moves, p)
			}
		}
		if q := w.ask(w.whole(), 1, moves); w.grantIn(q, requests) {
			return q
		}
		wider := w.withInvolved(w.focus, w.at.state, next)
		if len(wider) == len(w.focus) || w.classesIn(wider) > smallView {
			break
		}
		w.focus = wider
	}
	for _, p := range w.promises {
		p.to.block([]arc{p.along})
	}
	w.promises = nil
	if q := w.ask(w.whole(), 1, nil); w.grantIn(q, requests) {
		return q
	}
	return nil
}

// grantIn grants what it can to those in the view of a question, and reports whether any state can follow.
func (w *Walker) grantIn(q *question, requests []request) bool {
	if q == nil {
		return false
	}
	wishes := make([]wish, len(requests))
	for i, r := range requests {
		for k := 0; k < len(r.wishes) && w.isIn(q.view, r.guide); k++ {
			wishes[i] = append(wishes[i], q.making(r.moveOf(r.wishes[k]), 1))
		}
	}
	chosen, ok := w.grant(q, wishes)
	for i, r := range requests {
		requests[i].granted = move{}
		if ok && chosen[i] < len(wishes[i]) {
			requests[i].granted = r.moveOf(r.wishes[chosen[i]])
		}
	}
	return ok
}

func (w *Walker) isIn(v view, g *guide) bool { return w.isWhole(v) || !g.isOutput && v.has(g.at) }

// helpStuck promises a later move to each classification that may not move now, since others have to get
// somewhere first. Where that cannot be done, it blocks the wishes. It reports whether it has changed anything.
func (w *Walker) helpStuck(requests []request, states int) (hasChanged bool) {
	if len(w.promises) == 0 {
		w.focus = nil
	}
	for i, r := range requests {
		isPromised := slices.ContainsFunc(w.promises, func(p promise) bool { return p.to == r.guide })
		if r.granted.class == 0 && !isPromised && w.help(r, requests[:i], states) {
			hasChanged = true
		}
	}
	return hasChanged
}

// help leaves their moves to those who are more urgent. It reports whether it has promised or blocked anything.
func (w *Walker) help(r request, moreUrgent []request, states int) bool {
	const near = 6 // states. Only one who is in nobody's way looks further
	own := w.involvedIn(r)
	focus := w.with(w.focus, own...)
	given := slices.Clone(w.promises)
	for _, other := range moreUrgent {
		if other.granted.class != 0 && w.isIn(focus, other.guide) {
			given = append(given, promise{move: other.granted, due: 1})
		}
	}
	far := min(horizon-w.foresight, states)
	within := far
	if len(given) > 0 && w.isWhole(focus) {
		within = min(near, far)
	}
	if len(w.promises) == 0 || w.classesIn(focus) <= smallView {
		if p, isFound := w.soonest(r, focus, given, within); isFound {
			w.promises = append(w.promises, p)
			w.focus = focus
			return true
		}
	}
	if len(given) > 0 && !r.isWaiting {
		_, r.isWaiting = w.soonest(r, own, nil, far)
	}
	if len(given) > 0 && r.isWaiting {
		return false
	}
	r.block(r.wishes)
	return true
}

// involvedIn returns the classifications that have a say in a request. In a small tree, all are taken to have one.
func (w *Walker) involvedIn(r request) view {
	if r.isOutput || w.classesIn(w.whole()) <= smallView/2 {
		return w.whole()
	}
	var involved []place
	for at, class := range w.at.state {
		if w.badInputOf(class) != nil {
			involved = append(involved, place(at))
		}
	}
	for _, a := range r.wishes {
		next := make(State, len(w.nodes))
		next[r.at] = r.arcs[a].class
		involved = append(involved, w.withInvolved(view{r.at}, w.at.state, next)...)
	}
	return w.with(nil, involved...)
}

// soonest looks for a wish that can be granted within so many states, together with some promises.
func (w *Walker) soonest(r request, v view, given []promise, states int) (promise, bool) {
	for due := min(2, states); ; due = min(max(due+1, due*3/2), states) {
		q := w.ask(v, due, given)
		if q == nil {
			return promise{}, false
		}
		for _, a := range r.wishes {
			if m := r.moveOf(a); w.solve(q, slices.Concat(q.given, q.making(m, due))) == rule.True {
				return promise{m, due, r.guide, a}, true
			}
		}
		if due == states {
			return promise{}, false
		}
	}
}
