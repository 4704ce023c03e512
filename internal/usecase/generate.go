package usecase

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"espalier/export/chartdata"
	"espalier/generator"
	"espalier/internal/wording"
	"espalier/prioritizer"
	"espalier/tree"
	"espalier/tree/cover"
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
	// Kept is how many of the first tests were taken over, and not generated.
	Kept int
	// Stopped says that Stop or the time limit ended the search.
	Stopped bool
	// Faults says why each invalid test is. A generated suite has none.
	Faults map[tree.TestID]string
	// Dropped lists the tests that were removed as redundant.
	Dropped []tree.Test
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

// Request asks for a suite. Any part of it may be left empty.
type Request struct {
	Name     string
	Settings tree.Settings
	// Keep lists tests to start from. Valid ones stay as they are, in their order, even past
	// a budget; unfinished ones are completed; invalid ones are left out with a note.
	Keep []tree.Test
	// Columns is the layout of the suite that Keep is from, if its own IDs and other cells are to come along.
	Columns []tree.Column
}

// Generate adds a verified suite to a document. It starts with the document's pinned tests,
// then has the request's other tests to keep, and then new tests for what those leave uncovered.
func (j Job) Generate(ctx context.Context, doc *tree.Document, request Request) (Result, error) {
	searching, stop := j.untilStopped(ctx)
	defer stop()
	began, limit := time.Now(), request.Settings.TimeLimit
	if limit > 0 {
		defer time.AfterFunc(limit, stop).Stop()
	}
	d, err := j.search(searching, doc, request)
	if err != nil && searching.Err() != nil && limit > 0 && time.Since(began) >= limit {
		return Result{}, TimeLimitError{limit}
	} else if err != nil {
		return Result{}, err
	}
	stopped := searching.Err() != nil
	result, err := j.deliver(ctx, doc, request, d)
	if result.Stopped = stopped; stopped && err == nil {
		j.notef(tree.Position{}, "the search was stopped; this is its best suite so far, and another run may give another")
	}
	return result, err
}

// TimeLimitError says that there was no suite yet at the time limit. It is a [context.Canceled].
type TimeLimitError struct{ Limit time.Duration }

func (e TimeLimitError) Error() string {
	return fmt.Sprintf("there was no suite yet at the time limit of %s; raise the limit, or lower the strength", tree.FormatDuration(e.Limit))
}

// Unwrap gives [context.Canceled].
func (TimeLimitError) Unwrap() error { return context.Canceled }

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
	if d.bound, err = lowerBound(ctx, targets); err != nil {
		return draft{}, err
	}
	if d.kept, d.rows, err = j.keep(ctx, doc, targets, request); err != nil {
		return draft{}, err
	}
	if d.most, err = mostTests(doc, d.kept, d.settings); err != nil {
		return draft{}, err
	}
	missing, err := j.missingRows(ctx, d)
	d.rows = append(d.rows, missing...)
	return d, err
}

func (j Job) deliver(ctx context.Context, doc *tree.Document, request Request, d draft) (Result, error) {
	ordering, release := j.untilSoonAfterStop(ctx)
	defer release()
	order, err := j.order(ordering, d.targets, d.rows, d.kept, d.settings.Order, prioritizer.Options{Seed: d.settings.Seed, Fixed: len(d.kept)})
	if err != nil && ordering.Err() != nil && ctx.Err() == nil {
		order, d.settings.Order = prioritizer.AsGiven(len(d.rows)), tree.OrderNone
		j.notef(tree.Position{}, "the ordering was stopped, so the tests are in the order in which they were made")
	} else if err != nil {
		return Result{}, err
	}
	rows := prioritizer.Apply(order, d.rows)
	coverage, err := j.coverage(ctx, d.targets, rows)
	if err != nil {
		return Result{}, err
	}
	size := max(testsWithinBudget(coverage, d.most, d.settings.Coverage), len(d.kept))
	if d.most > 0 && size > d.most {
		j.notef(tree.Position{}, "the %s alone are more than the %d asked for", wording.Count(size, "kept test"), d.most)
	}
	coverage.Steps = coverage.Steps[:size+1]

	suite := tree.Suite{Name: doc.FreeSuiteName(cmp.Or(request.Name, d.settings.Method.Title())), Settings: d.settings, Tests: d.kept}
	for _, row := range rows[len(d.kept):size] {
		suite.Tests = append(suite.Tests, d.targets.Space.TestOf(row))
	}
	if err := j.verify(ctx, doc, d.targets, suite, coverage); err != nil {
		return Result{}, err
	}
	request.carryColumns(d.targets.Space.Index(), &suite)
	return Result{
		Document: doc.WithSuite(len(doc.Suites), suite), Suite: len(doc.Suites), Coverage: coverage,
		Minimal: size == d.bound && coverage.IsComplete(), Kept: len(d.kept),
	}, nil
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
		if options.MaxTests = d.most - len(d.rows); options.MaxTests <= 0 {
			return nil, nil
		}
	}
	if settings.Coverage > 0 {
		covered := d.targets.Total - targets.Total
		if options.Enough = max(cover.WeightFor(settings.Coverage/100, d.targets.Total), 1) - covered; options.Enough <= 0 {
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
			wording.Count(report.Undecided, "combination"))
	}
	return nil
}
