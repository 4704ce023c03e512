package sequence

import (
	"math"
	"slices"
)

// route says how often a walk from one node of a diagram takes each arc, so that it takes all the needed ones and is
// as short as can be: the directed postman problem. The detours are a minimum-cost flow. When the walk
// leaves the route, only the difference is sent through the flow again.
type route struct {
	*diagram
	here        node
	restartCost int
	// needed has the arcs that have to be taken, and joining those that tie them together where they fall apart.
	needed  []bool
	joining []arc
	detours []int
	// excess is, for each node, by how much the route enters it more often than it leaves.
	excess    []int
	isPlanned bool
	// length is the number of states on the route. work counts the arcs that were looked at.
	length, work int
}

func newRoute(d *diagram, restartCost int) *route {
	r := &route{
		diagram: d, restartCost: restartCost,
		needed: make([]bool, len(d.arcs)), detours: make([]int, len(d.arcs)), excess: make([]int, len(d.out)),
	}
	r.excess[begin]++
	r.excess[end]--
	return r
}

func (r *route) times(a arc) int {
	if r.needed[a] {
		return r.detours[a] + 1
	}
	return r.detours[a]
}

// count notes that the route takes an arc so many more times.
func (r *route) count(a arc, times int) {
	r.excess[r.arcs[a].from] -= times
	r.excess[r.arcs[a].to] += times
	if r.arcs[a].class != 0 {
		r.length += times
	}
}

func (r *route) need(a arc) {
	r.needed[a] = true
	r.count(a, 1)
	r.isPlanned = false
}

// release takes away the need for an arc.
func (r *route) release(a arc) {
	if r.needed[a] {
		r.needed[a] = false
		r.count(a, -1)
		r.isPlanned = false
	}
}

func (r *route) addDetours(a arc, times int) {
	r.detours[a] += times
	r.count(a, times)
}

// goTo follows the walk to a node. isDone says whether that meets the need for an arc to it.
func (r *route) goTo(n node, isDone func(arc) bool) {
	wasPlanned := r.isPlanned
	r.isPlanned = false
	for _, a := range r.out[r.here] {
		switch {
		case r.arcs[a].to != n:
		case r.needed[a] && (isDone(a) || slices.Contains(r.joining, a)):
			r.release(a)
			r.isPlanned = wasPlanned
		case r.detours[a] > 0:
			r.addDetours(a, -1)
			r.isPlanned = wasPlanned
		}
	}
	r.excess[r.here]--
	r.excess[n]++
	r.here = n
}

// plan brings the route up to date. It is the shortest if the needed arcs hang together.
func (r *route) plan() {
	if r.isPlanned {
		return
	}
	for _, a := range r.joining {
		r.release(a)
	}
	r.joining = r.joining[:0]
	r.balance()
	for r.join() {
		r.balance()
	}
	r.isPlanned = true
}

func (r *route) cost(a arc) int {
	switch {
	case r.arcs[a].class != 0:
		return 1
	case r.arcs[a].to == begin:
		return r.restartCost
	}
	return 0
}

// hop is the last step of a cheapest path. One that goes backwards takes back a detour.
type hop struct {
	cost        int
	arc         arc
	isBackwards bool
}

const (
	noArc     arc = -1
	unreached     = math.MaxInt
)

// cheapest finds the paths from some nodes to all others, by the method of Bellman and Ford.
func (r *route) cheapest(isSource func(node) bool, mayGoBackwards bool) []hop {
	hops := slices.Repeat([]hop{{unreached, noArc, false}}, len(r.out))
	isQueued := make([]bool, len(r.out))
	var queue []node
	offer := func(n node, h hop) {
		if h.cost < hops[n].cost {
			hops[n] = h
			if !isQueued[n] {
				isQueued[n] = true
				queue = append(queue, n)
			}
		}
	}
	for n := range node(len(r.out)) {
		if isSource(n) {
			offer(n, hop{0, noArc, false})
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		n := queue[0]
		isQueued[n] = false
		r.work += len(r.out[n]) + len(r.in[n])
		for _, a := range r.out[n] {
			offer(r.arcs[a].to, hop{hops[n].cost + r.cost(a), a, false})
		}
		for _, a := range r.in[n] {
			if mayGoBackwards && r.detours[a] > 0 {
				offer(r.arcs[a].from, hop{hops[n].cost - r.cost(a), a, true})
			}
		}
	}
	return hops
}

// pathTo returns the hops that lead to a node, from the last, and the node where they start.
func (r *route) pathTo(n node, hops []hop) (path []hop, source node) {
	for hops[n].arc != noArc {
		h := hops[n]
		path = append(path, h)
		n = r.arcs[h.arc].from
		if h.isBackwards {
			n = r.arcs[h.arc].to
		}
	}
	r.work += len(path)
	return path, n
}

// balance adds detours until the route leaves each node as often as it enters.
func (r *route) balance() {
	for hasSent := true; hasSent && slices.Max(r.excess) > 0; {
		hasSent = false
		hops := r.cheapest(func(n node) bool { return r.excess[n] > 0 }, true)
		for n := range node(len(r.out)) {
			if r.excess[n] < 0 && hops[n].cost != unreached && r.send(n, hops) {
				hasSent = true
			}
		}
	}
}

// send adds as many detours along the path to a node as fit, and reports whether any did.
func (r *route) send(to node, hops []hop) bool {
	path, source := r.pathTo(to, hops)
	amount := min(r.excess[source], -r.excess[to])
	for _, h := range path {
		if h.isBackwards {
			amount = min(amount, r.detours[h.arc])
		}
	}
	for _, h := range path {
		if h.isBackwards {
			r.addDetours(h.arc, -amount)
		} else {
			r.addDetours(h.arc, amount)
		}
	}
	return amount > 0
}

// along marks the nodes to which the route leads from one. It stops early when it comes to a goal.
func (r *route) along(from, goal node) []bool {
	isReached := make([]bool, len(r.out))
	isReached[from] = true
	for queue := []node{from}; len(queue) > 0; queue = queue[1:] {
		r.work += len(r.out[queue[0]])
		for _, a := range r.out[queue[0]] {
			if to := r.arcs[a].to; !isReached[to] && r.times(a) > 0 {
				isReached[to] = true
				queue = append(queue, to)
				if to == goal {
					return isReached
				}
			}
		}
	}
	return isReached
}

// join ties the nearest part of the route to the part that the walk is on, and reports whether there was one.
func (r *route) join() bool {
	isReached := r.along(r.here, r.here)
	var apart []node
	for a, l := range r.arcs {
		if r.needed[a] && !isReached[l.from] {
			apart = append(apart, l.from)
		}
	}
	if len(apart) == 0 {
		return false
	}
	hops := r.cheapest(func(n node) bool { return isReached[n] }, false)
	path, _ := r.pathTo(slices.MinFunc(apart, func(a, b node) int { return hops[a].cost - hops[b].cost }), hops)
	joined := len(r.joining)
	for _, h := range path {
		if !r.needed[h.arc] {
			r.need(h.arc)
			r.joining = append(r.joining, h.arc)
		}
	}
	return len(r.joining) > joined
}

// canTake reports whether the rest of the route can still be walked after an arc on it, by the rule of Fleury.
func (r *route) canTake(a arc) bool {
	hasOthers := slices.ContainsFunc(r.out[r.here], func(other arc) bool { return other != a && r.times(other) > 0 })
	return !hasOthers || r.along(r.arcs[a].to, r.here)[r.here]
}
