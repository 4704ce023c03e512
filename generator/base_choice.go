package generator

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"espalier/engine/cover"
	"espalier/engine/space"
	"espalier/generator/greedy"
	"espalier/tree"
)

// BaseChoice returns the most usual valid test, and then for each target the test that differs least from it.
// At strength 1, that varies one class at a time.
func BaseChoice(ctx context.Context, targets *space.Targets, options Options) ([]space.Row, error) {
	rows, _, err := meetGoal(ctx, targets, baseChoice, noCells, options)
	return rows, err
}

func baseChoice(ctx context.Context, targets *space.Targets, options Options) ([]space.Row, error) {
	s := targets.Space
	oracle := s.NewOracle(ctx)
	base := oracle.UsualRow()
	filler := oracle.NewFiller(base)
	varied := func(leaves []space.Value) space.Row {
		row := s.NewRow(leaves...)
		filler.Fill(row)
		return row
	}

	// 1. Start with the base, unless kept tests have done its work.
	var rows []space.Row
	counter := cover.NewCounter(targets)
	if counter.Add(base).Count > 0 || !targets.IsPart() {
		rows = append(rows, base)
	}

	// 2. Vary each class, even if the rules have forced it into the test of another.
	for _, leaf := range singleLeaves(counter) {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		row := varied(leaf)
		isSame := func(other space.Row) bool { return slices.Equal(other, row) }
		if counter.Add(row).Count > 0 || !slices.ContainsFunc(rows, isSame) {
			rows = append(rows, row)
		}
	}

	// 3. Do the same for the larger combinations that are left.
	rows, err := greedy.Grow(ctx, counter, rows, Options{Progress: options.Progress}, varied)
	return rows, cmp.Or(err, ctx.Err())
}

// singleLeaves lists the uncovered targets of one leaf: the heaviest first, and equal ones in the order of the tree.
func singleLeaves(counter *cover.Counter) [][]space.Value {
	targets := counter.Targets
	s := targets.Space
	numbers := map[tree.NodeID]space.Tuple{}
	for number := range counter.Open.Range(0, targets.Size()) {
		if tuple := targets.Tuple(number); len(tuple) == 1 {
			numbers[s.Class(tuple[0])] = number
		}
	}
	classes := s.Index().InTreeOrder(slices.Collect(maps.Keys(numbers)))
	slices.SortStableFunc(classes, func(a, b tree.NodeID) int {
		return cmp.Compare(targets.Weight(numbers[b]), targets.Weight(numbers[a]))
	})
	leaves := make([][]space.Value, len(classes))
	for i, class := range classes {
		leaves[i] = targets.Tuple(numbers[class])
	}
	return leaves
}
