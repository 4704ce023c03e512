package prioritizer

import (
	"cmp"
	"context"
	"errors"
	"time"

	"espalier/engine/cover"
	"espalier/engine/space"
	"espalier/tree"
)

// maxLevelWork is how many words of tuples a level past the suite's own strength may look at,
// by estimate. Wide suites would otherwise spend hours on strengths that nobody asked for.
const maxLevelWork = 1e9

// IICBP is Huang et al.'s incremental order: ICBP at strength 1, then at the next strength
// whenever the placed rows cover all that the suite covers.
//
// It rises past the suite's own strength only while memory and work stay within bounds. If it
// has to stop short, it starts afresh at the last strength, and returns that as heldAt.
func IICBP(ctx context.Context, s *space.Space, ownStrength int, rows []space.Row, options Options) (order Order, heldAt int, err error) {
	return newGreedy(ctx, rows, Random(len(rows), options), options).rise(s, ownStrength, tree.Unweighted)
}

// Weighted is IICBP by uncovered weight per unit of a test's duration. durations has one for
// each row; an unknown one, which is zero, counts as the mean of the others.
func Weighted(ctx context.Context, targets *space.Targets, rows []space.Row, durations []time.Duration, options Options) (order Order, heldAt int, err error) {
	var sum, known float64
	for _, duration := range durations {
		if duration > 0 {
			sum, known = sum+float64(duration), known+1
		}
	}
	g := newGreedy(ctx, rows, Random(len(rows), options), options)
	for _, duration := range durations {
		g.durations = append(g.durations, cmp.Or(duration, time.Duration(sum/max(known, 1)), 1))
	}
	return g.rise(targets.Space, targets.Strength, targets.Model)
}

func (g *greedy) rise(s *space.Space, ownStrength int, model tree.WeightModel) (order Order, heldAt int, err error) {
	var counter *cover.Counter
	for strength := 1; strength <= s.Width() && len(g.waiting) > 1; strength++ {
		if strength > max(ownStrength, 1) && levelWork(s, strength, len(g.placed), len(g.waiting)) > maxLevelWork {
			heldAt = strength - 1
			break
		}
		targets, err := s.LooseTargets(g.ctx, strength, model)
		if _, tooLarge := errors.AsType[*space.MemoryError](err); tooLarge && counter != nil {
			heldAt = strength - 1
			break
		} else if err != nil {
			return nil, 0, err
		}
		counter = g.counterFor(targets)
		g.drain(counter)
	}
	if heldAt > 0 {
		g.drainAfresh(counter)
	}
	order, err = g.finish()
	return order, heldAt, err
}

// levelWork estimates the words that one level reads.
func levelWork(s *space.Space, strength, placed, waiting int) float64 {
	const mostLooksPerRow = 30
	runs := 1.0 // of tuples in a row
	for k := range strength - 1 {
		runs = runs * float64(s.Width()-1-k) / float64(k+1)
	}
	wordsPerRun := 1 + float64(min(s.ValueCount()/64, s.Width()))/float64(strength)
	return runs * wordsPerRun * float64(placed+waiting*min(waiting/2, mostLooksPerRow))
}
