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
	Runs, Failed, Rounds int
	// WithBadInput is among Runs. Unusable is not: the tree has none of the classes that those runs tested.
	WithBadInput, Unusable int
}

// execution is a test as it was run in a round, however often.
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
		for _, e := range executionsOf(tested, round) {
			rates.add(e, byClass)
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

func (r *FailureRates) add(e *execution, byClass map[tree.NodeID]tree.ClassHistory) {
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

func executionsOf(tested testedClasses, round tree.Round) map[executionKey]*execution {
	executions := map[executionKey]*execution{}
	for _, run := range round.Runs {
		if !run.Status.IsExecuted() || run.Version == nil {
			continue
		}
		key := executionKey{run.Test, run.Version.Digest.Classes}
		if executions[key] == nil {
			executions[key] = &execution{}
		}
		e := executions[key]
		if e.failed { // its classes stay those of the run that failed
			continue
		}
		e.failed = run.Status == tree.Failed
		if classes, hasBadInput := tested.by(run); len(classes) > len(e.classes) || e.failed {
			e.classes = classes
			e.hasBadInput = hasBadInput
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

// by leaves out the classes that the tester did not see, and those that a bad input masked.
// A sequence that failed at a known state tested the classes of that state.
func (t testedClasses) by(run *tree.Run) (classes []tree.NodeID, hasBadInput bool) {
	index := t.index
	classes = ClassesOf(index, run.Version)
	hasBadInput = run.Version.Digest.HasBadInput
	if sequence, isKnown := t.sequences[executionKey{run.Test, run.Version.Digest.Classes}]; isKnown {
		if run.FailedState > 0 && run.CheckStateIn(sequence) == nil {
			sequence = sequence.Line(run.FailedState - 1)
			hasBadInput = false
		}
		classes = slices.Clone(sequence.Visited())
	}
	isBadInput := func(class tree.NodeID) bool { return index.BadInputClass(class) != nil }
	hasBadInput = hasBadInput || slices.ContainsFunc(classes, isBadInput)
	return slices.DeleteFunc(classes, func(class tree.NodeID) bool {
		return hasBadInput && !isBadInput(class) || slices.Contains(run.Unseen, index.Key(index.Parent(class).ID))
	}), hasBadInput
}
