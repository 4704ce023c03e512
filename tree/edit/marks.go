package edit

import (
	"slices"

	"espalier/tree"
)

// marker changes the classes of a test while keeping them consistent with the tree.
type marker struct {
	index *tree.Index
	// chosen holds the class of each classification, by id. It is empty between calls.
	chosen []tree.NodeID
}

func newMarker(index *tree.Index) marker { return marker{index, make([]tree.NodeID, index.IDs())} }

func (m marker) slot(class tree.NodeID) *tree.NodeID { return &m.chosen[m.index.Parent(class).ID] }

// take returns the candidates that are chosen, and empties the marker.
func (m marker) take(candidates []tree.NodeID) []tree.NodeID {
	marks := candidates[:0]
	for _, class := range candidates {
		if slot := m.slot(class); *slot == class {
			marks, *slot = append(marks, class), 0
		}
	}
	slices.Sort(marks)
	return marks
}

// lineage returns a class and the classes above it.
func (m marker) lineage(class tree.NodeID) []tree.NodeID {
	var classes []tree.NodeID
	for node := m.index.Node(class); node != nil; node = m.index.ClassAbove(node.ID) {
		classes = append(classes, node.ID)
	}
	return classes
}

// refitter returns a function that keeps the moved classes of a test only where they fit the others.
func (m marker) refitter(moved nodeSet) func([]tree.NodeID) []tree.NodeID {
	return func(marks []tree.NodeID) []tree.NodeID {
		candidates := make([]tree.NodeID, 0, len(marks)+1)
		for _, class := range marks {
			if !moved[class] {
				*m.slot(class), candidates = class, append(candidates, class)
			}
		}
		isTaken := func(class tree.NodeID) bool { return *m.slot(class) != 0 && *m.slot(class) != class }
		for _, class := range marks {
			if !moved[class] || slices.ContainsFunc(m.lineage(class), isTaken) {
				continue
			}
			for _, needed := range m.lineage(class) {
				*m.slot(needed), candidates = needed, append(candidates, needed)
			}
		}
		return m.take(candidates)
	}
}

// withClass returns marks with a class and those above it, in place of what they exclude.
func withClass(index *tree.Index, marks []tree.NodeID, class tree.NodeID) []tree.NodeID {
	lineage := marker{index: index}.lineage(class)
	marks = slices.DeleteFunc(slices.Clone(marks), func(mark tree.NodeID) bool {
		return slices.ContainsFunc(lineage, func(needed tree.NodeID) bool {
			return mark == needed || index.IsWithin(mark, index.Parent(needed).ID) && !index.IsWithin(mark, needed)
		})
	})
	return slices.Sorted(slices.Values(append(marks, lineage...)))
}

// withoutBranch returns marks without a node and all beneath it. A refined class that is left
// with no class beneath it goes too, since nothing would show that it is chosen.
func withoutBranch(index *tree.Index, marks []tree.NodeID, top tree.NodeID) []tree.NodeID {
	marks = slices.DeleteFunc(slices.Clone(marks), func(mark tree.NodeID) bool { return index.IsWithin(mark, top) })
	above := index.ClassAbove(top)
	if above != nil && !slices.ContainsFunc(marks, func(mark tree.NodeID) bool { return mark != above.ID && index.IsWithin(mark, above.ID) }) {
		return withoutBranch(index, marks, above.ID)
	}
	return marks
}

// Choose makes a class part of a test.
func Choose(test tree.TestID, class tree.NodeID) Edit {
	return ChangeTests("mark", []tree.TestID{test}, func(index *tree.Index, t *tree.Test) { t.Classes = withClass(index, t.Classes, class) })
}

// Clear takes a class, or whatever is chosen in a classification, out of a test.
func Clear(test tree.TestID, node tree.NodeID) Edit {
	return ChangeTests("clear mark", []tree.TestID{test}, func(index *tree.Index, t *tree.Test) { t.Classes = withoutBranch(index, t.Classes, node) })
}

// Toggle clears a class that a test has, and chooses one that it lacks.
func Toggle(test tree.Test, class tree.NodeID) Edit {
	if test.Has(class) {
		return Clear(test.ID, class)
	}
	return Choose(test.ID, class)
}
