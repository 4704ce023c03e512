package verify_test

import (
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"espalier/engine/verify"
	"espalier/testkit/treetest"
	"espalier/tree"
	"espalier/tree/rule"
)

func TestTheSearchFindsATestExactlyWhenBruteForceDoes(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		c := treetest.DrawAnyCase(t)
		decide := verify.Decider(verify.NewChecker(c.Doc, tree.NewIndex(c.Doc.Root)))
		coverable := treetest.Tuples{}
		for _, test := range c.Valid {
			maps.Copy(coverable, c.Covered(test, 2))
		}
		leaves := slices.DeleteFunc(slices.Collect(c.Doc.Root.All()), func(n *tree.Node) bool { return !n.IsLeaf() })
		for i, a := range leaves {
			for _, b := range leaves[:i] {
				want := coverable[treetest.Key([]tree.NodeID{a.ID, b.ID})] != nil
				if got := decide([]*tree.Node{a, b}); got == rule.Undecided || (got == rule.True) != want {
					t.Fatalf("got %d for %d and %d", got, a.ID, b.ID)
				}
			}
		}
	})
}
