package workflow

import (
	"cmp"
	"context"
	"math/bits"
	"slices"

	"espalier/analysis"
	"espalier/engine/space"
	"espalier/generator"
	"espalier/internal/bitset"
	"espalier/internal/wording"
	"espalier/tree"
)

// Suspicion is what the results of a suite say about the causes of its failures.
type Suspicion struct {
	// Suspects has the likeliest of the Count combinations that are in failed tests and in no
	// passed one. A combination is left out if a part of it is a suspect already.
	Suspects []analysis.Suspect
	Count    int
	// Unexplained lists the failed tests that hold no suspect.
	Unexplained []tree.TestID

	leaves [][]space.Value // of Suspects
	ids    tree.OwnIDs
}

// Heading says how many suspects there are.
func (s Suspicion) Heading() string {
	return wording.Count(s.Count, "combination") + " seen only in failed tests"
}

// FailedIn names the failed tests that hold a suspect.
func (s Suspicion) FailedIn(suspect analysis.Suspect) string {
	return analysis.ListIDs(s.ids.OfAll(suspect.Failed))
}

// Remark tells of the failures that no suspect explains, or is empty.
func (s Suspicion) Remark() string {
	if len(s.Unexplained) == 0 {
		return ""
	}
	return "No combination explains the failure of " + analysis.ListIDs(s.ids.OfAll(s.Unexplained)) + "; the cause is a larger one, or lies outside the tree"
}

// suspect is a candidate for the list.
type suspect struct {
	leaves   []space.Value
	failures int
	share    float64
}

// compareSuspects puts first what explains more failures, then what is simpler, then what weighs more.
func compareSuspects(a, b suspect) int {
	return cmp.Or(b.failures-a.failures, len(a.leaves)-len(b.leaves), cmp.Compare(b.share, a.share), slices.Compare(a.leaves, b.leaves))
}

// inquiry looks for suspects of one size after another.
type inquiry struct {
	space          *space.Space
	passed, failed []space.Row
	ids            []tree.TestID // of failed
	// holding has the failed rows with each leaf, and masked those with an invalid class.
	holding           []bitset.Set
	masked, explained bitset.Set

	// smaller has all suspects of the size before, by their numbers in smallerLayer.
	smaller      bitset.Set
	smallerLayer *space.Layer
	best         []suspect
	count        int
}

func newInquiry(judged judgedSuite) *inquiry {
	s := judged.targets.Space
	q := &inquiry{space: s, passed: judged.rowsWith(tree.Passed), holding: make([]bitset.Set, s.ValueCount())}
	for i, test := range judged.tests {
		if test.Result.Status == tree.Failed && judged.faults[test.ID] == "" {
			q.failed = append(q.failed, judged.rows[i])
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
func (q *inquiry) failedWith(leaves []space.Value, rows bitset.Set) (count int) {
	isClean := q.space.BadInput(leaves) == 0
	for w := range rows {
		rows[w] = ^uint64(0)
		if isClean {
			rows[w] = ^q.masked[w]
		}
		for _, leaf := range leaves {
			rows[w] &= q.holding[leaf][w]
		}
		count += bits.OnesCount64(rows[w])
	}
	return count
}

func (q *inquiry) hasSuspectPart(leaves []space.Value) bool {
	var buffer [tree.MaxStrength]space.Value
	for i := 0; q.smaller != nil && i < len(leaves); i++ {
		part := append(append(buffer[:0], leaves[:i]...), leaves[i+1:]...)
		if q.smaller.Has(q.smallerLayer.Number(part)) && q.space.BadInput(part) == q.space.BadInput(leaves) { // an invalid class masks a part without it
			return true
		}
	}
	return false
}

func (q *inquiry) search(ctx context.Context, targets *space.Targets) {
	found := covering(ctx, targets, q.passed).Open
	layer := targets.Layers[0]
	for w, unfailed := range covering(ctx, targets, q.failed).Open {
		found[w] &^= unfailed
	}
	rows := bitset.New(len(q.failed))
	for number := range found.Range(layer.Start, layer.End) {
		if ctx.Err() != nil {
			return
		}
		candidate := suspect{leaves: layer.Tuple(number), share: float64(targets.Weight(number)) / float64(targets.Total)}
		if q.hasSuspectPart(candidate.leaves) {
			continue
		}
		candidate.failures = q.failedWith(candidate.leaves, rows)
		q.count++
		for w := range rows {
			q.explained[w] |= rows[w]
		}
		if at, _ := slices.BinarySearchFunc(q.best, candidate, compareSuspects); at < generator.MostApart {
			q.best = slices.Insert(q.best, at, candidate)[:min(len(q.best)+1, generator.MostApart)]
		}
	}
	q.smaller, q.smallerLayer = found, layer
}

// wantsLarger reports whether some failure has no suspect yet, and combinations of a size are few enough to look among.
func (q *inquiry) wantsLarger(size int) bool {
	const mostTuples = 5e6
	tuples := 1.0
	for k := range size {
		tuples *= float64(len(q.smallerLayer.Leaves)) / float64(k+1)
	}
	return q.explained.Count(0, len(q.failed)) < len(q.failed) && tuples <= mostTuples && size <= min(q.space.Width(), tree.MaxStrength)
}

// Suspects looks among the combinations up to the suite's strength, and among larger ones while a failure is unexplained.
func (in *Inspection) Suspects(ctx context.Context) (Suspicion, error) {
	if in.Progress.Counts[tree.Failed] == 0 {
		return Suspicion{}, nil
	}
	q := newInquiry(in.judged)
	own := in.judged.targets
	for size := 1; size <= own.Strength || q.wantsLarger(size); size++ {
		targets, err := own, ctx.Err()
		if size != own.Strength {
			targets, err = q.space.LooseTargets(ctx, size, own.Model)
		}
		err = cmp.Or(err, ctx.Err())
		if err != nil {
			return Suspicion{}, err
		}
		q.search(ctx, targets)
		if ctx.Err() != nil {
			return Suspicion{}, ctx.Err()
		}
	}
	found := Suspicion{Count: q.count, ids: in.judged.ids}
	rows := bitset.New(len(q.failed))
	for _, candidate := range q.best {
		listed := analysis.Suspect{Combination: combinationOf(q.space, candidate.leaves)}
		q.failedWith(candidate.leaves, rows)
		for r := range rows.Range(0, len(q.failed)) {
			listed.Failed = append(listed.Failed, q.ids[r])
		}
		listed.Share = candidate.share
		found.Suspects = append(found.Suspects, listed)
		found.leaves = append(found.leaves, candidate.leaves)
	}
	for r, id := range q.ids {
		if !q.explained.Has(r) {
			found.Unexplained = append(found.Unexplained, id)
		}
	}
	return found, nil
}
