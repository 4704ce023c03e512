package analysis

import (
	"cmp"
	"slices"

	"espalier/tree"
	"espalier/tree/runs"
	"espalier/tree/script"
)

// OpenDefect is the open failures that name one defect, or a single one that names none.
type OpenDefect struct {
	// Defect may be empty. Comment is the first that a tester wrote.
	Defect, Comment string
	Tests           []tree.TestID
	// Requirements has the tags that those tests count for.
	Requirements []string
}

// OpenDefects groups some open failures by the defects that their latest failed runs name.
func (s CheckedSuite) OpenDefects(open []tree.TestID) []OpenDefect {
	texts, _ := script.New(s.Document, s.Index) // an error in the steps does not affect the tags
	var defects []OpenDefect
	places := map[string]int{}
	for _, id := range open {
		test, failure := s.lastFailure(id)
		if failure.FailedState > 0 { // the later states were not tested
			test.States = test.States[:min(failure.FailedState, len(test.States))]
		}
		at, isKnown := places[failure.Defect]
		if !isKnown || failure.Defect == "" {
			at = len(defects)
			places[failure.Defect] = at
			defects = append(defects, OpenDefect{Defect: failure.Defect})
		}
		defect := &defects[at]
		defect.Comment = cmp.Or(defect.Comment, failure.Comment)
		defect.Tests = append(defect.Tests, id)
		defect.Requirements = append(defect.Requirements, texts.Requirements(test)...)
	}
	for i := range defects {
		slices.SortFunc(defects[i].Requirements, script.CompareTags)
		defects[i].Requirements = slices.Compact(defects[i].Requirements)
	}
	return defects
}

// lastFailure returns a test that has failed in this round, with that run. A removed test is made from the run.
func (s CheckedSuite) lastFailure(id tree.TestID) (tree.Test, *tree.Run) {
	test := s.Test(id)
	if test != nil && test.Result.Status == tree.Failed {
		return test.Test, test.Shown
	}
	failed := slices.DeleteFunc(slices.Clone(s.Round.RunsOf(id)), func(run *tree.Run) bool {
		return run.Status != tree.Failed
	})
	last := failed[len(failed)-1]
	if test != nil {
		return test.Test, last
	}
	return tree.Test{ID: id, Classes: runs.ClassesOf(s.Index, last.Version)}, last
}
