package analysis

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"sync"

	"espalier/engine/measure"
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
	// LowerBound is [Goal.FewestTests].
	LowerBound int

	overTime func() (OverTime, bool)
}

// Inspect measures a suite.
func Inspect(ctx context.Context, suite CheckedSuite) (*Inspection, error) {
	coverage, err := suite.Measure(ctx, suite.Traces)
	if err != nil {
		return nil, err
	}
	progress, err := progressOf(ctx, suite, coverage)
	overTime := sync.OnceValues(func() (OverTime, bool) {
		return CoverageOverTime(suite.Document, suite.Suite.Tests, coverage)
	})
	return &Inspection{suite, coverage, progress, suite.FewestTests(), overTime}, err
}

// APCC returns that of the suite at each strength of the whole tree from 1 up to its own, on a scale from 0 to 1.
// Each state of a sequence counts as a test.
func (s CheckedSuite) APCC(ctx context.Context) ([]float64, error) {
	return prioritizer.APCC(ctx, s.Targets.Space, s.overallStrength(), measure.Rows(s.Traces))
}

// openAfter has the combinations that some traces leave uncovered.
func openAfter(ctx context.Context, targets *space.Targets, traces []measure.Trace) bitset.Set {
	return measure.After(ctx, measure.OfCombinations(targets), traces).Open()
}

// gaps lists the most important targets that some traces leave uncovered.
func (s CheckedSuite) gaps(ctx context.Context, traces []measure.Trace, most int) []Combination {
	targets := s.Counted()
	return mostImportant(targets, measure.After(ctx, targets, traces).Open().Range(0, targets.Size()), most)
}

// mostImportant puts at most so many of some targets into words.
func mostImportant(targets measure.Targets, numbers iter.Seq[measure.Number], most int) []Combination {
	type weighted struct {
		number measure.Number
		weight int64
	}
	byWeight := func(a, b weighted) int { return cmp.Or(cmp.Compare(b.weight, a.weight), a.number-b.number) }
	var best []weighted
	for number := range numbers {
		if most == 0 {
			break
		}
		next := weighted{number, targets.Weight(number)}
		if len(best) < most || next.weight >= best[most-1].weight && byWeight(next, best[most-1]) < 0 {
			best = insertAmongBest(best, next, most, byWeight)
		}
	}
	var combinations []Combination
	for _, target := range best {
		text, classes := targets.Describe(target.number)
		combinations = append(combinations, Combination{classes, text, shareOf(targets, target.number)})
	}
	return combinations
}

func shareOf(targets measure.Targets, number measure.Number) float64 {
	return float64(targets.Weight(number)) / float64(targets.Total().Weight)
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

// Combination is some classes together, or one after the other, in words.
type Combination struct {
	Classes []tree.NodeID
	Text    string
	// Share is its part of all weight.
	Share float64
}

func combinationOf(s *space.Space, leaves []space.Value) Combination {
	text, classes := measure.DescribeLeaves(s, leaves)
	return Combination{Classes: classes, Text: text}
}
