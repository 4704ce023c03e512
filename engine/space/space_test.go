package space_test

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"math/bits"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"espalier/engine/space"
	"espalier/testkit/treetest"
	"espalier/tree"
	"espalier/tree/goal"
)

func compile(t treetest.Fataler, doc *tree.Document) *space.Space {
	t.Helper()
	s, err := space.Compile(context.Background(), doc, space.DefaultMemory)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return s
}

func targetsOf(t *rapid.T, c treetest.Case) *space.Targets {
	s := compile(t, c.Doc)
	targets, err := s.TargetsOf(t.Context(), goal.OfStrength(s.Index(), c.Strength, c.Doc.Groups), c.Weights)
	if err != nil {
		t.Fatal(err)
	}
	return targets
}

// keyOf names a numbered tuple as brute force does.
func keyOf(targets *space.Targets, number space.Tuple) string {
	var classes []tree.NodeID
	for _, leaf := range targets.Tuple(number) {
		classes = append(classes, targets.Space.Class(leaf))
	}
	return treetest.Key(classes)
}

func TestValidTestsAreThoseOfBruteForce(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		c := treetest.DrawAnyCase(t)
		s := compile(t, c.Doc)
		var got, want []string
		for row := range s.NewOracle(t.Context()).Tests() {
			got = append(got, treetest.Key(s.TestOf(row).Classes))
		}
		for _, test := range c.Valid {
			want = append(want, treetest.Key(test.Test().Classes))
		}
		if diff := cmp.Diff(slices.Sorted(slices.Values(want)), slices.Sorted(slices.Values(got))); diff != "" {
			t.Fatal(diff)
		}
	})
}

func TestTargetsAndWeightsAreThoseOfBruteForce(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		c := treetest.DrawAnyCase(t)
		targets := targetsOf(t, c)
		var got []string
		total := c.TotalWeight()
		for number := range targets.Wanted.Range(0, targets.Size()) {
			key := keyOf(targets, number)
			got = append(got, key)
			weight := float64(targets.Weight(number)) * targets.Unit
			want := c.Weight(c.Targets[key], c.Weights)
			if c.Targets[key] != nil && total > 0 && math.Abs(weight-want) > 1e-12*total {
				t.Fatalf("%s weighs %g, want %g", key, weight, want)
			}
		}
		if diff := cmp.Diff(slices.Sorted(maps.Keys(c.Targets)), slices.Sorted(slices.Values(got))); diff != "" {
			t.Fatal(diff)
		}
	})
}

func TestAGoalThatIsTooLargeOrEmptyIsRefused(t *testing.T) {
	var model strings.Builder
	for i := range 100 {
		fmt.Fprintf(&model, "p%d: 0, 1, 2, 3, 4, 5, 6, 7, 8, 9\n", i)
	}
	s := compile(t, treetest.Parse(t, model.String()+"[p0] = 0;"))
	for text, want := range map[string]string{
		"pairwise(*) * pairwise(*)":                  "more than 500,000 sets",
		"p1 * p2 * p3 * p4 * p5 * p6 * p7 * p8 * p9": "more than 100,000,000 combinations",
		"nwise(6, *) + p1 * p2":                      "of memory",
		"[p0/1] * p1":                                "no valid test",
	} {
		cover, err := goal.Parse(text, s.Index())
		if err == nil {
			_, err = s.TargetsOf(t.Context(), cover, tree.Unweighted)
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func TestUnfinishedTestsCanBeFinishedAsBruteForceSays(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		c := treetest.DrawAnyCase(t)
		oracle := compile(t, c.Doc).NewOracle(t.Context())
		all := c.AllTests()
		for range 20 {
			unfinished := maps.Clone(all[rapid.IntRange(0, len(all)-1).Draw(t, "test")])
			for node := range c.Doc.Root.All() {
				if unfinished[node] != nil && rapid.Bool().Draw(t, "open") {
					for below := range node.All() {
						delete(unfinished, below)
					}
				}
			}
			if c.BadInputClasses(unfinished) > 1 {
				continue
			}
			want := slices.ContainsFunc(c.Valid, func(valid treetest.Choices) bool {
				merged := maps.Clone(valid)
				maps.Copy(merged, unfinished)
				return maps.Equal(merged, valid) && c.BadInputClasses(valid) == c.BadInputClasses(unfinished)
			})
			if got := oracle.CanFinish(unfinished.Test()); got != want {
				t.Fatalf("CanFinish(%v) = %v", unfinished.Test().Classes, got)
			}
		}
	})
}

func TestAContradictionNamesTheSmallestSetOfRules(t *testing.T) {
	contradictions := 0
	treetest.Check(t, func(t *rapid.T) {
		m := treetest.Draw(t)
		all, holds := m.AllTests(), m.Holds
		satisfiable := func(subset uint) bool {
			m.Holds = nil
			for i, condition := range holds {
				if subset>>i&1 != 0 {
					m.Holds = append(m.Holds, condition)
				}
			}
			return slices.ContainsFunc(all, m.IsValid)
		}
		fewest := -1
		for subset := range uint(1) << len(holds) {
			if size := bits.OnesCount(subset); !satisfiable(subset) && (fewest < 0 || size < fewest) {
				fewest = size
			}
		}
		_, err := space.Compile(t.Context(), m.Doc, space.DefaultMemory)
		contradiction, found := errors.AsType[*space.ContradictionError](err)
		if found != (fewest >= 0) || !found && err != nil {
			t.Fatalf("got %v, but the smallest contradicting set of rules has %d", err, fewest)
		}
		if !found {
			return
		}
		contradictions++
		var named uint
		for _, r := range contradiction.Rules {
			named |= 1 << (r.Position.Line - 1)
		}
		if len(contradiction.Rules) != fewest || satisfiable(named) {
			t.Fatalf("want %d rules that cannot hold, got: %v", fewest, err)
		}
	})
	if contradictions == 0 {
		t.Error("no random model had a contradiction")
	}
}

func parameters(count int, classes string) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, "p%d: %s\n", i, classes)
	}
	return text.String()
}

func TestALongSumNeedsNoListOfTests(t *testing.T) {
	var terms []string
	for i := range 30 {
		terms = append(terms, fmt.Sprintf("[p%d]", i))
	}
	s := compile(t, treetest.Parse(t, parameters(30, "0, 1, 2, 3")+strings.Join(terms, " + ")+" = 4;"))
	targets, err := s.UngroupedTargets(t.Context(), 2, tree.Unweighted)
	// Of the 16 pairs of two columns, 2+3, 3+2 and 3+3 are above 4.
	if want := 30 * 29 / 2 * 13; err != nil || targets.Count != want {
		t.Errorf("got %d pairs, %v; want %d", targets.Count, err, want)
	}
}

func TestLowerBoundCountsOnlyCoverableTuples(t *testing.T) {
	s := compile(t, treetest.Parse(t, "A: 1, 2, 3, 4\nB: 1, 2, 3, 4\nC: 1, 2, 3\n[A] = [B];"))
	targets, err := s.UngroupedTargets(t.Context(), 2, tree.Unweighted)
	if err != nil || targets.LowerBound() != 12 {
		t.Errorf("got %d, %v; want 12", targets.LowerBound(), err)
	}
}

func TestTooManyTuplesAreRefusedBeforeAnyWork(t *testing.T) {
	s := compile(t, treetest.Parse(t, parameters(500, "a, b, c, d, e")))
	if _, err := s.UngroupedTargets(t.Context(), 6, tree.Unweighted); !errors.As(err, new(*space.MemoryError)) {
		t.Errorf("got %v, want a refusal", err)
	}
}

func TestAHardRuleCanBeStopped(t *testing.T) {
	const holes = 14 // for one pigeon more, which takes a SAT solver hours to rule out
	model := parameters(holes+1, "a, b, c, d, e, f, g, h, i, j, k, l, m, n")
	for i := range holes + 1 {
		for j := range i {
			model += fmt.Sprintf("[p%d] <> [p%d];\n", i, j)
		}
	}
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	_, err := space.Compile(ctx, treetest.Parse(t, model), space.DefaultMemory)
	if !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v, want the end of the context", err)
	}
}

func TestNoTestCoversTwoTargetsOfTheBottleneck(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		c := treetest.DrawCase(t)
		targets := targetsOf(t, c)
		bottleneck := treetest.Tuples{}
		for _, number := range targets.Bottleneck() {
			key := keyOf(targets, number)
			bottleneck[key] = c.Targets[key]
		}
		for _, test := range c.Valid {
			if covered, _ := c.Fresh(test, bottleneck); len(covered) > 1 {
				t.Fatalf("%v covers %v", test.Test().Classes, slices.Collect(maps.Keys(covered)))
			}
		}
		if len(bottleneck) != targets.LowerBound() || len(bottleneck) == 0 {
			t.Fatalf("the bound is %d, with %d targets", targets.LowerBound(), len(bottleneck))
		}
	})
}

func TestBinomial(t *testing.T) {
	cases := []struct{ n, k, want int }{{0, 0, 1}, {5, 0, 1}, {5, 2, 10}, {5, 5, 1}, {3, 5, 0}, {49, 6, 13_983_816}}
	for _, c := range cases {
		if got := space.Binomial(c.n, c.k); got != float64(c.want) {
			t.Errorf("%d choose %d is %g, want %d", c.n, c.k, got, c.want)
		}
	}
}

func TestQuickCountNeverCountsTooMany(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		s := compile(t, treetest.DrawCase(t).Doc)
		oracle := s.NewOracle(t.Context())
		for c := space.Column(0); int(c) < s.Width() && oracle.Allows(nil); c++ {
			if linked := s.Linked(c); linked != nil {
				got := oracle.QuickCount(linked, 1e6)
				want := len(slices.Collect(oracle.Completions(s.NewRow(), linked)))
				if got < 1 || got > float64(want) {
					t.Fatalf("got %g, want at most %d", got, want)
				}
			}
		}
	})
}
