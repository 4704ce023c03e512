package edit

import (
	"errors"
	"fmt"
	"slices"

	"espalier/tree"
)

// ChangeKind makes nodes of another kind, and selects them. What lies beneath them changes as little as it must.
//
// A class leaves its classification, and stands after that. A new class goes into the classification before it.
// To tests and rules, a node that changes its kind is deleted, and another one is added.
func ChangeKind(ids []tree.NodeID, kind tree.Kind) Edit {
	return Edit{"change kind", func(s State) (State, error) {
		nodes := slices.DeleteFunc(Topmost(s.Index, ids), func(node *tree.Node) bool { return node.Kind == kind })
		if len(nodes) == 0 {
			return State{}, fmt.Errorf("select a node that is not a %s yet; the root cannot change", kind)
		}
		if kind != tree.Class {
			slices.Reverse(nodes) // so that classes keep their order after their classification
		}
		var c converter
		var changed []tree.NodeID
		for _, node := range nodes {
			c.nextID = max(c.nextID, tree.NodeID(s.Index.IDs()))
			if s.Index.Node(node.ID) == nil { // it has changed with its twin in another use of a part
				continue
			}
			changed = append(changed, c.nextID)
			var err error
			if s, err = c.change(s, s.Index.Node(node.ID), kind); err != nil {
				return State{}, err
			}
		}
		return s.selectingNodes(s.Index.InTreeOrder(changed)...), nil
	}}
}

// converter gives out the IDs of the changed nodes.
type converter struct{ nextID tree.NodeID }

func (c *converter) change(s State, node *tree.Node, kind tree.Kind) (State, error) {
	if node.IsUse() {
		return State{}, fmt.Errorf("%q is a use of a part, so it must be a composition; detach it first", node.Name)
	}
	place, err := placeAs(s.Index, node, kind)
	if err != nil {
		return State{}, err
	}
	root := updated(without(s.Doc.Root, idSet(s.Index, []tree.NodeID{node.ID})), place.Parent, func(n *tree.Node) {
		n.Children = slices.Insert(n.Children, place.At, c.as(node, kind))
	})
	return s.withTree(root)
}

// placeAs returns where a node of another kind goes, in the tree without it.
func placeAs(index *tree.Index, node *tree.Node, kind tree.Kind) (Place, error) {
	parent := index.Parent(node.ID)
	place := Before(index, node.ID)
	switch {
	case CanHold(parent.Kind, kind):
		return place, nil
	case node.Kind == tree.Class:
		return After(index, parent.ID), nil
	case place.At > 0 && parent.Children[place.At-1].Kind == tree.Classification:
		return Inside(parent.Children[place.At-1]), nil
	default:
		return Place{}, errors.New("a class needs a classification; move the node directly after one first")
	}
}

// as returns a node of a kind in place of another, with children that fit under it.
func (c *converter) as(node *tree.Node, kind tree.Kind) *tree.Node {
	changed := c.newNode(node.Name, kind)
	changed.Description = node.Description
	changed.Comments = tree.Comments{"": node.Comments[""]}
	if kind == tree.Class && node.Kind == tree.Classification && len(node.Children) > 0 || node.IsUse() {
		changed.Description = ""
		changed.Comments = nil
		changed.Children = []*tree.Node{node} // which refines the class, and so keeps its own classes
		return changed
	}
	for _, child := range node.Children {
		changed.Children = append(changed.Children, c.under(kind, child))
	}
	return changed
}

// under returns a node that fits under a parent of some kind.
func (c *converter) under(parent tree.Kind, node *tree.Node) *tree.Node {
	hasChildren := func(child *tree.Node) bool { return len(child.Children) > 0 }
	switch {
	case CanHold(parent, node.Kind):
		return node
	case slices.ContainsFunc(node.Children, hasChildren) && node.Kind == tree.Class:
		return c.as(node, tree.Composition) // which can hold the refinement as it is
	default:
		return c.as(node, ChildKind(parent))
	}
}

func (c *converter) newNode(name string, kind tree.Kind) *tree.Node {
	c.nextID++
	return &tree.Node{ID: c.nextID - 1, Kind: kind, Name: name}
}
