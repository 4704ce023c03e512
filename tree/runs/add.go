package runs

import (
	"slices"
	"strconv"

	"espalier/internal/dates"
	"espalier/internal/digest"
	"espalier/internal/wording"
	"espalier/tree"
)

// idLength makes it unlikely that two of a million runs have the same ID.
const idLength = 10

// NewID returns the ID of a run from its round, its result, and the runs that it follows.
// source is whatever else tells it from other runs; it includes the test.
func NewID(round tree.RoundID, run *tree.Run, source ...string) tree.RunID {
	place := []string{string(round.Suite), round.Number.String(), string(run.Origin)}
	parts := slices.Concat(place, source, textsOf(run))
	for _, id := range run.After {
		parts = append(parts, string(id))
	}
	return tree.RunID("r" + digest.Of(parts...).Short(idLength))
}

// textsOf is all that a tester typed for a run, without the differences that saving a sheet can make.
func textsOf(run *tree.Run) []string {
	texts := []string{string(run.Status), run.Tester, dates.Plain(run.Date), run.Defect, run.Comment}
	for _, cell := range run.Extra {
		texts = append(texts, cell.Header, cell.Text)
	}
	if run.FailedState > 0 {
		texts = append(texts, strconv.Itoa(run.FailedState))
	}
	for i, text := range texts {
		texts[i] = wording.OneLine(text)
	}
	return texts
}

// isCopyOf reports whether a run is only another report of the original, from a source that knows less about it:
// a row that has lost its fingerprint or its classes, or an old sheet that had been merged before there were runs.
func isCopyOf(run, original *tree.Run) bool {
	knowsLess := run.Origin == tree.FromTable && original.Origin != tree.FromTable ||
		run.Origin == tree.FromOldSheet && original.Origin == tree.FromDocument ||
		run.ID == original.ID && run.Accepted == nil && run.Version.Classes == nil && original.Version.Classes != nil
	return knowsLess && !slices.Contains(original.After, run.ID) && slices.Equal(textsOf(run), textsOf(original))
}

// Adder adds runs to a round. The result does not depend on their order, and a run that is added again is ignored.
type Adder struct {
	round tree.Round
	// changed has all runs of each test that has got one.
	changed map[tree.TestID][]*tree.Run
}

// NewAdder starts from the runs that a round has.
func NewAdder(round tree.Round) *Adder { return &Adder{round, map[tree.TestID][]*tree.Run{}} }

// RunsOf returns the runs that a test has so far.
func (a *Adder) RunsOf(test tree.TestID) []*tree.Run {
	if runs, isChanged := a.changed[test]; isChanged {
		return runs
	}
	return a.round.RunsOf(test)
}

// Find returns the run that the round has for the same execution, or nil.
func (a *Adder) Find(run *tree.Run) *tree.Run {
	for _, known := range a.RunsOf(run.Test) {
		if isCopyOf(run, known) || known.ID == run.ID && !isCopyOf(known, run) {
			return known
		}
	}
	return nil
}

// Add adds a run that [Adder.Find] does not find. It reports whether the round had no copy of it either.
func (a *Adder) Add(run *tree.Run) (isNew bool) {
	known := a.RunsOf(run.Test)
	others := slices.DeleteFunc(slices.Clone(known), func(other *tree.Run) bool { return isCopyOf(other, run) })
	a.changed[run.Test] = append(others, run)
	return len(others) == len(known)
}

// Follow records that a run of the round is later than some others.
func (a *Adder) Follow(run *tree.Run, earlier []tree.RunID) {
	changed := *run
	changed.After = slices.Compact(slices.Sorted(slices.Values(slices.Concat(run.After, earlier))))
	if len(changed.After) > len(run.After) {
		runs := slices.Clone(a.RunsOf(run.Test))
		runs[slices.Index(runs, run)] = &changed
		a.changed[run.Test] = runs
	}
}

// IsChanged reports whether a run has been added.
func (a *Adder) IsChanged() bool { return len(a.changed) > 0 }

// Round returns the round with the added runs.
func (a *Adder) Round() tree.Round {
	round := a.round
	isReplaced := func(run *tree.Run) bool { return a.changed[run.Test] != nil }
	round.Runs = slices.DeleteFunc(slices.Clone(round.Runs), isReplaced)
	for _, runs := range a.changed {
		round.Runs = append(round.Runs, runs...)
	}
	slices.SortFunc(round.Runs, tree.CompareRuns)
	return round
}

// Entry is a result that is entered for a test as it is now.
type Entry struct {
	Test   tree.Test
	Result tree.Result
	// Extra is sorted by header.
	Extra []tree.Cell
	// Former lists what the test ran with that is no longer in the tree.
	Former []tree.FormerClass
}

// IsEmpty reports whether nothing has been entered.
func (e Entry) IsEmpty() bool { return e.Result == tree.Result{} && len(e.Extra) == 0 }

// Enter returns the round with a run for each entry that has a result. Each is later than the test's other runs.
// It is for results from the window, and for those that come with an imported suite or a document of format 1.
func Enter(doc *tree.Document, index *tree.Index, round tree.Round, entries []Entry) tree.Round {
	adder := NewAdder(round)
	comparer := NewComparer(doc, index)
	for _, entry := range entries {
		if entry.IsEmpty() {
			continue
		}
		run := &tree.Run{
			Test:    entry.Test.ID,
			Result:  entry.Result,
			Extra:   entry.Extra,
			Version: comparer.Version(entry.Test, entry.Former),
			After:   IDsOf(adder.RunsOf(entry.Test.ID)),
		}
		for attempt := 0; run.ID == "" || round.WasDeleted(run.ID); attempt++ {
			run.ID = NewID(round.RoundID, run, run.Test.String(), strconv.Itoa(attempt))
		}
		adder.Add(run)
	}
	return adder.Round()
}

// IDsOf returns the IDs of runs in ascending order.
func IDsOf(runs []*tree.Run) []tree.RunID {
	var ids []tree.RunID
	for _, run := range runs {
		ids = append(ids, run.ID)
	}
	slices.Sort(ids)
	return ids
}
