package prioritizer

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"sort"

	"espalier/engine/setup"
)

const (
	// The search for equal shares tries so many exchanges for each test, up to a limit.
	exchangesPerTest  = 5000
	mostExchanges     = 600_000
	exchangeRounds    = 100
	longestExchange   = 12
	longExchangeEvery = 3
)

// Share divides tests among testers, so that each needs about the same time, and few changes of set-up.
// The stops are in order of importance, with their places as items, and gains has a figure for each.
// There must be no fewer of them than testers.
// Each share has its most important tests first, as far as that costs no time.
func Share(ctx context.Context, all *setup.Route, gains []int64, testers int) ([]Order, error) {
	team := team{random: rand.New(rand.NewPCG(0, 0))}
	if all.HasSetups() {
		team.routes = cut(shortened(ctx, all, team.random), testers)
	} else {
		team.routes = deal(all, testers)
	}
	team.balance(ctx, min(exchangesPerTest*len(all.Stops), mostExchanges))
	shares := make([]Order, testers)
	for i, route := range team.routes {
		shares[i] = importantFirst(ctx, route, gains)
	}
	slices.SortFunc(shares, func(a, b Order) int { return slices.Min(a) - slices.Min(b) })
	return shares, ctx.Err()
}

// deal gives each stop in turn to the tester with the least work, so all begin with important tests.
func deal(all *setup.Route, testers int) []*setup.Route {
	routes := make([]*setup.Route, testers)
	for i := range routes {
		routes[i] = all.With(nil)
	}
	times := make([]setup.Time, testers)
	for _, stop := range all.Stops {
		i := slices.Index(times, slices.Min(times))
		routes[i].Stops = append(routes[i].Stops, stop)
		times[i] += stop.Own
	}
	return routes
}

// cut divides a route into parts, of which the longest is as short as it can be.
func cut(all *setup.Route, testers int) []*setup.Route {
	within := func(limit setup.Time) (routes []*setup.Route, left int) {
		rest := all.Stops
		for later := testers - 1; later >= 0; later-- {
			finishes := all.With(rest[:len(rest)-later]).Finishes()
			size := max(sort.Search(len(finishes), func(i int) bool { return finishes[i] > limit }), 1)
			routes = append(routes, all.With(slices.Clone(rest[:size])))
			rest = rest[size:]
		}
		return routes, len(rest)
	}
	routes, _ := within(setup.Time(sort.Search(int(all.Total()), func(limit int) bool {
		_, left := within(setup.Time(limit))
		return left == 0
	})))
	return routes
}

// team is the routes of the testers.
type team struct {
	routes []*setup.Route
	times  []setup.Time
	mean   float64
	random *rand.Rand
}

// strain grows with the fourth power of a tester's time, so long times count most. Near the mean, it is a time.
func (t *team) strain(time setup.Time) float64 {
	square := float64(time) / t.mean
	square *= square
	return float64(square * square * t.mean / 4)
}

// balance exchanges tests between the testers. With set-ups, it accepts some losses at first.
func (t *team) balance(ctx context.Context, exchanges int) {
	for _, route := range t.routes {
		t.times = append(t.times, route.Total())
		t.mean += float64(route.Total()) / float64(len(t.routes))
	}
	model := t.routes[0].Model
	best, least := t.copyRoutes(), t.totalStrain()
	for round := 0; round < exchangeRounds && len(t.routes) > 1 && ctx.Err() == nil; round++ {
		for range exchanges / exchangeRounds {
			threshold := -0.5 // only gains, so tests stay as they were dealt where they can
			if model.HasSetups() {
				cost := model.Costs[t.random.IntN(len(model.Costs))]
				heat := float64(max(0, exchangeRounds*4/5-round)) / exchangeRounds
				threshold = float64(cost) * heat * t.random.Float64() * t.random.Float64()
			}
			t.exchange(threshold)
		}
		if now := t.totalStrain(); now < least {
			best, least = t.copyRoutes(), now
		}
	}
	t.routes = best
}

func (t *team) totalStrain() (sum float64) {
	for _, time := range t.times {
		sum += t.strain(time)
	}
	return sum
}

func (t *team) copyRoutes() []*setup.Route {
	routes := make([]*setup.Route, len(t.routes))
	for i, route := range t.routes {
		routes[i] = route.With(slices.Clone(route.Stops))
	}
	return routes
}

// exchange swaps a part of one route with a part of another, or moves a part within one, unless that raises
// the strain above a threshold.
func (t *team) exchange(threshold float64) {
	i, j := t.random.IntN(len(t.routes)), t.random.IntN(len(t.routes))
	a, b := t.routes[i], t.routes[j]
	if i == j {
		m := a.AnyMove(t.random)
		m.TurnsFront, m.TurnsBack = false, false
		if rise := a.Moving(m); float64(rise) <= threshold {
			a.Apply(m)
			t.times[i] += rise
		}
		return
	}
	fromA, toA := t.anyPart(a)
	fromB, toB := t.anyPart(b)
	partA, partB := a.Stops[fromA:toA], b.Stops[fromB:toB]
	if gives := len(partA) - len(partB); gives == len(a.Stops) || -gives == len(b.Stops) {
		return
	}
	timeA := t.times[i] + a.Replacing(fromA, toA, partB)
	timeB := t.times[j] + b.Replacing(fromB, toB, partA)
	if t.strain(timeA)+t.strain(timeB)-t.strain(t.times[i])-t.strain(t.times[j]) > threshold {
		return
	}
	partA = slices.Clone(partA)
	a.Stops = slices.Replace(a.Stops, fromA, toA, partB...)
	b.Stops = slices.Replace(b.Stops, fromB, toB, partA...)
	t.times[i], t.times[j] = timeA, timeB
}

// anyPart draws some places in a row, perhaps none.
func (t *team) anyPart(route *setup.Route) (from, to int) {
	longest := 1
	if t.random.IntN(longExchangeEvery) == 0 {
		longest = longestExchange
	}
	size := t.random.IntN(min(longest, len(route.Stops)) + 1)
	from = t.random.IntN(len(route.Stops) - size + 1)
	return from, from + size
}

// importantFirst returns the items of a route, with the highest gains as early as its set-ups allow.
func importantFirst(ctx context.Context, route *setup.Route, gains []int64) Order {
	items := Order(route.Items())
	preferred := AsGiven(len(items))
	slices.SortFunc(preferred, func(a, b int) int { return cmp.Compare(items[a], items[b]) })
	if !route.HasSetups() {
		return Apply(preferred, items)
	}
	stops := slices.Clone(route.Stops)
	for place := range stops {
		stops[place].Item = place
	}
	own := Apply(items, gains)
	fixedGains := Gains{Of: func(order Order) []int64 { return Apply(order, own) }}
	order, _ := ByTime(ctx, route.With(stops), preferred, fixedGains, Options{}) // the caller checks ctx
	return Apply(order, items)
}
