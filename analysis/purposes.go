package analysis

import (
	"cmp"
	"context"
	"math/bits"
	"slices"
	"strings"

	"espalier/engine/cover"
	"espalier/engine/space"
	"espalier/internal/wording"
	"espalier/tree"
)

// Purpose is which combinations a test is there for. The zero value is a purpose that is not known.
type Purpose struct {
	// First has the most important of those that no earlier test covers, and Only of those that no other test does.
	First, Only []Combination
	// FirstCount and OnlyCount say how many there are in all. The first includes the second.
	FirstCount, OnlyCount int
	IsKnown               bool
}

// String is one line such as "Only test for A = 1, B = 2. First test for 8 others".
func (p Purpose) String() string {
	switch {
	case !p.IsKnown:
		return ""
	case p.FirstCount == 0:
		return "Covers nothing new"
	case p.OnlyCount == 0:
		return "First test for " + listSome(p.First, p.FirstCount)
	case p.OnlyCount == p.FirstCount:
		return "Only test for " + listSome(p.Only, p.OnlyCount)
	default:
		others := wording.Count(p.FirstCount-p.OnlyCount, "other")
		return "Only test for " + listSome(p.Only, p.OnlyCount) + ". First test for " + others
	}
}

func listSome(combinations []Combination, count int) string {
	const named = 3 // more would not fit a cell
	var texts []string
	for _, combination := range combinations[:min(named, len(combinations))] {
		texts = append(texts, combination.Text)
	}
	if more := count - len(texts); more > 0 {
		texts = append(texts, "and "+wording.Number(more)+" more")
	}
	return strings.Join(texts, "; ")
}

// Purposes returns the purpose of each test, in the order of the suite. Each names at most so many combinations.
func (s CheckedSuite) Purposes(ctx context.Context, most int) ([]Purpose, error) {
	const bytesPerTuple = 4
	size := s.Targets.Size()
	const what = "finding what each test is there for"
	if err := s.Targets.Space.Reserve(bytesPerTuple*float64(size), what, "lower the strength"); err != nil {
		return nil, err
	}
	purposes := make([]Purpose, len(s.Rows))
	firstTest := make([]int32, size)
	forward := newFreshTargets(s.Targets)
	for at := 0; at < len(s.Rows) && ctx.Err() == nil; at++ {
		fresh := forward.add(s.Rows[at])
		for _, number := range fresh {
			firstTest[number] = int32(at)
		}
		purposes[at] = Purpose{IsKnown: true, FirstCount: len(fresh), First: s.named(fresh, most)}
	}
	backward := newFreshTargets(s.Targets) // a target's only test is both its first and its last
	for at := len(s.Rows) - 1; at >= 0 && ctx.Err() == nil; at-- {
		isOthers := func(number space.Tuple) bool { return firstTest[number] != int32(at) }
		only := slices.DeleteFunc(backward.add(s.Rows[at]), isOthers)
		purposes[at].OnlyCount = len(only)
		purposes[at].Only = s.named(only, most)
	}
	return purposes, ctx.Err()
}

// PurposesByTest is like Purposes, for looking up tests by their IDs.
func (s CheckedSuite) PurposesByTest(ctx context.Context, most int) (map[tree.TestID]Purpose, error) {
	purposes, err := s.Purposes(ctx, most)
	byTest := make(map[tree.TestID]Purpose, len(purposes))
	for at, purpose := range purposes {
		byTest[s.Tests[at].ID] = purpose
	}
	return byTest, err
}

// named returns the most important of some targets, in words.
func (s CheckedSuite) named(numbers []space.Tuple, most int) []Combination {
	targets := s.Targets
	byWeight := func(a, b space.Tuple) int {
		return cmp.Or(cmp.Compare(targets.Weight(b), targets.Weight(a)), cmp.Compare(a, b))
	}
	var best []space.Tuple
	for _, number := range numbers {
		if len(best) < most || most > 0 && byWeight(number, best[most-1]) < 0 {
			best = insertAmongBest(best, number, most, byWeight)
		}
	}
	var combinations []Combination
	for _, number := range best {
		c := combinationOf(targets.Space, targets.Tuple(number))
		c.Share = shareOf(targets, number)
		combinations = append(combinations, c)
	}
	return combinations
}

// freshTargets tells which targets each row of a series is the first to cover.
type freshTargets struct {
	counter *cover.Counter
	wasOpen []uint64
	fresh   []space.Tuple
}

func newFreshTargets(targets *space.Targets) *freshTargets {
	counter := cover.NewCounter(targets)
	return &freshTargets{counter: counter, wasOpen: slices.Clone(counter.Open)}
}

// add covers the targets of a row. Its result is valid until the next call.
func (f *freshTargets) add(row space.Row) []space.Tuple {
	f.fresh = f.fresh[:0]
	if f.counter.Done() || f.counter.Add(row).Count == 0 {
		return nil
	}
	for i, open := range f.counter.Open {
		for word := f.wasOpen[i] &^ open; word != 0; word &= word - 1 {
			f.fresh = append(f.fresh, 64*i+bits.TrailingZeros64(word))
		}
		f.wasOpen[i] = open
	}
	return f.fresh
}
