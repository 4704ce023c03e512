package workflow_test

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"espalier/analysis"
	"espalier/export"
	"espalier/testkit/treetest"
	"espalier/tree"
	"espalier/tree/goal"
	"espalier/workflow"
)

const testTime = 5 * time.Minute

// drawSetups gives a document a test's duration, and some of its classifications set-up times.
func drawSetups(t *rapid.T, doc *tree.Document) {
	doc.Duration = testTime
	minutes := rapid.SampledFrom([]time.Duration{30, 0, 0, 10, 2, 120})
	for node := range doc.Root.All() {
		if node.Kind == tree.Classification && !node.IsOutput {
			node.Setup = minutes.Draw(t, "setup") * time.Minute
		}
	}
}

// rig has the class that each classification with a set-up time was last given.
type rig map[*tree.Node]*tree.Node

// run returns the rig after a test, and the time for that test with its changes.
func (r rig) run(test treetest.Choices) (rig, time.Duration) {
	next, taken := rig{}, testTime
	maps.Copy(next, r)
	for classification, class := range test {
		if classification.Setup > 0 {
			if r[classification] != nil && r[classification] != class {
				taken += classification.Setup
			}
			next[classification] = class
		}
	}
	return next, taken
}

func timeOf(m *treetest.Model, tests []tree.Test) (sum time.Duration) {
	var r rig
	for _, test := range tests {
		var taken time.Duration
		r, taken = r.run(m.Choices(test))
		sum += taken
	}
	return sum
}

// quickest returns the least time for each set of items, as bits, that some tests can gather. It tries all orders.
func quickest(tests []treetest.Choices, items []uint) map[uint]time.Duration {
	type point struct {
		has uint
		rig string
	}
	type visit struct {
		point
		rig  rig
		time time.Duration
	}
	seen, least := map[point]time.Duration{}, map[uint]time.Duration{}
	for queue := []visit{{}}; len(queue) > 0; queue = queue[1:] {
		from := queue[0]
		for i, test := range tests {
			if items[i]&^from.has == 0 || seen[from.point] < from.time {
				continue
			}
			r, taken := from.rig.run(test)
			var classes []tree.NodeID
			for _, class := range r {
				classes = append(classes, class.ID)
			}
			slices.Sort(classes)
			to := visit{point{from.has | items[i], fmt.Sprint(classes)}, r, from.time + taken}
			if old, isSeen := seen[to.point]; !isSeen || to.time < old {
				seen[to.point] = to.time
				queue = append(queue, to)
			}
			if old, isSeen := least[to.has]; !isSeen || to.time < old {
				least[to.has] = to.time
			}
		}
	}
	return least
}

// drawTinyCase returns a case with set-ups, the weights of its targets, and the least time for each set of them.
func drawTinyCase(t *rapid.T) (c treetest.Case, weights []float64, least map[uint]time.Duration) {
	c = treetest.DrawCase(t)
	for tries := 0; len(c.Targets) > 12 || len(c.Targets) < 5 || len(c.Valid) > 30; tries++ {
		if tries == 20 {
			t.Skip("too large")
		}
		c = treetest.DrawCase(t)
	}
	drawSetups(t, c.Doc)
	if !analysis.HasSetups(c.Doc) {
		t.Skip("no set-up")
	}
	items := make([]uint, len(c.Valid))
	for bit, key := range slices.Sorted(maps.Keys(c.Targets)) {
		weights = append(weights, c.Weight(c.Targets[key], c.Weights))
		for i, test := range c.Valid {
			if fresh, _ := c.Fresh(test, c.Targets); fresh[key] != nil {
				items[i] |= 1 << bit
			}
		}
	}
	return c, weights, quickest(c.Valid, items)
}

func TestASuiteWithSetupsIsAsQuickAsAnyOnTinyTrees(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		c, weights, least := drawTinyCase(t)
		result, tests := generate(t, c.Doc, tree.Settings{Strength: c.Strength, Weights: c.Weights, Effort: tree.Quick})
		got, want := timeOf(c.Model, tests), least[1<<len(weights)-1]
		if got != want || !result.Coverage.IsComplete() || got != analysis.TimeOf(c.Doc, tests).Total() {
			t.Fatalf("%s: it takes %s, and the best takes %s", result.Summary(), got, want)
		}
	})
}

func TestATimeBudgetIsUsedAsWellAsItCanBeOnTinyTrees(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		c, weights, least := drawTinyCase(t)
		whole := least[1<<len(weights)-1]
		budget := time.Duration(rapid.IntRange(5, int(whole.Minutes())).Draw(t, "minutes")) * time.Minute
		best := 0.0
		for set, taken := range least {
			sum := 0.0
			for bit, weight := range weights {
				sum += weight * float64(set>>bit&1)
			}
			if taken <= budget {
				best = max(best, sum)
			}
		}
		settings := tree.Settings{Strength: c.Strength, Weights: c.Weights, Effort: tree.Quick, MaxDuration: budget}
		result, tests := generate(t, c.Doc, settings)
		got := result.Coverage.WeightCoverage(len(tests)) * c.TotalWeight()
		if timeOf(c.Model, tests) > budget || got < best*(1-1e-6) {
			t.Fatalf("%s: in %s it covers %g, and the best covers %g", result.Summary(), budget, got, best)
		}
	})
}

func TestAnOrderWithSetupsIsAsQuickAsAny(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		c := treetest.DrawCase(t)
		drawSetups(t, c.Doc)
		choices := rapid.SliceOfN(rapid.SampledFrom(c.Valid), 2, 8).Draw(t, "tests")
		var suite tree.Suite
		var items []uint
		for i, test := range choices {
			suite.Tests = append(suite.Tests, test.Test())
			items = append(items, 1<<i)
		}
		doc := c.Doc.WithSuite(suite)
		how := rapid.SampledFrom([]tree.Order{tree.OrderIICBP, tree.OrderPPS, tree.OrderWeighted}).Draw(t, "order")
		terms := analysis.Terms{Strength: c.Strength}
		tests := must(workflow.Job{}.Reorder(t.Context(), doc, firstSuite(doc), how, terms, 1)).Document.Suites[0].Tests
		ids := slices.Compact(slices.Sorted(slices.Values(tree.IDsOf(tests))))
		got, want := timeOf(c.Model, tests), quickest(choices, items)[1<<len(items)-1]
		if got != want || len(ids) != len(choices) {
			t.Fatalf("%d of %d tests take %s, and the best order %s", len(ids), len(choices), got, want)
		}
	})
}

func TestTheFewTestsThatALongSuiteNeedsComeFirst(t *testing.T) {
	doc := withSetups(t, []int{4, 3, 3, 3, 3, 3}, []int{15})
	result, tests := generate(t, doc, tree.Settings{Method: tree.Complete})
	// Each of the four set-ups has 243 tests. One pass needs three changes, and two passes six or seven.
	if got := analysis.TimeOf(doc, tests); result.Coverage.Useful() > 30 || got.Changes > 7 {
		t.Errorf("%s; %d tests cover everything", result.Summary(), result.Coverage.Useful())
	}
}

func TestAnyGoalIsCoveredWithSetups(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		c := treetest.DrawGoalCase(t)
		drawSetups(t, c.Doc)
		method := rapid.SampledFrom(tree.Methods).Draw(t, "method")
		settings := tree.Settings{Method: method, Cover: c.Cover, Weights: c.Weights, Effort: tree.Quick}
		settings.EachClass = workflow.CanSchedule(method) && rapid.Bool().Draw(t, "each class")
		result, tests := generate(t, c.Doc, settings)
		checkCoversGoal(t, c, "generating", result)

		half := result.Document.Suite(result.Suite)
		half.Tests = half.Tests[:len(tests)/2]
		doc := result.Document.WithSuite(half)
		update := must(workflow.Job{}.Update(t.Context(), doc, result.Suite, analysis.Terms{}, false))
		checkCoversGoal(t, c, "updating", update.Result)
	})
}

func TestFourSlowClassificationsAreChangedSeldom(t *testing.T) {
	doc := withSetups(t, []int{3, 3, 3, 2, 3, 4, 3}, []int{30, 30, 30, 30})
	for seed := range uint64(2) {
		result, tests := generate(t, doc, tree.Settings{Seed: seed})
		taken := analysis.TimeOf(doc, tests).Total()
		if taken > 570*time.Minute || taken < 460*time.Minute || !result.Coverage.IsComplete() {
			t.Errorf("seed %d: %s", seed, result.Summary())
		}
	}
}

// testedClasses has the leaves that some tests test. One with bad input tests only that.
func testedClasses(m *treetest.Model, tests []tree.Test) treetest.Tuples {
	tested := treetest.Tuples{}
	for _, test := range tests {
		maps.Copy(tested, m.Covered(m.Choices(test), 1))
	}
	return tested
}

func TestEachClassIsTestedWithinTheSmallestBudgetForThat(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		c := treetest.DrawCase(t)
		c.Doc.Groups = nil
		if rapid.Bool().Draw(t, "set-ups") {
			drawSetups(t, c.Doc)
		}
		plain := *c.Doc
		_, fewest := generate(t, &plain, tree.Settings{Method: tree.Smallest, Strength: 1, Effort: tree.Quick})
		settings := tree.Settings{Strength: c.Strength, Weights: c.Weights, Effort: tree.Quick, EachClass: true}
		switch rapid.IntRange(0, 2).Draw(t, "budget") {
		case 0:
			settings.MaxTests = len(fewest)
		case 1:
			c.Doc.Duration = testTime
			settings.MaxDuration = timeOf(c.Model, fewest)
		default:
			settings.Coverage = 30
		}
		result, tests := generate(t, c.Doc, settings)
		got, want := testedClasses(c.Model, tests), testedClasses(c.Model, fewest)
		isOver := settings.MaxTests > 0 && len(tests) > settings.MaxTests ||
			settings.MaxDuration > 0 && timeOf(c.Model, tests) > settings.MaxDuration
		if len(got) != len(want) || isOver || result.Coverage.WeightCoverage(len(tests)) < settings.Coverage/100-1e-9 {
			t.Fatalf("%s: %d of %d classes, within %+v", result.Summary(), len(got), len(want), settings)
		}
	})
}

func TestTestersGetEachOpenTestOnceAndAboutEqualTimes(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		c := treetest.DrawCase(t)
		statuses := rapid.SampledFrom([]tree.Status{tree.NotRun, tree.NotRun, tree.NotRun, tree.Passed, tree.Blocked})
		doc, ran := generated(t, c, func(tree.Test) tree.Status { return statuses.Draw(t, "status") })
		doc.Duration = testTime
		if rapid.Bool().Draw(t, "set-ups") {
			drawSetups(t, doc)
		}
		var open []tree.Test
		for _, test := range ran {
			if test.status == tree.NotRun {
				open = append(open, test.Test)
			}
		}
		testers := []string{"Ann", "Bob", "Cy"}[:rapid.IntRange(1, 3).Draw(t, "testers")]
		subject := export.Subject{Document: doc, Suite: firstSuite(doc)}
		shares, err := workflow.Job{}.Divide(t.Context(), subject, testers, 0)
		if (err != nil) != (len(open) < len(testers)) {
			t.Fatalf("%d tests for %d testers: %v", len(open), len(testers), err)
		} else if err != nil {
			return
		}
		var given []tree.TestID
		var longest time.Duration
		for _, share := range shares {
			given = append(given, tree.IDsOf(share.Tests)...)
			longest = max(longest, share.Time.Total())
			if len(share.Tests) == 0 || share.Time.Total() != timeOf(c.Model, share.Tests) {
				t.Fatalf("%s, but it takes %s", share, timeOf(c.Model, share.Tests))
			}
		}
		slices.Sort(given)
		if !slices.Equal(given, slices.Sorted(slices.Values(tree.IDsOf(open)))) {
			t.Fatalf("the testers get %v of %v", given, tree.IDsOf(open))
		}
		if best := shortestRound(c.Model, open, len(testers)); best > 0 && longest > best+best/5 {
			t.Fatalf("the longest share takes %s, and could take %s: %v", longest, best, shares)
		}
	})
}

// shortestRound returns the least time in which testers can run a few tests side by side, or zero for many.
func shortestRound(m *treetest.Model, tests []tree.Test, testers int) time.Duration {
	if len(tests) > 8 {
		return 0
	}
	var choices []treetest.Choices
	var items []uint
	for i, test := range tests {
		choices = append(choices, m.Choices(test))
		items = append(items, 1<<i)
	}
	least := quickest(choices, items)
	var best func(left uint, testers int) time.Duration
	best = func(left uint, testers int) time.Duration {
		shortest := least[left]
		for own := left; own > 0 && testers > 1; own = (own - 1) & left {
			shortest = min(shortest, max(least[own], best(left&^own, testers-1)))
		}
		return shortest
	}
	return best(1<<len(tests)-1, testers)
}

// round is a suite with some results, and a wish for its rest.
type round struct {
	treetest.Case
	doc     *tree.Document
	ran     []ranTest
	rest    workflow.Rest
	avoided tree.NodeID
}

// drawRound pins the first test.
func drawRound(t *rapid.T) round {
	r := round{Case: treetest.DrawCase(t)}
	statuses := rapid.SampledFrom(append([]tree.Status{tree.NotRun, tree.NotRun}, tree.Statuses...))
	r.doc, r.ran = generated(t, r.Case, func(tree.Test) tree.Status { return statuses.Draw(t, "status") })
	r.doc.Duration = testTime
	if rapid.Bool().Draw(t, "set-ups") {
		drawSetups(t, r.doc)
	}
	suite := &r.doc.Suites[0]
	suite.Tests[0].Pinned = true
	if rapid.Bool().Draw(t, "avoids") {
		r.avoided = rapid.SampledFrom(suite.Tests[len(suite.Tests)-1].Classes).Draw(t, "avoided")
		r.rest.Avoid = goal.Holding(tree.NewIndex(r.doc.Root), []tree.NodeID{r.avoided})
	}
	if rapid.Bool().Draw(t, "budget") {
		suite.Settings.MaxTests = len(r.ran)
	}
	return r
}

func (r round) isBarred(test tree.Test) bool {
	return test.Has(r.avoided) || slices.ContainsFunc(r.ran, func(other ranTest) bool {
		isAside := other.status == tree.Blocked || other.status == tree.Skipped
		return isAside && slices.Equal(other.Classes, test.Classes)
	})
}

// counting returns the tests of a replanned suite that were or will be executed. It fails if one is lost or barred.
func (r round) counting(t *rapid.T, suite tree.Suite) (tests []tree.Test) {
	open := tree.TestsByID(suite)
	for i, test := range r.ran {
		if stays := test.status != tree.NotRun || i == 0; stays && open[test.ID] == nil {
			t.Fatalf("%s is lost", test.ID)
		} else if test.status.IsExecuted() {
			tests = append(tests, test.Test)
		}
		if test.status != tree.NotRun || i == 0 && r.isBarred(test.Test) {
			delete(open, test.ID)
		}
	}
	for _, test := range open {
		if r.isBarred(*test) || !r.IsValid(r.Choices(*test)) {
			t.Fatalf("%s cannot be run", test.ID)
		}
		tests = append(tests, *test)
	}
	return tests
}

func TestAReplanKeepsWhatWasRunAndCoversWhatCanStillBeTested(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		r := drawRound(t)
		replan, err := workflow.Job{}.Replan(t.Context(), r.doc, firstSuite(r.doc), analysis.Terms{}, r.rest)
		problem, _ := errors.AsType[tree.Problem](err)
		if problem.Remedy == tree.GiveRest || errors.Is(err, workflow.ErrNothingLeft) {
			return
		} else if err != nil {
			t.Fatal(err)
		}
		expectSameRuns(t, r.doc, replan.Document)
		tests := r.counting(t, replan.Document.Suites[0])
		open, covered := maps.Clone(r.Targets), 0.0
		for _, test := range tests {
			fresh, weight := r.Fresh(r.Choices(test), open)
			cover(open, fresh)
			covered += weight
		}
		if total := r.TotalWeight(); total > 0 && math.Abs(replan.After-covered/total) > 1e-6 {
			t.Fatalf("%s, but %g of %g is covered", replan.Tally(), covered, total)
		}
		if budget := r.doc.Suites[0].Settings.MaxTests; budget > 0 {
			if len(tests) > budget || replan.After < replan.Before-1e-9 {
				t.Fatalf("%s, with a budget of %d", replan.Tally(), budget)
			}
			return
		}
		for _, test := range r.Valid {
			if fresh, _ := r.Fresh(test, open); len(fresh) > 0 && !r.isBarred(test.Test()) {
				t.Fatalf("%s, but %s would cover more", replan.Tally(), test.Names(r.doc))
			}
		}
	})
}
