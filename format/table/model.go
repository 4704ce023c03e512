package table

import (
	"slices"
	"strings"

	"espalier/format/grid"
	"espalier/internal/lazyregexp"
	"espalier/tree"
)

var formulaError = lazyregexp.New(`^#(DIV/0!|N/A|NAME\?|NULL!|NUM!|REF!|VALUE!|SPILL!)$`)

// makeModel makes a classification of each column that holds classes.
func (r *reader) makeModel() error {
	columns := r.columnsOf(Classes)
	if len(columns) == 0 {
		return r.Header.Start.Problemf("no column of this table holds classes").WithRemedy(tree.ChooseClassColumns)
	}
	if err := r.checkMarks(columns); err != nil {
		return err
	}
	last := r.root.ID
	add := func(parent *tree.Node, kind tree.Kind, name string, at tree.Position) (*tree.Node, error) {
		last++
		node := &tree.Node{ID: last, Kind: kind, Name: name, Position: at}
		parent.Children = append(parent.Children, node)
		return node, node.CheckLimits(int(last-r.root.ID), 1)
	}
	for _, c := range columns {
		classification, err := add(r.root, tree.Classification, c.Header, r.Header.Position(c.Place))
		if err != nil {
			return err
		}
		c.Classification = classification.ID
		for _, spellings := range r.classesIn(c) {
			if v := spellings[0]; formulaError.MatchString(v.text) && !r.isExported {
				return r.positionOf(c, v).Problemf("%s is the error of a formula, not a class; fix the formula", v.text)
			}
			class, err := add(classification, tree.Class, spellings[0].text, r.positionOf(c, spellings[0]))
			if err != nil {
				problem := class.Position.Problemf(
					"the table has more than %d different classes, counting those of %q", tree.MaxNodes, c.Header)
				return problem.WithRemedy(tree.ChooseExtraColumns)
			}
			for _, v := range spellings {
				c.classes[keyOf(v.text)] = class.ID
			}
		}
	}
	r.index = tree.NewIndex(r.root)
	if r.Shape.HasTests() {
		r.noteRefinements(columns)
	}
	return r.root.Validate()
}

// checkMarks refuses a combination table as the method draws it, with a column for each class.
func (r *reader) checkMarks(columns []*column) error {
	marked := slices.DeleteFunc(slices.Clone(columns), func(c *column) bool {
		// The first row may be a second header.
		isName := func(v *value) bool { return !markCell.MatchString(v.text) && (v.firstRow > 0 || v.count > 1) }
		return c.isChosen || c.filled == len(r.rows) || !c.has(markCell.MatchString) ||
			slices.ContainsFunc(c.values, isName)
	})
	if len(marked) > 2 && 2*len(marked) > len(columns) && !r.isExported && r.Turned == nil {
		return r.Header.Position(marked[0].Place).Problemf(
			"this table seems to have a column for each class, with marks in it; " +
				"give it a column for each classification instead, with the names of the classes in it")
	}
	return nil
}

// noteRefinements points at columns that are filled exactly where another has one class.
func (r *reader) noteRefinements(columns []*column) {
	const mostChecked = 50 // columns; each is compared with all others, in every row
	partial := slices.DeleteFunc(slices.Clone(columns), func(c *column) bool {
		return c.filled == len(r.rows) || c.filled < 2
	})
	for _, c := range partial[:min(len(partial), mostChecked)] {
		first := r.rows[c.values[0].firstRow]
		for _, other := range columns {
			name := keyOf(first.Cell(other.Place))
			class := other.classes[name]
			disagrees := func(row grid.Row) bool {
				isFilled := strings.TrimSpace(row.Cell(c.Place)) != ""
				return isFilled != (other.classes[keyOf(row.Cell(other.Place))] == class)
			}
			if other != c && class != 0 && other.count(name) <= c.filled && !slices.ContainsFunc(r.rows, disagrees) {
				r.noteRemedy(tree.GiveModel, r.Header.Position(c.Place),
					"%q is filled only where %q is %q, as a refinement would be, "+
						"but it is read as applying to every test; move it under that class in the tree",
					c.Header, other.Header, r.index.Node(class).Name)
				break
			}
		}
	}
}
