package table

import (
	"espalier/tree"
	"espalier/tree/format/grid"
)

// Matcher finds the classes that cells stand for, as [Read] does: also where a spreadsheet has
// made a number or a date of a name.
type Matcher struct {
	reader  *reader
	columns map[tree.NodeID]*column
}

// NewMatcher returns a matcher for the classes of a document.
func NewMatcher(doc *tree.Document, index *tree.Index) *Matcher {
	return &Matcher{&reader{model: doc, index: index, noted: map[string]int{}}, map[tree.NodeID]*column{}}
}

// ClassOf returns the class of a classification that a cell stands for, or zero.
func (m *Matcher) ClassOf(classification tree.NodeID, cell string) tree.NodeID {
	c := m.columns[classification]
	if c == nil {
		c = &column{classes: map[string]tree.NodeID{}}
		c.Classification, m.columns[classification] = classification, c
	}
	class, _ := m.reader.classOf(c, grid.Row{Cells: []string{cell}}) // it is zero with an error
	c.classes[cell] = class
	return class
}
