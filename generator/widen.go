package generator

import (
	"context"
	"slices"

	"espalier/engine/cover"
	"espalier/engine/space"
	"espalier/tree"
)

// widened returns a pairwise array with copies of the columns of a narrower one, or nil if the
// context ends. Two copies of a column agree in all its rows, so further rows have to cover only
// the unequal pairs among the copies: a much smaller problem, which one search solves for all columns.
func widened(ctx context.Context, narrow array, symbols, width, steps int, options Options) array {
	own := len(narrow[0])
	unequal, err := unequalPairs(ctx, symbols, (width+own-1)/own)
	if err != nil {
		return nil
	}
	rows, err := smallest(ctx, unequal, options, steps)
	if err != nil {
		return nil
	}
	var wide array
	for _, row := range narrow {
		wide = append(wide, slices.Repeat(row, unequal.Space.Width()))
	}
	for _, row := range rows {
		var cells []int
		for _, v := range row {
			cells = append(cells, slices.Repeat([]int{int(v) % symbols}, own)...)
		}
		wide = append(wide, cells)
	}
	return wide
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
	pairs, err := s.Targets(ctx, 2, tree.Unweighted)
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
