package native

import (
	"slices"
	"strconv"
	"sync"

	"espalier/tree"
	"espalier/tree/runs"
)

// enterRuns completes the runs that were written by hand, and makes runs of the results that stand at tests.
func (r *reader) enterRuns() {
	r.index = tree.NewIndex(r.doc.Root) // renames have changed the keys
	tests := sync.OnceValue(func() map[tree.TestID]*tree.Test { return tree.TestsByID(r.doc.Suites...) })
	for i, round := range r.doc.Rounds {
		if written := r.unfinished[round.RoundID]; len(written) > 0 {
			r.doc.Rounds[i] = r.finishRuns(round, written, tests())
		}
	}
	for s, suite := range r.doc.Suites {
		var entries []runs.Entry
		for i, written := range r.written[s] {
			if run := written.run; run != nil {
				former := r.byKeys(run.Former)
				entries = append(entries, runs.Entry{Test: suite.Tests[i], Result: run.Result, Former: former})
			}
		}
		if len(entries) > 0 {
			r.doc = r.doc.WithRound(runs.Enter(r.doc, r.index, r.doc.CurrentRound(suite.Fingerprint), entries))
		}
	}
}

// byKeys names the classifications of former classes as runs do.
func (r *reader) byKeys(former []tree.FormerClass) []tree.FormerClass {
	for i, class := range former {
		if id, err := r.classificationOf(class.Classification); err == nil {
			former[i].Classification = r.index.Key(id)
		}
	}
	return former
}

// finishRuns gives runs what they lack as [runs.Enter] does: one without an ID is later than the test's other runs.
func (r *reader) finishRuns(round tree.Round, all []writtenRun, tests map[tree.TestID]*tree.Test) tree.Round {
	comparer := runs.NewComparer(r.doc, r.index)
	added := map[tree.TestID][]*tree.Run{}
	complete := slices.Clone(round.Runs)
	for _, written := range all {
		run := written.run
		if test := tests[run.Test]; run.Version == nil && test != nil {
			run.Version = comparer.Version(*test, nil)
			if err := run.CheckStateIn(*test); err != nil {
				r.failAt(written.position, "%v; correct the state of this run, or remove it", err)
			}
		} else if run.Version == nil {
			r.failAt(written.position, "no suite has the test %s; correct the ID, or remove this run", run.Test)
		}
		if run.ID == "" {
			identify(run, round, runs.IDsOf(slices.Concat(round.RunsOf(run.Test), added[run.Test])))
		}
		added[run.Test] = append(added[run.Test], run)
		complete = append(complete, run)
	}
	slices.SortFunc(complete, tree.CompareRuns)
	round.Runs = complete
	return round
}

func identify(run *tree.Run, round tree.Round, others []tree.RunID) {
	if run.After == nil {
		run.After = others
	}
	for attempt := 0; run.ID == "" || round.WasDeleted(run.ID) || slices.Contains(others, run.ID); attempt++ {
		run.ID = runs.NewID(round.RoundID, run, run.Test.String(), strconv.Itoa(attempt))
	}
}
