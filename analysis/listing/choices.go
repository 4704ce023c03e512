package listing

import (
	"slices"

	"espalier/tree"
	"espalier/tree/rule"
)

// someChoices holds a test's classes in only those inputs that some classifications depend on.
// A test may have thousands of others, and to set them all would take most of the time.
type someChoices struct {
	*tree.Choices
	inputs []*tree.Node
}

func newSomeChoices(index *tree.Index, classifications ...tree.NodeID) someChoices {
	c := someChoices{Choices: tree.NewChoices(index)}
	isSeen := map[tree.NodeID]bool{}
	var need func(ids ...tree.NodeID)
	need = func(ids ...tree.NodeID) {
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

// load replaces the choices with those of a test.
func (c someChoices) load(test *tree.Test) {
	for _, input := range c.inputs {
		c.Set(input.ID, classIn(input, test.Classes))
	}
}

// classIn returns which of some ascending classes belongs to a classification, or zero.
func classIn(classification *tree.Node, classes []tree.NodeID) tree.NodeID {
	for _, class := range classification.Children {
		if _, found := slices.BinarySearch(classes, class.ID); found {
			return class.ID
		}
	}
	return 0
}
