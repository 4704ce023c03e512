package generator

import (
	"context"

	"espalier/engine/cover"
	"espalier/engine/space"
	"espalier/generator/arrays"
	"espalier/tree"
)

// widened returns a pairwise array with copies of the columns of a narrower one, or nil if the
// context ends. Only the unequal pairs among the copies of a column need further rows. That is
// a much smaller problem, and one search solves it for all columns.
func widened(ctx context.Context, narrow arrays.Array, symbols, width, steps int, options Options) arrays.Array {
	own := len(narrow[0])
	copies := (width + own - 1) / own
	pairs, err := unequalPairs(ctx, symbols, copies)
	if err != nil {
		return nil
	}
	rows, err := smallest(ctx, pairs, nil, options, steps)
	if err != nil {
		return nil
	}
	unequal := make(arrays.Array, len(rows))
	for r, row := range rows {
		for _, v := range row {
			unequal[r] = append(unequal[r], int(v)%symbols)
		}
	}
	return arrays.Widen(narrow, copies, unequal)
}

// unequalPairs returns the pairs of different symbols in so many columns.
func unequalPairs(ctx context.Context, symbols, width int) (*space.Targets, error) {
	root := &tree.Node{ID: 1, Kind: tree.Composition}
	last := root.ID
	add := func(parent *tree.Node, kind tree.Kind) *tree.Node {
		last++
		parent.Children = append(parent.Children, &tree.Node{ID: last, Kind: kind})
		return parent.Children[len(parent.Children)-1]
	}
	for range width {
		classification := add(root, tree.Classification)
		for range symbols {
			add(classification, tree.Class)
		}
	}
	s, err := space.Compile(ctx, &tree.Document{Root: root}, space.DefaultMemory)
	if err != nil {
		return nil, err
	}
	pairs, err := s.PlainTargets(ctx, 2)
	if err != nil {
		return nil, err
	}
	counter := cover.NewCounter(pairs)
	row := s.NewRow()
	for symbol := range symbols {
		for c := range row {
			row[c] = s.Leaves(space.Column(c))[symbol]
		}
		counter.Add(row)
	}
	return counter.Remaining(), nil
}
