package space

import (
	"context"
	"slices"

	"espalier/tree"
	"espalier/tree/rule"
)

// component is a set of columns that rules and refinements link to each other, and to no other.
type component struct {
	number  int
	columns []Column
	formula *formula
}

func (s *Space) columnOfNode(id tree.NodeID) (Column, bool) {
	if len(s.members[id]) == 0 {
		return 0, false
	}
	return s.cells[s.members[id][0]].column, true
}

// columnsOf returns the columns that say what is chosen in these classifications.
func (s *Space) columnsOf(classifications []tree.NodeID) []Column {
	var columns []Column
	for _, id := range classifications {
		if c, ok := s.columnOfNode(id); ok {
			columns = append(columns, c)
		}
	}
	return columns
}

// constraint is a rule, or the classifications of one refinement, which apply together.
type constraint struct {
	rule     *tree.Rule
	together []tree.NodeID
	columns  []Column
}

func (s *Space) constraints() []constraint {
	var constraints []constraint
	for node := range s.index.Root().All() {
		if refinements := node.Classifications(); node.Kind == tree.Class && len(refinements) > 1 {
			var ids []tree.NodeID
			for _, classification := range refinements {
				ids = append(ids, classification.ID)
			}
			constraints = append(constraints, constraint{together: ids, columns: s.columnsOf(ids)})
		}
	}
	for i := range s.rules {
		columns := s.columnsOf(rule.Classifications(s.rules[i].Expr))
		if len(columns) == 0 {
			columns = []Column{0} // a constant rule is as true or false there as anywhere
		}
		constraints = append(constraints, constraint{rule: &s.rules[i], columns: columns})
	}
	for c := range s.columns {
		if !slices.ContainsFunc(s.columns[c].values, func(v Value) bool { return !s.IsBadInput(v) }) {
			// The column has only bad inputs. It must be in a component for that to be found.
			constraints = append(constraints, constraint{columns: []Column{Column(c)}})
		}
	}
	return constraints
}

func (s *Space) findComponents(ctx context.Context) error {
	constraints := s.constraints()
	leader := make([]Column, len(s.columns))
	for c := range leader {
		leader[c] = Column(c)
	}
	find := func(c Column) Column {
		for leader[c] != c {
			leader[c] = leader[leader[c]]
			c = leader[c]
		}
		return c
	}
	for _, t := range constraints {
		for _, c := range t.columns {
			leader[find(c)] = find(t.columns[0])
		}
	}
	constraintsOf := make([][]constraint, len(s.columns))
	for _, t := range constraints {
		constraintsOf[find(t.columns[0])] = append(constraintsOf[find(t.columns[0])], t)
	}
	columnsOf := make([][]Column, len(s.columns))
	for c := range s.columns {
		columnsOf[find(Column(c))] = append(columnsOf[find(Column(c))], Column(c))
	}
	for c, constraints := range constraintsOf {
		if len(constraints) == 0 {
			continue
		}
		formula, err := newFormula(ctx, s, columnsOf[c], constraints)
		if err != nil {
			return err
		}
		component := &component{len(s.components), columnsOf[c], formula}
		s.components = append(s.components, component)
		for _, member := range component.columns {
			s.columns[member].component = component
		}
	}
	return nil
}
