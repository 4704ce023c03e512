package ui

import (
	"slices"

	"fyne.io/fyne/v2"

	"espalier/tree"
	"espalier/tree/edit"
	"espalier/ui/board"
	"espalier/ui/dialogs"
	"espalier/ui/panels"
)

func (t *actionTable) treeMenu() []*action {
	e, v := t.editor, t.view
	childKind := func() tree.Kind { return edit.ChildKind(e.NodeOrRoot().Kind) }
	t.addChild = t.boardAction("Add child", func(b *board.Board) { b.AddChild(childKind()) }).key(bare(fyne.KeyTab))
	t.addChild.title = func() string { return "Add " + string(childKind()) + " below" }
	t.addSibling = t.boardAction("Add sibling", (*board.Board).AddSibling).key(bare(fyne.KeyReturn))
	t.addComposition = t.boardAction("Add composition", func(b *board.Board) { b.AddChild(tree.Composition) }).
		key(ctrlShift(fyne.KeyN))
	t.boundaries = t.editAction("Add boundary values…", func() { dialogs.ShowBoundaries(t.dialogs, e, v) }).
		key(ctrl(fyne.KeyB))
	isClass := func() bool { return v.hasNodes() && e.Node().Kind == tree.Class }
	isInputClass := func() bool { return isClass() && !e.State().Index.IsOutput(e.Node().ID) }
	t.badInput = t.editAction("Bad input", func() { v.Do(edit.SetBadInput(e.State().Nodes, !e.Node().Invalid)) }).
		boardKey(ctrl(fyne.KeyI)).when(isInputClass)
	t.badInput.checked = func() bool { return isClass() && e.Node().Invalid }
	t.collapse = t.action("Collapse or expand", func() { v.board.ToggleCollapsed() }).
		key(bare(fyne.KeySpace)).when(v.hasNodes)
	return slices.Concat(
		[]*action{t.addChild, t.addSibling, t.addComposition, t.boundaries, nil},
		t.kindActions(), []*action{t.badInput, t.outputAction()}, t.submenu("Parts", t.partActions()...),
		[]*action{
			nil,
			t.ruleAction("Never together", edit.NeverTogether).key(ctrl(fyne.KeyL)).as(panels.NeverTogether),
			t.ruleAction("First requires the others", edit.Requires).key(ctrlShift(fyne.KeyL)).as(panels.Requires),
			t.editAction("New rule", func() { v.rules.StartNew() }).key(ctrl(fyne.KeyR)).as(panels.NewRule),
			t.transitionsAction(),
			nil,
		},
		t.weighActions(),
		[]*action{
			nil,
			t.collapse,
			t.action("Collapse all classifications", func() { t.flows.collapseAll(true) }),
			t.action("Expand all", func() { t.flows.collapseAll(false) }),
		})
}

// kindActions returns the submenu that changes the kind of the selected nodes.
func (t *actionTable) kindActions() []*action {
	e, v := t.editor, t.view
	var actions []*action
	for _, kind := range []tree.Kind{tree.Composition, tree.Classification, tree.Class} {
		change := func() { t.flows.Restructure(edit.ChangeKind(e.State().Nodes, kind)) }
		isOther := func() bool { return v.hasNodes() && e.Node().Kind != kind && e.Node() != e.State().Doc.Root }
		actions = append(actions, t.editAction("Change to a "+string(kind), change).when(isOther))
	}
	return t.submenu("Change kind", actions...)
}

func (t *actionTable) outputAction() *action {
	e, v := t.editor, t.view
	isClassification := func() bool { return v.hasNodes() && e.Node().Kind == tree.Classification }
	output := t.editAction("Output", func() { t.flows.SetOutput(!e.Node().IsOutput) }).when(isClassification)
	output.checked = func() bool { return isClassification() && e.Node().IsOutput }
	return output
}

func (t *actionTable) ruleAction(label string, rule func([]tree.NodeID) edit.Edit) *action {
	e := t.editor
	return t.editAction(label, func() { t.flows.addRule(rule(e.State().Nodes)) }).
		when(func() bool { return t.view.HasDocument() && edit.CanRelate(e.State().Index, e.State().Nodes) })
}
