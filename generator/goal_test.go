package generator

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"espalier/engine/cover"
	"espalier/engine/space"
	"espalier/engine/verify"
	"espalier/testkit/treetest"
	"espalier/tree"
	"espalier/tree/goal"
)

func targetsOf(t treetest.Fataler, doc *tree.Document, text string, weights tree.WeightModel) *space.Targets {
	t.Helper()
	s, err := space.Compile(context.Background(), doc, space.DefaultMemory)
	if err != nil {
		t.Fatalf("%v", err)
	}
	expr, err := goal.Parse(text, s.Index())
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	targets, err := s.TargetsOf(context.Background(), expr, weights)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return targets
}

// verified generates a suite, and has the verifier confirm it and its count.
func verified(t treetest.Fataler, doc *tree.Document, targets *space.Targets, generate method) []tree.Test {
	t.Helper()
	rows, err := generate(context.Background(), targets, Options{Seed: 1})
	if err != nil {
		t.Fatalf("%v", err)
	}
	var tests []tree.Test
	for _, row := range rows {
		tests = append(tests, targets.Space.TestOf(row))
	}
	claim := verify.Goal{Cover: targets.Goal, Complete: true}
	report, err := verify.NewChecker(doc, targets.Space.Index()).Suite(context.Background(), tests, claim)
	if err != nil || report.Undecided > 0 || !report.Confirms(targets.Count, targets.HasSmaller) {
		t.Fatalf("got %+v and %v for %d targets", report, err, targets.Count)
	}
	return tests
}

func complete(ctx context.Context, targets *space.Targets, options Options) ([]space.Row, error) {
	return Complete(ctx, targets.Space, options)
}

func TestTheTargetsOfAGoalAreThoseOfBruteForce(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		c := treetest.DrawGoalCase(t)
		targets := targetsOf(t, c.Doc, c.Cover, c.Weights)
		var got []string
		for number := range targets.Wanted.Range(0, targets.Size()) {
			var classes []tree.NodeID
			for _, leaf := range targets.Tuple(number) {
				classes = append(classes, targets.Space.Class(leaf))
			}
			key := treetest.Key(classes)
			got = append(got, key)
			if targets.Weights == nil || number >= targets.FirstOutput() || c.Targets[key] == nil {
				continue
			}
			weight, want := float64(targets.Weight(number))*targets.Unit, c.Weight(c.Targets[key], c.Weights)
			if math.Abs(weight-want) > 1e-12*float64(targets.Total)*targets.Unit {
				t.Fatalf("%s weighs %g, want %g", key, weight, want)
			}
		}
		if diff := cmp.Diff(slices.Sorted(maps.Keys(c.Targets)), slices.Sorted(slices.Values(got))); diff != "" {
			t.Fatalf("%s:\n%s", c.Cover, diff)
		}
	})
}

func TestEveryMethodMeetsAGoalAsBruteForceCountsIt(t *testing.T) {
	methods := map[string]method{
		"early": Early, "ppc": PPC, "smallest": Smallest, "complete": complete, "base choice": BaseChoice,
	}
	for name, generate := range methods {
		t.Run(name, func(t *testing.T) {
			treetest.Check(t, func(t *rapid.T) {
				c := treetest.DrawGoalCase(t)
				targets := targetsOf(t, c.Doc, c.Cover, c.Weights)
				tests := verified(t, c.Doc, targets, generate)
				counter := cover.NewCounter(targets)
				covered := treetest.Tuples{}
				for i, test := range tests {
					choices := c.Choices(test)
					if !slices.ContainsFunc(c.Valid, func(v treetest.Choices) bool { return maps.Equal(v, choices) }) {
						t.Fatalf("test %d is invalid: %v", i+1, test.Classes)
					}
					maps.Copy(covered, c.CoveredBy(choices))
					counter.Add(targets.Space.RowOf(test))
					if counter.Covered.Count != len(covered) {
						t.Fatalf("%s: %d tests are said to cover %d, want %v", c.Cover, i+1, counter.Covered.Count,
							slices.Collect(maps.Keys(covered)))
					}
				}
				if len(covered) != len(c.Targets) || len(tests) < targets.LowerBound() {
					t.Fatalf("%s: %d tests cover %d of %d targets; the lower bound is %d",
						c.Cover, len(tests), len(covered), len(c.Targets), targets.LowerBound())
				}
			})
		})
	}
}

// flat returns classifications C0, C1, … with so many classes, of unequal usage, and then more of the document.
func flat(t treetest.Fataler, sizes []int, more string) *tree.Document {
	var text strings.Builder
	text.WriteString("espalier: 2\ntree:\n")
	for c, size := range sizes {
		fmt.Fprintf(&text, "  - classification: C%d\n    classes:\n", c)
		for v := range size {
			fmt.Fprintf(&text, "      - {class: v%d, usage: %d}\n", v, 1+(3*c+5*v)%7)
		}
	}
	return treetest.Parse(t, text.String()+more)
}

// listed joins a pattern for each number from first up to end.
func listed(pattern string, first, end int) string {
	var items []string
	for i := first; i < end; i++ {
		items = append(items, fmt.Sprintf(pattern, i))
	}
	return strings.Join(items, ", ")
}

func TestASumOfIndependentTermsTakesTheTestsOfTheLargest(t *testing.T) {
	for _, sizes := range [][]int{{2, 3, 6}, {3, 4, 5}, {2, 2, 9}, {7, 2, 5}, {1, 4, 3}, {9, 8, 70}, {5, 6, 30, 40}} {
		doc := flat(t, sizes, "")
		for _, generate := range []method{Early, Smallest} {
			tests := verified(t, doc, targetsOf(t, doc, "C0 * C1 + C2", tree.ByUsage), generate)
			if want := max(sizes[0]*sizes[1], sizes[2]); len(tests) != want {
				t.Errorf("%v takes %d tests, want %d", sizes, len(tests), want)
			}
		}
	}
}

func TestAProductTakesAtMostTheProductOfItsFactorsTests(t *testing.T) {
	for _, sizes := range [][]int{{3, 3, 3, 3, 3}, {2, 4, 3, 3, 2, 2}, {5, 2, 2, 2, 2, 2, 2, 2}, {2, 3, 3, 3, 3, 3}} {
		doc := flat(t, sizes, "")
		pairwise := "pairwise(" + listed("C%d", 1, len(sizes)) + ")"
		for _, generate := range []method{Early, Smallest} {
			alone := verified(t, doc, targetsOf(t, doc, pairwise, tree.ByUsage), generate)
			product := verified(t, doc, targetsOf(t, doc, "C0 * "+pairwise, tree.ByUsage), generate)
			if len(product) > sizes[0]*len(alone) {
				t.Errorf("%v takes %d tests, and the pairs alone %d", sizes, len(product), len(alone))
			}
		}
	}
}

func TestPairwiseOverTheWholeTreeIsStrengthTwo(t *testing.T) {
	doc := flat(t, []int{4, 3, 3, 2, 3}, "rules: [C0 = v1 => C1 <> v0]")
	for _, text := range []string{"pairwise(*)", "pairwise(" + listed("C%d", 0, 5) + ")"} {
		targets := targetsOf(t, doc, text, tree.ByUsage)
		plain, err := targets.Space.TargetsOf(t.Context(), goal.OfStrength(targets.Space.Index(), 2, nil), tree.ByUsage)
		if err != nil {
			t.Fatal(err)
		}
		for _, generate := range []method{Early, Smallest} {
			if diff := cmp.Diff(verified(t, doc, plain, generate), verified(t, doc, targets, generate)); diff != "" {
				t.Errorf("%s:\n%s", text, diff)
			}
		}
	}
}

func TestAProductMayJoinManyClassifications(t *testing.T) {
	doc := flat(t, slices.Repeat([]int{2}, 13), "")
	product := strings.ReplaceAll(listed("C%d", 0, 12), ",", " *")
	if tests := verified(t, doc, targetsOf(t, doc, product+" + C12", tree.Unweighted), Smallest); len(tests) != 1<<12 {
		t.Errorf("got %d tests", len(tests))
	}
}

// names words each test by the names of its classes.
func names(doc *tree.Document, tests []tree.Test) []string {
	index := tree.NewIndex(doc.Root)
	var all []string
	for _, test := range tests {
		var classes []string
		for _, class := range index.InTreeOrder(test.Classes) {
			classes = append(classes, index.Node(class).Name)
		}
		all = append(all, strings.Join(classes, " "))
	}
	return all
}

const shop = `espalier: 2
tree:
  - classification: Payment
    classes:
      - {class: cash, usage: 3}
      - {class: card, usage: 6, tree: [{classification: Brand, classes: [{class: visa, usage: 0.4}, amex]}]}
      - {class: forged, usage: 1, invalid: true}
  - {classification: Ship, classes: [{class: pickup, usage: 0.2}, post]}
  - {classification: Wrap, classes: [{class: plain, usage: 0.9}, gift]}
rules: [Payment = cash => Ship = pickup]
`

func TestBaseChoiceVariesOneClassAtATime(t *testing.T) {
	doc := treetest.Parse(t, shop)
	want := []string{
		"card amex post plain",
		"cash pickup plain",
		"card visa post plain",
		"card amex pickup plain",
		"forged post plain",
		"card amex post gift",
	}
	tests := verified(t, doc, targetsOf(t, doc, "nwise(1, *)", tree.ByUsage), BaseChoice)
	if diff := cmp.Diff(want, names(doc, tests)); diff != "" {
		t.Error(diff)
	}
}

func TestBaseChoiceChangesNoMoreThanBruteForceHasTo(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		c := treetest.DrawCase(t)
		tests := verified(t, c.Doc, targetsOf(t, c.Doc, "nwise(1, *)", c.Weights), BaseChoice)
		base := c.Choices(tests[0])
		fewestChanges := func(among []treetest.Choices) map[string]int {
			fewest := map[string]int{}
			for _, test := range among {
				changes := 0
				for classification, class := range test {
					if base[classification] != nil && base[classification] != class {
						changes++
					}
				}
				for key := range c.Covered(test, 1) {
					if known, ok := fewest[key]; !ok || changes < known {
						fewest[key] = changes
					}
				}
			}
			return fewest
		}
		var made []treetest.Choices
		for _, test := range tests {
			made = append(made, c.Choices(test))
		}
		if diff := cmp.Diff(fewestChanges(c.Valid), fewestChanges(made)); diff != "" {
			t.Fatal(diff)
		}
	})
}

func TestUnnamedClassificationsGetTheirMostUsualValidClasses(t *testing.T) {
	doc := treetest.Parse(t, shop)
	want := []string{"card amex post plain", "card visa post plain", "cash pickup plain", "forged post plain"}
	for _, generate := range []method{Early, PPC, Smallest, BaseChoice} {
		got := names(doc, verified(t, doc, targetsOf(t, doc, "Payment", tree.ByUsage), generate))
		if diff := cmp.Diff(want, slices.Sorted(slices.Values(got))); diff != "" {
			t.Error(diff)
		}
	}
}

const rareOutputs = `  - classification: Alarm
    output: true
    classes:
      - {class: first, when: C0 = v0 AND C1 = v1 AND C2 = v2 AND C3 = v0 AND C4 = v1}
      - {class: second, when: C1 = v2 AND C3 = v2 AND C5 = v2 AND C6 = v0}
`

func TestRareOutputClassesCostNoTestWhereThereIsRoom(t *testing.T) {
	sizes := []int{6, 5, 3, 3, 3, 3, 2, 2, 2, 2, 2, 2, 2}
	long := "      - {class: long, when: 'COUNT(" + listed("C%d = v1", 0, len(sizes)) + ") >= 12'}\n      - none\n"
	plain, doc := flat(t, sizes, ""), flat(t, sizes, rareOutputs+long)
	for _, generate := range []method{Early, Smallest} {
		without := verified(t, plain, targetsOf(t, plain, "pairwise(*)", tree.ByUsage), generate)
		with := verified(t, doc, targetsOf(t, doc, "pairwise(*)", tree.ByUsage), generate)
		if len(with) != len(without) {
			t.Errorf("%d tests with the output, and %d without", len(with), len(without))
		}
	}
}

func TestAStoppedSearchStillFillsInClassesAndCoversOutputs(t *testing.T) {
	doc := flat(t, []int{3, 3, 3, 3, 3, 3, 3, 3}, rareOutputs)
	targets := targetsOf(t, doc, "pairwise("+listed("C%d", 0, 7)+")", tree.ByUsage)
	for _, generate := range []method{Early, Smallest} {
		verified(t, doc, targets, func(ctx context.Context, targets *space.Targets, o Options) ([]space.Row, error) {
			ctx, stop := context.WithCancel(ctx)
			defer stop()
			o.Progress = func(done float64) {
				if done > 0.25 {
					stop()
				}
			}
			rows, err := generate(ctx, targets, o)
			if ctx.Err() == nil {
				t.Error("the search ended before it was stopped")
			}
			return rows, err
		})
	}
}

func TestACountOfFiftyConditionsIsDecidedExactly(t *testing.T) {
	count := "COUNT(" + listed("C%d = v1", 0, 50) + ")"
	const singles, pairs = 100, 4 * 50 * 49 / 2
	for text, want := range map[string]int{count + " <= 1": pairs * 3 / 4, "2 * " + count + " > 97": pairs * 3 / 4} {
		doc := flat(t, slices.Repeat([]int{2}, 50), "rules: ['"+text+"']")
		targets := targetsOf(t, doc, "pairwise(*) + nwise(1, *)", tree.Unweighted)
		if tests := verified(t, doc, targets, Smallest); targets.Count != singles+want || len(tests) != 50 {
			t.Errorf("%d targets in %d tests, want %d in 50", targets.Count, len(tests), singles+want)
		}
	}
}
