package text_test

import (
	"bytes"
	"encoding/json"
	"testing"

	"github.com/google/go-cmp/cmp"

	"espalier/export/text"
	"espalier/format/sheet"
	"espalier/testkit/roundtest"
	"espalier/testkit/treetest"
	"espalier/tree"
	"espalier/tree/runs"
)

func recordOf(doc *tree.Document) *runs.Record {
	return runs.NewRecord(doc, tree.NewIndex(doc.Root), doc.LastSuite())
}

func TestJSONHasExactlyTheUsersText(t *testing.T) {
	for _, name := range append([]string{"]\n}"}, treetest.AwkwardNames...) {
		doc := treetest.Parse(t, "A: a")
		class := doc.Root.Children[0].Children[0]
		doc.Root.Name = name
		doc.Root.Children[0].Name = name
		class.Name = name
		class.Values = []string{name}
		test := tree.Test{Classes: []tree.NodeID{class.ID}, Expected: name}
		failure := tree.Result{Status: tree.Failed, Comment: name}
		doc = doc.WithSuite(tree.Suite{Name: name, Tests: []tree.Test{test, test}})
		doc = roundtest.WithResults(doc, failure, failure)
		doc.Rounds[0].Name = name
		doc.Rounds[0].Build = name
		var file bytes.Buffer
		if err := text.WriteJSON(&file, recordOf(doc), nil); err != nil {
			t.Fatal(err)
		}
		var got struct {
			Document, Suite, Round, Build string
			Tests                         []struct {
				ID, Expected, Status, Comment string
				Classes, Values               map[string]string
			}
		}
		if err := json.Unmarshal(file.Bytes(), &got); err != nil {
			t.Fatalf("%v in %s", err, &file)
		}
		last := got.Tests[1]
		fields := []string{
			got.Document, got.Suite, got.Round, got.Build,
			last.Expected, last.Comment, last.Classes[name], last.Values[name],
		}
		for _, field := range fields {
			if field != name || last.ID != "T2" || last.Status != "Failed" {
				t.Fatalf("%q came out as %s", name, &file)
			}
		}
	}
}

func TestJSONMarksConflictsAndOutdatedRuns(t *testing.T) {
	var file bytes.Buffer
	if err := text.WriteJSON(&file, recordOf(roundtest.Eventful(t)), nil); err != nil {
		t.Fatal(err)
	}
	type test struct {
		Status, Outdated string
		Conflict         bool
		Extra            map[string]string
	}
	var got struct{ Tests []test }
	if err := json.Unmarshal(file.Bytes(), &got); err != nil {
		t.Fatal(err)
	}
	want := []test{
		{Status: "Passed", Extra: map[string]string{"Browser": "Firefox"}},
		{Status: "Passed"},
		{Status: "Failed", Conflict: true, Extra: map[string]string{"Browser": "007"}},
		{Status: "Not run", Outdated: "its expected result has changed"},
	}
	if diff := cmp.Diff(want, got.Tests[:len(want)]); diff != "" {
		t.Error(diff)
	}
}

func TestAnUntouchedTableMergesAsNothingNew(t *testing.T) {
	doc := roundtest.Eventful(t)
	var file bytes.Buffer
	if err := text.WriteCSV(&file, recordOf(doc), nil, sheet.Status, sheet.Fingerprint); err != nil {
		t.Fatal(err)
	}
	merged := roundtest.Merge(t, doc, "back.csv", file.Bytes())
	if diff := cmp.Diff(doc.Rounds, merged.Document.Rounds); diff != "" || len(merged.Read) > 0 {
		t.Errorf("%d rows count as typed: %s", len(merged.Read), diff)
	}
}
