package native_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"espalier/format/sheet"
	"espalier/testkit/treetest"
	"espalier/tree"
)

func kettle(t *testing.T, replacements ...string) string {
	return strings.NewReplacer(replacements...).Replace(readFile(t, "testdata/format2-sequences.espalier"))
}

func statesIn(doc *tree.Document, suite, test int) (lines []string) {
	layout := sheet.NewLayout(tree.NewIndex(doc.Root), doc.Suites[suite])
	for _, line := range doc.Suites[suite].Tests[test].Lines() {
		cells := layout.Cells(line)
		lines = append(lines, fmt.Sprintf("%s %v %q %q", cells, line.Duration, line.Description, line.Expected))
	}
	return lines
}

func TestSequencesOpenAndSaveWhole(t *testing.T) {
	doc := treetest.Parse(t, kettle(t))
	saved := encodeAfresh(t, doc)
	if diff := difference(doc, treetest.Parse(t, saved)); diff != "" || !strings.Contains(saved, "# Fill it first.") {
		t.Errorf("writing it afresh changes it: %s\n%s", diff, saved)
	}
	run := doc.Rounds[0].Runs[0]
	got := append(statesIn(doc, 0, 0),
		fmt.Sprint(doc.Root.Children[0].Changes),
		fmt.Sprintln(doc.Suites[0].Settings.Sequences, doc.Suites[0].Settings.MaxStates, len(doc.SequenceRules())),
		fmt.Sprint(run.FailedState, " ", run.ID, " ", run.Version.Digest))
	want := []string{
		`[Off Shut B2] 0s "" ""`,
		`[Heating Shut B2] 1m30s "Press the button" "It hums"`,
		`[Off Open B2] 0s "" ""`,
		"{Off true [{Off Heating} {Heating Off} {Heating Keeping warm} {Keeping warm Off}]}",
		"transitions 20 1\n",
		"2 r6fd9tn7s21 fxpbzy.b4e2b8.jfb9r7", // sheets that are out depend on these
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	checkStatuses(t, doc, 0, "T1:failed T2:")
}

func TestCommentsStayAtTheirTransitionsAndStates(t *testing.T) {
	lines := []string{
		"    start: Off # unplugged\n",
		"    # From the manual\n    transitions:\n      # By the button\n      Off: [Heating]\n",
		"      Heating: [Off, Keeping warm] # at 100 °C\n      # After 30 minutes\n      Keeping warm: [Off]\n",
		"          # Fill it first.\n          - Off | Shut | B2\n",
		"          - Off | Open | # pour\n",
	}
	commented := kettle(t,
		"    start: Off\n", lines[0],
		"    transitions:\n      Off: [Heating]\n", lines[1],
		"      Heating: [Off, Keeping warm]\n      Keeping warm: [Off]\n", lines[2],
		"          - Off | Open |\n", lines[4])
	saved := encodeAfresh(t, treetest.Parse(t, commented))
	for _, line := range lines {
		if !strings.Contains(saved, line) {
			t.Errorf("%q is not in:\n%s", line, saved)
		}
	}
}

func TestErrorsInSequencesHaveTheirPlace(t *testing.T) {
	starts := map[string]string{}
	for _, c := range [][3]string{
		{"start: Off", "start: Of", `5:12: `},
		{"Off: [Heating]", "Off: [Heatng]", `7:13: `},
		{"Keeping warm: [Off]", "Warm: [Off]", `9:7: `},
		{"output: true", "output: true\n    start: Red", `13:5: "Lamp" is an output, so it has no start`},
		{"- Off | Open |\n", "- Off | Ajar |\n", `33:19: `},
		{"- Off | Open |\n", "- Off | Open\n", `33:13: this test has 2 cells`},
		{"- Off | Open |\n", "- Off | Open | B3\n", `33:13: only the first state`},
		{"time: 1m30s", "time: soon", `32:47: "soon" is not a valid duration`},
		{"name: Tea", "choices: Off | Shut |", `31:11: a test has either choices or states`},
		{"choices: Off | Open | B1", "states: []", `34:26: a sequence has from 1 to`},
		{"state: 2", "state: 0", `39:43: "0" is not a valid number of a state`},
		{"state: 2", "state: 4", `39:9: T1 has no state 4`},
		{"status: failed", "status: passed", `39:43: only a failed run names a state`},
	} {
		if c[2] != "" {
			starts[kettle(t, c[0], c[1])] = c[2]
		}
	}
	treetest.CheckRefusals(t, "k.espalier", starts)
}

func TestASequenceIsOneTestInAllSuites(t *testing.T) {
	const second = "  - name: Again\n    columns: [Power, Lid]\n    tests:\n      - %s\nrounds:"
	for item, want := range map[string]string{
		"{id: T1}":                       "T1 Tea 3",
		"{id: T1, states: [Off | Shut]}": "T3 Tea 1",
		"{id: T1, choices: Off | Shut}":  "T3 Tea 0",
		"{id: T2, states: [Off | Open]}": "T3  1",
	} {
		doc := treetest.Parse(t, kettle(t, "rounds:", fmt.Sprintf(second, item)))
		test := doc.Suites[1].Tests[0]
		if got := fmt.Sprint(test.ID, " ", test.Name, " ", len(test.States)); got != want {
			t.Errorf("%s gives %s, want %s", item, got, want)
		}
		if test.IsSequence() == (len(test.Classes) > 0) {
			t.Errorf("%s has the classes %v and %d states", item, test.Classes, len(test.States))
		}
		treetest.CheckReopens(t, doc)
	}
}

func TestAClassRenamedByHandKeepsTheRunsOfASequence(t *testing.T) {
	saved := encodeAfresh(t, treetest.Parse(t, kettle(t)))
	model, suites, _ := strings.Cut(saved, "suites:")
	for _, edited := range []string{
		strings.ReplaceAll(model, "Shut", "Closed") + "suites:" + suites,
		strings.ReplaceAll(saved, "Shut", "Closed"),
	} {
		doc, err := openStating(edited, "Shut=Closed")
		if err != nil {
			t.Fatal(err)
		}
		checkStatuses(t, doc, 0, "T1:failed T2:")
		if got := statesIn(doc, 0, 0)[0]; !strings.HasPrefix(got, "[Off Closed") {
			t.Error(got)
		}
	}
}
