package ui

import (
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
	t.badInput = t.editAction("Bad input", func() { v.Do(edit.SetBadInput(e.State().Nodes, !e.Node().Invalid)) }).
		boardKey(ctrl(fyne.KeyI)).when(isClass)
	t.badInput.checked = func() bool { return isClass() && e.Node().Invalid }
	t.collapse = t.action("Collapse or expand", func() { v.board.ToggleCollapsed() }).
		key(bare(fyne.KeySpace)).when(v.hasNodes)
	return []*action{
		t.addChild, t.addSibling, t.addComposition, t.boundaries, t.badInput,
		nil,
		t.ruleAction("Never together", edit.NeverTogether).key(ctrl(fyne.KeyL)).as(panels.NeverTogether),
		t.ruleAction("First requires the others", edit.Requires).key(ctrlShift(fyne.KeyL)).as(panels.Requires),
		t.editAction("New rule", func() { v.rules.StartNew() }).key(ctrl(fyne.KeyR)).as(panels.NewRule),
		nil,
		t.collapse,
		t.action("Collapse all classifications", func() { t.flows.collapseAll(true) }),
		t.action("Expand all", func() { t.flows.collapseAll(false) }),
	}
}

func (t *actionTable) ruleAction(label string, rule func([]tree.NodeID) edit.Edit) *action {
	e := t.editor
	return t.editAction(label, func() { t.flows.addRule(rule(e.State().Nodes)) }).
		when(func() bool { return t.view.HasDocument() && edit.CanRelate(e.State().Index, e.State().Nodes) })
}
