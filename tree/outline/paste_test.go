package outline_test

import (
	"testing"

	"espalier/testkit/treetest"
	"espalier/tree/edit"
)

func TestPastedOutlinesReadAsFilesDo(t *testing.T) {
	for _, text := range []string{
		"# Trip\n## Seat\n- aisle\n- window\n## Meal\n- fish\n- rice\n  - red\n  - white",
		"Trip\n  Cabin\n    Seat: aisle, window\n    Meal\n" +
			"      fish\n      rice\n        Sauce: hot, mild\n  Bag: no, yes",
	} {
		blank := edit.NewState(edit.Blank("New"))
		pasted, err := edit.PasteDocument(blank.Doc.Root.ID, text).Apply(blank)
		if err != nil {
			t.Fatal(err)
		}
		got := treetest.Shape(pasted.Doc.Root.Children)
		want := treetest.Shape(treetest.Import(t, "m", text).Document.Root.Children)
		if got != want || pasted.Doc.Root.Name != "Trip" {
			t.Errorf("got %s under %q, want %s", got, pasted.Doc.Root.Name, want)
		}
	}
}
