package edit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"espalier/tree"
	"espalier/tree/rule"
)

// Place is a position among the children of a node.
type Place struct {
	Parent tree.NodeID
	At     int
}

// Inside returns the place after the last child of a node.
func Inside(node *tree.Node) Place { return Place{node.ID, len(node.Children)} }

// Before returns the place of a node that is not the root.
func Before(index *tree.Index, id tree.NodeID) Place {
	parent := index.Parent(id)
	return Place{parent.ID, slices.Index(parent.Children, index.Node(id))}
}

// After returns the place that follows a node that is not the root.
func After(index *tree.Index, id tree.NodeID) Place {
	place := Before(index, id)
	place.At++
	return place
}

// CanHold reports whether a node of one kind may have a child of another.
func CanHold(parent, child tree.Kind) bool {
	return (parent == tree.Classification) == (child == tree.Class)
}

// ChildKind is the usual kind for a new child.
func ChildKind(parent tree.Kind) tree.Kind {
	if parent == tree.Classification {
		return tree.Class
	}
	return tree.Classification
}

// PlaceNear returns where a node of some kind goes when it is added at another:
// inside it if it fits there, and else after it.
func PlaceNear(index *tree.Index, id tree.NodeID, kind tree.Kind) (Place, error) {
	node := index.Node(id)
	parent := index.Parent(id)
	switch {
	case CanHold(node.Kind, kind):
		return Inside(node), nil
	case parent != nil && CanHold(parent.Kind, kind):
		return After(index, id), nil
	default:
		return Place{}, errors.New("a class must be under a classification; select one first")
	}
}

func checkFit(parent *tree.Node, nodes []*tree.Node) error {
	for _, node := range nodes {
		if !CanHold(parent.Kind, node.Kind) {
			return fmt.Errorf("a %s cannot be directly under a %s", node.Kind, parent.Kind)
		}
	}
	return nil
}

// Insert adds copies of nodes, with all beneath them, and selects them.
// One whose name a sibling already has gets a number.
func Insert(label string, place Place, nodes ...*tree.Node) Edit {
	return Edit{label, func(s State) (State, error) {
		parent := s.Index.Node(place.Parent)
		if err := checkFit(parent, nodes); err != nil {
			return State{}, err
		}
		taken := map[string]bool{}
		for _, sibling := range parent.Children {
			taken[sibling.Name] = true
		}
		next := tree.NodeID(s.Index.IDs())
		var added []*tree.Node
		var ids []tree.NodeID
		for _, node := range fittingParts(s.Index, nodes) {
			fresh := withNewIDs(node, &next)
			for n := 2; taken[fresh.Name]; n++ {
				fresh.Name = fmt.Sprintf("%s %d", node.Name, n)
			}
			if fresh.Name != node.Name && node.Kind == tree.Class && rule.ValueOf(node.Name).Number != nil {
				fresh.Number = cmp.Or(node.Number, node.Name) // "10 2" is still 10
			}
			taken[fresh.Name] = true
			added = append(added, fresh)
			ids = append(ids, fresh.ID)
		}
		root := updated(s.Doc.Root, parent.ID, func(n *tree.Node) {
			n.Children = slices.Insert(n.Children, place.At, added...)
		})
		return s.selectingNodes(ids...).withTree(root)
	}}
}

func withNewIDs(node *tree.Node, next *tree.NodeID) *tree.Node {
	fresh := copyOf(node)
	fresh.ID = *next
	fresh.Was = nil // no run knows the copy
	fresh.Position = tree.Position{}
	*next++
	for i, child := range fresh.Children {
		fresh.Children[i] = withNewIDs(child, next)
	}
	return fresh
}

// Add adds a node with a provisional name.
func Add(place Place, kind tree.Kind) Edit {
	return Insert("add "+string(kind), place, &tree.Node{Kind: kind, Name: "New " + string(kind)})
}

// Topmost returns those of the nodes that lie under no other of them, in the order of the tree.
// The root is never among them.
func Topmost(index *tree.Index, ids []tree.NodeID) []*tree.Node {
	wanted := idSet(index, ids)
	var found []*tree.Node
	var visit func(parent *tree.Node)
	visit = func(parent *tree.Node) {
		for _, node := range parent.Children {
			if wanted[node.ID] {
				found = append(found, node)
			} else {
				visit(node)
			}
		}
	}
	visit(index.Root())
	return found
}

// nodeSet is indexed by node id.
type nodeSet []bool

func idSet(index *tree.Index, ids []tree.NodeID) nodeSet {
	set := make(nodeSet, index.IDs())
	for _, id := range ids {
		set[id] = true
	}
	return set
}

// Duplicate puts a copy after each of the nodes. The rules and strength groups inside them are copied too.
func Duplicate(ids []tree.NodeID) Edit {
	return Edit{"duplicate", func(s State) (State, error) {
		nodes := Topmost(s.Index, ids)
		if len(nodes) == 0 {
			return State{}, errors.New("select the nodes to duplicate; the root cannot be duplicated")
		}
		isElsewhere := func(node *tree.Node) bool { return s.Index.UseAbove(node.ID) != s.Index.UseAbove(nodes[0].ID) }
		if slices.ContainsFunc(nodes, isElsewhere) { // one copy could change another
			return State{}, errors.New("duplicate the nodes in a use of a part by themselves; its other uses follow")
		}
		originals := Branches{s, nodes}
		var copies []tree.NodeID
		for len(nodes) > 0 { // a run of siblings at a time
			run := 1
			for run < len(nodes) && s.Index.Parent(nodes[run].ID) == s.Index.Parent(nodes[0].ID) {
				run++
			}
			var err error
			s, err = Insert("", After(s.Index, nodes[run-1].ID), nodes[:run]...).Apply(s)
			if err != nil {
				return State{}, err
			}
			copies = append(copies, s.Nodes...)
			nodes = nodes[run:]
		}
		return s.selectingNodes(copies...).withRulesOf(originals), nil
	}}
}

// Describe sets the description of a node.
func Describe(id tree.NodeID, description string) Edit {
	return Edit{"description", func(s State) (State, error) {
		return s.withFigures(updated(s.Doc.Root, id, func(n *tree.Node) { n.Description = description }))
	}}
}

// SetBadInput says whether the classes among the nodes stand for bad input.
func SetBadInput(ids []tree.NodeID, invalid bool) Edit {
	return Edit{"bad input", func(s State) (State, error) {
		return s.withTree(updatedClasses(s, ids, func(n *tree.Node) { n.Invalid = invalid }))
	}}
}
