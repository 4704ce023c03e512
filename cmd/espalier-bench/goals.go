package main

import (
	"fmt"
	"strconv"
	"strings"

	"espalier/analysis"
	"espalier/format"
	"espalier/tree"
	"espalier/workflow"
)

// goalCase is a cover expression on a tree of 100 classifications, C0 to C99, of three classes each.
type goalCase struct {
	name, cover string
	// more continues the document after the last classification.
	more string
}

// span lists a pattern for each number from first up to end.
func span(pattern string, first, end int) string {
	var items []string
	for i := first; i < end; i++ {
		items = append(items, fmt.Sprintf(pattern, i))
	}
	return strings.Join(items, ", ")
}

func goalCases() []goalCase {
	names := func(first, end int) string { return span("C%d", first, end) }
	count := "COUNT(" + span("C%d = v2", 0, 50) + ")"
	outputs := `  - classification: Alarm
    output: true
    classes:
      - {class: rare, when: C0 = v0 AND C1 = v1 AND C2 = v2 AND C3 = v0 AND C4 = v1 AND C5 = v2}
      - {class: flood, when: '` + count + ` >= 30'}
      - quiet
  - {classification: Lamp, output: true, classes: [{class: lit, when: Alarm <> quiet}, dark]}
`
	overlapping := fmt.Sprintf(
		"pairwise(*) + threewise(%s) + pairwise(%s) * C30 + C5 * C6 * C20 + pairwise(%s) * (C7 + C60)",
		names(0, 12), names(10, 30), names(25, 75))
	return []goalCase{
		{name: "strength 2"},
		{name: "pairwise of all", cover: "pairwise(" + names(0, 100) + ")"},
		{name: "pairwise of 99", cover: "pairwise(" + names(1, 100) + ")"},
		{name: "pairwise of 99, times one", cover: "pairwise(" + names(1, 100) + ") * C0"},
		{name: "five overlapping terms", cover: overlapping},
		{name: "strength 2, two outputs", more: outputs},
		{name: "strength 2, at most 5 of 50", more: "rules: ['" + count + " <= 5']"},
		{name: "strength 2, exactly 25 of 50", more: "rules: ['" + count + " = 25']"},
		{name: "strength 2, a sum of counts", more: fmt.Sprintf("rules: ['COUNT(%s) + 2 * COUNT(%s) <= 6']",
			span("C%d = v2", 0, 25), span("C%d = v2", 25, 50))},
	}
}

func (c goalCase) document() (*tree.Document, error) {
	var text strings.Builder
	text.WriteString("espalier: 2\ntree:\n")
	for i := range 100 {
		fmt.Fprintf(&text, "  - {classification: C%d, classes: [{class: v0, usage: 0.%d}, v1, v2]}\n", i, 2+i%7)
	}
	file, err := format.Read(c.name, []byte(text.String()+c.more), format.Options{})
	return file.Document, err
}

// goals shows what cover expressions, outputs and counts cost.
func (b *bench) goals() error {
	printHeader("Goals, outputs and counts on 3^100: tests, and processor seconds",
		"Goal", "Targets", "Lower bound", "Smallest", "Early")
	for _, c := range goalCases() {
		if !b.only.MatchString(c.name) {
			continue
		}
		if err := b.measureGoal(c); err != nil {
			return err
		}
	}
	return nil
}

func (b *bench) measureGoal(c goalCase) error {
	doc, err := c.document()
	if err != nil {
		return err
	}
	facts, err := workflow.Job{}.Check(b.ctx, doc, analysis.Terms{Cover: c.cover})
	if err != nil {
		return err
	}
	cells := []string{c.name, strconv.Itoa(facts.Empty.Total.Count), strconv.Itoa(facts.LowerBound)}
	for _, method := range []tree.Method{tree.Smallest, tree.Early} {
		suite, err := b.generate(doc, tree.Settings{Method: method, Cover: c.cover})
		if err != nil {
			return err
		}
		cells = append(cells, fmt.Sprintf("%d in %.1f", suite.Coverage.Tests(), suite.took.cpu.Seconds()))
	}
	printRow(cells...)
	return nil
}
