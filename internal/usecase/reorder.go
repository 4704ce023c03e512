package usecase

import (
	"context"

	"espalier/prioritizer"
	"espalier/tree"
	"espalier/tree/space"
)

// Reorder puts a suite of a document into another order. Its tests keep their IDs.
func (j Job) Reorder(ctx context.Context, doc *tree.Document, at int, how tree.Order, terms Terms, seed uint64) (Result, error) {
	suite := doc.Suites[at]
	judged, err := j.judge(ctx, doc, suite, terms)
	if err != nil {
		return Result{}, err
	}
	order, err := j.order(ctx, judged.targets, judged.rows, tree.Settings{Order: how, Seed: seed})
	if err != nil {
		return Result{}, err
	}
	coverage, err := j.coverage(ctx, judged.targets, prioritizer.Apply(order, judged.rows))
	if err != nil {
		return Result{}, err
	}
	suite.Tests, suite.Settings.Order = prioritizer.Apply(order, suite.Tests), how
	if suite.Settings.Method == "" { // otherwise the settings go on saying how its tests were generated
		suite.Settings.Strength, suite.Settings.Weights, suite.Settings.Seed = coverage.Strength, coverage.Weights, seed
	}
	return Result{Document: doc.WithSuite(at, suite), Suite: at, Coverage: coverage}, nil
}

func (j Job) order(ctx context.Context, targets *space.Targets, rows []space.Row, settings tree.Settings) (prioritizer.Order, error) {
	options := prioritizer.Options{Seed: settings.Seed, Progress: j.stage("Ordering")}
	switch settings.Order {
	case tree.OrderPPS:
		return prioritizer.PPS(ctx, targets, rows, options)
	case tree.OrderICBP:
		return prioritizer.ICBP(ctx, targets.Space, targets.Strength, rows, options)
	case tree.OrderRandom:
		return prioritizer.Random(len(rows), settings.Seed), nil
	case tree.OrderIICBP:
		order, heldAt, err := prioritizer.IICBP(ctx, targets.Space, targets.Strength, rows, options)
		if heldAt > 0 {
			j.notef(tree.Position{}, "strength %d would take too much memory or time, so IICBP ordered the last tests at strength %d again", heldAt+1, heldAt)
		}
		return order, err
	default:
		return prioritizer.AsGiven(len(rows)), nil
	}
}
