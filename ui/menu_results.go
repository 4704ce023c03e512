package ui

import (
	"slices"
	"strconv"

	"fyne.io/fyne/v2"

	"espalier/tree"
	"espalier/tree/runs"
	"espalier/ui/dialogs"
	"espalier/ui/editor"
	"espalier/ui/kit"
	"espalier/ui/panels"
)

func (t *actionTable) resultsMenu() []*action {
	e, f, v := t.editor, t.flows, t.view
	for i, status := range tree.Statuses {
		if status != tree.NotRun {
			mark := t.editAction("Mark as "+status.Title(), func() { f.mark(status) })
			t.statuses = append(t.statuses, mark.boardKey(ctrlShift(fyne.KeyName(strconv.Itoa(i)))).when(v.hasTests))
		}
	}
	t.addRun = t.editAction("Add a run…", v.startRun).key(ctrlShift(fyne.KeyR)).when(v.hasTests).as(panels.AddRun)
	canFollowUp := func() bool {
		return v.isFree() && len(e.Insights.Failures.Suspects) > 0 && e.Terms().Sequences == ""
	}
	list := []*action{
		t.action("Merge results…", f.chooseResults).
			key(ctrl(fyne.KeyM)).when(v.isFree).as(panels.MergeResults),
		t.action("Show progress and suspects", v.showResults),
		t.editAction("Criteria for the end of testing…", f.editCriteria).when(v.HasDocument),
		nil,
		t.addRun,
	}
	return slices.Concat(list, t.statuses, t.settleActions(), []*action{
		t.editAction("Add follow-up tests", f.addFollowUps).when(canFollowUp).as(panels.AddFollowUps),
		t.editAction("Reorder the remaining tests", func() { e.ReorderRemaining(v.ShowNewSuite) }).
			when(v.hasResults).as(panels.ReorderRemaining),
		t.editAction("Replan the rest of the round…", func() { f.replan(false) }).when(v.canWorkOnSuite),
		nil,
	}, t.roundActions())
}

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

// RoundMenu implements [panels.ViewBarHost]. It lists the newest round first.
func (t *actionTable) RoundMenu() *fyne.Menu {
	list := []*action{t.startRound, t.renameRound, nil}
	inView := t.editor.Round().RoundID
	for _, round := range slices.Backward(t.editor.Rounds()) {
		label := kit.Measure.Shorten(round.Label(), kit.Body, dialogs.Width)
		if round.IsFinished() {
			label += " (finished)"
		}
		show := t.action(label, func() { t.flows.showRound(round.RoundID) }).when(t.view.isFree)
		show.checked = func() bool { return round.RoundID == inView }
		list = append(list, show)
	}
	return menuOf(list...)
}
