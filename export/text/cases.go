package text

import (
	"cmp"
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

	choices         []choice
	steps, expected []string
}

// choice is a class of a test. value and description may be empty.
type choice struct {
	classification, class, value, description string
	isBadInput                                bool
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
		duration:     cmp.Or(test.Duration, w.Document.Duration),
		choices:      w.choicesOf(test),
		steps:        w.script.StepLines(test),
		expected:     linesOf(w.script.Expected(test)),
	}
}

func (w *caseWriter) choicesOf(test tree.Test) []choice {
	var choices []choice
	for _, id := range w.Index.InTreeOrder(test.Classes) {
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
