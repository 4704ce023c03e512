package xlsx_test

import (
	"archive/zip"
	"bytes"
	"io"
	"io/fs"
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/xuri/excelize/v2"

	"espalier/export/xlsx"
	"espalier/internal/treetest"
	"espalier/internal/usecase"
	"espalier/tree"
)

func write(t *testing.T, w io.Writer, doc *tree.Document) error {
	t.Helper()
	measured, err := usecase.Job{}.Report(t.Context(), doc, doc.Suites[0], usecase.Terms{})
	if err != nil {
		t.Fatal(err)
	}
	return xlsx.Write(t.Context(), w, measured)
}

func workbook(t *testing.T, doc *tree.Document, options excelize.Options) (rows [][]string, parts fs.FS) {
	t.Helper()
	var data bytes.Buffer
	if err := write(t, &data, doc); err != nil {
		t.Fatal(err)
	}
	parts, err := zip.NewReader(bytes.NewReader(data.Bytes()), int64(data.Len()))
	if err != nil {
		t.Fatal(err)
	}
	file, err := excelize.OpenReader(bytes.NewReader(data.Bytes()))
	if err != nil {
		t.Fatal(err)
	}
	if rows, err = file.GetRows("Tests", options); err != nil {
		t.Fatal(err)
	}
	return rows, parts
}

const nearlyAll = `espalier: 1
tree:
  - {classification: ID, classes: [{class: a, usage: 0.99999}, b]}
  - {classification: B, classes: [{class: x, usage: 0.75}, y]}
suites:
  - {name: S, tests: [a | x, a | y, b | x, b | y]}`

func TestTheTableShowsCumulativeCoverage(t *testing.T) {
	rows, parts := workbook(t, treetest.Parse(t, nearlyAll), excelize.Options{})
	want := [][]string{
		{"Rank", "Test ID", "ID", "B", "Added weight", "Cumulative weight coverage", "Cumulative pair coverage"},
		{"1", "T1", "a", "x", "75.0%", "75.0%", "25.0%"},
		{"2", "T2", "a", "y", "25.0%", "99.9%", "50.0%"}, // 99.999% is not yet 100%
		{"3", "T3", "b", "x", "0.0%", "99.9%", "75.0%"},
		{"4", "T4", "b", "y", "0.0%", "100.0%", "100.0%"},
	}
	if diff := cmp.Diff(want, rows); diff != "" {
		t.Error(diff)
	}
	chart, err := fs.ReadFile(parts, "xl/charts/chart1.xml")
	if err != nil || !bytes.Contains(chart, []byte("Tests!$F$2:$F$5")) || !bytes.Contains(chart, []byte("Tests!$A$2:$A$5")) {
		t.Errorf("the chart does not plot coverage against rank: %v\n%s", err, chart)
	}
	if sheet, err := fs.ReadFile(parts, "xl/worksheets/sheet1.xml"); err != nil || !bytes.Contains(sheet, []byte(`fitToPage="true"`)) {
		t.Errorf("the tests do not print to the width of a page: %v", err)
	}
	raw, _ := workbook(t, treetest.Parse(t, nearlyAll), excelize.Options{RawCellValue: true})
	if got, err := strconv.ParseFloat(raw[1][5], 64); err != nil || math.Abs(got-0.75*0.99999) > 1e-12 {
		t.Errorf("the first coverage is %q", raw[1][5])
	}
}

func TestNamesAndFaultsOfTestsAreShown(t *testing.T) {
	rows, _ := workbook(t, treetest.Parse(t, `espalier: 1
tree: [{classification: A, classes: [x, y]}]
rules: [A = x]
suites: [{name: S, tests: [{name: Smoke, choices: x}, y]}]`), excelize.Options{})
	want := [][]string{{"Name", "Invalid, because"}, {"Smoke"}, {"", "it breaks the rule A = x"}}
	if diff := cmp.Diff(want, [][]string{rows[0][5:], rows[1][5:], rows[2][5:]}); diff != "" {
		t.Error(diff)
	}
}

func oneTestEach(t *testing.T, names ...string) *tree.Document {
	doc, suite := treetest.Parse(t, "A: a"), tree.Suite{Name: names[0]}
	for i, name := range names {
		class := &tree.Node{ID: tree.NodeID(10 + i), Kind: tree.Class, Name: name}
		doc.Root.Children[0].Children = append(doc.Root.Children[0].Children, class)
		suite.Tests = append(suite.Tests, tree.Test{Classes: []tree.NodeID{class.ID}})
	}
	return doc.WithSuite(0, suite)
}

func TestNamesStayText(t *testing.T) {
	names := append([]string{"=SUM(A1)", " padded ", "two\nlines", "_x005F_x0041_"}, treetest.AwkwardNames...)
	rows, parts := workbook(t, oneTestEach(t, names...), excelize.Options{})
	for i, name := range names {
		if rows[i+1][2] != name {
			t.Errorf("got %q, want %q", rows[i+1][2], name)
		}
	}
	for _, sheet := range []string{"sheet1", "sheet2"} {
		if content, err := fs.ReadFile(parts, "xl/worksheets/"+sheet+".xml"); err != nil || bytes.Contains(content, []byte("<f>")) {
			t.Errorf("%s has a formula: %v", sheet, err)
		}
	}
}

func TestTextThatACellCannotHoldIsAnError(t *testing.T) {
	for name, want := range map[string]string{strings.Repeat("x", 32768): "longer than", "bell\a": "control character"} {
		if err := write(t, io.Discard, oneTestEach(t, "fine", name)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
