package xlsx_test

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"espalier/export"
	"espalier/testkit/roundtest"
	"espalier/testkit/treetest"
	"espalier/tree"
	"espalier/workflow"
	"espalier/workflow/results"
)

// at names the cell of the Tests sheet that is under a header, in the row of a rank.
func (w written) at(header string, rank int) string {
	return must(excelize.CoordinatesToCellName(slices.Index(must(w.GetRows("Tests"))[0], header)+1, rank+1))
}

func (w written) fill(sheet, cell string) string {
	return strings.Join(must(w.GetStyle(must(w.GetCellStyle(sheet, cell)))).Fill.Color, "")
}

func (w written) set(header string, rank int, value any) {
	if err := w.SetCellValue("Tests", w.at(header, rank), value); err != nil {
		w.t.Fatal(err)
	}
}

func TestTheWorkbookNamesItsRoundAndBuild(t *testing.T) {
	doc := roundtest.Eventful(t)
	w := writeReport(t, reportOf(t, doc))
	w.wantLines("Summary", "Release 5, build 41")
	w.wantLines("Model", "Round|Release 5", "Build|41")
	same(t, "Shop: Release 5, build 41", must(w.GetDocProps()).Title)
	for _, name := range w.GetSheetList() {
		footer := must(w.GetHeaderFooter(name)).OddFooter
		if !strings.Contains(footer, "Nightly · Release 5, build 41") {
			t.Errorf("%s has the footer %q", name, footer)
		}
	}
	first := writeReport(t, reportOf(t, must(results.AsOf(doc, doc.Rounds[0].RoundID))))
	first.wantLines("Summary", "Round 1 (finished)", "Failed|1|12.5%")
}

func TestTheLatestRunIsInItsCellsAndTheOthersBesideThem(t *testing.T) {
	w := writeReport(t, reportOf(t, roundtest.Eventful(t)))
	headers := strings.Join(must(w.GetRows("Tests"))[0], "|")
	if !strings.Contains(headers, "|Tester|Date|Defect|Comment|Browser|Earlier runs|") {
		t.Error(headers)
	}
	same(t, []string{"Passed", "Passed", "Failed", "Not run", "Not run", "Blocked", "Not run"}, w.column("Status"))
	same(t, []string{"2027-01-11 14:30", "2027-01-12 09:05:30", "2027-01-11", "", "1/2/2027", "2027-01-12 00:00", ""},
		w.column("Date"))
	same(t, []string{"Firefox", "", "007", "", "", "", ""}, w.column("Browser"))
	same(t, []string{
		"Round 1: Failed (Ann, 2027-01-04, BUG-1). Charged twice",
		"Release 5, build 41: Failed (Ann, 2027-01-11, BUG-2). No paper\nRound 1: Passed (Ann, 2027-01-04)",
		"Release 5, build 41: Passed (Ann, 2027-01-11), in conflict with this result",
		"Release 5, build 41: Passed (Ann, 2027-01-11), outdated as its expected result has changed",
		"", "",
		"Round 1: Passed (Ann, 2027-01-05)",
	}, w.column("Earlier runs"))
	for rank := range 2 { // the header, and a test
		same(t, w.fill("Tests", w.at("Comment", rank)), w.fill("Tests", w.at("Browser", rank)))
	}
	same(t, "", w.fill("Tests", w.at("Earlier runs", 1)))
}

func TestConflictsAndOutdatedTestsAreMarkedInTheColoursOfTheirCounts(t *testing.T) {
	w := writeReport(t, reportOf(t, roundtest.Eventful(t)))
	lines := w.lines("Summary")
	fillOf := func(start string) string {
		at := slices.IndexFunc(lines, func(line string) bool { return strings.HasPrefix(line, start) })
		if at < 0 {
			t.Fatalf("no line starts with %q:\n%s", start, strings.Join(lines, "\n"))
		}
		return w.fill("Summary", fmt.Sprint("A", at+1))
	}
	conflict, outdated := fillOf("In conflict|1|T3: "), fillOf("Outdated|1|T4: ")
	colours := []string{"", conflict, outdated, fillOf("Failed, and removed|1|T8: ")}
	if len(slices.Compact(colours)) < 4 {
		t.Errorf("the colours are %q", colours)
	}
	for i, want := range []string{"", "", conflict, outdated, "", "", ""} {
		same(t, want, w.fill("Tests", w.at("ID", i+1)))
		same(t, want, w.fill("Tests", w.at("Earlier runs", i+1)))
	}
	w.wantLines("Summary", "Place = Till|T2")
}

func TestATestThatIsOnlyCutFromTheExportIsNotCalledRemoved(t *testing.T) {
	whole := roundtest.Eventful(t)
	subject := export.Subject{Suite: whole.LastSuite().Fingerprint, Whole: whole}
	budget := tree.Settings{MaxTests: 1}
	subject.Document = must(workflow.Job{}.Cut(t.Context(), whole, subject.Suite, subject.Terms, budget))
	writeReport(t, must(workflow.Job{}.Report(t.Context(), subject))).
		wantLines("Summary", "Failed, and removed|1|T8: no longer in the suite, and not in any figure.")
}

func TestAnUntouchedWorkbookMergesAsNothingNew(t *testing.T) {
	var dated []tree.Result
	for _, date := range []string{
		"2027-01-05 23:59:59", "2027-01-05 00:00:01", "2027-01-05 00:00", "2027-01-05 9:05", "2027-01-05 14:30:00",
		"1900-02-28", "2100-01-01 12:00", "5 Jan 2027", "46391", "today", "2027-02-30",
	} {
		dated = append(dated, tree.Result{Status: tree.Passed, Date: date})
	}
	withDates := roundtest.WithResults(randomSuite(t, len(dated), 3), dated...)
	for _, doc := range []*tree.Document{roundtest.Eventful(t), treetest.Parse(t, shop), withDates} {
		merged := roundtest.Merge(t, doc, "back.xlsx", writeReport(t, reportOf(t, doc)).data)
		if len(merged.Read) > 0 || len(merged.Notes) > 0 {
			t.Errorf("%d rows count as typed, with the notes %v", len(merged.Read), merged.Notes)
		}
		same(t, doc.Rounds, merged.Document.Rounds)
	}
}

func TestARetestIsTypedOverTheOldResult(t *testing.T) {
	doc := roundtest.Eventful(t)
	w := writeReport(t, reportOf(t, doc))
	w.set("Status", 3, "Passed")
	w.set("Date", 3, 46400.75)
	w.set("Browser", 3, "Edge")
	w.set("Status", 4, "Failed")
	report := reportOf(t, roundtest.Merge(t, doc, "back.xlsx", must(w.WriteToBuffer()).Bytes()).Document)
	retested := report.Tests[2]
	same(t, tree.Result{Status: tree.Passed, Tester: "Bob", Date: "2027-01-13 18:00"}, retested.Result)
	same(t, []tree.Cell{{Header: "Browser", Text: "Edge"}}, retested.Shown.Extra)
	same(t, 3, len(retested.Runs))
	same(t, tree.Failed, report.Tests[3].Result.Status)
	same(t, 0, len(report.Conflicts())+len(report.Outdated()))
}

func TestNoTwoNumberFormatsShareANumber(t *testing.T) {
	formats := map[string]string{}
	definition := regexp.MustCompile(`<numFmt numFmtId="(\d+)" formatCode="([^"]*)"`)
	for _, match := range definition.FindAllStringSubmatch(write(t, shop).part("xl/styles.xml"), -1) {
		if other, isTaken := formats[match[1]]; isTaken {
			same(t, other, match[2])
		}
		formats[match[1]] = match[2]
	}
	if !slices.Contains(slices.Collect(maps.Values(formats)), "yyyy-mm-dd hh:mm") {
		t.Errorf("no format shows a typed time: %q", formats)
	}
}

func TestAControlCharacterInAnEarlierRunDoesNotStopTheExport(t *testing.T) {
	doc := roundtest.WithResults(oneTestEach(t, "fine"), tree.Result{Status: tree.Failed, Comment: "bell\a"})
	w := writeReport(t, reportOf(t, roundtest.WithStatuses(doc, tree.Passed)))
	same(t, []string{"Round 1: Failed. bell\uFFFD"}, w.column("Earlier runs"))
}
