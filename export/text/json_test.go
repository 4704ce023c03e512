package text_test

import (
	"bytes"
	"encoding/json"
	"testing"

	"espalier/export/text"
	"espalier/testkit/treetest"
	"espalier/tree"
)

func TestJSONHasExactlyTheUsersText(t *testing.T) {
	for _, name := range append([]string{"]\n}"}, treetest.AwkwardNames...) {
		doc := treetest.Parse(t, "A: a")
		class := doc.Root.Children[0].Children[0]
		doc.Root.Name = name
		doc.Root.Children[0].Name = name
		class.Name = name
		class.Values = []string{name}
		test := tree.Test{
			Classes:  []tree.NodeID{class.ID},
			Expected: name,
			Result:   tree.Result{Status: tree.Failed, Comment: name},
		}
		doc = doc.WithSuite(0, tree.Suite{Name: name, Tests: []tree.Test{test, test}})
		var file bytes.Buffer
		if err := text.WriteJSON(&file, doc, tree.NewIndex(doc.Root), doc.Suites[0]); err != nil {
			t.Fatal(err)
		}
		var got struct {
			Document, Suite string
			Tests           []struct {
				ID, Expected, Status, Comment string
				Classes, Values               map[string]string
			}
		}
		if err := json.Unmarshal(file.Bytes(), &got); err != nil {
			t.Fatalf("%v in %s", err, &file)
		}
		last := got.Tests[1]
		fields := []string{got.Document, got.Suite, last.Expected, last.Comment, last.Classes[name], last.Values[name]}
		for _, field := range fields {
			if field != name || last.ID != "T2" || last.Status != "Failed" {
				t.Fatalf("%q came out as %s", name, &file)
			}
		}
	}
}
