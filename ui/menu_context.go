package ui

import (
	"slices"

	"fyne.io/fyne/v2"

	"espalier/ui/panels"
)

// ContextMenu implements [board.Host].
func (t *actionTable) ContextMenu() *fyne.Menu {
	addTest := t.commands[panels.AddTest]
	if t.view.hasTests() {
		return menuOf(slices.Concat(t.statuses,
			[]*action{t.addRun, nil, t.commands[panels.CompleteTests], t.pin, t.rename, nil},
			t.addingContext(), []*action{t.cut, t.copy, t.paste, t.duplicate, t.remove})...)
	}
	return menuOf(enabledGroups(
		[]*action{t.addChild, t.addSibling, t.addComposition, t.boundaries},
		[]*action{t.commands[panels.NeverTogether], t.commands[panels.Requires]},
		[]*action{addTest, t.newShownActions().filterBySelection},
		slices.Concat([]*action{t.rename, t.badInput, t.outputAction()}, t.transitionsContext(), t.kindActions(),
			t.submenu("Parts", t.partActions()...), t.branchActions()),
		[]*action{t.cut, t.copy, t.paste, t.duplicate, t.remove})...)
}

// branchActions returns what hides or shows nodes, unless the selected one has nothing under it.
func (t *actionTable) branchActions() []*action {
	if len(t.editor.NodeOrRoot().Children) == 0 {
		return nil
	}
	return []*action{t.collapse, t.showBranchAction()}
}

// enabledGroups leaves out what cannot be done now, so that the menu fits a small screen. It separates the groups.
func enabledGroups(groups ...[]*action) []*action {
	var list []*action
	for _, group := range groups {
		group = slices.DeleteFunc(group, func(a *action) bool { return !a.isEnabled() })
		if len(list) > 0 && len(group) > 0 {
			list = append(list, nil)
		}
		list = append(list, group...)
	}
	return list
}
