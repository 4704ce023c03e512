package usecase

import (
	"cmp"
	"context"
	"fmt"

	"espalier/export/chartdata"
	"espalier/generator"
	"espalier/prioritizer"
	"espalier/tree"
	"espalier/tree/space"
	"espalier/tree/verify"
)

// Result is a document with a new or changed suite.
type Result struct {
	Document *tree.Document
	// Suite is the suite's place in the document.
	Suite    int
	Coverage chartdata.Coverage
	// Minimal says that no suite with fewer tests covers every target.
	Minimal bool
}

// Summary is one line on the suite.
func (r Result) Summary() string {
	if r.Minimal {
		return r.Coverage.Summary() + " · provably minimal"
	}
	return r.Coverage.Summary()
}

// announcedFrom is the lower bound from which users are told of it before the work starts.
const announcedFrom = 10_000

// Generate adds a verified suite to a document. The name and any of the settings may be left empty.
func (j Job) Generate(ctx context.Context, doc *tree.Document, name string, settings tree.Settings) (Result, error) {
	s, err := j.compile(ctx, doc)
	if err != nil {
		return Result{}, err
	}
	targets, err := j.targets(ctx, s, Terms{}.or(settings))
	if err != nil {
		return Result{}, err
	}
	settings = withDefaults(settings, targets)
	if err := j.noteImpossible(ctx, s); err != nil {
		return Result{}, err
	}
	bound := targets.LowerBound()
	rows, err := j.makeRows(ctx, targets, settings, bound)
	if err != nil {
		return Result{}, err
	}
	order, err := j.order(ctx, targets, rows, settings)
	if err != nil {
		return Result{}, err
	}
	rows = prioritizer.Apply(order, rows)
	coverage, err := j.coverage(ctx, targets, rows)
	if err != nil {
		return Result{}, err
	}
	kept := testsWithinBudget(coverage, settings)
	coverage.Steps = coverage.Steps[:kept+1]

	suite := tree.Suite{Name: doc.FreeSuiteName(cmp.Or(name, settings.Method.Title())), Settings: settings}
	for _, row := range rows[:kept] {
		suite.Tests = append(suite.Tests, s.TestOf(row))
	}
	if err := j.verify(ctx, doc, targets, suite, coverage); err != nil {
		return Result{}, err
	}
	return Result{doc.WithSuite(len(doc.Suites), suite), len(doc.Suites), coverage, kept == bound && coverage.IsComplete()}, nil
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

func (j Job) makeRows(ctx context.Context, targets *space.Targets, settings tree.Settings, bound int) ([]space.Row, error) {
	stopsEarly := settings.HasBudget() && (settings.Method == tree.Early || settings.Method == tree.PPC)
	if !stopsEarly {
		if err := generator.CheckSize(targets.Space, bound); err != nil {
			return nil, err
		}
	}
	if bound >= announcedFrom {
		j.notef(tree.Position{}, "at least %s are needed to cover every combination", chartdata.Count(bound, "test"))
	}
	options := generator.Options{
		Seed: settings.Seed, MaxTests: settings.MaxTests, Coverage: settings.Coverage / 100, Progress: j.stage("Generating"),
	}
	switch settings.Method {
	case tree.Early:
		return generator.Early(ctx, targets, options)
	case tree.PPC:
		return generator.PPC(ctx, targets, options)
	case tree.Complete:
		return generator.Complete(ctx, targets.Space, options)
	default:
		return generator.Smallest(ctx, targets, options)
	}
}

func testsWithinBudget(coverage chartdata.Coverage, settings tree.Settings) int {
	kept := coverage.Tests()
	if settings.MaxTests > 0 {
		kept = min(kept, settings.MaxTests)
	}
	if enough, ok := coverage.TestsToReach(settings.Coverage / 100); ok && settings.Coverage > 0 {
		kept = min(kept, max(enough, 1))
	}
	return kept
}

// verify has the suite checked by code that shares nothing with the generators, and its count
// of covered tuples too, since that is what states the shortfall under a budget.
func (j Job) verify(ctx context.Context, doc *tree.Document, targets *space.Targets, suite tree.Suite, coverage chartdata.Coverage) error {
	j.stage("Verifying")
	goal := verify.Goal{Strength: targets.Strength, Complete: coverage.IsComplete() || !suite.Settings.HasBudget()}
	report, err := verify.NewChecker(doc, targets.Space.Index()).Suite(ctx, suite.Tests, goal)
	counted := coverage.Steps[coverage.Tests()].Count
	if err == nil && (report.Covered > counted || len(targets.Layers) == 1 && report.Covered != counted) {
		err = fmt.Errorf("it covers %d combinations, not %d", report.Covered, counted)
	}
	if ctx.Err() != nil {
		return ctx.Err()
	} else if err != nil {
		return fmt.Errorf("the suite failed its verification and was discarded; this is a bug in Espalier, please report it: %w", err)
	}
	if report.Undecided > 0 {
		j.notef(tree.Position{}, "for %s that the rules exclude, the solver's proof could not be confirmed a second way in reasonable time",
			chartdata.Count(report.Undecided, "combination"))
	}
	return nil
}
