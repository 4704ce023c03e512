package goal

import (
	"slices"

	"espalier/tree"
)

// OfStrength returns the goal of a plain strength over the whole tree, raised within some groups.
func OfStrength(index *tree.Index, strength int, groups []tree.StrengthGroup) Expr {
	terms := []Expr{nWise(strength, classificationsUnder(index.Root()))}
	for _, group := range groups {
		var nodes []*tree.Node
		for _, id := range group.Classifications {
			nodes = append(nodes, index.Node(id))
		}
		if term := nWise(group.Strength, classificationsUnder(nodes...)); term.N > strength {
			terms = append(terms, term)
		}
	}
	if len(terms) == 1 {
		return terms[0]
	}
	return Sum{terms}
}

func nWise(n int, classifications []*tree.Node) NWise {
	operands := make([]Expr, len(classifications))
	for i, classification := range classifications {
		operands[i] = Each{ownLeaves(classification)}
	}
	return NWise{max(1, min(n, len(operands))), operands}
}

// classificationsUnder lists the classifications at or beneath some nodes that have leaf classes of their own.
func classificationsUnder(tops ...*tree.Node) []*tree.Node {
	var found []*tree.Node
	seen := map[*tree.Node]bool{}
	for _, top := range tops {
		for node := range top.All() {
			if node.Kind == tree.Classification && !seen[node] && slices.ContainsFunc(node.Children, (*tree.Node).IsLeaf) {
				seen[node] = true
				found = append(found, node)
			}
		}
	}
	return found
}

func ownLeaves(classification *tree.Node) []tree.NodeID {
	var leaves []tree.NodeID
	for _, class := range classification.Children {
		if class.IsLeaf() {
			leaves = append(leaves, class.ID)
		}
	}
	return leaves
}
