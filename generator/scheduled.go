package generator

import (
	"cmp"
	"context"
	"math/bits"
	"slices"

	"espalier/engine/cover"
	"espalier/engine/setup"
	"espalier/engine/space"
	"espalier/generator/schedule"
	"espalier/generator/search"
)

const (
	// The most steps of each worker at normal effort, and those that even a small tree gets for each target.
	scheduledPairwiseSteps, scheduledHigherSteps = 400_000_000, 1_200_000_000
	scheduledStepsPerTarget, scheduledSmallSteps = 500_000, 80_000_000
	// forwardDivisor gives the part of the steps for bringing weight forward.
	forwardDivisor = 4
	// nearlyDivisor gives the part of the weight that a plan may lack and still be nearly complete.
	nearlyDivisor = 200
)

// Timing says what takes time, and what else a scheduled suite has to meet.
type Timing struct {
	Model *setup.Model
	// Start is what is set up before the first test.
	Start setup.State
	// MaxTime is a budget for tests and changes together. Zero is none.
	MaxTime setup.Time
	// EachClass, if set, puts its leaves and all output classes before any other target.
	EachClass *EachClass
}

// EachClass lists the leaves that still lack a test.
type EachClass struct{ Leaves []space.Value }

// Scheduled returns the suite that takes least time with its changes of set-up, or else covers most within the
// budgets. It starts from the suite of another method, and from one of its own.
func Scheduled(
	ctx context.Context, targets *space.Targets, timing Timing, given []space.Row, options Options,
) ([]space.Row, error) {
	finishing, release := withGrace(ctx)
	defer release()

	// 1. Make combinations of the output classes, and of the classes that come first.
	p, err := scheduleProblem(finishing, targets, timing, given, options)
	if err != nil || p.Targets.Count == 0 {
		return given, err
	}
	if !p.Model.HasSetups() && p.Within(given).Weight == p.Targets.Total && p.Enough == p.Targets.Total {
		return byWeight(finishing, p.Targets, given), nil
	}
	steps := max(searchSteps(p.Targets, scheduledPairwiseSteps, scheduledHigherSteps),
		min(p.Targets.Count, scheduledSmallSteps/scheduledStepsPerTarget)*scheduledStepsPerTarget)
	s := scheduler{ctx, options.ScaleSteps(steps)}

	// 2. Build a suite test by test, and put the given one in order.
	own := s.greedy(p, options.Part(0, 0.1))
	other := s.fitted(finishing, p, given, options)

	// 3. Anneal both, in parallel.
	best := s.improved(p, []schedule.Plan{own, other}, options.Part(0.1, 0.8))
	if len(best.Rows) == 0 {
		return nil, nil
	}
	if lacking := p.Enough - best.Weight; p.MaxTime > 0 && lacking > 0 && lacking < p.Enough/nearlyDivisor {
		// The last targets weigh so little that only a search for the quickest whole suite tells whether they fit.
		unlimited := *p
		unlimited.MaxTime, unlimited.MaxTests = 0, 0
		silent := options
		silent.Progress = nil
		whole := s.improved(&unlimited, []schedule.Plan{s.greedy(&unlimited, silent)}, silent)
		best = p.Best(best, p.Within(whole.Rows))
	}

	// 4. Reach coverage as early as that time allows.
	best = p.Within(s.ordered(finishing, p, best.Rows, options))
	if p.Model.HasSetups() && s.canAnneal(p, best, options) {
		w := search.NewWorker(ctx, targets.Space, options.Seed, 0)
		best = p.BringForward(ctx, w, best, s.steps/forwardDivisor, options.Part(0.8, 1))
		best = p.Within(s.ordered(finishing, p, best.Rows, options))
	}

	// 5. Give the classifications that the goal does not name their most usual classes, if that costs no time.
	filled := make([]space.Row, len(best.Rows))
	for i, row := range best.Rows {
		filled[i] = slices.Clone(row)
	}
	fillUnnamed(finishing, p.Targets, filled)
	if finishing.Err() == nil && p.Route(filled).Total() <= best.Time {
		return filled, nil
	}
	return best.Rows, nil
}

type scheduler struct {
	ctx   context.Context
	steps int
}

func (s scheduler) greedy(p *schedule.Problem, options Options) schedule.Plan {
	return p.Within(p.Greedy(s.ctx, search.NewWorker(s.ctx, p.Targets.Space, options.Seed, 0), options))
}

// ordered sorts rows by their time, or by their weight if the order makes no difference to the time.
func (s scheduler) ordered(ctx context.Context, p *schedule.Problem, rows []space.Row, options Options) []space.Row {
	if p.Model.HasSetups() {
		return p.InOrder(ctx, rows, options.Seed)
	}
	return byWeight(ctx, p.Targets, rows)
}

func byWeight(ctx context.Context, targets *space.Targets, rows []space.Row) []space.Row {
	return (&early{ctx: ctx, targets: targets}).sorted(rows, 0).Rows
}

// fitted returns the best plan that some rows give as they are.
func (s scheduler) fitted(ctx context.Context, p *schedule.Problem, rows []space.Row, options Options) schedule.Plan {
	return p.Best(p.Within(s.ordered(ctx, p, rows, options)), p.Within(rows), p.Within(byWeight(ctx, p.Targets, rows)))
}

func (s scheduler) canAnneal(p *schedule.Problem, start schedule.Plan, options Options) bool {
	return len(start.Rows) > 0 &&
		canSearch(p.Targets, len(start.Rows), cover.TimelineCost, options.Workers(), s.steps/setupDivisor)
}

// improved returns the best plan that the workers find from the starts.
func (s scheduler) improved(p *schedule.Problem, starts []schedule.Plan, options Options) schedule.Plan {
	best := p.Best(starts...)
	found := make([]schedule.Plan, options.Workers())
	search.InParallel(len(found), options, func(i int, options Options) {
		start := starts[i%len(starts)]
		if len(start.Rows) == 0 {
			start = best
		}
		if s.canAnneal(p, start, options) {
			w := search.NewWorker(s.ctx, p.Targets.Space, options.Seed, i)
			found[i] = p.Improve(s.ctx, w, start, s.steps, options)
		}
	})
	return p.Best(best, p.Best(found...))
}

// scheduleProblem states the targets without output classes. Each of those becomes a combination of leaves
// that cause it, from the rows if they have it.
func scheduleProblem(
	ctx context.Context, targets *space.Targets, timing Timing, rows []space.Row, options Options,
) (*schedule.Problem, error) {
	tuples, weights, err := outputCauses(ctx, targets, rows)
	if err != nil {
		return nil, err
	}
	first := 0 // so many of the last tuples come before all others
	if timing.EachClass != nil {
		for _, leaf := range timing.EachClass.Leaves {
			tuples = append(tuples, []space.Value{leaf})
			weights = append(weights, 0)
		}
		first = len(tuples)
	}
	p := schedule.Problem{Model: timing.Model, Start: timing.Start, MaxTime: timing.MaxTime, MaxTests: options.MaxTests}
	p.Targets = targets.WithTuples(tuples)
	p.Targets.Weights = make([]int64, p.Targets.Size())
	p.Targets.Total = 0
	// The weights are scaled down until they leave room for the bonuses.
	shift := max(0, bits.Len64(uint64(targets.Total))+bits.Len(uint(first))-61)
	for number := range p.Targets.Wanted.Range(0, p.Targets.Size()) {
		var weight int64
		if added := number - targets.FirstOutput(); added >= 0 {
			weight = weights[added] >> shift
		} else {
			weight = max(1, targets.Weight(number)>>shift)
		}
		p.Targets.Weights[number] = weight
		p.Targets.Total += weight
	}
	p.Enough = p.Targets.Total
	if enough := cmp.Or(options.Enough, targets.Total); enough < targets.Total {
		p.Enough = min(p.Enough, (enough-1)>>shift+1)
	}
	if first > 0 {
		p.Bonus = p.Targets.Total + 1
		for number := targets.FirstOutput(); number < p.Targets.Size(); number++ {
			p.Targets.Weights[number] += p.Bonus
		}
		p.Targets.Total += int64(first) * p.Bonus
		p.Enough += int64(first) * p.Bonus
	}
	return p.Prepared(), nil
}

// outputCauses returns leaves that cause each output class among the targets, with the weight of that class.
func outputCauses(
	ctx context.Context, targets *space.Targets, rows []space.Row,
) (causes [][]space.Value, weights []int64, err error) {
	o, err := newOutputCover(ctx, targets, nil)
	if o == nil || err != nil {
		return nil, nil, err
	}
	usual := targets.Space.NewOracle(ctx).UsualRow()
	for _, number := range o.missing {
		var row space.Row
		hasClass := func(row space.Row) bool { return slices.Contains(o.reader.CoveredBy(row), number) }
		if at := slices.IndexFunc(rows, hasClass); at >= 0 {
			row = rows[at]
		} else if row = o.solver.Covering(targets, []space.Tuple{number}, nil, usual); row == nil {
			continue
		}
		cause := o.reader.Cause(row, number)
		if len(cause) == 0 { // every test has the class
			cause = row[slices.IndexFunc(row, targets.Space.IsLeaf):][:1]
		}
		causes = append(causes, cause)
		weights = append(weights, targets.Weight(number))
	}
	return causes, weights, ctx.Err()
}
