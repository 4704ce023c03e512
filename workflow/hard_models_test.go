package workflow_test

import (
	"fmt"
	"strings"
	"testing"

	"espalier/testkit/treetest"
	"espalier/tree"
	"espalier/workflow"
)

func numbers(from, to, step int) string {
	var list []string
	for n := from; n <= to; n += step {
		list = append(list, fmt.Sprint(n))
	}
	return strings.Join(list, ", ")
}

func parameters(names, classes string) string {
	var text strings.Builder
	for name := range strings.FieldsSeq(names) {
		fmt.Fprintf(&text, "%s: %s\n", name, classes)
	}
	return text.String()
}

// These are models on which other generators have given too many tests, invalid ones, or too few.
func TestModelsThatOtherGeneratorsGetWrong(t *testing.T) {
	const systems, browsers, other = "OS: win, mac\n", "Browser: edge, safari, ff\n", "Z: x, y\n"
	const neverTogether = "NOT ([OS] = win AND [Browser] = safari);\nNOT ([OS] = mac AND [Browser] = edge);"
	for _, c := range []struct {
		model                    string
		strength, tests, targets int
	}{
		{"Mode: H, L\n" + parameters("A0 A1 B0 B1 L0 L1", "0, 1") + "Big: " + numbers(0, 32, 1) +
			"\nIF Mode = H THEN (A0 = 1 OR A1 = 1) AND (B0 = 1 OR B1 = 1);" +
			"\nIF Mode = L THEN L0 = 1 OR L1 = 1;", 1, 33, 47},
		{parameters("A B C D", "0, 1"), 3, 8, 32},
		{systems + browsers + other + neverTogether, 2, 6, 14},
		{browsers + other + systems + neverTogether, 2, 6, 14},
		{other + systems + browsers + neverTogether, 2, 6, 14},
		{parameters("A B C", "0, 1"), 2, 4, 12},
		{parameters("A B", "0, 1") + "NOT ([A] = 1 AND [B] = 1);", 2, 3, 3},
	} {
		for _, method := range []tree.Method{tree.Smallest, tree.Early} {
			for seed := range uint64(10) {
				settings := tree.Settings{Method: method, Strength: c.strength, Seed: seed}
				result, tests := generate(t, treetest.Parse(t, c.model), settings)
				if len(tests) != c.tests || result.Coverage.Total.Count != c.targets || !result.Minimal ||
					!strings.Contains(result.Summary(), "100%") {
					t.Errorf("%s, seed %d: %s; want %d tests and %d targets for\n%s", method, seed, result.Summary(),
						c.tests, c.targets, c.model)
				}
			}
		}
	}
}

func TestTooHighAStrengthGivesTheCompleteSuiteAndANote(t *testing.T) {
	var notes []string
	job := workflow.Job{Note: func(note tree.Problem) { notes = append(notes, note.Message) }}
	request := workflow.Request{Settings: tree.Settings{Strength: 3}}
	result, err := job.Generate(t.Context(), treetest.Parse(t, parameters("A B", "1, 2, 3")), request)
	if err != nil || result.Coverage.Tests() != 9 || len(notes) != 1 ||
		!strings.Contains(notes[0], "strength 2 was used") {
		t.Errorf("got %v, with the notes %q", err, notes)
	}
}

func TestTheCompleteSuiteOfASum(t *testing.T) {
	doc := treetest.Parse(t, parameters("a b c", numbers(0, 100, 10))+"[a] + [b] + [c] = 100;")
	if _, tests := generate(t, doc, tree.Settings{Method: tree.Complete}); len(tests) != 66 {
		t.Errorf("got %d tests, want 66", len(tests))
	}
}

func TestAHugeSuiteIsAnnouncedBeforeTheWork(t *testing.T) {
	stop := make(chan struct{})
	announced := false
	job := workflow.Job{Stop: stop}
	job.Note = func(note tree.Problem) {
		if strings.Contains(note.Message, "at least 1,000,000 tests") {
			announced = true
			close(stop)
		}
	}
	job.Progress = func(p workflow.Progress) {
		if p.Stage == "Generating" && !announced {
			t.Fatal("the work began unannounced")
		}
	}
	_, err := job.Generate(t.Context(), treetest.Parse(t, parameters("A B", numbers(1, 1000, 1))), workflow.Request{})
	if !announced {
		t.Errorf("no note, and %v", err)
	}
}

// A generator that lists what a rule forbids would need 4²⁰ entries for this one.
func TestARuleOverManyClassificationsIsNeverExpanded(t *testing.T) {
	names := "p" + strings.ReplaceAll(numbers(1, 20, 1), ", ", " p")
	doc := treetest.Parse(t,
		parameters(names, "0, 1, 2, 3, 4")+"["+strings.ReplaceAll(names, " ", "] = 0 OR [")+"] = 0;")
	result, _ := generate(t, doc, tree.Settings{Effort: tree.Quick})
	if result.Coverage.Total.Count != 190*25 ||
		!result.Coverage.IsComplete() {
		t.Error(result.Summary())
	}
}
