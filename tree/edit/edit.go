// Package edit holds the named edits of a document, and their undo history.
package edit

import (
	"slices"

	"espalier/tree"
)

// Edit leads from one state to the next, or fails and changes nothing.
type Edit struct {
	// Label names the edit after "Undo", as in "Undo rename".
	Label string
	Apply func(State) (State, error)
}

// State is a document with what is selected in it.
type State struct {
	Doc   *tree.Document
	Index *tree.Index // of Doc.Root
	Selection
}

// Selection is what the user has picked. The last node or test is the one that keys act on.
type Selection struct {
	Nodes []tree.NodeID
	// Suite is the suite in view; it is empty when there is none.
	Suite tree.Fingerprint
	Tests []tree.TestID
	// States narrows the selection of one sequence. See [Selection.SelectedStates].
	States States
}

// NewState returns the state of a freshly opened document, with its last suite in view.
func NewState(doc *tree.Document) State {
	return State{doc, tree.NewIndex(doc.Root), Selection{Suite: doc.LastSuite().Fingerprint}}
}

// Blank returns a document with nothing in it.
func Blank(name string) *tree.Document {
	return &tree.Document{Root: &tree.Node{ID: 1, Kind: tree.Composition, Name: name}}
}

// CurrentSuite returns the suite in view, which is empty if the document has none.
func (s State) CurrentSuite() tree.Suite { return s.Doc.Suite(s.Suite) }

// changing returns s with a copy of its document, to which change has been applied.
func (s State) changing(change func(doc *tree.Document)) State {
	doc := *s.Doc
	change(&doc)
	s.Doc = &doc
	return s
}

func (s State) selectingNodes(ids ...tree.NodeID) State {
	s.Nodes = ids
	s.Tests = nil
	s.States = States{}
	return s
}

// rebuilt returns the tree with the nodes that change returns in place of those it is given.
// Unchanged branches are shared. change sees a node after its children, and must not modify it.
func rebuilt(node *tree.Node, change func(*tree.Node) *tree.Node) *tree.Node {
	result := node
	for i, child := range node.Children {
		if next := rebuilt(child, change); next != child {
			if result == node {
				result = copyOf(node)
			}
			result.Children[i] = next
		}
	}
	return change(result)
}

func copyOf(node *tree.Node) *tree.Node {
	copied := *node
	copied.Children = slices.Clone(node.Children)
	return &copied
}

// updated returns the tree with update applied to a copy of one node.
func updated(root *tree.Node, id tree.NodeID, update func(*tree.Node)) *tree.Node {
	return rebuilt(root, func(node *tree.Node) *tree.Node {
		if node.ID == id {
			node = copyOf(node)
			update(node)
		}
		return node
	})
}

// updatedClasses returns the tree with update applied to a copy of each class among the nodes.
func updatedClasses(s State, ids []tree.NodeID, update func(*tree.Node)) *tree.Node {
	wanted := idSet(s.Index, ids)
	return rebuilt(s.Doc.Root, func(node *tree.Node) *tree.Node {
		if wanted[node.ID] && node.Kind == tree.Class {
			node = copyOf(node)
			update(node)
		}
		return node
	})
}

// Replace is the edit that a finished job makes: its document, with one of its suites in view.
func Replace(label string, doc *tree.Document, suite tree.Fingerprint) Edit {
	return Edit{label, func(s State) (State, error) {
		if doc.Root != s.Doc.Root {
			s = NewState(doc)
		}
		s.Doc = doc
		s.Suite = suite
		s.Tests = nil
		s.States = States{}
		return s, nil
	}}
}
