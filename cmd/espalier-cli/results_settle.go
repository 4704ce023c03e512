package main

import (
	"slices"
	"strings"

	"espalier/analysis"
	"espalier/internal/wording"
	"espalier/tree"
	"espalier/tree/edit"
	"espalier/tree/runs"
)

// settle deletes and picks single runs, and then settles the outdated runs and the conflicts that are left.
func (r *resultsRun) settle() error {
	for _, id := range r.deleted {
		if err := r.deleteRun(id); err != nil {
			return err
		}
	}
	for _, id := range r.picked {
		if err := r.pickRun(id); err != nil {
			return err
		}
	}
	if !r.settles() {
		return nil
	}
	wanted, err := r.wantedTests()
	if err != nil {
		return err
	}
	for _, round := range r.roundsToSettle() {
		// Outdated runs come first, as two that are accepted may be in conflict.
		if err := r.settleOutdated(round, wanted); err != nil {
			return err
		}
		if err := r.settleConflicts(round, wanted); err != nil {
			return err
		}
	}
	return nil
}

func (r *resultsRun) findRun(id string) (*tree.Run, tree.Round, error) {
	isMeant := func(run *tree.Run) bool { return strings.EqualFold(string(run.ID), strings.TrimSpace(id)) }
	for _, round := range r.doc.Rounds {
		if at := slices.IndexFunc(round.Runs, isMeant); at >= 0 {
			return round.Runs[at], round, nil
		}
	}
	return nil, tree.Round{}, r.file.Problemf("there is no run with the ID %q; --history lists the runs of a test", id)
}

func (r *resultsRun) deleteRun(id string) error {
	run, round, err := r.findRun(id)
	if err != nil {
		return err
	}
	test := tree.OwnIDsOf(r.doc.Suite(round.Suite)).Of(run.Test)
	r.say("Deleted a run of " + test + " in " + round.Title() + ": " + runs.Describe(run))
	return r.apply(edit.DeleteRun(run.ID), round.Suite)
}

func (r *resultsRun) pickRun(id string) error {
	run, round, err := r.findRun(id)
	if err != nil {
		return err
	}
	record, err := recordOf(r.doc, round.RoundID)
	if err != nil {
		return err
	}
	if test := record.Test(run.Test); test == nil || !slices.Contains(test.Conflict, run) {
		return r.file.Problemf("the run %s is not in a conflict; --delete-run deletes a mistaken run", run.ID)
	}
	r.pick(record, []*tree.Run{run})
	return nil
}

func (r *resultsRun) pick(record *runs.Record, picked []*tree.Run) {
	if len(picked) == 0 {
		return
	}
	r.doc = r.doc.WithRound(record.Pick(picked...))
	shown := tree.OwnIDsOf(record.Suite)
	taken := wording.List(picked, listedAtOnce, func(run *tree.Run) string {
		return shown.Of(run.Test) + " as " + run.Status.Title()
	})
	r.say("Settled " + wording.Count(len(picked), "conflict") + " in " + record.Round.Title() + ": " + taken)
}

func (r *resultsRun) roundsToSettle() []tree.RoundID {
	if len(r.sheets) == 0 {
		return []tree.RoundID{r.shown}
	}
	var rounds []tree.RoundID
	for _, merged := range r.merged.Rounds {
		rounds = append(rounds, merged.RoundID)
	}
	return rounds
}

// testFilter has the tests that --test names. Without that flag it is empty, and lets all tests pass.
type testFilter map[tree.TestID]bool

func (f testFilter) leavesOut(test tree.TestID) bool { return len(f) > 0 && !f[test] }

func (r *resultsRun) wantedTests() (testFilter, error) {
	if len(r.tests) == 0 {
		return testFilter{}, nil
	}
	var suites []tree.Suite
	for _, round := range r.roundsToSettle() {
		record, err := recordOf(r.doc, round)
		if err != nil {
			return nil, err
		}
		suites = append(suites, record.Suite)
	}
	wanted := testFilter{}
	for _, id := range r.tests {
		var found []tree.TestID
		for _, suite := range suites {
			found = append(found, testsShownAs(suite, id)...)
		}
		if len(found) == 0 {
			return nil, r.file.Problemf("the suite has no test %s", id)
		}
		for _, test := range found {
			wanted[test] = true
		}
	}
	return wanted, nil
}

func (r *resultsRun) settleOutdated(round tree.RoundID, wanted testFilter) error {
	if !r.acceptChanged && !r.asRun {
		return nil
	}
	record, err := recordOf(r.doc, round)
	if err != nil {
		return err
	}
	tests := record.Outdated()
	if len(r.sheets) > 0 {
		tests = r.merged.Outdated(record)
	}
	tests = slices.DeleteFunc(tests, wanted.leavesOut)
	if r.asRun {
		return r.restoreClasses(record, tests)
	}
	tests = slices.DeleteFunc(tests, func(id tree.TestID) bool { return !record.Test(id).CanAccept() })
	if len(tests) > 0 {
		r.doc = r.doc.WithRound(record.Accept(tests...))
		r.say("Accepted the outdated runs of " + listTests(record, tests) + " in " + record.Round.Title())
	}
	return nil
}

func (r *resultsRun) restoreClasses(record *runs.Record, tests []tree.TestID) error {
	_, restored := record.Restore(tests...)
	if len(restored) == 0 && len(r.sheets) > 0 {
		return nil
	}
	if err := r.checkUnfinished(record.Round.RoundID, "--as-run"); err != nil || len(restored) == 0 {
		return err
	}
	r.say("Restored the classes that " + listTests(record, restored) + " ran with")
	return r.apply(edit.RestoreClasses(restored), record.Round.Suite)
}

func (r *resultsRun) settleConflicts(round tree.RoundID, wanted testFilter) error {
	if r.conflicts == "" {
		return nil
	}
	record, err := recordOf(r.doc, round)
	if err != nil {
		return err
	}
	picked := r.merged.LastRead(record)
	if len(r.sheets) == 0 {
		for _, id := range record.Conflicts() {
			picked = append(picked, record.Test(id).Shown)
		}
	} else if r.conflicts == takeWorst {
		for i, last := range picked {
			picked[i] = record.Test(last.Test).Shown
		}
	}
	r.pick(record, slices.DeleteFunc(picked, func(run *tree.Run) bool { return wanted.leavesOut(run.Test) }))
	return nil
}

// listTests names the first few of some tests, by the IDs that testers see.
func listTests(record *runs.Record, tests []tree.TestID) string {
	return analysis.ListIDs(tree.OwnIDsOf(record.Suite).OfAll(tests))
}
