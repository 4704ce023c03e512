// Package prioritizer orders tests and measures suites. docs/methods.md defines its methods.
// A sequence moves as a whole, and what it gains is divided by the number of its states.
package prioritizer

import (
	"context"
	"math/rand/v2"

	"espalier/engine/measure"
	"espalier/tree"
)

// Order lists the places of a suite's tests, in the order in which to run them.
type Order []int

// Apply returns the items in this order.
func Apply[T any](order Order, items []T) []T {
	ordered := make([]T, len(order))
	for i, place := range order {
		ordered[i] = items[place]
	}
	return ordered
}

// Options is what the orders accept.
type Options struct {
	// Seed breaks ties, except in PPS.
	Seed uint64
	// Fixed is how many of the first tests stay where they are.
	Fixed int
	// Progress, if set, is told the share of the tests that have been placed.
	Progress func(done float64)
}

// Random returns a random order of n tests.
func Random(n int, options Options) Order {
	order := AsGiven(n)
	moving := order[options.Fixed:]
	random := rand.New(rand.NewPCG(options.Seed, 0))
	random.Shuffle(len(moving), func(i, j int) { moving[i], moving[j] = moving[j], moving[i] })
	return order
}

// AsGiven returns the order that moves none of n tests.
func AsGiven(n int) Order {
	order := make(Order, n)
	for i := range order {
		order[i] = i
	}
	return order
}

// PPS repeatedly takes the test with the most uncovered weight. Ties keep their order.
func PPS(ctx context.Context, targets measure.Targets, tests []measure.Trace, options Options) (Order, error) {
	g := newGreedy(ctx, tests, AsGiven(len(tests)), options)
	g.placeByGain(g.counterFor(targets))
	return g.finish()
}

// ByGain is ICBP: it repeatedly takes the test with the most uncovered targets, or for a strength, tuples of
// that strength. Once no test adds any, it starts again on the tests that are left.
func ByGain(ctx context.Context, targets measure.Targets, tests []measure.Trace, options Options) (Order, error) {
	targets = targets.Unweighted()
	if own := targets.Combinations(); own != nil && own.IsOfStrength() {
		loose, err := own.Space.LooseTargets(ctx, own.Strength, tree.Unweighted)
		if err != nil {
			return nil, err
		}
		targets = measure.OfCombinations(loose)
	}
	g := newGreedy(ctx, tests, Random(len(tests), options), options)
	counter := g.counterFor(targets)
	g.placeByGain(counter)
	g.placeInRounds(targets, counter)
	return g.finish()
}
