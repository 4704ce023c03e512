package edit

import (
	"errors"
	"slices"

	"espalier/tree"
)

func without(root *tree.Node, gone nodeSet) *tree.Node {
	isGone := func(node *tree.Node) bool { return gone[node.ID] }
	return rebuilt(root, func(node *tree.Node) *tree.Node {
		if slices.ContainsFunc(node.Children, isGone) {
			node = copyOf(node)
			node.Children = slices.DeleteFunc(node.Children, isGone)
		}
		return node
	})
}

// within returns the nodes and all beneath them as a set, and the classes among them in ascending order.
func within(index *tree.Index, nodes []*tree.Node) (set nodeSet, classes []tree.NodeID) {
	set = idSet(index, nil)
	for _, top := range nodes {
		for node := range top.All() {
			set[node.ID] = true
			if node.Kind == tree.Class {
				classes = append(classes, node.ID)
			}
		}
	}
	slices.Sort(classes)
	return set, classes
}

// Delete removes nodes with all beneath them, and their marks. A rule that needs one of them
// stays, as a rule with an error, so that the rest of it is not lost unnoticed.
func Delete(ids []tree.NodeID) Edit {
	return Edit{"delete", func(s State) (State, error) {
		nodes := Topmost(s.Index, ids)
		if len(nodes) == 0 {
			return State{}, errors.New("select the nodes to delete; the root cannot be deleted")
		}
		place := Before(s.Index, nodes[0].ID)
		gone, _ := within(s.Index, nodes)
		s, err := s.withTree(without(s.Doc.Root, gone))
		if err != nil {
			return State{}, err
		}
		neighbour := s.Index.Node(place.Parent)
		if count := len(neighbour.Children); count > 0 {
			neighbour = neighbour.Children[min(place.At, count-1)]
		}
		return s.selectingNodes(neighbour.ID), nil
	}}
}

// lacking returns a copy of marks without the unwanted ones. Both are in ascending order.
func lacking(marks, unwanted []tree.NodeID) []tree.NodeID {
	first, _ := slices.BinarySearch(marks, unwanted[0])
	end, _ := slices.BinarySearch(marks, unwanted[len(unwanted)-1]+1)
	kept := slices.Clone(marks)
	between := slices.DeleteFunc(kept[first:end], func(id tree.NodeID) bool {
		_, found := slices.BinarySearch(unwanted, id)
		return found
	})
	return slices.Delete(kept, first+len(between), end)
}

func groupsWithout(groups []tree.StrengthGroup, isGone func(tree.NodeID) bool) []tree.StrengthGroup {
	var kept []tree.StrengthGroup
	for _, group := range groups {
		group.Classifications = slices.DeleteFunc(slices.Clone(group.Classifications), isGone)
		if len(group.Classifications) > 0 {
			kept = append(kept, group)
		}
	}
	return kept
}

// marksChange returns a test's new classes. It must not modify the old ones.
type marksChange func(marks []tree.NodeID) []tree.NodeID

// withMarks returns the suites with change applied to the marks of each test that has one of
// the classes, which are in ascending order. Other tests are shared.
func withMarks(suites []tree.Suite, classes []tree.NodeID, change marksChange) []tree.Suite {
	suites = slices.Clone(suites)
	for i := range suites {
		tests := suites[i].Tests
		shared := true
		for t := range tests {
			if !intersects(tests[t].Visited(), classes) {
				continue
			}
			if shared {
				suites[i].Tests = slices.Clone(tests)
				shared = false
			}
			suites[i].Tests[t] = tests[t].WithMarks(func(marks []tree.NodeID) []tree.NodeID {
				if !intersects(marks, classes) {
					return marks
				}
				return change(marks)
			})
		}
	}
	return suites
}

func intersects(a, b []tree.NodeID) bool {
	if len(a) < len(b) {
		a, b = b, a
	}
	return slices.ContainsFunc(b, func(id tree.NodeID) bool {
		_, found := slices.BinarySearch(a, id)
		return found
	})
}

// Move puts nodes in another place. Rules and tests follow them.
func Move(ids []tree.NodeID, place Place) Edit {
	return Edit{"move", func(s State) (State, error) {
		nodes := Topmost(s.Index, ids)
		parent := s.Index.Node(place.Parent)
		moved, _ := within(s.Index, nodes)
		if len(nodes) == 0 || moved[parent.ID] {
			return State{}, errors.New("a node cannot be moved into itself")
		}
		if err := checkFit(parent, nodes); err != nil {
			return State{}, err
		}
		isMoved := func(n *tree.Node) bool { return moved[n.ID] }
		at := len(slices.DeleteFunc(slices.Clone(parent.Children[:place.At]), isMoved))
		root := updated(without(s.Doc.Root, moved), parent.ID, func(n *tree.Node) {
			n.Children = slices.Insert(n.Children, at, nodes...)
		})
		return s.selectingNodes(ids...).withTree(root)
	}}
}
