package tree

import (
	"errors"
	"slices"
	"strings"
)

// Validate checks what every reader and every edit must ensure of a tree:
// it is within the limits, and its nodes have names that tell siblings apart.
func (n *Node) Validate() error {
	count := 0
	var problems []error
	var openParts []string
	var visit func(parent *Node, depth int) error
	visit = func(parent *Node, depth int) error {
		seen := map[string]*Node{}
		for _, node := range parent.Children {
			count++
			if err := node.CheckLimits(count, depth); err != nil {
				return err
			}
			if strings.TrimSpace(node.Name) == "" {
				problems = append(problems, node.Position.Problemf("this %s has no name; give it one", node.Kind))
			} else if seen[node.Name] != nil {
				problems = append(problems,
					node.Position.Problemf("%q occurs twice in %q; rename or remove one", node.Name, parent.Name))
			}
			if err := checkRole(node, openParts); err != nil {
				return err
			}
			seen[node.Name] = node
			openParts = append(openParts, node.Part)
			if err := visit(node, depth+1); err != nil {
				return err
			}
			openParts = openParts[:len(openParts)-1]
		}
		return nil
	}
	if err := visit(n, 1); err != nil {
		return err
	}
	return errors.Join(problems...)
}

// checkRole checks an output or a use. around has the part of each node above it.
func checkRole(node *Node, around []string) error {
	switch {
	case node.IsOutput && node.Kind != Classification:
		return node.Position.Problemf("%q is an output, so it must be a classification", node.Name)
	case node.IsOutput:
		return checkOutput(node)
	case node.IsUse() && node.Kind != Composition:
		return node.Position.Problemf("%q is a use of a part, so it must be a composition; detach it first", node.Name)
	case node.IsUse() && slices.Contains(around, node.Part):
		return node.Position.Problemf("the part %q cannot use itself", node.Part)
	default:
		return nil
	}
}

// CheckLimits fails if n, as the count-th node of a tree and at this depth, lies past the limits.
func (n *Node) CheckLimits(count, depth int) error {
	switch {
	case count > MaxNodes:
		return n.Position.Problemf("the tree has more than %d nodes; split it into several documents", MaxNodes)
	case depth > MaxDepth:
		return n.Position.Problemf("the tree nests more than %d deep; flatten it", MaxDepth)
	default:
		return nil
	}
}
