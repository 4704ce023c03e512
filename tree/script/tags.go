package script

import (
	"cmp"
	"slices"
	"strings"

	"espalier/tree"
	"espalier/tree/rule"
)

func (s *Script) gatherTags(doc *tree.Document) {
	for node := range doc.Root.All() {
		s.tags = append(s.tags, node.Requirements...)
		if len(node.Requirements) > 0 {
			s.taggedClasses = append(s.taggedClasses, node.ID)
		}
		if node.Invalid {
			s.badInput = append(s.badInput, node.ID)
		}
	}
	isTagged := func(r tree.Rule) bool { return r.Enabled && r.Err == nil && len(r.Requirements) > 0 }
	if slices.ContainsFunc(doc.Rules, isTagged) {
		for _, r := range doc.FlatRules() {
			if isTagged(r) {
				s.taggedRules = append(s.taggedRules, r)
				s.tags = append(s.tags, r.Requirements...)
			}
		}
	}
	for _, suite := range doc.Suites {
		for i := range suite.Tests {
			s.tags = append(s.tags, suite.Tests[i].Requirements...)
		}
	}
	s.tags = inOrder(s.tags)
}

func inOrder(tags []string) []string {
	slices.SortFunc(tags, CompareTags)
	return slices.Compact(tags)
}

// Tags lists the requirement tags of all classes, rules and tests of the document, in order.
func (s *Script) Tags() []string { return s.tags }

// HasRequirements reports whether the document has any requirement tag.
func (s *Script) HasRequirements() bool { return len(s.tags) > 0 }

// Requirements lists the tags that a test counts for, in order: its own, those of its classes and outputs, and
// those of the rules that it puts to use. Bad input masks the rest of a test, so such a test counts only for its
// own tags and those of that input.
func (s *Script) Requirements(test tree.Test) []string {
	if !s.HasRequirements() {
		return nil
	}
	tags := slices.Clone(test.Requirements)
	isMasked := slices.ContainsFunc(s.badInput, test.Has)
	shown := s.choices.WithOutputs(test)
	for _, class := range s.taggedClasses {
		if shown.Has(class) && (!isMasked || s.index.BadInputClass(class) != nil) {
			tags = append(tags, s.index.Node(class).Requirements...)
		}
	}
	for _, r := range s.taggedRules {
		if !isMasked && s.choices.Meets(test, []rule.Expr{putsToUse(r.Expr)})[0] == rule.True {
			tags = append(tags, r.Requirements...)
		}
	}
	return inOrder(tags)
}

// putsToUse returns the condition under which a test shows that a rule is kept: it keeps the rule, and meets
// the rule's IF where that has no ELSE.
func putsToUse(e rule.Expr) rule.Expr {
	conditional, _ := e.(rule.If)
	if always, ok := conditional.Else.(rule.Logic); ok && always.Op == rule.And && len(always.Terms) == 0 {
		return rule.Logic{Op: rule.And, Terms: []rule.Expr{conditional.Cond, conditional.Then}}
	}
	return e
}

// CompareTags orders tags by their text, but by the value of a final number: R2 comes before R10.
func CompareTags(a, b string) int {
	const digits = "0123456789"
	stems := strings.Compare(strings.TrimRight(a, digits), strings.TrimRight(b, digits))
	return cmp.Or(stems, len(a)-len(b), strings.Compare(a, b))
}
