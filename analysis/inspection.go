package analysis

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"espalier/engine/cover"
	"espalier/engine/space"
	"espalier/internal/bitset"
	"espalier/prioritizer"
	"espalier/tree"
)

// Inspection is a measured suite, which answers all further questions about it.
// It does not change, so goroutines may share it.
type Inspection struct {
	CheckedSuite
	Coverage Coverage
	Progress Progress
	// LowerBound is a number of tests that no complete suite can do without.
	LowerBound int
}

// Inspect measures a suite.
func Inspect(ctx context.Context, suite CheckedSuite) (*Inspection, error) {
	coverage, err := suite.Measure(ctx, suite.Rows)
	if err != nil {
		return nil, err
	}
	progress, err := progressOf(ctx, suite, coverage)
	return &Inspection{suite, coverage, progress, suite.Targets.LowerBound()}, err
}

// APCC returns that of the suite at each strength of the whole tree from 1 up to its own, on a scale from 0 to 1.
func (s CheckedSuite) APCC(ctx context.Context) ([]float64, error) {
	return prioritizer.APCC(ctx, s.Targets.Space, s.overallStrength(), s.Rows)
}

func (in *Inspection) counterAfter(ctx context.Context, targets *space.Targets, tests int) *cover.Counter {
	return counterOf(ctx, targets, in.Rows[:min(tests, len(in.Rows))])
}

func counterOf(ctx context.Context, targets *space.Targets, rows []space.Row) *cover.Counter {
	counter := cover.NewCounter(targets)
	for _, row := range rows {
		if counter.Done() || ctx.Err() != nil {
			break
		}
		counter.Add(row)
	}
	return counter
}

func (in *Inspection) mostImportant(tuples bitset.Set, most int) []Combination {
	targets := in.Targets
	byWeight := func(a, b space.Tuple) int {
		return cmp.Or(cmp.Compare(targets.Weight(b), targets.Weight(a)), cmp.Compare(a, b))
	}
	var best []space.Tuple
	for number := range tuples.Range(0, targets.Size()) {
		if len(best) < most || targets.Weight(number) > targets.Weight(best[most-1]) {
			best = insertAmongBest(best, number, most, byWeight)
		}
	}
	return in.named(best, most)
}

// insertAmongBest keeps a sorted list of at most so many items.
func insertAmongBest[T any](best []T, item T, most int, compare func(a, b T) int) []T {
	at, _ := slices.BinarySearchFunc(best, item, compare)
	if at >= most {
		return best
	}
	best = slices.Insert(best, at, item)
	return best[:min(len(best), most)]
}

func shareOf(targets *space.Targets, number space.Tuple) float64 {
	return float64(targets.Weight(number)) / float64(targets.Total)
}

// Combination is some classes together, in words.
type Combination struct {
	Classes []tree.NodeID
	Text    string
	// Share is its part of all weight.
	Share float64
}

func combinationOf(s *space.Space, leaves []space.Value) Combination {
	var c Combination
	for _, leaf := range leaves {
		c.Classes = append(c.Classes, s.Class(leaf))
	}
	c.Classes = s.Index().InTreeOrder(c.Classes)
	var names []string
	for _, class := range c.Classes {
		names = append(names, s.Index().Describe(class))
	}
	c.Text = strings.Join(names, ", ")
	return c
}
