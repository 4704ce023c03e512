package script

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"espalier/internal/bitset"
	"espalier/tree"
	"espalier/tree/rule"
)

// tagTable has the requirement tags of a document. It knows a tag by its place among all,
// as a filter asks for those of thousands of tests, which may have hundreds each.
type tagTable struct {
	all []string
	// ofClass and isBadInput are by the ID of a class.
	ofClass    [][]int
	isBadInput []bool
	// rules has the tagged rules that are turned on, and outputs the outputs with a tagged class.
	rules   []taggedRule
	outputs []tree.NodeID
	choices tree.SomeChoices
	found   bitset.Set
	// sequenceRules has those with PREVIOUS, which rules leaves out.
	sequenceRules []taggedRule
}

type taggedRule struct {
	isPutToUse rule.Expr
	tags       []int
}

func newTagTable(doc *tree.Document, index *tree.Index) *tagTable {
	var rules []tree.Rule
	isTagged := func(r tree.Rule) bool { return r.Enabled && r.Err == nil && len(r.Requirements) > 0 }
	if slices.ContainsFunc(doc.Rules, isTagged) {
		rules = slices.DeleteFunc(slices.Clone(doc.FlatRules()), func(r tree.Rule) bool { return !isTagged(r) })
	}
	t := &tagTable{all: allTags(doc, rules)}
	if len(t.all) == 0 {
		return t
	}
	t.found = bitset.New(len(t.all))
	t.ofClass = make([][]int, index.IDs())
	t.isBadInput = make([]bool, index.IDs())
	for node := range doc.Root.All() {
		t.ofClass[node.ID] = t.placesOf(node.Requirements)
		t.isBadInput[node.ID] = index.BadInputClass(node.ID) != nil
	}
	for _, output := range index.Outputs() {
		if slices.ContainsFunc(output.Children, func(class *tree.Node) bool { return len(class.Requirements) > 0 }) {
			t.outputs = append(t.outputs, output.ID)
		}
	}
	needed := slices.Clone(t.outputs)
	for _, r := range rules {
		tagged := taggedRule{putsToUse(r.Expr), t.placesOf(r.Requirements)}
		if r.LooksBack {
			t.sequenceRules = append(t.sequenceRules, tagged)
		} else {
			t.rules = append(t.rules, tagged)
		}
		needed = append(needed, rule.Classifications(r.Expr)...)
	}
	t.choices = tree.NewSomeChoices(index, needed...)
	return t
}

func allTags(doc *tree.Document, rules []tree.Rule) []string {
	var tags []string
	for node := range doc.Root.All() {
		tags = append(tags, node.Requirements...)
	}
	for _, r := range rules {
		tags = append(tags, r.Requirements...)
	}
	for _, suite := range doc.Suites {
		for i := range suite.Tests {
			tags = append(tags, suite.Tests[i].Requirements...)
		}
	}
	return inOrder(tags)
}

func (t *tagTable) placesOf(tags []string) []int {
	var places []int
	for _, tag := range tags {
		at, _ := slices.BinarySearchFunc(t.all, tag, CompareTags)
		places = append(places, at)
	}
	return places
}

// derived returns at most so many tags of a test but its own, in order.
func (t *tagTable) derived(test *tree.Test, most int) []string {
	clear(t.found)
	if test.IsSequence() {
		t.addFromStates(test)
	} else {
		t.addFromLine(test, nil)
	}
	var tags []string
	tags = slices.Grow(tags, min(most, t.found.Count(0, len(t.all))))
	for at := range t.found.Range(0, len(t.all)) {
		if len(tags) == most {
			break
		}
		tags = append(tags, t.all[at])
	}
	return tags
}

func (t *tagTable) addFromStates(sequence *tree.Test) {
	rules := t.sequenceRulesAfter(nil)
	for _, line := range sequence.Lines() {
		t.addFromLine(&line, rules)
		t.choices.Load(&line)
		rules = t.sequenceRulesAfter(t.choices.Lookup)
	}
}

// sequenceRulesAfter returns what the rules with PREVIOUS ask of the state that follows another, or of the first.
func (t *tagTable) sequenceRulesAfter(before rule.Test) []taggedRule {
	var rules []taggedRule
	for _, r := range t.sequenceRules {
		rules = append(rules, taggedRule{rule.After(r.isPutToUse, before), r.tags})
	}
	return rules
}

func (t *tagTable) addFromLine(test *tree.Test, sequenceRules []taggedRule) {
	isMasked := slices.ContainsFunc(test.Classes, func(class tree.NodeID) bool { return t.isBadInput[class] })
	for _, class := range test.Classes {
		if !isMasked || t.isBadInput[class] {
			t.add(t.ofClass[class])
		}
	}
	if !isMasked {
		t.addFromConditions(test)
		t.addFromRules(sequenceRules)
	}
}

func (t *tagTable) addFromConditions(test *tree.Test) {
	t.choices.Load(test)
	for _, output := range t.outputs {
		class, _ := t.choices.Lookup(output)
		t.add(t.ofClass[class])
	}
	t.addFromRules(t.rules)
}

func (t *tagTable) addFromRules(rules []taggedRule) {
	for _, r := range rules {
		if t.choices.Eval(r.isPutToUse) == rule.True {
			t.add(r.tags)
		}
	}
}

func (t *tagTable) add(tags []int) {
	for _, at := range tags {
		t.found.Add(at)
	}
}

func inOrder(tags []string) []string {
	slices.SortFunc(tags, CompareTags)
	return slices.Compact(tags)
}

// Tags lists the requirement tags of all classes, rules and tests of the document, in order.
func (s *Script) Tags() []string { return s.tags.all }

// HasRequirements reports whether the document has any requirement tag.
func (s *Script) HasRequirements() bool { return len(s.tags.all) > 0 }

// Requirements lists the tags that a test counts for, in order: its own, those of its classes and outputs, and
// those of the rules that it puts to use. Bad input masks the rest of a test, so such a test counts only for its
// own tags and those of that input. A sequence counts for what each of its states does.
func (s *Script) Requirements(test tree.Test) []string { return s.FirstRequirements(test, math.MaxInt) }

// FirstRequirements lists at most so many of [Script.Requirements].
func (s *Script) FirstRequirements(test tree.Test, most int) []string {
	if !s.HasRequirements() {
		return nil
	}
	tags := s.tags.derived(&test, most)
	for _, own := range test.Requirements {
		if at, isFound := slices.BinarySearchFunc(tags, own, CompareTags); !isFound {
			tags = slices.Insert(tags, at, own)
		}
	}
	return tags[:min(most, len(tags))]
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
