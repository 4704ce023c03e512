package tree

import "espalier/tree/rule"

// Choices holds the classes of one test at a time, so that conditions can be evaluated on them.
// It belongs to one goroutine.
type Choices struct {
	index *Index
	// classOf is by the ID of the classification; zero is no class so far.
	classOf []NodeID
	// moment counts the changes, so that what was computed for earlier choices is not used.
	moment   uint64
	computed map[NodeID]computed
}

// NewChoices returns choices in which no classification has a class.
func NewChoices(index *Index) *Choices {
	return &Choices{index: index, classOf: make([]NodeID, index.IDs()), moment: 1, computed: map[NodeID]computed{}}
}

// Of returns the class of a classification, or zero.
func (c *Choices) Of(classification NodeID) NodeID { return c.classOf[classification] }

// Set gives a classification a class, or with zero takes it away.
func (c *Choices) Set(classification, class NodeID) {
	c.classOf[classification] = class
	c.moment++
}

// Has reports whether a class is chosen. Nil stands for the root, which always is.
func (c *Choices) Has(class *Node) bool {
	return class == nil || c.classOf[c.index.Parent(class.ID).ID] == class.ID
}

func (c *Choices) choose(classes []NodeID) {
	for _, class := range classes {
		c.Set(c.index.Parent(class).ID, class)
	}
}

// Forget takes away the classes of the classifications that some classes belong to.
func (c *Choices) Forget(classes []NodeID) {
	for _, class := range classes {
		c.Set(c.index.Parent(class).ID, 0)
	}
}

// Eval evaluates a condition on the classes that are chosen so far.
func (c *Choices) Eval(condition rule.Expr) rule.Truth { return rule.Eval(condition, c.Lookup) }

// Lookup is the [rule.Test] of the chosen classes. A classification that cannot apply is decided, and has no class.
func (c *Choices) Lookup(classification NodeID) (class NodeID, decided bool) {
	if class := c.classOf[classification]; class != 0 {
		return class, true
	}
	node := c.index.Node(classification)
	if len(node.Children) == 0 {
		return 0, true
	}
	if node.IsOutput && c.Has(c.index.ClassAbove(classification)) {
		return c.output(node)
	}
	for above := c.index.ClassAbove(classification); above != nil; above = c.index.ClassAbove(above.ID) {
		if chosen := c.classOf[c.index.Parent(above.ID).ID]; chosen != 0 {
			return 0, chosen != above.ID
		}
	}
	return 0, false
}

// Meets says for each condition whether a test meets it. No class may be chosen before, and none is afterwards.
func (c *Choices) Meets(test Test, conditions []rule.Expr) []rule.Truth {
	if len(conditions) == 0 {
		return nil
	}
	defer c.Forget(test.Classes)
	c.choose(test.Classes)
	truths := make([]rule.Truth, len(conditions))
	for i, condition := range conditions {
		truths[i] = c.Eval(condition)
	}
	return truths
}
