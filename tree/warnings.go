package tree

import (
	"errors"
	"slices"
)

// Warning is something that is legal in a document, but probably not meant.
type Warning struct {
	Problem
	// Nodes and Rules are what it is about.
	Nodes []NodeID
	Rules []RuleID
}

func warningAt(node *Node, format string, args ...any) Warning {
	return Warning{Problem: node.Position.Problemf(format, args...), Nodes: []NodeID{node.ID}}
}

// Warnings lists all that can be seen without a search. Both programs show this list.
func (d *Document) Warnings() []Warning {
	var warnings []Warning
	for node := range d.Root.All() {
		if node.Kind == Classification && len(node.Children) == 0 {
			warnings = append(warnings, warningAt(node, "%q has no classes, so it is ignored", node.Name))
		}
	}
	for _, r := range d.Rules {
		for _, problem := range r.warnings() {
			warnings = append(warnings, Warning{Problem: problem, Rules: []RuleID{r.ID}})
		}
	}
	for i, e := range d.Expectations {
		for _, note := range e.When.Notes {
			problem := note.Position.Problemf("in the condition of expected result %d, %s", i+1, note.Message)
			warnings = append(warnings, Warning{Problem: problem})
		}
	}
	warnings = append(warnings, logWarnings(d.Root)...)
	return slices.Concat(warnings, evenUsages(d.Root), evenFigure(d.Root, Error), evenFigure(d.Root, Cost))
}

func (r Rule) warnings() []Problem {
	if r.Enabled {
		return r.Notes
	}
	if problem, hasError := errors.AsType[Problem](r.Err); hasError {
		return []Problem{problem.Position.Problemf("in a rule that is turned off: %s", problem.Message)}
	}
	return nil
}
