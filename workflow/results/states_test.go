package results_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"espalier/format/grid"
	"espalier/testkit/treetest"
	"espalier/tree"
	"espalier/tree/edit"
	"espalier/tree/runs"
	"espalier/workflow"
	"espalier/workflow/results"
)

// gateModel has a classification with the name of one of our columns.
const gateModel = `espalier: 2
tree:
  - {classification: State, classes: [Shut, Opening, Open], start: Shut}
  - {classification: Wind, classes: [Calm, Storm]}
  - {classification: Lamp, output: true, classes: [{class: Flashes, when: State = Opening}, Dark]}
`

const gate = gateModel + `suites:
  - name: Walks
    tests:
      - name: Drive in
        expected: The car is inside
        states:
          - Shut | Calm
          - {choices: Opening | Calm, time: 20s, description: Press the button}
          - {choices: Open | Storm, expected: It holds}
      - Shut | Storm
`

// cellsOf is an exported table. Its first rows are the header, T1, and the three states of that.
type cellsOf [][]string

func handedOut(t testing.TB, doc *tree.Document, name string) cellsOf {
	return rowsOf(exported(t, doc, name))
}

// with returns a copy in which a tester has typed in a row, as "Status=Failed|Comment=Loud".
func (c cellsOf) with(row int, typed string) cellsOf {
	c = slices.Clone(c)
	c[0] = slices.Clone(c[0])
	for cell := range strings.SplitSeq(typed, "|") {
		header, text, _ := strings.Cut(cell, "=")
		if !slices.Contains(c[0], header) {
			c[0] = append(c[0], header)
		}
		c[row] = slices.Concat(c[row], make([]string, len(c[0])-len(c[row])))
		c[row][slices.Index(c[0], header)] = text
	}
	return c
}

func (c cellsOf) without(headers ...string) (rest cellsOf) {
	for _, row := range c {
		var kept []string
		for i, cell := range row {
			if !slices.Contains(headers, c[0][i]) {
				kept = append(kept, cell)
			}
		}
		rest = append(rest, kept)
	}
	return rest
}

func (c cellsOf) file() results.File {
	var sheet grid.Sheet
	for i, cells := range c {
		sheet.Rows = append(sheet.Rows, grid.Row{Cells: cells, Start: tree.Position{File: "f", Line: i + 1}})
	}
	return results.File{Path: "f", Sheets: []grid.Sheet{sheet}}
}

// standingOf describes the first test after a merge, and what was left out.
func standingOf(m *results.Merged) string {
	test := lastRecord(m.Document).Tests[0]
	parts := []string{fmt.Sprint(len(test.Runs))}
	for _, run := range append([]*tree.Run{test.Shown}, test.Outdated...) {
		if run != nil {
			parts = append(parts, runs.Describe(run), run.Comment, strings.Trim(fmt.Sprint(run.Extra), "[]"))
		}
	}
	parts = append(append(parts, string(test.Change)), messagesOf(m.LeftOut)...)
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " / ")
}

func TestWhatIsTypedForASequenceIsOneRun(t *testing.T) {
	doc := treetest.Parse(t, gate)
	const passed, failed = "Status=Passed", "Status=Failed"
	for _, name := range []string{"t.csv", "t.xlsx"} {
		s := handedOut(t, doc, name)
		sorted := s.with(3, failed)
		slices.Reverse(sorted[1:])
		for want, sheets := range map[string][]cellsOf{
			"0": {s, s.without("Fingerprint"), s.without("Test State")},
			"1 / Passed": {
				s.with(1, passed),
				s.with(2, passed).with(3, passed).with(4, passed),
				s.with(1, passed).without("Fingerprint"),
				s.with(1, passed).without("Fingerprint", "Wind"), // the steps say it
				s.with(1, passed)[:2],
			},
			"1 / Failed at state 2": {
				s.with(1, failed+"|Failed state=2"),
				s.with(1, failed+"|Failed state=2.0").without("Fingerprint"),
				s.with(1, failed).with(3, failed),
				s.with(2, passed).with(3, failed).without("Test State"),
				slices.Delete(s.with(3, failed), 1, 2),
				sorted,
				{{"ID", "Status", "Failed state"}, {"T1", "Failed", "2"}},
				{{"ID", "Test State", "Status"}, {"t1", "2", "Failed"}},
			},
			"1 / Note / States 1 to 2: Passed":                {s.with(2, passed).with(3, passed)},
			"1 / Failed at state 3 / Passed":                  {s.with(1, passed).with(4, failed)},
			"1 / Blocked / State 1: Passed\nState 2: Blocked": {s.with(2, passed).with(3, "Status=Blocked")},
			"1 / Failed / {Failed state (typed) 4}":           {s.with(1, failed+"|Failed state=4")},
			"1 / Blocked / {Failed state (typed) 2}":          {s.with(1, "Status=Blocked|Failed state=2")},
			"1 / Failed / {State (typed) 2}":                  {s.with(1, failed+"|Test State=2")},
			"1 / Failed (Ann, B1, B2) / Slow\nState 2: Loud\nState 2: Bob / {Steps (typed) State 3: Wait}": {
				s.with(1, failed+"|Tester=Ann|Comment=Slow|Defect=B1").
					with(3, "Tester=Bob|Comment=Loud|Defect=B2").with(4, "Steps=Wait"),
			},
			"1 / Passed / its states have changed": {
				s.with(1, passed).with(3, "Wind=Storm"),
				s.with(1, passed).with(3, "Wind=Storm").without("Fingerprint"),
				s.with(1, passed).without("Fingerprint")[:4],
				s.with(1, passed).without("Fingerprint", "Wind", "Steps"),
			},
			"1 / Passed / its steps or values have changed": {
				s.with(1, passed).with(3, "Steps=Push").without("Fingerprint"),
			},
			`0 / T1 has no result, but its class under "Wind" was changed to "Storm"; ` +
				"change the test in the document": {
				s.with(3, "Wind=Storm"),
			},
		} {
			for i, sheet := range sheets {
				once := merge(doc, sheet.file()).Document
				if got := standingOf(merge(once, sheet.file())); got != want {
					t.Errorf("%s, sheet %d: got %q, want %q", name, i, got, want)
				}
			}
		}
	}
}

func TestARetestOfASequence(t *testing.T) {
	doc := treetest.Parse(t, gate)
	doc = merge(doc, handedOut(t, doc, "t.csv").with(1, "Status=Failed|Failed state=2|Tester=Ann").file()).Document
	s := handedOut(t, doc, "t.xlsx")
	for want, sheet := range map[string]cellsOf{
		"1 / Failed at state 2 (Ann)":  s,
		"2 / Passed":                   s.with(1, "Status=Passed"),
		"2 / Failed at state 3 (Ann)":  s.with(1, "Failed state=3"),
		"2 / Failed at state 1 (Bob)":  s.with(2, "Status=Failed|Tester=Bob"),
		"2 / Failed at state 3 (Cy)":   s.with(1, "Tester=Cy").with(4, "Status=Failed"),
		"2 / Passed / State 1: Better": s.with(2, "Status=ok|Comment=Better").with(3, "Status=ok").with(4, "Status=ok"),
		"2 / Skipped":                  append(slices.Clone(s), nil).with(len(s), "ID=T1|Status=Skipped"),
	} {
		if got := standingOf(merge(doc, sheet.file())); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestStepsThatAreTypedOverTwiceKeepBothTexts(t *testing.T) {
	doc := treetest.Parse(t, gate)
	for _, text := range []string{"Push", "Pull"} {
		doc = merge(doc, handedOut(t, doc, "t.csv").with(1, "Status=Passed|Steps="+text).file()).Document
	}
	m := merge(doc, handedOut(t, doc, "t.csv").file())
	expect(t, []string{standingOf(m)}, "2 / Passed / {Steps (typed) Push\nPull}")
}

func TestARunIsOutdatedIfAStateChangedWhileItsSheetWasOut(t *testing.T) {
	doc := treetest.Parse(t, gate)
	sheet := handedOut(t, doc, "t.csv").with(1, "Status=Failed|Failed state=3").file()
	shorter := must(edit.DeleteStates(edit.StateOf(1, 1)).Apply(edit.NewState(doc))).Doc
	m := merge(shorter, sheet)
	expect(t, []string{standingOf(m), m.Document.Rounds[0].Runs[0].Version.Steps},
		"1 / Failed at state 3 / its states have changed",
		"1. State: Shut; Wind: Calm [Shut, Calm]\n2. State: Opening; Press the button [Opening, Calm]\n"+
			"3. State: Open; Wind: Storm [Open, Storm]")
	expect(t, []string{standingOf(merge(doc.WithRound(m.Document.Rounds[0]), sheet))}, "1 / Failed at state 3")
}

func TestASheetBringsItsSequencesAlong(t *testing.T) {
	doc := treetest.Parse(t, gate)
	s := handedOut(t, doc, "t.xlsx").with(3, "Status=Failed")
	m := merge(treetest.Parse(t, gateModel), s.file())
	if got := standingOf(m); got != "1 / Failed at state 2" {
		t.Error(got)
	}
	for i, test := range m.Document.LastSuite().Tests {
		if !test.IsSameAs(&doc.Suites[0].Tests[i]) {
			t.Errorf("got %+v, want %+v", test, doc.Suites[0].Tests[i])
		}
	}
	lacking := merge(treetest.Parse(t, gateModel), slices.Delete(s, 4, 5).file())
	if len(lacking.LeftOut) != 1 || lacking.Document.LastSuite().HasSequences() {
		t.Errorf("a sequence without its last state gives %s", standingOf(lacking))
	}
}

func TestAnUntouchedWorkbookBringsOnlyItsSuiteWithItsGoal(t *testing.T) {
	const changes = "transitions: {Shut: [Open], Open: [Shut]}"
	model := treetest.Parse(t, strings.NewReplacer("start: Shut", changes, "Calm,", "{class: Calm, usage: 0.9},").
		Replace(gateModel))
	for _, targets := range tree.AllSequenceTargets {
		request := workflow.Request{Settings: tree.Settings{Sequences: targets}}
		doc := must(workflow.Job{}.Generate(t.Context(), model, request)).Document
		m := merge(model, must(results.Open(exported(t, doc, "t.xlsx"), "")))
		if got := m.Document.LastSuite().Settings.Sequences; got != targets || len(m.Read)+len(m.LeftOut) > 0 {
			t.Errorf("%s: it covers %q, and has %q", targets, got, standingOf(m))
		}
	}
}

// TestRandomSheetsWithSequences checks the first three properties of [TestRandomHistories].
func TestRandomSheetsWithSequences(t *testing.T) {
	folder := t.TempDir()
	treetest.Check(t, func(rt *rapid.T) {
		w := &world{ctx: t.Context(), doc: treetest.DrawMachine(rt).DrawWithSuite(rt)}
		for range 3 {
			var files []results.File
			var typed []string
			var failed []tree.TestID
			path := filepath.Join(folder, "t.csv")
			_ = os.Remove(path)
			out := cellsOf(rowsOf(must(w.handOut(w.doc.LastSuite().Fingerprint, path)).path))
			if !must(results.HoldsAll(w.doc, out.file())) {
				again := merge(w.doc, out.file())
				rt.Fatalf("an untouched export has something new: %v%s", again.LeftOut,
					cmp.Diff(treetest.Describe(w.doc), treetest.Describe(again.Document)))
			}
			for range rapid.IntRange(1, 3).Draw(rt, "testers") {
				sheet, texts, failures := w.typeAnywhere(rt, out)
				if must(results.HoldsAll(w.doc, sheet.file())) {
					rt.Fatalf("an export would replace %q", sheet)
				}
				files = append(files, sheet.file())
				typed = append(typed, texts...)
				failed = append(failed, failures...)
			}
			w.changeAState(rt)
			w.checkSequencesMerged(rt, files, typed, failed)
		}
	})
}

// typeAnywhere returns a sheet with new texts in some rows, those texts, and the tests that newly failed.
func (w *world) typeAnywhere(t *rapid.T, sheet cellsOf) (_ cellsOf, texts []string, failed []tree.TestID) {
	headers := []string{"Tester", "Date", "Defect", "Comment", "Notes", "Failed state", "State", "Steps"}
	for _, row := range rapid.SliceOfNDistinct(rapid.IntRange(1, len(sheet)-1), 1, 4, rapid.ID).Draw(t, "rows") {
		text := w.fresh("typed") + "x"
		status := rapid.SampledFrom([]string{"Passed", "Failed", "Blocked", ""}).Draw(t, "status")
		sheet = sheet.with(row, rapid.SampledFrom(headers).Draw(t, "column")+"="+text+"|Status="+status)
		texts = append(texts, text)
		if status == "Failed" {
			failed = append(failed, must(tree.ParseTestID(sheet[row][slices.Index(sheet[0], "ID")])))
		}
	}
	if oneIn(t, 3, "sorted") {
		copy(sheet[1:], rapid.Permutation(sheet[1:]).Draw(t, "order of rows"))
	}
	return sheet, texts, failed
}

func (w *world) changeAState(t *rapid.T) {
	e := rapid.SampledFrom([]edit.Edit{
		edit.Pin([]tree.TestID{1}, true), edit.InsertState(1, 0), edit.MoveStates(edit.StateOf(1, 0), 2),
		edit.DescribeStates(edit.StateOf(1, 0), w.fresh("text")),
	}).Draw(t, "edit")
	w.doc = must(treetest.DespiteRuns(e).Apply(edit.NewState(w.doc))).Doc
}

func (w *world) checkSequencesMerged(t *rapid.T, files []results.File, typed []string, failed []tree.TestID) {
	m := merge(w.doc, files...)
	stored := treetest.Describe(m.Document)
	for _, text := range typed {
		if !strings.Contains(stored, text) || len(m.LeftOut) > 0 {
			t.Fatalf("%s is lost, or %v is left out:\n%s", text, m.LeftOut, stored)
		}
	}
	for _, id := range failed {
		hasFailed := func(run *tree.Run) bool { return run.Status == tree.Failed }
		if !slices.ContainsFunc(m.Document.Rounds[0].RunsOf(id), hasFailed) {
			t.Fatalf("the failure of %s is lost:\n%s", id, stored)
		}
	}
	other := w.doc
	for _, file := range slices.Concat(rapid.Permutation(files).Draw(t, "order"), files[:1]) {
		other = treetest.Reopened(t, merge(other, file).Document)
		if !must(results.HoldsAll(other, file)) {
			t.Fatalf("a sheet that was merged cannot be replaced")
		}
	}
	if diff := cmp.Diff(stored, treetest.Describe(other)); diff != "" {
		t.Fatalf("another order gives other runs: %s", diff)
	}
	w.doc = other
}
