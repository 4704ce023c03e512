package prioritizer

import (
	"context"
	"math/bits"
	"slices"

	"espalier/engine/measure"
)

// Needed returns the ascending places of tests that together cover what all the tests cover,
// and of which none can be left out. The first options.Fixed tests are always among them.
//
// It takes the shorter of two such sets: one from the tests that a greedy choice picks,
// and one from all tests, which keeps the structure of a well-made suite.
func Needed(ctx context.Context, targets measure.Targets, tests []measure.Trace, options Options) (Order, error) {
	const otherCounters = 3 // besides one for each halving in prune
	counters := float64(bits.Len(uint(len(tests))) + otherCounters)
	bytes := counters * float64(targets.Size()) / 8
	if err := targets.Space().Reserve(bytes, "finding the redundant tests", "lower the strength"); err != nil {
		return nil, err
	}
	given := AsGiven(len(tests))
	g := newGreedy(ctx, tests, given, options)
	counter := g.counterFor(targets.Unweighted())
	start := counter.Clone()
	g.placeByGain(counter)
	needed := g.prune(start.Clone(), g.placed[options.Fixed:])
	other := g.prune(start, given[options.Fixed:])
	if measure.States(Apply(other, tests)) <= measure.States(Apply(needed, tests)) {
		needed = other
	}
	return slices.Sorted(slices.Values(slices.Concat(given[:options.Fixed], needed))), ctx.Err()
}

// prune drops, from the last to the first, each test that adds nothing to the counter and to the
// tests that remain. Halving the list avoids a count for every tuple. It changes the counter.
func (g *greedy) prune(counter measure.Counter, places Order) Order {
	if len(places) == 0 || counter.Done() || g.ctx.Err() != nil {
		return nil
	}
	if len(places) == 1 {
		if counter.Gain(g.tests[places[0]]).Count == 0 {
			return nil
		}
		return places
	}
	front := places[:len(places)/2]
	back := places[len(places)/2:]
	back = g.prune(g.addTests(counter.Clone(), front), back)
	return slices.Concat(g.prune(g.addTests(counter, back), front), back)
}
