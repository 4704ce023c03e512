package edit

import (
	"errors"
	"slices"

	"espalier/tree"
	"espalier/tree/rule"
)

// withTree returns s with another tree. The rest of the document follows: other uses of a part change in the
// same way, texts name the same nodes as before, and tests lose the classes that they can no longer have.
func (s State) withTree(root *tree.Node) (State, error) {
	root, err := checkedAndMirrored(s.Index, root)
	if err != nil {
		return State{}, err
	}
	before := s.Index
	index, gone := s.keepingKeys(withConditionsRespelled(before, tree.NewIndex(withChangesRenamed(before, root))))
	s.Index = index
	return s.changing(func(doc *tree.Document) {
		doc.Root = index.Root()
		if len(gone) > 0 {
			doc.FormerColumns = doc.WithFormerColumns(gone...)
		}
		respellRules(doc, before, index)
		respellScript(doc, before, index)
		respellGoals(doc, before, index)
		dropWhatIsGone(doc, before, index)
		followMoves(doc, before, index)
	}), nil
}

// withFigures returns s with a tree that differs in nothing that rules can see.
func (s State) withFigures(root *tree.Node) (State, error) {
	root, err := mirrored(s.Index, root)
	if err != nil {
		return State{}, err
	}
	s.Index = tree.NewIndex(root)
	return s.changing(func(doc *tree.Document) { doc.Root = root }), nil
}

func checkedAndMirrored(before *tree.Index, root *tree.Node) (*tree.Node, error) {
	if err := validate(root); err != nil {
		return nil, err
	}
	all, err := mirrored(before, root)
	if err == nil && all != root {
		err = validate(all) // it may have grown past the limits
	}
	return all, err
}

func validate(root *tree.Node) error {
	if problem, isInvalid := errors.AsType[tree.Problem](root.Validate()); isInvalid {
		return errors.New(problem.Message) // the position in the file does not help here
	}
	return nil
}

func nowhere(int) tree.Position { return tree.Position{} }

// parse reads a rule of the document.
func parse(r *tree.Rule, index *tree.Index) { r.Bind(index, nowhere) }

// respellRules also removes the rules of a part whose last use is gone.
func respellRules(doc *tree.Document, before, after *tree.Index) {
	var rules []tree.Rule
	for _, r := range doc.Rules {
		if r.Part != "" && after.Definition(r.Part) == nil {
			continue
		}
		old, now := scopesOf(r, before, after)
		r.Text = rule.Respell(r.Text, old, now)
		parse(&r, after)
		rules = append(rules, r)
	}
	doc.Rules = rules
}

// scopesOf returns where a rule looks up its names before and after an edit. Both are of the same use.
func scopesOf(r tree.Rule, before, after *tree.Index) (old, now *tree.Index) {
	if r.Part == "" {
		return before, after
	}
	for _, use := range after.Uses(r.Part) {
		if was := before.Node(use.ID); was != nil && was.Part == r.Part {
			return before.Within(was), after.Within(use)
		}
	}
	return after.ScopeOf(r), after.ScopeOf(r)
}

// withConditionsRespelled returns the tree of after, in which the conditions of outputs name the same nodes as
// before. A class that is no longer in an output loses its condition.
func withConditionsRespelled(before, after *tree.Index) *tree.Index {
	if len(before.Outputs()) == 0 {
		return after
	}
	// Twins get the same text, new ones too.
	type condition struct{ part, text string }
	conditionOf := func(class *tree.Node) condition {
		return condition{after.ScopeAt(class.ID).Root().Part, class.When}
	}
	respelled := map[condition]string{}
	for class := range after.Root().All() {
		old := before.Node(class.ID)
		if class.When != "" && old != nil && old.When == class.When && respelled[conditionOf(class)] == "" {
			respelled[conditionOf(class)] = rule.Respell(class.When, before.ScopeAt(class.ID), after.ScopeAt(class.ID))
		}
	}
	return tree.NewIndex(rebuilt(after.Root(), func(node *tree.Node) *tree.Node {
		if node.When == "" {
			return node
		}
		text, isKnown := respelled[conditionOf(node)]
		if node.Kind != tree.Class || !after.IsOutput(node.ID) {
			text = ""
		} else if !isKnown || text == node.When {
			return node
		}
		node = copyOf(node)
		node.When = text
		return node
	}))
}

// withChangesRenamed returns a tree whose starts and transitions name the same classes as before.
// Those of a class that has left its classification are dropped.
func withChangesRenamed(before *tree.Index, root *tree.Node) *tree.Node {
	return rebuilt(root, func(node *tree.Node) *tree.Node {
		old := before.Node(node.ID)
		if node.Changes.IsFree() || old == nil || old == node {
			return node
		}
		names := map[string]string{}
		for _, class := range node.Children {
			if was := before.Node(class.ID); was != nil && before.Parent(class.ID) == old {
				names[was.Name] = class.Name
			}
		}
		changes := tree.Changes{Start: names[node.Changes.Start], IsRestricted: node.Changes.IsRestricted}
		for _, t := range node.Changes.Transitions {
			if names[t.From] != "" && names[t.To] != "" {
				renamed := tree.NamedTransition{From: names[t.From], To: names[t.To]}
				changes.Transitions = append(changes.Transitions, renamed)
			}
		}
		node = copyOf(node)
		node.Changes = changes
		return node
	})
}

// isInput reports whether a tree has a node of some kind that tests choose from.
func isInput(index *tree.Index, id tree.NodeID, kind tree.Kind) bool {
	node := index.Node(id)
	return node != nil && node.Kind == kind && !index.IsOutput(id)
}

// dropWhatIsGone takes the classes and classifications that are no longer inputs out of tests and groups.
func dropWhatIsGone(doc *tree.Document, before, after *tree.Index) {
	gone := idSet(before, nil)
	var classes []tree.NodeID
	for node := range before.Root().Inputs() {
		gone[node.ID] = node.Kind != tree.Composition && !isInput(after, node.ID, node.Kind)
		if gone[node.ID] && node.Kind == tree.Class {
			classes = append(classes, node.ID)
		}
	}
	if !slices.Contains(gone, true) {
		return
	}
	slices.Sort(classes)
	doc.Groups = groupsWithout(doc.Groups, func(id tree.NodeID) bool { return gone[id] })
	doc.Suites = withMarks(doc.Suites, classes, func(marks []tree.NodeID) []tree.NodeID {
		return lacking(marks, classes)
	})
	isGoneColumn := func(c tree.Column) bool { return gone[c.Classification] }
	for i := range doc.Suites {
		doc.Suites[i].Columns = slices.DeleteFunc(slices.Clone(doc.Suites[i].Columns), isGoneColumn)
	}
}

// followMoves changes the marks under nodes that now depend on another node.
// A test loses a moved class only where that can no longer go with its other classes.
func followMoves(doc *tree.Document, before, after *tree.Index) {
	for node := range after.Root().Inputs() {
		old := before.Node(node.ID)
		if old == nil || old.Kind != node.Kind || node.Kind == tree.Composition ||
			dependsOn(before, old) == dependsOn(after, node) {
			continue
		}
		_, under := within(after, []*tree.Node{node})
		doc.Suites = withMarks(doc.Suites, under, func(marks []tree.NodeID) []tree.NodeID {
			return marksAfterMove(after, marks, node.ID, under)
		})
	}
}

// dependsOn returns the node that decides whether another can be chosen, or applies.
func dependsOn(index *tree.Index, node *tree.Node) tree.NodeID {
	if node.Kind == tree.Class {
		return index.Parent(node.ID).ID
	}
	if above := index.ClassAbove(node.ID); above != nil {
		return above.ID
	}
	return 0
}
