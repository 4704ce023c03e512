package sequence_test

import (
	"context"
	"errors"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"espalier/engine/sequence"
	"espalier/engine/space"
	"espalier/testkit/treetest"
	"espalier/tree"
)

func targetsOf(t *rapid.T, doc *tree.Document, options sequence.Options) *sequence.Targets {
	s, err := space.Compile(context.Background(), doc, space.DefaultMemory)
	if errors.As(err, new(*space.ContradictionError)) {
		t.Skip("no state is valid")
	} else if err != nil {
		t.Fatal(err)
	}
	options.Model = tree.Unweighted
	targets, err := sequence.NewTargets(context.Background(), s, doc, options)
	if err != nil {
		t.Fatal(err)
	}
	return targets
}

func TestReachAgreesWithBruteForce(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		m := treetest.DrawMachine(t)
		options := sequence.Options{
			Kind:      rapid.SampledFrom(tree.AllSequenceTargets).Draw(t, "kind"),
			MaxStates: rapid.SampledFrom([]int{0, 0, 2, 3, 4}).Draw(t, "longest"),
		}
		graph := m.StateGraph(options.Kind, 600)
		if graph == nil {
			t.Skip("too large")
		}
		targets := targetsOf(t, m.Doc, options)
		for path := range graph.Fewest {
			if _, exists := targets.NumberOf(path); !exists {
				t.Fatalf("%v is not a target", path)
			}
		}
		for number, target := range targets.All {
			fewest := graph.Fewest[target]
			want := []sequence.Reach{sequence.Reachable}
			switch {
			case fewest > options.Longest():
				want = []sequence.Reach{sequence.TooFar}
			case fewest == 0 && options.MaxStates > 0:
				want = []sequence.Reach{sequence.Unreachable, sequence.TooFar}
			case fewest == 0:
				want = []sequence.Reach{sequence.Unreachable}
			}
			if !slices.Contains(want, targets.Reach[number]) {
				t.Fatalf("%s has reach %d, want %d in\n%s",
					targets.Describe(number), targets.Reach[number], want, treetest.Describe(m.Doc))
			}
		}
	})
}

func TestTheRulesAgainstATargetAreEnoughAndEachIsNeeded(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		doc := treetest.DrawMachine(t).Doc
		options := sequence.Options{Kind: rapid.SampledFrom(tree.AllSequenceTargets).Draw(t, "kind")}
		targets := targetsOf(t, doc, options)
		unreachable := targets.With(sequence.Unreachable)
		if len(unreachable) == 0 {
			return
		}
		number := rapid.SampledFrom(unreachable).Draw(t, "target")
		rules, isFound := targets.RulesAgainst(context.Background(), number)
		reachUnder := func(rules []tree.Rule) sequence.Reach {
			under := *doc
			under.Rules = rules
			return targetsOf(t, &under, options).Reach[number]
		}
		if !isFound || reachUnder(rules) != sequence.Unreachable {
			t.Fatalf("%d rules do not explain %s", len(rules), targets.Describe(number))
		}
		for i, r := range rules {
			if reachUnder(slices.Delete(slices.Clone(rules), i, i+1)) != sequence.Reachable {
				t.Fatalf("%s is not needed against %s", r.Text, targets.Describe(number))
			}
		}
	})
}
