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
			addTest, t.duplicate, t.copy, t.remove)...)
	}
	return menuOf(
		t.addChild, t.addSibling, t.addComposition, t.boundaries, nil,
		t.commands[panels.NeverTogether], t.commands[panels.Requires], addTest, nil,
		t.rename, t.badInput, t.collapse, nil,
		t.cut, t.copy, t.paste, t.duplicate, t.remove)
}
