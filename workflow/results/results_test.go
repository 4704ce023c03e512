package results_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/xuri/excelize/v2"
	"pgregory.net/rapid"

	"espalier/export"
	"espalier/format"
	"espalier/format/grid"
	"espalier/testkit/treetest"
	"espalier/tree"
	"espalier/workflow"
	"espalier/workflow/results"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func exported(t testing.TB, doc *tree.Document, name string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := (workflow.Job{}).Export(t.Context(), export.Subject{Document: doc}, path); err != nil {
		t.Fatal(err)
	}
	return path
}

// table returns a sheet whose cells are separated by bars.
func table(lines ...string) results.File {
	var sheet grid.Sheet
	for i, line := range lines {
		sheet.Rows = append(sheet.Rows,
			grid.Row{Cells: strings.Split(line, "|"), Start: tree.Position{File: "f", Line: i + 1}})
	}
	return results.File{Path: "f", Sheets: []grid.Sheet{sheet}}
}

func merged(doc *tree.Document, files ...results.File) (lines []string) {
	merge := results.Read(doc, 0, false, files)
	for _, test := range merge.Apply().Document.Suites[merge.Suite].Tests {
		lines = append(lines, fmt.Sprint(test.Result))
	}
	for _, doubt := range merge.Doubts {
		lines = append(lines, string(doubt.Kind))
	}
	return lines
}

func TestColumnsAreToldApart(t *testing.T) {
	const clashing = "espalier: 1\ntree: [{classification: Status, classes: [Passed, New]}, " +
		"{classification: Date, classes: [1-2, '007']}]\n" +
		"suites: [{name: S, tests: [Passed | 1-2, New | 007]}]"
	const ownIDs = "espalier: 1\ntree: [{classification: A, classes: [x]}]\n" +
		"suites: [{name: S, columns: [{extra: Case no.}, A], tests: [login-1 | x, 7 | x, 7 | x]}]"
	for _, c := range []struct {
		name, doc string
		sheet     results.File
		want      []string
	}{
		{"classifications named like fields", clashing,
			table("ID|Status|Date|Test Status|Test Date", "T1|Passed|1-2||", "T2|New|007|Failed|today"),
			[]string{"{    }", "{failed  today  }"}},
		{"only two columns", clashing, table("ID|Status", "T2|Passed"), []string{"{    }", "{passed    }"}},
		{"classes that read like results", clashing, table("ID|Status|Date", "T1|Passed|1-2"),
			[]string{"{    }", "{    }", "Refused"}},
		{"names that a spreadsheet has retyped", clashing, table("ID|Date|Result", "T1|02-Jan|ok", "T2|7|ok"),
			[]string{"{passed    }", "{passed    }"}},
		{"a second status column", clashing, table("ID|Test Status|Test Status", "T1||ok", "T2|ok|fail"),
			[]string{"{passed    }", "{    }", "Conflict"}},
		{"a rank is no ID", clashing, table("No.|Verdict", "1|ok"), []string{"{    }", "{    }", "Unknown ID"}},
		{"the suite's own IDs", ownIDs, table("#|Case no.|Status", "7|LOGIN-1|ok", "8|7|ok"),
			[]string{"{passed    }", "{    }", "{    }", "Unknown ID"}},
	} {
		if diff := cmp.Diff(c.want, merged(treetest.Parse(t, c.doc), c.sheet)); diff != "" {
			t.Errorf("%s: %s", c.name, diff)
		}
	}
}

func TestTextsAddUpAndAreNeverErased(t *testing.T) {
	doc := treetest.Parse(t, "espalier: 1\ntree: [{classification: A, classes: [x]}]\n"+
		"suites: [{name: S, tests: [{choices: x, status: failed, tester: Al, defect: BUG-12, comment: It jams}]}]")
	got := merged(
		doc,
		table("ID|Status|Tester|Defect|Comment", "T1|Failed|Alice|BUG-1|It jams twice", "T1||Al|BUG-12|It jams",
			"T1||||"),
	)
	if want := "{failed Al; Alice  BUG-12; BUG-1 It jams twice}"; !slices.Equal(got, []string{want}) {
		t.Errorf("got %q", got)
	}
}

func TestALaterRunWithTheSameStatusMovesTheDate(t *testing.T) {
	doc := treetest.Parse(t, "espalier: 1\ntree: [{classification: A, classes: [x]}]\n"+
		"suites: [{name: S, tests: [{choices: x, status: failed, date: 2027-01-04}]}]")
	got := merged(doc, table("ID|Status|Date", "T1|Failed|2027-01-09", "T1|Failed|2027-01-02"))
	if !slices.Equal(got, []string{"{failed  2027-01-09  }"}) {
		t.Errorf("got %q", got)
	}
}

func TestARowOfAnEarlierRunStillAddsItsDefect(t *testing.T) {
	doc := treetest.Parse(t, "espalier: 1\ntree: [{classification: A, classes: [x]}]\n"+
		"suites: [{name: S, fingerprint: S0123456789ab, tests: [{choices: x, status: passed, tester: Bo}]}]")
	got := merged(doc, table("ID|Status|Tester|Defect|Fingerprint", "T1|Failed|Al|BUG-1|S0123456789ab/1/failed"))
	if !slices.Equal(got, []string{"{passed Bo  BUG-1 }"}) {
		t.Errorf("got %q", got)
	}
}

// Testers share a suite out, and each sorts a copy, drops rows and adds columns.
func TestSharedOutSheetsMergeToWhatWasEntered(t *testing.T) {
	doc := treetest.Parse(t, "A: a\nB: b")
	var suite tree.Suite
	for i, name := range treetest.AwkwardNames {
		class := &tree.Node{ID: tree.NodeID(10 + i), Kind: tree.Class, Name: name}
		doc.Root.Children[0].Children = append(doc.Root.Children[0].Children, class)
		suite.Tests = append(suite.Tests,
			tree.Test{Classes: []tree.NodeID{doc.Root.Children[1].Children[0].ID, class.ID}})
	}
	suite.Name, suite.Settings.Method = "S", tree.Smallest
	doc = doc.WithSuite(0, suite)
	var originals []grid.Sheet
	for _, name := range []string{"s.xlsx", "s.csv"} {
		sheets := must(format.OpenGrid(exported(t, doc, name), format.Options{}))
		originals = append(originals,
			sheets[slices.IndexFunc(sheets, func(s grid.Sheet) bool { return s.Name == "Tests" || s.Name == "" })])
	}
	treetest.Check(t, func(t *rapid.T) {
		want := rapid.SliceOfN(rapid.SampledFrom(tree.Statuses), len(suite.Tests), len(suite.Tests)).Draw(t, "statuses")
		var files []results.File
		for tester := range 3 {
			rows := rapid.SampledFrom(originals).Draw(t, "format").Rows
			header := slices.IndexFunc(rows, func(row grid.Row) bool { return slices.Contains(row.Cells, "Status") })
			status := slices.Index(rows[header].Cells, "Status")
			sheet := grid.Sheet{}
			for i, row := range rows[header+1:] {
				row.Cells = slices.Clone(row.Cells)
				if i%3 == tester {
					row.Cells[status] = want[i].Title()
				} else if rapid.Bool().Draw(t, "filtered") {
					continue
				}
				sheet.Rows = append(sheet.Rows, grid.Row{Cells: append([]string{fmt.Sprint(i)}, row.Cells...)})
			}
			sheet.Rows = append(
				[]grid.Row{{Cells: []string{"Week 1"}}, {Cells: append([]string{"No."}, rows[header].Cells...)}},
				rapid.Permutation(sheet.Rows).Draw(t, "order")...)
			files = append(files, results.File{Sheets: []grid.Sheet{sheet}})
		}
		merge := results.Read(doc, 0, false, files)
		for i, test := range merge.Apply().Document.Suites[0].Tests {
			if test.Result.Status != want[i] || len(merge.Doubts)+len(merge.Notes) > 0 {
				t.Fatalf("%s is %q, with %v %v", test.ID, test.Result.Status, merge.Doubts, merge.Notes)
			}
		}
	})
}

// BenchmarkMerge merges a workbook of 10,000 tests and 100 classifications, in which every test has a result.
func BenchmarkMerge(b *testing.B) {
	const classifications, tests = 100, 10_000
	var model strings.Builder
	for i := range classifications {
		fmt.Fprintf(&model, "Option %d: none, low, usual, high\n", i)
	}
	doc := treetest.Parse(b, model.String())
	random := rand.New(rand.NewPCG(1, 2))
	suite := tree.Suite{Name: "Large"}
	for range tests {
		var test tree.Test
		for _, classification := range doc.Root.Children {
			test.Classes = append(test.Classes, classification.Children[random.IntN(4)].ID)
		}
		suite.Tests = append(suite.Tests, test)
	}
	doc = doc.WithSuite(0, suite)
	path := exported(b, doc, "large.xlsx")
	book := must(excelize.OpenFile(path))
	status := slices.Index(must(book.GetRows("Tests"))[0], "Status")
	for i := range tests {
		err := book.SetCellStr("Tests", must(excelize.CoordinatesToCellName(status+1, i+2)),
			tree.Statuses[1+i%4].Title())
		if err != nil {
			b.Fatal(err)
		}
	}
	if err := os.WriteFile(path, must(book.WriteToBuffer()).Bytes(), 0o600); err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		if updated := must(workflow.Job{}.ReadResults(b.Context(), doc, 0, false, "", path)).Apply().
			Updated; len(
			updated,
		) != tests {
			b.Fatalf("%d results were merged", len(updated))
		}
	}
}

func TestOnlyDatesThatMeanOneDayAreRewritten(t *testing.T) {
	doc := treetest.Parse(t, "espalier: 1\ntree: [{classification: A, classes: [x]}]\nsuites: [{name: S, tests: [x]}]")
	for typed, want := range map[string]string{
		"2.1.2027": "2027-01-02", "2027/01/02": "2027-01-02", "2 Jan 2027": "2027-01-02", "46389": "2027-01-02",
		"13/1/2027": "2027-01-13", "1/13/2027": "2027-01-13", "3/3/2027": "2027-03-03",
		"1/2/2027": "1/2/2027", "week 1": "week 1",
	} {
		if got := merged(doc, table("ID|Status|Date", "T1|Passed.|"+typed)); got[0] != "{passed  "+want+"  }" {
			t.Errorf("%s gives %q", typed, got)
		}
	}
}
