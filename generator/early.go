package generator

import (
	"context"
	"slices"

	"espalier/engine/space"
	"espalier/generator/anneal"
	"espalier/generator/greedy"
	"espalier/generator/ipog"
	"espalier/generator/search"
	"espalier/generator/shrink"
)

const (
	// The most steps of each worker at normal effort. They set how long a large tree takes.
	earlyPairwiseSteps = 550_000_000
	earlyHigherSteps   = 1_600_000_000
	// A small tree gets so many steps for each target, up to a number that nobody has to wait for.
	smallTreeStepsPerTarget = 200_000
	smallTreeSteps          = 16_000_000
	// smallTreeTargets is the most targets for which PPC is quick, and often finds the better start.
	smallTreeTargets = 300
	// quickTreeTargets is the most targets for which each phase ends at once.
	quickTreeTargets = 1000
)

// The parts of the steps that the lesser phases get, as divisors.
const (
	smallStartDivisor = 8
	headDivisor       = 6 // for each head
	tailDivisor       = 12
	setupDivisor      = 4 // the most that loading a suite for annealing may take
)

// Early returns a suite that reaches every level of weight coverage soon, and ends at about the
// smallest size. Under a budget, it returns the most weight that it can find for so many tests,
// or the fewest tests for that much weight.
func Early(ctx context.Context, targets *space.Targets, options Options) ([]space.Row, error) {
	rows, unordered, err := meetGoal(ctx, targets, earlyRows, anyCells, options)
	if unordered && err == nil {
		rows = newEarly(ctx, targets, options).sorted(rows, 0).Rows
	}
	return rows, err
}

func earlyRows(ctx context.Context, targets *space.Targets, options Options) ([]space.Row, error) {
	e := newEarly(ctx, targets, options)
	if options.OnOffer != nil && options.MaxTests == 0 && options.Enough == 0 { // somebody waits for a first suite
		grown, _ := ipog.Grow(ctx, targets, nil, options.Part(0, 0)) // none if it fails
		e.offer(e.sorted(grown, 0))
	}

	// 1. Build a suite test by test.
	rows, err := greedy.Rows(ctx, targets, nil, search.NewRandom(options.Seed), options.Part(0, 0.1))
	if err != nil {
		return nil, err
	}
	greedyStart := e.measure(rows)
	if targets.Count <= smallTreeTargets {
		ppcRows, _ := prioritizedRows(ctx, targets, options.Part(0.1, 0.1)) // none if stopped
		greedyStart = e.best(greedyStart, e.measure(ppcRows))
	}
	e.offer(greedyStart)

	// 2. Build a small suite, unless the budget is too far from a complete one for that to help.
	var smallStart anneal.Suite
	if 2*len(rows) > e.bound {
		smallStart = e.smallStart(rows, options.Part(0.1, 0.2))
	}
	e.wantsComplete = e.wantsComplete && (greedyStart.IsComplete() || smallStart.IsComplete())

	// 3. Improve both, in parallel.
	found := make([]anneal.Suite, options.Workers())
	workers := make([]search.Worker, len(found))
	search.InParallel(len(found), options.Part(0.2, 0.8), func(i int, options Options) {
		workers[i] = search.NewWorker(ctx, targets.Space, options.Seed, i)
		found[i] = e.improve(greedyStart, smallStart, i%2 == 1 && smallStart.Rows != nil, workers[i], options)
	})

	// 4. Take the best.
	suites := slices.Concat(found, []anneal.Suite{greedyStart, smallStart})
	if !e.wantsComplete {
		return e.best(suites...).Rows, nil
	}
	return e.finish(suites, workers, options.Part(0.8, 1)).Rows, nil
}

// improve is the work of one worker, on the greedy suite or on the small one.
func (e *early) improve(greedy, small anneal.Suite, takesSmall bool, w search.Worker, options Options) anneal.Suite {
	switch {
	case !e.wantsComplete && takesSmall:
		return e.improveWithinBudget(small, w, options)
	case !e.wantsComplete:
		return e.improveWithinBudget(greedy, w, options)
	case takesSmall && e.cannotCatchUp(small, greedy) && e.isQuickTree():
		return e.improveGreedy(greedy, w, options)
	case takesSmall && e.cannotCatchUp(small, greedy):
		return e.shrunk(small, w)
	case takesSmall || !greedy.IsComplete():
		return e.improveSmall(small, w, options)
	default:
		return e.improveGreedy(greedy, w, options)
	}
}

// cannotCatchUp reports whether the curve of a small suite is so much worse than that of a greedy
// one that annealing is no use.
func (e *early) cannotCatchUp(small, greedy anneal.Suite) bool {
	const timesAsLate = 3
	return e.mostRows == 0 && len(small.Rows) > e.bound && greedy.IsComplete() &&
		anneal.Lateness(small.Curve) > timesAsLate*anneal.Lateness(greedy.Curve)
}

// shrunk makes a small suite smaller, to learn how short the result can be.
func (e *early) shrunk(small anneal.Suite, w search.Worker) anneal.Suite {
	steps := e.steps * longPhaseTenths / 10
	if !canShrink(e.targets, len(small.Rows), steps, e.budget) {
		return small
	}
	return e.sorted(shrink.Alone(e.ctx, e.targets, w, small.Rows, steps), 0)
}

// early is what the workers of one run share.
type early struct {
	ctx          context.Context
	targets      *space.Targets
	bound, steps int
	// mostRows, unless zero, is a size that the goal is known to allow, and that no better curve may exceed.
	mostRows int
	budget   Options
	// wantsComplete says that the goal is a complete suite with a good curve, and not the best use of a budget.
	wantsComplete bool
}

func newEarly(ctx context.Context, targets *space.Targets, options Options) *early {
	minSteps := min(targets.Count, smallTreeSteps/smallTreeStepsPerTarget) * smallTreeStepsPerTarget
	steps := max(searchSteps(targets, earlyPairwiseSteps, earlyHigherSteps), minSteps)
	return &early{
		ctx:           ctx,
		targets:       targets,
		bound:         targets.LowerBound(),
		steps:         options.ScaleSteps(steps),
		budget:        options,
		wantsComplete: options.Enough == 0,
	}
}

// isQuickTree reports whether the searches are so quick that there is time for more of them.
func (e *early) isQuickTree() bool { return e.targets.Count <= quickTreeTargets }

// smallStart returns a small suite in a good order, or none if the context has ended.
func (e *early) smallStart(model []space.Row, options Options) anneal.Suite {
	steps := e.steps / smallStartDivisor
	if e.budget.Enough == e.targets.Total {
		steps = smallestSteps(e.targets, options)
	}
	product, starts := e.starts(options)
	rows, err := smallest(e.ctx, e.targets, starts, options.Aside(), steps)
	if err != nil {
		return anneal.Suite{}
	}
	if product != nil || len(rows) <= e.bound && !e.targets.IsOfStrength() {
		e.mostRows = max(len(rows), len(product))
	}
	byCurve := *e
	byCurve.wantsComplete = true
	return byCurve.best(e.sorted(rows, 0), e.sorted(relabelled(e.targets.Space, rows, model), 0))
}

// starts returns those of the goal's products. If the goal is a single one, its factors get the suites that
// this method gives them alone, and their product is returned too.
func (e *early) starts(options Options) (product []space.Row, starts [][]space.Row) {
	options.MaxTests, options.Enough = 0, 0
	if product = multiplied(e.ctx, e.targets, e.targets.Goal, earlyRows, options); product != nil {
		return product, [][]space.Row{product}
	}
	return nil, productStarts(e.ctx, e.targets, options)
}

// improveGreedy improves a greedy suite: its first rows, then its last rows, then all of them.
func (e *early) improveGreedy(start anneal.Suite, w search.Worker, options Options) anneal.Suite {
	start = e.best(start, e.annealHeads(start, w, options.Part(0, 0.3)))
	start = e.best(start, e.shrinkTail(start, options.Part(0.3, 0.4)))
	e.offer(start)
	first := anneal.Phase{Steps: e.steps * shortPhaseTenths / 10, From: cool, To: cool / 2, Shrinks: true}
	return e.annealed(start, first, w, options.Part(0.4, 1))
}

// improveSmall improves a small suite. Its curve is poor, so it is annealed longer and hotter.
// If it meets the lower bound, a greedy suite that comes near the bound may take its place.
func (e *early) improveSmall(start anneal.Suite, w search.Worker, options Options) anneal.Suite {
	const nearBoundDivisor = 16 // annealing has to drop the rows above the bound
	if len(start.Rows) <= e.bound && e.canAnneal(start) {
		favoured := greedy.FavourBottleneck(e.targets)
		rows, _ := greedy.Rows(e.ctx, favoured, nil, w.Random, options.Part(0, 0.2)) // none if stopped
		other := e.measure(rows)
		if e.compare(other, start) < 0 && len(other.Rows) <= e.bound+e.bound/nearBoundDivisor {
			start = other
		}
	}
	first := anneal.Phase{
		Steps:   e.steps * longPhaseTenths / 10,
		From:    hot,
		To:      cool / 2,
		Shrinks: len(start.Rows) > e.bound,
	}
	return e.annealed(start, first, w, options.Part(0.2, 1))
}

// improveWithinBudget makes the most of a budget, in which the order of the rows plays no part.
func (e *early) improveWithinBudget(start anneal.Suite, w search.Worker, options Options) anneal.Suite {
	shrunkAlready := e.budget.Enough == e.targets.Total && start.IsComplete() // by smallStart, with all its steps
	if shrunkAlready || !e.canAnneal(start) {
		return start
	}
	rows, minimal := anneal.WithinBudget(e.ctx, e.targets, w, start.Rows, e.steps, options)
	if minimal {
		return e.sorted(rows, 0)
	}
	return e.best(start, e.sorted(rows, 0))
}
