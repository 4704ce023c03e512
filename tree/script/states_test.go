package script_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"espalier/testkit/treetest"
	"espalier/tree"
	"espalier/tree/script"
)

const oven = `espalier: 2
tree:
  - classification: Mode
    classes:
      - Off
      - class: Grill
        requirements: [R1]
        tree: [{classification: Level, classes: [Low, {class: High, values: [250]}]}]
  - {classification: Door, classes: [Shut, {class: Open, description: fully}]}
  - {classification: Fan, output: true, classes: [{class: Runs, when: Mode = Grill}, Stands]}
rules:
  - {rule: IF PREVIOUS(Mode = Grill) THEN Door = Open OR Mode = Grill, requirements: [R2]}
  - {rule: IF PREVIOUS(Door = Open) THEN Mode = Off, requirements: [R3]}
suites:
  - name: S
    tests:
      - states:
          - Off | | Shut
          - {choices: Grill | High | Shut, time: 2m}
          - Grill | High | Shut
          - {choices: Grill | High | Shut, description: Listen, expected: It ticks}
          - Off | | Open
      - Off | | Open
`

func textsOfOven(t *testing.T, more string) (*script.Script, []tree.Test) {
	doc := treetest.Parse(t, oven+more)
	s, err := script.New(doc, tree.NewIndex(doc.Root))
	if err != nil {
		t.Fatal(err)
	}
	return s, doc.Suites[0].Tests
}

func TestAStateSaysOnlyWhatToChange(t *testing.T) {
	for template, want := range map[string]string{
		"": "1. Mode: Off; Door: Shut\n2. Mode: Grill; Level: 250 (for 2m)\n3. Change nothing\n4. Listen\n" +
			"5. Mode: Off; Door: Open (fully)",
		"steps: |\n  Plug it in\n  Turn to {Mode} {Level}\n": "1. Plug it in; Turn to Off; Door: Shut\n" +
			"2. Turn to Grill 250 (for 2m)\n3. Change nothing\n4. Listen\n5. Turn to Off; Door: Open (fully)",
	} {
		s, tests := textsOfOven(t, template)
		if diff := cmp.Diff(want, s.Steps(tests[0])); diff != "" {
			t.Error(diff)
		}
	}
}

func TestASequenceIsOneTest(t *testing.T) {
	s, tests := textsOfOven(t, "")
	got := []string{
		s.Expected(tests[0]),
		fmt.Sprint(s.Requirements(tests[0]), s.Requirements(tests[1])),
		fmt.Sprint(tests[0].DurationOr(0), tests[0].DurationOr(time.Second), tests[1].DurationOr(time.Second)),
	}
	want := []string{
		"1. Fan: Stands\n2. Fan: Runs\n3. Fan: Runs\n4. It ticks\n5. Fan: Stands",
		"[R1 R2] []", // no state follows an open door
		"2m0s 2m4s 1s",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
