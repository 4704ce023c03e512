package tree

import (
	"iter"
	"time"

	"espalier/tree/rule"
)

// NodeID identifies a node within its document, whatever its name and place.
type NodeID = rule.ID

// Kind is the role of a node in the classification tree method.
type Kind string

// The kinds of node.
const (
	// Composition groups compositions and classifications, all of which apply.
	Composition Kind = "composition"
	// Classification holds classes, exactly one of which is chosen.
	Classification Kind = "classification"
	// Class is one choice. Its children refine it, and apply only when it is chosen.
	Class Kind = "class"
)

// Node is a composition, a classification or a class.
type Node struct {
	ID          NodeID
	Kind        Kind
	Name        string
	Description string
	Children    []*Node
	// Was lists the earlier names of a class, or paths of a classification, that runs still count for.
	// The oldest is first.
	Was []string

	// Part names the part that a composition is a use of, if any. Such a use may have weights of its own.
	Part          string
	HasOwnWeights bool
	// IsOutput marks a classification whose class follows from the inputs. Tests do not store it.
	IsOutput bool
	// Evidence is for the root only.
	Evidence Evidence
	// Changes is for the input classifications of sequences.
	Changes Changes
	// Setup is how long it takes to give an input classification another class. Zero is no time.
	Setup time.Duration

	// The following are for classes only.

	// When is the condition of an output's class. See [Index.Condition].
	When               string
	Usage, Error, Cost Weight
	Invalid            bool
	Aliases            []string
	// TakesTurns lets new tests show the name and the aliases in turn. Each test then keeps the name that it got.
	TakesTurns bool
	// Number is what rules calculate with, if the name does not say it. See [Index.Number].
	Number string
	// Values are concrete examples of the class, and Requirements the tags of what it tests.
	Values, Requirements []string

	Position Position
	Comments Comments
}

// All yields n and every node beneath it, parents first.
func (n *Node) All() iter.Seq[*Node] {
	return func(yield func(*Node) bool) { n.walk(nil, yield) }
}

// walk enters only the nodes that isWanted accepts. Nil accepts all.
func (n *Node) walk(isWanted, yield func(*Node) bool) bool {
	if isWanted != nil && !isWanted(n) {
		return true
	}
	if !yield(n) {
		return false
	}
	for _, child := range n.Children {
		if !child.walk(isWanted, yield) {
			return false
		}
	}
	return true
}

// Classifications returns the classifications that apply directly under a class or a
// composition, looking through compositions. Outputs and those without classes are left out.
func (n *Node) Classifications() []*Node {
	var found []*Node
	for _, child := range n.Children {
		if child.Kind == Composition {
			found = append(found, child.Classifications()...)
		} else if len(child.Children) > 0 && !child.IsOutput {
			found = append(found, child)
		}
	}
	return found
}

// IsLeaf reports whether n is a class that nothing refines. That includes the classes of outputs.
func (n *Node) IsLeaf() bool {
	return n.Kind == Class && len(n.Classifications()) == 0
}

// HasWeightsOf reports whether two classes have the same figures.
func (n *Node) HasWeightsOf(other *Node) bool {
	return n.Usage == other.Usage && n.Error == other.Error && n.Cost == other.Cost
}
