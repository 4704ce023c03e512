package runs

import (
	"slices"

	"espalier/tree"
)

// replacing returns the round with a changed copy of each run that has a change.
func replacing(round tree.Round, changes map[*tree.Run]func(*tree.Run)) tree.Round {
	round.Runs = slices.Clone(round.Runs)
	for i, run := range round.Runs {
		if change := changes[run]; change != nil {
			changed := *run
			change(&changed)
			round.Runs[i] = &changed
		}
	}
	return round
}

// Pick settles the conflicts that some runs are in: each of them then follows the runs that disagreed with it.
func (r *Record) Pick(picked ...*tree.Run) tree.Round {
	changes := map[*tree.Run]func(*tree.Run){}
	for _, run := range picked {
		test := r.Test(run.Test)
		if test == nil || !slices.Contains(test.Conflict, run) {
			continue
		}
		// It follows all others, or an older run that lost by its date to one of the conflict would count again.
		others := slices.DeleteFunc(slices.Clone(test.Runs), func(other *tree.Run) bool { return other == run })
		changes[run] = func(changed *tree.Run) {
			after := slices.Concat(changed.After, IDsOf(others))
			slices.Sort(after)
			changed.After = slices.Compact(after)
		}
	}
	return replacing(r.Round, changes)
}

// CanAccept reports whether the test has outdated runs that a user may let count.
func (t *Test) CanAccept() bool { return len(t.Outdated) > 0 && t.Change != BadInputGone }

// Accept lets the outdated runs of some tests count for those as they are now.
// They still earn nothing for a classification that they did not have.
func (r *Record) Accept(tests ...tree.TestID) tree.Round {
	comparer := NewComparer(r.Document, r.Index)
	changes := map[*tree.Run]func(*tree.Run){}
	for _, id := range tests {
		test := r.Test(id)
		if test == nil || !test.CanAccept() {
			continue
		}
		for _, run := range test.Outdated {
			ran := comparer.partIn(test.Test, run.Version)
			seen := test.Test
			seen.Classes = ran.Classes
			changes[run] = func(changed *tree.Run) { changed.Accepted = comparer.Version(seen, ran.Former) }
		}
	}
	return replacing(r.Round, changes)
}

// Restore returns the suite with the classes that some outdated tests ran with, as far as the tree still has them.
// restored lists the tests whose classes that changes.
func (r *Record) Restore(tests ...tree.TestID) (suite tree.Suite, restored []tree.TestID) {
	suite = r.Suite
	suite.Tests = slices.Clone(suite.Tests)
	for _, id := range tests {
		test := r.Test(id)
		if test == nil || len(test.Outdated) == 0 {
			continue
		}
		version := test.Outdated[len(test.Outdated)-1].Version
		if classes := ClassesOf(r.Index, version); version.Classes != nil && !slices.Equal(classes, test.Classes) {
			suite.Tests[r.places()[id]].Classes = classes
			restored = append(restored, id)
		}
	}
	return suite, restored
}

// ClassesOf returns those classes of a version that the tree has, with the classes above them.
func ClassesOf(index *tree.Index, version *tree.Version) []tree.NodeID {
	named := map[tree.NodeID]string{}
	for i, key := range version.Classifications {
		if classification := index.ClassificationWithKey(key); classification != nil {
			named[classification.ID] = version.Classes[i]
		}
	}
	var classes []tree.NodeID
	chosen := map[*tree.Node]bool{nil: true}
	for _, classification := range index.Classifications() { // a refinement comes after its class
		name := named[classification.ID]
		at := slices.IndexFunc(classification.Children, func(class *tree.Node) bool { return class.Name == name })
		if at < 0 {
			at = slices.IndexFunc(classification.Children, func(class *tree.Node) bool { return class.IsOrWas(name) })
		}
		if at >= 0 && chosen[index.ClassAbove(classification.ID)] {
			chosen[classification.Children[at]] = true
			classes = append(classes, classification.Children[at].ID)
		}
	}
	slices.Sort(classes)
	return classes
}

// Delete returns a round without a run. It reports whether the round had it.
func Delete(round tree.Round, id tree.RunID) (tree.Round, bool) {
	at := slices.IndexFunc(round.Runs, func(run *tree.Run) bool { return run.ID == id })
	if at < 0 {
		return round, false
	}
	round.Runs = slices.Delete(slices.Clone(round.Runs), at, at+1)
	round.Deleted = slices.Sorted(slices.Values(append(slices.Clip(round.Deleted), id)))
	return round, true
}

// OutdatedInDigestOnly lists the outdated tests whose classes, steps and expected result read as those of their runs.
func (r *Record) OutdatedInDigestOnly() []tree.TestID {
	comparer := NewComparer(r.Document, r.Index)
	return r.idsWhere(func(test *Test) bool {
		differs := func(run *tree.Run) bool {
			return !comparer.readsLike(test.Test, run.Version) && !comparer.readsLike(test.Test, run.Accepted)
		}
		return len(test.Outdated) > 0 && !slices.ContainsFunc(test.Outdated, differs)
	})
}

func (c *Comparer) readsLike(test tree.Test, version *tree.Version) bool {
	if version == nil {
		return false
	}
	ran := c.partIn(test, version)
	test.Classes = ran.Classes
	now := c.Version(test, ran.Former)
	classesOf := func(version *tree.Version) []string {
		return slices.Sorted(slices.Values(ClassesRun(&tree.Run{Version: version})))
	}
	return now.Steps == version.Steps && now.Expected == version.Expected &&
		slices.Equal(classesOf(now), classesOf(version))
}
