package edit_test

import (
	"fmt"
	"testing"

	"espalier/testkit/treetest"
	"espalier/tree"
	"espalier/tree/edit"
)

func stateWithClasses(t *testing.T, classes, rule string) (s edit.State, first tree.NodeID) {
	const text = "espalier: 2\ntree: [{classification: A, classes: [%s]}]\nrules: ['%s']"
	s = edit.NewState(treetest.Parse(t, fmt.Sprintf(text, classes, rule)))
	return s, s.Doc.Root.Children[0].Children[0].ID
}

func applied(t *testing.T, s edit.State, change edit.Edit) edit.State {
	t.Helper()
	s, err := change.Apply(s)
	if err != nil {
		t.Fatal(err)
	}
	treetest.CheckReopens(t, s.Doc)
	return s
}

func TestARenamedClassKeepsItsNumberUnlessTheNameSaysOtherwise(t *testing.T) {
	for _, c := range []struct{ classes, name, want string }{
		{"10, 2", "many", "10"},
		{"1.8 s, 1.0 s", "long", "1.8"},
		{"{class: many, number: 10}, 2", "lots", "10"},
		{"{class: '> 100', number: 101}, 2", "over 100", "101"},
		{"10, 2", "20", "20"},
		{"{class: many, number: 10}, 2", "20", "20"},
		{"10, 2", "1,200", ""},
		{"{class: 500 ms, number: 0.5}, 2 s", "600 ms", ""},
		{"{class: 500 ms, number: 0.5}, 2 s", "500 s", "500"},
		{"none, 2", "nothing", ""},
	} {
		s, class := stateWithClasses(t, c.classes, "A > 1")
		s = applied(t, s, edit.Rename(class, c.name))
		if got := s.Index.Number(class).Text; got != c.want {
			t.Errorf("%v: got %q", c, got)
		}
	}
}

func TestARuleThatLacksANumberFollowsRenamesUntilItIsSettled(t *testing.T) {
	s, class := stateWithClasses(t, "'1,200', 50", `A > 100 OR A = 50`)
	s = applied(t, s, edit.Rename(s.Index.Parent(class).ID, "Amount"))
	if r := s.Doc.Rules[0]; r.Err == nil || r.Text != "Amount > 100 OR Amount = 50" {
		t.Errorf("got %s, %v", r.Text, r.Err)
	}
	for _, refused := range []string{"1,200", "5 s", "many"} {
		if _, err := edit.SetNumber(class, refused).Apply(s); err == nil {
			t.Errorf("%s was accepted", refused)
		}
	}
	s = applied(t, s, edit.SetNumber(class, " 1 200 "))
	if err := s.Doc.Rules[0].Err; err != nil || s.Index.Node(class).Number != "1200" {
		t.Errorf("got %q, %v", s.Index.Node(class).Number, err)
	}
	s = applied(t, s, edit.SetNumber(class, ""))
	if s.Doc.Rules[0].Err == nil {
		t.Error("the rule has no error without the number")
	}
}

func TestCopiesAndBoundaryValuesHaveCertainNumbers(t *testing.T) {
	s, class := stateWithClasses(t, "{class: many, number: 10}, 2, '0,5'", "A > 1")
	s = applied(t, s, edit.Duplicate([]tree.NodeID{class}))
	classes, err := edit.BoundaryClasses(edit.Range{Min: "1", Max: "3"}, nil)
	thousandths, otherErr := edit.BoundaryClasses(edit.Range{Min: "1.200", Max: "1.201"}, nil)
	if err != nil || otherErr != nil {
		t.Fatal(err, otherErr)
	}
	s = applied(t, s, edit.Insert("", edit.Inside(s.Index.Parent(class)), append(classes, thousandths...)...))
	var numbers []string
	for _, class := range s.Index.Parent(class).Children {
		numbers = append(numbers, s.Index.Number(class.ID).Text)
	}
	if got := fmt.Sprint(numbers); got != "[10 10 2 0.5 1 2 3 1.200 1.201]" || s.Doc.Rules[0].Err != nil {
		t.Errorf("got %s, %v", got, s.Doc.Rules[0].Err)
	}
}
