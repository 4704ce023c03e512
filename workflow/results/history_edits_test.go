package results_test

import (
	"fmt"
	"maps"
	"slices"

	"pgregory.net/rapid"

	"espalier/analysis"
	"espalier/tree"
	"espalier/tree/edit"
)

// draft is a document with its spec, while they are being edited.
type draft struct {
	*world
	t     *rapid.T
	state edit.State
}

func (d *draft) apply(e edit.Edit) {
	d.t.Logf("edit: %s", e.Label)
	d.state = must(e.Apply(d.state))
}

// edited makes a change, unless the tree then has no valid test.
func (w *world) edited(t *rapid.T, change func(*draft)) {
	before := w.spec
	w.spec = before.clone()
	d := &draft{w, t, edit.NewState(w.doc)}
	change(d)
	if w.job.CheckRules(w.ctx, d.state.Doc) != nil {
		w.spec = before
		return
	}
	if _, err := w.job.Check(w.ctx, d.state.Doc, analysis.Terms{}); err != nil {
		w.spec = before
		return
	}
	w.doc = d.state.Doc
	w.edits++
	for name, c := range w.classes {
		w.everNamed[name] = class{identity: c.identity, classification: c.classification, isBadInput: c.isBadInput}
	}
}

var changes = []func(*draft){
	(*draft).addClass, (*draft).addClassification, (*draft).deleteClass, (*draft).deleteClassification,
	(*draft).renameClass, (*draft).renameClass, (*draft).renameClassification,
	(*draft).changeExpected, (*draft).changeValues, (*draft).changeSteps, (*draft).addRule,
}

func (w *world) editTree(t *rapid.T) { w.edited(t, changes[placeIn(t, changes, "change")]) }

func (d *draft) plant() {
	for range rapid.IntRange(2, 3).Draw(d.t, "classifications") {
		d.addClassificationTo(d.state.Doc.Root)
	}
	extras := []func(*draft){
		(*draft).addClassification, (*draft).changeExpected, (*draft).changeValues, (*draft).changeSteps,
	}
	for _, extra := range extras {
		if rapid.Bool().Draw(d.t, "extra") {
			extra(d)
		}
	}
}

func (d *draft) anyClassification() *tree.Node {
	all := d.state.Index.Classifications()
	return all[placeIn(d.t, all, "classification")]
}

func (d *draft) anyClass() *tree.Node {
	classes := d.anyClassification().Children
	return classes[placeIn(d.t, classes, "class")]
}

func (d *draft) newClass(classification string, mayBeBad bool) *tree.Node {
	node := &tree.Node{Kind: tree.Class, Name: d.fresh("class"), Invalid: mayBeBad && oneIn(d.t, 4, "bad input")}
	if oneIn(d.t, 3, "tagged") {
		node.Requirements = []string{d.fresh("REQ")}
	}
	d.classes[node.Name] = class{identity: node.Name, classification: classification, isBadInput: node.Invalid}
	return node
}

func (d *draft) addClass() {
	parent := d.anyClassification()
	added := d.newClass(d.classes[parent.Children[0].Name].classification, true)
	d.apply(edit.Insert("add class", edit.Inside(parent), added))
}

func (d *draft) addClassification() {
	parent := d.state.Doc.Root
	if refined := d.anyClass(); !refined.Invalid && rapid.Bool().Draw(d.t, "refinement") {
		parent = refined
	}
	d.addClassificationTo(parent)
}

func (d *draft) addClassificationTo(parent *tree.Node) {
	node := &tree.Node{Kind: tree.Classification, Name: d.fresh("Aspect")}
	node.Children = []*tree.Node{d.newClass(node.Name, false), d.newClass(node.Name, true)}
	d.apply(edit.Insert("add classification", edit.Inside(parent), node))
}

func (d *draft) deleteClass() {
	if node := d.anyClass(); len(d.state.Index.Parent(node.ID).Children) > 1 {
		d.delete(node)
	}
}

func (d *draft) deleteClassification() {
	if node := d.anyClassification(); node != d.state.Doc.Root.Children[0] { // the steps name the first
		d.delete(node)
	}
}

// delete also removes the rules and expected results that need the node.
func (d *draft) delete(node *tree.Node) {
	d.t.Logf("deleted %s", node.Name)
	for gone := range node.All() {
		delete(d.classes, gone.Name)
	}
	d.apply(edit.Delete([]tree.NodeID{node.ID}))
	for _, r := range d.state.Doc.Rules {
		if r.Err != nil {
			d.apply(edit.DeleteRule(r.ID))
		}
	}
	for _, e := range d.state.Doc.Expectations {
		isExpected := func(c class) bool { return c.expected == e.Result }
		if !slices.ContainsFunc(slices.Collect(maps.Values(d.classes)), isExpected) {
			d.apply(edit.DeleteExpectation(e.When.ID))
		}
	}
}

func (d *draft) renameClass() {
	node, name := d.anyClass(), d.fresh("class")
	c := d.classes[node.Name]
	if rapid.Bool().Draw(d.t, "keeps its runs") {
		d.apply(edit.RenameSameClass(node.ID, name))
		d.renamed = append(d.renamed, c.identity)
	} else {
		d.apply(edit.Rename(node.ID, name))
		c.identity = name
	}
	d.t.Logf("renamed %s to %s", node.Name, name)
	delete(d.classes, node.Name)
	d.classes[name] = c
}

func (d *draft) renameClassification() {
	node := d.anyClassification()
	d.renamed = append(d.renamed, d.classes[node.Children[0].Name].classification)
	d.apply(edit.Rename(node.ID, d.fresh("Aspect")))
}

func (d *draft) changeExpected() {
	node := d.anyClass()
	c := d.classes[node.Name]
	for _, e := range d.state.Doc.Expectations {
		if e.Result == c.expected {
			d.apply(edit.DeleteExpectation(e.When.ID))
		}
	}
	c.expected = d.fresh("Outcome")
	d.classes[node.Name] = c
	d.apply(edit.PutExpectation(0, d.state.Index.Parent(node.ID).Name+" = "+node.Name, c.expected))
}

func (d *draft) changeValues() {
	node := d.anyClass()
	c := d.classes[node.Name]
	c.values = d.fresh("value") + "\n" + d.fresh("value")
	d.classes[node.Name] = c
	d.apply(edit.SetValues(node.ID, c.values))
}

func (d *draft) changeSteps() {
	d.steps = d.fresh("Press button")
	d.apply(edit.SetSteps(fmt.Sprintf("Choose {%s}\n%s", d.state.Doc.Root.Children[0].Name, d.steps)))
}

func (d *draft) addRule() {
	classes := []tree.NodeID{d.anyClass().ID, d.anyClass().ID}
	if next, err := edit.NeverTogether(classes).Apply(d.state); err == nil {
		d.t.Logf("edit: rule")
		d.state = next
	}
}
