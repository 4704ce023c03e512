package analysis

import (
	"cmp"
	"context"
	"math/bits"
	"slices"

	"espalier/engine/space"
	"espalier/generator"
	"espalier/internal/bitset"
	"espalier/internal/wording"
	"espalier/tree"
	"espalier/tree/runs"
)

// Suspect is a combination that is in failed tests, and in no test that passed without having failed.
type Suspect struct {
	Combination
	Failed []tree.TestID
}

// SuspectList is what the results of a suite say about the causes of its failures.
type SuspectList struct {
	// Suspects has the most likely of the Count suspects.
	// A combination is left out if a part of it is a suspect already.
	Suspects []Suspect
	Count    int
	// Unexplained lists the failed tests that hold no suspect.
	Unexplained []tree.TestID

	leaves [][]space.Value // of Suspects
	ids    tree.OwnIDs
}

// Heading says how many suspects there are.
func (s SuspectList) Heading() string {
	return wording.Count(s.Count, "combination") + " seen only in failed tests"
}

// FailedIn names the failed tests that hold a suspect.
func (s SuspectList) FailedIn(suspect Suspect) string {
	return ListIDs(s.ids.OfAll(suspect.Failed))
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
	search := newSuspectSearch(in.CheckedSuite)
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
}

// compareCandidates puts first what explains more failures, then what is simpler, then what weighs more.
func compareCandidates(a, b candidate) int {
	return cmp.Or(
		b.failures-a.failures,
		len(a.leaves)-len(b.leaves),
		cmp.Compare(b.share, a.share),
		slices.Compare(a.leaves, b.leaves),
	)
}

// suspectSearch looks for suspects of one size after another.
type suspectSearch struct {
	space          *space.Space
	passed, failed []space.Row
	ids            []tree.TestID // of failed
	// holding has the failed rows with each leaf, and masked those with bad input.
	holding           []bitset.Set
	masked, explained bitset.Set

	// smaller has all suspects of the size before, by their numbers in smallerLayer.
	smaller      bitset.Set
	smallerLayer *space.Layer
	best         []candidate
	count        int
}

func newSuspectSearch(suite CheckedSuite) *suspectSearch {
	s := suite.Targets.Space
	q := &suspectSearch{space: s, holding: make([]bitset.Set, s.ValueCount())}
	for i, test := range suite.Tests {
		// A pass on retest clears no suspect, as the defect may have been fixed in between.
		if test.Result.Status == tree.Passed && !test.HasFailed {
			q.passed = append(q.passed, suite.Rows[i])
		} else if test.HasFailed && !suite.IsInvalid(test.ID) {
			q.failed = append(q.failed, suite.Rows[i])
			q.ids = append(q.ids, test.ID)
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

// failedWith writes the failed rows that cover some leaves into rows.
func (q *suspectSearch) failedWith(leaves []space.Value, rows bitset.Set) (count int) {
	hasBadInput := q.space.BadInput(leaves) != 0
	for w := range rows {
		rows[w] = ^q.masked[w]
		if hasBadInput {
			rows[w] = ^uint64(0)
		}
		for _, leaf := range leaves {
			rows[w] &= q.holding[leaf][w]
		}
		count += bits.OnesCount64(rows[w])
	}
	return count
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
	found := counterOf(ctx, targets, q.passed).Open
	for w, inNoFailure := range counterOf(ctx, targets, q.failed).Open {
		found[w] &^= inNoFailure
	}
	layer := targets.Layers[0]
	rows := bitset.New(len(q.failed))
	for number := range found.Range(layer.Start, layer.End) {
		if ctx.Err() != nil {
			return
		}
		leaves := layer.Tuple(number)
		if q.hasSuspectPart(leaves) {
			continue
		}
		next := candidate{leaves, q.failedWith(leaves, rows), shareOf(targets, number)}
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
	isExplained := q.explained.Count(0, len(q.failed)) == len(q.failed)
	return !isExplained && tuples <= mostTuples && size <= min(q.space.Width(), tree.MaxStrength)
}

func (q *suspectSearch) list(ids tree.OwnIDs) SuspectList {
	list := SuspectList{Count: q.count, ids: ids}
	rows := bitset.New(len(q.failed))
	for _, found := range q.best {
		suspect := Suspect{Combination: combinationOf(q.space, found.leaves)}
		suspect.Share = found.share
		q.failedWith(found.leaves, rows)
		for r := range rows.Range(0, len(q.failed)) {
			suspect.Failed = append(suspect.Failed, q.ids[r])
		}
		list.Suspects = append(list.Suspects, suspect)
		list.leaves = append(list.leaves, found.leaves)
	}
	for r, id := range q.ids {
		if !q.explained.Has(r) {
			list.Unexplained = append(list.Unexplained, id)
		}
	}
	return list
}
