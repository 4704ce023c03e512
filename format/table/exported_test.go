package table_test

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"espalier/export/text"
	"espalier/format/sheet"
	"espalier/testkit/treetest"
	"espalier/tree"
	"espalier/tree/edit"
)

const pinned = `espalier: 1
tree:
  - {classification: OS, classes: [win, mac]}
  - {classification: Disk, classes: [small, large]}
expected: [It starts]
suites:
  - name: S
    tests:
      - {id: T1, name: Smoke, description: Quick, pinned: true, duration: 5m, choices: win | small}
      - {id: T2, choices: mac | large}
`

func edited(t *testing.T, doc *tree.Document, edits ...edit.Edit) *tree.Document {
	t.Helper()
	s := edit.NewState(doc)
	for _, e := range edits {
		var err error
		s, err = e.Apply(s)
		if err != nil {
			t.Fatal(err)
		}
	}
	return s.Doc
}

func entering(status tree.Status) edit.Edit {
	return edit.AddRuns([]tree.TestID{1}, tree.Result{Status: status})
}

func stampedCSV(t *testing.T, doc *tree.Document) string {
	t.Helper()
	var file bytes.Buffer
	if err := text.WriteCSV(&file, recordOf(doc), nil, sheet.Fingerprint); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

func TestImportedResultsAreRunsOfTheFirstRound(t *testing.T) {
	const data = "OS,Disk,Status,Tester,Date,Defect\nwin,small,FAIL,Ann,1/2/2027,B-7\nmac,small,,,,\nmac,large,,Bob,,\n"
	record := recordOf(document(t, data, treetest.Parse(t, pinned)))
	var got []tree.Result
	for _, test := range record.Tests {
		got = append(got, test.Result)
	}
	want := []tree.Result{{Status: tree.Failed, Tester: "Ann", Date: "1/2/2027", Defect: "B-7"}, {}, {Tester: "Bob"}}
	if diff := cmp.Diff(want, got); diff != "" || record.Round.Number != 1 || len(record.Round.Runs) != 2 {
		t.Errorf("round %d has %d runs: %s", record.Round.Number, len(record.Round.Runs), diff)
	}
	if without := document(t, "OS,Status\nwin,\nwin,Not run\n", nil); len(without.Rounds) > 0 {
		t.Errorf("a table without results has the rounds %v", without.Rounds)
	}
}

func TestAnImportedRowNeverChangesATestOfTheDocument(t *testing.T) {
	model := treetest.Parse(t, pinned)
	for data, isSameTest := range map[string]bool{
		"ID,OS,Disk\nT1,win,small":                                     true,
		"ID,OS,Disk,Name,Duration,Expected\nT1,win,small,,,":           true,
		"ID,OS,Disk,Name,Duration,Status\nT1,win,small,Smoke,300 s,ok": true,
		"ID,OS,Disk,Expected\nT1,win,small,It starts":                  true,
		"ID,OS,Disk\nT1,mac,small":                                     false,
		"ID,OS,Disk,Name\nT1,win,small,Other":                          false,
		"ID,OS,Disk,Description\nT1,win,small,Slow":                    false,
		"ID,OS,Disk,Expected\nT1,win,small,It stops":                   false,
		"ID,OS,Disk,Duration\nT1,win,small,6":                          false,
		"ID,OS,Disk,Duration (s)\nT1,win,small,5":                      false,
	} {
		doc := document(t, data, model)
		if diff := cmp.Diff(model.Suites[0].Tests, doc.Suites[0].Tests); diff != "" {
			t.Errorf("%q changes the first suite: %s", data, diff)
		}
		test := doc.LastSuite().Tests[0]
		if test.IsSameAs(&model.Suites[0].Tests[0]) != isSameTest || (test.ID == 1) != isSameTest {
			t.Errorf("%q gives %+v", data, test)
		}
	}
}

func TestAnExportKeepsItsFingerprintOnlyWhereThatIsNew(t *testing.T) {
	original := edited(t, treetest.Parse(t, pinned), entering(tree.Passed))
	id := original.LastSuite().Fingerprint
	second := original.WithRound(tree.Round{RoundID: tree.RoundID{Suite: id, Number: 2}})
	bare := &tree.Document{Root: original.Root}
	deleted := *bare
	deleted.Rounds = original.Rounds
	for name, c := range map[string]struct {
		from, into *tree.Document
		keeps      bool
	}{
		"no model":        {original, nil, true},
		"only the tree":   {original, bare, true},
		"the suite":       {original, treetest.Parse(t, pinned), false},
		"only its rounds": {original, &deleted, false},
		"a later round":   {second, bare, false},
	} {
		suite := document(t, stampedCSV(t, c.from), c.into).LastSuite()
		if (suite.Fingerprint == id) != c.keeps || !slices.Equal(tree.IDsOf(suite.Tests), []tree.TestID{1, 2}) {
			t.Errorf("%s: got %s with %v from %s", name, suite.Fingerprint, tree.IDsOf(suite.Tests), id)
		}
	}
}

func TestEarlierRunsAndReasonsAreLeftOut(t *testing.T) {
	doc := edited(t, treetest.Parse(t, pinned), entering(tree.Failed), entering(tree.Passed))
	violations := map[tree.TestID]string{2: "NOT mac"}
	var csv, tsv bytes.Buffer
	err := errors.Join(text.WriteCSV(&csv, recordOf(doc), violations), text.WriteTSV(&tsv, recordOf(doc), violations))
	if err != nil || !strings.Contains(csv.String(), "Earlier runs") ||
		!strings.Contains(tsv.String(), "Invalid, because") {
		t.Fatalf("%v in %s%s", err, &csv, &tsv)
	}
	for _, data := range []string{csv.String(), tsv.String()} {
		for _, model := range []*tree.Document{nil, doc} {
			headers := strings.Join(read(t, data, model)[0], " ")
			if strings.Contains(headers, "Earlier") || strings.Contains(headers, "Invalid") {
				t.Errorf("got %s from %s", headers, data)
			}
		}
	}
	got := read(t, "OS,Earlier runs\nwin,none\nwin,some\n", nil)[0]
	if !slices.Equal(got, []string{"OS", "Earlier runs"}) {
		t.Errorf("a classification of that name gives %q", got)
	}
}
