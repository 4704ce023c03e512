package ui

import (
	"slices"

	"fyne.io/fyne/v2"

	"espalier/tree"
	"espalier/tree/edit"
	"espalier/ui/panels"
	"espalier/ui/parts"
	"espalier/workflow"
)

func (t *actionTable) testsMenu() []*action {
	e, f, v := t.editor, t.flows, t.view
	isPinned := func() bool { return v.hasTests() && e.TestPlace() >= 0 && e.Tests()[e.TestPlace()].Pinned }
	t.pin = t.editAction("Pin, to keep in new suites", func() { v.Do(edit.Pin(e.State().Tests, !isPinned())) }).
		boardKey(ctrl(fyne.KeyP)).when(v.hasTests)
	t.pin.checked = isPinned
	shown := t.newShownActions()
	list := []*action{
		t.editAction("Generate", f.generateWithDefaults).key(ctrl(fyne.KeyG)).when(v.isFree).as(panels.Generate),
		t.editAction("Generate with options…", f.generateWithOptions).
			key(ctrlShift(fyne.KeyG)).when(v.isFree).as(panels.GenerateWithOptions),
		t.editAction("Update suite…", f.UpdateSuite).
			key(ctrl(fyne.KeyU)).when(v.canUpdateSuite).as(panels.UpdateSuite),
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
	}
	return slices.Concat(list, t.sequencesMenu(),
		[]*action{nil, shown.filter, shown.filterBySelection, shown.sort, shown.keepOrder, shown.purposes})
}

func (t *actionTable) suiteMenu() []*action {
	e, f, v := t.editor, t.flows, t.view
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
	suites := []*action{t.addSuite, t.renameSuite, t.goalAction(), t.moveSuiteAction(), t.deleteSuite, nil}
	return slices.Concat(suites, t.orders, []*action{
		nil,
		t.findRedundant,
		t.editAction("Judge the suite…", f.judge).key(ctrl(fyne.KeyJ)).when(v.canWorkOnSuite),
		t.renumberAction(),
	})
}

func (t *actionTable) goalAction() *action {
	return t.editAction("Goal of the suite…", t.flows.ShowGoal).when(t.view.hasSuite)
}

func (t *actionTable) moveSuiteAction() *action {
	return t.editAction("Move suite to a folder…", t.flows.moveSuite).when(t.view.hasSuite)
}

func (t *actionTable) renumberAction() *action {
	return t.editAction("Renumber tests…", t.flows.renumber).when(t.view.canWorkOnSuite)
}

// SuiteMenu implements [panels.ViewBarHost].
func (t *actionTable) SuiteMenu() *fyne.Menu {
	return menuOf(t.addSuite, t.renameSuite, t.goalAction(), t.moveSuiteAction(), t.deleteSuite, nil,
		t.renumberAction(), t.importTests)
}

// OrderMenu implements [panels.ViewBarHost].
func (t *actionTable) OrderMenu() *fyne.Menu {
	shown := t.newShownActions()
	list := slices.Concat(t.orders, []*action{nil, t.findRedundant, nil, shown.sort})
	if !t.editor.View().Sort.IsZero() {
		list = slices.Insert(list, 0, shown.keepOrder, shown.unsort, nil)
	}
	return menuOf(list...)
}
