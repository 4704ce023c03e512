//go:build smoke

package smoke

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/xuri/excelize/v2"

	"espalier/testkit/roundtest"
	"espalier/testkit/treetest"
	"espalier/tree"
	"espalier/workflow"
	"espalier/workflow/results"
)

// class is a column of the Tests sheet with one of its cells.
type class struct{ classification, name string }

// awkwardModel has no rules, so that the weight of a pair is the product of two shares.
type awkwardModel struct {
	document string
	shares   map[class]float64
	// tags has the one class of each requirement.
	tags map[string]class
}

func newAwkwardModel() awkwardModel {
	m := awkwardModel{shares: map[class]float64{}, tags: map[string]class{}}
	m.document = "espalier: 1\nname: R&D _x0041_\nsteps: \"Type {Name}.\\nPress {Key}.\"\ntree:\n"
	add := func(classification string, names ...string) {
		m.document += fmt.Sprintf("  - classification: %q\n    classes:\n", classification)
		for i, name := range names {
			m.document += fmt.Sprintf("      - {class: %q, usage: %d, requirements: [%[1]q]}\n", name, i+1)
			m.shares[class{classification, name}] = float64(i+1) / float64(len(names)*(len(names)+1)/2)
			m.tags[name] = class{classification, name}
		}
	}
	add("Name", append([]string{"pos_x41_y"}, treetest.AwkwardNames...)...)
	add("Key", "a", "b", "a*") // which the tags "a, b", "*" and "?" must not be taken for
	add("=2+2", "N?", "NO!", "~*")
	return m
}

var awkwardClassifications = []string{"Name", "Key", "=2+2"}

// sheetRow is a row of the Tests sheet, by header.
type sheetRow map[string]string

// cover returns the share of the weight that each row is the first to cover.
func (m awkwardModel) cover(rows []sheetRow) []float64 {
	seen := map[[2]class]bool{}
	added := make([]float64, len(rows))
	for n, row := range rows {
		for i, a := range awkwardClassifications {
			for _, b := range awkwardClassifications[:i] {
				if pair := [2]class{{a, row[a]}, {b, row[b]}}; !seen[pair] {
					seen[pair] = true
					// Each of the three pairs of classifications has the weight 1.
					added[n] += m.shares[pair[0]] * m.shares[pair[1]] / 3
				}
			}
		}
	}
	return added
}

// coverage returns what the rows with some statuses cover: exactly, and as the sum of their added weights.
func (m awkwardModel) coverage(rows []sheetRow, statuses ...string) (exact, atLeast float64) {
	var chosen []sheetRow
	for i, added := range m.cover(rows) {
		if slices.Contains(statuses, rows[i]["Status"]) {
			chosen = append(chosen, rows[i])
			atLeast += added
		}
	}
	for _, added := range m.cover(chosen) {
		exact += added
	}
	return exact, atLeast
}

type office struct {
	*testing.T
	dir string
}

func (o office) must(err error) {
	o.Helper()
	if err != nil {
		o.Fatal(err)
	}
}

func (o office) run(program string, args ...string) []byte {
	o.Helper()
	command := exec.CommandContext(o.Context(), program, args...)
	command.Dir = o.dir
	command.Stderr = os.Stderr
	out, err := command.Output()
	o.must(err)
	return out
}

func (o office) espalier(args ...string) []byte {
	o.Helper()
	program, err := filepath.Abs("../../bin/espalier-cli")
	o.must(err)
	return o.run(program, args...)
}

func (o office) open(name string) *excelize.File {
	o.Helper()
	file, err := excelize.OpenFile(filepath.Join(o.dir, name), excelize.Options{RawCellValue: true})
	o.must(err)
	return file
}

// recalculate has LibreOffice work out the formulas, and save the workbook in the folder "saved".
func (o office) recalculate(file *excelize.File, name string) *excelize.File {
	o.Helper()
	o.must(file.UpdateLinkedValue()) // drops the cached results
	o.must(file.SaveAs(filepath.Join(o.dir, name)))
	o.saveAs("xlsx", name)
	return o.open(filepath.Join("saved", name))
}

// saveAs has LibreOffice save a file in the folder "saved".
func (o office) saveAs(filter, name string) {
	o.Helper()
	o.run("soffice", "-env:UserInstallation=file://"+filepath.Join(o.dir, "profile"), "--headless", "--convert-to",
		filter, "--outdir", "saved", name)
}

func (o office) cells(file *excelize.File, sheet string) [][]string {
	o.Helper()
	rows, err := file.GetRows(sheet, excelize.Options{RawCellValue: true})
	o.must(err)
	return rows
}

func (o office) tests(file *excelize.File) (headers []string, rows []sheetRow) {
	cells := o.cells(file, "Tests")
	for _, line := range cells[1:] {
		row := sheetRow{}
		for i, cell := range line {
			row[cells[0][i]] = cell
		}
		rows = append(rows, row)
	}
	return cells[0], rows
}

// figures returns the numbers in the rows that start with each label.
func (o office) figures(file *excelize.File, sheet string) map[string][]float64 {
	figures := map[string][]float64{}
	for _, row := range o.cells(file, sheet) {
		for i := 1; i < len(row); i++ {
			if number, err := strconv.ParseFloat(row[i], 64); err == nil {
				figures[row[0]] = append(figures[row[0]], number)
			}
		}
	}
	return figures
}

func (o office) wantFigures(what string, got []float64, want ...float64) {
	o.Helper()
	if !slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) < 1e-6 }) {
		o.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// fillIn sets results, empties a status, and writes the rows back in another order.
func (o office) fillIn(file *excelize.File) (rows []sheetRow) {
	headers, rows := o.tests(file)
	random := rand.New(rand.NewPCG(1, 2))
	for i, place := range random.Perm(len(rows)) {
		statuses := []string{"Passed", "Passed", "Passed", "Failed", "Blocked", "Skipped", "Not run", ""}
		rows[i]["Status"] = statuses[random.IntN(len(statuses))]
		if rows[i]["Status"] == "Failed" {
			rows[i]["Date"] = "46391"
			rows[i]["Defect"] = "007"
		}
		var values []any
		for _, header := range headers {
			var value any = rows[i][header]
			number, err := strconv.ParseFloat(rows[i][header], 64)
			if err == nil && slices.Contains([]string{"Rank", "Date", "Added weight"}, header) {
				value = number
			}
			values = append(values, value)
		}
		o.must(file.SetSheetRow("Tests", fmt.Sprint("A", place+2), &values))
	}
	return rows
}

func countOf(rows []sheetRow, statuses ...string) (count float64) {
	for _, row := range rows {
		if slices.Contains(statuses, row["Status"]) {
			count++
		}
	}
	return count
}

// checkProgress compares the formulas' results with the rows, which are in the order of their rank.
func (o office) checkProgress(
	m awkwardModel,
	file *excelize.File,
	rows []sheetRow,
	executedAtExport, passedAtExport float64,
) {
	summary := o.figures(file, "Summary")
	all := float64(len(rows))
	byLabel := map[string][]string{
		"Failed": {"Failed"}, "Blocked": {"Blocked"}, "Skipped": {"Skipped"}, "Not run": {"Not run", ""},
	}
	for label, statuses := range byLabel {
		o.wantFigures(label, summary[label], countOf(rows, statuses...), countOf(rows, statuses...)/all)
	}
	_, executed := m.coverage(rows, "Passed", "Failed")
	_, passed := m.coverage(rows, "Passed")
	o.wantFigures("passed", summary["Passed"], countOf(rows, "Passed"), countOf(rows, "Passed")/all, passed,
		passedAtExport)
	o.wantFigures("executed", summary["Executed: those that passed or failed"], executed, executedAtExport)

	lines := o.cells(file, "Requirements")
	for tag, c := range m.tags {
		tagged := slices.DeleteFunc(slices.Clone(rows), func(row sheetRow) bool {
			return row[c.classification] != c.name
		})
		state := "Open"
		if countOf(tagged, "Failed") > 0 {
			state = "Failed"
		} else if int(countOf(tagged, "Passed")) == len(tagged) {
			state = "Passed"
		}
		counts := fmt.Sprint(len(tagged), countOf(tagged, "Passed"), countOf(tagged, "Failed"),
			countOf(tagged, "Blocked"), countOf(tagged, "Skipped"), countOf(tagged, "Not run", ""))
		want := append([]string{tag, state}, strings.Fields(counts)...)
		isWanted := func(line []string) bool { return len(line) > len(want) && slices.Equal(line[:len(want)], want) }
		if !slices.ContainsFunc(lines, isWanted) {
			o.Errorf("the requirements lack %q", want)
		}
	}
}

func (o office) checkNames(m awkwardModel, file *excelize.File) {
	_, rows := o.tests(file)
	model := o.cells(file, "Model")
	for c := range m.shares {
		if !slices.ContainsFunc(rows, func(row sheetRow) bool { return row[c.classification] == c.name }) {
			o.Errorf("no test has %q", c)
		}
		if !slices.ContainsFunc(model, func(line []string) bool { return len(line) > 0 && line[0] == c.name }) {
			o.Errorf("the model lacks %q", c)
		}
	}
	for _, row := range rows {
		if want := fmt.Sprintf("1. Type %s.\n2. Press %s.", row["Name"], row["Key"]); row["Steps"] != want {
			o.Errorf("got the steps %q, want %q", row["Steps"], want)
		}
	}
	if title := o.cells(file, "Summary")[0][0]; title != "R&D _x0041_" {
		o.Errorf("the title is %q", title)
	}
}

func TestAWorkbookIsRecalculatedByLibreOfficeAndMergedBack(t *testing.T) {
	o := office{t, t.TempDir()}
	m := newAwkwardModel()
	o.must(os.WriteFile(filepath.Join(o.dir, "model.espalier"), []byte(m.document), 0o600))
	o.espalier("generate", "model.espalier", "--effort", "quick", "-o", "suite.espalier", "-o", "handed.xlsx")

	handed := o.open("handed.xlsx")
	rows := o.fillIn(handed)
	returned := o.recalculate(handed, "returned.xlsx")
	o.checkProgress(m, returned, rows, 0, 0)
	o.checkNames(m, returned)

	o.espalier("results", "suite.espalier", "saved/returned.xlsx", "-o", "merged.xlsx")
	var measured struct {
		Weight struct{ Planned, Executed, Passed float64 } `json:"weight_coverage"`
	}
	o.must(json.Unmarshal(o.espalier("measure", "suite.espalier", "--json"), &measured))
	executed, atLeast := m.coverage(rows, "Passed", "Failed")
	passed, _ := m.coverage(rows, "Passed")
	o.wantFigures("measure", []float64{measured.Weight.Planned, measured.Weight.Executed, measured.Weight.Passed}, 1,
		executed, passed)
	if atLeast > executed-0.01 {
		t.Errorf("the statuses do not tell the lower bound %g from the coverage %g", atLeast, executed)
	}

	// The next export has the results, and its cached figures are the same.
	merged := o.open("merged.xlsx")
	o.checkProgress(m, merged, rows, executed, passed)
	_, prefilled := o.tests(merged)
	for i, row := range prefilled {
		if row["Date"] != rows[i]["Date"] || row["Defect"] != rows[i]["Defect"] {
			t.Errorf("%q came back as %q", rows[i], row)
		}
	}
	o.checkNames(m, o.recalculate(merged, "again.xlsx"))
}

// export has the built program write the workbook of a document.
func (o office) export(doc *tree.Document, name string) {
	o.Helper()
	o.must(workflow.Job{}.Save(o.Context(), doc, filepath.Join(o.dir, "suite.espalier")))
	o.espalier("convert", "suite.espalier", "-o", name)
}

// typeIn sets the cell of a test, by its rank.
func (o office) typeIn(file *excelize.File, header string, rank int, value any) {
	headers, _ := o.tests(file)
	cell, err := excelize.CoordinatesToCellName(slices.Index(headers, header)+1, rank+1)
	o.must(err)
	o.must(file.SetCellValue("Tests", cell, value))
}

// returned has LibreOffice save a workbook as such, and its Tests sheet as CSV. It merges each into doc.
func (o office) returned(doc *tree.Document, name string) map[string]*results.Merged {
	const secondSheetAsShown = "csv:Text - txt - csv (StarCalc):44,34,76,1,,0,false,true,true,false,false,2"
	o.saveAs("xlsx", name+".xlsx")
	o.saveAs(secondSheetAsShown, name+".xlsx")
	merged := map[string]*results.Merged{}
	for _, saved := range []string{name + ".xlsx", name + "-Tests.csv"} {
		data, err := os.ReadFile(filepath.Join(o.dir, "saved", saved))
		o.must(err)
		merged[saved] = roundtest.Merge(o, doc, saved, data)
	}
	return merged
}

func TestOnlyWhatIsTypedIsNewAfterLibreOfficeHasSavedAWorkbook(t *testing.T) {
	o := office{t, t.TempDir()}
	doc := roundtest.Eventful(t)
	o.export(doc, "untouched.xlsx")
	for name, merged := range o.returned(doc, "untouched") {
		if diff := cmp.Diff(doc.Rounds, merged.Document.Rounds); diff != "" || len(merged.Read) > 0 {
			t.Errorf("%d rows of %s count as typed: %s", len(merged.Read), name, diff)
		}
	}

	file := o.open("untouched.xlsx")
	o.typeIn(file, "Status", 7, "Failed")
	o.typeIn(file, "Date", 7, 46400+14.5/24)
	o.must(file.SaveAs(filepath.Join(o.dir, "typed.xlsx")))
	for name, merged := range o.returned(doc, "typed") {
		added := merged.Document.CurrentRound(doc.LastSuite().Fingerprint).RunsOf(7)
		want := tree.Result{Status: tree.Failed, Date: "2027-01-13 14:30"}
		if len(merged.Read) != 1 || len(added) != 1 {
			t.Fatalf("%d rows of %s count as typed", len(merged.Read), name)
		}
		got := added[0].Result
		if filepath.Ext(name) == ".csv" && got.Date == "2027-01-13" { // LibreOffice ignores conditional formats there
			want.Date = got.Date
		}
		if got != want {
			t.Errorf("%s has %v", name, got)
		}
	}
}

func TestRequirementsCountBadInputAndInvalidTestsAsTheMergeWill(t *testing.T) {
	o := office{t, t.TempDir()}
	doc := treetest.Parse(t, `espalier: 1
tree:
  - classification: Age
    classes: [{class: Adult, requirements: [AGE]}, {class: Negative, invalid: true, requirements: [CHECK]}]
  - {classification: Pay, classes: [{class: Card, requirements: [PAY]}, {class: Gold, requirements: [GOLD]}]}
rules: [Pay <> Gold]
suites:
  - name: S
    tests: [Adult | Card, Negative | Card, Adult | Gold, {choices: Adult | Gold, status: failed}, Adult | Gold]`)
	o.export(doc, "handed.xlsx")
	file := o.open("handed.xlsx")
	for i, status := range []string{"Passed", "Failed", "Failed", "Passed", "Failed"} {
		o.typeIn(file, "Status", i+1, status)
	}
	live := o.figures(o.recalculate(file, "returned.xlsx"), "Requirements")
	o.espalier("results", "suite.espalier", "saved/returned.xlsx", "-o", "merged.xlsx")
	exact := o.figures(o.open("merged.xlsx"), "Requirements")
	for tag, want := range map[string][]float64{ // all tests, and then those of each status
		"AGE":   {3, 1, 2, 0, 0, 0},
		"CHECK": {1, 0, 1, 0, 0, 0},
		"GOLD":  {2, 0, 2, 0, 0, 0},
		"PAY":   {1, 1, 0, 0, 0, 0},
	} {
		o.wantFigures(tag+" in the formulas", live[tag], want...)
		o.wantFigures(tag+" after the merge", exact[tag], want...)
	}
}
