// Package script turns a test into what a tester reads: steps, an expected result and requirements.
package script

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"espalier/tree"
	"espalier/tree/rule"
)

// Script writes the texts for the tests of one document. It belongs to one goroutine.
type Script struct {
	index   *tree.Index
	choices *tree.Choices
	// steps is nil where the document has no template. described then has the classifications
	// with a class that has a description or values.
	steps     template
	described []*tree.Node
	// conditions and results go together; fallback is for tests that meet no condition.
	conditions        []rule.Expr
	results, fallback []template
	hasRequirements   bool
	// nameOf is what a placeholder shows as the name of a class.
	nameOf func(test tree.Test, class *tree.Node) string
	// former has the classes that are gone from the tree, for a test that ran with them.
	former []tree.FormerClass
}

// New fails if the step template or an expected result has an error.
func New(doc *tree.Document, index *tree.Index) (*Script, error) {
	s := &Script{index: index, choices: tree.NewChoices(index)}
	s.nameOf = index.NameIn
	var errs []error
	read := func(text string, at tree.Position, what string) template {
		t, err := parse(text, index)
		if err != nil {
			errs = append(errs, at.Problemf("in %s, %v", what, err))
		}
		return t
	}
	if strings.TrimSpace(doc.Steps.Text) != "" {
		s.steps = read(doc.Steps.Text, doc.Steps.Position, "the step template")
	}
	for i, e := range doc.Expectations {
		what := fmt.Sprintf("expected result %d", i+1)
		result := read(e.Result, e.When.Position, what)
		if problem, ok := errors.AsType[tree.Problem](e.When.Err); ok {
			errs = append(errs, problem.Position.Problemf("in the condition of %s, %s", what, problem.Message))
		} else if e.IsFallback() {
			s.fallback = append(s.fallback, result)
		} else {
			s.conditions = append(s.conditions, e.When.Expr)
			s.results = append(s.results, result)
		}
	}
	for _, classification := range index.Classifications() {
		if slices.ContainsFunc(classification.Children, isDescribed) {
			s.described = append(s.described, classification)
		}
		s.hasRequirements = s.hasRequirements || slices.ContainsFunc(classification.Children, isTagged)
	}
	return s, errors.Join(errs...)
}

// With returns the script for a test that ran with some classes which are gone from the tree.
// Only their names are known.
func (s *Script) With(former []tree.FormerClass) *Script {
	if len(former) == 0 {
		return s
	}
	with := *s
	with.former = former
	return &with
}

func (s *Script) formerName(placeholder part) string {
	for _, class := range s.former {
		if class.Classification == s.index.Key(placeholder.classification) && placeholder.aspect != description {
			return class.Class
		}
	}
	return ""
}

func isTagged(class *tree.Node) bool { return len(class.Requirements) > 0 }

func isDescribed(class *tree.Node) bool { return class.Description != "" || len(class.Values) > 0 }

// HasSteps reports whether any test may have steps.
func (s *Script) HasSteps() bool { return s.steps != nil || len(s.described) > 0 }

// HasExpectations reports whether rules may give a test an expected result.
func (s *Script) HasExpectations() bool { return len(s.results)+len(s.fallback) > 0 }

// HasRequirements reports whether any class has a requirement tag.
func (s *Script) HasRequirements() bool { return s.hasRequirements }

// Value returns the concrete value that a test uses for a class, or else the class's name.
// It goes by the test's ID, so that no reordering or update changes it.
func Value(class *tree.Node, test tree.Test) string {
	if len(class.Values) == 0 {
		return class.Name
	}
	return class.Values[max(int(cmp.Or(test.Was, test.ID))-1, 0)%len(class.Values)]
}

func (s *Script) chosen(test tree.Test, classification tree.NodeID) *tree.Node {
	for _, class := range s.index.Node(classification).Children {
		if test.Has(class.ID) {
			return class
		}
	}
	return nil
}

// lines fills in a template. It leaves out a line whose placeholders all have nothing to show.
func (s *Script) lines(t template, test tree.Test) []string {
	var lines []string
	for _, parts := range t {
		var line strings.Builder
		placeholders, filled := 0, 0
		for _, p := range parts {
			line.WriteString(p.text)
			if p.classification != 0 {
				text := s.fill(p, test)
				line.WriteString(text)
				placeholders++
				filled += len(text)
			}
		}
		if placeholders == 0 || filled > 0 {
			lines = append(lines, line.String())
		}
	}
	return lines
}

func (s *Script) fill(placeholder part, test tree.Test) string {
	switch class := s.chosen(test, placeholder.classification); {
	case class == nil:
		return s.formerName(placeholder)
	case placeholder.aspect == description:
		return class.Description
	case placeholder.aspect == name || len(class.Values) == 0:
		return s.nameOf(test, class)
	default:
		return Value(class, test)
	}
}

// Steps returns a test's numbered instructions, one on each line. Without a template, it lists
// the values and descriptions of the test's classes.
func (s *Script) Steps(test tree.Test) string {
	if s.steps == nil {
		return s.descriptions(test)
	}
	lines := slices.DeleteFunc(s.lines(s.steps, test), isBlank)
	if len(s.steps) > 1 {
		for i, line := range lines {
			lines[i] = fmt.Sprintf("%d. %s", i+1, line)
		}
	}
	return strings.Join(lines, "\n")
}

func isBlank(line string) bool { return strings.TrimSpace(line) == "" }

func (s *Script) descriptions(test tree.Test) string {
	var lines []string
	for _, classification := range s.described {
		if class := s.chosen(test, classification.ID); class != nil && isDescribed(class) {
			line := classification.Name + ": " + s.fill(part{classification: classification.ID}, test)
			if class.Description != "" {
				line += " (" + class.Description + ")"
			}
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, "\n")
}

// Expected returns the result that was typed for a test, or else [Script.Derived].
func (s *Script) Expected(test tree.Test) string {
	if test.Expected != "" {
		return test.Expected
	}
	return s.Derived(test)
}

// Derived returns the results of all conditions that a test meets, or the fallback if it surely meets none.
func (s *Script) Derived(test tree.Test) string {
	truths := s.choices.Meets(test, s.conditions)
	for i, truth := range truths {
		if truth == rule.Undecided && len(s.former) > 0 { // no condition can name a class that is gone
			truths[i] = rule.False
		}
	}
	var lines []string
	for i, truth := range truths {
		if truth == rule.True {
			lines = append(lines, s.lines(s.results[i], test)...)
		}
	}
	if !slices.ContainsFunc(truths, func(truth rule.Truth) bool { return truth != rule.False }) {
		for _, result := range s.fallback {
			lines = append(lines, s.lines(result, test)...)
		}
	}
	return strings.Join(lines, "\n")
}

// Requirements lists the tags that a test counts for, in order: those of its classes.
// Bad input masks the rest of a test, so such a test counts only for the tags of that input.
func (s *Script) Requirements(test tree.Test) []string {
	if !s.hasRequirements {
		return nil
	}
	var tags []string
	isBadInput := func(class tree.NodeID) bool { return s.index.BadInputClass(class) != nil }
	isMasked := slices.ContainsFunc(test.Classes, isBadInput)
	for _, class := range test.Classes {
		if !isMasked || isBadInput(class) {
			tags = append(tags, s.index.Node(class).Requirements...)
		}
	}
	slices.SortFunc(tags, CompareTags)
	return slices.Compact(tags)
}

// CompareTags orders tags by their text, but by the value of a final number: R2 comes before R10.
func CompareTags(a, b string) int {
	const digits = "0123456789"
	stems := strings.Compare(strings.TrimRight(a, digits), strings.TrimRight(b, digits))
	return cmp.Or(stems, len(a)-len(b), strings.Compare(a, b))
}
