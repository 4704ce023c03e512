package edit

import (
	"slices"
	"strings"

	"espalier/tree"
	"espalier/tree/rule"
)

// SetNumber gives a class the number that rules calculate with. Empty text leaves that to its name.
func SetNumber(class tree.NodeID, text string) Edit {
	return Edit{"number", func(s State) (State, error) {
		var number string
		if strings.TrimSpace(text) != "" {
			var err error
			number, err = rule.ParseNumber(text)
			if err != nil {
				return State{}, err
			}
		}
		return s.withTree(updated(s.Doc.Root, class, func(n *tree.Node) { n.Number = number }))
	}}
}

// TakesNumber reports whether a number may be of use to a class: it or a sibling has digits or
// a number, or a rule needs the numbers of its classification.
func (s State) TakesNumber(class tree.NodeID) bool {
	classification := s.Index.Parent(class).ID
	isNumeric := func(n rule.Number) bool { return n != rule.Number{} }
	needs := func(r tree.Rule) bool {
		scope := s.Index
		if use := s.Index.UseAbove(class); use != nil && use.Part == r.Part {
			scope = s.Index.Within(use)
		}
		return r.Err != nil && rule.NeedsNumbers(r.Text, scope, classification)
	}
	return slices.ContainsFunc(rule.NumbersOf(s.Index.Classes(classification)), isNumeric) ||
		slices.ContainsFunc(s.Doc.Rules, needs) ||
		slices.ContainsFunc(s.Doc.Expectations, func(e tree.Expectation) bool { return needs(e.When) })
}

// numberAfterRename keeps 10 for a class that is renamed from 10 to "many", but not for one that becomes 20.
func numberAfterRename(index *tree.Index, class tree.NodeID, name string) string {
	if !rule.NumberOutlives(index.ClassForRules(class), name) {
		return ""
	}
	return index.Number(class).Text
}
