package workflow

import (
	"cmp"
	"context"
	"slices"

	"espalier/engine/cover"
	"espalier/engine/space"
	"espalier/generator"
	"espalier/internal/wording"
	"espalier/tree"
)

// announcedFrom is the lower bound from which users are told of it before the work starts.
const announcedFrom = 10_000

// draft is a suite that has yet to be ordered, cut and verified.
type draft struct {
	targets  *space.Targets
	settings tree.Settings
	// bound is the fewest tests that cover everything, and most what the budgets allow, or zero.
	bound, most int
	// The first rows are those of the kept tests.
	rows []space.Row
	kept []tree.Test
}

func (j Job) search(ctx context.Context, doc *tree.Document, request Request) (draft, error) {
	s, err := j.compile(ctx, doc)
	if err != nil {
		return draft{}, err
	}
	targets, err := j.targets(ctx, s, Terms{}.or(request.Settings))
	if err != nil {
		return draft{}, err
	}
	if err := j.noteImpossible(ctx, s); err != nil {
		return draft{}, err
	}
	d := draft{targets: targets, settings: withDefaults(request.Settings, targets)}
	d.bound, err = lowerBound(ctx, targets)
	if err != nil {
		return draft{}, err
	}
	d.kept, d.rows, err = j.keep(ctx, doc, targets, request)
	if err != nil {
		return draft{}, err
	}
	d.most, err = mostTests(doc, d.kept, d.settings)
	if err != nil {
		return draft{}, err
	}
	missing, err := j.missingRows(ctx, d)
	d.rows = append(d.rows, missing...)
	return d, err
}

// DefaultMethod is the method for a tree that is generated with these weights.
func DefaultMethod(weights tree.WeightModel) tree.Method {
	if weights == tree.Unweighted {
		return tree.Smallest
	}
	return tree.Early
}

func withDefaults(settings tree.Settings, targets *space.Targets) tree.Settings {
	settings.Strength, settings.Weights = targets.Strength, targets.Model
	settings.Effort = cmp.Or(settings.Effort, tree.Normal)
	settings.Method = cmp.Or(settings.Method, DefaultMethod(targets.Model))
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

// missingRows generates rows for what the draft's kept rows leave of the targets and the budget.
func (j Job) missingRows(ctx context.Context, d draft) ([]space.Row, error) {
	settings := d.settings
	if stopsEarly := settings.HasBudget() && (settings.Method == tree.Early || settings.Method == tree.PPC); !stopsEarly {
		if err := generator.CheckSize(d.targets.Space, d.bound); err != nil {
			return nil, err
		}
	}
	if d.bound >= announcedFrom {
		j.notef(tree.Position{}, "at least %s are needed to cover every combination", wording.Count(d.bound, "test"))
	}
	options := generator.Options{Seed: settings.Seed, Effort: settings.Effort, Progress: j.stage("Generating")}
	if settings.Method == tree.Complete {
		rows, err := generator.Complete(ctx, d.targets.Space, options)
		return without(rows, d.rows), err
	}
	targets := d.remaining()
	if d.most > 0 {
		options.MaxTests = d.most - len(d.rows)
		if options.MaxTests <= 0 {
			return nil, nil
		}
	}
	if settings.Coverage > 0 {
		covered := d.targets.Total - targets.Total
		options.Enough = max(cover.WeightFor(settings.Coverage/100, d.targets.Total), 1) - covered
		if options.Enough <= 0 {
			return nil, nil
		}
	}
	switch {
	case targets.Count == 0:
		return nil, nil
	case settings.Method == tree.Early:
		return generator.Early(ctx, targets, options)
	case settings.Method == tree.PPC:
		return generator.PPC(ctx, targets, options)
	default:
		return generator.Smallest(ctx, targets, options)
	}
}

// remaining returns the targets that the draft's rows leave uncovered.
func (d draft) remaining() *space.Targets {
	if len(d.rows) == 0 {
		return d.targets
	}
	counter := cover.NewCounter(d.targets)
	for _, row := range d.rows {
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
