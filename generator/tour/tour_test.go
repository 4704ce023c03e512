package tour_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"espalier/engine/sequence"
	"espalier/engine/space"
	"espalier/engine/verify"
	"espalier/generator/search"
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

func quickly() tour.Options { return tour.Options{Options: search.Options{Effort: tree.Quick}} }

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
		generate(t, doc, targets, quickly())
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

// A tree that is too large to look ahead in as a whole takes other paths through the code.
func TestALargeIdleClassificationChangesNothing(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		doc := treetest.DrawMachine(t).Doc
		options := sequence.Options{Kind: rapid.SampledFrom(tree.AllSequenceTargets[1:]).Draw(t, "kind")}
		small := targetsOf(t, doc, options)
		if small == nil || !small.HasRules() || small.Count > 20 {
			return
		}
		const firstID, classes = 100, 301
		idle := &tree.Node{ID: firstID, Kind: tree.Classification, Name: "Idle"}
		for i := range tree.NodeID(classes) {
			class := &tree.Node{ID: firstID + 1 + i, Kind: tree.Class, Name: fmt.Sprint(i)}
			idle.Children = append(idle.Children, class)
		}
		root, padded := *doc.Root, *doc
		root.Children = append(slices.Clip(root.Children), idle)
		padded.Root = &root
		large := targetsOf(t, &padded, options)
		if !slices.Equal(large.Reach, small.Reach) {
			t.Fatalf("the reach is %v, not %v", large.Reach, small.Reach)
		}
		generate(t, &padded, large, quickly())
	})
}

func TestTheClassesOfOutputsAreCovered(t *testing.T) {
	doc := treetest.Parse(t, `espalier: 2
name: Lift
tree:
  - {classification: Floor, classes: [0, 1, 2, 3], start: 0, transitions: {0: [1], 1: [0, 2], 2: [1]}}
  - {classification: Load, classes: [0, 1, 2], start: 0, transitions: {0: [1], 1: [0, 2], 2: [1]}}
  - classification: Lamp
    output: true
    classes:
      - {class: Roof, when: Floor = 3}
      - {class: Red, when: Floor = 0 AND Load = 2}
      - {class: Amber, when: Floor = 2 AND Load = 0}
      - Dark
`)
	targets := targetsOf(t, doc, sequence.Options{Kind: tree.EachClass})
	var unreachable []string
	for _, number := range targets.With(sequence.Unreachable) {
		unreachable = append(unreachable, targets.Describe(number))
	}
	if want := []string{"Floor = 3", "Lamp = Roof"}; !slices.Equal(unreachable, want) || targets.Count != 9 {
		t.Errorf("%d targets, and not %v; want 9, and not %v", targets.Count, unreachable, want)
	}
	if states := generate(t, doc, targets, tour.Options{}); states != 5 {
		t.Errorf("%d states, want 5", states)
	}
}
