package xlsx_test

import (
	"encoding/xml"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"espalier/analysis"
	"espalier/export"
	"espalier/testkit/roundtest"
	"espalier/testkit/treetest"
	"espalier/tree"
	"espalier/workflow"
)

func TestThePrintoutHasEachTestBesideItsForm(t *testing.T) {
	const form = "Tester:\nDate:\nDefect:\nComment:\n\n "
	write(t, shop).wantLines("Printout",
		"T2|Pay = Card\nPlace = Shop\nRequirements: PAY|1. Pay with 0042.\n2. Leave the Shop.\nExpected: A receipt|"+
			"□ Passed   □ Failed\n■ Blocked   □ Skipped\n"+form,
		"T4|Pay = Cash\nPlace = Shop\nName: Last\nRequirements: PAY, TILL|"+
			"1. Pay with Cash.\n2. Leave the Shop.\nExpected: Change|□ Passed   □ Failed\n□ Blocked   □ Skipped\n"+form)
}

func TestATestThatIsHigherThanARowIsPrintedWholeOnOnePage(t *testing.T) {
	var steps []string
	for i := range 45 {
		steps = append(steps, fmt.Sprintf("Do thing %d.", i))
	}
	w := write(t, "espalier: 1\ntree: [{classification: A, classes: [x, y]}]\n"+
		"steps: "+strconv.Quote(strings.Join(steps, "\n"))+"\nsuites: [{name: S, tests: [x, y]}]")
	rows := must(w.GetRows("Printout"))[3:]
	same(t, []string{"T1", "", "T2", ""}, []string{rows[0][0], rows[1][0], rows[2][0], rows[3][0]})
	same(t, w.column("Steps")[0], rows[0][2]+"\n"+rows[1][2])
	breaks := regexp.MustCompile(`<brk id="\d+"`).FindAllString(w.part("xl/worksheets/sheet5.xml"), -1)
	same(t, []string{`<brk id="5"`}, breaks)
}

func TestThePrintoutSaysWhereItEnds(t *testing.T) {
	lines := writeReport(t, reportOf(t, randomSuite(t, 502, 3))).lines("Printout")
	if !strings.HasSuffix(lines[1], "It has the first 500 of 502 tests.") || len(lines) != 503 {
		t.Errorf("%d lines start with %q", len(lines), lines[:2])
	}
}

func TestTheSummaryHasTheDecisionAndTheTrend(t *testing.T) {
	doc := roundtest.Eventful(t)
	doc.Criteria = tree.Criteria{PassedCoverage: 20, LimitsFailed: true}
	subject := export.Subject{Document: doc, Suite: doc.LastSuite().Fingerprint}
	w := writeReport(t, must(workflow.Job{}.Report(t.Context(), subject, export.Workbook)))
	w.wantLines("Summary",
		"1 of 2 criteria is not met, at the export", "Met|Passed coverage: 25.0%; wanted: at least 20%",
		"Open failure|T3: BUG-3 =wrong change",
		"Best next step|Fix and retest T3 (+12.5 points of passed coverage, to 37.5%; closes 1 failure)",
		"Round 1|25.0%|37.5%|1|20.0%", "Release 5|25.0%|37.5%|2|20.0%")
	same(t, map[string][]string{
		"Executed": {"0.375", "0.375"}, "Passed": {"0.25", "0.25"}, "Criterion": {"0.2", "0.2"},
	}, w.cached(2))
	same(t, map[string][]string{"Open failures": {"1", "2"}}, w.cached(3))
}

func TestTheSummaryNamesWhatHasNoTest(t *testing.T) {
	w := write(t, "espalier: 1\ntree: [{classification: A, classes: [x, {class: y, requirements: [R]}]}]\n"+
		"suites: [{name: S, tests: [x]}]")
	w.wantLines("Summary", "There is no test for 1 class (A = y) and 1 requirement (R).")
}

// reference is some cells that a chart shows.
type reference struct {
	Cells  string `xml:"f"`
	Caches []struct {
		Points []string `xml:"pt>v"`
	} `xml:",any"`
}

// rounded drops the last digits of numbers, in which excelize's reader differs.
func rounded(cells []string) []string {
	for i, cell := range cells {
		if number, err := strconv.ParseFloat(cell, 64); err == nil {
			cells[i] = fmt.Sprintf("%.12g", number)
		}
	}
	return cells
}

// cached returns the values that a chart holds for each series, and compares all that it holds with the cells.
func (w written) cached(chart int) map[string][]string {
	values := map[string][]string{}
	var name string
	parts := regexp.MustCompile(`<(tx|cat|val|xVal|yVal)>(<(?:num|str)Ref>.*?Ref>)`)
	for _, part := range parts.FindAllStringSubmatch(w.part(fmt.Sprintf("xl/charts/chart%d.xml", chart)), -1) {
		var r reference
		if err := xml.Unmarshal([]byte(part[2]), &r); err != nil || len(r.Caches) != 1 {
			w.t.Fatalf("%s has %d caches: %v", part[2], len(r.Caches), err)
		}
		sheet, cells, _ := strings.Cut(strings.ReplaceAll(r.Cells, "$", ""), "!")
		corners := strings.Split(cells, ":")
		column, top, _ := excelize.SplitCellName(corners[0])
		_, bottom, _ := excelize.SplitCellName(corners[len(corners)-1])
		var want []string
		for row := top; row <= bottom; row++ {
			cell := column + strconv.Itoa(row)
			want = append(want, must(w.GetCellValue(sheet, cell, excelize.Options{RawCellValue: true})))
		}
		want = rounded(want)
		same(w.t, want, rounded(r.Caches[0].Points))
		if part[1] == "tx" {
			name = want[0]
		}
		values[name] = want
	}
	return values
}

func TestAPreviewShowsTheChartsAndExcelDoesNotWarn(t *testing.T) {
	report := reportOf(t, treetest.Parse(t, shop))
	short := report.Coverage
	short.Steps = short.Steps[:3]
	report.Comparison = []analysis.Series{{Name: "<Short> & sweet", Coverage: short}}
	w := writeReport(t, report)
	same(t, []string{"2", "1", "1", "0", "1"}, w.cached(1)["Tests"])
	same(t, []string{"0", "0.45", "0.75", "0.9", "1", "1"}, w.cached(2)["Weight covered"])
	same(t, []string{"0", "0.45", "0.75"}, w.cached(3)["<Short> & sweet"])
	if strings.Contains(w.part("xl/workbook.xml"), "filterPrivacy") {
		t.Error("Excel would warn about personal information")
	}
	explains := func(line string) bool { return strings.Contains(line, "IICBP ignores weights") }
	if !slices.ContainsFunc(w.lines("Coverage"), explains) {
		t.Error("IICBP is not explained")
	}
}

func TestAFailedSequenceIsPrintedByStateAndNeverOverstated(t *testing.T) {
	doc := roundtest.WithResults(treetest.Parse(t, `espalier: 2
tree: [{classification: A, classes: [x, y], start: x, transitions: {x: [y], y: [x]}}]
suites: [{name: S, settings: {sequences: transitions}, tests: [{states: [x, {choices: y, expected: Hums}, x]}]}]`),
		tree.Result{Status: tree.Failed, FailedState: 2})
	w := writeReport(t, reportOf(t, doc))
	w.wantLines("Printout", "State 1|A: x|□", "State 2|A: y|Expected: Hums|□")
	w.wantLines("Summary", "Executed: those that passed or failed|0.0%|50.0%")
	w.wantLines("Coverage", "States to reach|50%|80%|90%|95%|99%|100%", "This suite|2|3|3|3|3|3")
}
