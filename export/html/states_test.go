package html_test

import (
	"strings"
	"testing"

	"espalier/testkit/roundtest"
	"espalier/testkit/treetest"
	"espalier/tree"
)

// lamp has four transitions of equal weight, and one sequence.
func lamp(t *testing.T, states string, entered ...tree.Result) *tree.Document {
	return roundtest.WithResults(treetest.Parse(t, `espalier: 2
tree:
  - classification: Mode
    classes: [Dark, {class: Dim, requirements: [DIM]}, {class: Bright, requirements: [FULL]}]
    start: Dark
    transitions: {Dark: [Dim], Dim: [Dark, Bright], Bright: [Dark]}
  - {classification: Fan, output: true, classes: [{class: Turns, when: Mode = Bright}, Rests]}
suites:
  - name: S
    settings: {sequences: transitions}
    tests: [{states: [`+states+`]}]`), entered...)
}

const tour = "Dark, {choices: Dim, time: 5s}, Dark, Dim, Bright, Dark"

func TestASequenceIsOneTestWithNumberedStates(t *testing.T) {
	says(t, lamp(t, tour),
		"1 sequence with 6 states is planned, to cover every transition.",
		"What is a transition?", "from one state to the next, such as Mode: Dark → Dim. The rules allow 4 transitions",
		"after each state", "6 states reach 95%", "Mode = Dark (start)→ Dim",
		"2. Mode: Dim (for 5s) Expected: Fan: Rests", "5. Mode: Bright Expected: Fan: Turns")
}

func TestAFailedSequenceCountsOnlyUpToItsFailedState(t *testing.T) {
	doc := lamp(t, tour, tree.Result{Status: tree.Failed, FailedState: 3})
	says(t, doc, "1 of 1 test has been executed, and 1 failed.",
		"cover 50.0% of the transitions; those that passed cover 25.0%.",
		"2 transitions are in no executed test.", "Mode: Bright → Dark", "DIMOpen failure", "FULLNo pass yet")
	p := parse(t, exported(t, doc))
	p.wantFacts(t, map[string]string{"1 open failure": "T1 · touches DIM"})
	p.wantRuns(t, "failed", "T1 Failed Round 1 At state: 3")
	if words := p.section(t, "failed").words(); !strings.Contains(words, "3. Mode: Dark Failed here") {
		t.Errorf("the failed state is not marked: %s", words)
	}
}

func TestALongSequenceShowsTheStatesThatLeadToItsFailure(t *testing.T) {
	doc := lamp(t, strings.Repeat("Dark, Dim, ", 100)+"Dark", tree.Result{Status: tree.Failed, FailedState: 150})
	says(t, doc, "Not listed: the first 50 states.51. Mode: Dark", "150. Mode: Dim Failed here",
		"Not listed: 51 more states.")
}
