package workflow

import (
	"cmp"
	"context"
	"slices"

	"espalier/analysis"
	"espalier/engine/cover"
	"espalier/engine/measure"
	"espalier/engine/space"
	"espalier/generator"
	"espalier/internal/wording"
	"espalier/tree"
)

// announcedFrom is the lower bound from which users are told of it before the work starts, as that will be long.
const announcedFrom = 10_000

// candidate is a suite that has yet to be ordered, cut and verified.
type candidate struct {
	analysis.Goal
	settings tree.Settings
	// bound is the fewest tests that cover everything, and most what the budgets allow, or zero.
	bound, most int
	// The first traces are those of the kept tests.
	traces   []measure.Trace
	kept     []tree.Test
	executed map[tree.TestID]bool
	// sequences has the new tests, if the goal is for sequences.
	sequences []tree.Test
	// offer, if set, is given the suites that the search finds on its way.
	offer func(rows []space.Row, cost float64)
}

func (j Job) search(ctx context.Context, doc *tree.Document, request Request) (candidate, error) {
	g, err := j.goal(ctx, doc, request.Terms())
	if err != nil {
		return candidate{}, err
	}
	if err := j.noteImpossible(ctx, doc, g); err != nil {
		return candidate{}, err
	}
	c := candidate{Goal: g, settings: withDefaults(g.Terms.Into(request.Settings)), executed: request.executed}
	c.bound, err = analysis.LowerBound(ctx, g)
	if err != nil {
		return candidate{}, err
	}
	c.kept, c.traces, err = j.keep(ctx, doc, g, request)
	if err != nil {
		return candidate{}, err
	}
	c.most, err = analysis.MostTests(doc, c.kept, c.settings)
	if err != nil {
		return candidate{}, err
	}
	missing, err := j.newRowsWithInterims(ctx, doc, request, c)
	c.traces = append(c.traces, measure.OfRows(missing)...)
	return c, err
}

// DefaultMethod is the method for a tree that is generated with these weights.
func DefaultMethod(weights tree.WeightModel) tree.Method {
	if weights == tree.Unweighted {
		return tree.Smallest
	}
	return tree.Early
}

func withDefaults(settings tree.Settings) tree.Settings {
	settings.Effort = cmp.Or(settings.Effort, tree.Normal)
	settings.Method = cmp.Or(settings.Method, DefaultMethod(settings.Weights))
	switch settings.Method {
	case tree.PPS:
		settings.Order = cmp.Or(settings.Order, tree.OrderPPS)
	case tree.Smallest, tree.Complete:
		settings.Order = cmp.Or(settings.Order, tree.OrderIICBP)
	default:
		settings.Order = cmp.Or(settings.Order, tree.OrderNone)
	}
	return settings
}

// newRows returns the rows that follow the candidate's kept tests.
func (j Job) newRows(ctx context.Context, c candidate) ([]space.Row, error) {
	if err := checkEachClass(c.settings); err != nil {
		return nil, err
	}
	rows, err := j.missingRows(ctx, c)
	if err != nil {
		return nil, err
	}
	return j.schedule(ctx, c, rows)
}

// budget returns the options for new rows. It is false if the kept tests leave no room for one.
func (c candidate) budget() (options generator.Options, hasRoom bool) {
	options = generator.Options{Seed: c.settings.Seed, Effort: c.settings.Effort}
	if c.most > 0 {
		options.MaxTests = c.most - len(c.traces)
	}
	return options, c.most == 0 || options.MaxTests > 0
}

// lacking returns the weight that is still needed for the coverage that the settings ask for.
func (c candidate) lacking(remaining *space.Targets) int64 {
	covered := c.Targets.Total - remaining.Total
	return max(cover.WeightFor(c.settings.Coverage/100, c.Targets.Total), 1) - covered
}

// sizeWithinBudget returns how many of some tests to take, of which the first are the kept ones.
func (c candidate) sizeWithinBudget(tests []tree.Test, coverage analysis.Coverage) int {
	most, level := c.most, c.settings.Coverage
	if c.settings.MaxDuration > 0 {
		fitting, _ := analysis.MostTests(c.Restricted, tests, c.settings) // now their changes of set-up are known
		most = max(fitting, 1)
	}
	if c.settings.EachClass && level > 0 { // the last tests may be there for their classes
		level = 0
	}
	return max(coverage.TestsWithin(most, level), len(c.kept))
}

// missingRows generates rows for what the candidate's kept tests leave of the targets and the budget.
func (j Job) missingRows(ctx context.Context, c candidate) ([]space.Row, error) {
	settings := c.settings
	stopsEarly := settings.HasBudget() && (settings.Method == tree.Early || settings.Method == tree.PPC)
	if !stopsEarly {
		if err := generator.CheckSize(c.Targets.Space, c.bound); err != nil {
			return nil, err
		}
	}
	if c.bound >= announcedFrom {
		j.notef("at least %s are needed to cover every combination", wording.Count(c.bound, "test"))
	}
	options, hasRoom := c.budget()
	options.Progress, options.OnOffer = j.stage("Generating"), c.offer
	if settings.Method == tree.Complete {
		rows, err := generator.Complete(ctx, c.Targets.Space, options)
		return without(rows, measure.Rows(c.traces)), err
	}
	targets := c.remaining()
	if settings.Coverage > 0 {
		options.Enough = c.lacking(targets)
		if options.Enough <= 0 {
			return nil, nil
		}
	}
	switch {
	case targets.Count == 0 || !hasRoom:
		return nil, nil
	case settings.Method == tree.Early:
		return generator.Early(ctx, targets, options)
	case settings.Method == tree.PPC:
		return generator.PPC(ctx, targets, options)
	case settings.Method == tree.BaseChoice:
		return generator.BaseChoice(ctx, targets, options)
	default:
		return generator.Smallest(ctx, targets, options)
	}
}

// remaining returns the targets that the candidate's tests leave uncovered.
func (c candidate) remaining() *space.Targets {
	if len(c.traces) == 0 {
		return c.Targets
	}
	counter := cover.NewCounter(c.Targets)
	for _, row := range measure.Rows(c.traces) {
		counter.Add(row)
	}
	return counter.Remaining()
}

func without(rows, unwanted []space.Row) []space.Row {
	unwanted = slices.SortedFunc(slices.Values(unwanted), slices.Compare)
	return slices.DeleteFunc(rows, func(row space.Row) bool {
		_, found := slices.BinarySearchFunc(unwanted, row, slices.Compare)
		return found
	})
}
