package edit

import (
	"cmp"
	"slices"

	"espalier/tree"
	"espalier/tree/rule"
)

// Branches is nodes to be copied, with all beneath them, in the document that they come from.
type Branches struct {
	From  State
	Nodes []*tree.Node
}

// PasteBranches is [Insert] that also copies the rules and strength groups inside the branches.
func PasteBranches(place Place, branches Branches) Edit {
	return Edit{"paste", func(s State) (State, error) {
		s, err := Insert("", place, branches.Nodes...).Apply(s)
		if err != nil {
			return State{}, err
		}
		return s.withRulesOf(branches), nil
	}}
}

// copyIDs has the ID of the copy of each node that was copied.
type copyIDs map[tree.NodeID]tree.NodeID

func (c copyIDs) add(original, copied *tree.Node) {
	c[original.ID] = copied.ID
	for i, child := range original.Children {
		c.add(child, copied.Children[i])
	}
}

// ofAll reports false unless there are nodes, and each of them has a copy.
func (c copyIDs) ofAll(originals []tree.NodeID) ([]tree.NodeID, bool) {
	var copies []tree.NodeID
	for _, id := range originals {
		copies = append(copies, c[id])
	}
	return copies, len(copies) > 0 && !slices.Contains(copies, 0)
}

// withRulesOf gives the selected nodes, which are copies of the branches, the rules and
// strength groups that name nothing outside those branches.
func (s State) withRulesOf(originals Branches) State {
	copies := copyIDs{}
	for i, node := range originals.Nodes {
		copies.add(node, s.Index.Node(s.Nodes[i]))
	}
	from := originals.From
	// To the rules, the copying looks like a move: in this tree, each original has the ID of its copy.
	before := tree.NewIndex(rebuilt(from.Doc.Root, func(node *tree.Node) *tree.Node {
		unused := tree.NodeID(s.Index.IDs()) + node.ID
		node = copyOf(node)
		node.ID = cmp.Or(copies[node.ID], unused)
		return node
	}))
	return s.changing(func(doc *tree.Document) {
		doc.Rules = slices.Clip(doc.Rules)
		for _, r := range from.Doc.Rules {
			if _, isInside := copies.ofAll(rule.Mentioned(r.Text, from.Index)); isInside {
				r.ID = doc.NewRuleID()
				r.Text = rule.Respell(r.Text, before, s.Index)
				parse(&r, s.Index)
				doc.Rules = append(doc.Rules, r)
			}
		}
		doc.Groups = slices.Clip(doc.Groups)
		for _, group := range from.Doc.Groups {
			if members, isInside := copies.ofAll(group.Classifications); isInside {
				doc.Groups = append(doc.Groups, tree.StrengthGroup{Classifications: members, Strength: group.Strength})
			}
		}
	})
}
