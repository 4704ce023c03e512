package space

import (
	"context"
	"slices"

	"espalier/engine/logic"
)

// component is a set of columns that rules and refinements link to each other, and to no other.
type component struct {
	number  int
	columns []Column
	// clean allows no bad input. masked allows one, and is nil if the columns have none.
	clean, masked *logic.Group
}

func (s *Space) componentOf(v Value) *component { return s.columns[s.cells[v].column].component }

// link is columns that belong to one component, and perhaps a constraint on them.
type link struct {
	columns    []Column
	constraint *logic.Constraint
}

func (f *formula) links() []link {
	var links []link
	var required []logic.Condition
	for _, r := range f.refinements {
		links = append(links, link{columns: r.columns})
		required = append(required, r.holds)
	}
	for _, r := range f.rules {
		required = append(required, r.holds)
	}
	for _, constraint := range f.Constraints(required...) {
		columns := constraint.Columns
		if len(columns) == 0 {
			columns = []Column{0} // a constant rule is as false there as anywhere
		}
		links = append(links, link{columns, constraint})
	}
	for c, column := range f.space.columns {
		if !slices.ContainsFunc(column.values, func(v Value) bool { return !f.space.IsBadInput(v) }) {
			// The column has only bad inputs. It must be in a component for that to be found.
			links = append(links, link{columns: []Column{Column(c)}})
		}
	}
	return links
}

func (s *Space) findComponents(ctx context.Context) error {
	f, err := newFormula(ctx, s)
	if err != nil {
		return err
	}
	s.formula = f.Formula
	links := f.links()
	leader := s.NewRow().FreeColumns()
	find := func(c Column) Column {
		for leader[c] != c {
			leader[c] = leader[leader[c]]
			c = leader[c]
		}
		return c
	}
	for _, l := range links {
		for _, c := range l.columns {
			leader[find(c)] = find(l.columns[0])
		}
	}
	linksOf := make([][]link, len(s.columns))
	for _, l := range links {
		linksOf[find(l.columns[0])] = append(linksOf[find(l.columns[0])], l)
	}
	columnsOf := make([][]Column, len(s.columns))
	for c := range Column(len(s.columns)) {
		columnsOf[find(c)] = append(columnsOf[find(c)], c)
	}
	for c, links := range linksOf {
		if len(links) > 0 {
			s.addComponent(f, columnsOf[c], links)
		}
	}
	return nil
}

func (s *Space) addComponent(f *formula, columns []Column, links []link) {
	c := &component{number: len(s.components), columns: columns}
	s.components = append(s.components, c)
	var leaves []Value
	for _, member := range columns {
		s.columns[member].component = c
		leaves = append(leaves, s.Leaves(member)...)
	}
	var constraints []*logic.Constraint
	for _, l := range links {
		if l.constraint != nil {
			constraints = append(constraints, l.constraint)
		}
	}
	none, atMostOne := f.limitsOfBadInputs(leaves)
	c.clean = f.NewGroup(columns, slices.Concat(constraints, f.Constraints(none)))
	if none != logic.True {
		c.masked = f.NewGroup(columns, slices.Concat(constraints, f.Constraints(atMostOne)))
	}
}

// anyTests returns the group that every valid test meets.
func (c *component) anyTests() *logic.Group {
	if c.masked != nil {
		return c.masked
	}
	return c.clean
}

// alike returns a value of v's column, not after v, that goes with exactly the same other values.
func (s *Space) alike(v Value) Value {
	c := s.componentOf(v)
	if c == nil {
		return v
	}
	if first := c.anyTests().Alike(v); !s.IsBadInput(v) && !s.IsBadInput(first) {
		return first
	}
	return v
}
