package analysis

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strconv"

	"espalier/engine/measure"
	"espalier/engine/space"
	"espalier/generator"
	"espalier/internal/bitset"
	"espalier/internal/wording"
	"espalier/tree"
	"espalier/tree/runs"
)

// Suspect is a combination, or a change of class in a sequence, that is in failed tests, and in no test that passed
// without having failed. Of a sequence that failed at a state, that state has failed and the earlier ones have passed.
type Suspect struct {
	Combination
	Failed []tree.TestID
	// IsChange says that the first of its two classes changes to the second.
	IsChange bool
}

// SuspectList is what the results of a suite say about the causes of its failures.
type SuspectList struct {
	// Suspects has the most likely of the Count suspects.
	// A combination is left out if a part of it is a suspect already.
	Suspects []Suspect
	Count    int
	// Unexplained lists the failed tests that hold no suspect.
	Unexplained []tree.TestID

	leaves [][]space.Value // of the Suspects that are combinations
	// changes is how many of Count are changes. states has those that the runs of a failed sequence name, from 0.
	changes int
	states  map[tree.TestID][]int
	ids     tree.OwnIDs
}

// Heading says how many suspects there are.
func (s SuspectList) Heading() string {
	switch {
	case s.changes == 0 && len(s.states) == 0:
		return wording.Count(s.Count, "combination") + " seen only in failed tests"
	case s.changes == s.Count:
		return wording.Count(s.Count, "transition") + " seen only in failed states"
	default:
		return wording.Count(s.Count, "suspect") + " seen only in failed states"
	}
}

// FailedIn names the failed tests that hold a suspect, as "T2, T5 at state 4".
func (s SuspectList) FailedIn(suspect Suspect) string {
	names := s.ids.OfAll(suspect.Failed)
	for i, id := range suspect.Failed {
		if states := s.states[id]; len(states) == 1 {
			names[i] += " at state " + strconv.Itoa(states[0]+1)
		}
	}
	return ListIDs(names)
}

// Note tells of the failures that no suspect explains, or is empty.
func (s SuspectList) Note() string {
	if len(s.Unexplained) == 0 {
		return ""
	}
	return "No combination explains the failure of " + ListIDs(s.ids.OfAll(s.Unexplained)) +
		"; the cause is a larger combination, or is not in the tree"
}

// HasFailures reports whether a test has failed in this round, even if it passed a retest.
func (s CheckedSuite) HasFailures() bool {
	return slices.ContainsFunc(s.Tests, func(test runs.Test) bool { return test.HasFailed })
}

// Suspects looks among the combinations up to the suite's strength,
// and among larger ones while a failure is unexplained.
func (in *Inspection) Suspects(ctx context.Context) (SuspectList, error) {
	if !in.HasFailures() {
		return SuspectList{}, nil
	}
	all := in.evidence()
	search := newSuspectSearch(in.CheckedSuite, all)
	search.addChanges(in.Goal, in.suspectChanges(all))
	for size := 1; size <= in.overallStrength() || search.wantsLarger(size); size++ {
		targets, err := in.targetsOfSize(ctx, size)
		if err != nil {
			return SuspectList{}, err
		}
		search.lookAmong(ctx, targets)
		if ctx.Err() != nil {
			return SuspectList{}, ctx.Err()
		}
	}
	return search.list(in.ids), nil
}

func (in *Inspection) targetsOfSize(ctx context.Context, size int) (*space.Targets, error) {
	if size == in.Targets.Strength {
		return in.Targets, ctx.Err()
	}
	targets, err := in.Targets.Space.LooseTargets(ctx, size, in.Targets.Model)
	return targets, cmp.Or(err, ctx.Err())
}

// candidate is a suspect that may get into the list.
type candidate struct {
	leaves   []space.Value
	failures int
	share    float64
	// change is set in place of leaves.
	change Suspect
}

// simplicity ranks a change between single classes and pairs.
func (c candidate) simplicity() float64 {
	if c.change.IsChange {
		return 1.5
	}
	return float64(len(c.leaves))
}

// compareCandidates puts first what explains more failures, then what is simpler, then what weighs more.
func compareCandidates(a, b candidate) int {
	return cmp.Or(
		b.failures-a.failures,
		cmp.Compare(a.simplicity(), b.simplicity()),
		cmp.Compare(b.share, a.share),
		slices.Compare(a.leaves, b.leaves),
		slices.Compare(a.change.Classes, b.change.Classes),
	)
}

// suspectSearch looks for suspects of one size after another.
type suspectSearch struct {
	space  *space.Space
	passed []measure.Trace
	// failed has the rows that may have failed, and ids their tests. The rows of one test are next to each other.
	failed []space.Row
	ids    []tree.TestID
	states map[tree.TestID][]int
	// byChange has the tests that a change explains.
	byChange map[tree.TestID]bool
	// holding has the failed rows with each leaf, and masked those with bad input.
	holding           []bitset.Set
	masked, explained bitset.Set

	// smaller has all suspects of the size before, by their numbers in smallerLayer.
	smaller        bitset.Set
	smallerLayer   *space.Layer
	best           []candidate
	count, changes int
}

func newSuspectSearch(suite CheckedSuite, all []evidence) *suspectSearch {
	s := suite.Targets.Space
	q := &suspectSearch{space: s, holding: make([]bitset.Set, s.ValueCount())}
	q.states = map[tree.TestID][]int{}
	q.byChange = map[tree.TestID]bool{}
	for _, e := range all {
		trace, id := suite.Traces[e.place], suite.Tests[e.place].ID
		q.passed = append(q.passed, trace.UpTo(e.passed))
		for _, at := range e.suspect {
			q.failed = append(q.failed, trace.Rows[at])
			q.ids = append(q.ids, id)
		}
		if e.isNamed {
			q.states[id] = e.suspect
		}
	}
	for v := range q.holding {
		q.holding[v] = bitset.New(len(q.failed))
	}
	q.masked = bitset.New(len(q.failed))
	q.explained = bitset.New(len(q.failed))
	for r, row := range q.failed {
		for _, v := range row {
			if s.IsLeaf(v) {
				q.holding[v].Add(r)
			}
		}
		if s.BadInput(row) != 0 {
			q.masked.Add(r)
		}
	}
	return q
}

func (q *suspectSearch) addChanges(g Goal, failed map[tree.Transition][]tree.TestID) {
	for change, tests := range failed {
		suspect := Suspect{Combination: g.describeChange(change), Failed: tests, IsChange: true}
		next := candidate{failures: len(tests), share: suspect.Share, change: suspect}
		q.best = insertAmongBest(q.best, next, generator.MaxSuspects, compareCandidates)
		for _, id := range tests {
			q.byChange[id] = true
		}
	}
	q.changes = len(failed)
}

// testsOf appends the tests that some failed rows belong to.
func (q *suspectSearch) testsOf(rows bitset.Set, tests []tree.TestID) []tree.TestID {
	for r := range rows.Range(0, len(q.failed)) {
		tests = append(tests, q.ids[r])
	}
	return slices.Compact(tests)
}

// unexplained lists the failed tests that hold no suspect yet.
func (q *suspectSearch) unexplained() []tree.TestID {
	isExplained := maps.Clone(q.byChange)
	for _, id := range q.testsOf(q.explained, nil) {
		isExplained[id] = true
	}
	var tests []tree.TestID
	for _, id := range q.ids {
		if !isExplained[id] {
			tests = append(tests, id)
		}
	}
	return slices.Compact(tests)
}

// failedWith writes the failed rows that cover some leaves into rows.
func (q *suspectSearch) failedWith(leaves []space.Value, rows bitset.Set) {
	hasBadInput := q.space.BadInput(leaves) != 0
	for w := range rows {
		rows[w] = ^q.masked[w]
		if hasBadInput {
			rows[w] = ^uint64(0)
		}
		for _, leaf := range leaves {
			rows[w] &= q.holding[leaf][w]
		}
	}
}

func (q *suspectSearch) hasSuspectPart(leaves []space.Value) bool {
	if q.smaller == nil {
		return false
	}
	var buffer [tree.MaxStrength]space.Value
	for i := range leaves {
		part := append(append(buffer[:0], leaves[:i]...), leaves[i+1:]...)
		// Bad input masks a part without it.
		if q.smaller.Has(q.smallerLayer.Number(part)) && q.space.BadInput(part) == q.space.BadInput(leaves) {
			return true
		}
	}
	return false
}

func (q *suspectSearch) lookAmong(ctx context.Context, targets *space.Targets) {
	found := openAfter(ctx, targets, q.passed)
	for w, inNoFailure := range openAfter(ctx, targets, measure.OfRows(q.failed)) {
		found[w] &^= inNoFailure
	}
	layer, weighted := targets.Layers[0], measure.OfCombinations(targets)
	var tests []tree.TestID
	rows := bitset.New(len(q.failed))
	for number := range found.Range(layer.Start, layer.End) {
		if ctx.Err() != nil {
			return
		}
		leaves := layer.Tuple(number)
		if q.hasSuspectPart(leaves) {
			continue
		}
		q.failedWith(leaves, rows)
		tests = q.testsOf(rows, tests[:0])
		next := candidate{leaves: leaves, failures: len(tests), share: shareOf(weighted, number)}
		for w := range rows {
			q.explained[w] |= rows[w]
		}
		q.count++
		q.best = insertAmongBest(q.best, next, generator.MaxSuspects, compareCandidates)
	}
	q.smaller, q.smallerLayer = found, layer
}

// wantsLarger reports whether some failure has no suspect yet, and the combinations of a size are few enough.
func (q *suspectSearch) wantsLarger(size int) bool {
	const mostTuples = 5e6 // the search runs after each edit, so it has to be quick
	tuples := space.Binomial(len(q.smallerLayer.Leaves), size)
	return len(q.unexplained()) > 0 && tuples <= mostTuples && size <= min(q.space.Width(), tree.MaxStrength)
}

func (q *suspectSearch) list(ids tree.OwnIDs) SuspectList {
	list := SuspectList{
		Count: q.count + q.changes, Unexplained: q.unexplained(), changes: q.changes, states: q.states, ids: ids,
	}
	rows := bitset.New(len(q.failed))
	for _, found := range q.best {
		if found.change.IsChange {
			list.Suspects = append(list.Suspects, found.change)
			continue
		}
		suspect := Suspect{Combination: combinationOf(q.space, found.leaves)}
		suspect.Share = found.share
		q.failedWith(found.leaves, rows)
		suspect.Failed = q.testsOf(rows, nil)
		list.Suspects = append(list.Suspects, suspect)
		list.leaves = append(list.leaves, found.leaves)
	}
	return list
}
