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
		return menuOf(append(slices.Clip(t.statuses), t.addRun, nil,
			t.commands[panels.CompleteTests], t.pin, t.rename, nil,
			addTest, t.cut, t.copy, t.paste, t.duplicate, t.remove)...)
	}
	isDisabled := func(a *action) bool { return !a.isEnabled() }
	return menuOf(slices.Concat(
		[]*action{t.addChild, t.addSibling, t.addComposition, t.boundaries, nil},
		[]*action{t.commands[panels.NeverTogether], t.commands[panels.Requires]},
		[]*action{addTest, t.newShownActions().filterBySelection, nil},
		[]*action{t.rename, t.badInput},
		slices.DeleteFunc(append(t.kindActions(), t.partActions()...), isDisabled),
		[]*action{t.collapse, t.showBranchAction(), nil},
		[]*action{t.cut, t.copy, t.paste, t.duplicate, t.remove})...)
}
