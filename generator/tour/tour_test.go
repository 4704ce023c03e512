package tour_test

import (
	"context"
	"errors"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"espalier/engine/sequence"
	"espalier/engine/space"
	"espalier/engine/verify"
	"espalier/generator/tour"
	"espalier/testkit/treetest"
	"espalier/tree"
)

// targetsOf returns nil if no state is valid.
func targetsOf(t treetest.Fataler, doc *tree.Document, options sequence.Options) *sequence.Targets {
	s, err := space.Compile(context.Background(), doc, space.DefaultMemory)
	if errors.As(err, new(*space.ContradictionError)) {
		return nil
	} else if err != nil {
		t.Fatalf("%v", err)
	}
	options.Model = s.Weights().Default()
	targets, err := sequence.NewTargets(context.Background(), s, doc, options)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return targets
}

func wantedPaths(targets *sequence.Targets) (paths []verify.Path) {
	for number := range targets.Wanted.Range(0, len(targets.All)) {
		paths = append(paths, targets.All[number])
	}
	return paths
}

// generate returns the number of states of a complete suite, which it has checked.
func generate(t treetest.Fataler, doc *tree.Document, targets *sequence.Targets, options tour.Options) (states int) {
	walks, err := tour.Generate(context.Background(), targets, targets.Wanted, options)
	if err != nil {
		t.Fatalf("%v", err)
	}
	var tests []tree.Test
	for _, walk := range walks {
		tests = append(tests, walk.Test())
		states += len(walk)
	}
	claim := verify.SequenceGoal{Kind: targets.Kind, MaxStates: targets.Longest(), Covered: wantedPaths(targets)}
	checker := verify.NewChecker(doc, targets.Space().Index())
	if _, err := checker.Sequences(context.Background(), tests, claim); err != nil {
		t.Fatalf("%v in\n%s", err, treetest.Describe(doc))
	}
	return states
}

func TestSequencesAreValidAndCoverAllThatCanBeReached(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		doc := treetest.DrawMachine(t).Doc
		targets := targetsOf(t, doc, sequence.Options{
			Kind:      rapid.SampledFrom(tree.AllSequenceTargets).Draw(t, "kind"),
			MaxStates: rapid.SampledFrom([]int{0, 0, 1, 3, 5}).Draw(t, "longest"),
		})
		if targets == nil {
			t.Skip("no state is valid")
		}
		options := tour.Options{}
		options.Effort = tree.Quick
		generate(t, doc, targets, options)
	})
}

func TestLengthIsOnAverageWithinTenPercentOfAnExactSearch(t *testing.T) {
	for _, kind := range tree.AllSequenceTargets {
		var ratios []float64
		treetest.Check(t, func(t *rapid.T) {
			m := treetest.DrawMachine(t)
			targets := targetsOf(t, m.Doc, sequence.Options{Kind: kind})
			if targets == nil || !targets.HasRules() || targets.Count < 4 || targets.Count > 14 {
				return
			}
			if graph := m.StateGraph(kind, 100); graph != nil {
				states, shortest := generate(t, m.Doc, targets, tour.Options{}), graph.Shortest(wantedPaths(targets))
				if states < shortest {
					t.Fatalf("%d states are fewer than the fewest, %d", states, shortest)
				}
				ratios = append(ratios, float64(states)/float64(shortest))
			}
		})
		var mean float64
		for _, ratio := range ratios {
			mean += ratio / float64(len(ratios))
		}
		t.Logf("%s: %d trees, on average %.3f and at most %.2f times the fewest states",
			kind, len(ratios), mean, slices.Max(ratios))
		if mean > 1.1 {
			t.Errorf("%s take %.2f times the fewest states", kind, mean)
		}
	}
}
