package prioritizer

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"espalier/engine/setup"
)

// Gains says what each test of an order adds to those before it.
type Gains struct {
	Of func(Order) []int64
	// Work is about how many targets one call looks at.
	Work float64
}

const (
	// mostGainWork is for all calls of one order, which makes at most so many of them for each pair of tests.
	mostGainWork = 30e6
	looksPerPair = 10
	// workPerTest is what a test adds to the work of a call, besides its targets.
	workPerTest = 60
	// triesPerLook ends the search if few moves keep the time.
	triesPerLook = 25
	// spareTimeDivisor gives the part of the least time that may be spent on covering everything twice as soon.
	spareTimeDivisor = 20
)

// ByTime orders tests so that they take the least time with their changes of set-up. Among such orders, it seeks
// the one that covers each target soonest. It starts from the order of the route and from a preferred one.
// The first options.Fixed stops stay, and must be the first of preferred too. Each stop's item must be its place.
//
// If most tests add nothing, the quickest order comes to the last set-ups very late. The others then go first,
// if that costs little time.
func ByTime(ctx context.Context, all *setup.Route, preferred Order, gains Gains, options Options) (Order, error) {
	fixed, moving := preferred[:options.Fixed], preferred[options.Fixed:]
	given := all.After(len(fixed))
	if len(moving) < 2 {
		return preferred, nil
	}
	t := timer{ctx: ctx, fixed: fixed, gains: gains, random: rand.New(rand.NewPCG(options.Seed, 0))}
	route := t.quickest(given, Apply(moving, all.Stops))
	var needed, others []setup.Stop
	for i, gain := range gains.Of(preferred)[len(fixed):] {
		if gain > 0 {
			needed = append(needed, all.Stops[moving[i]])
		} else {
			others = append(others, all.Stops[moving[i]])
		}
	}
	if len(needed) > 0 && len(needed) <= len(others) {
		twice := t.quickest(given.With(needed), needed)
		rest := twice.After(len(needed)).With(others)
		twice.Stops = append(twice.Stops, shortened(ctx, rest, t.random).Stops...)
		if twice.Total() <= route.Total()+route.Total()/spareTimeDivisor && 2*t.lateness(twice) < t.lateness(route) {
			route = twice
		}
	}
	return slices.Concat(fixed, route.Items()), ctx.Err()
}

// quickest returns the best route that it finds through some stops, which it is given in two orders.
func (t timer) quickest(given *setup.Route, preferred []setup.Stop) *setup.Route {
	t.tests = len(t.fixed) + len(preferred)

	// 1. Find a quick way through the set-ups.
	groups, members := given.With(preferred).Grouped()
	groups = quicker(groups, given, members)
	groups.Shorten(t.ctx, t.random)

	// 2. Bring forward the set-ups whose tests cover most.
	t.bringForward(groups, func() float64 { return t.lateness(groups.Ungrouped(members)) })

	// 3. Do the same for single tests.
	route := groups.Ungrouped(members)
	if cmp.Or(cmp.Compare(given.Total(), route.Total()), cmp.Compare(t.lateness(given), t.lateness(route))) <= 0 {
		route.Stops = slices.Clone(given.Stops)
	}
	t.bringForward(route, func() float64 { return t.lateness(route) })
	return route
}

func shortened(ctx context.Context, all *setup.Route, random *rand.Rand) *setup.Route {
	groups, members := all.Grouped()
	groups.Shorten(ctx, random)
	return groups.Ungrouped(members)
}

// quicker returns the groups in the order in which another route comes to them, if that takes less time.
func quicker(groups, other *setup.Route, members [][]setup.Stop) *setup.Route {
	places := map[int]int{}
	for place, stop := range other.Stops {
		places[stop.Item] = place
	}
	alike := groups.With(slices.SortedFunc(slices.Values(groups.Stops), func(a, b setup.Stop) int {
		return places[members[a.Item][0].Item] - places[members[b.Item][0].Item]
	}))
	if alike.Total() < groups.Total() {
		return alike
	}
	return groups
}

// timer compares orders by when they cover their targets.
type timer struct {
	ctx    context.Context
	fixed  Order
	tests  int
	gains  Gains
	random *rand.Rand
}

// lateness is the sum, over the targets, of weight times the time at which a route of single tests covers it.
func (t timer) lateness(route *setup.Route) float64 {
	gains := t.gains.Of(slices.Concat(t.fixed, route.Items()))[len(t.fixed):]
	sum := 0.0
	for i, finish := range route.Finishes() {
		sum += float64(float64(gains[i]) * float64(finish)) // the conversion keeps it from being fused
	}
	return sum
}

// bringForward makes moves that cost no time and lower the lateness, or that save time.
func (t timer) bringForward(route *setup.Route, lateness func() float64) {
	size := float64(len(route.Stops))
	looks := int(min(looksPerPair*size*size, mostGainWork/2/(t.gains.Work+workPerTest*float64(t.tests))))
	if looks == 0 {
		return
	}
	next := route.Moves(t.random)
	least := lateness()
	for tries := triesPerLook * looks; tries > 0 && looks > 0 && t.ctx.Err() == nil; tries-- {
		m := next()
		rise := route.Moving(m)
		if rise > 0 || m.IsIdle() {
			continue
		}
		looks--
		route.Apply(m)
		if now := lateness(); now <= least || rise < 0 {
			least = now
		} else {
			route.Apply(m.Undoing())
		}
	}
}
