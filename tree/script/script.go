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
	tags              *tagTable
	// isKeyed leaves out the names of outputs, which may change without changing what is expected.
	isKeyed bool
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
	}
	s.tags = newTagTable(doc, index)
	return s, errors.Join(append(errs, index.CheckOutputs())...)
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

func isDescribed(class *tree.Node) bool { return class.Description != "" || len(class.Values) > 0 }

// HasSteps reports whether any test may have steps. A sequence always has.
func (s *Script) HasSteps() bool { return s.steps != nil || len(s.described) > 0 }

// HasExpectations reports whether rules or outputs may give a test an expected result.
func (s *Script) HasExpectations() bool {
	return len(s.results)+len(s.fallback)+len(s.index.Outputs()) > 0
}

// Value returns the concrete value that a test uses for a class, or else the class's name.
// It goes by the test's ID, so that no reordering or update changes it.
func Value(class *tree.Node, test tree.Test) string {
	if len(class.Values) == 0 {
		return class.Name
	}
	return class.Values[max(int(cmp.Or(test.Was, test.ID))-1, 0)%len(class.Values)]
}

func (s *Script) chosen(test tree.Test, classification tree.NodeID) *tree.Node {
	node := s.index.Node(classification)
	if node.IsOutput {
		test = s.choices.WithOutputs(test)
	}
	for _, class := range node.Children {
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
	if class := s.chosen(test, placeholder.classification); class != nil {
		return s.show(class, placeholder.aspect, test)
	}
	return s.formerName(placeholder)
}

func (s *Script) show(class *tree.Node, shown aspect, test tree.Test) string {
	switch {
	case shown == description:
		return class.Description
	case shown == name || len(class.Values) == 0:
		return s.nameOf(test, class)
	default:
		return Value(class, test)
	}
}

// Steps returns a test's numbered instructions, one on each line. Without a template, it lists
// the values and descriptions of the test's classes. A sequence has a line for each state.
func (s *Script) Steps(test tree.Test) string {
	if test.IsSequence() {
		return s.stepsOfStates(test)
	}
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
			lines = append(lines, s.describe(classification.Name, class, test))
		}
	}
	return strings.Join(lines, "\n")
}

func (s *Script) describe(label string, class *tree.Node, test tree.Test) string {
	line := label + ": " + s.show(class, value, test)
	if class.Description != "" {
		line += " (" + class.Description + ")"
	}
	return line
}

// Expected returns the result that was typed for a test, or else [Script.Derived].
func (s *Script) Expected(test tree.Test) string {
	if test.Expected != "" {
		return test.Expected
	}
	return s.Derived(test)
}

// Derived returns the results of all conditions that a test meets, or the fallback if it surely meets none.
// The outputs that those do not show follow. A sequence has the expected results of its states, by their numbers.
func (s *Script) Derived(test tree.Test) string {
	if test.IsSequence() {
		return s.expectedOfStates(test)
	}
	truths := s.choices.Meets(test, s.conditions)
	for i, truth := range truths {
		if truth == rule.Undecided && len(s.former) > 0 { // no condition can name a class that is gone
			truths[i] = rule.False
		}
	}
	var results template
	for i, truth := range truths {
		if truth == rule.True {
			results = append(results, s.results[i]...)
		}
	}
	if !slices.ContainsFunc(truths, func(truth rule.Truth) bool { return truth != rule.False }) {
		results = slices.Concat(s.fallback...)
	}
	return strings.Join(append(s.lines(results, test), s.otherOutputs(results, test)...), "\n")
}

func (s *Script) otherOutputs(shown template, test tree.Test) []string {
	var lines []string
	for _, id := range s.index.InTreeOrder(s.choices.Outputs(test)) {
		class, output := s.index.Node(id), s.index.Parent(id)
		if slices.ContainsFunc(slices.Concat(shown...), func(p part) bool { return p.classification == output.ID }) {
			continue
		}
		line := s.show(class, value, test)
		if !s.isKeyed {
			line = s.index.Path(output.ID) + ": " + line
		}
		lines = append(lines, line)
	}
	return lines
}
