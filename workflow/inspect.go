package workflow

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"espalier/analysis"
	"espalier/engine/cover"
	"espalier/engine/space"
	"espalier/internal/bitset"
	"espalier/tree"
)

// Inspection is a suite as the editor shows it. It does not change, so goroutines may share it.
type Inspection struct {
	Coverage analysis.Coverage
	Progress analysis.Progress
	// Violations says why each invalid test is; Unfinished has the others that lack a class.
	Violations map[tree.TestID]string
	Unfinished map[tree.TestID]bool
	// LowerBound is a number of tests that no complete suite can do without.
	LowerBound int

	judged judgedSuite
}

// Inspect judges and measures a suite, which may be empty.
func (j Job) Inspect(ctx context.Context, doc *tree.Document, suite tree.Suite, terms Terms) (*Inspection, error) {
	judged, err := j.judge(ctx, doc, suite, terms)
	if err != nil {
		return nil, err
	}
	in := &Inspection{Violations: judged.faults, Unfinished: judged.unfinished, LowerBound: judged.targets.LowerBound(), judged: judged}
	in.Coverage, err = j.coverage(ctx, judged.targets, judged.rows)
	if err == nil {
		in.Progress, err = j.progress(ctx, judged, in.Coverage)
	}
	return in, err
}

func (in *Inspection) counterAfter(ctx context.Context, targets *space.Targets, tests int) *cover.Counter {
	return covering(ctx, targets, in.judged.rows[:min(tests, len(in.judged.rows))])
}

func covering(ctx context.Context, targets *space.Targets, rows []space.Row) *cover.Counter {
	counter := cover.NewCounter(targets)
	for i := 0; i < len(rows) && !counter.Done() && ctx.Err() == nil; i++ {
		counter.Add(rows[i])
	}
	return counter
}

// AddedBy returns the heaviest combinations that the test at a place is the first to cover.
func (in *Inspection) AddedBy(ctx context.Context, at, most int) ([]analysis.Combination, error) {
	counter := in.counterAfter(ctx, in.judged.targets, at)
	added := slices.Clone(counter.Open)
	counter.Add(in.judged.rows[at])
	for i := range added {
		added[i] &^= counter.Open[i]
	}
	return in.heaviest(added, most), ctx.Err()
}

func (in *Inspection) heaviest(tuples bitset.Set, most int) []analysis.Combination {
	targets := in.judged.targets
	var best []space.Tuple
	for number := range tuples.Range(0, targets.Size()) {
		if len(best) < most || targets.Weight(number) > targets.Weight(best[most-1]) {
			at, _ := slices.BinarySearchFunc(best, number, func(a, b space.Tuple) int {
				return cmp.Or(cmp.Compare(targets.Weight(b), targets.Weight(a)), cmp.Compare(a, b))
			})
			best = slices.Insert(best, at, number)[:min(len(best)+1, most)]
		}
	}
	var combinations []analysis.Combination
	for _, number := range best {
		c := combinationOf(targets.Space, targets.Tuple(number))
		c.Share = float64(targets.Weight(number)) / float64(targets.Total)
		combinations = append(combinations, c)
	}
	return combinations
}

func combinationOf(s *space.Space, leaves []space.Value) analysis.Combination {
	var c analysis.Combination
	for _, leaf := range leaves {
		c.Classes = append(c.Classes, s.Class(leaf))
	}
	c.Classes = s.Index().InTreeOrder(c.Classes)
	var names []string
	for _, class := range c.Classes {
		names = append(names, s.Index().Describe(class))
	}
	c.Text = strings.Join(names, ", ")
	return c
}

// Standing is what the first tests of a suite leave uncovered.
type Standing struct {
	Tests int
	// Gaps lists the heaviest uncovered combinations.
	Gaps []analysis.Combination

	// Index is of the tree that was inspected, and Leaves its leaves, classification by classification.
	Index  *tree.Index
	Leaves []*tree.Node
	values []space.Value // of Leaves
	pairs  *cover.Counter
}

// After returns the standing after so many tests, with at most so many gaps.
func (in *Inspection) After(ctx context.Context, tests, gaps int) (*Standing, error) {
	s := in.judged.targets.Space
	st := &Standing{Tests: tests, Index: s.Index(), pairs: in.counterAfter(ctx, in.judged.targets, tests)}
	st.Gaps = in.heaviest(st.pairs.Open, gaps)
	if in.judged.targets.Strength != 2 {
		pairs, err := s.PlainTargets(ctx, 2)
		if err != nil {
			return nil, err
		}
		st.pairs = in.counterAfter(ctx, pairs, tests)
	}
	valueOf := leafValues(s)
	for _, classification := range s.Index().Classifications() {
		for _, class := range classification.Children {
			if value, isLeaf := valueOf[class.ID]; isLeaf {
				st.Leaves = append(st.Leaves, class)
				st.values = append(st.values, value)
			}
		}
	}
	return st, ctx.Err()
}

func leafValues(s *space.Space) map[tree.NodeID]space.Value {
	values := map[tree.NodeID]space.Value{}
	for leaf := space.Value(0); s.IsLeaf(leaf); leaf++ {
		values[s.Class(leaf)] = leaf
	}
	return values
}

// PairState is how two leaves stand to each other.
type PairState uint8

// The states of a pair.
const (
	// Excluded pairs are in no valid test, because of the tree or its rules.
	Excluded PairState = iota
	Uncovered
	Covered
)

// Pair returns the state of two leaves, given by their places in Leaves.
func (st *Standing) Pair(a, b int) PairState {
	targets := st.pairs.Targets
	first := min(st.values[a], st.values[b])
	second := max(st.values[a], st.values[b])
	if targets.Space.ColumnOf(first) == targets.Space.ColumnOf(second) {
		return Excluded
	}
	switch number := targets.Layers[0].Number([]space.Value{first, second}); {
	case !targets.Wanted.Has(number):
		return Excluded
	case st.pairs.Open.Has(number):
		return Uncovered
	default:
		return Covered
	}
}

func (j Job) progress(ctx context.Context, judged judgedSuite, planned analysis.Coverage) (analysis.Progress, error) {
	p := analysis.Progress{Counts: analysis.Counts{}, Planned: planned.WeightCoverage(planned.Tests()), Ahead: planned}
	for _, test := range judged.tests {
		p.Counts[test.Result.Status]++
	}
	if !p.Counts.HasResults() {
		return p, nil
	}
	passed, err := j.coverage(ctx, judged.targets, judged.rowsWith(tree.Passed))
	if err != nil {
		return p, err
	}
	p.Ahead, err = j.coverage(ctx, judged.targets, append(judged.rowsWith(tree.Passed, tree.Failed), judged.rowsWith(tree.NotRun)...))
	if err != nil {
		return p, err
	}
	p.Passed = passed.WeightCoverage(passed.Tests())
	p.Executed = p.Ahead.WeightCoverage(p.Counts.Executed())
	return p, nil
}
