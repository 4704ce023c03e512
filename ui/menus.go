package ui

import (
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"

	"espalier/export"
	"espalier/tree"
	"espalier/tree/edit"
	"espalier/tree/runs"
	"espalier/ui/board"
	"espalier/ui/dialogs"
	"espalier/ui/editor"
	"espalier/ui/kit"
	"espalier/ui/panels"
	"espalier/ui/parts"
	"espalier/workflow"
)

func (t *actionTable) fileMenu(quit func()) []*action {
	f, v := t.flows, t.view
	create := func() { f.leaveDocument(t.editor.NewDocument) }
	t.importTests = t.editAction("Import tests from a table…", f.importTests).when(v.isFree)
	return []*action{
		t.action("New", create).key(ctrl(fyne.KeyN)).always().as(panels.NewDocument),
		t.action("Open…", f.chooseAndOpen).key(ctrl(fyne.KeyO)).always().as(panels.Open),
		t.action("Close, and show examples and recent files", f.closeDocument).key(ctrl(fyne.KeyW)),
		nil,
		t.action("Save", func() { f.save(nil) }).key(ctrl(fyne.KeyS)).as(panels.Save),
		t.action("Save as…", func() { f.saveAs(nil) }).key(ctrlShift(fyne.KeyS)),
		nil,
		t.importTests,
		t.action("Export…", func() { f.ExportFirst(0) }).key(ctrl(fyne.KeyE)).as(panels.Export),
		t.action("Export report…", f.exportReport).key(ctrlShift(fyne.KeyE)).when(v.canWorkOnSuite),
		t.action("Export picture of the tree…", f.exportTree),
		t.action("Export chart…", f.exportChart),
		nil,
		t.action("Quit", quit).key(ctrl(fyne.KeyQ)).always(),
	}
}

// historyAction returns Undo or Redo, which shows the name of its step.
func (t *actionTable) historyAction(verb string, run func(), step func() string) *action {
	a := t.action(verb, run).when(func() bool { return t.view.HasDocument() && step() != "" })
	a.title = func() string { return strings.TrimSpace(verb + " " + step()) }
	return a
}

func (t *actionTable) editMenu() []*action {
	f, v := t.flows, t.view
	t.cut = t.editAction("Cut", f.cut).key(&fyne.ShortcutCut{}).when(v.hasNodes)
	t.copy = t.action("Copy", f.copy).key(&fyne.ShortcutCopy{}).when(v.hasSelection)
	t.paste = t.editAction("Paste", f.paste).key(&fyne.ShortcutPaste{})
	t.duplicate = t.editAction("Duplicate", f.duplicate).boardKey(ctrl(fyne.KeyD)).when(v.hasSelection)
	t.remove = t.editAction("Delete", func() { v.board.Delete() }).key(bare(fyne.KeyDelete)).when(v.hasSelection)
	t.rename = t.boardAction("Rename", (*board.Board).Rename).key(bare(fyne.KeyF2)).when(v.hasSelection)
	return []*action{
		t.historyAction("Undo", t.editor.Undo, t.editor.UndoLabel).key(&fyne.ShortcutUndo{}).as(panels.Undo),
		t.historyAction("Redo", t.editor.Redo, t.editor.RedoLabel).key(&fyne.ShortcutRedo{}).as(panels.Redo),
		nil,
		t.cut, t.copy, t.paste, t.duplicate, t.remove, t.rename,
		nil,
		t.editAction("Move left or up", func() { v.board.Shift(-1) }).
			boardKey(ctrl(fyne.KeyUp)).when(v.hasSelection),
		t.editAction("Move right or down", func() { v.board.Shift(+1) }).
			boardKey(ctrl(fyne.KeyDown)).when(v.hasSelection),
		nil,
		t.action("Select all", f.selectAll).key(&fyne.ShortcutSelectAll{}),
		t.action("Find", v.showSearch).key(ctrl(fyne.KeyF)),
		nil,
		t.action("Copy picture as PNG", func() { f.copyPicture(export.PNG) }).key(ctrlShift(fyne.KeyC)),
		t.action("Copy picture as SVG", func() { f.copyPicture(export.SVG) }),
		nil,
		t.action("Memory limit…", f.askMemoryLimit).always(),
	}
}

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

// ruleAction returns an action that adds a rule about the selected classes.
func (t *actionTable) ruleAction(label string, rule func([]tree.NodeID) edit.Edit) *action {
	e := t.editor
	return t.editAction(label, func() { t.flows.addRule(rule(e.State().Nodes)) }).
		when(func() bool { return t.view.HasDocument() && edit.CanRelate(e.State().Index, e.State().Nodes) })
}

func (t *actionTable) testsMenu() []*action {
	e, f, v := t.editor, t.flows, t.view
	isPinned := func() bool { return v.hasTests() && e.TestPlace() >= 0 && e.Tests()[e.TestPlace()].Pinned }
	t.pin = t.editAction("Pin, to keep in new suites", func() { v.Do(edit.Pin(e.State().Tests, !isPinned())) }).
		boardKey(ctrl(fyne.KeyP)).when(v.hasTests)
	t.pin.checked = isPinned
	for _, order := range tree.Orders {
		reorder := func() { e.Reorder(order, v.ShowNewSuite) }
		label := "Reorder: " + parts.OrderTitles[order]
		t.orders = append(t.orders, t.editAction(label, reorder).when(v.canWorkOnSuite))
	}
	t.findRedundant = t.editAction("Find redundant tests", func() { e.SelectRedundant(v.ShowNewSuite) }).
		when(v.canWorkOnSuite)
	t.addSuite = t.editAction("New empty suite…", f.addSuite)
	t.renameSuite = t.editAction("Rename suite…", f.renameSuite).when(v.hasSuite)
	t.deleteSuite = t.editAction("Delete suite", func() { v.Do(edit.DeleteSuite()) }).when(v.hasSuite)
	list := []*action{
		t.editAction("Generate", f.generateWithDefaults).key(ctrl(fyne.KeyG)).when(v.isFree).as(panels.Generate),
		t.editAction("Generate with options…", f.generateWithOptions).
			key(ctrlShift(fyne.KeyG)).when(v.isFree).as(panels.GenerateWithOptions),
		t.editAction("Update suite…", f.UpdateSuite).
			key(ctrl(fyne.KeyU)).when(v.canWorkOnSuite).as(panels.UpdateSuite),
		t.action("Stop", e.Stop).key(ctrl(fyne.KeyPeriod)).when(func() bool { return e.Job() != nil }),
		nil,
		t.editAction("Steps and expected results…", f.EditSteps).
			key(ctrl(fyne.Key4)).when(v.isFree).as(panels.EditSteps),
		nil,
		t.editAction("Add test", f.addTest).key(ctrl(fyne.KeyT)).as(panels.AddTest),
		t.editAction("Complete unfinished tests", func() { e.CompleteTests(workflow.MostUsual, v.report) }).
			key(ctrl(fyne.KeyReturn)).when(v.hasTests).as(panels.CompleteTests),
		t.editAction("Complete for the most coverage", func() { e.CompleteTests(workflow.MostCoverage, v.report) }).
			key(ctrlShift(fyne.KeyReturn)).when(v.hasTests),
		t.pin,
		nil,
	}
	return slices.Concat(list, t.orders, []*action{
		t.findRedundant,
		t.editAction("Judge the suite…", f.judge).key(ctrl(fyne.KeyJ)).when(v.canWorkOnSuite),
		nil,
		t.addSuite, t.renameSuite, t.deleteSuite,
	})
}

func (t *actionTable) resultsMenu() []*action {
	e, f, v := t.editor, t.flows, t.view
	for i, status := range tree.Statuses {
		if status != tree.NotRun {
			mark := t.editAction("Mark as "+status.Title(), func() { f.mark(status) })
			t.statuses = append(t.statuses, mark.boardKey(ctrlShift(fyne.KeyName(strconv.Itoa(i)))).when(v.hasTests))
		}
	}
	t.addRun = t.editAction("Add a run…", v.startRun).key(ctrlShift(fyne.KeyR)).when(v.hasTests).as(panels.AddRun)
	hasSuspects := func() bool { return v.isFree() && len(e.Insights.Failures.Suspects) > 0 }
	list := []*action{
		t.action("Merge results from workbooks…", f.chooseResults).
			key(ctrl(fyne.KeyM)).when(v.isFree).as(panels.MergeResults),
		t.action("Show progress and suspects", v.showResults),
		nil,
		t.addRun,
	}
	return slices.Concat(list, t.statuses, t.settleActions(), []*action{
		t.editAction("Add follow-up tests", f.addFollowUps).when(hasSuspects).as(panels.AddFollowUps),
		t.editAction("Reorder the remaining tests", func() { e.ReorderRemaining(v.ShowNewSuite) }).
			when(v.hasResults).as(panels.ReorderRemaining),
		nil,
	}, t.roundActions())
}

// settleActions returns the actions that settle all tests of the round in view, between separators.
func (t *actionTable) settleActions() []*action {
	unsettled := &t.editor.Insights.Unsettled
	settle := func(label string, how editor.Settlement, helps func() bool) *action {
		return t.action(label, func() { t.flows.Settle(how) }).when(func() bool { return t.view.isFree() && helps() })
	}
	conflicts, outdated := (*runs.Record).Conflicts, (*runs.Record).Outdated
	return []*action{
		nil,
		settle("Take the worst status in all conflicts", editor.TakeWorst(conflicts),
			func() bool { return len(unsettled.Conflicts) > 0 }).as(panels.TakeWorst),
		settle("Accept all outdated runs", editor.AcceptRuns(outdated),
			func() bool { return unsettled.CanAccept }).as(panels.AcceptOutdated),
		settle("Restore the classes that were run", editor.RestoreClasses(outdated),
			func() bool { return unsettled.CanRestore }).as(panels.RestoreClasses),
		nil,
	}
}

func (t *actionTable) roundActions() []*action {
	f, v := t.flows, t.view
	t.startRound = t.editAction("Start the next round…", f.startRound).when(v.canWorkOnSuite)
	t.renameRound = t.action("Rename round…", f.renameRound).when(v.hasSuite)
	return []*action{
		t.startRound, t.renameRound,
		t.action("Back to the current round", t.editor.ShowCurrentRound).
			when(t.editor.IsReadOnly).as(panels.ShowCurrentRound),
	}
}

func (t *actionTable) viewMenu() []*action {
	v := t.view
	return []*action{
		t.action("Tree", func() { v.viewBar.Show(panels.TreeView) }).key(ctrl(fyne.Key1)),
		t.action("Table", func() { v.viewBar.Show(panels.TableView) }).key(ctrl(fyne.Key2)),
		t.action("Weights", func() { v.viewBar.Show(panels.WeightsView) }).key(ctrl(fyne.Key3)),
		nil,
		t.action("Zoom in", func() { v.board.ZoomBy(+1) }).key(ctrl(fyne.KeyPlus)).as(panels.ZoomIn).
			alsoOn(ctrl(fyne.KeyEqual), ctrlShift(fyne.KeyEqual)), // where + shares its key with =
		t.action("Zoom out", func() { v.board.ZoomBy(-1) }).key(ctrl(fyne.KeyMinus)).as(panels.ZoomOut),
		t.action("Actual size", func() { v.board.ResetZoom() }).key(ctrl(fyne.Key0)),
		t.action("Fit the tree", func() { v.board.Fit() }).key(ctrl(fyne.Key9)).as(panels.ZoomToFit),
		nil,
		t.panelAction("Outline", v.splits.outlinePanel),
		t.panelAction("Coverage", v.splits.coveragePanel),
		t.panelAction("Inspector, rules and problems", v.splits.sidePanel),
		nil,
		t.themeAction(kit.System), t.themeAction(kit.Light), t.themeAction(kit.Dark),
	}
}

// panelAction returns an action that shows or hides a panel.
func (t *actionTable) panelAction(label string, panel func() optionalPanel) *action {
	isShown := func() bool { return panel().content.Visible() }
	a := t.action(label, func() { t.view.showPanel(panel(), !isShown()) })
	a.checked = isShown
	return a
}

func (t *actionTable) themeAction(appearance kit.Appearance) *action {
	a := t.action(string(appearance)+" theme", func() {
		t.flows.setAppearance(appearance)
		t.update()
	})
	a.checked = func() bool { return t.prefs.appearance() == appearance }
	return a.always()
}

func (t *actionTable) helpMenu() []*action {
	showShortcuts := func() { dialogs.ShowShortcuts(t.dialogs, helpLines(t.menus)) }
	return []*action{
		t.action("Keyboard shortcuts", showShortcuts).key(ctrl(fyne.KeyK)).always(),
		t.action("About Espalier", func() { dialogs.ShowAbout(t.dialogs, t.app.Metadata().Version) }).always(),
	}
}
