package results_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"espalier/format"
	"espalier/format/grid"
	"espalier/format/native"
	"espalier/testkit/treetest"
	"espalier/tree"
	"espalier/tree/edit"
	"espalier/workflow"
	"espalier/workflow/results"
)

const shopModel = "Browser: Firefox, Safari\nPayment: Card, Invoice, Cash\n"

// withTests adds a suite whose tests are written as "Firefox Card".
func withTests(doc *tree.Document, name string, tests ...string) *tree.Document {
	suite := tree.Suite{Name: name}
	for _, names := range tests {
		var test tree.Test
		for name := range strings.FieldsSeq(names) {
			test.Classes = append(test.Classes, nodeNamed(doc, name).ID)
		}
		slices.Sort(test.Classes)
		suite.Tests = append(suite.Tests, test)
	}
	return doc.WithSuite(suite)
}

func nodeNamed(doc *tree.Document, name string) *tree.Node {
	nodes := slices.Collect(doc.Root.All())
	return nodes[slices.IndexFunc(nodes, func(node *tree.Node) bool { return node.Name == name })]
}

func shop(t treetest.Fataler) *tree.Document {
	return withTests(treetest.Parse(t, shopModel), "Release", "Firefox Card", "Safari Invoice", "Safari Cash")
}

func applied(doc *tree.Document, e edit.Edit) *tree.Document {
	return must(e.Apply(edit.NewState(doc))).Doc
}

func withoutTest(doc *tree.Document, id tree.TestID) *tree.Document {
	state := edit.NewState(doc)
	state.Tests = []tree.TestID{id}
	return must(edit.DeleteTests().Apply(state)).Doc
}

// sheetWith returns the rows of a document's last suite, with a status for each of its first tests.
func sheetWith(t testing.TB, doc *tree.Document, statuses ...string) [][]string {
	rows := rowsOf(exported(t, doc, "tests.csv"))
	for i, status := range statuses {
		rows[i+1][slices.Index(rows[0], "Status")] = status
	}
	return rows
}

func withoutColumns(rows [][]string, headers ...string) [][]string {
	kept := make([][]string, len(rows))
	for i, row := range rows {
		for column, cell := range row {
			if !slices.Contains(headers, rows[0][column]) {
				kept[i] = append(kept[i], cell)
			}
		}
	}
	return kept
}

func fileOf(name string, rows [][]string) results.File {
	var sheet grid.Sheet
	for i, cells := range rows {
		sheet.Rows = append(sheet.Rows, grid.Row{Cells: cells, Start: tree.Position{File: name, Line: i + 1}})
	}
	return results.File{Path: name, Sheets: []grid.Sheet{sheet}}
}

func opened(path string) results.File {
	return results.File{Path: path, Sheets: must(format.OpenGrid(path, format.Options{}))}
}

// testsIn has a line for each test of a round, such as "T1 Firefox Card: Passed". It has the classes that were run.
func testsIn(doc *tree.Document, round tree.RoundID) (lines []string) {
	record := recordOf(doc, round)
	for _, test := range record.Tests {
		words := []string{test.ID.String()}
		for _, class := range record.Index.InTreeOrder(test.Classes) {
			words = append(words, record.Index.Node(class).Name)
		}
		lines = append(lines, strings.Join(words, " ")+": "+test.Result.Status.Title())
	}
	return lines
}

// allTests is [testsIn] for the current round of each suite.
func allTests(doc *tree.Document) (lines []string) {
	for _, suite := range doc.Suites {
		for _, line := range testsIn(doc, doc.CurrentRound(suite.Fingerprint).RoundID) {
			lines = append(lines, suite.Name+" "+line)
		}
	}
	return lines
}

// mergedFully merges files that have nothing to leave out, and saves and reopens the document.
// It checks that the document then holds all of them.
func mergedFully(t *testing.T, doc *tree.Document, files ...results.File) *tree.Document {
	t.Helper()
	m := merge(doc, files...)
	expect(t, messagesOf(m.LeftOut))
	path := filepath.Join(t.TempDir(), "merged"+native.Extension)
	check(workflow.Job{}.Save(t.Context(), m.Document, path))
	doc = must(format.Open(path, format.Options{})).Document
	for _, file := range files {
		if !must(results.HoldsAll(doc, file)) || merge(doc, file).Document != doc {
			t.Errorf("merging %s again changes the document", file.Path)
		}
	}
	return doc
}

func TestSheetsMergeHoweverTheyWereSaved(t *testing.T) {
	doc := shop(t)
	rows := sheetWith(t, doc, "Passed", "fail")
	joined := func(separator string, rows ...[]string) (text string) {
		for _, row := range rows {
			text += strings.Join(row, separator) + "\r\n"
		}
		return text
	}
	other := sheetWith(t, doc, "", "FAILED")
	for name, text := range map[string]string{
		"semicolons":        joined(";", rows...),
		"tabs":              joined("\t", rows...),
		"Excel's hint":      "sep=|\n" + joined("|", rows...),
		"a byte order mark": "\ufeff" + joined(",", rows...),
		"a title":           "Week 1\n\nBy Ann, and Bo\n" + joined(",", rows...),
		"sorted rows":       joined(",", rows[0], rows[3], rows[2], rows[1]),
		"pasted sheets":     joined(",", rows[0], rows[1], other[0], other[2], other[3]),
		"no fingerprints":   joined(",", withoutColumns(rows, "Fingerprint")...),
		"no classes":        joined(",", withoutColumns(rows, "Browser", "Payment")...),
		"classes in capitals": strings.NewReplacer("Firefox", "FIREFOX", "Invoice", " invoice ").
			Replace(joined(",", rows...)),
	} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "returned.csv")
			check(os.WriteFile(path, []byte(text), 0o600))
			expect(t, allTests(mergedFully(t, doc, opened(path))),
				"Release T1 Firefox Card: Passed", "Release T2 Safari Invoice: Failed",
				"Release T3 Safari Cash: Not run")
		})
	}
}

func TestSemicolonsInACellOfSeveralLinesAreNoSeparator(t *testing.T) {
	doc := shop(t)
	rows := sheetWith(t, doc, "Failed")
	rows[0] = append(rows[0], "Comment")
	rows[1] = append(rows[1], strings.Repeat("Tried again; no luck\n", 6)+"Gave up")
	path := filepath.Join(t.TempDir(), "returned.csv")
	writeRows(path, rows)
	expect(t, allTests(mergedFully(t, doc, opened(path)))[:1], "Release T1 Firefox Card: Failed")
}

func TestASuiteThatWasNeverSavedComesWithItsSheet(t *testing.T) {
	model := treetest.Parse(t, shopModel)
	ann := fileOf("ann.csv", sheetWith(t, withTests(model, "A", "Firefox Card", "Safari Cash"), "Passed"))
	bo := fileOf("bo.csv", sheetWith(t, withTests(model, "B", "Safari Card", "Safari Cash"), "Failed", "Blocked"))

	t.Run("alone", func(t *testing.T) {
		expect(t, allTests(mergedFully(t, model, ann)), "ann T1 Firefox Card: Passed", "ann T2 Safari Cash: Not run")
	})
	t.Run("with another that has the same IDs", func(t *testing.T) {
		expect(t, allTests(mergedFully(t, model, ann, bo)),
			"ann T1 Firefox Card: Passed", "ann T2 Safari Cash: Not run",
			"bo T3 Safari Card: Failed", "bo T2 Safari Cash: Blocked")
	})
	t.Run("after its IDs were given out", func(t *testing.T) {
		doc := withoutTest(withTests(model, "Later", "Firefox Invoice", "Firefox Cash"), 2)
		expect(t, allTests(mergedFully(t, doc, bo)), "Later T1 Firefox Invoice: Not run",
			"bo T3 Safari Card: Failed", "bo T4 Safari Cash: Blocked")
	})
	t.Run("in two parts", func(t *testing.T) {
		rows := sheetWith(t, withTests(model, "B", "Safari Card", "Safari Cash"), "Failed", "Blocked")
		first, second := fileOf("bo.csv", rows[:2]), fileOf("bo.csv", [][]string{rows[0], rows[2]})
		for _, files := range [][]results.File{{first, second}, {second, first}} {
			got := allTests(mergedFully(t, withTests(model, "Later", "Firefox Invoice", "Firefox Cash"), files...))
			for i, line := range got {
				got[i] = strings.NewReplacer(" T3", "", " T4", "").Replace(line)
			}
			slices.Sort(got)
			expect(t, got, "Later T1 Firefox Invoice: Not run", "Later T2 Firefox Cash: Not run",
				"bo Safari Card: Failed", "bo Safari Cash: Blocked")
		}
	})
	t.Run("unless the tree lacks its classes", func(t *testing.T) {
		doc := treetest.Parse(t, strings.Replace(shopModel, "Cash", "Cheque", 1))
		m := merge(doc, ann)
		if m.Document != doc || len(m.LeftOut) != 1 || !strings.Contains(m.LeftOut[0].Message, "Payment = Cash") {
			t.Errorf("got %q, and %v", allTests(m.Document), m.LeftOut)
		}
		if must(results.HoldsAll(doc, ann)) {
			t.Error("the sheet may be replaced")
		}
	})
}

func TestARemovedTestComesBackOnlyWithANewRun(t *testing.T) {
	doc := shop(t)
	rows := sheetWith(t, doc, "Passed", "Failed")
	doc = withoutTest(withoutTest(doc, 2), 3)
	back := mergedFully(t, doc, fileOf("f", rows))
	expect(t, allTests(back), "Release T1 Firefox Card: Passed", "Release T2 Safari Invoice: Failed")
	expect(t, allTests(mergedFully(t, withoutTest(back, 2), fileOf("f", rows))), "Release T1 Firefox Card: Passed")

	for _, headers := range [][]string{{"Fingerprint"}, {"Browser", "Payment"}} {
		file := fileOf("f", withoutColumns(rows, headers...))
		m := merge(doc, file)
		expect(t, messagesOf(m.LeftOut), `"Release" has no test T2`)
		if must(results.HoldsAll(m.Document, file)) {
			t.Errorf("the sheet without %s may be replaced", headers)
		}
	}
}

func TestALateSheetGoesToItsFinishedRound(t *testing.T) {
	doc := shop(t)
	first := tree.RoundID{Suite: doc.LastSuite().Fingerprint, Number: 1}
	late := fileOf("late.csv", sheetWith(t, doc, "Passed", "Failed", "Blocked"))
	doc = must(results.StartRound(withoutTest(doc, 3), first.Suite, "", ""))
	doc = applied(doc, edit.Rename(nodeNamed(doc, "Card").ID, "Voucher"))
	doc = mergedFully(t, withoutTest(doc, 2), late)
	expect(t, testsIn(doc, first), "T1 Firefox Card: Passed", "T2 Safari Invoice: Failed", "T3 Safari Cash: Blocked")
	expect(t, allTests(doc), "Release T1 Firefox Voucher: Not run")
}

func TestASheetOfARoundThatWasNeverSavedStartsIt(t *testing.T) {
	doc := shop(t)
	first := tree.RoundID{Suite: doc.LastSuite().Fingerprint, Number: 1}
	early := fileOf("early.csv", sheetWith(t, doc, "Failed"))
	next := fileOf("next.csv", sheetWith(t, must(results.StartRound(doc, first.Suite, "", "")), "Passed"))
	for _, files := range [][]results.File{{early, next}, {next, early}} {
		doc := mergedFully(t, doc, files...)
		expect(t, runsIn(doc), "R1 T1 {failed    }", "R2 T1 {passed    }")
		expect(t, testsIn(doc, first)[:1], "T1 Firefox Card: Failed")
		expect(t, allTests(doc)[:1], "Release T1 Firefox Card: Passed")
	}
}

func TestAnAddedRowEarnsOnlyWhatItsSheetShows(t *testing.T) {
	doc := shop(t)
	rows := sheetWith(t, doc)
	added := make([]string, len(rows[0]))
	added[0], added[slices.Index(rows[0], "Status")] = "T1", "Passed"
	rows = append(rows, added)

	country := &tree.Node{Kind: tree.Classification, Name: "Country"}
	country.Children = []*tree.Node{{Kind: tree.Class, Name: "Japan"}}
	doc = applied(doc, edit.Insert("", edit.Inside(doc.Root), country))
	doc = applied(doc, edit.Toggle(doc.Suites[0].Tests[0], nodeNamed(doc, "Japan").ID))
	expect(t, allTests(doc)[:1], "Release T1 Firefox Card Japan: Not run")
	for _, rows := range [][][]string{rows, withoutColumns(rows, "Fingerprint")} {
		expect(t, allTests(mergedFully(t, doc, fileOf("f", rows)))[:1], "Release T1 Firefox Card: Passed")
	}
}

func TestAClassThatWasTypedOverEarnsNothing(t *testing.T) {
	doc := shop(t)
	rows := sheetWith(t, doc, "Passed")
	rows[1][slices.Index(rows[0], "Payment")] = "Cash"
	doc = mergedFully(t, doc, fileOf("f", rows))
	if test := lastRecord(doc).Tests[0]; len(test.Outdated) != 1 || test.Outdated[0].Version.Classes[1] != "Cash" {
		t.Errorf("got %+v", test)
	}
}

func TestSheetsThatTestersAddToAWorkbook(t *testing.T) {
	doc := shop(t)
	withSheet := func(rows ...[]string) results.File {
		path := exported(t, doc, "tests.xlsx")
		book := must(excelize.OpenFile(path))
		must(book.NewSheet("Ann"))
		for i, row := range rows {
			check(book.SetSheetRow("Ann", fmt.Sprint("A", i+1), &row))
		}
		check(book.Save())
		return opened(path)
	}
	t.Run("an empty one", func(t *testing.T) { expect(t, runsIn(mergedFully(t, doc, withSheet()))) })
	t.Run("a copy of the tests", func(t *testing.T) {
		expect(t, runsIn(mergedFully(t, doc, withSheet(sheetWith(t, doc, "", "Failed")...))), "R1 T2 {failed    }")
	})
	t.Run("a list of retests, which goes to the workbook's round", func(t *testing.T) {
		file := withSheet([]string{"ID", "Result", "Tested by"}, []string{"t3", "OK", "Ann"})
		later := must(results.StartRound(doc, doc.LastSuite().Fingerprint, "", ""))
		expect(t, runsIn(mergedFully(t, later, file)), "R1 T3 {passed Ann   }")
	})
	t.Run("notes, which have no place in the document", func(t *testing.T) {
		file := withSheet([]string{"The printer was off on Monday"})
		if m := merge(doc, file); len(m.LeftOut) != 1 || m.LeftOut[0].Position.Sheet != "Ann" {
			t.Errorf("got %v", m.LeftOut)
		}
		if must(results.HoldsAll(doc, file)) {
			t.Error("the workbook may be replaced")
		}
	})
}

// FuzzMerge checks that any text gives a document which can be saved and opened,
// and that it gives no more the second time.
func FuzzMerge(f *testing.F) {
	doc := shop(f)
	unsaved := withTests(treetest.Parse(f, shopModel), "Unsaved", "Safari Card")
	first := doc.LastSuite().Fingerprint
	sheets := [][][]string{sheetWith(f, doc, "Passed", "Failed"), sheetWith(f, unsaved, "Blocked")}
	doc = must(results.StartRound(merge(doc, fileOf("f", sheets[0])).Document, first, "", ""))
	doc = merge(doc, table("ID|Status|Tester|Date|Notes", "T1|Failed|Ann|2027-01-05|Slow")).Document
	for _, rows := range append(sheets, sheetWith(f, doc, "Passed")) {
		path := filepath.Join(f.TempDir(), "seed.csv")
		writeRows(path, rows)
		f.Add(string(must(os.ReadFile(path))))
	}
	f.Add("Week 1\nID;Payment;Result;Bug\nT1;Cash;ok;\nT9;;fail;B-1\n;;;see above\n")
	f.Add("ID,Status,Tester,Fingerprint\nT1,Failed,Al," + string(first) + "/1/failed\n")
	doc = withoutTest(doc, 3)
	f.Fuzz(func(t *testing.T, text string) {
		path := filepath.Join(t.TempDir(), "returned.csv")
		check(os.WriteFile(path, []byte(text), 0o600))
		m, err := workflow.Job{}.Merge(t.Context(), doc, lastSuiteOf(doc), "", path)
		if err != nil {
			return
		}
		saved := filepath.Join(t.TempDir(), "merged"+native.Extension)
		check(workflow.Job{}.Save(t.Context(), m.Document, saved))
		reopened := must(format.Open(saved, format.Options{})).Document
		expect(t, runsIn(reopened), runsIn(m.Document)...)
		if len(m.LeftOut) == 0 && len(m.Document.Rounds) == len(doc.Rounds) {
			expect(t, runsIn(merge(reopened, opened(path)).Document), runsIn(reopened)...)
		}
	})
}
