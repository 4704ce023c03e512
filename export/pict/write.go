// Package pict writes a document as a model for Microsoft's PICT.
package pict

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"espalier/format/builder"
	syntax "espalier/format/pict"
	"espalier/tree"
	"espalier/tree/rule"
)

// Extension ends the name of an exported model.
const Extension = syntax.Extension

type writer struct {
	doc        *tree.Document
	index      *tree.Index
	weights    *tree.Weights
	parameters []*parameter
	byID       map[tree.NodeID]*parameter
	outputs    map[tree.NodeID]taken
	// conditions has all that a valid test meets, except for the limit on bad inputs.
	conditions []rule.Expr

	text strings.Builder
	builder.Notes
}

// Write writes a model that allows exactly the tests that the document does.
// The notes say what is renamed or left out.
func Write(out io.Writer, doc *tree.Document) ([]tree.Problem, error) {
	rules, err := doc.EnabledRules()
	if err != nil {
		return nil, err
	}
	w := &writer{doc: doc, index: tree.NewIndex(doc.Root), byID: map[tree.NodeID]*parameter{}}
	if err := w.index.CheckOutputs(); err != nil {
		return nil, err
	}
	w.weights = tree.NewWeights(w.index)
	for _, classification := range w.index.Classifications() {
		p := w.newParameter(classification)
		w.parameters = append(w.parameters, p)
		w.byID[p.id] = p
	}
	if len(w.parameters) == 0 {
		return nil, doc.Root.Position.Problemf(
			"the tree has no classes, and a PICT model needs some; add a classification with classes")
	}
	for _, r := range rules {
		w.conditions = append(w.conditions, r.Expr)
	}
	refinements := w.refinements()
	w.conditions = append(w.conditions, refinements...)
	limit := w.limitBadInputs()
	subModels := w.subModels()
	w.nameParameters()
	if err := w.convertOutputs(); err != nil {
		return nil, err
	}
	results := w.resultParameters(len(subModels) > 0)
	results = append(results, w.outputParameters(results, len(subModels) > 0)...)

	w.writeDeclarations(results, subModels)
	implied := []tree.Rule{
		{
			Name:    fmt.Sprintf("A refinement is %s unless its class is chosen", notApplicable),
			Enabled: true,
			Expr:    rule.Logic{Terms: refinements},
		},
		{Name: "A test has at most one bad input", Enabled: true, Expr: limit},
	}
	for _, r := range append(implied, doc.FlatRules()...) {
		if r.LooksBack {
			w.comment("Only in sequences: " + r.Label())
			w.NoteOnce(r.Position, "a PICT model has no sequences, so the rules with PREVIOUS are only comments")
			continue
		}
		if err := w.writeRule(r); err != nil {
			return nil, err
		}
	}
	w.writeResults(results)
	w.noteLeftOut()
	_, err = io.WriteString(out, w.text.String())
	return w.Noted, err
}

// noteModel notes something that holds for the model as a whole.
func (w *writer) noteModel(message string) { w.NoteOnce(tree.Position{}, "%s", message) }

func (w *writer) line(text string) { w.text.WriteString(text + "\n") }

// comment writes texts as comment lines. Those that are comments already keep their one #.
func (w *writer) comment(texts ...string) {
	for _, text := range texts {
		for line := range strings.Lines(text) {
			w.line(strings.TrimSpace("# " + strings.TrimSpace(builder.Printable(strings.TrimPrefix(line, "#")))))
		}
	}
}

func (w *writer) writeDeclarations(results []result, subModels []tree.StrengthGroup) {
	w.comment(w.doc.Name(), w.doc.Root.Description, w.doc.Root.Comments[""].Above)
	w.line("")
	for _, p := range w.parameters {
		w.comment(w.index.Node(p.id).Comments[""].Above, w.index.Node(p.id).Description)
		w.line(p.declaration())
	}
	for _, r := range results {
		w.line(r.declaration())
	}
	for _, group := range subModels {
		names := make([]string, len(group.Classifications))
		for i, id := range group.Classifications {
			names[i] = w.byID[id].name
		}
		w.line(fmt.Sprintf("\n{ %s } @ %d", strings.Join(names, ", "), group.Strength))
	}
}

func (w *writer) convert(e rule.Expr) (sides, error) {
	c := converter{parameters: w.byID, outputs: w.outputs}
	converted := c.convert(e)
	if c.calculated > maxCalculated {
		return converted, errTooLarge
	}
	return converted, nil
}

func (w *writer) writeRule(r tree.Rule) error {
	if !r.Enabled {
		w.line("")
		w.comment(r.Comments[""].Above, "Turned off: "+r.Label())
		w.noteModel("rules that are turned off are written as comments")
		return nil
	}
	converted, err := w.convert(r.Expr)
	if err == nil && converted.holds.writtenSize(0) > maxComparisons {
		err = errTooLarge
	}
	switch {
	case err != nil:
		return r.Position.Problemf("the rule %s cannot be exported: %v", r.Label(), err)
	case converted.holds == never:
		return r.Position.Problemf("no test meets the rule %s; fix it or turn it off", r.Label())
	case converted.holds == always && r.Text != "":
		w.line("")
		w.comment(r.Comments[""].Above, "Every test meets this rule: "+r.Label())
	case converted.holds != always:
		lines := converted.holds.constraints(nil, nil)
		w.line("")
		w.comment(r.Comments[""].Above, r.Name)
		if len(lines) > 1 {
			w.comment(r.Text)
		}
		w.line(strings.Join(lines, "\n"))
	}
	return nil
}

func (w *writer) noteLeftOut() {
	var parts []string
	add := func(what string, has bool) {
		if has && !slices.Contains(parts, what) {
			parts = append(parts, what)
		}
	}
	for node := range w.doc.Root.All() {
		add("compositions", node.Kind == tree.Composition && node != w.doc.Root)
		add("classifications without classes", node.Kind == tree.Classification && len(node.Children) == 0)
		add("descriptions of classes", node.Kind == tree.Class && node.Description != "")
		add("error and cost weights", node.Error.Set || node.Cost.Set)
		add("the numbers given to classes", node.Number != "")
		add("set-up times", node.Setup > 0)
		add("starts and transitions", !node.Changes.IsFree())
		add("concrete values", len(node.Values) > 0)
		add("requirement tags", len(node.Requirements) > 0)
	}
	add("requirement tags", slices.ContainsFunc(w.doc.Rules, func(r tree.Rule) bool { return len(r.Requirements) > 0 }))
	add("the step template", w.doc.Steps.Text != "")
	add("the duration of tests", w.doc.Duration > 0)
	add("suites", len(w.doc.Suites) > 0)
	if len(parts) > 0 {
		w.noteModel("a PICT model has no place for " + english.OxfordWordSeries(parts, "or"))
	}
}
