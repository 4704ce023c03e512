package setup

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
)

const (
	// A search makes so many moves for each pair of stops, within these limits.
	movesPerPair        = 300
	minMoves, mostMoves = 20_000, 1_500_000
	// mostSteps ends a search among many classifications, or among some that seldom apply, sooner.
	mostSteps = 60_000_000
	// rounds is how often a search lowers its threshold.
	rounds = 100
	// mostForNearest is how many stops may each be compared with all others.
	mostForNearest = 4000
)

// Grouped returns a route that has one stop for all stops with the same set-up, and the members of each item.
// Running those in a row never takes longer. Groups and members keep the order of their first appearance.
func (r *Route) Grouped() (groups *Route, members [][]Stop) {
	groups = r.With(nil)
	found := map[string]int{}
	for _, stop := range r.Stops {
		key := fmt.Sprint(stop.First)
		at, isKnown := found[key]
		if !isKnown || !stop.isLevel() {
			at = len(members)
			members = append(members, nil)
			groups.Stops = append(groups.Stops, Stop{First: stop.First, Last: stop.Last, Item: at})
		}
		if stop.isLevel() {
			found[key] = at
		}
		members[at] = append(members[at], stop)
		groups.Stops[at].Own += stop.Own
	}
	return groups, members
}

// Ungrouped returns the route of the members of its stops.
func (r *Route) Ungrouped(members [][]Stop) *Route {
	route := r.With(nil)
	for _, group := range r.Stops {
		route.Stops = append(route.Stops, members[group.Item]...)
	}
	return route
}

// isLevel reports whether a stop leaves the classes that it starts with.
func (s Stop) isLevel() bool { return slices.Equal(s.First, s.Last) }

// Moves returns a source of moves whose rise [Route.Moving] knows.
func (r *Route) Moves(random *rand.Rand) func() Move {
	mayTurn := !slices.ContainsFunc(r.Stops, func(stop Stop) bool { return !stop.isLevel() })
	return func() Move {
		m := r.AnyMove(random)
		m.TurnsFront = m.TurnsFront && mayTurn
		m.TurnsBack = m.TurnsBack && mayTurn
		return m
	}
}

// Shorten puts the stops into the quickest order that it finds, which is never slower than their present one.
func (r *Route) Shorten(ctx context.Context, random *rand.Rand) {
	if len(r.Stops) < 2 || !r.HasSetups() {
		return
	}
	starts := []*Route{r, r.With(r.nested(slices.Clone(r.Stops), 0, slices.Clone(r.Start)))}
	if len(r.Stops) <= mostForNearest {
		starts = append(starts, r.With(r.nearestFirst(ctx)))
	}
	r.Stops = slices.MinFunc(starts, func(a, b *Route) int { return cmp.Compare(a.Total(), b.Total()) }).Stops
	r.search(ctx, random)
}

// nested sorts stops by their longest set-up, then by the next, and so on. Each part begins with the class that
// the one before has left. That is the best order for all combinations of some classes. It changes state.
func (r *Route) nested(stops []Stop, k int, state State) []Stop {
	if k == len(r.Costs) || len(stops) == 1 {
		for _, stop := range stops {
			state.Take(stop.Last)
		}
		return stops
	}
	current := state[k]
	rank := func(stop Stop) int {
		if stop.First[k] == current {
			return -1
		}
		return int(stop.First[k])
	}
	slices.SortStableFunc(stops, func(a, b Stop) int { return rank(a) - rank(b) })
	for rest := stops; len(rest) > 0; {
		size := 1
		for size < len(rest) && rest[size].First[k] == rest[0].First[k] {
			size++
		}
		r.nested(rest[:size], k+1, state)
		rest = rest[size:]
	}
	return stops
}

// nearestFirst always goes on to the stop with the quickest change.
func (r *Route) nearestFirst(ctx context.Context) []Stop {
	stops := slices.Clone(r.Stops)
	state := slices.Clone(r.Start)
	for i := 0; i < len(stops) && ctx.Err() == nil; i++ {
		nearest, least := i, r.Change(state, stops[i].First)
		for other := i + 1; other < len(stops) && least > 0; other++ {
			if change := r.Change(state, stops[other].First); change < least {
				nearest, least = other, change
			}
		}
		stops[i], stops[nearest] = stops[nearest], stops[i]
		state.Take(stops[i].Last)
	}
	return stops
}

// search is threshold accepting: it also makes some moves that cost time, and fewer in each round.
// A route that is too long to recover from those in time gets none.
func (r *Route) search(ctx context.Context, random *rand.Rand) {
	const (
		uphillEvery    = 16
		movesToRecover = 50 // for each pair of stops
	)
	pairs := len(r.Stops) * len(r.Stops)
	moves := min(max(movesPerPair*pairs, minMoves), mostMoves)
	next := r.Moves(random)
	var best []Stop // nil while the present stops are the best
	var aboveBest Time
	lastStep := r.Steps + mostSteps
	for round := 0; round < rounds && r.Steps < lastStep && ctx.Err() == nil; round++ {
		for range moves / rounds {
			var threshold Time
			isHot := moves >= movesToRecover*pairs && random.IntN(rounds) > round+rounds/10
			if isHot && random.IntN(uphillEvery+len(r.Stops)) == 0 {
				threshold = r.Costs[random.IntN(len(r.Costs))]
			}
			m := next()
			rise := r.Moving(m)
			if rise > threshold {
				continue
			}
			if rise > 0 && best == nil {
				best = slices.Clone(r.Stops)
			}
			r.Apply(m)
			aboveBest += rise
			if aboveBest <= 0 {
				best, aboveBest = nil, 0
			}
		}
	}
	if best != nil {
		r.Stops = best
	}
}
