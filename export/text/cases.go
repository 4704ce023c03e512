package text

import (
	"slices"
	"strings"
	"time"

	"espalier/format/junit"
	"espalier/format/sheet"
	"espalier/tree"
	"espalier/tree/runs"
	"espalier/tree/script"
)

// testCase is a test in words, as Gherkin and Markdown tell it.
type testCase struct {
	id, title, description string
	code                   junit.Code
	// invalid says why the test breaks a rule, if it does.
	invalid      string
	requirements []string
	duration     time.Duration

	// stages has the states of a sequence, or else the test itself.
	stages     []stage
	isSequence bool
}

// stage is one line of marks in words. After the first, it has only the choices and the steps that have changed.
type stage struct {
	choices         []choice
	steps, expected []string
	// lasts is the time of a state, if it has one.
	lasts time.Duration
}

// choice is a class of a test. value and description may be empty.
type choice struct {
	classification, class, value, description string
	isBadInput                                bool
}

func (c testCase) hasBadInput() bool {
	return slices.ContainsFunc(c.stages, func(s stage) bool {
		return slices.ContainsFunc(s.choices, func(c choice) bool { return c.isBadInput })
	})
}

// caseWriter puts the tests of a suite into words, as they are to be run now.
type caseWriter struct {
	*runs.Record
	violations map[tree.TestID]string
	script     *script.Script
	versions   *script.Versioner
	titles     *sheet.Titler
}

func newCaseWriter(record *runs.Record, violations map[tree.TestID]string) (*caseWriter, error) {
	texts, err := script.New(record.Document, record.Index)
	if err != nil {
		return nil, err
	}
	versions := script.NewVersioner(record.Document, record.Index)
	return &caseWriter{record, violations, texts, versions, sheet.NewTitler(record.Index, record.Suite)}, nil
}

// heading names the document and the suite.
func (w *caseWriter) heading() string {
	if w.Suite.Name == "" || w.Suite.Name == w.Document.Name() {
		return w.Document.Name()
	}
	return w.Document.Name() + " - " + w.Suite.Name
}

func (w *caseWriter) codeOf(test tree.Test, former []tree.FormerClass) junit.Code {
	return junit.NewCode(w.Suite.Fingerprint, test.ID, w.versions.Digest(test, former))
}

func (w *caseWriter) caseOf(test tree.Test) testCase {
	return testCase{
		id:           w.titles.ID(test),
		title:        w.titles.Title(test),
		description:  test.Description,
		code:         w.codeOf(test, nil),
		invalid:      w.violations[test.ID],
		requirements: w.script.Requirements(test),
		duration:     test.DurationOr(w.Document.Duration),
		stages:       w.stagesOf(test),
		isSequence:   test.IsSequence(),
	}
}

func (w *caseWriter) stagesOf(test tree.Test) []stage {
	if !test.IsSequence() {
		choices := w.choicesOf(test, w.Index.InTreeOrder(test.Classes))
		return []stage{{choices: choices, steps: w.script.StepLines(test), expected: linesOf(w.script.Expected(test))}}
	}
	var stages []stage
	var stepsBefore []string
	for at, state := range w.script.States(test) {
		line := test.Line(at)
		all := w.script.StepLines(line)
		isOld := func(step string) bool { return slices.Contains(stepsBefore, step) }
		steps := append(slices.DeleteFunc(slices.Clone(all), isOld), linesOf(line.Description)...)
		stages = append(stages, stage{w.choicesOf(line, state.Changed), steps, linesOf(state.Expected), state.Time})
		stepsBefore = all
	}
	return stages
}

func (w *caseWriter) choicesOf(test tree.Test, classes []tree.NodeID) []choice {
	var choices []choice
	for _, id := range classes {
		class := w.Index.Node(id)
		c := choice{
			classification: w.Index.Path(w.Index.Parent(id).ID),
			class:          w.Index.NameIn(test, class),
			description:    class.Description,
			isBadInput:     class.Invalid,
		}
		if len(class.Values) > 0 {
			c.value = script.Value(class, test)
		}
		choices = append(choices, c)
	}
	return choices
}

// linesOf leaves out blank lines.
func linesOf(text string) []string {
	var lines []string
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}
