package edit

import (
	"cmp"
	"slices"

	"espalier/tree"
	"espalier/tree/rule"
	"espalier/tree/script"
)

// Branches is nodes to be copied, with all beneath them, in the document that they come from.
type Branches struct {
	From  State
	Nodes []*tree.Node
}

// PasteBranches is [Insert] that also copies what names only nodes of the branches. See [State.withRulesOf].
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

// copying is branches that have been inserted.
type copying struct {
	from   State
	copies copyIDs
	// before makes the copying look like a move to the rules: in this tree, each original has the ID of its copy.
	before *tree.Index
}

// withRulesOf gives the selected nodes, which are copies of the branches, the rules, conditional expected results
// and strength groups that name nothing outside those branches. Uses bring the rules of their parts along.
func (s State) withRulesOf(originals Branches) State {
	c := copying{from: originals.From, copies: copyIDs{}}
	for i, node := range originals.Nodes {
		c.copies.add(node, s.Index.Node(s.Nodes[i]))
	}
	c.before = tree.NewIndex(rebuilt(c.from.Doc.Root, func(node *tree.Node) *tree.Node {
		unused := tree.NodeID(s.Index.IDs()) + node.ID
		node = copyOf(node)
		node.ID = cmp.Or(c.copies[node.ID], unused)
		return node
	}))
	s = c.withConditions(s).withRulesOfParts(c.from, originals.Nodes)
	return s.changing(func(doc *tree.Document) {
		c.addRules(doc, s)
		c.addExpectations(doc, s.Index)
		doc.Groups = slices.Clip(doc.Groups)
		for _, group := range c.from.Doc.Groups {
			if members, isInside := c.copies.ofAll(group.Classifications); isInside {
				doc.Groups = append(doc.Groups, tree.StrengthGroup{Classifications: members, Strength: group.Strength})
			}
		}
	})
}

// withConditions lets the copies of outputs name the copies of what their originals name.
func (c copying) withConditions(s State) State {
	conditions := map[tree.NodeID]string{}
	for original, copied := range c.copies {
		when := c.from.Index.Node(original).When
		if when == "" {
			continue
		}
		when = rule.Respell(when, c.before.ScopeAt(copied), s.Index.ScopeAt(copied))
		if !s.Index.IsOutput(copied) {
			when = ""
		}
		for _, twin := range s.Index.Twins(copied) {
			conditions[twin.ID] = when
		}
	}
	if len(conditions) == 0 {
		return s
	}
	s.Index = tree.NewIndex(rebuilt(s.Doc.Root, func(node *tree.Node) *tree.Node {
		if when, isCopy := conditions[node.ID]; isCopy && when != node.When {
			node = copyOf(node)
			node.When = when
		}
		return node
	}))
	return s.changing(func(doc *tree.Document) { doc.Root = s.Index.Root() })
}

// isInside reports whether a text names something, and only what was copied.
func (c copying) isInside(text string, scope *tree.Index) bool {
	_, isInside := c.copies.ofAll(rule.Named(text, scope))
	return isInside
}

// scopesOf returns the indexes in which a rule holds, as the original tree and as [copying.before] have them.
// A use that was copied whole is left out, as its rules come with its part.
func (c copying) scopesOf(r tree.Rule) (original, before []*tree.Index) {
	if r.Part == "" {
		return []*tree.Index{c.from.Index}, []*tree.Index{c.before}
	}
	for i, use := range c.from.Index.Uses(r.Part) {
		if c.copies[use.ID] == 0 {
			original = append(original, c.from.Index.Within(use))
			before = append(before, c.before.Within(c.before.Uses(r.Part)[i]))
		}
	}
	return original, before
}

// addRules adds the rules inside the branches. Where those were put into a use, they become rules of its part.
func (c copying) addRules(doc *tree.Document, s State) {
	doc.Rules = slices.Clip(doc.Rules)
	for _, r := range c.from.Doc.Rules {
		original, before := c.scopesOf(r)
		for i, scope := range original {
			if !c.isInside(r.Text, scope) {
				continue
			}
			first := c.copies[rule.Named(r.Text, scope)[0]]
			destination := s.Index.ScopeAt(topCopyAbove(s, first))
			copied := r
			copied.ID = doc.NewRuleID()
			copied.Part = destination.Root().Part
			copied.Text = rule.Respell(r.Text, before[i], destination)
			parse(&copied, s.Index)
			doc.Rules = append(doc.Rules, copied)
		}
	}
}

// topCopyAbove returns the selected node that a copy is or lies under.
func topCopyAbove(s State, id tree.NodeID) tree.NodeID {
	return s.Nodes[slices.IndexFunc(s.Nodes, func(top tree.NodeID) bool { return s.Index.IsWithin(id, top) })]
}

func (c copying) addExpectations(doc *tree.Document, index *tree.Index) {
	doc.Expectations = slices.Clip(doc.Expectations)
	for _, e := range c.from.Doc.Expectations {
		if !c.isInside(e.When.Text, c.from.Index) {
			continue
		}
		result := script.Respell(e.Result, c.before, index)
		if script.Check(result, index) != nil && script.Check(e.Result, c.from.Index) == nil {
			continue // it shows a node that has stayed behind
		}
		e.When.ID = doc.NewRuleID()
		e.When.Text = rule.Respell(e.When.Text, c.before, index)
		e.When.Parse(rule.Parse, index, nowhere)
		e.Result = result
		doc.Expectations = append(doc.Expectations, e)
	}
}
