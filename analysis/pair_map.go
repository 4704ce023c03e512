package analysis

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/dustin/go-humanize"

	"espalier/engine/cover"
	"espalier/engine/space"
	"espalier/internal/bitset"
	"espalier/internal/wording"
)

// PairMap says how well the pairs between any two classes, or any two classifications, are covered.
type PairMap struct {
	// Names has the classes, or the classifications.
	Names     []string
	OfClasses bool
	// Cells[a][b] is there for each b below a.
	Cells [][]PairCell
	// Note says which classifications were picked from too many, or is empty.
	Note string
}

// PairCell counts the pairs that a valid test can have, and those in the suite's tests.
type PairCell struct {
	Possible, Planned, Executed, Passed int
	// Tests is how many of the first tests cover all the planned ones.
	Tests int
}

// mostMapRows is how many rows of a pair map can still be read.
const mostMapRows = 28

// PairMap is of the classes of a small tree, and else of its classifications.
// It is empty if there are no pairs, or too many, and for a suite of sequences, which is not there for pairs.
func (in *Inspection) PairMap(ctx context.Context) (PairMap, error) {
	s := in.Targets.Space
	if s.Width() < 2 || in.Sequences != nil {
		return PairMap{}, nil
	}
	const leftOut = "The map of pairs is left out: %s pairs would take too long or too much memory."
	tooMany := PairMap{Note: fmt.Sprintf(leftOut, humanize.Commaf(s.Tuples(2)))}
	if in.Coverage.Strength < 2 && isCostly(s, 2, in.Coverage.States()) {
		return tooMany, nil
	}
	pairs, err := in.pairTargets(ctx)
	if errors.As(err, new(*space.MemoryError)) {
		return tooMany, nil
	} else if err != nil {
		return PairMap{}, err
	}
	unexecuted := openAfter(ctx, pairs, in.executedTraces())
	unpassed := openAfter(ctx, pairs, in.passedTraces())

	m, groups := in.emptyPairMap(ctx, pairs, unexecuted)
	unplanned := in.timePairs(ctx, pairs, groups, m.Cells)
	for row, cells := range m.Cells {
		for column := range cells {
			count := func(among bitset.Set) int { return countPairs(pairs, groups[row], groups[column], among) }
			cell := &cells[column]
			cell.Possible = count(pairs.Wanted)
			cell.Planned = cell.Possible - count(unplanned)
			cell.Executed = cell.Possible - count(unexecuted)
			cell.Passed = cell.Possible - count(unpassed)
		}
	}
	return m, ctx.Err()
}

// emptyPairMap picks the rows of the map, and returns the leaves that each stands for.
func (in *Inspection) emptyPairMap(ctx context.Context, pairs *space.Targets, open bitset.Set) (PairMap, []leafGroup) {
	var m PairMap
	groups := leavesByClassification(pairs.Space)
	if single := singleLeaves(pairs.Space, groups); len(single) <= mostMapRows {
		groups, m.OfClasses = single, true
	}
	if len(groups) > mostMapRows {
		which := "with the most pairs in no executed test"
		if !in.Progress.Counts.HasResults() {
			tests, _ := in.Coverage.TestsToReach(headlineLevel)
			open = openAfter(ctx, pairs, in.Traces[:min(tests, len(in.Traces))])
			which = "with the most pairs that the first tests miss"
		}
		all := wording.Count(len(groups), "classification")
		m.Note = fmt.Sprintf("The map shows the %d of %s %s.", mostMapRows, all, which)
		groups = leastCovered(pairs, groups, open)
	}
	for row, group := range groups {
		m.Names = append(m.Names, group.name)
		m.Cells = append(m.Cells, make([]PairCell, row))
	}
	return m, groups
}

func singleLeaves(s *space.Space, groups []leafGroup) []leafGroup {
	var single []leafGroup
	for _, group := range groups {
		for _, leaf := range group.leaves {
			single = append(single, leafGroup{s.Index().Describe(s.Class(leaf)), []space.Value{leaf}})
		}
	}
	return single
}

func (in *Inspection) pairTargets(ctx context.Context) (*space.Targets, error) {
	if in.isPlain(2) {
		return in.Targets.Unweighted(), nil
	}
	return in.Targets.Space.PlainTargets(ctx, 2)
}

func countPairs(pairs *space.Targets, a, b leafGroup, among bitset.Set) (count int) {
	for _, first := range a.leaves {
		for _, second := range b.leaves {
			if number, ok := pairNumber(pairs, first, second); ok && among.Has(number) {
				count++
			}
		}
	}
	return count
}

// leastCovered picks the groups with the most open pairs, and keeps their order.
func leastCovered(pairs *space.Targets, groups []leafGroup, open bitset.Set) []leafGroup {
	gaps := make([]int, len(groups))
	places := make([]int, len(groups))
	for a := range groups {
		places[a] = a
		for b := range a {
			count := countPairs(pairs, groups[a], groups[b], open)
			gaps[a] += count
			gaps[b] += count
		}
	}
	slices.SortStableFunc(places, func(a, b int) int { return cmp.Compare(gaps[b], gaps[a]) })
	var picked []leafGroup
	for _, place := range slices.Sorted(slices.Values(places[:mostMapRows])) {
		picked = append(picked, groups[place])
	}
	return picked
}

// timePairs notes in each cell the last test that adds a pair to it, and returns the pairs that no test has.
func (in *Inspection) timePairs(
	ctx context.Context, pairs *space.Targets, groups []leafGroup, cells [][]PairCell,
) bitset.Set {
	groupOf := map[space.Value]int{}
	for place, group := range groups {
		for _, leaf := range group.leaves {
			groupOf[leaf] = place
		}
	}
	counter := cover.NewCounter(pairs)
	add := func(row space.Row, rank int) {
		shown := slices.DeleteFunc(slices.Clone(row), func(v space.Value) bool {
			_, isShown := groupOf[v]
			return !isShown
		})
		waiting := map[space.Tuple]*PairCell{}
		for at, a := range shown {
			for _, b := range shown[:at] {
				if number, _ := pairNumber(pairs, a, b); counter.Open.Has(number) {
					waiting[number] = &cells[max(groupOf[a], groupOf[b])][min(groupOf[a], groupOf[b])]
				}
			}
		}
		counter.Add(row)
		for number, cell := range waiting {
			if !counter.Open.Has(number) { // a test with bad input does not cover all its pairs
				cell.Tests = rank
			}
		}
	}
	for i := 0; i < len(in.Traces) && !counter.Done() && ctx.Err() == nil; i++ {
		for _, row := range in.Traces[i].Rows {
			add(row, i+1)
		}
	}
	return counter.Open
}
