package format

import (
	"fmt"
	"path/filepath"
	"strings"

	"espalier/internal/wording"
	"espalier/tree"
)

// contents counts what a document holds.
type contents struct {
	classifications, classes, rules, ruleErrors, groups, expectations int
	suites, tests, states                                             int
}

func contentsOf(doc *tree.Document) contents {
	if doc == nil {
		return contents{}
	}
	c := contents{
		rules:        len(doc.Rules),
		groups:       len(doc.Groups),
		expectations: len(doc.Expectations),
		suites:       len(doc.Suites),
	}
	for node := range doc.Root.All() {
		if node.Kind == tree.Classification {
			c.classifications++
			c.classes += len(node.Children)
		}
	}
	for _, r := range doc.Rules {
		if r.Enabled && r.Err != nil {
			c.ruleErrors++
		}
	}
	for _, suite := range doc.Suites {
		c.tests += len(suite.Tests)
		for i := range suite.Tests {
			c.states += len(suite.Tests[i].States)
		}
	}
	return c
}

// account says what an import has read. That leaves out the model, if it was read against one.
func account(path string, file File, model *tree.Document) string {
	now := contentsOf(file.Document)
	before := contentsOf(model)
	var parts []string
	add := func(n int, noun string) {
		if n > 0 {
			parts = append(parts, wording.Count(n, noun))
		}
	}
	add(now.classifications-before.classifications, "classification")
	add(now.classes-before.classes, "class")
	add(now.rules-before.rules, "rule")
	add(now.groups-before.groups, "strength group")
	add(now.expectations-before.expectations, "expected result")
	add(now.suites-before.suites, "suite")
	add(now.tests-before.tests, "test")
	add(now.states-before.states, "state")
	if len(parts) == 0 {
		parts = []string{"no classifications"}
	}
	ending := "nothing left out"
	notes := len(file.Notes)
	if model == nil {
		notes += len(file.Document.Warnings())
	}
	if now.ruleErrors > 0 {
		ending = wording.Count(now.ruleErrors, "rule") + " to fix"
	} else if notes > 0 {
		ending = "see " + wording.Count(notes, "note")
	}
	read := strings.Join(parts, ", ")
	return fmt.Sprintf("Imported %s (%s): %s · %s", filepath.Base(path), file.Kind, read, ending)
}
