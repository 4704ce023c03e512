// Package prioritizer orders tests and measures suites. docs/methods.md defines its methods.
package prioritizer

import (
	"context"
	"math/rand/v2"

	"espalier/tree/cover"
	"espalier/tree/space"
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
	// Progress, if set, is told the share of the tests that have been placed.
	Progress func(done float64)
}

// Random returns a random order of n rows.
func Random(n int, seed uint64) Order {
	return rand.New(rand.NewPCG(seed, 0)).Perm(n)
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
	g := greedy{ctx: ctx, rows: rows, waiting: AsGiven(len(rows)), progress: options.Progress}
	g.drain(cover.NewCounter(targets))
	return g.finish()
}

// ICBP repeatedly takes the row with the most uncovered tuples of one strength.
// Once no row adds any, it starts afresh on the rows that are left.
func ICBP(ctx context.Context, s *space.Space, strength int, rows []space.Row, options Options) (Order, error) {
	targets, err := s.LooseTargets(ctx, min(strength, s.Width()))
	if err != nil {
		return nil, err
	}
	g := greedy{ctx: ctx, rows: rows, waiting: Random(len(rows), options.Seed), progress: options.Progress}
	counter := cover.NewCounter(targets)
	g.drain(counter)
	g.drainAfresh(counter)
	return g.finish()
}
