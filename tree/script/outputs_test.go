package script_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"espalier/testkit/treetest"
	"espalier/tree"
	"espalier/tree/script"
)

const heater = `espalier: 2
tree:
  - {classification: Room, classes: [Cold, Warm, {class: Sensor broken, invalid: true, requirements: [BAD]}]}
  - {classification: Window, classes: [Shut, Open]}
  - classification: Heating
    output: true
    classes: [{class: On, when: Cold AND Shut, requirements: [OUT]}, Off]
  - classification: Lamp
    output: true
    classes: [{class: Green, when: Heating = On, values: ['#0f0']}, {class: Red, when: Cold}]
rules:
  - {rule: Warm => Shut, requirements: [RULE]}
  - {rule: Cold, requirements: [OFF], enabled: false}
steps: Wait until the heating is {Heating}.
expected:
  - {when: Lamp = Red, result: 'It beeps, and the lamp is {Lamp}.'}
suites:
  - name: S
    tests:
      - {choices: Cold | Shut, requirements: [OWN, A]}
      - Cold | Open
      - Warm | Shut
      - Cold |
      - {choices: Sensor broken | Shut, requirements: OWN}
`

func TestOutputsAreExpectedResultsAndTagsComeFromEverywhere(t *testing.T) {
	doc := treetest.Parse(t, heater)
	s, err := script.New(doc, tree.NewIndex(doc.Root))
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []string{
		"Wait until the heating is On. / Heating: On\nLamp: #0f0 / [A OUT OWN]",
		"Wait until the heating is Off. / It beeps, and the lamp is Red.\nHeating: Off / []",
		"Wait until the heating is Off. / Heating: Off / [RULE]",
		" /  / []",
		"Wait until the heating is Off. / Heating: Off / [BAD OWN]",
	} {
		test := doc.Suites[0].Tests[i]
		if got := fmt.Sprint(s.Steps(test), " / ", s.Expected(test), " / ", s.Requirements(test)); got != want {
			t.Errorf("%s: got %q, want %q", test.ID, got, want)
		}
	}
	if want := []string{"A", "BAD", "OUT", "OWN", "RULE"}; !slices.Equal(s.Tags(), want) {
		t.Errorf("the tags are %q", s.Tags())
	}
}

func TestAnOutputNamesOnlyEarlierOutputsAndNoRuleNamesOne(t *testing.T) {
	for _, c := range []struct{ old, now, want string }{
		{"Cold AND Shut", "Lamp = Red", `7:15: in the condition of Heating = On, "Lamp" is a later output`},
		{"Cold AND Shut", "Heating = Off", "cannot depend on itself"},
		{"Cold AND Shut", "Cold AND Shot", `unknown class "Shot"`},
		{"Warm => Shut", "Warm => Off", `"Heating" is an output`},
	} {
		doc := treetest.Parse(t, strings.Replace(heater, c.old, c.now, 1))
		_, err := script.New(doc, tree.NewIndex(doc.Root))
		if err == nil {
			_, err = doc.EnabledRules()
		}
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v", c.now, err)
		}
	}
}

func TestALongChainOfOutputsIsComputedOnce(t *testing.T) {
	const length = 80 // each names the one before twice, which would take 2^80 steps
	file := "espalier: 2\ntree:\n  - {classification: O0, classes: [a, b]}\n"
	for i := range length {
		file += fmt.Sprintf("  - {classification: O%d, output: true, "+
			"classes: [{class: b, when: O%[2]d = a AND O%[2]d = a}, a]}\n",
			i+1, i)
	}
	doc := treetest.Parse(t, file+"suites: [{name: S, tests: [a]}]\n")
	outputs := tree.NewChoices(tree.NewIndex(doc.Root)).Outputs(doc.Suites[0].Tests[0])
	if want := doc.Root.At(fmt.Sprintf("O%d/a", length)).ID; len(outputs) != length || outputs[length-1] != want {
		t.Errorf("got %v", outputs)
	}
}
