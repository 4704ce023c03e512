package goal

import (
	"slices"

	"espalier/tree"
)

// OfStrength returns the goal of a plain strength over the whole tree, raised within some groups.
func OfStrength(index *tree.Index, strength int, groups []tree.StrengthGroup) Expr {
	terms := []Expr{nWise(strength, classificationsUnder(index.Root()))}
	for _, group := range groups {
		if term := nWise(group.Strength, membersOf(index, group)); term.N > strength {
			terms = append(terms, term)
		}
	}
	if len(terms) == 1 {
		return terms[0]
	}
	return Sum{terms}
}

// WithGroups writes [OfStrength] as a cover expression. That is empty if the groups add nothing to the strength.
func WithGroups(index *tree.Index, strength int, groups []tree.StrengthGroup) string {
	var terms []Phrase
	for _, group := range groups {
		members := membersOf(index, group)
		var names []Phrase
		for _, member := range members {
			names = append(names, Name(index, member.ID))
		}
		if n := min(group.Strength, len(members)); n > strength {
			terms = append(terms, Among(n, names...))
		}
	}
	if len(terms) == 0 {
		return ""
	}
	return Plus(Among(strength, Phrase{shape: wholeTree}), Plus(terms...)).String()
}

// KeepGroups writes a document's groups into the goal of each suite that has only a strength.
// It is for files that know no goals. It changes doc.
func KeepGroups(doc *tree.Document, index *tree.Index) {
	for i := range doc.Suites {
		if settings := &doc.Suites[i].Settings; settings.Strength > 0 && settings.Cover == "" {
			settings.Cover = WithGroups(index, settings.Strength, doc.Groups)
		}
	}
}

func membersOf(index *tree.Index, group tree.StrengthGroup) []*tree.Node {
	var nodes []*tree.Node
	for _, id := range group.Classifications {
		nodes = append(nodes, index.Node(id))
	}
	return classificationsUnder(slices.DeleteFunc(nodes, func(node *tree.Node) bool { return node == nil })...)
}

func nWise(n int, classifications []*tree.Node) NWise {
	operands := make([]Expr, len(classifications))
	for i, classification := range classifications {
		var leaves []tree.NodeID
		for _, class := range classification.Children {
			if class.IsLeaf() {
				leaves = append(leaves, class.ID)
			}
		}
		operands[i] = Each{leaves}
	}
	return NWise{max(1, min(n, len(operands))), operands}
}
