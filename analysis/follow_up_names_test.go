package analysis

import (
	"testing"

	"espalier/tree"
)

func TestAFollowUpHasTheNameThatFailed(t *testing.T) {
	tea := &tree.Node{ID: 3, Kind: tree.Class, Name: "Tea", Aliases: []string{"Chai", "Mate"}, TakesTurns: true}
	drink := &tree.Node{ID: 2, Kind: tree.Classification, Name: "Drink", Children: []*tree.Node{tea}}
	index := tree.NewIndex(&tree.Node{ID: 1, Kind: tree.Composition, Children: []*tree.Node{drink}})
	failed := tree.Test{Classes: []tree.NodeID{tea.ID}}
	followUp := failed
	failed.Call(tea, "Mate")
	takeNames(index, &followUp, []tree.Test{failed})
	if got := index.NameIn(followUp, tea); got != "Mate" {
		t.Error(got)
	}
}
