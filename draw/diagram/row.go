package diagram

import (
	"slices"

	"espalier/tree"
)

// RowKind says what a row of the combination table stands for.
type RowKind uint8

// The kinds. A sequence has a heading with its states under it, or else one folded row.
const (
	TestRow RowKind = iota
	HeadingRow
	StateRow
	FoldedRow
)

// Row is the marks of one row of the combination table, with those of the outputs.
type Row struct {
	Kind  RowKind
	Marks tree.Test
	// Before has the marks of the state before, if there is one.
	Before *tree.Test
}

// RowOf returns the row of a test (0), or of a state of a sequence, counted from 1.
func RowOf(choices *tree.Choices, test *tree.Test, state int) Row {
	switch {
	case !test.IsSequence():
		return Row{Marks: choices.WithOutputs(*test)}
	case state == 0:
		return Row{Kind: HeadingRow}
	}
	row := Row{Kind: StateRow, Marks: choices.WithOutputs(test.Line(state - 1))}
	if state > 1 {
		row.Before = new(choices.WithOutputs(test.Line(state - 2)))
	}
	return row
}

// Keeps reports whether a state has the same classes at and under a node as the state before it.
func (r *Row) Keeps(node *tree.Node) bool {
	if r.Before == nil || r.Before.Has(node.ID) != r.Marks.Has(node.ID) {
		return false
	}
	return !slices.ContainsFunc(node.Children, func(child *tree.Node) bool { return !r.Keeps(child) })
}
