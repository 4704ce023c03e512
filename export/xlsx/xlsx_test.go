package xlsx_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/xuri/excelize/v2"

	"espalier/analysis"
	"espalier/export"
	"espalier/export/xlsx"
	"espalier/format"
	"espalier/format/sheet"
	"espalier/testkit/roundtest"
	"espalier/testkit/treetest"
	"espalier/tree"
	"espalier/workflow"
	"espalier/workflow/results"
)

func reportOf(t testing.TB, doc *tree.Document) *analysis.Report {
	t.Helper()
	subject := export.Subject{Document: doc, Suite: doc.LastSuite().Fingerprint}
	report, err := workflow.Job{}.Report(t.Context(), subject)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// written is a workbook that has been read back.
type written struct {
	t    *testing.T
	data []byte
	*excelize.File
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func writeReport(t *testing.T, report *analysis.Report) written {
	t.Helper()
	var data bytes.Buffer
	if err := xlsx.Write(t.Context(), &data, report); err != nil {
		t.Fatal(err)
	}
	return written{t, data.Bytes(), must(excelize.OpenReader(bytes.NewReader(data.Bytes())))}
}

func write(t *testing.T, document string) written {
	t.Helper()
	return writeReport(t, reportOf(t, treetest.Parse(t, document)))
}

func (w written) part(name string) string {
	return string(must(fs.ReadFile(must(zip.NewReader(bytes.NewReader(w.data), int64(len(w.data)))), name)))
}

// lines has the rows of a sheet, with | between the cells that are not empty.
func (w written) lines(sheet string) []string {
	var lines []string
	for _, row := range must(w.GetRows(sheet)) {
		lines = append(lines, strings.Join(slices.DeleteFunc(row, func(cell string) bool { return cell == "" }), "|"))
	}
	return lines
}

func (w written) wantLines(sheet string, wanted ...string) {
	w.t.Helper()
	lines := w.lines(sheet)
	for _, line := range wanted {
		if !slices.Contains(lines, line) {
			w.t.Errorf("%s lacks the line %q:\n%s", sheet, line, strings.Join(lines, "\n"))
		}
	}
}

// column returns the tests' cells under a header.
func (w written) column(header string) []string {
	w.t.Helper()
	for _, column := range must(w.GetCols("Tests")) {
		if column[0] == header {
			return column[1:]
		}
	}
	w.t.Fatalf("no column is headed %q", header)
	return nil
}

func same[T any](t *testing.T, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

const shop = `espalier: 1
name: Shop
tree:
  - classification: Pay
    classes:
      - {class: Card, usage: 3, values: ["0042"], requirements: [PAY], description: Any brand}
      - {class: Cash, usage: 1, requirements: [PAY, TILL]}
      - {class: Gold, usage: 0, requirements: [LATER]}
  - {classification: Place, classes: [{class: Web, usage: 0.6}, Shop]}
rules: [{name: No gold, rule: Pay <> Gold}, {rule: Place = Web, enabled: false}]
steps: "Pay with {Pay}.\nLeave the {Place}."
expected: [{when: Pay = Cash, result: Change}, A receipt]
suites:
  - name: S
    fingerprint: S0123456789ab
    settings: {method: ppc, seed: 7, max_tests: 5}
    tests:
      - {choices: Card | Web, status: passed, tester: Ann, date: 2027-01-04}
      - {choices: Card | Shop, status: blocked}
      - {choices: Cash | Web, status: failed, date: 01/02/2027, defect: "007", comment: =no}
      - {name: Last, choices: Cash | Shop}
      - {choices: Gold | Web, status: passed}`

func TestTheTestsSheetHasStepsResultsAndCoverage(t *testing.T) {
	w := write(t, shop)
	same(t, []string{"Summary", "Tests", "Coverage", "Model", "Requirements", "Printout"}, w.GetSheetList())
	lines := w.lines("Tests")
	checksums := regexp.MustCompile(`(/T\d)/[^|]+`)
	for i, line := range lines {
		lines[i] = checksums.ReplaceAllString(line, "$1")
	}
	same(t, []string{
		"Rank|ID|Status|Name|Invalid, because|Pay|Place|Steps|Expected result|Requirements|" +
			"Tester|Date|Defect|Comment|" +
			"Added weight|Cumulative weight coverage|Cumulative pair coverage|Fingerprint|Requirement keys",
		"1|T1|Passed|Card|Web|1. Pay with 0042.\n2. Leave the Web.|A receipt|PAY|Ann|2027-01-04|" +
			"45.0%|45.0%|25.0%|S0123456789ab/R1/T1|r2;",
		"2|T2|Blocked|Card|Shop|1. Pay with 0042.\n2. Leave the Shop.|A receipt|PAY|" +
			"30.0%|75.0%|50.0%|S0123456789ab/R1/T2|r2;",
		"3|T3|Failed|Cash|Web|1. Pay with Cash.\n2. Leave the Web.|Change|PAY, TILL|01/02/2027|007|=no|" +
			"15.0%|90.0%|75.0%|S0123456789ab/R1/T3|r2;r3;",
		"4|T4|Not run|Last|Cash|Shop|1. Pay with Cash.\n2. Leave the Shop.|Change|PAY, TILL|" +
			"10.0%|100.0%|100.0%|S0123456789ab/R1/T4|r2;r3;",
		"5|T5|Passed|it breaks the rule No gold: Pay <> Gold|Gold|Web|" +
			"1. Pay with Gold.\n2. Leave the Web.|A receipt|LATER|" +
			"0.0%|100.0%|100.0%|S0123456789ab/R1/T5|f1;",
	}, lines)
	same(t, "46391", must(w.GetCellValue("Tests", "L2", excelize.Options{RawCellValue: true})))
	isVisible := func(column string) bool { return must(w.GetColVisible("Tests", column)) }
	same(t, []bool{true, false, false}, []bool{isVisible("Q"), isVisible("R"), isVisible("S")})
	if height := must(w.GetRowHeight("Tests", 2)); height < 26 {
		t.Errorf("two steps do not fit into %g points", height)
	}
	for _, markup := range []string{
		`<autoFilter ref="$A$1:$S$6"`, `state="frozen" topLeftCell="D2"`, `<conditionalFormatting sqref="C2:C6"`,
		`sqref="C2:C6" type="list"><formula1>"Not run,Passed,Failed,Blocked,Skipped"`,
	} {
		if !strings.Contains(w.part("xl/worksheets/sheet2.xml"), markup) {
			t.Errorf("the sheet lacks %s", markup)
		}
	}
}

func TestTheOtherSheetsSayWhatTheDocumentDoes(t *testing.T) {
	w := write(t, shop)
	w.wantLines("Summary",
		"Passed|2|40.0%", "Failed|1|20.0%", "Blocked|1|20.0%", "Skipped|0|0.0%",
		"Not run|1|20.0%", "All tests|5|100.0%",
		"Executed: those that passed or failed|60.0%|60.0%", "Passed|45.0%|45.0%", "Pay = Cash|T3")
	w.wantLines("Coverage", "This suite|2|3|3|4|4|4", "Pay = Card, Place = Shop|30.00%", "0|80.0%|3 tests reach 80%")
	w.wantLines("Model",
		"Method|PPC", "Seed|7", "Cut at|5 tests", "No gold|Pay <> Gold", "Rule 2 (turned off)|Place = Web",
		"Pay with {Pay}.", "Pay = Cash|Change", "Otherwise|A receipt", "Card|3|75.0%|0042|PAY|Any brand", "Shop|40.0%")
	w.wantLines("Requirements",
		"LATER|No tests|0|0|0|0|0|0|Pay = Gold",
		"PAY|Failed|4|1|1|1|0|1|Pay = Card\nPay = Cash|T1, T2, T3, T4")
	same(t, 1, len(must(w.GetPictureCells("Model"))))
}

// Excel reports a file as damaged if some of its elements are out of order.
func TestEverySheetIsInTheOrderOfTheStandardAndSetUpForPrinting(t *testing.T) {
	order := strings.Fields("sheetPr dimension sheetViews sheetFormatPr cols sheetData " +
		"sheetProtection autoFilter mergeCells conditionalFormatting " +
		"dataValidations hyperlinks pageMargins pageSetup headerFooter rowBreaks ignoredErrors drawing")
	elements := regexp.MustCompile(`<(` + strings.Join(order, "|") + `)[ >]`)
	columns := regexp.MustCompile(`<col min="(\d+)"`)
	w := write(t, shop)
	for i, name := range w.GetSheetList() {
		markup := w.part(fmt.Sprintf("xl/worksheets/sheet%d.xml", i+1))
		found := elements.FindAllStringSubmatch(markup, -1)
		byOrder := func(a, b []string) int { return slices.Index(order, a[1]) - slices.Index(order, b[1]) }
		if !slices.IsSortedFunc(found, byOrder) {
			t.Errorf("%s has %q", name, found)
		}
		for n, column := range columns.FindAllStringSubmatch(markup, -1) {
			same(t, strconv.Itoa(n+1), column[1])
		}
		hasFooter := strings.Contains(markup, "&amp;LShop · S · Round 1&amp;R")
		if !strings.Contains(markup, `fitToPage="true"`) || !hasFooter {
			t.Errorf("%s is not set up for printing", name)
		}
		if strings.Count(markup, "</f>") != strings.Count(markup, "</f><v>") {
			t.Errorf("%s has a formula without its result", name)
		}
	}
	if !bytes.Equal(w.data, write(t, shop).data) {
		t.Error("the same suite gives other bytes")
	}
}

func TestOnlyTheWholeIsShownAs100Percent(t *testing.T) {
	w := write(t, `espalier: 1
tree:
  - {classification: ID, classes: [{class: a, usage: 0.99999}, b]}
  - {classification: B, classes: [{class: x, usage: 0.75}, y]}
suites:
  - {name: S, tests: [{choices: a | x, status: passed}, {choices: a | y, status: passed}, b | x, b | y]}`)
	same(t, []string{"75.0%", "99.9%", "99.9%", "100.0%"}, w.column("Cumulative weight coverage"))
	same(t, []string{"T1", "T2", "T3", "T4"}, w.column("Test ID"))
	w.wantLines("Summary", "Passed|99.9%|99.9%")
	same(t, []string{"Summary", "Tests", "Coverage", "Model", "Printout"}, w.GetSheetList())
}

func TestTheSumOfAddedWeightsIsNotCalledExact(t *testing.T) {
	write(t, `espalier: 1
tree: [{classification: A, classes: [x]}, {classification: B, classes: [x]}, {classification: C, classes: [x, y]}]
suites: [{name: S, tests: [x | x | x, {choices: x | x | y, status: passed}]}]`).
		wantLines("Summary", "Tests|Now, at least|At the export, exactly", "Passed|40.0%|60.0%")
}

func TestASuitesOwnColumnsAreKept(t *testing.T) {
	w := write(t, `espalier: 1
tree: [{classification: A, classes: [{class: x, requirements: [R]}, y]}]
suites:
  - name: S
    columns: [A, {extra: Case ID}, {extra: Verdict}, {extra: Fingerprint}]
    tests: [{choices: x | TC-9 | OK | thumb, status: passed}, y | TC-3 | | index]`)
	same(t, []string{"Rank", "Case ID", "Verdict", "A", "Fingerprint"}, must(w.GetRows("Tests"))[0][:5])
	same(t, true, must(w.GetColVisible("Tests", "E")))
	same(t, []string{"Passed", "Not run"}, w.column("Verdict"))
	w.wantLines("Requirements", "R|Passed|1|1|0|0|0|0|A = x|TC-9")
}

func TestAWrappedHeaderOfIDsIsTheSuitesOwn(t *testing.T) {
	doc := must(format.Read("t.csv", []byte("\"Test\nID\",A\nTC-1,x\nTC-2,x\n"), format.Options{})).Document
	same(t, []string{"Test\nID", "A"}, must(sheet.NewTable(reportOf(t, doc).Record, nil)).Headers())
	same(t, "TC-2", reportOf(t, doc).TestLister()([]tree.TestID{doc.Suites[0].Tests[1].ID}))
}

func TestASuiteWithoutTestsHasNoFigures(t *testing.T) {
	w := write(t, "espalier: 1\ntree: [{classification: A, classes: [x]}]\nsuites: [{name: S}]")
	same(t, 1, len(w.lines("Tests")))
	w.wantLines("Summary", "All tests|0|0.0%")
}

func TestAWorkbookReadsBackAsItsSuite(t *testing.T) {
	doc := treetest.Parse(t, shop)
	read := must(format.Read("shop.xlsx", write(t, shop).data, format.Options{Model: doc})).Document
	original := reportOf(t, doc).Tests
	for i, test := range reportOf(t, read).Tests {
		same(t, original[i].Classes, test.Classes)
		same(t, original[i].Result, test.Result)
	}
	read.Rounds = read.RoundsOf(read.LastSuite().Fingerprint) // or the original runs would be its history
	headers := must(writeReport(t, reportOf(t, read)).GetRows("Tests"))[0]
	want := must(write(t, shop).GetRows("Tests"))[0]
	same(t, slices.Sorted(slices.Values(want)), slices.Sorted(slices.Values(headers)))
}

// randomSuite has four classes in each classification, with weights, steps, tags and some results.
func randomSuite(t testing.TB, tests, classifications int) *tree.Document {
	text := "espalier: 1\nsteps: \"Set {Option 0} and {Option 1}.\\nThen set {Option 2}.\"\n" +
		"expected: [{when: Option 0 = none, result: Nothing happens}, It works]\ntree:\n"
	for i := range classifications {
		text += fmt.Sprintf("  - {classification: Option %d, "+
			"classes: [none, low, {class: usual, usage: 0.6}, {class: high, requirements: [R%d]}]}\n", i, i%20)
	}
	doc := must(format.Read("random.espalier", []byte(text), format.Options{})).Document
	random := rand.New(rand.NewPCG(1, 2))
	suite := tree.Suite{Name: t.Name(), Tests: make([]tree.Test, tests)}
	statuses := make([]tree.Status, tests)
	for i := range suite.Tests {
		for _, classification := range doc.Root.Children {
			suite.Tests[i].Classes = append(suite.Tests[i].Classes, classification.Children[random.IntN(4)].ID)
		}
		statuses[i] = tree.Statuses[random.IntN(len(tree.Statuses))]
	}
	return roundtest.WithStatuses(doc.WithSuite(suite), statuses...)
}

func TestManyClassesComeAfterTheStepsAndTheTreeIsCutShort(t *testing.T) {
	w := writeReport(t, reportOf(t, randomSuite(t, 3, 60)))
	want := []string{"Rank", "ID", "Status", "Steps", "Expected result", "Requirements", "Tester"}
	same(t, want, must(w.GetRows("Tests"))[0][:len(want)])
	lines := strings.Join(w.lines("Model"), "\n")
	if !strings.Contains(lines, "too wide to be drawn in full") || !strings.Contains(lines, "Option 59") {
		t.Error(lines)
	}
}

var plottedAreas = regexp.MustCompile(`<xVal><numRef><f>Coverage!\$(\w)\$(\d+):\$\w\$(\d+)</f>.*?</xVal>` +
	`<yVal><numRef><f>Coverage!\$(\w)\$`)

// plotted returns the y of each x, for each line of a chart.
func (w written) plotted(chart int) []map[int]float64 {
	number := func(column string, row int) float64 {
		raw := must(w.GetCellValue("Coverage", column+strconv.Itoa(row), excelize.Options{RawCellValue: true}))
		return must(strconv.ParseFloat(raw, 64))
	}
	var lines []map[int]float64
	for _, match := range plottedAreas.FindAllStringSubmatch(w.part(fmt.Sprintf("xl/charts/chart%d.xml", chart)), -1) {
		points := map[int]float64{}
		for row := must(strconv.Atoi(match[3])); row >= must(strconv.Atoi(match[2])); row-- {
			points[int(number(match[1], row))] = number(match[4], row)
		}
		lines = append(lines, points)
	}
	return lines
}

func TestChartsPlotThinnedCurvesWithTheirMarks(t *testing.T) {
	doc := randomSuite(t, 700, 6)
	subject := export.Subject{Document: doc, Suite: doc.LastSuite().Fingerprint, Terms: analysis.Terms{Strength: 5}}
	report := must(workflow.Job{}.Report(t.Context(), subject))
	short := report.Coverage
	short.Steps = short.Steps[:124]
	report.Comparison = []analysis.Series{{Name: "Short", Coverage: short}}
	w := writeReport(t, report)
	own, compared := w.plotted(2), w.plotted(3)
	same(t, []int{5, 2}, []int{len(own), len(compared)})
	for last, line := range map[int]map[int]float64{700: own[0], 123: compared[0]} {
		if _, ends := line[last]; !ends || len(line) > 200 {
			t.Errorf("the line to %d has the points %v", last, line)
		}
		for tests, share := range line {
			if math.Abs(share-report.Coverage.WeightCoverage(tests)) > 1e-9 {
				t.Errorf("%d tests are plotted at %g", tests, share)
			}
		}
	}
	same(t, []map[int]float64{{0: 0.8, 700: 0.8}, {0: 0.9, 700: 0.9}, {0: 0.95, 700: 0.95}}, own[2:])
	chart := w.part("xl/charts/chart2.xml")
	if !strings.Contains(chart, `<majorUnit val="50"/></valAx>`) || strings.Contains(chart, "lblAlgn") {
		t.Errorf("the x axis is not one of numbers:\n%s", chart)
	}
	w.wantLines("Coverage", "0|95.0%|95% is not reached")
	same(t, map[int]float64{0: 0.95, 4: 0.95}, write(t, shop).plotted(2)[4])
}

func oneTestEach(t *testing.T, names ...string) *tree.Document {
	doc := treetest.Parse(t, "A: a")
	suite := tree.Suite{Name: names[0]}
	for i, name := range names {
		class := &tree.Node{ID: tree.NodeID(10 + i), Kind: tree.Class, Name: name, Requirements: []string{name}}
		doc.Root.Children[0].Children = append(doc.Root.Children[0].Children, class)
		suite.Tests = append(suite.Tests, tree.Test{Classes: []tree.NodeID{class.ID}})
	}
	return doc.WithSuite(suite)
}

func TestNamesStayText(t *testing.T) {
	names := []string{"R&D _x0041_", "=SUM(A1)", " padded ", "two\nlines", "a _x41_ b"}
	names = append(names, treetest.AwkwardNames...)
	w := writeReport(t, reportOf(t, oneTestEach(t, names...)))
	same(t, names, w.column("A"))
	for _, sheet := range []string{"Model", "Requirements"} {
		first := must(w.GetCols(sheet))[0]
		if i := slices.IndexFunc(names, func(name string) bool { return !slices.Contains(first, name) }); i >= 0 {
			t.Errorf("%s lacks %q", sheet, names[i])
		}
	}
	tests := w.part("xl/worksheets/sheet2.xml")
	if strings.Contains(tests+w.part("xl/worksheets/sheet4.xml"), "<f>") {
		t.Error("a name became a formula")
	}
	if footer := must(w.GetHeaderFooter("Tests")).OddFooter; !strings.Contains(footer, "R&&D _&B&Bx0041_") {
		t.Errorf("the footer is %q", footer)
	}
}

func TestCodesThatOverlapStayText(t *testing.T) {
	doc := oneTestEach(t, "_x005F_x0041_", "_x0041_x0042_", "_x41_x42_")
	read := must(format.Read("codes.xlsx", writeReport(t, reportOf(t, doc)).data, format.Options{Model: doc})).Document
	for i, test := range read.Suites[1].Tests {
		same(t, doc.Suites[0].Tests[i].Classes, test.Classes)
	}
}

func TestTextThatACellCannotHoldIsAnError(t *testing.T) {
	for want, change := range map[string]func(*tree.Document){
		`in the column "Comment" of T1, the text "😀`: func(doc *tree.Document) {
			*doc = *roundtest.WithResults(doc, tree.Result{Comment: strings.Repeat("😀", 16384)})
		},
		`on the Model sheet, the text "xxx`: func(doc *tree.Document) {
			doc.Root.Children[0].Description = strings.Repeat("x", 32768)
		},
		`"bell\a" has a control character`: func(doc *tree.Document) {
			doc.Root.Children[0].Children[1].Name = "bell\a"
		},
	} {
		doc := oneTestEach(t, "fine")
		change(doc)
		err := xlsx.Write(t.Context(), io.Discard, reportOf(t, doc))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	longest := strings.Repeat("x", 32767)
	doc := roundtest.WithResults(oneTestEach(t, "fine"), tree.Result{Comment: longest})
	same(t, []string{longest}, writeReport(t, reportOf(t, doc)).column("Comment"))
}

func TestTooManyRequirementsAreCountedAsOfTheExport(t *testing.T) {
	report := reportOf(t, randomSuite(t, 1001, 3))
	report.Requirements = slices.Repeat(report.Requirements[:1], 1000)
	w := writeReport(t, report)
	lines := w.lines("Requirements")
	hasFormulas := strings.Contains(w.part("xl/worksheets/sheet5.xml"), "<f>")
	if !strings.Contains(lines[1], "those at the export") || hasFormulas {
		t.Error(lines[:4])
	}
}

func TestASuiteOfTooManyCellsIsRefused(t *testing.T) {
	report := reportOf(t, randomSuite(t, 1, 150))
	report.Tests = slices.Repeat(report.Tests, 100_000)
	err := xlsx.Write(t.Context(), io.Discard, report)
	if err == nil || !strings.Contains(err.Error(), "a workbook may have 15,000,000") {
		t.Error(err)
	}
}

// BenchmarkExport measures and writes 10,000 tests of 100 classifications.
func BenchmarkExport(b *testing.B) { benchmarkExportOf(b, randomSuite(b, 10_000, 100)) }

// BenchmarkTenRounds is [BenchmarkExport] with a history in each row.
func BenchmarkTenRounds(b *testing.B) {
	doc := randomSuite(b, 10_000, 100)
	passes := slices.Repeat([]tree.Result{{Status: tree.Passed, Tester: "Ann", Date: "2027-01-04 14:30"}}, 10_000)
	for range 9 {
		doc = roundtest.WithResults(must(results.StartRound(doc, doc.LastSuite().Fingerprint, "", "")), passes...)
	}
	benchmarkExportOf(b, doc)
}

func benchmarkExportOf(b *testing.B, doc *tree.Document) {
	b.ReportAllocs()
	for b.Loop() {
		if err := xlsx.Write(b.Context(), io.Discard, reportOf(b, doc)); err != nil {
			b.Fatal(err)
		}
	}
}
