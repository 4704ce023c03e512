package runs

import (
	"slices"

	"espalier/tree"
)

// OpenFailures lists the tests that failed in this round and have not passed since, those of the suite first.
// Only a pass closes a failure: a blocked retest does not, nor does changing the test or removing it.
func (r *Record) OpenFailures() []tree.TestID {
	var comparer *Comparer
	open := r.idsWhere(func(test *Test) bool {
		if test.Result.Status == tree.Passed || !slices.ContainsFunc(test.Runs, isFailure) {
			return false
		}
		if comparer == nil {
			comparer = NewComparer(r.Document, r.Index)
		}
		isOutdatedPass := func(run *tree.Run) bool { return !isFailure(run) && !comparer.Counts(test.Test, run) }
		counting := slices.DeleteFunc(slices.Clone(test.Runs), isOutdatedPass)
		return test.Result.Status == tree.Failed || endsInFailure(test.Runs) ||
			test.HasFailed && endsInFailure(counting)
	})
	for _, id := range r.RemovedFailures() {
		if endsInFailure(r.Round.RunsOf(id)) {
			open = append(open, id)
		}
	}
	return open
}

func isFailure(run *tree.Run) bool { return run.Status == tree.Failed }

// endsInFailure reports whether some failure among the runs of a test has no pass that is known to be later.
func endsInFailure(runs []*tree.Run) bool {
	executed := slices.DeleteFunc(slices.Clone(runs), func(run *tree.Run) bool { return !run.Status.IsExecuted() })
	return slices.ContainsFunc(latest(executed), isFailure)
}
