package workflow_test

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"espalier/analysis"
	"espalier/engine/sequence"
	"espalier/testkit/treetest"
	"espalier/tree"
	"espalier/tree/edit"
	"espalier/workflow"
)

// walkCase is a random suite with sequences, a goal for it, and the means to count by brute force.
type walkCase struct {
	*treetest.Machine
	doc *tree.Document
	in  *analysis.Inspection
	// weights has each target of the goal, by its classes.
	weights map[string]float64
}

func drawWalkCase(t *rapid.T, kinds ...tree.SequenceTargets) walkCase {
	c := walkCase{Machine: treetest.DrawMachine(t), weights: map[string]float64{}}
	if len(c.DrawWalk(t, 1)) == 0 {
		t.Skip("no state can be the first")
	}
	c.doc = c.DrawWithSuite(t)
	settings := &c.doc.Suites[0].Settings
	settings.Effort = tree.Quick
	settings.Sequences = rapid.SampledFrom(kinds).Draw(t, "goal")
	settings.Weights = rapid.SampledFrom(c.Models()).Draw(t, "weights")
	var err error
	c.in, err = workflow.Job{}.Inspect(t.Context(), c.doc, c.doc.Suites[0], analysis.Terms{})
	if err != nil && settings.Sequences != "" && settings.Sequences != tree.EachClass {
		t.Skip("no transition can be reached")
	} else if err != nil {
		t.Fatal(err)
	}
	if targets := c.in.Sequences; targets != nil { // package sequence tests what is reachable, and its weight
		for number := range targets.Wanted.Range(0, len(targets.All)) {
			c.weights[fmt.Sprint(targets.All[number])] = float64(targets.Weights[number])
		}
		return c
	}
	for key, tuple := range c.Targets(c.in.Coverage.Strength) {
		c.weights[key] = c.Weight(tuple, settings.Weights)
	}
	return c
}

var everyGoal = append([]tree.SequenceTargets{""}, tree.AllSequenceTargets...)

func (c walkCase) walkOf(test tree.Test) (walk []treetest.Choices) {
	for _, line := range test.Lines() {
		walk = append(walk, c.Choices(line))
	}
	return walk
}

func (c walkCase) isValid(test tree.Test) bool {
	var before treetest.Choices
	for _, now := range c.walkOf(test) {
		if !c.IsValid(now) || test.IsSequence() && !c.MayFollow(before, now) {
			return false
		}
		before = now
	}
	return true
}

// counts reports whether a state has a class, and no bad input masks that.
func (c walkCase) counts(state treetest.Choices, class *tree.Node) bool {
	return c.BadInputClasses(state) == 0 || c.in.Index.BadInputClass(class.ID) != nil
}

// changes lists those into a state.
func (c walkCase) changes(walk []treetest.Choices, at int) (changes []tree.Transition) {
	for classification, to := range walk[at] {
		if from := walk[max(at-1, 0)][classification]; from != nil && from != to && c.counts(walk[at], to) {
			changes = append(changes, tree.Transition{From: from.ID, To: to.ID})
		}
	}
	return changes
}

// keysAt lists what a state covers, wanted or not.
func (c walkCase) keysAt(walk []treetest.Choices, at int) (keys []string) {
	if c.in.Sequences == nil {
		return slices.Collect(maps.Keys(c.Covered(walk[at], treetest.LargestTuple)))
	}
	for _, class := range walk[at] {
		if c.counts(walk[at], class) {
			keys = append(keys, fmt.Sprint(sequence.Target{class.ID}))
		}
	}
	for _, last := range c.changes(walk, at) {
		keys = append(keys, fmt.Sprint(sequence.Target{last.From, last.To}))
		classification, since := c.in.Index.Parent(last.To), at-1
		for since > 0 && walk[since-1][classification] == walk[at-1][classification] {
			since--
		}
		for _, first := range c.changes(walk, since) {
			if first.To == last.From {
				keys = append(keys, fmt.Sprint(sequence.Target{first.From, first.To, last.To}))
			}
		}
	}
	return keys
}

// add covers the targets of the first states of a test.
func (c walkCase) add(covered map[string]bool, test tree.Test, states int) {
	walk := c.walkOf(test)
	for at := 0; at < min(states, len(walk)) && c.isValid(test); at++ {
		for _, key := range c.keysAt(walk, at) {
			if _, isTarget := c.weights[key]; isTarget {
				covered[key] = true
			}
		}
	}
}

func (c walkCase) coveredBy(tests ...tree.Test) map[string]bool {
	covered := map[string]bool{}
	for _, test := range tests {
		c.add(covered, test, tree.MaxStates)
	}
	return covered
}

func (c walkCase) share(covered map[string]bool) float64 {
	var own, total float64
	for key, weight := range c.weights {
		total += weight
		if covered[key] {
			own += weight
		}
	}
	return own / total
}

func (c walkCase) checkShare(t *rapid.T, what string, got float64, covered map[string]bool) {
	if want := c.share(covered); math.Abs(got-want) > 1e-6 {
		t.Fatalf("%s is %v, not %v", what, got, want)
	}
}

func TestTheCurveOfSequencesMatchesACount(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		c := drawWalkCase(t, everyGoal...)
		tests, curve := c.doc.Suites[0].Tests, c.in.Coverage
		purposes := must(c.in.Purposes(t.Context(), 2))
		byState, step := curve.ByState(), 0
		covered := map[string]bool{}
		for i, test := range tests {
			if c.isValid(test) == c.in.IsInvalid(test.ID) {
				t.Fatalf("%s has the violation %q", test.ID, c.in.Violations[test.ID])
			}
			before := len(covered)
			for states := range test.Lines() {
				c.add(covered, test, states+1)
				step++
				if byState.Unit() != "state" {
					continue
				}
				if byState.Steps[step].Count != len(covered) || byState.TestsAt(step) != i+1 {
					t.Fatalf("state %d has %d targets, not %d", step, byState.Steps[step].Count, len(covered))
				}
			}
			c.checkShare(t, "the weight", curve.WeightCoverage(i+1), covered)
			only := len(c.coveredBy(tests...)) - len(c.coveredBy(slices.Delete(slices.Clone(tests), i, i+1)...))
			gaps := must(c.in.After(t.Context(), i+1, len(c.weights))).Gaps
			got := []int{
				curve.Steps[i+1].Count, byState.Steps[byState.StepAfter(i+1)].Count, len(c.weights) - len(gaps),
				purposes[i].FirstCount, purposes[i].OnlyCount,
			}
			want := []int{len(covered), len(covered), len(covered), len(covered) - before, only}
			if !slices.Equal(got, want) {
				t.Fatalf("test %d has the counts %v, not %v", i+1, got, want)
			}
		}
		if curve.States() != step || curve.Total.Count != len(c.weights) {
			t.Fatalf("%d states and %d targets, not %d and %d", curve.States(), curve.Total.Count, step, len(c.weights))
		}
	})
}

// drawResults gives each test a status, and some failed sequences a state.
func (c *walkCase) drawResults(t *rapid.T) []tree.Result {
	var results []tree.Result
	for _, test := range c.doc.Suites[0].Tests {
		result := tree.Result{Status: rapid.SampledFrom(slices.Concat([]tree.Status{tree.Failed}, tree.Statuses)).
			Draw(t, "status")}
		if result.Status == tree.Failed {
			result.FailedState = rapid.IntRange(0, len(test.States)).Draw(t, "failed state")
		}
		if result.Status != tree.NotRun {
			c.doc = must(edit.AddRuns([]tree.TestID{test.ID}, result).Apply(edit.NewState(c.doc))).Doc
		}
		results = append(results, result)
	}
	c.in = must(workflow.Job{}.Inspect(t.Context(), c.doc, c.doc.Suites[0], analysis.Terms{}))
	return results
}

// statesOf returns how many of the first states were executed, and how many passed.
func statesOf(test tree.Test, result tree.Result) (executed, passed int) {
	switch all := len(test.Lines()); {
	case result.Status == tree.Passed:
		return all, all
	case result.FailedState > 0:
		return result.FailedState, result.FailedState - 1
	case result.Status == tree.Failed:
		return all, 0
	}
	return 0, 0
}

func TestAFailedSequenceEarnsNothingAfterItsState(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		c := drawWalkCase(t, everyGoal...)
		results := c.drawResults(t)
		executed, passed := map[string]bool{}, map[string]bool{}
		for i, test := range c.doc.Suites[0].Tests {
			ran, good := statesOf(test, results[i])
			c.add(executed, test, ran)
			c.add(passed, test, good)
		}
		progress := c.in.Progress
		c.checkShare(t, "planned", progress.Planned, c.coveredBy(c.doc.Suites[0].Tests...))
		c.checkShare(t, "executed", progress.Executed, executed)
		c.checkShare(t, "passed", progress.Passed, passed)
		c.checkShare(t, "the present", progress.ByState().Ahead.WeightCoverage(progress.ByState().Done()), executed)
		for _, step := range must(c.in.Report(t.Context())).NextSteps {
			after := maps.Clone(passed)
			for _, test := range c.doc.Suites[0].Tests {
				if slices.Contains(step.Tests, test.ID.String()) {
					c.add(after, test, tree.MaxStates)
				}
			}
			if step.Action != analysis.AddTests {
				c.checkShare(t, step.What(), step.To, after)
			}
		}
	})
}

func TestSuspectsOfSequencesAreInFailedStatesOnly(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		c := drawWalkCase(t, everyGoal...)
		results := c.drawResults(t)
		// Both have the tests by the classes of a change, or of a combination.
		failed, cleared := map[string][]tree.TestID{}, map[string][]tree.TestID{}
		var changes []string
		for i, test := range c.doc.Suites[0].Tests {
			ran, good := statesOf(test, results[i])
			for at, walk := 0, c.walkOf(test); at < ran && c.isValid(test); at++ {
				seen := failed
				if at < good {
					seen = cleared
				}
				note := func(key string) { seen[key] = slices.Compact(append(seen[key], test.ID)) }
				for _, change := range c.changes(walk, at) {
					changes = append(changes, fmt.Sprint(true, []tree.NodeID{change.From, change.To}))
					note(changes[len(changes)-1])
				}
				for _, tuple := range c.Covered(walk[at], tree.MaxStrength) {
					var classes []tree.NodeID
					for _, class := range tuple {
						classes = append(classes, class.ID)
					}
					note(fmt.Sprint(false, c.in.Index.InTreeOrder(classes)))
				}
			}
		}
		maps.DeleteFunc(failed, func(key string, _ []tree.TestID) bool { return cleared[key] != nil })
		found := must(c.in.Suspects(t.Context()))
		for _, suspect := range found.Suspects {
			key := fmt.Sprint(suspect.IsChange, suspect.Classes)
			if !slices.Equal(suspect.Failed, failed[key]) {
				t.Fatalf("%s failed in %v, not in %v", suspect.Text, failed[key], suspect.Failed)
			}
			delete(failed, key)
		}
		for _, key := range changes {
			if failed[key] != nil && found.Count == len(found.Suspects) {
				t.Fatalf("the change %s is not a suspect", key)
			}
		}
		must(c.in.FollowUps(t.Context(), found))
	})
}

func TestEveryOrderMovesSequencesWhole(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		c := drawWalkCase(t, everyGoal...)
		old := c.doc.Suites[0]
		how := rapid.SampledFrom(slices.Concat(tree.Orders, []tree.Order{tree.OrderPPS})).Draw(t, "order")
		result := must(workflow.Job{}.Reorder(t.Context(), c.doc, old.Fingerprint, how, analysis.Terms{}, 1))
		suite := result.Document.Suites[0]
		if diff := cmp.Diff(tree.TestsByID(old), tree.TestsByID(suite)); diff != "" {
			t.Fatal(diff)
		}
		if suite.Settings.Sequences != old.Settings.Sequences {
			t.Fatalf("the goal became %q", suite.Settings.Sequences)
		}
		for i := range suite.Tests {
			placed := suite.Tests[:i:i]
			gain := func(test tree.Test) float64 {
				more := c.share(c.coveredBy(append(placed, test)...)) - c.share(c.coveredBy(placed...))
				return more / float64(len(test.Lines()))
			}
			for _, later := range suite.Tests[i:] {
				if how == tree.OrderPPS && gain(later) > gain(suite.Tests[i])+1e-6 {
					t.Fatalf("%s gains more for each state than %s before it", later.ID, suite.Tests[i].ID)
				}
			}
			c.checkShare(t, "the curve", result.Coverage.WeightCoverage(i), c.coveredBy(placed...))
		}
	})
}

func TestDroppingRedundantTestsLosesNoStateAndNoTransition(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		c := drawWalkCase(t, everyGoal...)
		old := c.doc.Suites[0]
		result := must(workflow.Job{}.DropRedundant(t.Context(), c.doc, old.Fingerprint, analysis.Terms{}))
		left := result.Document.Suites[0].Tests
		transitions := func(tests []tree.Test) map[tree.Transition]bool {
			made := map[tree.Transition]bool{}
			for _, test := range tests {
				for at := 0; at < len(test.States) && c.isValid(test); at++ {
					for _, change := range c.changes(c.walkOf(test), at) {
						if c.in.Index.Parent(change.To).Changes.IsRestricted {
							made[change] = true
						}
					}
				}
			}
			return made
		}
		if !maps.Equal(c.coveredBy(left...), c.coveredBy(old.Tests...)) ||
			!maps.Equal(transitions(left), transitions(old.Tests)) {
			t.Fatalf("dropping %d tests lost coverage", len(result.Dropped))
		}
		for i, test := range left {
			if !test.IsSameAs(tree.TestsByID(old)[test.ID]) {
				t.Fatalf("%s has changed", test.ID)
			}
			others := c.coveredBy(slices.Delete(slices.Clone(left), i, i+1)...)
			mayGo := old.Settings.Sequences == tree.EachTransition && c.isValid(test)
			if mayGo && maps.Equal(others, c.coveredBy(left...)) {
				t.Fatalf("%s is redundant", test.ID)
			}
		}
	})
}

// dropMarks leaves some choices of the sequences open, as deleting a class or adding a classification does.
func (c *walkCase) dropMarks(t *rapid.T) {
	for i, test := range c.doc.Suites[0].Tests {
		c.doc.Suites[0].Tests[i] = test.WithMarks(func(marks []tree.NodeID) []tree.NodeID {
			return slices.DeleteFunc(slices.Clone(marks), func(class tree.NodeID) bool {
				isPlainLeaf := c.in.Index.Node(class).IsLeaf() && c.in.Index.BadInputClass(class) == nil
				return isPlainLeaf && rapid.IntRange(0, 3).Draw(t, "open") == 3
			})
		})
	}
}

func TestUpdateKeepsEverySequenceAndCoversTheRest(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		c := drawWalkCase(t, everyGoal...)
		wasValid := map[tree.TestID]bool{}
		for _, test := range c.doc.Suites[0].Tests {
			wasValid[test.ID] = c.isValid(test)
		}
		c.dropMarks(t)
		results := c.drawResults(t)
		old := c.doc.Suites[0]
		update := must(workflow.Job{}.Update(t.Context(), c.doc, old.Fingerprint, analysis.Terms{}, false))
		suite := update.Document.Suites[0]
		for i, before := range old.Tests {
			after := tree.TestsByID(suite)[before.ID]
			if !before.IsSequence() {
				continue
			}
			if after == nil || len(after.States) != len(before.States) {
				t.Fatalf("%s lost states", before.ID)
			}
			for at, state := range before.States {
				isLost := func(class tree.NodeID) bool { return !after.Line(at).Has(class) }
				if slices.ContainsFunc(state.Classes, isLost) || state.Description != after.States[at].Description {
					t.Fatalf("state %d of %s has changed", at+1, before.ID)
				}
			}
			if results[i].Status.IsExecuted() && !after.IsSameAs(&before) {
				t.Fatalf("%s has changed after its run", before.ID)
			} else if !results[i].Status.IsExecuted() && wasValid[before.ID] && !c.isFinished(*after) {
				t.Fatalf("%s was not completed: %+v", before.ID, update.Changes[i])
			}
		}
		if !update.Coverage.IsComplete() || runCount(update.Document) != runCount(c.doc) {
			t.Fatalf("the update left %s, and %d runs", update.Summary(), runCount(update.Document))
		}
		again := must(workflow.Job{}.Update(t.Context(), update.Document, old.Fingerprint, analysis.Terms{}, false))
		if again.ChangesTests() {
			t.Fatalf("a second update has %s", again.Tally())
		}
	})
}

func (c walkCase) isFinished(test tree.Test) bool {
	all := c.AllTests()
	return c.isValid(test) && !slices.ContainsFunc(c.walkOf(test), func(state treetest.Choices) bool {
		return !slices.ContainsFunc(all, func(whole treetest.Choices) bool { return maps.Equal(state, whole) })
	})
}

func runCount(doc *tree.Document) (runs int) {
	for _, round := range doc.Rounds {
		runs += len(round.Runs)
	}
	return runs
}
