package tree

import (
	"slices"
	"sync"

	"espalier/tree/rule"
)

// Index finds the nodes of one tree by id and by name. It is safe for concurrent use.
type Index struct {
	root            *Node
	entries         []entry // by NodeID
	classifications []*Node
	outputs         []*Node
	nodes           int
	parts           []string
	uses            map[string][]*Node
	// The tables of names are made on first use, as most edits need none.
	byName     func() map[nameKey][]*Node
	classes    func() map[classKey][]*Node
	keys       func() keyTable
	conditions func() map[NodeID]Rule
	scopes     map[NodeID]func() *Index // of each use
}

type entry struct {
	node, parent *Node
	// refined is the nearest class above, and invalid the highest bad-input class at or above.
	refined, invalid *Node
	// rank is the node's place in a walk of the tree.
	rank int
}

var _ rule.Speller = (*Index)(nil)

// NewIndex indexes the tree under root.
func NewIndex(root *Node) *Index {
	var highest NodeID
	for node := range root.All() {
		highest = max(highest, node.ID)
	}
	x := &Index{
		root:    root,
		entries: make([]entry, highest+1),
		byName:  sync.OnceValue(func() map[nameKey][]*Node { return nodesByName(root) }),
		classes: sync.OnceValue(func() map[classKey][]*Node { return classesBySpelling(root) }),
	}
	x.keys = sync.OnceValue(x.makeKeys)
	x.conditions = sync.OnceValue(x.readConditions)
	x.add(entry{node: root})
	return x
}

func (x *Index) add(e entry) {
	node := e.node
	if node.Invalid && e.invalid == nil {
		e.invalid = node
	}
	e.rank = x.nodes
	x.nodes++
	x.entries[node.ID] = e
	switch {
	case node.Kind == Class:
		e.refined = node
	case node.IsUse() && node != x.root:
		x.addUse(node)
	case node.IsOutput && len(node.Children) > 0:
		x.outputs = append(x.outputs, node)
	case node.Kind == Classification && len(node.Children) > 0:
		x.classifications = append(x.classifications, node)
	}
	for _, child := range node.Children {
		x.add(entry{node: child, parent: node, refined: e.refined, invalid: e.invalid})
	}
}

// Root returns the root composition.
func (x *Index) Root() *Node { return x.root }

// IDs is one more than the highest node id: the length of a slice indexed by id.
func (x *Index) IDs() int { return len(x.entries) }

// Node returns the node with this id, or nil if the tree has none.
func (x *Index) Node(id NodeID) *Node {
	if int(id) >= len(x.entries) {
		return nil
	}
	return x.entries[id].node
}

// Place implements [rule.Speller].
func (x *Index) Place(id NodeID) (name string, parent NodeID, exists bool) {
	if node := x.Node(id); node != nil && node != x.root {
		return node.Name, x.Parent(id).ID, true
	}
	return "", 0, false
}

// IsWithin reports whether a node is top or lies beneath it.
func (x *Index) IsWithin(id, top NodeID) bool {
	for node := x.Node(id); node != nil; node = x.Parent(node.ID) {
		if node.ID == top {
			return true
		}
	}
	return false
}

// Parent returns the parent of a node, or nil for the root.
func (x *Index) Parent(id NodeID) *Node { return x.entries[id].parent }

// ClassAbove returns the nearest class above a node, or nil.
func (x *Index) ClassAbove(id NodeID) *Node { return x.entries[id].refined }

// BadInputClass returns the bad-input class that a node is or lies under, or nil.
// Of nested ones it is the highest, since they count as one.
func (x *Index) BadInputClass(id NodeID) *Node { return x.entries[id].invalid }

// Classifications lists the inputs that have classes, refined ones included, parents first. See [Index.Outputs].
func (x *Index) Classifications() []*Node { return x.classifications }

// AllClassifications implements [rule.Names].
func (x *Index) AllClassifications() []NodeID {
	ids := make([]NodeID, len(x.classifications))
	for i, node := range x.classifications {
		ids[i] = node.ID
	}
	return ids
}

// Classes implements [rule.Names].
func (x *Index) Classes(classification NodeID) []rule.Class {
	children := x.Node(classification).Children
	classes := make([]rule.Class, len(children))
	for i, class := range children {
		classes[i] = x.ClassForRules(class.ID)
	}
	return classes
}

// ClassForRules returns what rules know of a class.
func (x *Index) ClassForRules(id NodeID) rule.Class {
	class := x.Node(id)
	return rule.Class{ID: id, Name: class.Name, Invalid: x.BadInputClass(id) != nil, Number: class.Number}
}

// Number returns what a class counts as in rules.
func (x *Index) Number(class NodeID) rule.Number {
	parent := x.Parent(class)
	return rule.NumbersOf(x.Classes(parent.ID))[slices.Index(parent.Children, x.Node(class))]
}

// InTreeOrder returns nodes in the order in which the tree shows them.
func (x *Index) InTreeOrder(ids []NodeID) []NodeID {
	return slices.SortedFunc(slices.Values(ids), func(a, b NodeID) int { return x.entries[a].rank - x.entries[b].rank })
}

// Describe names a class for people, as "Speed = high".
func (x *Index) Describe(class NodeID) string {
	return x.Path(x.Parent(class).ID) + " = " + x.Node(class).Name
}
