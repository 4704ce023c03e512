// Package prioritizer orders tests and measures suites. docs/methods.md defines its methods.
package prioritizer

import (
	"context"
	"math/rand/v2"

	"espalier/engine/space"
	"espalier/tree"
)

// Order lists the places of a suite's rows, in the order in which to run them.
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
	// Fixed is how many of the first rows stay where they are.
	Fixed int
	// Progress, if set, is told the share of the tests that have been placed.
	Progress func(done float64)
}

// Random returns a random order of n rows.
func Random(n int, options Options) Order {
	order := AsGiven(n)
	moving := order[options.Fixed:]
	random := rand.New(rand.NewPCG(options.Seed, 0))
	random.Shuffle(len(moving), func(i, j int) { moving[i], moving[j] = moving[j], moving[i] })
	return order
}

// AsGiven returns the order that moves none of n rows.
func AsGiven(n int) Order {
	order := make(Order, n)
	for i := range order {
		order[i] = i
	}
	return order
}

// PPS repeatedly takes the row with the most uncovered weight. Ties keep their order.
func PPS(ctx context.Context, targets *space.Targets, rows []space.Row, options Options) (Order, error) {
	g := newGreedy(ctx, rows, AsGiven(len(rows)), options)
	g.placeByGain(g.counterFor(targets))
	return g.finish()
}

// ByGain is ICBP: it repeatedly takes the row with the most uncovered targets, or for a strength, tuples of
// that strength. Once no row adds any, it starts again on the rows that are left.
func ByGain(ctx context.Context, targets *space.Targets, rows []space.Row, options Options) (Order, error) {
	targets = targets.Unweighted()
	if targets.IsOfStrength() {
		var err error
		if targets, err = targets.Space.LooseTargets(ctx, targets.Strength, tree.Unweighted); err != nil {
			return nil, err
		}
	}
	g := newGreedy(ctx, rows, Random(len(rows), options), options)
	counter := g.counterFor(targets)
	g.placeByGain(counter)
	g.placeInRounds(counter)
	return g.finish()
}
