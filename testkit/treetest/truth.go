package treetest

import (
	"fmt"
	"maps"
	"slices"

	"espalier/tree"
)

// AllTests lists every way to choose classes, valid or not.
func (m *Model) AllTests() []Choices {
	return combine(m.Doc.Root.Children, []Choices{{}})
}

func combine(nodes []*tree.Node, tests []Choices) []Choices {
	for _, node := range nodes {
		if node.IsOutput {
			continue
		}
		if node.Kind == tree.Composition {
			tests = combine(node.Children, tests)
			continue
		}
		var longer []Choices
		for _, class := range node.Children {
			for _, test := range tests {
				with := maps.Clone(test)
				with[node] = class
				longer = append(longer, combine(class.Children, []Choices{with})...)
			}
		}
		tests = longer
	}
	return tests
}

// ValidTests lists the valid tests.
func (m *Model) ValidTests() []Choices {
	return slices.DeleteFunc(m.AllTests(), func(test Choices) bool { return !m.IsValid(test) })
}

// IsValid reports whether a test breaks no rule and has at most one bad-input class.
func (m *Model) IsValid(test Choices) bool {
	isBroken := func(holds condition) bool { return !holds(test) }
	return m.BadInputClasses(test) <= 1 && !slices.ContainsFunc(m.Holds, isBroken)
}

// BadInputClasses counts the bad-input classes of a test that are not under another one.
func (m *Model) BadInputClasses(test Choices) int {
	count := 0
	for _, class := range test {
		if class.Invalid && !m.isInvalid(m.parents[class]) {
			count++
		}
	}
	return count
}

func (m *Model) isInvalid(node *tree.Node) bool {
	return node != nil && (node.Invalid || m.isInvalid(m.parents[node]))
}

// Test returns choices as the product holds them.
func (c Choices) Test() tree.Test {
	var test tree.Test
	for _, class := range c {
		test.Classes = append(test.Classes, class.ID)
	}
	slices.Sort(test.Classes)
	return test
}

// Choices returns a test of the product as choices.
func (m *Model) Choices(test tree.Test) Choices {
	choices := Choices{}
	for node, parent := range m.parents {
		if slices.Contains(test.Classes, node.ID) {
			choices[parent] = node
		}
	}
	return choices
}

// Tuples is sets of leaves, by [Key].
type Tuples map[string][]*tree.Node

// Key names a set of leaves.
func Key(leaves []tree.NodeID) string { return fmt.Sprint(slices.Sorted(slices.Values(leaves))) }

func keyOf(leaves []*tree.Node) string {
	var ids []tree.NodeID
	for _, leaf := range leaves {
		ids = append(ids, leaf.ID)
	}
	return Key(ids)
}

// Covered returns the sets of up to most leaves that a valid test covers.
func (m *Model) Covered(test Choices, most int) Tuples {
	sets := [][]*tree.Node{nil}
	for _, class := range test {
		if len(class.Children) > 0 {
			continue
		}
		for i := range len(sets) {
			if len(sets[i]) < most {
				sets = append(sets, append(slices.Clone(sets[i]), class))
			}
		}
	}
	covered := Tuples{}
	clean := m.BadInputClasses(test) == 0
	for _, set := range sets[1:] {
		if clean || slices.ContainsFunc(set, m.isInvalid) {
			covered[keyOf(set)] = set
		}
	}
	return covered
}

// LargestTuple is the highest strength of a random group.
const LargestTuple = 4

// Targets returns what a suite of this strength has to cover.
func (m *Model) Targets(strength int) Tuples {
	coverable := Tuples{}
	for _, test := range m.ValidTests() {
		maps.Copy(coverable, m.Covered(test, max(strength, LargestTuple)))
	}
	targets := m.maximal(coverable, []tree.NodeID{m.Doc.Root.ID}, 1, strength)
	for _, group := range m.Doc.Groups {
		maps.Copy(targets, m.maximal(coverable, group.Classifications, strength+1, group.Strength))
	}
	return targets
}

// maximal returns the tuples under scope, of least to most leaves. It leaves out each tuple that is
// part of a larger one, unless only the larger one has bad input.
func (m *Model) maximal(coverable Tuples, scope []tree.NodeID, least, most int) Tuples {
	outside := func(node *tree.Node) bool {
		for node != nil && !slices.Contains(scope, node.ID) {
			node = m.parents[node]
		}
		return node == nil
	}
	inScope := maps.Clone(coverable)
	maps.DeleteFunc(inScope, func(_ string, t []*tree.Node) bool {
		return len(t) < least || len(t) > most || slices.ContainsFunc(t, outside)
	})
	maximal := maps.Clone(inScope)
	for _, tuple := range inScope {
		for i := range tuple {
			part := slices.Delete(slices.Clone(tuple), i, i+1)
			if slices.ContainsFunc(part, m.isInvalid) == slices.ContainsFunc(tuple, m.isInvalid) {
				delete(maximal, keyOf(part))
			}
		}
	}
	return maximal
}
