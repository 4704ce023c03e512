package table_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"espalier/export"
	"espalier/format"
	"espalier/format/native"
	"espalier/format/sheet"
	"espalier/format/table"
	"espalier/testkit/treetest"
	"espalier/tree"
	"espalier/tree/runs"
	"espalier/workflow"
)

func exported(t *rapid.T, doc *tree.Document, path string) string {
	if err := os.RemoveAll(path); err != nil { // the results of an earlier case would keep it from being replaced
		t.Fatal(err)
	}
	subject := export.Subject{Document: doc, Suite: doc.LastSuite().Fingerprint}
	if err := (workflow.Job{}).Export(t.Context(), subject, path); err != nil {
		t.Fatal(err)
	}
	return path
}

func imported(t *rapid.T, path string, model *tree.Document) *tree.Document {
	file, err := format.Open(path, format.Options{Model: model})
	if err != nil {
		t.Fatal(err)
	}
	return file.Document
}

// columnsIn returns the cells of an export's tests, by header.
func columnsIn(t *rapid.T, path string) map[string][]string {
	sheets, err := format.OpenGrid(path, format.Options{})
	if err != nil {
		t.Fatal(err)
	}
	columns := map[string][]string{}
	for _, s := range sheets {
		for i := 1; i < len(s.Rows) && (s.Name == "" || s.Name == "Tests"); i++ {
			for place, header := range s.Rows[0].Cells {
				columns[header] = append(columns[header], s.Rows[i].Cell(place))
			}
		}
	}
	return columns
}

func TestAnExportReadsBackAsItsSuite(t *testing.T) {
	dir := t.TempDir()
	awkward := rapid.SampledFrom(append([]string{"", "", "two\nlines"}, treetest.AwkwardNames...))
	treetest.Check(t, func(t *rapid.T) {
		c := treetest.DrawCase(t)
		suite := tree.Suite{Name: "S", Settings: tree.Settings{Method: tree.Smallest}}
		var entries []runs.Entry
		for i, choices := range rapid.SliceOfN(rapid.SampledFrom(c.AllTests()), 1, 5).Draw(t, "tests") {
			test := choices.Test()
			test.ID = tree.TestID(20 - 3*i)
			test.Name = awkward.Draw(t, "name")
			test.Expected = awkward.Draw(t, "expected")
			test.Duration = time.Duration(rapid.IntRange(0, 2).Draw(t, "duration")) * 45 * time.Second
			result := tree.Result{
				Status:  rapid.SampledFrom(tree.Statuses).Draw(t, "status"),
				Comment: awkward.Draw(t, "comment"),
				Date:    rapid.SampledFrom([]string{"", "2027-01-02", "1/2/27"}).Draw(t, "date"),
			}
			// Names that repeat in every row would be classes.
			if i > 0 && test.Name != "" && suite.Tests[0].Name != "" {
				test.Name += " " + test.ID.String()
			}
			suite.Tests = append(suite.Tests, test)
			entries = append(entries, runs.Entry{Test: test, Result: result})
		}
		ending := ".csv"
		if rapid.IntRange(0, 7).Draw(t, "format") == 3 { // a workbook takes longer
			ending = ".xlsx"
		}
		doc := c.Doc.WithSuite(suite)
		index := tree.NewIndex(doc.Root)
		doc = doc.WithRound(runs.Enter(doc, index, doc.CurrentRound(doc.LastSuite().Fingerprint), entries))
		first := exported(t, doc, filepath.Join(dir, "first"+ending))
		read := imported(t, first, c.Doc)
		ignored := cmpopts.IgnoreFields(tree.Test{}, "Extra", "Position")
		if diff := cmp.Diff(doc.Suites[0].Tests, read.Suites[0].Tests, ignored); diff != "" {
			t.Fatal(diff)
		}
		for i, test := range recordOf(read).Tests {
			if test.Result != entries[i].Result {
				t.Fatalf("%s has the result %+v, want %+v", test.ID, test.Result, entries[i].Result)
			}
		}
		second := exported(t, read, filepath.Join(dir, "second"+ending))
		if diff := cmp.Diff(columnsIn(t, first), columnsIn(t, second)); diff != "" {
			t.Fatalf("a second export differs: %s", diff)
		}
		var want []string
		for _, classification := range index.Classifications() {
			if slices.ContainsFunc(suite.Tests, func(test tree.Test) bool {
				isChosen := func(class *tree.Node) bool { return test.Has(class.ID) }
				return slices.ContainsFunc(classification.Children, isChosen)
			}) {
				want = append(want, index.Path(classification.ID))
			}
		}
		var got []string
		for _, classification := range imported(t, first, nil).Root.Children {
			got = append(got, classification.Name)
		}
		if !slices.Equal(got, want) {
			t.Fatalf("without the model, the classifications are %q, want %q", got, want)
		}
	})
}

// reopens reports how a document differs after it is saved and opened again.
func reopens(doc *tree.Document) string {
	data, err := native.Encode(doc)
	if err != nil {
		return err.Error()
	}
	file, err := format.Read("t.espalier", []byte(data), format.Options{})
	if err != nil {
		return err.Error() + "\n" + data
	}
	return cmp.Diff(treetest.Describe(doc), treetest.Describe(file.Document))
}

func TestImportSaveAndReopenLosesNoCell(t *testing.T) {
	headers := []string{
		"ID", "Status", "Comment", "Expected", "Duration", "Date", "Name", "Rank", "Owner", "a/b", "Tester",
	}
	usual := []string{"", "", "Passed", "FAIL", "90 s", "T3", "two\nlines"}
	cell := rapid.SampledFrom(append(usual, treetest.AwkwardNames...))
	path := filepath.Join(t.TempDir(), "t.csv")
	treetest.Check(t, func(t *rapid.T) {
		header := rapid.SliceOfNDistinct(rapid.SampledFrom(headers), 1, 5, rapid.ID).Draw(t, "headers")
		rows := [][]string{append(header, "OS")}
		for range rapid.IntRange(1, 5).Draw(t, "tests") {
			rows = append(rows, append(rapid.SliceOfN(cell, len(rows[0])-1, len(rows[0])-1).Draw(t, "cells"), "win"))
		}
		var text strings.Builder
		for _, row := range rows {
			var quoted []string
			for _, cell := range row {
				quoted = append(quoted, `"`+strings.ReplaceAll(sheet.Guard(cell), `"`, `""`)+`"`)
			}
			text.WriteString(strings.Join(quoted, ",") + "\n")
		}
		if err := os.WriteFile(path, []byte(text.String()), 0o600); err != nil {
			t.Fatal(err)
		}
		file, err := format.Open(path, format.Options{Table: table.Options{Shape: table.Tests}})
		if err != nil {
			t.Fatal(err)
		}
		doc := file.Document
		if diff := reopens(doc); diff != "" {
			t.Fatal(diff)
		}
		record := recordOf(doc)
		shown := sheet.OwnColumns(record, nil)
		got := [][]string{shown.Headers()}
		for i := range record.Tests {
			got = append(got, shown.Cells(&record.Tests[i]))
			if shown.Place(sheet.ID) >= 0 && rows[i+1][shown.Place(sheet.ID)] == "" {
				got[i+1][shown.Place(sheet.ID)] = "" // where it had none, a test shows ours
			}
		}
		if diff := cmp.Diff(rows, got); diff != "" {
			t.Fatal(diff)
		}
	})
}
