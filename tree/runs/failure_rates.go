package runs

import (
	"maps"
	"slices"
	"strconv"

	"espalier/tree"
)

// priorRuns is how many runs at the rate of the whole history are added to those of each class.
// One failure in one run then says little, and twenty runs say nearly all.
const priorRuns = 4

// FailureRates is what the runs of all rounds say about the classes. docs/weights.md has the formula.
type FailureRates struct {
	// Classes has those with runs, in the order of the tree.
	Classes []tree.ClassHistory
	// Runs counts a test once in each round. It has Failed if any of its runs did, so a retest hides no failure.
	// Each state of a sequence that is known to have passed or failed counts as a test.
	Runs, Failed, Rounds int
	// WithBadInput is among Runs. Unusable is not: the tree has none of the classes that those runs tested.
	WithBadInput, Unusable int
}

// execution is a test, or a state of a sequence, as it was run in a round, however often.
type execution struct {
	classes             []tree.NodeID
	hasBadInput, failed bool
}

// NewFailureRates works out the rates from the passed and failed runs, by the classes that each one ran with.
func NewFailureRates(doc *tree.Document, index *tree.Index) FailureRates {
	var rates FailureRates
	byClass := map[tree.NodeID]tree.ClassHistory{}
	tested := newTestedClasses(doc, index)
	for _, round := range doc.Rounds {
		before := rates.Runs
		for _, states := range executionsOf(tested, round) {
			for _, e := range states {
				rates.add(e, byClass)
			}
		}
		if rates.Runs > before {
			rates.Rounds++
		}
	}
	overall := float64(rates.Failed+1) / float64(rates.Runs+2)
	for _, class := range index.InTreeOrder(slices.Collect(maps.Keys(byClass))) {
		history := byClass[class]
		history.Class = class
		failed := float64(history.Failed) + float64(priorRuns*overall)
		history.Error = rounded(failed / float64(history.Runs+priorRuns))
		rates.Classes = append(rates.Classes, history)
	}
	return rates
}

func (r *FailureRates) add(e execution, byClass map[tree.NodeID]tree.ClassHistory) {
	if len(e.classes) == 0 {
		r.Unusable++
		return
	}
	failed := 0
	if e.failed {
		failed = 1
	}
	r.Runs++
	r.Failed += failed
	if e.hasBadInput {
		r.WithBadInput++
	}
	for _, class := range e.classes {
		byClass[class] = tree.ClassHistory{Runs: byClass[class].Runs + 1, Failed: byClass[class].Failed + failed}
	}
}

func rounded(rate float64) float64 {
	const digits = 3
	rate, _ = strconv.ParseFloat(strconv.FormatFloat(rate, 'g', digits, 64), 64) // it was just written
	return rate
}

func executionsOf(tested testedClasses, round tree.Round) map[executionKey][]execution {
	executions := map[executionKey][]execution{}
	for _, run := range round.Runs {
		if !run.Status.IsExecuted() || run.Version == nil {
			continue
		}
		key := executionKey{run.Test, run.Version.Digest.Classes}
		old := executions[key]
		if len(old) > 0 && old[len(old)-1].failed { // its classes stay those of the run that failed
			continue
		}
		next := tested.by(run)
		if len(old) == 0 || len(next[0].classes) > len(old[0].classes) || run.Status == tree.Failed {
			executions[key] = next
		}
	}
	return executions
}

type executionKey struct {
	test    tree.TestID
	classes string
}

// testedClasses knows the sequences, as their runs do not list their classes.
type testedClasses struct {
	index *tree.Index
	// sequences is by what they are now, so that a run of an earlier version finds none.
	sequences map[executionKey]tree.Test
}

func newTestedClasses(doc *tree.Document, index *tree.Index) testedClasses {
	t := testedClasses{index, map[executionKey]tree.Test{}}
	comparer := NewComparer(doc, index)
	for id, test := range tree.TestsByID(doc.Suites...) {
		if test.IsSequence() {
			t.sequences[executionKey{id, comparer.Digest(*test, nil).Classes}] = *test
		}
	}
	return t
}

// by has an execution for each state of a sequence up to the one that failed. If that is not known, they all are one.
func (t testedClasses) by(run *tree.Run) []execution {
	failed := run.Status == tree.Failed
	sequence, isKnown := t.sequences[executionKey{run.Test, run.Version.Digest.Classes}]
	if !isKnown {
		e := t.unmasked(run, ClassesOf(t.index, run.Version), run.Version.Digest.HasBadInput)
		e.failed = failed
		return []execution{e}
	}
	var states []execution
	var all []tree.NodeID
	for at, state := range sequence.States {
		e := t.unmasked(run, slices.Clone(state.Classes), false)
		e.failed = failed && at+1 == run.FailedState
		states = append(states, e)
		if e.failed {
			return states
		}
		all = append(all, e.classes...)
	}
	if failed {
		slices.Sort(all)
		return []execution{{classes: slices.Compact(all), failed: true}}
	}
	return states
}

// unmasked leaves out the classes that the tester did not see, and those that a bad input masked.
func (t testedClasses) unmasked(run *tree.Run, classes []tree.NodeID, hadBadInput bool) execution {
	index := t.index
	isBadInput := func(class tree.NodeID) bool { return index.BadInputClass(class) != nil }
	e := execution{hasBadInput: hadBadInput || slices.ContainsFunc(classes, isBadInput)}
	e.classes = slices.DeleteFunc(classes, func(class tree.NodeID) bool {
		return e.hasBadInput && !isBadInput(class) || slices.Contains(run.Unseen, index.Key(index.Parent(class).ID))
	})
	return e
}
