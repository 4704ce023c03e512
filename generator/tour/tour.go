// Package tour makes sequences. It lets each classification follow its shortest route. Where rules or limits
// get in the way of that, it takes parts of the sequences away again and again, and walks them in other ways.
package tour

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"espalier/engine/sequence"
	"espalier/generator/search"
	"espalier/internal/bitset"
)

// Options has the budgets. MaxTests counts sequences.
type Options struct {
	search.Options
	// AllStates is how many states the sequences may have together, or zero.
	AllStates int
}

// At normal effort, the search ends after so much work, or so many tries without a better result.
const (
	normalWork  = 25_000_000
	normalTries = 300
)

// Generate returns sequences that cover some reachable targets, or the most of their weight that the budgets allow.
// When ctx ends, it returns the best so far, which may cover less.
func Generate(
	ctx context.Context, targets *sequence.Targets, wanted bitset.Set, options Options,
) ([]sequence.Walk, error) {
	options.MaxTests = cmp.Or(options.MaxTests, math.MaxInt)
	options.AllStates = cmp.Or(options.AllStates, math.MaxInt)
	options.Enough = cmp.Or(options.Enough, math.MaxInt64)
	s := newSearcher(ctx, targets, wanted, options)
	style := sequence.Style{Weights: targets.Weights, HasRoutes: true, RestartCost: sequence.LastResort, Foresight: 1}
	best := s.build(nil, nil, style)
	fewest := s.fewestStates(best)
	current := best
	work := options.ScaleSteps(normalWork)
	for tries := 0; tries < options.ScaleSteps(normalTries) && s.walker.Work() < work; tries++ {
		if s.walker.Err() != nil || best.gain == s.total && best.states <= fewest && options.Enough >= s.total {
			break
		}
		options.Report(s.walker.Work(), work)
		kept, beginning := s.ruin(current.walks)
		varied := s.vary(style)
		next := s.build(kept, beginning, varied)
		if s.compareSizes(next, current) <= 0 {
			if s.compareSizes(next, current) < 0 {
				style = varied
			}
			current = next
		}
		if cmp.Or(s.compareSizes(next, best), cmp.Compare(next.delay, best.delay)) < 0 {
			if s.compareSizes(next, best) < 0 {
				tries = 0
			}
			best = next
		}
	}
	if ctx.Err() != nil && len(best.walks) > 0 {
		return best.walks, nil
	}
	return best.walks, s.walker.Err()
}

type searcher struct {
	Options
	targets *sequence.Targets
	wanted  bitset.Set
	// heaviest lists the wanted targets, and total is their weight.
	heaviest []sequence.Number
	total    int64
	walker   *sequence.Walker
	random   *rand.Rand
}

func newSearcher(ctx context.Context, targets *sequence.Targets, wanted bitset.Set, options Options) *searcher {
	s := &searcher{
		Options: options, targets: targets, wanted: wanted,
		heaviest: slices.Collect(wanted.Range(0, len(targets.All))),
		walker:   targets.NewWalker(ctx), random: search.NewRandom(options.Seed),
	}
	slices.SortStableFunc(s.heaviest, func(a, b sequence.Number) int {
		return cmp.Compare(targets.Weights[b], targets.Weights[a])
	})
	s.total = s.weightOf(wanted)
	return s
}

func (s *searcher) weightOf(targets bitset.Set) (sum int64) {
	for number := range targets.Range(0, len(s.targets.All)) {
		sum += s.targets.Weights[number]
	}
	return sum
}

// fewestStates is the length at which the search can end. Classifications that need no rule and no second
// sequence are left in one. A new sequence could be a short cut for one of them, but it would set the others back.
func (s *searcher) fewestStates(first suite) int {
	style := sequence.Style{HasRoutes: true}
	if len(first.walks) == 1 && !s.targets.HasRules() {
		style.RestartCost = sequence.LastResort
	}
	s.walker.Aim(slices.Clone(s.wanted), style)
	return s.walker.Fewest()
}

// build adds sequences to some that are kept. The first new one has a given beginning.
func (s *searcher) build(kept []sequence.Walk, beginning sequence.Walk, style sequence.Style) suite {
	left := slices.Clone(s.wanted)
	built := s.measure(kept, left)
	s.walker.Aim(left, style)
	unseen := slices.Clone(left)
	heaviest := s.heaviest
	for s.walker.Err() == nil && !s.isSpent(built) {
		states := min(s.targets.Longest(), s.AllStates-built.states)
		walk := s.walker.Walk(beginning, states)
		beginning = nil
		for ; len(walk) == 0 && len(heaviest) > 0 && s.walker.Err() == nil; heaviest = heaviest[1:] {
			if witness := s.targets.Witness(heaviest[0]); left.Has(heaviest[0]) && len(witness) <= states {
				walk = s.walker.Walk(witness, states)
			}
		}
		if len(walk) == 0 {
			break
		}
		s.add(&built, walk, unseen)
	}
	return s.measure(built.densestFirst(), slices.Clone(s.wanted))
}

// ruin takes away one or two sequences, or now and then all. It may leave the beginning of one.
func (s *searcher) ruin(walks []sequence.Walk) (kept []sequence.Walk, beginning sequence.Walk) {
	const afresh = 5 // one try in so many
	if len(walks) == 0 || s.random.IntN(afresh) == 0 {
		return nil, nil
	}
	kept = slices.Clone(walks)
	for range min(len(kept), 1+s.random.IntN(3)) {
		at := s.random.IntN(len(kept))
		beginning = kept[at][:s.random.IntN(len(kept[at])+1)]
		kept = slices.Delete(kept, at, at+1)
	}
	return kept, beginning
}

// vary returns a style that is mostly like one that has done well.
func (s *searcher) vary(style sequence.Style) sequence.Style {
	change := func(value *int, choices ...int) {
		if s.random.IntN(3) == 0 {
			*value = choices[s.random.IntN(len(choices))]
		}
	}
	change(&style.RestartCost, 0, 1, sequence.LastResort)
	change(&style.Impatience, 0, 0, 10, 40)
	change(&style.Foresight, 0, 1, 3)
	style.HasRoutes = style.HasRoutes != (s.random.IntN(4) == 0)
	style.IsCalm = style.IsCalm != (s.random.IntN(5) == 0)
	style.Random = s.random
	style.Weights = make([]int64, len(s.targets.All))
	const noise = 256 // a weight is multiplied by so much, or by up to twice as much
	isWeighted := s.random.IntN(2) == 0
	for _, number := range s.heaviest {
		style.Weights[number] = int64(noise + s.random.IntN(noise))
		if isWeighted {
			style.Weights[number] *= s.targets.Weights[number]
		}
	}
	return style
}
