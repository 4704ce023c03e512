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
	"espalier/tree/script"
)

// WriteMarkdown writes a suite for a wiki or a repository, with a section for each test.
func WriteMarkdown(w io.Writer, record *runs.Record, violations map[tree.TestID]string) error {
	cases, err := newCaseWriter(record, violations)
	if err != nil {
		return err
	}
	page := markdown{bufio.NewWriter(w)}
	page.printf("# %s\n", escape(cases.heading()))
	page.paragraphs(record.Document.Root.Description)
	page.printf("\n%s · %s\n", wording.Count(len(record.Tests), "test"), escape(record.Round.Label()))
	for i, test := range record.Suite.Tests {
		page.section(cases.caseOf(test), &record.Tests[i])
	}
	return page.Flush()
}

type markdown struct{ *bufio.Writer }

func (m markdown) printf(format string, args ...any) {
	_, _ = fmt.Fprintf(m, format, args...) // Flush reports the first error
}

func (m markdown) paragraphs(text string) {
	for _, line := range linesOf(text) {
		m.printf("\n%s\n", escape(line))
	}
}

func (m markdown) fact(label, text string) {
	if text != "" {
		m.printf("\n**%s:** %s\n", label, escape(text))
	}
}

func (m markdown) section(c testCase, standing *runs.Test) {
	m.printf("\n## %s\n", escape(c.title))
	m.paragraphs(c.description)
	m.fact("Invalid, because", c.invalid)
	for at, s := range c.stages {
		if c.isSequence {
			m.printf("\n### State %d\n", at+1)
		}
		m.stage(s)
	}
	if c.isSequence {
		m.printf("\n---\n") // what follows is about all states
	}
	m.fact("Requirements", strings.Join(c.requirements, ", "))
	m.fact("Duration", tree.FormatDuration(c.duration))
	if standing.Result.Status != tree.NotRun {
		m.fact("Result", runs.Describe(standing.Shown))
		m.fact("Comment", standing.Result.Comment)
	}
}

func (m markdown) stage(s stage) {
	if len(s.choices) == 0 && len(s.steps) == 0 {
		m.paragraphs(script.NoChange + ".")
	}
	m.choices(s.choices)
	m.list("Steps", s.steps, func(i int) string { return fmt.Sprintf("%d.", i+1) })
	m.fact("Time", tree.FormatDuration(s.lasts))
	m.list("Expected result", s.expected, func(int) string { return "-" })
}

func (m markdown) list(label string, items []string, marker func(place int) string) {
	if len(items) > 0 {
		m.printf("\n**%s**\n\n", label)
	}
	for i, item := range items {
		m.printf("%s %s\n", marker(i), escape(item))
	}
}

// choices writes a table, without the columns that would be empty.
func (m markdown) choices(choices []choice) {
	type column struct {
		header string
		cell   func(choice) string
	}
	columns := slices.DeleteFunc([]column{
		{"Classification", func(c choice) string { return c.classification }},
		{"Class", choice.markedClass},
		{"Value", func(c choice) string { return c.value }},
		{"Description", func(c choice) string { return c.description }},
	}, func(col column) bool {
		return !slices.ContainsFunc(choices, func(c choice) bool { return col.cell(c) != "" })
	})
	if len(columns) == 0 {
		return
	}
	row := func(cell func(column) string) {
		for _, col := range columns {
			m.printf("| %s ", cell(col))
		}
		m.printf("|\n")
	}
	m.printf("\n")
	row(func(col column) string { return col.header })
	row(func(column) string { return "---" })
	for _, c := range choices {
		row(func(col column) string { return escape(col.cell(c)) })
	}
}

func (c choice) markedClass() string {
	if c.isBadInput {
		return c.class + " (bad input)"
	}
	return c.class
}

var (
	// addressLike matches a run of the characters of addresses, and linkSigns what makes renderers link one.
	addressLike = lazyregexp.New(`[\w.+:/@?=&%#~-]*[\w/@]`)
	linkSigns   = lazyregexp.New(`(?i)@|://|www\.`)
	// blockStart matches what starts a list or a rule, at the start of a line.
	blockStart = lazyregexp.New(`^(\d+)([.)](?: |$))|^([-+=](?:[^\pL\pN]|$))`)
	// A backtick is an entity, as a renderer may count an escaped one to the code span beside it.
	signEscaper = strings.NewReplacer("`", "&#96;", `\`, `\\`, "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`,
		"<", "&lt;", ">", "&gt;", "&", "&amp;", "|", `\|`, "~", `\~`, "#", `\#`, "$", `\$`, "{", `\{`)
)

// escape makes users' text one line that shows as it is. No escape keeps every renderer from making a link
// or a mention of an address, so addresses become code.
func escape(text string) string {
	text = wording.WithoutControls(text)
	var escaped strings.Builder
	done := 0
	if linkSigns.MatchString(text) {
		for _, at := range addressLike.FindAllStringIndex(text, -1) {
			if word := text[at[0]:at[1]]; linkSigns.MatchString(word) {
				escaped.WriteString(signEscaper.Replace(text[done:at[0]]) + "`" + word + "`")
				done = at[1]
			}
		}
	}
	escaped.WriteString(signEscaper.Replace(text[done:]))
	return blockStart.ReplaceAllString(escaped.String(), `$1\$2$3`)
}
