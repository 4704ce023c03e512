package analysis

import (
	"context"
	"math/bits"
	"slices"
	"strings"

	"espalier/engine/measure"
	"espalier/internal/wording"
	"espalier/tree"
)

// Purpose is which combinations or transitions a test is there for. The zero value is a purpose that is not known.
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
	targets := s.Counted()
	size := targets.Size()
	const what = "finding what each test is there for"
	if err := s.Targets.Space.Reserve(bytesPerTuple*float64(size), what, "lower the strength"); err != nil {
		return nil, err
	}
	purposes := make([]Purpose, len(s.Traces))
	firstTest := make([]int32, size)
	forward := newFreshTargets(targets)
	for at := 0; at < len(s.Traces) && ctx.Err() == nil; at++ {
		fresh := forward.add(s.Traces[at])
		for _, number := range fresh {
			firstTest[number] = int32(at)
		}
		first := mostImportant(targets, slices.Values(fresh), most)
		purposes[at] = Purpose{IsKnown: true, FirstCount: len(fresh), First: first}
	}
	backward := newFreshTargets(targets) // a target's only test is both its first and its last
	for at := len(s.Traces) - 1; at >= 0 && ctx.Err() == nil; at-- {
		isOthers := func(number measure.Number) bool { return firstTest[number] != int32(at) }
		only := slices.DeleteFunc(backward.add(s.Traces[at]), isOthers)
		purposes[at].OnlyCount = len(only)
		purposes[at].Only = mostImportant(targets, slices.Values(only), most)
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

// freshTargets tells which targets each test of a series is the first to cover.
type freshTargets struct {
	counter measure.Counter
	wasOpen []uint64
	fresh   []measure.Number
}

func newFreshTargets(targets measure.Targets) *freshTargets {
	counter := targets.NewCounter()
	return &freshTargets{counter: counter, wasOpen: slices.Clone(counter.Open())}
}

// add covers the targets of a test. Its result is valid until the next call.
func (f *freshTargets) add(trace measure.Trace) []measure.Number {
	f.fresh = f.fresh[:0]
	if f.counter.Done() || f.counter.Add(trace).Count == 0 {
		return nil
	}
	for i, open := range f.counter.Open() {
		for word := f.wasOpen[i] &^ open; word != 0; word &= word - 1 {
			f.fresh = append(f.fresh, 64*i+bits.TrailingZeros64(word))
		}
		f.wasOpen[i] = open
	}
	return f.fresh
}
