package editor

import (
	"context"
	"slices"

	"espalier/internal/wording"
	"espalier/tree"
	"espalier/tree/edit"
	"espalier/tree/runs"
	"espalier/workflow"
)

// Unsettled is what the runs of a round leave for the user to look at.
type Unsettled struct {
	Conflicts, Outdated []tree.TestID
	// CanAccept and CanRestore say whether that would help any of the outdated tests.
	CanAccept, CanRestore bool
	// RemovedFailures lists the tests that failed, and are no longer in the suite.
	RemovedFailures []tree.TestID
}

// add adds some of the conflicts and outdated tests of a record, and its removed failures.
func (u *Unsettled) add(record *runs.Record, conflicts, outdated []tree.TestID) {
	u.Conflicts = append(u.Conflicts, conflicts...)
	u.Outdated = append(u.Outdated, outdated...)
	u.RemovedFailures = append(u.RemovedFailures, record.RemovedFailures()...)
	for _, id := range outdated {
		test := record.Test(id)
		u.CanAccept = u.CanAccept || test.CanAccept()
		u.CanRestore = u.CanRestore || CanRestore(record.Round, test)
	}
}

// CanRestore reports whether a test of a round is outdated because of its classes, and may get the old ones back.
func CanRestore(round tree.Round, test *runs.Test) bool {
	hasOtherClasses := test.Change == runs.ClassesChanged || test.Change == runs.BadInputGone
	isKnown := func(run *tree.Run) bool { return run.Version.Classes != nil }
	return hasOtherClasses && !round.IsFinished() && slices.ContainsFunc(test.Outdated, isKnown)
}

func (e *Editor) findRecord() {
	type found struct {
		record    *runs.Record
		unsettled Unsettled
	}
	in := &e.Insights
	state := e.State()
	runIn(e, &in.recordTask, func(context.Context) (found, error) {
		f := found{record: state.Record()}
		f.record.Test(0) // the first look-up makes a table, which must not cost the window a frame
		f.unsettled.add(f.record, f.record.Conflicts(), f.record.Outdated())
		return f, nil
	}, func(f found, _ error) {
		in.Record = f.record
		in.Unsettled = f.unsettled
		e.listInBackground()
		e.OnChange(RecordChanged)
	})
}

// Standing returns a test of the suite in view with its results, as far as they are known yet.
// An executed test has the classes that it ran with.
func (e *Editor) Standing(test tree.Test) runs.Test {
	var standing runs.Test
	if record := e.Insights.Record; record != nil && record.Test(test.ID) != nil {
		standing = *record.Test(test.ID)
	}
	if standing.Result.Status.IsExecuted() {
		test.Classes = standing.Classes
		if index := e.State().Index; index != e.Insights.Record.Index {
			isGone := func(id tree.NodeID) bool { return index.Node(id) == nil || index.Node(id).Kind != tree.Class }
			test.Classes = slices.DeleteFunc(slices.Clone(test.Classes), isGone)
		}
	}
	standing.Test = test // the record may be older than the last edit
	return standing
}

// AddRuns enters a result for the selected tests. For many tests, that is done in the background.
func (e *Editor) AddRuns(result tree.Result, done func(Outcome)) error {
	const many = 100
	state := e.State()
	change := edit.AddRuns(state.Tests, result)
	summary := "Added " + wording.Count(len(state.Tests), "run") + ": " + runs.Describe(&tree.Run{Result: result})
	if len(state.Tests) < many || !e.isLarge() || e.IsReadOnly() {
		err := e.Do(change)
		if err == nil {
			done(Outcome{Summary: summary})
		}
		return err
	}
	e.start("Adding the runs", true, func(context.Context, workflow.Job) (func() string, error) {
		next, err := change.Apply(state)
		return func() string {
			e.adopt(change.Label, next.Doc)
			return summary
		}, err
	}, done)
	return nil
}
