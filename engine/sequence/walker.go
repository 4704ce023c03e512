package sequence

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"espalier/internal/bitset"
	"espalier/tree"
	"espalier/tree/rule"
)

// Style is one way to walk. No way is the best for all trees.
type Style struct {
	// Weights says what each target is worth.
	Weights []int64
	// HasRoutes lets each classification follow its shortest route through its transitions, in which a new
	// sequence counts as RestartCost states. Otherwise it always goes where it gains the most for each state.
	HasRoutes   bool
	RestartCost int
	// Random, if set, varies which classification has the right of way. It also ends a sequence
	// after a state that covers nothing, so many times in a hundred.
	Random     *rand.Rand
	Impatience int
}

// LastResort is the cost at which a new sequence is begun only where no other way is left.
const LastResort = 1 << 24

// Walker makes valid walks that cover targets. It belongs to one goroutine.
type Walker struct {
	*stepper
	diagrams []*diagram
	// owners has the number of the diagram of each target.
	owners []int

	style  Style
	left   bitset.Set
	guides []*guide
	work   int
}

// NewWalker returns a walker, which needs [Walker.Aim] first. When ctx ends, its walks end early.
func (t *Targets) NewWalker(ctx context.Context) *Walker {
	w := &Walker{stepper: t.newStepper(ctx), diagrams: t.diagrams(), owners: slices.Repeat([]int{-1}, len(t.All))}
	for i, d := range w.diagrams {
		for _, number := range d.targets {
			w.owners[number] = i
		}
	}
	return w
}

// Err says why the walker has stopped, if it has.
func (w *Walker) Err() error { return cmp.Or(w.err, w.ctx.Err()) }

// Work measures the effort so far. It is the same on every machine.
func (w *Walker) Work() int {
	const arcsPerUnit = 4 // a gate of the solver takes as long as so many arcs
	work := w.work
	for _, g := range w.guides {
		work += g.work / arcsPerUnit
		if g.route != nil {
			work += g.route.work / arcsPerUnit
		}
	}
	return work + w.solverWork()
}

func (w *Walker) solverWork() (work int) {
	for _, u := range w.unrollings {
		if u != nil {
			work += u.Work
		}
	}
	return work
}

// Aim says what the next walks are to cover. They remove from left what they do cover.
func (w *Walker) Aim(left bitset.Set, style Style) {
	w.work = w.Work() - w.solverWork()
	w.left = left
	w.style = style
	w.guides = nil
	for _, d := range w.diagrams {
		g := newGuide(d, left, style.Weights)
		if style.HasRoutes && w.Kind != tree.EachClass {
			g.planRoute(style.RestartCost)
		}
		w.guides = append(w.guides, g)
	}
}

// Fewest is a number of states that the neediest classification cannot do with less, in the style aimed at.
func (w *Walker) Fewest() int {
	fewest := 0
	for _, g := range w.guides {
		fewest = max(fewest, g.count)
		if g.route != nil && g.count > 0 && w.ctx.Err() == nil {
			g.route.balance()
			fewest = max(fewest, g.route.length)
		}
	}
	return fewest
}

// Walk follows a valid beginning, which may be empty, and goes on while it finds something to cover.
// It returns at most so many states, the last of which covers something new.
func (w *Walker) Walk(beginning Walk, states int) Walk {
	w.at = position{}
	w.promises = nil
	patience := 0
	for _, g := range w.guides {
		g.restart()
		patience = max(patience, len(g.out)+2*horizon)
	}
	var walk Walk
	useful := 0
	for len(walk) < states && len(walk) < max(useful, len(beginning))+patience {
		var next State
		if len(walk) < len(beginning) {
			next = beginning[len(walk)]
		} else if useful == len(walk) || useful == 0 || !w.losesPatience() {
			next = w.choose(states - len(walk))
		}
		if next == nil {
			break
		}
		walk = append(walk, next)
		if w.visit(next) {
			useful = len(walk)
		}
	}
	return walk[:useful:useful]
}

func (w *Walker) losesPatience() bool {
	return w.style.Random != nil && w.style.Random.IntN(100) < w.style.Impatience
}

// visit takes a step, and reports whether that covers something new.
func (w *Walker) visit(state State) bool {
	covered := slices.DeleteFunc(w.goTo(state, nil), func(number Number) bool { return !w.left.Has(number) })
	for _, number := range covered {
		w.left.Remove(number)
	}
	for _, g := range w.guides {
		g.goTo(g.nodeAt(w.at))
	}
	for _, number := range covered {
		w.forget(number)
	}
	w.promises = slices.DeleteFunc(w.promises, func(p promise) bool { return slices.Contains(covered, p.target) })
	w.work += len(state)
	return len(covered) > 0
}

// forget gives up a target.
func (w *Walker) forget(number Number) {
	w.left.Remove(number)
	if owner := w.owners[number]; owner >= 0 {
		w.guides[owner].cover(number)
	}
}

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
		if len(requests) == 0 && len(w.promises) == 0 {
			return nil
		}
		q := w.grantNow(requests)
		if q == nil {
			return nil
		}
		if !w.helpStuck(requests, states) {
			isSettled := make([]bool, len(w.nodes))
			for _, r := range requests {
				isSettled[r.at] = isSettled[r.at] || r.granted.class != 0 && !r.isOutput
			}
			return w.settle(q, isSettled)
		}
	}
}

// grantNow decides who may move in the next state. It returns nil if no state can follow.
func (w *Walker) grantNow(requests []request) *question {
	q := w.ask(1)
	if q == nil {
		return nil
	}
	wishes := make([]wish, len(requests))
	for i, r := range requests {
		for _, a := range r.wishes {
			wishes[i] = append(wishes[i], q.making(r.moveOf(a), 1))
		}
	}
	chosen, ok := w.grant(q, wishes)
	if !ok {
		return nil
	}
	for i, r := range requests {
		if chosen[i] < len(r.wishes) {
			requests[i].granted = r.moveOf(r.wishes[chosen[i]])
		}
	}
	return q
}

// helpStuck promises a later move to each classification that may not move now, since others have to get
// somewhere first. Where that cannot be done, it blocks the wishes. It reports whether it has changed anything.
func (w *Walker) helpStuck(requests []request, states int) (hasChanged bool) {
	var ahead []move
	for _, r := range requests {
		if r.granted.class != 0 {
			ahead = append(ahead, r.granted)
			continue
		}
		if w.isPromised(r.guide) {
			continue
		}
		isAlone := len(ahead) == 0 && len(w.promises) == 0
		if w.promiseSoonest(r, ahead, states, isAlone) {
			hasChanged = true
		} else if isAlone {
			for _, a := range r.wishes {
				r.blocked[a] = true
			}
			hasChanged = true
		}
	}
	return hasChanged
}

func (w *Walker) isPromised(g *guide) bool {
	classification := w.index.Parent(w.All[g.targets[0]][0])
	return slices.ContainsFunc(w.promises, func(p promise) bool { return w.index.Parent(p.class) == classification })
}

// promiseSoonest keeps the moves of those who are ahead. Only one who is alone looks as far as the horizon.
func (w *Walker) promiseSoonest(r request, ahead []move, states int, isAlone bool) bool {
	dues := []int{2, 3, 4, 6, 8, 12, horizon}
	if !isAlone {
		dues = dues[:4]
	}
	for _, due := range dues {
		due = min(due, states)
		q := w.ask(due)
		if q == nil {
			return false
		}
		for _, m := range ahead {
			q.given = append(q.given, q.making(m, 1)...)
		}
		for _, a := range r.wishes {
			if m := r.moveOf(a); q.Solve(slices.Concat(q.given, q.making(m, due))) == rule.True {
				w.promises = append(w.promises, promise{m, due})
				return true
			}
		}
		if due == states {
			break
		}
	}
	return false
}
