package workflow_test

import (
	"context"
	"errors"
	"maps"
	"math"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"espalier/assets"
	"espalier/testkit/treetest"
	"espalier/tree"
	"espalier/workflow"
)

func generate(t treetest.Fataler, doc *tree.Document, settings tree.Settings) (workflow.Result, []tree.Test) {
	t.Helper()
	result, err := workflow.Job{}.Generate(context.Background(), doc, workflow.Request{Settings: settings})
	if err != nil {
		t.Fatalf("%v", err)
	}
	return result, result.Document.Suite(result.Suite).Tests
}

func generateCase(t *rapid.T, c treetest.Case, method tree.Method) (workflow.Result, []tree.Test) {
	seed := rapid.Uint64Range(0, 9).Draw(t, "seed")
	return generate(t, c.Doc, tree.Settings{Method: method, Strength: c.Strength, Weights: c.Weights, Seed: seed})
}

func cover(open, fresh treetest.Tuples) {
	maps.DeleteFunc(open, func(key string, _ []*tree.Node) bool { return fresh[key] != nil })
}

func TestEveryMethodAgreesWithBruteForce(t *testing.T) {
	for _, method := range tree.Methods {
		t.Run(string(method), func(t *testing.T) {
			treetest.Check(t, func(t *rapid.T) {
				c := treetest.DrawCase(t)
				if method == tree.BaseChoice && c.Strength == 1 { // this leaves out the groups
					c.Doc.Groups = nil
					c.Targets = c.Model.Targets(1)
				}
				result, tests := generateCase(t, c, method)
				valid := map[string]bool{}
				for _, test := range c.Valid {
					valid[treetest.Key(test.Test().Classes)] = true
				}
				open := maps.Clone(c.Targets)
				covered := 0.0
				total := c.TotalWeight()
				for i, test := range tests {
					if !valid[treetest.Key(test.Classes)] {
						t.Fatalf("test %d is invalid or a repeat: %v", i+1, test.Classes)
					}
					delete(valid, treetest.Key(test.Classes))
					fresh, weight := c.Fresh(c.Choices(test), open)
					cover(open, fresh)
					covered += weight
					if got := result.Coverage.Steps[i+1].Count; got != len(c.Targets)-len(open) {
						t.Fatalf("%d tests are said to cover %d targets, want %d", i+1, got, len(c.Targets)-len(open))
					}
					got := result.Coverage.WeightCoverage(i + 1)
					if total > 0 && math.Abs(got-covered/total) > 1e-9 || (got == 1) != (len(open) == 0) {
						t.Fatalf("WC(%d) = %g, want %g with %d targets open", i+1, got, covered/total, len(open))
					}
				}
				if len(open) > 0 || method == tree.Complete && len(valid) > 0 {
					t.Fatalf("uncovered: %v; valid tests left out: %d", slices.Collect(maps.Keys(open)), len(valid))
				}
			})
		})
	}
}

func TestPPCTakesTheBestTestWithAHeaviestTuple(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		c := treetest.DrawCase(t)
		if c.TotalWeight() == 0 {
			t.Skip("all weigh the same")
		}
		_, tests := generateCase(t, c, tree.PPC)
		open := maps.Clone(c.Targets)
		slack := 1e-9 * (1 + c.TotalWeight())
		for i, test := range tests {
			// The best index among the valid tests that hold each uncovered target.
			index := func(test treetest.Choices) (treetest.Tuples, float64) {
				fresh, weight := c.Fresh(test, open)
				all, _ := c.Fresh(test, c.Targets)
				return fresh, weight + float64(len(fresh))/float64(len(all))
			}
			best, heaviest := map[string]float64{}, 0.0
			for _, candidate := range c.Valid {
				fresh, value := index(candidate)
				for key, tuple := range fresh {
					best[key] = max(best[key], value)
					heaviest = max(heaviest, c.Weight(tuple, c.Weights))
				}
			}
			fresh, value := index(c.Choices(test))
			justified := slices.ContainsFunc(slices.Collect(maps.Keys(fresh)), func(key string) bool {
				return c.Weight(fresh[key], c.Weights) >= heaviest*(1-1e-9) && value >= best[key]-slack
			})
			if !justified {
				t.Fatalf("test %d (index %g) is not the best for any heaviest target (%g)", i+1, value, heaviest)
			}
			cover(open, fresh)
		}
	})
}

func TestPPSIsTheSmallestSuiteByFallingGain(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		c := treetest.DrawCase(t)
		settings := tree.Settings{Method: tree.PPS, Strength: c.Strength, Weights: c.Weights}
		_, tests := generate(t, c.Doc, settings)
		settings.Method = tree.Smallest
		if _, plain := generate(t, c.Doc, settings); len(plain) != len(tests) {
			t.Fatalf("PPS has %d tests, smallest %d", len(tests), len(plain))
		}
		open := maps.Clone(c.Targets)
		for i, test := range tests {
			fresh, weight := c.Fresh(c.Choices(test), open)
			for _, later := range tests[i:] {
				if _, other := c.Fresh(c.Choices(later), open); other > weight+1e-12*c.TotalWeight() {
					t.Fatalf("test %d gains %g, a later one %g", i+1, weight, other)
				}
			}
			cover(open, fresh)
		}
	})
}

func TestABudgetGivesTheStartOfTheWholeSuite(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		c := treetest.DrawCase(t)
		methods := []tree.Method{tree.PPC, tree.PPS, tree.Smallest, tree.Complete}
		settings := tree.Settings{
			Method:   rapid.SampledFrom(methods).Draw(t, "method"),
			Strength: c.Strength,
			Weights:  c.Weights,
		}
		whole, all := generate(t, c.Doc, settings)
		settings.MaxTests = rapid.IntRange(1, 12).Draw(t, "tests")
		settings.Coverage = float64(rapid.IntRange(1, 100).Draw(t, "percent"))
		_, cut := generate(t, c.Doc, settings)
		want := 1
		for want < min(settings.MaxTests, len(all)) &&
			!reaches(whole.Coverage.WeightCoverage(want), settings.Coverage/100) {
			want++
		}
		if diff := cmp.Diff(all[:want], cut); diff != "" {
			t.Fatal(diff)
		}
	})
}

func reaches(coverage, level float64) bool {
	return coverage == 1 || level < 1 && coverage > level-1e-9
}

func TestGenerationCanBeStopped(t *testing.T) {
	doc := treetest.Parse(t, "A: 1, 2, 3\nB: 1, 2, 3\nC: 1, 2, 3\nD: 1, 2, 3\n[A] <> [B] OR [C] = 1;")
	for _, method := range tree.Methods {
		for stopAt := 1; ; stopAt++ {
			ctx, cancel := context.WithCancel(t.Context())
			reports := 0
			job := workflow.Job{Progress: func(workflow.Progress) {
				reports++
				if reports == stopAt {
					cancel()
				}
			}}
			_, err := job.Generate(ctx, doc, workflow.Request{Settings: tree.Settings{Method: method}})
			cancel()
			if reports < stopAt {
				break
			}
			if !errors.Is(err, context.Canceled) {
				t.Fatalf("%s, stopped at report %d: got %v", method, stopAt, err)
			}
		}
	}
}

func TestEarlyIsNoLaterThanPPCOnTheExamples(t *testing.T) {
	for _, example := range assets.Examples {
		text, err := example.Text()
		if err != nil {
			t.Fatal(err)
		}
		doc := treetest.Parse(t, string(text))
		for node := range doc.Root.All() {
			node.Setup = 0 // or early would save time, and not tests
		}
		lateness := map[tree.Method]int{}
		for _, method := range []tree.Method{tree.Early, tree.PPC} {
			request := workflow.Request{Settings: tree.Settings{Method: method}}
			result, err := workflow.Job{}.Generate(t.Context(), doc, request)
			if err != nil {
				t.Fatal(err)
			}
			lateness[method] = 1
			for _, level := range []float64{0.25, 0.5, 2.0 / 3, 0.75, 0.8, 0.9, 0.95, 0.99, 1, 1} {
				tests, _ := result.Coverage.TestsToReach(level)
				lateness[method] *= tests
			}
		}
		if lateness[tree.Early] > lateness[tree.PPC] {
			t.Errorf("%s: the products of the tests needed are %v", example.Name, lateness)
		}
	}
}
