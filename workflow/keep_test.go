package workflow_test

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"espalier/analysis"
	"espalier/testkit/treetest"
	"espalier/tree"
	"espalier/workflow"
)

// drawSuite returns any tests, valid or not, some of them pinned or unfinished.
func drawSuite(t *rapid.T, c treetest.Case, unfinished bool) *tree.Document {
	var suite tree.Suite
	for _, choices := range rapid.SliceOfN(rapid.SampledFrom(c.AllTests()), 1, 12).Draw(t, "tests") {
		choices = maps.Clone(choices)
		for node := range c.Doc.Root.All() {
			if unfinished && choices[node] != nil && rapid.IntRange(0, 5).Draw(t, "open") == 5 {
				for below := range node.All() {
					delete(choices, below)
				}
			}
		}
		test := choices.Test()
		test.Name = "old"
		test.Duration = time.Minute
		test.Pinned = rapid.IntRange(0, 3).Draw(t, "pinned") == 3
		suite.Tests = append(suite.Tests, test)
	}
	return c.Doc.WithSuite(suite)
}

func holdsAll(test, part tree.Test) bool {
	return !slices.ContainsFunc(part.Classes, func(class tree.NodeID) bool {
		return !slices.Contains(test.Classes, class)
	})
}

// toKeep lists the tests that can be finished: the pinned ones, and then the others if all are kept.
func toKeep(c treetest.Case, tests []tree.Test, all bool) []tree.Test {
	var pinned, others []tree.Test
	for _, old := range tests {
		canFinish := slices.ContainsFunc(c.Valid, func(valid treetest.Choices) bool {
			return holdsAll(valid.Test(), old) && c.BadInputClasses(valid) == c.BadInputClasses(c.Choices(old))
		})
		if canFinish && old.Pinned {
			pinned = append(pinned, old)
		} else if canFinish && all {
			others = append(others, old)
		}
	}
	return slices.Concat(pinned, others)
}

func TestKeptTestsStayAndOnlyWhatIsMissingIsAdded(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		c := treetest.DrawCase(t)
		doc := drawSuite(t, c, true)
		keeps := rapid.Bool().Draw(t, "keep")
		request := workflow.Request{
			Settings: tree.Settings{
				Method:   rapid.SampledFrom(tree.Methods).Draw(t, "method"),
				Strength: c.Strength,
				Weights:  c.Weights,
			},
		}
		if keeps {
			request.Keep = doc.Suites[0].Tests
		}
		result, err := workflow.Job{}.Generate(t.Context(), doc, request)
		if err != nil {
			t.Fatal(err)
		}
		want := toKeep(c, doc.Suites[0].Tests, keeps)
		tests := result.Document.Suites[1].Tests
		open := maps.Clone(c.Targets)
		if result.Kept != len(want) {
			t.Fatalf("%d tests are kept, want %d", result.Kept, len(want))
		}
		for i, test := range tests {
			if i < len(want) && holdsAll(test, want[i]) {
				want[i].Classes = test.Classes
			}
			if i >= len(want) &&
				(test.ID <= doc.LastTest ||
					len(open) == 0 && result.Kept == i && request.Settings.Method != tree.Complete) {
				t.Fatalf("%s is new, with %d targets open", test.ID, len(open))
			}
			fresh, _ := c.Fresh(c.Choices(test), open)
			cover(open, fresh)
			if !c.IsValid(c.Choices(test)) {
				t.Fatalf("%s is invalid", test.ID)
			}
		}
		if diff := cmp.Diff(want, tests[:len(want)]); len(want) > 0 && diff != "" || len(open) > 0 {
			t.Fatalf("%d targets are open\n%s", len(open), diff)
		}
	})
}

func TestDroppingRedundantTestsKeepsCoverageAndLeavesNoneToDrop(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		c := treetest.DrawCase(t)
		doc := drawSuite(t, c, false)
		terms := analysis.Terms{Strength: c.Strength}
		result, err := workflow.Job{}.DropRedundant(t.Context(), doc, firstSuite(doc), terms)
		if err != nil {
			t.Fatal(err)
		}
		uncovered := func(tests []tree.Test) int {
			open := maps.Clone(c.Targets)
			for _, test := range tests {
				if c.IsValid(c.Choices(test)) {
					fresh, _ := c.Fresh(c.Choices(test), open)
					cover(open, fresh)
				}
			}
			return len(open)
		}
		mayGo := func(test tree.Test) bool { return !test.Pinned && c.IsValid(c.Choices(test)) }
		before, after := doc.Suites[0].Tests, result.Document.Suites[0].Tests
		if uncovered(after) != uncovered(before) || len(after)+len(result.Dropped) != len(before) ||
			!slices.IsSortedFunc(after, func(a, b tree.Test) int { return int(a.ID - b.ID) }) ||
			slices.ContainsFunc(result.Dropped, func(test tree.Test) bool { return !mayGo(test) }) {
			t.Fatalf("%v became %v", before, after)
		}
		for i, test := range after {
			if mayGo(test) && uncovered(slices.Delete(slices.Clone(after), i, i+1)) == uncovered(after) {
				t.Fatalf("%s is still redundant", test.ID)
			}
		}
	})
}

func TestEarlyKeepsItsBudgets(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		c := treetest.DrawCase(t)
		settings := tree.Settings{Method: tree.Early, Strength: c.Strength, Weights: c.Weights, MaxTests: 1}
		_, tests := generate(t, c.Doc, settings)
		_, weight := c.Fresh(c.Choices(tests[0]), c.Targets)
		for _, other := range c.Valid {
			_, more := c.Fresh(other, c.Targets)
			if len(tests) != 1 ||
				more > weight+1e-6*c.TotalWeight() && len(c.Doc.Rules) == 0 && isFlat(c.Doc) {
				t.Fatalf("%d tests, of which the first covers %g where %g is possible", len(tests), weight, more)
			}
		}
		settings.MaxTests = rapid.IntRange(2, 30).Draw(t, "tests")
		result, tests := generate(t, c.Doc, settings)
		if len(tests) > settings.MaxTests ||
			len(tests) < settings.MaxTests && !result.Coverage.IsComplete() {
			t.Fatalf("%s, for a budget of %d", result.Summary(), settings.MaxTests)
		}
		settings.MaxTests = 0
		settings.Coverage = float64(rapid.IntRange(1, 100).Draw(t, "percent"))
		result, tests = generate(t, c.Doc, settings)
		if needed, ok := result.Coverage.TestsToReach(settings.Coverage / 100); !ok || needed != len(tests) {
			t.Fatalf("%d tests for %g%%, which %d reach: %v", len(tests), settings.Coverage, needed, ok)
		}
	})
}

func isFlat(doc *tree.Document) bool {
	for node := range doc.Root.All() {
		if node.Invalid || node.Kind == tree.Class && !node.IsLeaf() {
			return false
		}
	}
	return true
}

const searchable = "A: 1, 2, 3\nB: 1, 2, 3\nC: 1, 2, 3\nD: 1, 2, 3\nE: 1, 2, 3\nF: 1, 2, 3\n[A] <> [B] OR [C] = 1;"

func TestStopGivesAVerifiedSuiteOnceThereIsOne(t *testing.T) {
	doc := treetest.Parse(t, searchable)
	for _, method := range []tree.Method{tree.Early, tree.Smallest} {
		for _, at := range []float64{0, 0.15, 0.3, 0.5, 0.8} {
			stop, stopped := make(chan struct{}), false
			job := workflow.Job{Stop: stop, Progress: func(p workflow.Progress) {
				if !stopped && (at == 0 || p.Stage == "Generating" && p.Done >= at) {
					stopped = true
					close(stop)
					time.Sleep(20 * time.Millisecond) // for the job to notice
				}
			}}
			request := workflow.Request{Settings: tree.Settings{Method: method, Effort: tree.Thorough}}
			result, err := job.Generate(t.Context(), doc, request)
			if at == 0 && !errors.Is(err, context.Canceled) ||
				at > 0 && (err != nil || !result.Stopped || !result.Coverage.IsComplete()) {
				t.Errorf("%s, stopped at %g: %v, stopped: %v", method, at, err, result.Stopped)
			}
		}
	}
}

func TestATimeLimitWithoutASuiteSaysSo(t *testing.T) {
	job := workflow.Job{Progress: func(workflow.Progress) { time.Sleep(20 * time.Millisecond) }}
	request := workflow.Request{Settings: tree.Settings{TimeLimit: time.Nanosecond}}
	_, err := job.Generate(t.Context(), treetest.Parse(t, searchable), request)
	if !errors.Is(err, context.Canceled) || !strings.Contains(err.Error(), "time limit") {
		t.Errorf("got %v", err)
	}
}

func TestWeightedTakesTheMostWeightPerUnitOfTime(t *testing.T) {
	doc := treetest.Parse(t, "A\tB\tDuration (s)\nx\t1\t600\nx\t2\t1 min\ny\t2\t30\ny\t1\t\n")
	result, err := workflow.Job{}.Reorder(t.Context(), doc, firstSuite(doc), tree.OrderWeighted, analysis.Terms{}, 1)
	if err != nil {
		t.Fatal(err)
	}
	var got []time.Duration
	for _, test := range result.Document.Suites[0].Tests {
		got = append(got, test.Duration)
	}
	// After y and 2, x costs 60 s, two classes 600 s, and 1 the mean of 230 s.
	if diff := cmp.Diff([]time.Duration{30 * time.Second, time.Minute, 0, 10 * time.Minute}, got); diff != "" {
		t.Error(diff)
	}
}
