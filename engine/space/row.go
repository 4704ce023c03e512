package space

import (
	"cmp"
	"iter"
	"maps"
	"slices"

	"espalier/tree"
)

// NewRow returns a row that holds values, and is free elsewhere.
func (s *Space) NewRow(values ...Value) Row {
	row := slices.Repeat(Row{Free}, len(s.columns))
	s.Put(row, values...)
	return row
}

// Put writes values into their columns of row.
func (s *Space) Put(row Row, values ...Value) {
	for _, v := range values {
		row[s.cells[v].column] = v
	}
}

// Holds reports whether row has all the values.
func (s *Space) Holds(row Row, values []Value) bool {
	for _, v := range values {
		if row[s.cells[v].column] != v {
			return false
		}
	}
	return true
}

// RowOf returns the leaves of a test whose classes all apply. The other cells are free.
func (s *Space) RowOf(test tree.Test) Row {
	row := s.NewRow()
	masked := false
	for _, class := range test.Classes {
		if leaf := s.members[class][0]; s.cells[leaf].class == class {
			s.Put(row, leaf)
		} else if s.index.Node(class).Invalid {
			masked = true
		}
	}
	if masked && s.BadInput(row) == 0 {
		return s.NewRow() // its bad-input class has no leaf yet, and masks all the others
	}
	return row
}

// TestOf returns the test that a row stands for. It has no ID yet.
func (s *Space) TestOf(row Row) tree.Test {
	classes := make([]tree.NodeID, 0, len(row))
	for _, v := range row {
		if !s.IsLeaf(v) {
			continue
		}
		for class := s.index.Node(s.cells[v].class); class != nil; class = s.index.ClassAbove(class.ID) {
			classes = append(classes, class.ID)
		}
	}
	slices.Sort(classes)
	return tree.Test{Classes: slices.Compact(classes)}
}

// CanFinish reports whether a valid test has all the classes of an unfinished one, whose
// classes all apply, and no bad-input class beyond any that it has.
func (o *Oracle) CanFinish(test tree.Test) bool {
	for range o.Starts(test) {
		return true
	}
	return false
}

// Starts yields the allowed rows from which such a test can be finished: they have its leaves,
// and one leaf under each class whose refinement it leaves open. The row is reused.
func (o *Oracle) Starts(test tree.Test) iter.Seq[Row] {
	s := o.space
	var badInput tree.NodeID
	given := map[Column][]Value{} // what the lowest class in each column leaves open
	for _, class := range test.Classes {
		if invalid := s.index.BadInputClass(class); invalid != nil {
			badInput = invalid.ID
		}
		members := s.members[class]
		if c := s.ColumnOf(members[0]); given[c] == nil || len(members) < len(given[c]) {
			given[c] = members
		}
	}
	// The bad-input class goes first, so that every step is asked in its terms.
	rank := func(members []Value) int {
		leaf := members[0]
		isBadInput := badInput != 0 && s.cells[leaf].badInput == badInput
		if isBadInput && s.ColumnOf(leaf) == s.ColumnOf(s.members[badInput][0]) {
			return 0
		}
		return len(members)
	}
	choices := slices.SortedFunc(maps.Values(given), func(a, b []Value) int {
		return cmp.Or(rank(a)-rank(b), cmp.Compare(a[0], b[0]))
	})
	return func(yield func(Row) bool) { o.choose(s.NewRow(), choices, badInput, yield) }
}

// choose yields row with one leaf of each list, in every allowed way, and reports whether to go on.
func (o *Oracle) choose(row Row, choices [][]Value, badInput tree.NodeID, yield func(Row) bool) bool {
	s := o.space
	if len(choices) == 0 {
		return !o.Allows(row) || yield(row)
	}
	c := s.ColumnOf(choices[0][0])
	first := s.BadInput(row) != badInput
	defer func() { row[c] = Free }()
	return !slices.ContainsFunc(choices[0], func(leaf Value) bool {
		fits := first || o.CanSet(row, leaf)
		row[c] = leaf
		return o.ctx.Err() != nil || fits && !o.choose(row, choices[1:], badInput, yield)
	})
}
