// Package runs works out what the runs of a round say about each test. All figures, in the window,
// on the command line and in the exports, start from its [Record].
package runs

import (
	"slices"
	"sync"

	"espalier/tree"
)

// Record is a suite as it stands in its current round. It does not change, so goroutines may share it.
type Record struct {
	Document *tree.Document
	Index    *tree.Index
	// Suite has the tests as they are stored; Tests has them, in the same order, with their results.
	Suite tree.Suite
	Round tree.Round
	Tests []Test

	places func() map[tree.TestID]int
}

// Test is a test as it stands in a round.
type Test struct {
	// Test has, once it is executed, only the classes that it ran with. So it earns nothing for a later one.
	tree.Test
	// Result is that of Shown, or empty.
	Result tree.Result
	// Former lists what an executed test ran with that is no longer in the tree.
	Former []tree.FormerClass
	// Runs has all its runs of this round, oldest first as far as that is known.
	Runs []*tree.Run
	// Shown is the run that gives the test its status, or else the latest run without a status. It may be nil.
	Shown *tree.Run
	// Conflict has the latest runs if they disagree and cannot be ordered. Shown is then the worst of them.
	Conflict []*tree.Run
	// Outdated has the latest runs if the test has changed since, and Change says how. It then counts as not run.
	Outdated []*tree.Run
	Change   Change
	// HasFailed says that the test failed in this round, even if it passed a retest.
	HasFailed bool
}

// NewRecord returns the record of a suite, which may be empty. index is that of the document's tree.
func NewRecord(doc *tree.Document, index *tree.Index, suite tree.Suite) *Record {
	r := &Record{
		Document: doc,
		Index:    index,
		Suite:    suite,
		Round:    doc.CurrentRound(suite.Fingerprint),
		Tests:    make([]Test, len(suite.Tests)),
	}
	r.places = sync.OnceValue(r.placesByID)
	comparer := sync.OnceValue(func() *Comparer { return NewComparer(doc, index) })
	for i, test := range suite.Tests {
		r.Tests[i].Test = test
		if own := r.Round.RunsOf(test.ID); len(own) > 0 {
			r.Tests[i] = comparer().Standing(test, own)
		}
	}
	return r
}

func (r *Record) placesByID() map[tree.TestID]int {
	places := make(map[tree.TestID]int, len(r.Tests))
	for i := range r.Tests {
		places[r.Tests[i].ID] = i
	}
	return places
}

// Test returns a test of the suite, or nil. It must not be changed.
func (r *Record) Test(id tree.TestID) *Test {
	if at, found := r.places()[id]; found {
		return &r.Tests[at]
	}
	return nil
}

// AsRun returns the tests with the classes that they ran with.
func (r *Record) AsRun() []tree.Test {
	tests := make([]tree.Test, len(r.Tests))
	for i := range r.Tests {
		tests[i] = r.Tests[i].Test
	}
	return tests
}

// Executed has the tests that passed or failed.
func (r *Record) Executed() map[tree.TestID]bool {
	executed := map[tree.TestID]bool{}
	for _, id := range r.idsWhere(func(test *Test) bool { return test.Result.Status.IsExecuted() }) {
		executed[id] = true
	}
	return executed
}

// Conflicts lists the tests whose latest runs disagree.
func (r *Record) Conflicts() []tree.TestID {
	return r.idsWhere(func(test *Test) bool { return len(test.Conflict) > 0 })
}

// Outdated lists the tests that have changed since their latest run.
func (r *Record) Outdated() []tree.TestID {
	return r.idsWhere(func(test *Test) bool { return len(test.Outdated) > 0 })
}

func (r *Record) idsWhere(holds func(*Test) bool) []tree.TestID {
	var ids []tree.TestID
	for i := range r.Tests {
		if holds(&r.Tests[i]) {
			ids = append(ids, r.Tests[i].ID)
		}
	}
	return ids
}

// RemovedFailures lists the tests that failed in this round, and are no longer in the suite.
func (r *Record) RemovedFailures() []tree.TestID {
	var ids []tree.TestID
	for _, run := range r.Round.Runs {
		if run.Status == tree.Failed && r.Test(run.Test) == nil {
			ids = append(ids, run.Test)
		}
	}
	return slices.Compact(ids)
}

// HasStatus reports whether a tester has given the test a status in this round, even if that is outdated.
func (t *Test) HasStatus() bool { return t.Result.Status != tree.NotRun || len(t.Outdated) > 0 }

// Standing returns a test with what its runs of one round say.
func (c *Comparer) Standing(test tree.Test, runs []*tree.Run) Test {
	t := Test{Test: test, Runs: inOrder(runs)}
	withStatus := slices.DeleteFunc(slices.Clone(t.Runs), func(run *tree.Run) bool { return run.Status == tree.NotRun })
	newest := latest(withStatus)
	var current []*tree.Run
	for _, run := range newest {
		ran, change := c.Compare(test, run)
		if change != Unchanged {
			t.Change = change
			continue
		}
		current = append(current, run)
		if t.Shown == nil || severity(run.Status) >= severity(t.Shown.Status) {
			t.show(run, test, ran)
		}
	}
	if len(current) == 0 {
		t.Outdated = newest
		t.showLatestNote()
		return t
	}
	t.Change = Unchanged
	if slices.ContainsFunc(current, func(run *tree.Run) bool { return run.Status != t.Result.Status }) {
		t.Conflict = current
	}
	t.HasFailed = t.Result.Status == tree.Failed || slices.ContainsFunc(withStatus, func(run *tree.Run) bool {
		return run.Status == tree.Failed && c.Counts(test, run)
	})
	return t
}

func (t *Test) show(run *tree.Run, stored tree.Test, ran AsRun) {
	t.Shown = run
	t.Result = run.Result
	t.Classes = stored.Classes
	t.Former = nil
	if run.Status.IsExecuted() {
		t.Classes = ran.Classes
		t.Former = ran.Former
	}
}

func (t *Test) showLatestNote() {
	for _, run := range t.Runs {
		if run.Status == tree.NotRun {
			t.Shown = run
			t.Result = run.Result
		}
	}
}

// severity is higher for a worse status.
func severity(status tree.Status) int {
	return slices.Index([]tree.Status{tree.Passed, tree.Skipped, tree.Blocked, tree.Failed}, status)
}

// FailedBefore reports whether the test has failed in this round, but has another status now.
func (t *Test) FailedBefore() bool { return t.HasFailed && t.Result.Status != tree.Failed }

// IsReplaceable reports whether an update removes the test once it is invalid. A sequence that someone has worked on
// is too much to lose.
func (t *Test) IsReplaceable() bool {
	return len(t.Runs) == 0 && !t.Pinned && (t.IsGenerated || !t.IsSequence())
}
