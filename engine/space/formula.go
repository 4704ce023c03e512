package space

import (
	"context"

	"espalier/engine/logic"
	"espalier/tree"
)

// formula has the conditions of a tree on the values of its columns.
type formula struct {
	*logic.Formula
	space   *Space
	outputs map[tree.NodeID]logic.Condition // by class, in the formula of an [OutputSolver]

	// refinements has the classifications of each class that has several. They apply together.
	refinements []refinement
	rules       []encodedRule
	// structure holds when refinements are respected and at most one class is invalid.
	structure logic.Condition
	valid     logic.Condition // structure and all rules
	clean     logic.Condition // no class is invalid
}

type refinement struct {
	columns []Column
	holds   logic.Condition
}

type encodedRule struct {
	*tree.Rule
	holds logic.Condition
}

func newFormula(ctx context.Context, s *Space) (*formula, error) {
	values := make([][]Value, len(s.columns))
	for c := range s.columns {
		values[c] = s.columns[c].values
	}
	f := &formula{Formula: logic.NewFormula(values, len(s.cells)), space: s}
	clean, atMostOne := f.limitsOfBadInputs(s.invalidLeaves)
	parts := []logic.Condition{atMostOne}
	for node := range s.index.Root().Inputs() {
		if classifications := node.Classifications(); node.Kind == tree.Class && len(classifications) > 1 {
			f.refinements = append(f.refinements, f.refinementOf(classifications))
			parts = append(parts, f.refinements[len(f.refinements)-1].holds)
		}
	}
	f.clean, f.structure = clean, f.And(parts...)
	for i := range s.rules {
		holds, err := f.encode(ctx, s.rules[i])
		if err != nil {
			return nil, err
		}
		f.rules = append(f.rules, encodedRule{&s.rules[i], holds})
		parts = append(parts, holds)
	}
	f.valid = f.And(parts...)
	return f, nil
}

func (f *formula) encode(ctx context.Context, r tree.Rule) (logic.Condition, error) {
	return (&encoder{gates: f, ctx: ctx, chosen: f.chosen}).encode(r)
}

func (f *formula) refinementOf(classifications []*tree.Node) refinement {
	var columns []Column
	var agreements []logic.Condition
	for _, other := range classifications {
		columns = append(columns, f.space.ColumnOf(f.space.members[other.ID][0]))
		agreements = append(agreements, f.Xor(f.chosen(classifications[0].ID), f.chosen(other.ID)).Not())
	}
	return refinement{columns, f.And(agreements...)}
}

// limitsOfBadInputs returns the conditions that none of the bad-input classes of some leaves is chosen,
// and that at most one is.
func (f *formula) limitsOfBadInputs(leaves []Value) (none, atMostOne logic.Condition) {
	var absent []logic.Condition
	var terms []logic.Term
	seen := map[tree.NodeID]bool{0: true}
	for _, leaf := range leaves {
		if badInput := f.space.BadInputOf(leaf); !seen[badInput] {
			seen[badInput] = true
			chosen := f.chosen(badInput)
			absent = append(absent, chosen.Not())
			terms = append(terms, logic.Term{{When: chosen, Amount: 1}, {When: chosen.Not()}})
		}
	}
	return f.And(absent...), f.Between(terms, 0, 1)
}

// chosen holds when a class is chosen, or a classification applies.
func (f *formula) chosen(node tree.NodeID) logic.Condition {
	if holds, isOutput := f.outputs[node]; isOutput {
		return holds
	}
	return f.OneOf(f.space.members[node]...)
}

// cellsOf returns a condition for each value that is not free.
func (f *formula) cellsOf(values []Value) []logic.Condition {
	var cells []logic.Condition
	for _, v := range values {
		if v != Free {
			cells = append(cells, f.OneOf(v))
		}
	}
	return cells
}
