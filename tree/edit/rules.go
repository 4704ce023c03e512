package edit

import (
	"errors"
	"slices"
	"strings"

	"espalier/tree"
	"espalier/tree/rule"
)

var errRuleGone = errors.New("this rule is no longer in the document")

// PutRule sets the name and text of a rule. With the ID zero, it adds a rule at the end.
// A text with an error is kept and flagged, so that nothing typed is lost.
func PutRule(id tree.RuleID, name, text string) Edit {
	return Edit{"rule", func(s State) (State, error) {
		if strings.TrimSpace(text) == "" {
			return State{}, errors.New("a rule cannot be empty")
		}
		put := func(r *tree.Rule) {
			r.Name = strings.TrimSpace(name)
			r.Text = strings.TrimSpace(text)
			parse(r, s.Index)
		}
		if id != 0 {
			return s.changingRule(id, put)
		}
		return s.changing(func(doc *tree.Document) {
			added := tree.Rule{ID: doc.NewRuleID(), Enabled: true}
			put(&added)
			doc.Rules = append(slices.Clip(doc.Rules), added)
		}), nil
	}}
}

// EnableRule turns a rule on or off.
func EnableRule(id tree.RuleID, enabled bool) Edit {
	return Edit{"turn rule on or off", func(s State) (State, error) {
		return s.changingRule(id, func(r *tree.Rule) { r.Enabled = enabled })
	}}
}

func (s State) changingRule(id tree.RuleID, change func(*tree.Rule)) (State, error) {
	at := s.Doc.PlaceOfRule(id)
	if at < 0 {
		return State{}, errRuleGone
	}
	return s.changing(func(doc *tree.Document) {
		doc.Rules = slices.Clone(doc.Rules)
		change(&doc.Rules[at])
	}), nil
}

// DeleteRule removes a rule.
func DeleteRule(id tree.RuleID) Edit {
	return Edit{"delete rule", func(s State) (State, error) {
		at := s.Doc.PlaceOfRule(id)
		if at < 0 {
			return State{}, errRuleGone
		}
		return s.changing(func(doc *tree.Document) {
			doc.Rules = slices.Delete(slices.Clone(doc.Rules), at, at+1)
		}), nil
	}}
}

// NeverTogether adds the rule that no test has the classes at once.
// Classes of one classification count as alternatives.
func NeverTogether(classes []tree.NodeID) Edit {
	return ruleFrom(classes, func(parts []alternatives, index *tree.Index) string {
		last := len(parts) - 1
		return "IF " + allOf(parts[:last], index) + " THEN " + parts[last].condition(index, "<>", "NOT IN")
	})
}

// Requires adds the rule that a test with the first class has the others too.
// Classes of one classification count as alternatives.
func Requires(classes []tree.NodeID) Edit {
	return ruleFrom(classes, func(parts []alternatives, index *tree.Index) string {
		return "IF " + allOf(parts[:1], index) + " THEN " + allOf(parts[1:], index)
	})
}

// alternatives is classes of one classification.
type alternatives []tree.NodeID

func byClassification(index *tree.Index, ids []tree.NodeID) []alternatives {
	var parts []alternatives
	for _, id := range ids {
		if !isInput(index, id, tree.Class) {
			return nil
		}
		isSibling := func(a alternatives) bool { return index.Parent(a[0]) == index.Parent(id) }
		if i := slices.IndexFunc(parts, isSibling); i >= 0 {
			parts[i] = append(parts[i], id)
		} else {
			parts = append(parts, alternatives{id})
		}
	}
	return parts
}

// CanRelate reports whether a rule can be made of the nodes: classes, of at least two classifications.
func CanRelate(index *tree.Index, ids []tree.NodeID) bool {
	return len(byClassification(index, ids)) >= 2
}

func ruleFrom(classes []tree.NodeID, write func([]alternatives, *tree.Index) string) Edit {
	return Edit{"rule", func(s State) (State, error) {
		if !CanRelate(s.Index, classes) {
			return State{}, errors.New("select classes of at least two classifications first")
		}
		s, err := PutRule(0, "", write(byClassification(s.Index, classes), s.Index)).Apply(s)
		if err != nil {
			return State{}, err
		}
		if added := s.Doc.Rules[len(s.Doc.Rules)-1]; s.PartFor(added) != "" { // like any edit, it reaches all uses
			return ShareRule(added.ID).Apply(s)
		}
		return s, nil
	}}
}

func allOf(parts []alternatives, index *tree.Index) string {
	var conditions []string
	for _, part := range parts {
		conditions = append(conditions, part.condition(index, "=", "IN"))
	}
	return strings.Join(conditions, " AND ")
}

func (a alternatives) condition(index *tree.Index, forOne, forSeveral string) string {
	subject := rule.SpellClassification(index, index.Parent(a[0]).ID)
	var names []string
	for _, class := range a {
		names = append(names, rule.SpellClass(index.Node(class).Name))
	}
	if len(names) == 1 {
		return subject + " " + forOne + " " + names[0]
	}
	return subject + " " + forSeveral + " {" + strings.Join(names, ", ") + "}"
}

// SetGroups replaces the strength groups.
func SetGroups(groups []tree.StrengthGroup) Edit {
	return Edit{"strength groups", func(s State) (State, error) {
		return s.changing(func(doc *tree.Document) { doc.Groups = slices.Clone(groups) }), nil
	}}
}
