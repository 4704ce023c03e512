package edit_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"espalier/testkit/treetest"
	"espalier/tree"
	"espalier/tree/edit"
)

const till = `espalier: 2
tree:
  - composition: Till
    tree:
      - classification: Pay
        classes: [Cash, {class: Card, tree: [{classification: Brand, classes: [Visa, Amex]}]}]
      - {classification: Size, classes: [small, large]}
      - {classification: Huge, classes: []}
rules:
  - IF Brand = Amex THEN Size IN {small, large}
suites:
  - {name: S, tests: [Cash | | small, Card | Amex | large]}
`

func nodeNamed(s edit.State, name string) tree.NodeID {
	for node := range s.Doc.Root.All() {
		if node.Name == name {
			return node.ID
		}
	}
	return 0
}

func marksOfSuite(s edit.State) string {
	var tests []string
	for _, test := range s.CurrentSuite().Tests {
		var names []string
		for _, class := range s.Index.InTreeOrder(test.Classes) {
			names = append(names, s.Index.Node(class).Name)
		}
		tests = append(tests, strings.Join(names, " "))
	}
	return strings.Join(tests, "; ")
}

func TestAChangeOfKindKeepsAsMuchAsFits(t *testing.T) {
	const pay, size = "[Pay: Cash (Card: [Brand: Visa Amex])]", "[Size: small large]"
	for _, c := range []struct {
		node         string
		kind         tree.Kind
		shape, marks string
		losing       int
	}{
		{"Pay", tree.Composition, "{Till: {Pay: [Cash] {Card: [Brand: Visa Amex]}} " + size + " [Huge]}",
			"small; Amex large", 2},
		{"Till", tree.Classification, "[Till: (Pay: " + pay + ") (Size: " + size + ") Huge]",
			"Pay Cash; Pay Card Amex", 2},
		{"small", tree.Classification, "{Till: " + pay + " [Size: large] [small] [Huge]}", "Cash; Card Amex large", 1},
		{"Card", tree.Composition, "{Till: [Pay: Cash] {Card: [Brand: Visa Amex]} " + size + " [Huge]}",
			"Cash small; Amex large", 1},
		{"Huge", tree.Class, "{Till: " + pay + " [Size: small large Huge]}", "Cash small; Card Amex large", 0},
	} {
		before := edit.NewState(treetest.Parse(t, till))
		after, err := edit.ChangeKind([]tree.NodeID{nodeNamed(before, c.node)}, c.kind).Apply(before)
		if err != nil {
			t.Fatal(err)
		}
		shape := strings.ReplaceAll(treetest.Shape(after.Doc.Root.Children), ": ]", "]")
		marks, losing := marksOfSuite(after), edit.EffectsOf(before, after).Tests
		if shape != c.shape || marks != c.marks || losing != c.losing {
			t.Errorf("%s as a %s gives %s with %q, and %d tests lose", c.node, c.kind, shape, marks, losing)
		}
		if selected := after.Index.Node(after.Nodes[0]); selected.Name != c.node || selected.Kind != c.kind {
			t.Errorf("%s as a %s selects the %s %s", c.node, c.kind, selected.Kind, selected.Name)
		}
		if err := after.Doc.Rules[0].Err; err != nil {
			t.Errorf("%s as a %s: %v", c.node, c.kind, err)
		}
		treetest.CheckReopens(t, after.Doc)
	}
}

func TestAnyChangeOfKindLeavesAWholeDocument(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		s := edit.NewState(treetest.Parse(t, rapid.SampledFrom([]string{till, trolley}).Draw(t, "document")))
		for range 4 {
			ids := []tree.NodeID{drawNode(t, s).ID, drawNode(t, s).ID}
			kind := rapid.SampledFrom([]tree.Kind{tree.Composition, tree.Classification, tree.Class}).Draw(t, "kind")
			next, err := edit.ChangeKind(ids, kind).Apply(s)
			if err != nil {
				continue
			}
			s = next
			for node := range s.Doc.Root.All() {
				if parent := s.Index.Parent(node.ID); parent != nil && !edit.CanHold(parent.Kind, node.Kind) {
					t.Fatalf("the %s %s is under a %s", node.Kind, node.Name, parent.Kind)
				}
			}
			for _, test := range s.CurrentSuite().Tests {
				checkConsistent(t, s.Index, test)
			}
			checkUsesAreAlike(t, "a change of kind", s.Index)
		}
		checkReopens(t, "a change of kind", s.Doc)
	})
}
