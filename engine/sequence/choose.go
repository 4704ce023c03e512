package sequence

import (
	"slices"

	"espalier/tree"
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

func (r request) isGranted() bool { return r.granted.class != 0 }

// requests lists those of the classifications that have somewhere to go, the most urgent first.
func (w *Walker) requests(states int) []request {
	most := mostWishes
	if len(w.guides) == 1 && !w.HasRules() {
		most = 1 // there is nobody to give way to
	}
	var requests []request
	for _, g := range w.guides {
		if w.ctx.Err() != nil {
			return nil
		}
		if wishes := g.wishes(most, states); len(wishes) > 0 {
			r := request{guide: g, wishes: wishes, urgency: g.urgency()}
			if w.style.Random != nil {
				r.urgency += w.style.Random.IntN(3)
			}
			if w.style.IsCalm && g.hasMoved {
				r.urgency += tree.MaxStates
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
	if q.unrolling == nil {
		return q.next
	}
	isSettled := make([]bool, len(w.nodes))
	for _, r := range requests {
		isSettled[r.at] = isSettled[r.at] || r.isGranted() && !r.isOutput
	}
	return w.settle(q, isSettled)
}

// grantNow decides who may move in the next state. It returns nil if no state can follow.
func (w *Walker) grantNow(requests []request) *question {
	for len(w.promises) > 0 {
		if q := w.keepPromises(requests); q != nil {
			return q
		}
		last := w.promises[len(w.promises)-1]
		w.promises = w.promises[:len(w.promises)-1]
		last.to.isPutOff = true
		if len(w.promises) == 0 {
			last.to.block([]arc{last.along})
		}
	}
	return w.grantAround(nil, requests)
}

// grantAround decides for the whole tree, in which some moves are given. It returns nil if no state can follow.
func (w *Walker) grantAround(given []promise, requests []request) *question {
	if next := w.firstChoice(given, requests); next != nil {
		return &question{next: next}
	}
	if q := w.ask(w.whole(), 1, given); w.grantIn(q, requests) {
		return q
	}
	return nil
}

// firstChoice grants each request its first wish and changes nothing else, if that is plainly valid.
// Mostly it is, and then no solver is needed.
func (w *Walker) firstChoice(given []promise, requests []request) State {
	if w.at.state == nil || slices.ContainsFunc(requests, func(r request) bool { return r.isOutput }) {
		return nil
	}
	next := slices.Clone(w.at.state)
	isGiven := make([]bool, len(next))
	for _, p := range given {
		next[w.places[p.class]] = p.class
		isGiven[w.places[p.class]] = true
	}
	for i, r := range requests {
		if !isGiven[r.at] {
			requests[i].granted = r.moveOf(r.wishes[0])
			next[r.at] = requests[i].granted.class
		}
	}
	const workPerCheck = 20
	w.work += workPerCheck * (len(w.rules) + len(next))
	if w.badInput(next) != nil || !w.mayFollow(w.at.state, next) || w.foresight > 0 && !w.mayFollow(next, next) {
		return nil
	}
	return next
}

// focus has the classifications that are involved in the promises.
func (w *Walker) focus() (v view) {
	for _, p := range w.promises {
		v = w.with(v, p.involved...)
	}
	return v
}

// keepPromises lets the classifications in focus decide first. If the others cannot go along, the focus widens.
// It returns nil if that does not help.
func (w *Walker) keepPromises(requests []request) *question {
	for {
		focus := w.focus()
		inFocus := w.ask(focus, 1, w.promises)
		if !w.grantIn(inFocus, requests) {
			return nil
		}
		if w.isWhole(focus) {
			return inFocus
		}
		next := w.settleAround(inFocus, requests)
		moves := slices.DeleteFunc(slices.Clone(w.promises), func(p promise) bool { return p.due > 1 })
		for _, class := range next.Classes() {
			moves = append(moves, promise{move: move{class, noTarget}, due: 1})
		}
		if q := w.grantAround(moves, requests); q != nil {
			return q
		}
		for i, p := range w.promises {
			w.promises[i].involved = w.withInvolved(p.involved, w.at.state, next)
		}
		if wider := w.focus(); len(wider) == len(focus) || w.classesIn(wider) > smallView*2 {
			return nil
		}
	}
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
	if w.style.IsCalm {
		isIdle := len(w.promises) == 0 && !slices.ContainsFunc(requests, request.isGranted)
		return isIdle && w.help(requests[0], nil, states)
	}
	for i, r := range requests {
		isPromised := slices.ContainsFunc(w.promises, func(p promise) bool { return p.to == r.guide })
		needsHelp := !r.isGranted() && !isPromised && (!r.isPutOff || len(w.promises) == 0)
		if needsHelp && w.help(r, requests[:i], states) {
			hasChanged = true
		}
	}
	return hasChanged
}

// help leaves their moves to those who are more urgent. It reports whether it has promised or blocked anything.
func (w *Walker) help(r request, moreUrgent []request, states int) bool {
	const near = 6 // states. Only one who is in nobody's way looks further
	own := w.involvedIn(r)
	focus := w.with(w.focus(), own...)
	given := slices.Clone(w.promises)
	for _, other := range moreUrgent {
		if other.isGranted() && w.isIn(focus, other.guide) {
			given = append(given, promise{move: other.granted, due: 1})
		}
	}
	far := min(w.horizonIn(focus)-w.foresight, states)
	within := far
	if len(given) > 0 && w.isWhole(focus) {
		within = min(near, far)
	}
	if len(w.promises) == 0 || w.classesIn(focus) <= smallView {
		if p, isFound := w.soonest(r, focus, given, within); isFound {
			p.involved = own
			w.promises = append(w.promises, p)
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

// horizonIn is how many states ahead a move can be promised: enough to go to the furthest class and back,
// unless the solver would take too long for that.
func (w *Walker) horizonIn(v view) int {
	const least, mostClasses = 16, 32_000 // in all states together
	deepest := 0
	for _, at := range v {
		for _, class := range w.ranked[at] {
			deepest = max(deepest, w.depth[class])
		}
	}
	return max(least, min(2*deepest, mostClasses/w.classesIn(v)))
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
				return promise{move: m, due: due, to: r.guide, along: a}, true
			}
		}
		if due == states {
			return promise{}, false
		}
	}
}
