package edit

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"espalier/tree"
	"espalier/tree/rule"
)

// ErrNoRuleToChange means that no rule about only the two classifications of a pair forbids it.
var ErrNoRuleToChange = errors.New("no rule forbids just this pair")

// AllowPair changes the rules that forbid two classes together, and that are about nothing but their two
// classifications. Each goes on forbidding all else that it did, or is removed if that is nothing.
func AllowPair(a, b tree.NodeID) Edit {
	return Edit{"allow pair", func(s State) (State, error) {
		var rules []tree.Rule
		isChanged := false
		for _, r := range s.Doc.Rules {
			if table, forbids := tableForbidding(s.Index, r, a, b); forbids {
				isChanged = true
				if r.Text = table.textWithout(r.Text); r.Text == "" {
					continue
				}
				parse(&r, s.Index)
			}
			rules = append(rules, r)
		}
		if !isChanged {
			return State{}, ErrNoRuleToChange
		}
		return s.changing(func(doc *tree.Document) { doc.Rules = rules }), nil
	}}
}

// pairTable tries rules on all pairs of two classifications. The first is the one that the rule names first.
type pairTable struct {
	scope *tree.Index
	// allowed is the pair that is to be allowed.
	allowed pair
}

// pair has a class of each classification. Zero stands for a test to which one does not apply.
type pair [2]tree.NodeID

func tableForbidding(index *tree.Index, r tree.Rule, a, b tree.NodeID) (table pairTable, forbids bool) {
	use := index.UseAbove(a)
	for use != nil && use.Part != r.Part {
		use = index.UseAbove(use.ID)
	}
	if !r.Enabled || r.LooksBack || r.Err != nil || r.Part != "" && use == nil {
		return table, false
	}
	table = pairTable{scope: index.Within(use), allowed: pair{a, b}}
	expr := exprOf(r.Text, table.scope)
	named := rule.Classifications(expr)
	own := []tree.NodeID{index.Parent(a).ID, index.Parent(b).ID}
	slices.Sort(own)
	if !slices.Equal(slices.Compact(slices.Sorted(slices.Values(named))), own) {
		return table, false
	}
	if named[0] != index.Parent(a).ID {
		table.allowed = pair{b, a}
	}
	return table, table.breaks(expr, table.allowed)
}

func (t pairTable) breaks(expr rule.Expr, p pair) bool {
	first := t.scope.Parent(t.allowed[0]).ID
	return rule.False == rule.Eval(expr, func(classification tree.NodeID) (tree.NodeID, bool) {
		if classification == first {
			return p[0], true
		}
		return p[1], true
	})
}

// classes lists what one side of a pair may be.
func (t pairTable) classes(side int) alternatives {
	var ids alternatives
	for _, class := range t.scope.Parent(t.allowed[side]).Children {
		ids = append(ids, class.ID)
	}
	if t.scope.ClassAbove(t.allowed[side]) != nil {
		ids = append(ids, 0)
	}
	return ids
}

func (t pairTable) forbiddenBy(text string) []pair {
	expr := exprOf(text, t.scope)
	var forbidden []pair
	for _, first := range t.classes(0) {
		for _, second := range t.classes(1) {
			if t.breaks(expr, pair{first, second}) {
				forbidden = append(forbidden, pair{first, second})
			}
		}
	}
	return forbidden
}

// textWithout returns a rule that forbids the same but for the allowed pair, or nothing if that leaves nothing.
func (t pairTable) textWithout(text string) string {
	wanted := slices.DeleteFunc(t.forbiddenBy(text), func(p pair) bool { return p == t.allowed })
	if len(wanted) == 0 {
		return ""
	}
	for _, simple := range t.simpleTexts(wanted, !strings.Contains(text, "<>") && !strings.Contains(text, "NOT")) {
		if slices.Equal(t.forbiddenBy(simple), wanted) {
			return simple
		}
	}
	exception := allOf([]alternatives{{t.allowed[0]}, {t.allowed[1]}}, t.scope)
	return fmt.Sprintf("(%s) OR (%s)", strings.TrimSuffix(text, ";"), exception)
}

// simpleTexts returns rules that may forbid just some pairs. They do if those make a rectangle.
func (t pairTable) simpleTexts(forbidden []pair, prefersRequiring bool) []string {
	having := func(side int, isForbidden bool) alternatives {
		return slices.DeleteFunc(t.classes(side), func(class tree.NodeID) bool {
			hasClass := func(p pair) bool { return p[side] == class }
			return class == 0 || slices.ContainsFunc(forbidden, hasClass) != isForbidden
		})
	}
	first, excluded, required := having(0, true), having(1, true), having(1, false)
	if len(first) == 0 {
		return nil
	}
	start := "IF " + first.condition(t.scope, "=", "IN") + " THEN "
	var texts []string
	if len(excluded) > 0 {
		texts = append(texts, start+excluded.condition(t.scope, "<>", "NOT IN"))
	}
	if len(required) > 0 {
		texts = append(texts, start+required.condition(t.scope, "=", "IN"))
	}
	if prefersRequiring { // the two differ for classes that are added later
		slices.Reverse(texts)
	}
	return texts
}
