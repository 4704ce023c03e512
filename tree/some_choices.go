package tree

import (
	"slices"

	"espalier/tree/rule"
)

// SomeChoices holds a test's classes in only those inputs that some classifications depend on.
// A test may have thousands of others, and to set them all would take most of the time.
type SomeChoices struct {
	*Choices
	inputs []*Node
}

// NewSomeChoices returns choices that can decide these classifications, which may be outputs.
func NewSomeChoices(index *Index, classifications ...NodeID) SomeChoices {
	c := SomeChoices{Choices: NewChoices(index)}
	isSeen := map[NodeID]bool{}
	var need func(ids ...NodeID)
	need = func(ids ...NodeID) {
		for _, id := range ids {
			if isSeen[id] {
				continue
			}
			isSeen[id] = true
			if above := index.ClassAbove(id); above != nil {
				need(index.Parent(above.ID).ID)
			}
			node := index.Node(id)
			if !node.IsOutput {
				c.inputs = append(c.inputs, node)
				continue
			}
			for _, class := range node.Children {
				need(rule.Classifications(index.Condition(class.ID).Expr)...)
			}
		}
	}
	need(classifications...)
	return c
}

// Load replaces the choices with those of a test.
func (c SomeChoices) Load(test *Test) {
	for _, input := range c.inputs {
		c.Set(input.ID, classIn(input, test.Classes))
	}
}

// classIn returns which of some ascending classes belongs to a classification, or zero.
func classIn(classification *Node, classes []NodeID) NodeID {
	for _, class := range classification.Children {
		if _, found := slices.BinarySearch(classes, class.ID); found {
			return class.ID
		}
	}
	return 0
}
