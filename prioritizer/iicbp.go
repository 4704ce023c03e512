package prioritizer

import (
	"cmp"
	"context"
	"errors"
	"time"

	"espalier/engine/measure"
	"espalier/engine/space"
)

// maxLevelWork is how many words of tuples a level above the suite's own strength may look at,
// by estimate. Wide suites would otherwise spend hours on strengths that nobody asked for.
const maxLevelWork = 1e9

const (
	// A test is looked at again only when its old gain would make it the best, so the looks are few.
	mostLooksPerRow = 30
	// fewestLooks is how many tests are compared for each place even in a suite that is far too large for more.
	fewestLooks = 4
)

// Incremental is Huang et al.'s IICBP: ICBP at strength 1, then at the next strength
// whenever the placed tests cover all that the suite covers. Targets that are not those of a strength
// are a level of their own, after the strength that they include, or after the first.
//
// It rises above the suite's own strength only while memory and work stay within bounds. If it
// has to stop early, it starts again at the last strength, and returns that as stoppedAt.
// Where even the suite's own strength is too much work, it compares only the likeliest tests for each place.
func Incremental(
	ctx context.Context, targets measure.Targets, tests []measure.Trace, options Options,
) (order Order, stoppedAt int, err error) {
	return newGreedy(ctx, tests, Random(len(tests), options), options).placeByStrength(targets.Unweighted())
}

// Weighted is IICBP by uncovered weight per unit of a test's duration. durations has one for
// each test; an unknown one, which is zero, counts as the mean of the others, state by state.
func Weighted(
	ctx context.Context, targets measure.Targets, tests []measure.Trace, durations []time.Duration, options Options,
) (order Order, stoppedAt int, err error) {
	var sum, known float64
	for i, duration := range durations {
		if duration > 0 {
			sum += float64(duration)
			known += float64(len(tests[i].Rows))
		}
	}
	g := newGreedy(ctx, tests, Random(len(tests), options), options)
	usual := cmp.Or(time.Duration(sum/max(known, 1)), 1)
	for i, duration := range durations {
		g.durations = append(g.durations, cmp.Or(duration, usual*time.Duration(len(tests[i].Rows))))
	}
	return g.placeByStrength(targets)
}

func (g *greedy) placeByStrength(own measure.Targets) (order Order, stoppedAt int, err error) {
	s, combinations := own.Space(), own.Combinations()
	ownStrength, highest := 1, 1 // sequences are not there for combinations
	if combinations != nil {
		ownStrength, highest = max(combinations.Strength, 1), s.Width()
	}
	var level measure.Targets
	var counter measure.Counter
	for strength := 1; strength <= highest && len(g.waiting) > 1; strength++ {
		work := levelWork(s, strength, len(g.placed), len(g.waiting)) * g.meanStates()
		if strength > ownStrength && withMemoryWork(work, s.Tuples(strength)) > maxLevelWork {
			stoppedAt = strength - 1
			break
		}
		targets, err := s.LooseTargets(g.ctx, strength, own.Model())
		if _, tooLarge := errors.AsType[*space.MemoryError](err); tooLarge && counter != nil {
			stoppedAt = strength - 1
			break
		}
		if err != nil {
			return nil, 0, err
		}
		if work > maxLevelWork {
			g.mostLooks = max(int(mostLooksPerRow*maxLevelWork/work), fewestLooks)
		}
		level = measure.OfCombinations(targets)
		counter = g.counterFor(level)
		g.placeByGain(counter)
		if strength == ownStrength && (combinations == nil || !combinations.IsOfStrength()) {
			g.placeByGain(g.counterFor(own))
		}
	}
	if stoppedAt > 0 {
		g.placeInRounds(level, counter)
	}
	order, err = g.finish()
	return order, stoppedAt, err
}

// levelWork estimates the words that one level reads.
func levelWork(s *space.Space, strength, placed, waiting int) float64 {
	runs := space.Binomial(s.Width()-1, strength-1) // of tuples in a test
	wordsPerRun := 1 + float64(min(s.ValueCount()/64, s.Width()))/float64(strength)
	return runs * wordsPerRun * looks(placed, waiting)
}

// withMemoryWork adds what it costs to set up the table of a level, and to read one that fits no cache.
func withMemoryWork(work, tuples float64) float64 {
	const cachedTuples, slowestRead = 1 << 24, 20
	return work*min(1+tuples/cachedTuples, slowestRead) + tuples
}

// looks estimates how often one level looks at a test.
func looks(placed, waiting int) float64 {
	return float64(placed + waiting*min(waiting/2, mostLooksPerRow))
}
