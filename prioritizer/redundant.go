package prioritizer

import (
	"context"
	"math/bits"
	"slices"

	"espalier/engine/cover"
	"espalier/engine/space"
)

// Needed returns the ascending places of rows that together cover what all the rows cover,
// and of which none can be left out. The first options.Fixed rows are always among them.
//
// It takes the shorter of two such sets: one from the rows that a greedy choice picks,
// and one from all rows, which keeps the structure of a well-made suite.
func Needed(ctx context.Context, targets *space.Targets, rows []space.Row, options Options) (Order, error) {
	counters := float64(bits.Len(uint(len(rows))) + 3)
	if err := targets.Space.Reserve(counters*float64(targets.Size())/8, "finding the redundant tests", "lower the strength"); err != nil {
		return nil, err
	}
	given := AsGiven(len(rows))
	g := newGreedy(ctx, rows, given, options)
	counter := g.counterFor(targets.Unweighted())
	start := counter.Clone()
	g.drain(counter)
	needed := g.prune(start.Clone(), g.placed[options.Fixed:])
	if other := g.prune(start, given[options.Fixed:]); len(other) <= len(needed) {
		needed = other
	}
	return slices.Sorted(slices.Values(slices.Concat(given[:options.Fixed], needed))), ctx.Err()
}

// prune drops, from the last to the first, each row that adds nothing to the counter and to the
// rows that remain. Halving the list spares it a count for every tuple. It uses the counter up.
func (g *greedy) prune(counter *cover.Counter, places Order) Order {
	if len(places) == 0 || counter.Done() || g.ctx.Err() != nil {
		return nil
	}
	if len(places) == 1 {
		if counter.Gain(g.rows[places[0]]).Count == 0 {
			return nil
		}
		return places
	}
	front := places[:len(places)/2]
	back := places[len(places)/2:]
	back = g.prune(g.covering(counter.Clone(), front), back)
	return slices.Concat(g.prune(g.covering(counter, back), front), back)
}
