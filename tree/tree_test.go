package tree_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"espalier/testkit/treetest"
	"espalier/tree"
)

func TestAPathFindsItsNodeWhateverTheNames(t *testing.T) {
	names := []string{"a", "A", "b", "a/b", "/a", "a/", `a\`, `\/`, "b/a", `a\/b`}
	treetest.Check(t, func(t *rapid.T) {
		root := treetest.Draw(t).Doc.Root
		for parent := range root.All() {
			for i, name := range rapid.Permutation(names).Draw(t, "names")[:len(parent.Children)] {
				parent.Children[i].Name = name
			}
		}
		index := tree.NewIndex(root)
		for node := range root.All() {
			found, err := node.ID, error(nil)
			switch node.Kind {
			case tree.Classification:
				found, err = index.Classification(index.Path(node.ID))
			case tree.Class:
				_, found, err = index.Class(index.Path(node.ID))
			}
			if found != node.ID {
				t.Fatalf("%q finds node %d, not %d: %v", index.Path(node.ID), found, node.ID, err)
			}
		}
	})
}

func TestWeightsAsPeopleWriteThem(t *testing.T) {
	for text, want := range map[string]float64{
		"0.7": 0.7, "0,7": 0.7, "70%": 0.7, "12,5 %": 0.125, ".5": 0.5, "1e3": 1000, "0,125": 0.125, " 3 ": 3,
		"1,234,567": 1234567, "12\u00a0400": 12400,
	} {
		if got, err := tree.Usage.Parse(text); err != nil || got.Value != want {
			t.Errorf("%q: got %v, %v; want %v", text, got, err, want)
		}
	}
	for text, want := range map[string]string{
		"-1": "negative", ".nan": "must be a number", ".inf": "must be a number", "NaN": "must be a number",
		"1e999": "at most", "high": "must be a number", "1,000": "write 1000 or 1.000",
	} {
		if _, err := tree.Usage.Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
	if _, err := tree.Error.Parse("1.5"); err == nil {
		t.Error("an error probability above 1 was accepted")
	}
}

func TestUsagesThatSumToOneLeaveTheMeanToAnUnsetOne(t *testing.T) {
	// In floating point, 0.7 + 0.2 + 0.1 is just below 1.
	doc := treetest.Parse(t, "espalier: 1\ntree:\n- classification: A\n"+
		"  classes: [{class: a, usage: 0.7}, {class: b, usage: 0.2}, {class: c, usage: 0.1}, d]")
	got := tree.NewWeights(tree.NewIndex(doc.Root)).Of(doc.Root.Children[0].Children[3].ID).Share
	if got < 0.2499 || got > 0.2501 {
		t.Errorf("got %g, want 1/3 of 4/3", got)
	}
}
