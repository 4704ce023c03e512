package tree

import (
	"errors"
	"strings"
)

// Validate checks what every reader and every edit must ensure of a tree:
// it is within the limits, and its nodes have names that tell siblings apart.
func (n *Node) Validate() error {
	count := 0
	var problems []error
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
			seen[node.Name] = node
			if err := visit(node, depth+1); err != nil {
				return err
			}
		}
		return nil
	}
	if err := visit(n, 1); err != nil {
		return err
	}
	return errors.Join(problems...)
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
