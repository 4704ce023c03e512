package text

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"

	"espalier/internal/lazyregexp"
	"espalier/internal/wording"
	"espalier/tree"
	"espalier/tree/runs"
)

// WriteGherkin writes a suite as a feature, with a scenario for each test.
//
// Gherkin has no escapes, and gives a meaning only to the start of a line. So users' text is safe if it stays on
// one line, and follows a keyword or the sign of a comment.
func WriteGherkin(w io.Writer, record *runs.Record, violations map[tree.TestID]string) error {
	cases, err := newCaseWriter(record, violations)
	if err != nil {
		return err
	}
	f := feature{bufio.NewWriter(w)}
	f.line("", "# Exported by Espalier. The code in brackets tells it which version of a test was run.", "")
	f.line("", "Feature:", cases.heading())
	f.comment("  ", record.Document.Root.Description)
	for _, test := range record.Suite.Tests {
		f.scenario(cases.caseOf(test))
	}
	return f.Flush()
}

type feature struct{ *bufio.Writer }

const (
	scenarioIndent = "  "
	stepIndent     = "    "
)

func (f feature) line(indent, keyword, text string) {
	_, _ = f.WriteString(indent + strings.TrimSpace(keyword+" "+wording.WithoutControls(text)) + "\n") // see Flush
}

// languageHeader matches the one comment that has a meaning. Some parsers refuse it anywhere but at the top.
var languageHeader = lazyregexp.New(`(?i)^language\s*:`)

func (f feature) comment(indent, text string) {
	for _, line := range linesOf(text) {
		if languageHeader.MatchString(wording.WithoutControls(line)) {
			line = "- " + line
		}
		f.line(indent, "#", line)
	}
}

func (f feature) scenario(c testCase) {
	f.line("", "", "")
	f.line(scenarioIndent, "", strings.Join(tagsOf(c), " "))
	f.line(scenarioIndent, "Scenario:", fmt.Sprintf("%s [%s]", c.title, c.code))
	f.comment(stepIndent, c.description)
	if c.invalid != "" {
		f.comment(stepIndent, "Invalid, because "+c.invalid)
	}
	if slices.ContainsFunc(c.requirements, notInTags.MatchString) {
		f.comment(stepIndent, "Requirements: "+strings.Join(c.requirements, ", "))
	}
	for at, s := range c.stages {
		if c.isSequence {
			f.comment(stepIndent, fmt.Sprintf("State %d", at+1))
		}
		when := &clause{keyword: "When"}
		if at == 0 {
			f.choices(&clause{keyword: "Given"}, s.choices, "is")
			f.act(when, s, "the test is run")
		} else {
			f.choices(when, s.choices, "changes to")
			f.act(when, s, "nothing changes")
		}
	}
}

// clause is a run of steps of which the first has the keyword, and the others "And".
type clause struct {
	keyword   string
	isStarted bool
}

func (f feature) step(c *clause, text string) {
	if wording.WithoutControls(text) == "" {
		return
	}
	f.line(stepIndent, c.keyword, text)
	*c = clause{"And", true}
}

func (f feature) choices(in *clause, choices []choice, verb string) {
	for _, c := range choices {
		f.comment(stepIndent, c.description)
		f.step(in, c.classification+" "+verb+` "`+c.class+`"`)
		if c.value != "" {
			f.step(in, c.classification+` has the value "`+c.value+`"`)
		}
	}
}

// act writes the step idle if there is no other, as the automation needs a step in which to act.
func (f feature) act(when *clause, s stage, idle string) {
	for _, text := range s.steps {
		f.step(when, text)
	}
	if !when.isStarted {
		f.step(when, idle)
	}
	if s.lasts > 0 {
		f.step(when, `the state lasts "`+tree.FormatDuration(s.lasts)+`"`)
	}
	then := &clause{keyword: "Then"}
	for _, text := range s.expected {
		f.step(then, text)
	}
}

// notInTags matches what would end a tag, or could not be written in an expression that selects by tags.
var notInTags = lazyregexp.New(`[^\pL\pM\pN_.:/-]+`)

func tagsOf(c testCase) []string {
	tags := append([]string{c.id}, c.requirements...)
	if c.hasBadInput() {
		tags = append(tags, "bad-input")
	}
	if c.invalid != "" {
		tags = append(tags, "invalid")
	}
	for i, tag := range tags {
		tags[i] = "@" + notInTags.ReplaceAllString(tag, "_")
	}
	return tags
}
