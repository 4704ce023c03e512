package table_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"espalier/format"
	"espalier/format/sheet"
	"espalier/testkit/treetest"
	"espalier/tree"
	"espalier/tree/runs"
)

const fan = `espalier: 2
tree:
  - {classification: Mode, classes: [Off, Slow, Fast]}
  - {classification: Lid, classes: [Shut, Open]}
`

// walksIn has a text for each test of the last suite, with its states between > signs.
func walksIn(doc *tree.Document) (walks []string) {
	record := recordOf(doc)
	layout := sheet.NewLayout(record.Index, record.Suite)
	for _, test := range record.Tests {
		var lines []string
		for _, line := range test.Lines() {
			line.Extra = nil
			words := append(layout.Cells(line), tree.FormatDuration(line.Duration), line.Description, line.Expected)
			lines = append(lines, strings.Join(strings.Fields(strings.Join(words, " ")), " "))
		}
		walk := strings.Join(lines, " > ")
		if test.IsSequence() {
			walk = test.Name + "(" + walk + ")"
		}
		if test.Shown != nil {
			walk += fmt.Sprintf(" %s %q", runs.Describe(test.Shown), test.Result.Comment)
		}
		walks = append(walks, walk)
	}
	return walks
}

func TestTablesWithSequencesAsPeopleWriteThem(t *testing.T) {
	const header, two = "Sequence,State,Mode,Lid", "(Off Shut > Slow Shut); (Off Open)"
	for data, want := range map[string]string{
		header + "\n1,1,Off,Shut\n1,2,Slow,Shut\n2,1,Off,Open\n":                         two,
		header + "\n1,1,Off,Shut\n,2,Slow,Shut\n2,1,Off,Open\n":                          two,
		header + "\n1.0,2,Slow,Shut\n2,1,Off,Open\n１,１,Off,Shut\n":                       two,
		header + "\n1,,,\n,1,Off,Shut\n,2,Slow,Shut\n2,,,\n2,1,Off,Open\n":               two,
		"Mode;Lid; state ;SEQUENCE\nOff;Shut;1,0;1\nSlow;Shut;2,0;1\n\nOff;Open;1,0;2\n": two,
		header + "\n1,1,Off,Shut\n,,Fast,Open\n-,-,Off,Open\n" +
			"Stop,1,Slow,Open\nStop,2,Off,\n": "(Off Shut); Fast Open; Off Open; Stop(Slow Open > Off)",
		header + ",Status\n1,1,Off,Shut,Failed\n1,2,Slow,Shut,\n": `(Off Shut > Slow Shut) Failed ""`,
		header + ",Status,Comment\n1,1,Off,Shut,Passed,\n1,2,Slow,Shut,Failed,Hums\n": "(Off Shut > Slow Shut) " +
			`Failed at state 2 "State 2: Hums"`,
		header + ",Steps,Expected,Duration (s),Precondition\n1,1,Off,Shut,Wait,Quiet,5,Cold\n" +
			"1,2,Slow,Shut,,Hums,,Warm\n": "(Off Shut 5s Wait Quiet > Slow Shut Precondition: Warm Hums)",
	} {
		for _, model := range []*tree.Document{nil, treetest.Parse(t, fan)} {
			doc := document(t, data, model)
			if got := strings.Join(walksIn(doc), "; "); got != want {
				t.Errorf("%q gives %s, want %s", data, got, want)
			}
			treetest.CheckReopens(t, doc)
		}
	}
}

func TestSequenceAndStateMayBeClassifications(t *testing.T) {
	want := [][]string{{"Sequence", "State"}, {"1", "1"}, {"1", "2"}, {"2", "1"}}
	const data = "Sequence,State\n1,1\n1,2\n2,1\n"
	model := treetest.Parse(t, "Sequence: 1, 2\nState: 1, 2\n")
	chosen := format.Options{}
	chosen.Table.Columns = want[0]
	for _, options := range []format.Options{{Model: model}, chosen} {
		file, err := format.Read("t", []byte(data), options)
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(want, grid(file.Document)); diff != "" {
			t.Error(diff)
		}
	}
	for _, other := range []string{"A,Idle,x\nA,Busy,y\nB,Idle,y\n", "1,1,x\n1,2,y\n1,1,y\n"} {
		if got := read(t, "Sequence,State,Mode\n"+other, nil); len(got) != 4 || got[0][1] != "State" {
			t.Errorf("%q gives %q", other, got)
		}
	}
}

func TestStepsInCellsAreNotTakenForAModel(t *testing.T) {
	const steps = "\"Mode: Off\nLid: Shut\nFan: On\nLamp: Red\""
	got := read(t, "Mode,Steps,Lid\nOff,"+steps+",Shut\nSlow,"+steps+",Shut\n", nil)
	if diff := cmp.Diff([]string{"Mode", "+Steps", "Lid"}, got[0]); diff != "" {
		t.Error(diff)
	}
}

func TestFaultsInTheStatesOfATable(t *testing.T) {
	for rows, want := range map[string]string{
		"1,1,Off,\n1,1,Slow,\n":           "t:3:3: this sequence has a state 1 in row 2 already",
		"1,1,Off,\n1,2,Off,\n1,x,Slow,\n": `t:4:3: "x" is not a valid number of a state`,
		"1,,Off,\n1,1,Slow,\n":            "t:2:3: this row of a sequence has classes, but no number",
		"1,1,Off,\nl,2,Slow,\n":           "t:3:3: this sequence has no state 1",
		"1,1,Off,\n1,2,Slow,soon\n":       `t:3:10: "soon" is not a valid duration`,
	} {
		data := []byte("Sequence,State,Mode,Duration\n" + rows)
		_, err := format.Read("t", data, format.Options{Model: treetest.Parse(t, fan)})
		if err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q gives %v, want %s", rows, err, want)
		}
	}
}

func TestExportedSequencesReadBack(t *testing.T) {
	dir := t.TempDir()
	treetest.Check(t, func(t *rapid.T) {
		m := treetest.DrawMachine(t)
		doc := m.DrawWithSuite(t)
		suite := doc.Suites[0]
		failure := tree.Result{Status: tree.Failed, FailedState: len(suite.Tests[0].States), Comment: "Loud"}
		entries := []runs.Entry{{Test: suite.Tests[0], Result: failure}}
		doc = doc.WithRound(runs.Enter(doc, tree.NewIndex(doc.Root), doc.CurrentRound(suite.Fingerprint), entries))
		ending := rapid.SampledFrom([]string{".csv", ".tsv", ".csv", ".tsv", ".csv", ".xlsx"}).Draw(t, "format")
		if ending == ".xlsx" && len(m.ValidTests()) == 0 {
			t.Skip("a workbook needs the coverage")
		}
		path := exported(t, doc, filepath.Join(dir, "walks"+ending))
		read := imported(t, path, m.Doc)
		ignored := cmp.Options{cmpopts.IgnoreFields(tree.Test{}, "Extra"), cmpopts.IgnoreTypes(tree.Position{})}
		if ending == ".tsv" {
			ignored = append(ignored, cmpopts.IgnoreFields(tree.State{}, "Description", "Expected", "Time"))
		} else if got := recordOf(read).Tests[0].Result; got != failure {
			t.Fatalf("the result is %+v", got)
		}
		if diff := cmp.Diff(suite.Tests, read.Suites[0].Tests, ignored); diff != "" {
			t.Fatal(diff)
		}
		second := exported(t, read, filepath.Join(dir, "second"+ending))
		if diff := cmp.Diff(columnsIn(t, path), columnsIn(t, second)); diff != "" {
			t.Fatalf("a second export differs: %s", diff)
		}
		for i, test := range imported(t, path, nil).Suites[0].Tests {
			if len(test.States) != len(suite.Tests[i].States) {
				t.Fatalf("without the model, test %d has %d states", i+1, len(test.States))
			}
		}
	})
}
