package edit

import (
	"fmt"
	"slices"

	"espalier/tree"
)

// SelectedInputClasses returns those of the selected nodes that a test can choose.
func (s State) SelectedInputClasses() []tree.NodeID {
	isOther := func(id tree.NodeID) bool { return !isInput(s.Index, id, tree.Class) }
	return slices.DeleteFunc(slices.Clone(s.Nodes), isOther)
}

// Tags reads a typed list of requirement tags.
func Tags(text string) []string { return items(text, ",;\r\n") }

// TagTests gives tests the requirement tags that text lists, in place of their own.
func TagTests(ids []tree.TestID, text string) Edit {
	tags := Tags(text)
	return ChangeTests("requirements", ids, func(_ *tree.Index, t *tree.Test) { t.Requirements = tags })
}

// PutTaggedRule is [PutRule] that also sets the requirement tags.
func PutTaggedRule(id tree.RuleID, name, text, tags string) Edit {
	return Edit{"rule", func(s State) (State, error) {
		s, err := PutRule(id, name, text).Apply(s)
		if err != nil {
			return State{}, err
		}
		put := id
		if id == 0 {
			put = s.Doc.LastRule
		}
		return s.changingRule(put, func(r *tree.Rule) { r.Requirements = Tags(tags) })
	}}
}

// SetAliases gives a class its other names, one on each line of text.
func SetAliases(class tree.NodeID, text string) Edit {
	return Edit{"other names", func(s State) (State, error) {
		aliases := items(text, "\r\n")
		for _, sibling := range s.Index.Parent(class).Children {
			isTaken := func(name string) bool { return name == sibling.Name || slices.Contains(sibling.Aliases, name) }
			if at := slices.IndexFunc(aliases, isTaken); at >= 0 && sibling.ID != class {
				return State{}, fmt.Errorf("%q already stands for the class %q", aliases[at], sibling.Name)
			}
		}
		return s.withTree(updated(s.Doc.Root, class, func(n *tree.Node) {
			n.Aliases = aliases
			n.TakesTurns = n.TakesTurns && len(aliases) > 0
		}))
	}}
}

// SetTakesTurns says whether new tests show the name and the aliases of a class in turn.
// The tests that there are keep the class's own name, which is what testers were given.
func SetTakesTurns(class tree.NodeID, takesTurns bool) Edit {
	return Edit{"names in turn", func(s State) (State, error) {
		s, err := s.withTree(updated(s.Doc.Root, class, func(n *tree.Node) { n.TakesTurns = takesTurns }))
		if err != nil || !takesTurns {
			return s, err
		}
		node := s.Index.Node(class)
		return s.changing(func(doc *tree.Document) {
			doc.Suites = slices.Clone(doc.Suites)
			for i := range doc.Suites {
				tests := copyOfTests(doc.Suites[i].Tests)
				for t := range tests {
					if tests[t].Visits(class) {
						tests[t].Call(node, node.Name)
					}
				}
				doc.Suites[i].Tests = tests
			}
		}), nil
	}}
}

// SetMarksBadInput says whether tab-separated exports have a ~ before each bad-input class.
func SetMarksBadInput(marks bool) Edit {
	return Edit{"marks for bad input", func(s State) (State, error) {
		return s.changing(func(doc *tree.Document) { doc.MarksBadInput = marks }), nil
	}}
}
