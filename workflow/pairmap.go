package workflow

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/dustin/go-humanize"

	"espalier/analysis"
	"espalier/engine/cover"
	"espalier/engine/space"
	"espalier/internal/bitset"
	"espalier/internal/wording"
	"espalier/tree"
)

// mostBands is how many rows of a pair map can still be read.
const mostBands = 28

// band is a row and a column of a pair map: a leaf, or the leaves of a classification.
type band struct {
	name   string
	leaves []space.Value
}

// pairMap is of the classes of a small tree, and else of its classifications. It is empty if there are no pairs, or too many.
func (in *Inspection) pairMap(ctx context.Context) (analysis.PairMap, error) {
	s := in.judged.targets.Space
	if s.Width() < 2 {
		return analysis.PairMap{}, nil
	}
	tooMany := analysis.PairMap{Remark: fmt.Sprintf("The map of pairs is left out: %s pairs would take too long or too much memory.", humanize.Commaf(s.Tuples(2)))}
	if in.Coverage.Strength < 2 && isCostly(s, 2, len(in.judged.rows)) {
		return tooMany, nil
	}
	pairs, err := in.pairTargets(ctx)
	if errors.As(err, new(*space.MemoryError)) {
		return tooMany, nil
	} else if err != nil {
		return analysis.PairMap{}, err
	}
	openAfter := func(statuses ...tree.Status) bitset.Set {
		return covering(ctx, pairs, in.judged.rowsWith(statuses...)).Open
	}
	unexecuted := openAfter(tree.Passed, tree.Failed)
	unpassed := openAfter(tree.Passed)

	var m analysis.PairMap
	var bands []band
	bands, m.OfClasses = bandsOf(s)
	if len(bands) > mostBands {
		open, which := unexecuted, "with the most pairs in no executed test"
		if !in.Progress.Counts.HasResults() {
			tests, _ := in.Coverage.TestsToReach(0.9)
			open = in.counterAfter(ctx, pairs, tests).Open
			which = "with the most pairs that the first tests miss"
		}
		m.Remark = fmt.Sprintf("Shown are the %d of %s %s.", mostBands, wording.Count(len(bands), "classification"), which)
		bands = leastCovered(pairs, bands, open)
	}
	for row, b := range bands {
		m.Names = append(m.Names, b.name)
		m.Cells = append(m.Cells, make([]analysis.PairCell, row))
	}
	unplanned := in.timePairs(ctx, pairs, bands, m.Cells)
	for row, cells := range m.Cells {
		for column := range cells {
			count := func(among bitset.Set) int { return countPairs(pairs, bands[row], bands[column], among) }
			cell := &cells[column]
			possible := count(pairs.Wanted)
			cell.Possible = possible
			cell.Planned = possible - count(unplanned)
			cell.Executed = possible - count(unexecuted)
			cell.Passed = possible - count(unpassed)
		}
	}
	return m, ctx.Err()
}

func (in *Inspection) pairTargets(ctx context.Context) (*space.Targets, error) {
	if in.Coverage.Strength == 2 && !in.Coverage.Mixed {
		return in.judged.targets.Unweighted(), nil
	}
	return in.judged.targets.Space.PlainTargets(ctx, 2)
}

// bandsOf returns the leaves in the order of the tree if they are few, and else their classifications.
func bandsOf(s *space.Space) (bands []band, areLeaves bool) {
	valueOf, index := leafValues(s), s.Index()
	var leaves []band
	for _, classification := range index.Classifications() {
		whole := band{name: index.Path(classification.ID)}
		for _, class := range classification.Children {
			if value, isLeaf := valueOf[class.ID]; isLeaf {
				leaves = append(leaves, band{index.Describe(class.ID), []space.Value{value}})
				whole.leaves = append(whole.leaves, value)
			}
		}
		if len(whole.leaves) > 0 {
			bands = append(bands, whole)
		}
	}
	if len(leaves) <= mostBands {
		return leaves, true
	}
	return bands, false
}

// pairNumber is false for leaves that share a column, and so exclude each other.
func pairNumber(pairs *space.Targets, a, b space.Value) (space.Tuple, bool) {
	return pairs.Layers[0].Number([]space.Value{min(a, b), max(a, b)}), pairs.Space.ColumnOf(a) != pairs.Space.ColumnOf(b)
}

func countPairs(pairs *space.Targets, a, b band, among bitset.Set) (count int) {
	for _, first := range a.leaves {
		for _, second := range b.leaves {
			if number, ok := pairNumber(pairs, first, second); ok && among.Has(number) {
				count++
			}
		}
	}
	return count
}

// leastCovered picks the bands with the most open pairs, and keeps their order.
func leastCovered(pairs *space.Targets, bands []band, open bitset.Set) []band {
	gaps := make([]int, len(bands))
	places := make([]int, len(bands))
	for a := range bands {
		places[a] = a
		for b := range a {
			count := countPairs(pairs, bands[a], bands[b], open)
			gaps[a], gaps[b] = gaps[a]+count, gaps[b]+count
		}
	}
	slices.SortStableFunc(places, func(a, b int) int { return cmp.Compare(gaps[b], gaps[a]) })
	var picked []band
	for _, place := range slices.Sorted(slices.Values(places[:mostBands])) {
		picked = append(picked, bands[place])
	}
	return picked
}

// timePairs notes in each cell the last test that adds a pair to it, and returns the pairs that no test has.
func (in *Inspection) timePairs(ctx context.Context, pairs *space.Targets, bands []band, cells [][]analysis.PairCell) bitset.Set {
	bandOf := map[space.Value]int{}
	for place, b := range bands {
		for _, leaf := range b.leaves {
			bandOf[leaf] = place
		}
	}
	counter := cover.NewCounter(pairs)
	for i := 0; i < len(in.judged.rows) && !counter.Done() && ctx.Err() == nil; i++ {
		shown := slices.DeleteFunc(slices.Clone(in.judged.rows[i]), func(v space.Value) bool {
			_, isShown := bandOf[v]
			return !isShown
		})
		waiting := map[space.Tuple]*analysis.PairCell{}
		for at, a := range shown {
			for _, b := range shown[:at] {
				if number, _ := pairNumber(pairs, a, b); counter.Open.Has(number) {
					waiting[number] = &cells[max(bandOf[a], bandOf[b])][min(bandOf[a], bandOf[b])]
				}
			}
		}
		counter.Add(in.judged.rows[i])
		for number, cell := range waiting {
			if !counter.Open.Has(number) { // a test with an invalid class does not cover all its pairs
				cell.Tests = i + 1
			}
		}
	}
	return counter.Open
}
