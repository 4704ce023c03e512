package generator

import (
	"cmp"
	"context"
	"slices"

	"espalier/engine/cover"
	"espalier/engine/space"
	"espalier/prioritizer"
)

// The steps of each lane at normal effort.
const (
	earlyPairwiseSteps = 550_000_000
	earlyHigherSteps   = 1_600_000_000
	// A small tree gets so many for each target, up to a number that nobody notices.
	earlyStepsPerTarget, unnoticedSteps = 200_000, 16_000_000
)

// fewTargets is the most that a small tree has.
const fewTargets = 300

// Early returns a suite that reaches every level of weight coverage soon, and ends at about the
// smallest size. Under a budget, it returns the most weight that it can find for so many tests,
// or the fewest tests for that much weight.
func Early(ctx context.Context, targets *space.Targets, options Options) ([]space.Row, error) {
	rows, err := greedyRows(ctx, targets, nil, newRandom(options.Seed), options.part(0, 0.1))
	if err != nil {
		return nil, err
	}
	e := early{
		ctx: ctx, targets: targets, bound: targets.LowerBound(), budget: options,
		steps: options.steps(max(searchSteps(targets, earlyPairwiseSteps, earlyHigherSteps), min(targets.Count, unnoticedSteps/earlyStepsPerTarget)*earlyStepsPerTarget)),
	}
	greedy, small := e.measure(rows), suite{}
	e.whole = options.Enough == 0
	if targets.Count <= fewTargets { // PPC is quick then, and often finds the better start
		rival, _ := PPC(ctx, targets, options.part(0.1, 0.1)) // none if stopped
		greedy = e.best(greedy, e.measure(rival))
	}
	if 2*len(rows) > e.bound { // or else the budget is too far from a complete suite to learn from one
		small = e.smallest(rows, options.part(0.1, 0.2))
	}
	e.whole = e.whole && (greedy.isComplete() || small.isComplete())
	found := make([]suite, options.lanes())
	inLanes(len(found), options.part(0.2, 1), func(lane int, options Options) {
		m := newMender(ctx, targets.Space, options.Seed, lane)
		if lane%2 == 1 && small.rows != nil || e.whole && !greedy.isComplete() {
			found[lane] = e.fromSmallest(small, m, options)
		} else {
			found[lane] = e.fromGreedy(greedy, m, options)
		}
	})
	return e.best(e.best(found...), greedy, small).rows, nil
}

// early is what the lanes of one run share.
type early struct {
	ctx          context.Context
	targets      *space.Targets
	bound, steps int
	budget       Options
	// whole says that the aim is a complete suite with a good curve, and not the best use of a budget.
	whole bool
}

// smallest returns a small suite in a good order, or none if the context has ended.
func (e *early) smallest(model []space.Row, options Options) suite {
	steps := e.steps / 8
	if e.budget.Enough == e.targets.Total {
		steps = options.steps(searchSteps(e.targets, pairwiseSteps, higherSteps))
	}
	rows, err := smallest(e.ctx, e.targets, options, steps)
	if err != nil {
		return suite{}
	}
	judge := *e
	judge.whole = true
	return judge.best(e.sorted(rows), e.sorted(relabelled(e.targets.Space, rows, model)))
}

func (e *early) fromGreedy(start suite, m mender, options Options) suite {
	if !e.whole {
		return e.concentrate(start, m, options)
	}
	start = e.best(start, e.regrow(start, m, options.part(0, 0.3)))
	return e.hasten(e.best(start, e.withSmallTail(start, options.part(0.3, 0.4))), loose, m, options.part(0.4, 1))
}

// withSmallTail replaces the rows past the highest level, where only their number matters.
func (e *early) withSmallTail(start suite, options Options) suite {
	size, _ := start.curve.TestsToReach(levels[len(levels)-1])
	counter := cover.NewCounter(e.targets)
	for _, row := range start.rows[:size] {
		counter.Add(row)
	}
	if counter.Done() {
		return start
	}
	tail, _ := smallest(e.ctx, counter.Remaining(), options, e.steps/12) // none if stopped
	rows := slices.Concat(start.rows[:size], tail)
	if order, err := prioritizer.PPS(e.ctx, e.targets, rows, prioritizer.Options{Fixed: size}); err == nil {
		rows = prioritizer.Apply(order, rows)
	}
	return e.measure(rows)
}

func (e *early) fromSmallest(start suite, m mender, options Options) suite {
	if !e.whole {
		return e.concentrate(start, m, options)
	}
	if len(start.rows) <= e.bound && e.canAnneal(start) {
		rows, _ := greedyRows(e.ctx, favouringBottleneck(e.targets), nil, m.random, options.part(0, 0.2)) // none if stopped
		if other := e.measure(rows); e.compare(other, start) < 0 && len(other.rows) <= e.bound+e.bound/16 {
			start = other
		}
	}
	return e.hasten(start, tight, m, options.part(0.2, 1))
}

func (e *early) canAnneal(start suite) bool {
	return canSearch(e.targets, len(start.rows), e.budget.lanes()*cover.TimelineBytes, e.steps/4)
}

// suite is rows within the budget, and their curve.
type suite struct {
	rows  []space.Row
	curve cover.Curve
}

func (s suite) isComplete() bool { return s.rows != nil && s.curve.IsComplete() }

func (s suite) weight() int64 {
	if s.rows == nil {
		return 0
	}
	return s.curve.Steps[len(s.rows)].Weight
}

// measure cuts rows at the budget, and leaves out those that cover nothing new.
func (e *early) measure(rows []space.Row) suite {
	counter := cover.NewCounter(e.targets)
	s := suite{curve: cover.Curve{Steps: []cover.Gain{{}}, Total: cover.Gain{Count: e.targets.Count, Weight: e.targets.Total}}}
	for i := 0; i < len(rows) && !e.budget.isSpent(len(s.rows), counter); i++ {
		if counter.Add(rows[i]).Count > 0 {
			s.rows = append(s.rows, rows[i])
			s.curve.Steps = append(s.curve.Steps, counter.Covered)
		}
	}
	return s
}

// sorted measures rows in the order of PPS.
func (e *early) sorted(rows []space.Row) suite {
	if order, err := prioritizer.PPS(e.ctx, e.targets, rows, prioritizer.Options{}); err == nil {
		rows = prioritizer.Apply(order, rows)
	}
	return e.measure(rows)
}

func (e *early) best(suites ...suite) suite { return slices.MinFunc(suites, e.compare) }

// compare puts the better suite first.
func (e *early) compare(a, b suite) int {
	enough := cmp.Or(e.budget.Enough, e.targets.Total)
	if short := cmp.Compare(min(b.weight(), enough), min(a.weight(), enough)); short != 0 {
		return short
	}
	if e.whole && a.isComplete() && b.isComplete() {
		return cmp.Compare(lateness(a.curve), lateness(b.curve))
	}
	return cmp.Or(cmp.Compare(len(a.rows), len(b.rows)), cmp.Compare(b.weight(), a.weight()))
}
