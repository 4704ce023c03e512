package sequence

import (
	"cmp"
	"slices"

	"espalier/internal/bitset"
)

// guide says where one classification should go next.
type guide struct {
	*diagram
	here     node
	hasMoved bool // in the last step
	// left has the targets that are still to be covered, and count says how many of them are in the diagram.
	left    bitset.Set
	count   int
	weights []int64
	// route is nil if none is planned. carrier has the arc on which it covers each target.
	route   *route
	carrier map[Number]arc
	// blocked has the moves that the rules have refused in this sequence. With any, the route is not followed.
	blocked map[arc]bool
	// isLost says that nothing is left to cover from here, and isWaiting that only others are in the way.
	isLost, isWaiting bool
	// isPutOff says that a promise to it was too much beside the others.
	isPutOff bool
	work     int
}

func newGuide(d *diagram, left bitset.Set, weights []int64) *guide {
	g := &guide{diagram: d, left: left, weights: weights, blocked: map[arc]bool{}}
	for _, number := range d.targets {
		if left.Has(number) {
			g.count++
		}
	}
	return g
}

func (g *guide) planRoute(restartCost int) {
	g.route = newRoute(g.diagram, restartCost)
	g.carrier = map[Number]arc{}
	hops := g.route.cheapest(func(n node) bool { return n == begin }, false)
	for a, l := range g.arcs {
		if _, isCarried := g.carrier[l.target]; !isCarried && g.isWanted(arc(a)) && hops[l.from].cost != unreached {
			g.carrier[l.target] = arc(a)
			g.route.need(arc(a))
		}
	}
}

func (g *guide) isWanted(a arc) bool {
	return g.arcs[a].target != noTarget && g.left.Has(g.arcs[a].target)
}

// goTo follows a step. What that has covered is no longer in left.
func (g *guide) goTo(n node) {
	g.hasMoved = n != g.here
	if !g.hasMoved {
		return
	}
	g.here = n
	g.isLost, g.isWaiting, g.isPutOff = false, false, false
	if g.route != nil {
		g.route.goTo(n, func(a arc) bool { return !g.isWanted(a) })
	}
}

// cover notes that a target of the diagram has been covered.
func (g *guide) cover(number Number) {
	g.count--
	if a, isCarried := g.carrier[number]; isCarried {
		g.route.release(a)
	}
}

func (g *guide) restart() {
	if g.here != begin {
		g.goTo(end)
		g.goTo(begin)
	}
	g.unblock()
}

func (g *guide) block(arcs []arc) {
	for _, a := range arcs {
		g.blocked[a] = true
	}
	g.isWaiting = false
}

func (g *guide) unblock() {
	g.isLost, g.isWaiting, g.isPutOff = false, false, false
	clear(g.blocked)
}

// urgency is about how many more states the classification needs.
func (g *guide) urgency() int {
	if g.route == nil || g.count == 0 {
		return g.count
	}
	g.route.plan()
	return g.route.length
}

// mostWishes is how many moves a guide offers in one step.
const mostWishes = 4

// wishes lists some arcs that bring the classification further, the best first. So many states are left.
func (g *guide) wishes(most, states int) []arc {
	if g.count == 0 || g.isLost {
		return nil
	}
	isOnRoute := g.route != nil && len(g.blocked) == 0
	isOpen := func(a arc) bool { return g.arcs[a].class != 0 && !g.blocked[a] }
	if isOnRoute {
		g.route.plan()
		isOpen = func(a arc) bool { return g.arcs[a].class != 0 && g.route.times(a) > 0 }
	}
	var wishes []arc
	for _, p := range g.prospects(isOpen, states) {
		// Without a route, a second choice must cover something. Otherwise it could go round a hard move for ever.
		isProgress := p.rate > 0 && (len(wishes) == 0 || g.isWanted(p.first))
		if len(wishes) < most && (isOnRoute && g.route.canTake(p.first) || !isOnRoute && isProgress) {
			wishes = append(wishes, p.first)
		}
	}
	g.isLost = len(wishes) == 0 && !isOnRoute
	return wishes
}

// prospect is the best weight for each state that a path can gain after a first arc.
type prospect struct {
	first arc
	rate  int64
}

// prospects looks ahead from each open arc, as far as the nearest target and a little further.
func (g *guide) prospects(isOpen func(arc) bool, states int) []prospect {
	const horizon = 200 // arcs
	type path struct {
		to               node
		prospect, states int
		gain             int64
	}
	var prospects []prospect
	isSeen := make([]bool, len(g.out))
	isSeen[g.here] = true
	looked, hasFound := 0, false
	for queue := []path{{to: g.here}}; len(queue) > 0 && (looked < horizon || !hasFound); queue = queue[1:] {
		from := queue[0]
		looked += len(g.out[from.to])
		for _, a := range g.out[from.to] {
			if !isOpen(a) {
				continue
			}
			next := path{g.arcs[a].to, from.prospect, from.states + 1, from.gain}
			if from.states == 0 {
				next.prospect = len(prospects)
				prospects = append(prospects, prospect{first: a})
			}
			if g.isWanted(a) {
				hasFound = true
				next.gain += g.weights[g.arcs[a].target]
				best := &prospects[next.prospect]
				best.rate = max(best.rate, next.gain/int64(next.states), 1)
			}
			if !isSeen[next.to] && next.states < states {
				isSeen[next.to] = true
				queue = append(queue, next)
			}
		}
	}
	g.work += looked
	slices.SortStableFunc(prospects, func(a, b prospect) int { return cmp.Compare(b.rate, a.rate) })
	return prospects
}

// moveOf returns the move along an arc. It has a target only if that is still to be covered.
func (g *guide) moveOf(a arc) move {
	if g.isWanted(a) {
		return g.arcs[a].move
	}
	return move{g.arcs[a].class, noTarget}
}
