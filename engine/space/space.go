// Package space compiles a tree to integers: columns of values, an exact feasibility
// oracle, a dense index of tuples, and their weights.
//
// Leaves that exclude each other share a column, so there are as many columns as the
// largest test has leaves. The cruise control's Limousine, Cabriolet, Truck and
// Motorcycle are one column, though they belong to two classifications.
package space

import (
	"cmp"
	"context"
	"math"
	"slices"

	"espalier/engine/logic"
	"espalier/tree"
)

// Value is what a cell of a row holds. The leaves come first, column by column.
// After them each column has a value for "no leaf applies here".
type Value = logic.Value

// Free marks a cell that is still undecided.
const Free = logic.Free

// Column numbers the columns, largest first.
type Column = logic.Column

// Row is a test, with one value for each column.
type Row []Value

// Space is a compiled tree. It does not change, so goroutines may share it.
type Space struct {
	// Memory is the limit, in bytes, for the estimates made before any large work.
	Memory uint64

	index   *tree.Index
	weights *tree.Weights
	rules   []tree.Rule
	outputs []tree.NodeID // their classes

	columns []column
	cells   []cell // by Value
	leaves  Value  // how many
	// members holds, by node id, the leaves of which a test has one exactly when the class
	// is chosen or the classification applies. They all lie in one column.
	members [][]Value
	// invalidLeaves is in ascending order.
	invalidLeaves []Value

	formula    *logic.Formula
	components []*component
	// needsBadInput is the component that has no solution without a bad input, if there is one.
	needsBadInput *component
}

type column struct {
	values    []Value // its leaves, then its "none" if some tests have no leaf in it
	leaves    int
	component *component // nil if it is independent of all other columns
}

type cell struct {
	column   Column
	class    tree.NodeID // zero for "none"
	badInput tree.NodeID // the bad-input class that it is or lies under
}

// Compile builds the space of a document. It fails if a rule has an error or no test is valid.
func Compile(ctx context.Context, doc *tree.Document, memory uint64) (*Space, error) {
	rules, err := doc.EnabledRules()
	if err != nil {
		return nil, err
	}
	index := tree.NewIndex(doc.Root)
	if len(index.Classifications()) == 0 {
		return nil, doc.Root.Position.Problemf(
			"the tree has no classification with classes, so there is nothing to combine")
	}
	s := &Space{Memory: memory, index: index, weights: tree.NewWeights(index), rules: rules}
	s.outputs = outputClasses(index)
	s.layOutColumns()
	if err := s.findComponents(ctx); err != nil {
		return nil, err
	}
	return s, s.checkSatisfiable(ctx)
}

// slot is a column before the columns are sorted.
type slot struct {
	leaves []*tree.Node
	filled bool // in every test
}

// place puts the leaves under a class or composition into the slots from first on.
// It returns the end of the slots that some test fills, and of those that all tests fill.
func place(parent *tree.Node, slots *[]slot, first int) (end, filledEnd int) {
	end, filledEnd = first, first
	for _, classification := range parent.Classifications() {
		start, shortest := end, math.MaxInt
		for _, class := range classification.Children {
			classEnd, classFilledEnd := start+1, start+1
			if class.IsLeaf() {
				if start == len(*slots) {
					*slots = append(*slots, slot{})
				}
				(*slots)[start].leaves = append((*slots)[start].leaves, class)
			} else {
				classEnd, classFilledEnd = place(class, slots, start)
			}
			end = max(end, classEnd)
			shortest = min(shortest, classFilledEnd)
		}
		if filledEnd == start {
			filledEnd = shortest
		}
		if parent.Kind == tree.Composition {
			for i := start; i < shortest; i++ {
				(*slots)[i].filled = true
			}
		}
	}
	return end, filledEnd
}

func (s *Space) layOutColumns() {
	var slots []slot
	place(s.index.Root(), &slots, 0)
	slices.SortStableFunc(slots, func(a, b slot) int { return cmp.Compare(len(b.leaves), len(a.leaves)) })

	s.columns = make([]column, len(slots))
	s.members = make([][]Value, s.index.IDs())
	for c, slot := range slots {
		for _, leaf := range slot.leaves {
			s.members[leaf.ID] = []Value{s.leaves}
			s.columns[c].values = append(s.columns[c].values, s.leaves)
			s.cells = append(s.cells, cell{column: Column(c), class: leaf.ID})
			if invalid := s.index.BadInputClass(leaf.ID); invalid != nil {
				s.cells[s.leaves].badInput = invalid.ID
				s.invalidLeaves = append(s.invalidLeaves, s.leaves)
			}
			s.leaves++
		}
		s.columns[c].leaves = len(slot.leaves)
	}
	for c, slot := range slots {
		if !slot.filled {
			s.columns[c].values = append(s.columns[c].values, s.none(Column(c)))
		}
		s.cells = append(s.cells, cell{column: Column(c)})
	}
	for _, classification := range slices.Backward(s.index.Classifications()) {
		for _, class := range classification.Children {
			if refinements := class.Classifications(); len(refinements) > 0 {
				s.members[class.ID] = s.members[refinements[0].ID]
			}
			s.members[classification.ID] = append(s.members[classification.ID], s.members[class.ID]...)
		}
	}
}

func (s *Space) none(c Column) Value { return s.leaves + Value(c) }

// Index returns the index of the tree that was compiled.
func (s *Space) Index() *tree.Index { return s.index }

// Weights returns the figures in force for the tree's classes.
func (s *Space) Weights() *tree.Weights { return s.weights }

// Width is the number of columns.
func (s *Space) Width() int { return len(s.columns) }

// ValueCount is the length of a slice indexed by value.
func (s *Space) ValueCount() int { return len(s.cells) }

// Values lists what a column may hold.
func (s *Space) Values(c Column) []Value { return s.columns[c].values }

// Leaves lists the leaves of a column.
func (s *Space) Leaves(c Column) []Value { return s.columns[c].values[:s.columns[c].leaves] }

// ColumnOf returns the column of a value.
func (s *Space) ColumnOf(v Value) Column { return s.cells[v].column }

// IsLeaf reports whether v is a leaf class, and not "none" or [Free].
func (s *Space) IsLeaf(v Value) bool { return v < s.leaves }

// Class returns the id of a leaf's class, or of the output class that [Targets.Tuple] gave.
func (s *Space) Class(leaf Value) tree.NodeID {
	if int(leaf) >= len(s.cells) {
		return s.outputs[int(leaf)-len(s.cells)]
	}
	return s.cells[leaf].class
}

// IsBadInput reports whether v is a leaf that is, or lies under, a bad-input class.
func (s *Space) IsBadInput(v Value) bool { return v < s.leaves && s.cells[v].badInput != 0 }

// BadInputOf returns the bad-input class that a value is or lies under, or zero.
func (s *Space) BadInputOf(v Value) tree.NodeID { return s.cells[v].badInput }

// BadInput returns the bad-input class among values, or zero.
func (s *Space) BadInput(values []Value) tree.NodeID {
	if len(s.invalidLeaves) > 0 {
		for _, v := range values {
			if s.IsBadInput(v) {
				return s.cells[v].badInput
			}
		}
	}
	return 0
}

// Linked lists the columns whose values may depend on that of c, with c.
// It is empty for an independent column.
func (s *Space) Linked(c Column) []Column {
	if component := s.columns[c].component; component != nil {
		return component.columns
	}
	return nil
}
