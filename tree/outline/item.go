// Package outline turns nested names into the nodes of a tree. Pasted text and drafts in files share it.
package outline

import (
	"slices"

	"espalier/tree"
)

// Role is the kind of node that a draft asks for.
type Role uint8

// The roles. An item that is Open gets its kind from its place and from the levels beneath it.
const (
	Open Role = iota
	Composition
	Classification
	Class
)

// Item is an entry of an outline, before it is a node.
type Item struct {
	Name, Description string
	At                tree.Position
	Role              Role
	Children          []*Item
	isHeading         bool
	byName            map[string]*Item
}

// Child returns the child of this name, which it adds if it is new.
func (it *Item) Child(name string, at tree.Position) *Item {
	if it.byName == nil {
		it.byName = map[string]*Item{}
	}
	if it.byName[name] == nil {
		it.byName[name] = &Item{Name: name, At: at}
		it.Children = append(it.Children, it.byName[name])
	}
	return it.byName[name]
}

// IsLeaf reports whether nothing is beneath the item.
func (it *Item) IsLeaf() bool { return len(it.Children) == 0 }

// IsFlat reports whether the children are a plain list.
func (it *Item) IsFlat() bool {
	return !slices.ContainsFunc(it.Children, func(child *Item) bool { return !child.IsLeaf() })
}

// Title returns the only child, if that is a title above classifications. Otherwise it returns nil.
func (it *Item) Title() *Item {
	if len(it.Children) != 1 {
		return nil
	}
	only := it.Children[0]
	parents := slices.DeleteFunc(slices.Clone(only.Children), (*Item).IsLeaf)
	if only.levels() > 1 || only.isHeading && len(parents) > 1 {
		return only
	}
	return nil
}

// levels counts the steps down to the nearest leaf.
func (it *Item) levels() int {
	if it.IsLeaf() {
		return 0
	}
	least := tree.MaxNodes
	for _, child := range it.Children {
		least = min(least, child.levels())
	}
	return least + 1
}

// isComposition reports whether the item is one, where it cannot be a class. Kinds alternate downwards
// and end in classes, so an item that has a level too many for that is a composition.
func (it *Item) isComposition() bool {
	if it.Role != Open {
		return it.Role == Composition
	}
	return !it.IsLeaf() && it.levels()%2 == 0
}

// Branches reads the children as classifications and compositions.
// It tells guessed, which may be nil, of each choice that the author may not have meant.
func (it *Item) Branches(guessed func(tree.Problem)) []*tree.Node {
	var nodes []*tree.Node
	for _, child := range it.Children {
		if !child.isComposition() {
			nodes = append(nodes, child.node(tree.Classification, child.Classes(guessed)))
			continue
		}
		if child.Role == Open && guessed != nil {
			guessed(child.At.Problemf("%q is read as a composition, so all items under it apply to each test; "+
				"if they are alternatives, put @ before the name of each classification", child.Name))
		}
		nodes = append(nodes, child.node(tree.Composition, child.Branches(guessed)))
	}
	return nodes
}

// Classes reads the children as classes.
func (it *Item) Classes(guessed func(tree.Problem)) []*tree.Node {
	var nodes []*tree.Node
	for _, child := range it.Children {
		nodes = append(nodes, child.node(tree.Class, child.refinements(guessed)))
	}
	return nodes
}

func (it *Item) refinements(guessed func(tree.Problem)) []*tree.Node {
	if !slices.ContainsFunc(it.Children, (*Item).isClass) {
		return it.Branches(guessed)
	}
	// Card, and under it Visa and Amex: the classification between them is implied.
	implied := Item{Name: it.Name + " type", At: it.At}
	if guessed != nil {
		guessed(it.At.Problemf("the class %q has classes under it, so they get the classification %q",
			it.Name, implied.Name))
	}
	return []*tree.Node{implied.node(tree.Classification, it.Classes(guessed))}
}

func (it *Item) isClass() bool { return it.Role == Class || it.Role == Open && it.IsLeaf() }

func (it *Item) node(kind tree.Kind, children []*tree.Node) *tree.Node {
	return &tree.Node{Kind: kind, Name: it.Name, Description: it.Description, Position: it.At, Children: children}
}
