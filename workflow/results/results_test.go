package results_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"espalier/export"
	"espalier/format"
	"espalier/format/grid"
	"espalier/testkit/treetest"
	"espalier/tree"
	"espalier/tree/edit"
	"espalier/tree/runs"
	"espalier/workflow"
	"espalier/workflow/results"
)

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

// exported writes a document's last suite to a file.
func exported(t testing.TB, doc *tree.Document, name string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	subject := export.Subject{Document: doc, Suite: doc.LastSuite().Fingerprint}
	subject.Comparing = export.CompareNever
	if err := (workflow.Job{}).Export(t.Context(), subject, path); err != nil {
		t.Fatal(err)
	}
	return path
}

func recordOf(doc *tree.Document, round tree.RoundID) *runs.Record {
	view := must(results.AsOf(doc, round))
	return runs.NewRecord(view, tree.NewIndex(view.Root), view.Suite(round.Suite))
}

func lastRecord(doc *tree.Document) *runs.Record { return edit.NewState(doc).Record() }

func lastSuiteOf(doc *tree.Document) results.Target {
	return results.Target{Round: tree.RoundID{Suite: doc.LastSuite().Fingerprint}}
}

func merge(doc *tree.Document, files ...results.File) *results.Merged {
	return must(results.Merge(doc, lastSuiteOf(doc), files...))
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

// merged has a line for each test of the last suite, and then one for each thing that was left out.
func merged(doc *tree.Document, files ...results.File) (lines []string) {
	m := merge(doc, files...)
	for _, test := range lastRecord(m.Document).Tests {
		line := textOf(test.Result)
		if test.Conflict != nil {
			line += " in conflict"
		}
		lines = append(lines, line)
	}
	return append(lines, messagesOf(m.LeftOut)...)
}

func textOf(r tree.Result) string {
	return fmt.Sprintf("{%s %s %s %s %s}", r.Status, r.Tester, r.Date, r.Defect, r.Comment)
}

func messagesOf(problems []tree.Problem) (messages []string) {
	for _, problem := range problems {
		messages = append(messages, problem.Message)
	}
	return messages
}

// runsIn lists the runs of a document, by round and test.
func runsIn(doc *tree.Document) (lines []string) {
	for _, round := range doc.Rounds {
		for _, run := range round.Runs {
			lines = append(lines, fmt.Sprintf("%s %s %s", round.Number, run.Test, textOf(run.Result)))
		}
	}
	slices.Sort(lines)
	return lines
}

func expect(t *testing.T, got []string, want ...string) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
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
			[]string{"{    }", "{    }", "this sheet needs a header with the columns ID and Status"}},
		{"names that a spreadsheet has retyped", clashing, table("ID|Date|Result", "T1|02-Jan|ok", "T2|7|ok"),
			[]string{"{passed    }", "{passed    }"}},
		{"a second status column", clashing, table("ID|Test Status|Test Status", "T1||ok", "T2|ok|fail"),
			[]string{"{passed    }", "{failed    } in conflict"}},
		{"a rank is no ID", clashing, table("No.|Verdict", "1|ok"), []string{"{    }", "{    }", `"S" has no test 1`}},
		{"the suite's own IDs", ownIDs, table("#|Case no.|Status", "7|LOGIN-1|ok", "8|7|ok"),
			[]string{"{passed    }", "{    }", "{    }", `several tests of "S" have the ID 7`}},
	} {
		if diff := cmp.Diff(c.want, merged(treetest.Parse(t, c.doc), c.sheet)); diff != "" {
			t.Errorf("%s: %s", c.name, diff)
		}
	}
}

func TestEachRowKeepsItsOwnTexts(t *testing.T) {
	doc := treetest.Parse(t, "espalier: 1\ntree: [{classification: A, classes: [x]}]\n"+
		"suites: [{name: S, tests: [{choices: x, status: failed, tester: Al, defect: BUG-12, comment: It jams}]}]")
	m := merge(doc, table("ID|Status|Tester|Defect|Comment",
		"T1|Failed|Alice|BUG-1|It jams twice", "T1|Failed|Al|BUG-12|It jams", "T1||Bo||Later", "T1||||"))
	expect(t, runsIn(m.Document),
		"R1 T1 { Bo   Later}", "R1 T1 {failed Al  BUG-12 It jams}", "R1 T1 {failed Alice  BUG-1 It jams twice}")
	expect(t, m.Summary(), `1 new result and 1 note without a status for "S" (Round 1)`)
}

func TestALaterRunWithTheSameStatusMovesTheDate(t *testing.T) {
	doc := treetest.Parse(t, "espalier: 1\ntree: [{classification: A, classes: [x]}]\n"+
		"suites: [{name: S, tests: [{choices: x, status: failed, date: 2027-01-04}]}]")
	got := merged(doc, table("ID|Status|Date", "T1|Failed|2027-01-09", "T1|Failed|2027-01-02"))
	expect(t, got, "{failed  2027-01-09  }")
}

func TestARowOfAnEarlierRunStillAddsItsDefect(t *testing.T) {
	doc := treetest.Parse(t, "espalier: 1\ntree: [{classification: A, classes: [x]}]\n"+
		"suites: [{name: S, fingerprint: S0123456789ab, tests: [{choices: x, status: passed, tester: Bo}]}]")
	sheet := table("ID|Status|Tester|Defect|Fingerprint", "T1|Failed|Al|BUG-1|S0123456789ab/1/failed")
	expect(t, runsIn(merge(doc, sheet).Document), "R1 T1 {failed Al  BUG-1 }", "R1 T1 {passed Bo   }")
}

// Testers share a suite out, and each sorts a copy, drops rows and adds columns.
func TestSharedOutSheetsMergeToWhatWasEntered(t *testing.T) {
	doc := treetest.Parse(t,
		"espalier: 1\ntree: [{classification: A, classes: [a]}, {classification: B, classes: [b]}]")
	var suite tree.Suite
	for i, name := range treetest.AwkwardNames {
		class := &tree.Node{ID: tree.NodeID(10 + i), Kind: tree.Class, Name: name}
		doc.Root.Children[0].Children = append(doc.Root.Children[0].Children, class)
		suite.Tests = append(suite.Tests,
			tree.Test{Classes: []tree.NodeID{doc.Root.Children[1].Children[0].ID, class.ID}})
	}
	suite.Name, suite.Settings.Method = "S", tree.Smallest
	doc = doc.WithSuite(suite)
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
		m := merge(doc, files...)
		for i, test := range lastRecord(m.Document).Tests {
			if test.Result.Status != want[i] || len(m.LeftOut)+len(m.Notes) > 0 {
				t.Fatalf("%s is %q, with %v %v", test.ID, test.Result.Status, m.LeftOut, m.Notes)
			}
		}
	})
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
